"""The report's words in the reader's language."""

from judge.messages import Message, Translator
from judge.model import ProblemSummary, Results

VERDICTS: dict[str | None, Message] = {
    "AC": Message("Accepted"),
    "WA": Message("Wrong answer"),
    "TLE": Message("Time limit exceeded"),
    "MLE": Message("Memory limit exceeded"),
    "OLE": Message("Output limit exceeded"),
    "RE": Message("Runtime error"),
    "CE": Message("Compile error"),
    "JE": Message("Judge error"),
    None: Message("Skipped"),
}

STATES = {
    "overridden": Message("Set by the teacher"),
    "missing": Message("Not handed in"),
    "unclaimed": Message("Not found"),
    "attention": Message("Needs attention"),
    "error": Message("Judge error"),
}


class Wording:
    def __init__(self, results: Results) -> None:
        self.locale = results.settings.lang
        self.translator = Translator.for_problems(
            self.locale, (each.translations for each in results.problems)
        )

    def say(self, template: str, *values: object) -> str:
        """One of the report's own strings, with its {} filled in."""
        return self.translator(template if isinstance(template, Message) else Message(template, *values))

    def title(self, problem: ProblemSummary) -> str:
        titles = problem.titles
        return titles.get(self.locale) or titles.get("en") or next(iter(titles.values()), problem.id)

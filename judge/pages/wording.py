"""The report's words in the reader's language."""

import re
import shlex
from fractions import Fraction
from pathlib import Path

from markupsafe import Markup, escape

from judge.course.gradebook.grades import Cell, number
from judge.model import ProblemSummary, Results
from judge.support.messages import Message, Translator, counted, outside

_CODE = re.compile("`([^`]+)`")
_HIDDEN_BACKTICK = "\ufdd0"  # a noncharacter, which Unicode keeps for such uses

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
    "unmarked": Message("Not marked yet"),
}
TERM_STATES = {
    "missing": STATES["missing"],
    "waits": Message("No grade yet"),
    "excused": Message("Excused"),
    "not due": Message("Not due yet"),
    "withheld": Message("Not released yet"),
}


def terms_of(cell: Cell) -> list[tuple[Message, str]]:
    """The sum that gives a grade, if there is one: each term's name, and its number with a sign."""
    if not (parts := cell.sum) or cell.score is None:
        return []
    is_given = cell.state == "overridden"
    first, total = Message("Score given") if is_given else Message("Test score"), parts.start
    steps = []
    if parts.tests is not None:
        rest = 100 - sum(each.most for each in cell.marks.criteria)
        first, total = Message("Tests, out of {}", number(rest)), parts.tests
        steps += [
            (Message("{}, out of {}", each.name, number(each.most)), each.points)
            for each in cell.marks.criteria
            if each.points is not None and cell.marks.points is not None
        ]
    if cell.submission and cell.submission.closed and not is_given:
        steps.append((Message("Handed in after closing"), -parts.penalty))
    elif parts.days_late and parts.penalty:
        days = counted("Penalty for {} day late", "Penalty for {} days late", parts.days_late)
        steps.append((days, -parts.penalty))
    if adjust := cell.override.adjust if cell.override else "":
        name = Message("Adjustment of {}", adjust) if adjust.endswith("%") else Message("Adjustment")
        steps.append((name, parts.adjustment))
    if cell.score != parts.unbounded:
        steps.append((Message("Kept within 0 to 100"), cell.score - parts.unbounded))
    terms = [(first, number(total))]
    for name, step in steps:  # as the change in the rounded total, so that the terms add up as they are shown
        before, total = total, total + step
        terms.append((name, _signed(Fraction(number(total)) - Fraction(number(before)))))
    return terms if steps else []


def marking_command(out: Path) -> str:
    return shlex.join(["judge", "serve", str(out)])


def _signed(value: Fraction) -> str:
    return ("−" if value < 0 else "+") + number(abs(value))


class Wording:
    def __init__(self, results: Results) -> None:
        self.locale = results.settings.lang
        self.translator = Translator.for_problems(
            self.locale, (each.translations for each in results.problems)
        )

    def say(self, template: str, *values: object) -> str:
        """One of the report's own strings, with its {} filled in."""
        return self.translator(template if isinstance(template, Message) else Message(template, *values))

    def html(self, text: str) -> Markup:
        """What the judge's own sentences put between backticks is set as code. Others' backticks stay."""
        if not text:  # as of most tests
            return Markup()
        said = escape(self.translator(self._with_backticks_hidden(outside(text))))
        return Markup(_CODE.sub(r"<code>\1</code>", str(said)).replace(_HIDDEN_BACKTICK, "`"))

    def _with_backticks_hidden(self, text: str) -> str:
        if not isinstance(text, Message):
            return text.replace("`", _HIDDEN_BACKTICK)
        if text.template is None:
            return Message("{}", self._with_backticks_hidden(str(self.translator(text))))
        return Message(text.template, *map(self._with_backticks_hidden, text.arguments))

    def title(self, problem: ProblemSummary) -> str:
        titles = problem.titles
        return titles.get(self.locale) or titles.get("en") or next(iter(titles.values()), problem.id)

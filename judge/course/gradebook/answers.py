"""One answer, right or wrong, settles every test whose output has that form, in anyone's work."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from judge.model import Decision, Judged, TestResult
from judge.model.judgement import IN_DOUBT
from judge.problem import scoring
from judge.support.messages import NOTHING, Message

Answers = Mapping[str, str]  # "right" or "wrong", by group

_RULED_WRONG = Message("the teacher has decided that an output of this form is wrong")


def answers_in(decisions: Iterable[Decision]) -> Answers:
    """The earliest comes first, and the latest holds."""
    return {each.group: each.value for each in decisions if each.kind == "answer"}


def answered(judged: Judged, answers: Answers) -> Judged:
    """Any earlier answers are undone, since a judgement that comes from results.json has them in it."""
    judgement = judged.judgement
    if not (judgement.doubts and judgement.scoring) or judgement.verdict == "JE":
        return judged
    asked = {doubt.group: doubt.question for doubt in judgement.doubts}

    def settled(test: TestResult) -> TestResult:
        if not test.group:
            return test
        if answers.get(test.group) == "right":
            return replace(test, verdict="AC", message=NOTHING, question=NOTHING)
        if answers.get(test.group) == "wrong":
            return replace(test, verdict="WA", message=_RULED_WRONG, question=NOTHING)
        return replace(test, verdict="WA", message=IN_DOUBT, question=IN_DOUBT)

    tests, problem = tuple(map(settled, judgement.tests)), scoring.problem_scored_by(judgement.scoring)
    verdict, score, groups = scoring.summarise(problem, tests)
    questions = (
        *(each for each in judgement.questions if each not in asked.values()),
        *(question for group, question in asked.items() if group not in answers),
    )
    return scoring.judged_on(
        problem,
        replace(judgement, verdict=verdict, score=score, tests=tests, groups=groups, questions=questions),
    )

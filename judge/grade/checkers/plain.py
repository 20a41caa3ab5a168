"""Compares outputs with their answers, where the problem has no checker of its own."""

import re
from collections.abc import Mapping, Sequence
from io import BytesIO
from typing import TYPE_CHECKING, BinaryIO

from judge.grade.checkers import tokens
from judge.grade.checkers.mismatch import COLOUR_CODE
from judge.model import LOOSE_COMPARISONS, UNANSWERED, Check, Problem, Test
from judge.model.comparison import FREE_PROMPTS
from judge.support.errors import CannotJudge
from judge.support.files import Data, cleaned_blocks, open_data, read_data
from judge.support.messages import Message

if TYPE_CHECKING:
    from judge.grade.checkers.wording import Answers

_INPUT_BYTES = 20_000  # in which an echo is looked for
_OTHER_ANSWERS, _OTHER_BYTES = 50, 20_000  # that show the solution's wording, besides those being compared
_SLACK_TIMES, _SLACK_BYTES = 20, 50_000  # by which an output may be longer than its input and answer
_SURPLUS = Message(
    "a file has more in it than the expected one, which may be a title, labels or wrong results"
)


def compare(problem: Problem, test: Test, output: BinaryIO) -> Check:
    """With nothing else of the program's to go by."""
    output.seek(0)
    if test.depends_on_other_outputs:
        return compare_together(problem, [(test, output.read())])[0]
    return _strictly(test, test.answer, output)


def compare_together(problem: Problem, outputs: Sequence[tuple[Test, bytes]]) -> list[Check]:
    """All the outputs of one program's runs that ended well."""
    from judge.grade.checkers.doubts import grouped

    checks: dict[int, Check] = {}
    for flags in {test.checker_args for test, _ in outputs}:
        alike = {at: each for at, each in enumerate(outputs) if each[0].checker_args == flags}
        try:
            checks |= _alike(problem, alike)
        except CannotJudge as error:
            checks |= dict.fromkeys(alike, Check("JE", error.message))
    return [grouped(problem.id, checks[at]) for at in range(len(outputs))]


def _alike(problem: Problem, outputs: Mapping[int, tuple[Test, bytes]]) -> dict[int, Check]:
    from judge.grade.checkers import loose, openings

    tests = {at: test for at, (test, _) in outputs.items()}
    first, answers = next(iter(tests.values())), {at: _answer(test) for at, test in tests.items()}
    if not first.depends_on_other_outputs:
        return {at: _strictly(test, test.answer, BytesIO(data)) for at, (test, data) in outputs.items()}
    printed = {at: _text(data) for at, (_, data) in outputs.items()}
    if not first.is_compared_loosely:
        return openings.compare(
            answers,
            {at: _given(test) for at, test in tests.items()},
            printed,
            lambda at, text: _strictly(tests[at], tests[at].answer, BytesIO(text.encode())),
        )
    too_long = Check("WA", Message("the output is far longer than the answer"))
    room = {at: _SLACK_TIMES * (len(answers[at]) + len(_given(tests[at]))) + _SLACK_BYTES for at in tests}
    # Learning the wording of a long output is slow, and one that has only the answer's tokens has none.
    long = (at for at in tests if len(printed[at]) > _OTHER_BYTES)
    strict = {at: _strictly(tests[at], tests[at].answer, BytesIO(outputs[at][1])) for at in long}
    right = {at: check for at, check in strict.items() if check.verdict == "AC"}
    kept = [at for at in tests if len(printed[at]) <= room[at] and at not in right]
    known = _with_others(problem, [tests[at] for at in kept]) if kept else []
    places = {test.name: place for place, test in enumerate(known)}
    checks = loose.compare(
        tuple(COLOUR_CODE.sub("", _answer(test)) for test in known),
        tuple(map(_given, known)),
        {places[tests[at].name]: COLOUR_CODE.sub("", printed[at]) for at in kept},
        "numbers" in first.checker_args,
        tokens.rules_of(_strict_flags(first)),
    )
    return dict.fromkeys(tests, too_long) | right | {at: checks[places[tests[at].name]] for at in kept}


def _with_others(problem: Problem, tests: Sequence[Test]) -> list[Test]:
    """In the problem's order, so that what is learnt from their answers serves every program."""
    own = {test.name: test for test in tests}
    others = [test for test in problem.tests if test.answer != UNANSWERED and test.checks_output]
    short = {t.name for t in others[:_OTHER_ANSWERS] if len(read_data(t.answer, _OTHER_BYTES)) < _OTHER_BYTES}
    return list(({t.name: t for t in others if t.name in own or t.name in short} | own).values())


def _strict_flags(test: Test) -> tuple[str, ...]:
    return tuple(f for f in test.checker_args if f not in (*LOOSE_COMPARISONS, FREE_PROMPTS, "any_case"))


def _strictly(test: Test, answer: Data, output: BinaryIO) -> Check:
    flags = _strict_flags(test)
    with open_data(answer) as stream:
        opinion = tokens.compare(stream, output, flags)
    if opinion.verdict == "WA" and "any_case" in test.checker_args:  # `tokens` knows only A to Z
        output.seek(0)
        folded = (
            BytesIO(_text(data).casefold().encode(errors="replace"))
            for data in (read_data(answer), output.read())
        )
        if tokens.compare(next(folded), next(folded), flags).verdict == "AC":
            return Check("AC")
    return opinion


def surplus(test: Test, answer: bytes, left: bytes) -> Check | None:
    """A file has no prompts, so what a loose comparison passes over in it may be wrong results."""
    expected, written = _text(answer), _text(left)
    if "numbers" in test.checker_args and _count_numbers(expected):
        if _count_numbers(written) <= _count_numbers(expected):
            return None
        why = Message("it has more numbers than the expected file")
        if _words(written) <= _words(expected):  # so they belong to no title or label
            return Check("WA", why)
    elif _count_lines(written) <= _count_lines(expected):
        return None
    return Check("WA", _SURPLUS, question=_SURPLUS)


def _count_numbers(text: str) -> int:
    from judge.grade.checkers.items import is_unit, items_of, without_thousands

    items = items_of(without_thousands(text))
    return sum(item.kind == "number" and not is_unit(items, at) for at, item in enumerate(items))


def _words(text: str) -> set[str]:
    """With the marks that number a list."""
    return set(re.findall(r"[^\W\d]+|[:#)]|\. ", text))


def _count_lines(text: str) -> int:
    return sum(bool(line.strip()) for line in text.splitlines())


def demanded(problem: Problem, test: Test) -> Data:
    """The test's answer without its opening prompts, for use where the other answers are not there."""
    if not (test.is_compared_loosely and test.checks_output):
        return test.answer
    known = _with_others(problem, [test])
    answers, at = answers_in(known), known.index(test)
    start = min([answers.start_of_clause(at), *(value.index for value in answers.results(at)[:1])])
    ends = [item.end for item in answers.items[at][:start] if item.ends_clause]
    return answers.texts[at][ends[-1] if ends and answers.vary else 0 :].lstrip().encode()


def answers_in(tests: Sequence[Test]) -> "Answers":
    """What the answers of these loosely compared tests demand."""
    from judge.grade.checkers.loose import answers_of

    return answers_of(
        tuple(map(_answer, tests)), tuple(map(_given, tests)), "numbers" in tests[0].checker_args
    )


def _answer(test: Test) -> str:
    return _text(b"".join(cleaned_blocks(test.answer)))


def _given(test: Test) -> str:
    return " ".join([*test.args, _text(read_data(test.input, _INPUT_BYTES))])


def _text(data: bytes) -> str:
    return data.decode("utf-8-sig", "backslashreplace").replace("\r\n", "\n")

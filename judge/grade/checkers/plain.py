"""Compares an output with its answer, where the problem has no checker of its own."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import partial
from io import BytesIO
from typing import BinaryIO

from msgspec.structs import replace

from judge.grade.checkers import tokens
from judge.grade.checkers.mismatch import COLOUR_CODE
from judge.model import LOOSE_COMPARISONS, UNANSWERED, Check, Problem, Test
from judge.support.errors import CannotJudge
from judge.support.files import Data, cleaned_blocks, open_data, read_data, read_tree
from judge.support.messages import Message
from judge.support.text import decode

_SHORT_BYTES = 2000  # only an answer this short is looked for in other tests' outputs
_MOST_RIVALS = 200  # the commonest of them
_FEW_CASES = 8
_PROBLEMS_REMEMBERED = 16
_PROMPT = Message("the output lacks only text of the solution's that may be a prompt or a greeting")
_SURPLUS = Message(
    "a file has more in it than the expected one, which may be a title, labels or wrong results"
)


class _Answers:
    """What is known from all of a problem's answers together."""

    def __init__(self, problem: Problem) -> None:
        from judge.grade.checkers.numbers import Situation
        from judge.grade.checkers.prompts import possible_prompts_in, prompts_in

        self.problem = problem  # holding it keeps its id unique
        tests = [test for test in problem.tests if test.answer != UNANSWERED]
        starts = [read_data(test.answer, _SHORT_BYTES + 1) for test in tests]
        files = {name: data for each in problem.solutions for name, data in read_tree(each.path).items()}
        sources = {name: decode(data) for name, data in files.items()}
        texts = list(map(_text, starts))
        self._prompts = prompts_in(sources, texts)
        self.possible_prompts = possible_prompts_in(sources, texts)
        short = Counter(self.without_prompts(_text(each)) for each in starts if len(each) <= _SHORT_BYTES)
        self.short = [answer for answer, _ in short.most_common(_MOST_RIVALS)]
        few = zip(tests[:_FEW_CASES], starts, strict=False)
        self.cases = [Situation(_given(test), self.without_prompts(_text(start))) for test, start in few]

    def without_prompts(self, text: str) -> str:
        return self._prompts.sub(" ", text) if self._prompts else text


_answers: dict[int, _Answers] = {}


def compare(problem: Problem, test: Test, output: BinaryIO, *, explains: bool = True) -> Check:
    """Unless it `explains`, only the verdict can be relied on, which is much quicker to find."""
    output.seek(0)
    flags = [flag for flag in test.checker_args if flag not in (*LOOSE_COMPARISONS, "any_case")]
    if test.is_compared_loosely:
        try:
            return _loosely(problem, test, _text(output.read()), tokens.rules_of(tuple(flags)), explains)
        except CannotJudge as error:
            return Check("JE", error.message)
    with open_data(test.answer) as answer:
        opinion = tokens.compare(answer, output, flags)
    if opinion.verdict == "WA" and "any_case" in test.checker_args:  # `tokens` knows only A to Z
        output.seek(0)
        folded = (
            BytesIO(_text(data).casefold().encode(errors="replace"))
            for data in (read_data(test.answer), output.read())
        )
        if tokens.compare(next(folded), next(folded), flags).verdict == "AC":
            return Check("AC")
    return opinion


def _loosely(problem: Problem, test: Test, output: str, rules: tokens.Rules, explains: bool) -> Check:
    from judge.grade.checkers import numbers, words

    known = _answers_of(problem)
    whole = _text(b"".join(cleaned_blocks(test.answer)))
    if whole.split() == output.split():
        return Check("AC")
    output = COLOUR_CODE.sub("", output)
    answer = known.without_prompts(COLOUR_CODE.sub("", whole))
    # A program with the solution's own prompts has them between its results too.
    outputs = dict.fromkeys([known.without_prompts(output), output])
    by_numbers = "numbers" in test.checker_args and numbers.has_numbers(answer)
    fold = str if rules.case_sensitive else str.casefold

    def against(answer: str, answers: Iterable[str]) -> Check:
        if by_numbers:
            case = numbers.Situation(_given(test), answer)
            checks = [numbers.compare(case, each, known.cases, rules.tolerance, explains) for each in outputs]
        else:
            rivals = [fold(other) for other in answers if other != answer]
            checks = [words.compare(fold(answer), fold(each), rivals, rules.tolerance) for each in outputs]
        return next((each for each in checks if each.verdict == "AC"), checks[0])

    opinion = against(answer, known.short)
    if explains and known.possible_prompts and opinion.verdict == "WA" and not opinion.question:
        least = partial(known.possible_prompts.sub, " ")
        is_left = numbers.has_numbers(least(answer)) if by_numbers else least(answer).strip()
        if is_left and against(least(answer), map(least, known.short)).verdict == "AC":
            return replace(opinion, question=_PROMPT)
    return opinion


def surplus(test: Test, answer: bytes, left: bytes) -> Check | None:
    """A file has no prompts, so what a loose comparison passes over in it may be wrong results."""
    from judge.grade.checkers import numbers

    expected, written = _text(answer), _text(left)
    if "numbers" in test.checker_args and numbers.has_numbers(expected):
        if not numbers.has_more(written, expected):
            return None
        why = Message("it has more numbers than the expected file")
        if _words(written) <= _words(expected):  # so they belong to no title or label
            return Check("WA", why)
    elif _count_lines(written) <= _count_lines(expected):
        return None
    return Check("WA", _SURPLUS, question=_SURPLUS)


def _words(text: str) -> set[str]:
    """With the marks that number a list."""
    return set(re.findall(r"[^\W\d]+|[:#)]|\. ", text))


def _count_lines(text: str) -> int:
    return sum(bool(line.strip()) for line in text.splitlines())


def demanded(problem: Problem, test: Test) -> Data:
    """The test's answer, for use where the solution is not there to say what its prompts are."""
    if not test.is_compared_loosely:
        return test.answer
    lines = _answers_of(problem).without_prompts(_text(read_data(test.answer))).splitlines()
    return "".join(f"{line.strip()}\n" for line in lines if line.strip()).encode()


def _answers_of(problem: Problem) -> _Answers:
    if not (known := _answers.get(id(problem))):
        if len(_answers) >= _PROBLEMS_REMEMBERED:
            _answers.clear()
        known = _answers[id(problem)] = _Answers(problem)
    return known


def _given(test: Test) -> str:
    return " ".join([*test.args, _text(read_data(test.input, _SHORT_BYTES))])


def _text(data: bytes) -> str:
    return data.decode("utf-8-sig", "backslashreplace").replace("\r\n", "\n")

"""Which looser comparison would pass a program, so that the teacher can be told what to add to judge.yaml."""

import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import TYPE_CHECKING

from msgspec.structs import replace

from judge.grade.checkers.plain import answers_in, compare, compare_together
from judge.model import Comparison, Problem, Test
from judge.model.comparison import Tolerance
from judge.support.files import read_data
from judge.support.text import common_start

if TYPE_CHECKING:
    from judge.grade.checkers.wording import Answers

SHORT_BYTES = 2000  # a longer output is not a beginner's
_MOST_TESTS = 50
_FINEST_DECIMALS = 6
_FREE = "prompts: free"


def passing_settings(
    problem: Problem, outputs: Sequence[tuple[Test, bytes]], *, may_prompt: bool
) -> dict[str, Comparison]:
    """Those that pass all of a program's outputs without a question, as lines of judge.yaml."""
    if len(outputs) > _MOST_TESTS:
        return {}
    tests = [replace(test, answer=read_data(test.answer, SHORT_BYTES + 1)) for test, _ in outputs]
    answers, printed = [read_data(test.answer) for test in tests], [data for _, data in outputs]
    if max(map(len, answers + printed)) > SHORT_BYTES:
        return {}

    def passes(comparison: Comparison, cut: int = 0) -> bool:
        loosened = [
            replace(test, answer=answer[cut:], checker_args=comparison.applied_to(test.checker_args))
            for test, answer in zip(tests, answers, strict=True)
        ]
        pairs, alone = (
            list(zip(loosened, printed, strict=True)),
            replace(problem, root=replace(problem.root, members=())),
        )
        if loosened[0].depends_on_other_outputs:
            return all(check.verdict == "AC" for check in compare_together(alone, pairs))
        return all(compare(alone, test, BytesIO(data)).verdict == "AC" for test, data in pairs)

    if not may_prompt and passes(Comparison()):  # a function's text is not what is wrong
        return {}
    has_more = may_prompt and any(re.search(rb"[^\s\d.-]", data) for data in answers + printed)
    passing = {lines: each for lines, each in _candidates(tests, answers, has_more) if passes(each)}
    if any(each.ignore_case for each in passing.values()) and _learnt(tests, "contains").is_made_of_the_input:
        passing = {
            lines: each for lines, each in passing.items() if not each.ignore_case
        }  # capitals vary too
    if has_more and problem.solutions and not passing and not tests[0].depends_on_other_outputs:
        from judge.grade.checkers.openings import up_to_last_prompt

        # That setting would also take the solution's own prompts out of the answers.
        prompts = up_to_last_prompt(common_start([each.decode(errors="ignore") for each in answers])).encode()
        if prompts and len(set(answers)) > 1 and passes(free := Comparison(prompts="free"), len(prompts)):
            return {_FREE: free}
    return passing


def _candidates(
    tests: Sequence[Test], answers: list[bytes], has_words: bool
) -> Iterator[tuple[str, Comparison]]:
    """The least loose come first. None gives up a layout, a drawing, more than a last decimal, or the
    sentence that a teacher dictates by freeing only the prompts."""
    flags = tests[0].checker_args
    yield "ignore_case: true", Comparison(ignore_case=True)
    if has_words and not tests[0].depends_on_other_outputs:
        yield _FREE, Comparison(prompts="free")
    is_by_tokens = not tests[0].depends_on_other_outputs and not any(
        "line" in f or "space" in f for f in flags
    )
    for mode in ("numbers", "contains") if has_words and is_by_tokens else ():
        learnt = _learnt(tests, mode)
        kinds = {value.item.kind for test in learnt.tests for value in learnt.results(test)}
        if _demands_all_that_varies(learnt) and (kinds == {"number"}) == (mode == "numbers"):
            yield f"compare: {mode}", Comparison(mode)
            if mode == "contains":
                yield "compare: contains\nignore_case: true", Comparison(mode, ignore_case=True)
    decimals = max((len(each) for answer in answers for each in re.findall(rb"\d\.(\d+)", answer)), default=0)
    if decimals > 1 and not any(flag.startswith("float_") for flag in flags):
        margin = f"0.{'1':0>{min(decimals, _FINEST_DECIMALS)}}"
        yield f"tolerance: {{absolute: {margin}}}", Comparison(tolerance=Tolerance(absolute=float(margin)))


def _learnt(tests: Sequence[Test], mode: str) -> "Answers":
    return answers_in([replace(test, checker_args=(mode,)) for test in tests])


def _demands_all_that_varies(answers: "Answers") -> bool:
    said = [{item.key for item in items if item.kind != "mark"} for items in answers.items]
    steady = set.intersection(*said)
    if not answers.vary:  # nothing shows which of its words matter
        return answers.by_numbers
    return all(said[t] - steady <= {value.item.key for value in answers.results(t)} for t in answers.tests)

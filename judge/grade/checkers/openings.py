"""`prompts: free`: the words with which a program opens every test are passed over."""

import re
from collections.abc import Callable, Mapping

from judge.grade.checkers.doubts import asked
from judge.model import Check
from judge.support.messages import Message
from judge.support.text import common_start, printable

_LONGEST = 1000
_ASKS = r"[:?>=：？]"
_UP_TO_LAST_PROMPT = re.compile(rf".*{_ASKS}(?: ?\n| ?)", re.S)
_PROMPTS = re.compile(rf"(?:[^\n]*{_ASKS}(?: ?\n| ?))*")
_CLOSING = set(":?>=.!)]：？。！）")


def compare(
    answers: Mapping[int, str], printed: Mapping[int, str], strictly: Callable[[int, str], Check]
) -> dict[int, Check]:
    """One opening holds for all the tests: the shortest with which the most pass."""
    checks = {test: strictly(test, text) for test, text in printed.items()}
    if all(check.verdict != "WA" for check in checks.values()):
        return checks
    shared = common_start([text[:_LONGEST] for text in printed.values()])
    opening, most = "", sum(check.verdict == "AC" for check in checks.values())
    starts = {answer.lstrip()[:1].casefold() for answer in answers.values()}
    for cut in range(1, len(shared) + 1):
        rest = shared[cut:].lstrip()[:1].casefold()
        may_start = not rest or rest in starts or rest.isdigit()
        if may_start and _may_open(shared[:cut], shared[cut : cut + 1], answers):
            passed = sum(strictly(test, text[cut:]).verdict == "AC" for test, text in printed.items())
            if passed > most:
                opening, most = shared[:cut], passed
    if not most:  # so that the fault that is named lies after the prompt
        opening = up_to_last_prompt(shared)
        opening = opening if _may_open(opening, "", answers) else ""
    for test, text in printed.items() if opening else ():
        checks[test] = strictly(test, text[len(opening) :])
        if checks[test].verdict == "AC" and not _is_surely_wording(opening, text, len(set(printed.values()))):
            form = printable(" ".join(opening.split())[-80:])
            checks[test] = asked(
                Message("an output opens with `{}`, which may be a prompt or a result", form)
            )
    return checks


def _may_open(opening: str, following: str, answers: Mapping[int, str]) -> bool:
    """A drawing's first row does not, nor does the start of a number."""
    if not re.search(rf"[^\W\d_]|{_ASKS}", opening) or re.fullmatch(r"[-\d.]\d", opening[-1:] + following):
        return False
    last = set(re.split(rf"\s|{_ASKS}(?=.)", opening.rstrip())[-1])
    drawn = {each for answer in answers.values() for each in answer.strip().partition("\n")[0][:200]}
    return bool(last & _CLOSING - drawn) or not (opening.endswith("\n") and last <= drawn)


def _is_surely_wording(opening: str, output: str, different_outputs: int) -> bool:
    last = opening.rstrip()[-1]
    is_glued = re.fullmatch("[A-Za-z]{2}", output[len(opening) - 1 : len(opening) + 1])
    is_whole = last in _CLOSING or (
        different_outputs > 1 and not is_glued and (last.isalpha() or opening[-1] == "\n")
    )
    return is_whole and not any(map(str.isdigit, opening))


def up_to_last_prompt(text: str) -> str:
    return match[0] if (match := _UP_TO_LAST_PROMPT.match(text)) else ""


def solutions_opening(answer: str, printed_for: Callable[[bytes], tuple[str, bool]], given: bytes) -> str:
    """What the solution also prints without input, and the prompts that follow before its last line is read.

    `printed_for` also says whether the program stopped for want of input. If it went on, what it printed
    after its last prompt was about values that it never had.
    """
    printed, has_stopped = printed_for(b"")
    opening = common_start([answer, printed])
    if not has_stopped:
        return up_to_last_prompt(opening)
    if earlier := given.rstrip().rpartition(b"\n")[0]:
        later = common_start([answer, printed_for(earlier + b"\n")[0]])[len(opening) :]
        opening += match[0] if (match := _PROMPTS.match(later)) else ""
    return opening

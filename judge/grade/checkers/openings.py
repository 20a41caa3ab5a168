"""`prompts: free`: the words with which a program opens and closes every test are passed over."""

import re
from collections.abc import Callable, Collection, Mapping
from functools import partial

from judge.grade.checkers.doubts import asked
from judge.grade.checkers.items import SPACELESS, items_of
from judge.model import Check
from judge.support.messages import Message
from judge.support.text import common_start, printable

Strictly = Callable[[int, str], Check]

_LONGEST = 1000
_MOST_CLOSINGS = 8
_ASKS = r"[:?>=：？]"
_LETTER = r"[^\W\d_]"
_UP_TO_LAST_PROMPT = re.compile(rf".*{_ASKS}(?: ?\n| ?)", re.S)
_PROMPTS = re.compile(rf"(?:[^\n]*{_ASKS}(?: ?\n| ?))*")
_CLOSING = set(":?>=.!)]：？。！）")


def compare(
    answers: Mapping[int, str], inputs: Mapping[int, str], printed: Mapping[int, str], strictly: Strictly
) -> dict[int, Check]:
    """One closing holds for all the tests: the shortest with which the fewest fail."""
    best = _opened(answers, inputs, printed, strictly)
    if not _failures(best):
        return best
    shared = common_start([text.rstrip()[: -_LONGEST - 1 : -1] for text in printed.values()])[::-1]
    drawn = set("".join(answers.values()))
    cuts = [match.start() for match in re.finditer(rf"(?m)^(?=.*\S)|(?<=[\d.!。！]) ?(?={_LETTER})", shared)]
    for closing in [shared[cut:] for cut in reversed(cuts)][:_MOST_CLOSINGS]:
        if not re.search(_LETTER, closing) and (set(closing) <= drawn or re.search(r"\d", closing)):
            continue  # a further row of a list or a drawing
        rests = {test: text.rstrip().removesuffix(closing) for test, text in printed.items()}
        checks = _opened(answers, inputs, rests, strictly)
        is_a_line = all(rest.endswith("\n") for rest in rests.values())
        is_sure = is_a_line and len(set(rests.values())) > 1 and not _may_be_a_row(closing, answers)
        is_sure = is_sure and not re.fullmatch(
            "[A-Za-z]+", closing.strip()
        )  # a lone word may be a stray value, as None is
        if _failures(checks) < _failures(best):
            doubt = asked(Message("an output closes with `{}`, which may be a result", _shown(closing)))
            best = {t: doubt if c.verdict == "AC" and not is_sure else c for t, c in checks.items()}
    return (_failures(best) and _with_varying_closing(answers, inputs, printed, strictly)) or best


def _with_varying_closing(
    answers: Mapping[int, str], inputs: Mapping[int, str], printed: Mapping[int, str], strictly: Strictly
) -> dict[int, Check]:
    """Empty unless every output is right but for a last line, and those lines share words of their own."""
    parted = {test: text.rstrip().rpartition("\n") for test, text in printed.items()}
    own = set.intersection(*(_words(last[:_LONGEST]) for _, _, last in parted.values()))
    own -= {word for answer in answers.values() for word in _words(answer[:_LONGEST])}
    rests = {test: rest for test, (rest, _, _) in parted.items()}
    if not any(map(str.isalpha, own)) or _failures(_opened(answers, inputs, rests, strictly)):
        return {}
    form = re.sub(r"\w+", lambda m: m[0] if _words(m[0]) <= own else "…", next(iter(parted.values()))[2])
    return dict.fromkeys(
        printed, asked(Message("an output closes with `{}`, which may be a result", _shown(form)))
    )


def _failures(checks: Mapping[int, Check]) -> int:
    return sum(check.verdict != "AC" and not check.doubt for check in checks.values())


def _opened(
    answers: Mapping[int, str], inputs: Mapping[int, str], printed: Mapping[int, str], strictly: Strictly
) -> dict[int, Check]:
    """The opening that all the tests share is the shortest with which the most pass."""
    checks = {test: strictly(test, text) for test, text in printed.items()}
    if not _failures(checks):
        return checks
    shared = common_start([text[:_LONGEST] for text in printed.values()])
    opening, most = "", len(checks) - _failures(checks)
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
    openings, known = {}, {tuple(answer.split()) for answer in answers.values()}
    for test, text in printed.items():
        checks[test] = strictly(test, text[len(opening) :]) if opening else checks[test]
        if checks[test].verdict == "AC":
            openings[test] = opening
        elif checks[test].verdict == "WA" and tuple(text[len(opening) :].split()) not in known:
            own = _before_answer(text, answers[test], partial(strictly, test))
            is_more = re.search(rf"{_LETTER}|{_ASKS}", own[len(opening) :]) or re.search(r"\d\W*$", own)
            if is_more and (not most or re.search(_LETTER, own[len(opening) :])):
                openings[test] = own
    prompts = min((len(re.findall(_ASKS, each)) for each in openings.values()), default=0)
    for test in printed.keys() - openings.keys() if prompts > len(re.findall(_ASKS, opening)) else ():
        own_prompts = re.match(rf"(?s)(?:.*?{_ASKS}){{{prompts}}}+(?: ?\n| ?)", printed[test][:_LONGEST])
        if own_prompts and (check := strictly(test, printed[test][own_prompts.end() :])).verdict == "WA":
            checks[test] = check  # which names the fault after them
    return checks | _judged(openings, answers, inputs, printed)


def _before_answer(text: str, answer: str, strictly: Callable[[str], Check]) -> str:
    """Where the output ends with the answer, whole words and all."""
    words, count = list(re.finditer(r"\S+", text)), len(answer.split())
    if not 0 < count <= len(words) or (first := words[-count]).end() > _LONGEST:
        return ""
    cuts = range(len(text[: first.start()].rstrip()) + 1, first.end())
    whole = (
        cut for cut in cuts if text[cut - 1].isspace() or re.match(f"{_ASKS}|[{SPACELESS}]", text[cut - 1])
    )
    return next((text[:cut] for cut in whole if strictly(text[cut:]).verdict == "AC"), "")


def _judged(
    openings: Mapping[int, str],
    answers: Mapping[int, str],
    inputs: Mapping[int, str],
    printed: Mapping[int, str],
) -> dict[int, Check]:
    """Of outputs that have the answer after these openings. One question serves for all that are alike."""
    words = {test: _words(opening) for test, opening in openings.items()}
    steady = set.intersection(*words.values()) if words else set()
    is_varied, checks = len(set(printed.values())) > 1, {}
    for test, opening in openings.items():
        last, following = opening.rstrip()[-1:], printed[test][len(opening) :][:1]
        is_glued = re.fullmatch("[A-Za-z]{2}", opening[-1:] + following)
        is_whole = last in _CLOSING or (
            is_varied and not is_glued and (last.isalnum() or "\n" in opening[-1:])
        )
        echoes = (words[test] - steady) & _words(inputs[test])
        is_shared = all(text.startswith(opening) for text in printed.values())
        is_steady = words[test] <= steady | echoes and (is_shared or len(openings) > 1)
        if not opening or (is_whole and is_steady and not _may_be_a_row(opening, answers, echoes)):
            checks[test] = Check("AC")
        else:
            form = re.sub(r"\w+", lambda m: m[0] if _words(m[0]) <= steady else "…", opening)
            form = _shown(re.sub(r"…(?:\W*…)*", "…", form))
            checks[test] = asked(
                Message("an output opens with `{}`, which may be a prompt or a result", form)
            )
    return checks


def _may_open(opening: str, following: str, answers: Mapping[int, str]) -> bool:
    """A drawing's first row does not, nor does the start of a number."""
    if not re.search(rf"{_LETTER}|{_ASKS}", opening) or re.fullmatch(r"[-\d.]\d", opening[-1:] + following):
        return False
    last = set(re.split(rf"\s|{_ASKS}(?=.)", opening.rstrip())[-1])
    drawn = {each for answer in answers.values() for each in answer.strip().partition("\n")[0][:200]}
    return bool(last & _CLOSING - drawn) or not (opening.endswith("\n") and last <= drawn)


def _may_be_a_row(text: str, answers: Mapping[int, str], echoes: Collection[str] = ()) -> bool:
    """A line that is no prompt may be a result, if it ends in a number or has only words of the answers."""
    said = {word for answer in answers.values() for word in _words(answer[:_LONGEST])}
    has_numbers = any(answer.lstrip(" \n-")[:1].isdigit() for answer in answers.values())
    for line in text.splitlines():
        if line.strip() and not re.search(rf"{_ASKS}\s*$", line):
            words = _words(line.removeprefix(up_to_last_prompt(line))) - set(echoes)
            number = re.search(r"(\d[\d.]*?)[.!\s]*$", line)
            if number and (has_numbers or number[1] not in echoes):
                return True
            if words and all(word in said or word[-1].isdigit() for word in words):
                return True
    return False


def _words(text: str) -> set[str]:
    return {item.text.casefold() for item in items_of(text) if item.kind in ("word", "number")}


def _shown(text: str) -> str:
    return printable(" ".join(text.split())[-80:])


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

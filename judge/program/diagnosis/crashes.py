"""Reads what a program built for debugging printed as it crashed.

The program can print anything, so all that is taken from it is a line of its own source, the choice among
the judge's own sentences, and a few short values.
"""

import re
from collections.abc import Callable, Sequence

from judge.program.diagnosis.arrays import is_local, large_array
from judge.program.diagnosis.causes import first_cause
from judge.program.diagnosis.crash_causes import CAUSES
from judge.program.diagnosis.own_code import Line, OwnCode
from judge.support.messages import NOTHING, Message

Locate = Callable[[Sequence[str]], dict[str, list[tuple[str, str]]]]  # from addresses to files and lines

_LONGEST_LINE = 2000
_LONGEST_HEADING = 8000  # where the cause is; a forged report must not make the patterns take long
_TRACE = re.compile(r"(?:^@0x[0-9a-f]{1,16}\n)+", re.MULTILINE)  # as the row's `stack_trace_format` asks
_PASCAL_FRAME = re.compile(r"^  \$[0-9A-F]+ .* line (\d{1,9}) of (.+)", re.MULTILINE)
# A sanitizer's report starts with one of these. Whatever aborted the program spoke just before.
_REPORT = re.compile(r"ERROR: AddressSanitizer|: runtime error: ")
_BEFORE_ABORT = re.compile(
    r"^In function:$|terminate called|: Assertion .* failed|: runtime error: .*\n@0x[0-9a-f]{6}", re.MULTILINE
)
_FAILED_ASSERT = re.compile(r": Assertion `")  # whose message already gives the line
_OVERFLOW = "AddressSanitizer: stack-overflow"
_TOO_MUCH = re.compile(r"AddressSanitizer: (?:requested allocation size|allocator is out|out of memory)")
_LONGEST_OWN_ADDRESS = len("0xffffffff")  # shared libraries lie higher
_SEGV_IN_LIBRARY = re.compile(r"AddressSanitizer: SEGV.*\n(?:[^@\n].*\n){1,5}@0x[0-9a-f]{9}")
_MOST_ADDRESSES = 60
_RECURSION_FRAMES = 20  # of the 256 in a trace, most of which may be the library's


def explain_crash(stderr: bytes, own: OwnCode, locate: Locate, first_seen: str) -> Message:
    """`first_seen` is the cause that the graded run showed. It is kept if only the line is found."""
    report = _report(stderr)
    lines = _own_frames(report, own, locate)
    if not lines or _FAILED_ASSERT.search(report):
        return NOTHING
    if _OVERFLOW in report:
        # Frames are larger in this build, so a deep recursion may be one that the graded run came through.
        return NOTHING if len(lines) >= _RECURSION_FRAMES else _too_large_for_stack(own, lines[0])
    if _SEGV_IN_LIBRARY.search(report) and re.search(r"(?:printf|scanf)\s*\(", own.code_of(lines[0])):
        why = Message("a call here is given a null or invalid pointer, or a value where it needs an address")
        return own.headed(lines[0], why)
    return own.headed(lines[0], first_cause(CAUSES, report[:_LONGEST_HEADING]) or first_seen)


def explain_memory(stderr: bytes, own: OwnCode, locate: Locate) -> Message:
    """Of a program that died because it could get no more."""
    report = _report(stderr)
    lines = _own_frames(report, own, locate)
    if lines and _TOO_MUCH.search(report):
        return own.headed(lines[0], Message("this asks for a huge amount of memory at once"))
    return NOTHING


def ran_out_of_room(stderr: bytes) -> bool:
    """Which a program that is built with checks may do through no fault of its own."""
    report = _report(stderr)
    return _OVERFLOW in report or bool(_TOO_MUCH.search(report)) or "failed to allocate" in report


def _too_large_for_stack(own: OwnCode, line: Line) -> Message:
    why = Message("this function's local variables do not fit in the memory")
    return large_array(own, is_local) or own.headed(line, why)


def _report(stderr: bytes) -> str:
    """Without what the program printed earlier."""
    text = "\n".join(line[:_LONGEST_LINE] for line in stderr.decode(errors="replace").split("\n"))
    start = max((seen.start() for seen in _REPORT.finditer(text)), default=0)
    if "AddressSanitizer: ABRT" in text[start:]:
        start = max((seen.start() for seen in _BEFORE_ABORT.finditer(text, 0, start)), default=start)
    return text[text.rfind("\n", 0, start) + 1 :]


def _own_frames(report: str, own: OwnCode, locate: Locate) -> list[Line]:
    """The innermost comes first."""
    if trace := _TRACE.search(report):
        addresses = [each for each in trace[0].replace("@", "").split() if len(each) <= _LONGEST_OWN_ADDRESS]
        distinct = list(dict.fromkeys(addresses))[:_MOST_ADDRESSES]
        found = locate(distinct) if distinct else {}
        places = [place for address in addresses for place in found.get(address, ())]
    else:
        places = [(file, number) for number, file in _PASCAL_FRAME.findall(report)]
    lines = {place: own.line(*place) for place in set(places)}
    return [line for place in places if (line := lines[place])]

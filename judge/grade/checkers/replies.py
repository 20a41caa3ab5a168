"""What a checker program's exit code and messages mean, in each protocol."""

import math
import re

from judge.model import Check
from judge.support.messages import Message, joined, outside
from judge.support.text import excerpt

ACCEPTED, REJECTED = 42, 43
MESSAGE_BYTES = 600

_REJECTS = Message("the checker rejects this output")
_SENSELESS = Message("the checker's score makes no sense")
_TESTLIB_VERDICT = re.compile(rb"^(?:ok|wrong |FAIL|points |partially correct|unexpected eof).*", re.M | re.S)
_TESTLIB_PARTIAL = re.compile(rb"points (\S+)|partially correct \((\d{1,9})\)")


def _said(*messages: bytes | None) -> Message:
    return joined(outside(excerpt(text.strip(), MESSAGE_BYTES)) for text in messages if text)


def _number(text: bytes) -> float | None:
    try:
        number = float(text)
    except ValueError:
        return None
    return number if math.isfinite(number) and number >= 0 else None


def _fault(what: Message, *messages: bytes | None) -> Check:
    return Check("JE", joined([what, _said(*messages)]))


def _partial(fraction: float, message: Message) -> Check:
    return Check("AC", message) if fraction == 1 else Check("WA", message, fraction=fraction or None)


def kattis(exit_code: int, stderr: bytes, feedback: dict[str, bytes | None]) -> Check:
    message = _said(feedback.get("teammessage.txt"), feedback.get("judgemessage.txt"))
    if exit_code == REJECTED:
        return Check("WA", message or _REJECTS)
    if exit_code != ACCEPTED:
        what = Message("the checker ended with code {}, where 42 accepts and 43 rejects", exit_code)
        return _fault(what, feedback.get("judgeerror.txt"), feedback.get("judgemessage.txt"), stderr[-300:])
    points, fraction = feedback.get("score.txt"), feedback.get("score_multiplier.txt")
    if points is not None and fraction is None and (number := _number(points)) is not None:
        return Check("AC", message, points=number)
    if fraction is not None and points is None and (number := _number(fraction)) is not None and number <= 1:
        return Check("AC", message, fraction=number)
    if points is None and fraction is None:
        return Check("AC", message)
    return _fault(_SENSELESS, points, fraction)


def testlib(exit_code: int, stderr: bytes) -> Check:
    """Partial credit exits with any code, so its line is looked for first."""
    # Only the line that testlib starts is read: later ones may quote the program's output.
    verdict = _TESTLIB_VERDICT.search(stderr)
    said = verdict[0] if verdict else stderr
    if partial := _TESTLIB_PARTIAL.match(said):
        number = _number(partial[1] or partial[2])
        if number is None or number > 100:
            return _fault(_SENSELESS, said)
        return _partial(number if partial[1] and number <= 1 else number / 100, _said(said))
    if exit_code == 0:
        return Check("AC")
    # Exit code 1 alone is also how a checker in Python crashes.
    if exit_code in (1, 2, 4, 8) and not said.startswith(b"FAIL") and (verdict or b"Traceback" not in stderr):
        return Check("WA", _said(said) or _REJECTS)
    return _fault(Message("the checker failed with code {}", exit_code), said)


def hydro(exit_code: int, stderr: bytes) -> Check:
    """Hydro reads testlib's words alone, so its checkers may exit with 0 after a rejection."""
    verdict = _TESTLIB_VERDICT.search(stderr)
    is_ok = verdict is not None and verdict[0].startswith(b"ok")
    return testlib(0 if is_ok else exit_code or 1, stderr)


def lemon(exit_code: int, score: bytes | None, full_score: float, message: bytes | None) -> Check:
    number = _number((score or b"").strip().partition(b"\n")[0])
    if exit_code:
        return _fault(Message("the checker failed with code {}", exit_code), message)
    if number is None:
        return _fault(_SENSELESS, score)
    fraction = min(number / full_score, 1) if full_score else 1
    return _partial(fraction, _said(message) if fraction == 1 else _said(message) or _REJECTS)

"""The magic board's special judge: `validator.py INPUT ANSWER FEEDBACK_DIR < OUTPUT`.

It replays the operations with its own few lines, so that it can catch a mistake in the reference.
"""

from __future__ import annotations

import re
import sys
from codecs import BOM_UTF8
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

ACCEPTED, REJECTED = 42, 43
LINE = re.compile(rb"\S[^\r\n]*")
QUERY = re.compile(rb"\S+(?:\s+\S+){0,8}")
SOLUTION = re.compile(rb"([0-9]+)(?:[ \t]+([ABC]+))?")
SLIPS = [
    (rb"[0-9]+[ABCabc]+", "a space must stand between M and the operations"),
    (rb"[0-9]+[ \t]+[ABCabc]+", "the operations must be capital letters"),
    (rb"[0-9]+[ \t]+[ABCabc][ABCabc \t]*", "no spaces may stand between the operations"),
    (rb"[ABCabc]+", "M, the number of operations, must come first"),
]


def replay(operations: bytes) -> bytes:
    a, b, c, d, e, f, g, h = b"12348765"
    for operation in operations.decode():
        if operation == "A":
            a, b, c, d, e, f, g, h = e, f, g, h, a, b, c, d
        elif operation == "B":
            a, b, c, d, e, f, g, h = d, a, b, c, h, e, f, g
        else:
            b, c, g, f = f, b, c, g
    return bytes((a, b, c, d, e, f, g, h))


def read_queries(data: bytes) -> list[tuple[int, bytes]]:
    tokens = data.removeprefix(BOM_UTF8).split()
    if not tokens:
        raise ValueError("the input is empty")
    if len(tokens) % 9 == 1 and tokens[-1] == b"-1":
        tokens.pop()
    limits = tokens[::9]
    targets = [b"".join(tokens[at : at + 8]) for at in range(1, len(tokens) + 1, 9)]
    tiles = list(b"12345678")
    bad = {target for target in set(targets) if sorted(target) != tiles}
    if len(tokens) % 9:
        bad.add(targets[-1])
    queries = []
    for at, limit in enumerate(limits):
        if not limit.isdigit() or len(limit) > 18:
            raise ValueError(f"query {at + 1} of the input: N must be a whole number from 0 up")
        if targets[at] in bad:
            raise ValueError(f"query {at + 1} of the input: the target must be the numbers 1 to 8, once each")
        queries.append((int(limit), targets[at]))
    return queries


def lines_of(data: bytes) -> Iterator[bytes]:
    """The lines that are not blank, one at a time, since an output may be enormous."""
    return (match[0].rstrip() for match in LINE.finditer(data))


def quoted(text: bytes) -> str:
    return ascii(text[:30].decode(errors="replace")) + ("..." if len(text) > 30 else "")


def drawn(board: bytes) -> str:
    return " ".join(board[:4].decode()) + " / " + " ".join(board[4:].decode())


class Judge:
    def __init__(self) -> None:
        self.replayed: dict[bytes, tuple[int, bytes]] = {}  # by line: how many operations, and the end board

    def fault(self, line: bytes, limit: int, target: bytes, rest: Iterator[bytes]) -> str | None:
        """Why a line is not a way to the target within the limit."""
        if line not in self.replayed:
            match = SOLUTION.fullmatch(line)
            if not match:
                slips = (slip for form, slip in SLIPS if re.fullmatch(form, line[:200]))
                return next(slips, f"expected -1, or M and then M of the letters A, B, C, not {quoted(line)}")
            count, operations = match[1].lstrip(b"0") or b"0", match[2] or b""
            if count != b"%d" % len(operations):
                if not operations and re.fullmatch(rb"[ABCabc \t]+", next(rest, b"")):
                    return "M and its operations must be on one line"
                shown = count[:20].decode() + ("..." if len(count) > 20 else "")
                return f"M is {shown}, but the number of operations is {len(operations)}"
            if len(operations) > limit:  # before the replay, which takes long on megabytes
                return too_many(len(operations), limit)
            self.replayed[line] = len(operations), replay(operations)
        length, reached = self.replayed[line]
        if length > limit:
            return too_many(length, limit)
        if reached != target:
            return f"the operations end on {drawn(reached)}, but the target is {drawn(target)}"
        return None


def too_many(length: int, limit: int) -> str:
    return f"1 operation, but N is {limit}" if length == 1 else f"{length} operations, but N is {limit}"


def read_answers(data: bytes, queries: list[tuple[int, bytes]], judge: Judge) -> list[bytes]:
    answers = list(islice(lines_of(data.removeprefix(BOM_UTF8)), len(queries) + 1))
    if len(answers) != len(queries):
        raise ValueError(f"the answer file must have one line for each query, and there are {len(queries)}")
    for at, answer in enumerate(answers):
        if answer != b"-1" and (fault := judge.fault(answer, *queries[at], iter(()))):
            raise ValueError(f"query {at + 1} of the answer file: {fault}")
    return answers


def check(input: bytes, answer: bytes, output: bytes) -> str | None:
    """Why the output is wrong, or None. Raises ValueError if the input or the answer is at fault."""
    found = first_fault(input, answer, output)
    return found[1] if found else None


def spans(input: bytes, answer: bytes, output: bytes, at: int) -> list[tuple[int, int]]:
    """Where the query with this index lies in each of the three, in bytes."""

    def span(pattern: re.Pattern[bytes], data: bytes) -> tuple[int, int]:
        match, end = next(islice(pattern.finditer(data), at, None), None), len(data.rstrip())
        return match.span() if match else (end, end)

    return [span(QUERY, input), span(LINE, answer), span(LINE, output)]


def first_fault(input: bytes, answer: bytes, output: bytes) -> tuple[int, str] | None:
    """The index of the first query that is answered wrongly, and why."""
    queries, judge, lines = read_queries(input), Judge(), lines_of(output)
    for at, expected in enumerate(read_answers(answer, queries, judge)):
        line = next(lines, None)
        if line == expected:
            continue
        limit, target = queries[at]
        if line is None:
            fault = "the output ends before this query's line"
        elif line != b"-1":
            fault = judge.fault(line, limit, target, lines)
        elif way := b"".join(expected.split()[1:]).decode():
            fault = f"printed -1, but {way} reaches the target in {len(way)} (N = {limit})"
        else:
            fault = "printed -1, but the target is the start, so 0 is right"
        if fault:
            return at, f"query {at + 1}: {fault}"
        if expected == b"-1":
            raise ValueError(f"query {at + 1} of the answer file says -1, but the output reaches the target")
    if extra := next(lines, None):
        return len(queries), f"after the last query's line there is more: {quoted(extra)}"
    return None


def main() -> int:
    input_file, answer_file, feedback = map(Path, sys.argv[1:4])
    try:
        fault = check(input_file.read_bytes(), answer_file.read_bytes(), sys.stdin.buffer.read())
    except ValueError as error:
        sys.exit(str(error))  # neither verdict's exit code, so the judge's own error
    if fault is None:
        return ACCEPTED
    (feedback / "judgemessage.txt").write_bytes(fault.encode() + b"\n")
    return REJECTED


if __name__ == "__main__":
    sys.exit(main())

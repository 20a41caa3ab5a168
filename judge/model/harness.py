"""The teacher's code around a submission: calls, a driver or unit tests."""

from typing import Literal

from judge.model.base import Record


class Harness(Record, frozen=True):
    # Under "calls", each test's input is a call. A "program" has no code of the teacher's, only `hand_in`.
    kind: Literal["program", "calls", "driver", "unit_tests"]
    hand_in: tuple[str, ...] = ()  # the student's files, by the names that the teacher's code uses
    files: dict[str, bytes] = {}  # the teacher's, which win any clash of names
    entry: str = ""  # the driver or the file of unit tests, among `files`
    samples: tuple[str, ...] = ()
    weights: dict[str, float] = {}  # for unit tests, whose names are not known until they have been found
    ready: bool = False  # any unit tests have been found, and any solution has passed every test

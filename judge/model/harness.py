"""The teacher's code around a submission: calls, a driver or unit tests."""

from typing import Literal, Self

from msgspec.structs import replace

from judge.model.base import Record


class Harness(Record, frozen=True):
    # Under "calls", each test's input is a call. A "program" has no code of the teacher's, only `hand_in`.
    kind: Literal["program", "calls", "driver", "unit_tests"]
    hand_in: tuple[str, ...] = ()  # the student's files, by the names that the teacher's code uses
    files: dict[str, bytes] = {}  # the teacher's, which win any clash of names
    entry: str = ""  # the driver or the first file of unit tests, among `files`
    suite: tuple[str, ...] = ()  # the files of unit tests, where a list or a folder was given
    public: tuple[str, ...] = ()  # the files that the samples are run with, where others are secret
    samples: tuple[str, ...] = ()
    weights: dict[str, float] = {}  # for unit tests, whose names are not known until they have been found
    ready: bool = False  # any unit tests have been found, and any solution has passed every test

    @property
    def test_files(self) -> tuple[str, ...]:
        return self.suite or (self.entry,)

    def only_public(self) -> Self:
        """As students may have it. Only for a harness that has `public` files."""
        suite = tuple(name for name in self.test_files if name in self.public)
        files = {name: self.files[name] for name in self.public}
        return replace(self, files=files, entry=suite[0], suite=suite, public=())

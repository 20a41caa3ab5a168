"""A class as its record knows it: who is in it, their attempts, and the decisions about them."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC
from functools import cache, cached_property
from math import inf
from typing import Any, TypeVar

from msgspec.structs import replace

from judge.course.deadlines import read_moment
from judge.course.intake.attempts import matcher_for
from judge.course.intake.matching import ProblemMatcher
from judge.course.intake.owners import People, Roster, enrol
from judge.course.intake.programs import SortedAttempt
from judge.course.record import Grading, Ledger
from judge.course.systems import SYSTEMS
from judge.model import Attempt, Brief, Decision, File, Findings, Submission
from judge.program.sources.code import Kinds
from judge.support.cache import digest

T = TypeVar("T", Attempt, Submission)


class Classroom:
    def __init__(
        self, record: Ledger, briefs: Sequence[Brief], kinds: Callable[[], Kinds], download: int | None = None
    ) -> None:
        """`download` is the number of the one that has just been added."""
        self.record, self.download = record, download
        self.problems = {brief.id: brief for brief in briefs}
        self.attempts: list[Attempt] = []
        self._by_id: dict[str, Attempt] = {}
        self._kinds = kinds
        self.conditions = digest(briefs, record.fact("round", int))  # under which intake's findings hold
        self._attempts: dict[str, list[Attempt]] = defaultdict(list)
        for attempt in record.attempts():
            self.add(attempt)
        self._decisions: dict[str, list[Decision]] = defaultdict(list)
        for decision in record.decisions():
            self._decisions[decision.student].append(decision)
        self._come_again = cache(self._files_come_again)
        self._last_shown = record.fact("download shown", int) or 0
        self._shown = set(record.fact("grades", dict[str, Any]) or ())

    # Decisions

    @property
    def decisions(self) -> list[Decision]:
        return [each for own in self._decisions.values() for each in own]

    def decisions_of(self, student: str) -> list[Decision]:
        return sorted(self._decisions[student], key=lambda each: (each.at, each.id))

    def decide(self, decision: Decision) -> None:
        self._decisions[decision.student].append(self.record.decide(decision))

    def undo(self, decision: Decision, author: str) -> None:
        self.record.undo(decision, author)
        self._decisions[decision.student].remove(decision)

    def amend(self, old: Decision, new: Decision) -> None:
        if new != old:
            self.undo(old, new.author)
            self.decide(new)

    # People

    @cached_property
    def system(self) -> str:
        """Work that came by e-mail does not stop the grades from going back to the learning system."""
        attempts = sorted(self._unreplaced(), key=lambda each: -each.last_download)
        last = self.record.fact("grading", Grading)
        systems = (last.system if last and each.is_from_results else each.system for each in attempts)
        return next((name for name in systems if name in SYSTEMS), "folder")

    def people(self, roster: Roster) -> People:
        return enrol((each for each in self._unreplaced() if each.student.id), self.system, roster)

    def _unreplaced(self) -> list[Attempt]:
        """Who a row's student is must not depend on a row, so rows withdraw nothing here."""
        withdrawn = withdrawn_by(each for each in self.decisions if not each.row)
        return [attempt for attempt in self.attempts if attempt.id not in withdrawn]

    # Attempts and their files

    def add(self, attempt: Attempt) -> None:
        """One that the record holds."""
        self.attempts.append(attempt)
        self._by_id[attempt.id] = attempt
        self._attempts[attempt.student.id].append(attempt)
        vars(self).pop("_owners_by_path", None)

    def attempt(self, name: str) -> Attempt:
        return self._by_id[name]

    def owner_of(self, attempt: str) -> str:
        return self._by_id[attempt].student.id if attempt in self._by_id else ""

    def is_direct(self, submission: Submission) -> bool:
        """Whether it was handed in on the server."""
        return submission.attempt in self._by_id and bool(self._by_id[submission.attempt].problem)

    def count_of(self, student: str, problem: str) -> int:
        """Of the attempts that may hold the problem, withdrawn or not."""
        return sum(each.problem in ("", problem) for each in self._attempts[student])

    def attempts_of(self, student: str) -> list[Attempt]:
        """Those that are not withdrawn, the latest first. Of those without a time, that is the last given."""
        withdrawn = withdrawn_by(self._decisions[student])
        own = [attempt for attempt in self._attempts[student] if attempt.id not in withdrawn]
        own.sort(
            key=lambda a: (a.first_download if a.submitted_at else a.last_download, a.submitted_at),
            reverse=True,
        )
        return by_time([a for a in own if not a.is_from_results]) + [a for a in own if a.is_from_results]

    def attempts_shown(self, student: str) -> list[Attempt]:
        """Those that the last report knew of; all, for a student who was not in it."""
        last = self._last_shown if student in self._shown else inf
        return [each for each in self._attempts[student] if each.first_download <= last]

    def first_download_of(self, student: str) -> int:
        return min((each.first_download for each in self._attempts[student]), default=0)

    def in_this_download(self) -> set[str]:
        """The ids of the attempts in the download that has just been added."""
        return {each.id for each in self.attempts if each.last_download == self.download}

    def last_download_of(self, student: str) -> int:
        """It is 0 for one who has handed in only on the server."""
        return max(
            (each.last_download or each.is_from_results for each in self._attempts[student]), default=0
        )

    def has_files_of(self, student: str) -> bool:
        """False where the work is known only from an earlier release's results."""
        return not all(each.is_from_results for each in self._attempts[student] or self.attempts)

    def found_in_results(self, student: str) -> Findings:
        kept = (self.record.findings(each.id) for each in self._attempts[student] if each.is_from_results)
        return next(filter(None, kept), Findings())

    def files_called(self, student: str, name: str) -> list[tuple[Attempt, File]]:
        """From the last download that has any. Another's file must be named in full, lest a slip lend it."""
        own = self.attempts_of(student) if student else self.nobodys()
        fits = [(attempt, file) for attempt in own for file in called(name, attempt.files)]
        for owner in self._owners_by_path.get(name, ()):
            theirs = self.attempts_of(owner) if not fits else ()
            fits += [(attempt, file) for attempt in theirs for file in attempt.files if file.path == name][:1]
        return [fit for fit in fits if fit[0].last_download == fits[0][0].last_download]

    @cached_property
    def _owners_by_path(self) -> dict[str, list[str]]:
        owners = defaultdict(list)
        for attempt in self.attempts:
            for file in attempt.files:
                owners[file.path].append(attempt.student.id)
        return owners

    def nobodys(self) -> list[Attempt]:
        """One for all downloads, and any that is known only from results."""
        own, files = self.attempts_of(""), {}
        for attempt in own:
            gone = self._come_again(attempt.last_download)
            standing = [
                f for f in attempt.files if f.path and f.path not in gone and f.fingerprint not in gone
            ]
            files[attempt.id] = standing
        downloaded = [each for each in own if not each.is_from_results]
        merged = list(dict.fromkeys(file for each in downloaded for file in files[each.id]))
        return [replace(each, files=merged) for each in downloaded[:1]] + [
            replace(each, files=files[each.id]) for each in own if each.is_from_results
        ]

    def _files_come_again(self, download: int) -> set[str]:
        """Paths and fingerprints in later downloads of the same students, in which a file may be renamed."""
        known = {each.student.id for each in self.attempts if each.first_download <= download} - {""}
        again = {
            a.last_download for a in self.attempts if a.student.id in known and a.last_download > download
        }
        later = (each for each in self.attempts if each.last_download in again)
        return {key for attempt in later for file in attempt.files for key in (file.path, file.fingerprint)}

    def sorted(self, attempt: Attempt) -> SortedAttempt:
        return SortedAttempt(self.record.with_data(attempt), self.problems, self._matcher, self._kinds())

    @cached_property
    def _matcher(self) -> ProblemMatcher:
        return matcher_for(list(self.problems.values()), for_programs=True)


def withdrawn_by(decisions: Iterable[Decision]) -> set[str]:
    """The attempts that are withdrawn whole."""
    return {name for each in decisions if each.kind == "withdraw" and not each.problem for name in each.about}


def called(name: str, files: Sequence[File]) -> list[File]:
    """By the whole path in the download, else by its end or by the name that the student gave."""

    def plain(path: str) -> str:
        return "/" + unicodedata.normalize("NFC", path).replace("\\", "/").removeprefix("./").casefold()

    return [file for file in files if file.path == name] or [
        file
        for file in files
        if not file.is_folder
        if any(plain(path).endswith(plain(name)) for path in (file.path, "/".join(file.parts)))
    ]


def by_time(latest_first: list[T]) -> list[T]:
    """Unless every time is known, the order of the downloads stays."""
    moments = [read_moment(each.submitted_at, UTC) for each in latest_first if latest_first[1:]]
    if not (moments and all(moments)):
        return latest_first
    timed = zip((moment.timestamp() for moment in moments if moment), latest_first, strict=True)
    return [each for _, each in sorted(timed, key=lambda pair: -pair[0])]

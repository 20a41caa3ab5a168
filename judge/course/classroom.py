"""A class as its record knows it: who is in it, and what work each student has."""

import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from datetime import UTC
from functools import cached_property
from typing import Any, TypeVar

from msgspec.structs import replace

from judge.course.deadlines import read_moment
from judge.course.intake import reasons
from judge.course.intake.attempts import matcher_for
from judge.course.intake.matching import ProblemMatcher
from judge.course.intake.owners import People, Roster, enrol
from judge.course.intake.programs import SortedAttempt, findings_in, submission_of
from judge.course.record import Grading, Ledger
from judge.model import IGNORE, Attempt, Brief, Decision, File, Findings, NamedFile, Student, Submission, Work
from judge.program.sources.code import Kinds
from judge.support.cache import digest

T = TypeVar("T", Attempt, Submission)


class Classroom:
    def __init__(
        self, record: Ledger, briefs: Sequence[Brief], kinds: Callable[[], Kinds], download: int | None = None
    ) -> None:
        """`download` is the number of the one that has just been added, which no report has shown."""
        self.record, self.download = record, download
        self.problems = {brief.id: brief for brief in briefs}
        self.attempts = record.attempts()
        self._kinds = kinds
        self._conditions = digest(briefs, record.fact("round", int))
        self._attempts: dict[str, list[Attempt]] = defaultdict(list)
        for attempt in self.attempts:
            self._attempts[attempt.student.id].append(attempt)
        self._decisions: dict[str, list[Decision]] = defaultdict(list)
        for decision in record.decisions():
            self._decisions[decision.student].append(decision)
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
        last = self.record.fact("grading", Grading)
        otherwise = last.system if last and not all(each.system for each in self._standing()) else "folder"
        systems = [each.system for each in sorted(self._standing(), key=lambda each: each.last_download)]
        return next((name for name in reversed(systems) if name not in ("", "folder")), otherwise)

    def people(self, roster: Roster) -> People:
        return enrol((each for each in self._standing() if each.student.id), self.system, roster)

    def _standing(self) -> list[Attempt]:
        """A row's student must not depend on the row, so only what `--replace` withdrew is left out."""
        withdrawn = {
            n for each in self.decisions if each.kind == "withdraw" and not each.row for n in each.about
        }
        return [attempt for attempt in self.attempts if attempt.id not in withdrawn]

    # Work

    def attempts_of(self, student: str, decisions: Iterable[Decision] | None = None) -> list[Attempt]:
        """Those that are not withdrawn, the latest first."""
        decisions = self._decisions[student] if decisions is None else decisions
        withdrawn = {
            n for each in decisions if each.kind == "withdraw" and not each.problem for n in each.about
        }
        own = [attempt for attempt in self._attempts[student] if attempt.id not in withdrawn]
        own.sort(key=lambda attempt: (attempt.last_download, attempt.submitted_at), reverse=True)
        return _by_time([each for each in own if each.system]) + [each for each in own if not each.system]

    def attempts_shown(self, student: str) -> list[Attempt]:
        """Those that the last report knew of; all, for a student who was not in it."""
        own = self._attempts[student]
        return [each for each in own if each.first_download != self.download or student not in self._shown]

    def has_files_of(self, student: str) -> bool:
        """False where the work is known only from an earlier release's results."""
        return any(each.system for each in self._attempts[student] or self.attempts)

    def files_called(self, student: str, name: str) -> list[tuple[Attempt, File]]:
        """From the last download that has any. Another's file must be named in full, lest a slip lend it."""
        own = self._nobodys() if not student else self.attempts_of(student)
        fits = [(attempt, file) for attempt in own for file in _called(name, attempt.files)]
        if not fits:
            everyone = (
                *self._nobodys(),
                *(a for s in list(self._attempts) if s for a in self.attempts_of(s)),
            )
            fits = [(attempt, file) for attempt in everyone for file in attempt.files if file.path == name][
                :1
            ]
        last = max((attempt.last_download for attempt, _ in fits), default=0)
        return [fit for fit in fits if fit[0].last_download == last]

    def work_of(self, student: str, decisions: Sequence[Decision] | None = None) -> Work:
        decisions = self._decisions[student] if decisions is None else decisions
        attempts = self.attempts_of(student, decisions) if student else self._nobodys()
        ignoring = [each for each in decisions if each.problem == IGNORE]
        left_out = {(n, d.problem) for d in decisions if d.kind == "withdraw" and d.problem for n in d.about}
        downloaded = [_dismissed(each, ignoring) for each in _without_repeats(attempts) if each.system]
        found = self._findings(downloaded, left_out) if downloaded else Findings()
        for earlier in (each for each in attempts if not each.system):
            kept = self.found_in_results(student)
            found = _with_earlier(found, downloaded, kept, _dismissed(earlier, ignoring), left_out)
        named = {
            (each.problem, each.value): file
            for each in decisions
            if each.kind == "file" and (file := self._named(each, found, downloaded, ignoring))
        }
        return Work(
            student,
            replace(found, submissions=_distinct(found.submissions)),
            named,
            next(iter(downloaded), None),
        )

    def found_in_results(self, student: str) -> Findings:
        kept = (self.record.findings(each.id) for each in self._attempts[student] if not each.system)
        return next(filter(None, kept), Findings())

    def works(self, students: Iterable[str]) -> list[Work]:
        """Work that equals that of a student who was gone when it came may be theirs, under a new name."""
        works = [self.work_of(student) for student in students]
        programs = {
            work.student: set(
                {
                    each.problem: (each.problem, each.digest) for each in reversed(work.found.submissions)
                }.values()
            )
            for work in works
        }
        owners = defaultdict(list)
        for student, own in programs.items():
            for program in own:
                owners[program].append((max(each.last_download for each in self._attempts[student]), student))
        for list_of_owners in owners.values():
            list_of_owners.sort()

        def twin_of(student: str) -> str:
            came = min((each.first_download for each in self._attempts[student]), default=0)
            for last_seen, other in owners[min(programs[student])] if programs[student] else ():
                if last_seen >= came:
                    break
                if programs[student] <= programs[other]:
                    return other
            return ""

        return [replace(work, twin=twin_of(work.student)) for work in works]

    def _nobodys(self) -> list[Attempt]:
        """One for all downloads. A file is left out once it has come again, be it under a student's name."""
        own = self.attempts_of("")
        files: dict[str, File] = {}
        for attempt in own:
            later = (each for each in self.attempts if each.last_download > attempt.last_download)
            come_again = {
                key for each in later for file in each.files for key in (file.fingerprint, file.path)
            }
            gone = [f for f in attempt.files if f.path and {f.fingerprint, f.path}.isdisjoint(come_again)]
            files = {file.path: file for file in gone} | files
        merged = [replace(each, files=[f for f in each.files if files.get(f.path) is f]) for each in own]
        downloaded = [file for each in merged if each.system for file in each.files]
        return [replace(each, files=downloaded) for each in own[:1] if each.system] + [
            each for each in merged if not each.system
        ]

    def _findings(self, attempts: list[Attempt], left_out: set[tuple[str, str]]) -> Findings:
        content = [(each.id, each.knows_id, each.files) for each in attempts]
        key = digest(self._conditions, content, sorted(left_out))
        if not (found := self.record.findings(key)):
            sorted_attempts = list(map(self._sorted, attempts))
            for each in sorted_attempts:
                for problem in (problem for name, problem in left_out if name == each.attempt.id):
                    each.leave_out(problem)
            self.record.keep_findings(
                key, found := findings_in(sorted_attempts, self.problems, self.record.keep_file)
            )
        return found

    def _sorted(self, attempt: Attempt) -> SortedAttempt:
        return SortedAttempt(self.record.with_data(attempt), self.problems, self._matcher, self._kinds())

    @cached_property
    def _matcher(self) -> ProblemMatcher:
        return matcher_for(list(self.problems.values()), for_programs=True)

    def _named(
        self, decision: Decision, found: Findings, own: list[Attempt], ignoring: list[Decision]
    ) -> NamedFile | None:
        student, problem = decision.student, decision.problem
        fits = self.files_called(student, decision.value)
        if not fits and self.has_files_of(student):
            return None
        if not (fits and fits[0][0].system):  # results hold only the program that was graded
            path = fits[0][1].path if fits else decision.value
            same = (
                each
                for each in found.submissions
                if (each.problem, each.file) == (problem, path) and each.files
            )
            return NamedFile(path, "", next(same, Submission(student, problem, "", path)))
        attempt, file = fits[0]
        named = NamedFile(file.path, file.fingerprint, is_taken=attempt.student.id != student)
        if problem not in self.problems:
            return named
        attempt = _dismissed(attempt, ignoring)
        # Another's file comes when the student's own latest attempt did.
        owner = (own[0] if own else Attempt(Student(student))) if named.is_taken else attempt
        key = digest(self._conditions, attempt.files, file.path, problem, student, owner.id)
        if not (kept := self.record.findings(key)):
            each = self._sorted(attempt)
            start = next(f for f in each.attempt.files if f.path == file.path)
            program = each.program_at(start, self.problems[problem])
            paths = [f.path for f in program.files] if program else []
            chosen = (
                (submission_of(program.source, paths, problem, owner, self.record.keep_file),)
                if program
                else ()
            )
            self.record.keep_findings(key, kept := Findings(chosen))
        ids = [each.id for each in reversed(own)]
        earlier = ids.index(owner.id) if owner.id in ids else 0
        return replace(
            named, submission=next((replace(s, earlier_attempts=earlier) for s in kept.submissions), None)
        )


def _called(name: str, files: Sequence[File]) -> list[File]:
    """By the whole path in the download, else by its end or by the name that the student gave."""

    def plain(path: str) -> str:
        return "/" + unicodedata.normalize("NFC", path).replace("\\", "/").removeprefix("./").casefold()

    return [file for file in files if file.path == name] or [
        file
        for file in files
        if not file.is_folder
        if any(plain(path).endswith(plain(name)) for path in (file.path, "/".join(file.parts)))
    ]


def _dismissed(attempt: Attempt, ignoring: Sequence[Decision]) -> Attempt:
    """A file is ignored for as long as it is the one that the teacher saw."""
    named = {
        file.path
        for each in ignoring
        for file in _called(each.value, attempt.files)
        if file.fingerprint in each.seen or not attempt.system
    }
    files = [replace(file, ignored=reasons.SETTLED) if file.path in named else file for file in attempt.files]
    return replace(attempt, files=files) if named else attempt


def _by_time(latest_first: list[T]) -> list[T]:
    """Unless every time is known, the order of the downloads stays."""
    moments = [read_moment(each.submitted_at, UTC) for each in latest_first if latest_first[1:]]
    if not (moments and all(moments)):
        return latest_first
    timed = zip((moment.timestamp() for moment in moments if moment), latest_first, strict=True)
    return [each for _, each in sorted(timed, key=lambda pair: -pair[0])]


def _without_repeats(attempts: list[Attempt]) -> list[Attempt]:
    """The same files with their time, as once Moodle's worksheet is given, are not a second attempt."""

    def content(attempt: Attempt) -> object:
        return sorted((file.parts, file.hash) for file in attempt.files if not file.ignored)

    timed = [content(each) for each in attempts if each.submitted_at] if attempts[1:] else []
    return [each for each in attempts if each.submitted_at or not timed or content(each) not in timed]


def _distinct(submissions: Sequence[Submission]) -> tuple[Submission, ...]:
    """Of those with one time, the one given last stands, as after the teacher has mended a download."""
    found: dict[object, Submission] = {}
    for each in submissions:
        found.setdefault((each.problem, each.submitted_at or (each.digest or each.attempt, each.late)), each)
    return tuple(_by_time(list(found.values())))


def _with_earlier(
    found: Findings,
    downloaded: list[Attempt],
    kept: Findings,
    earlier: Attempt,
    left_out: set[tuple[str, str]],
) -> Findings:
    """Adds what is known only from results, as far as no download has told it better."""
    known = {(file.path, each.submitted_at) for each in downloaded for file in each.files}
    paths = {file.path for file in earlier.files if not file.ignored} | {""}
    submissions = tuple(
        each
        for each in kept.submissions
        if each.file in paths and (each.file, each.submitted_at) not in known
        if (earlier.id, each.problem) not in left_out
    )
    questions = tuple(
        each for each in kept.questions if each.path in paths and not (downloaded and earlier.student.id)
    )
    return Findings(
        found.submissions + submissions,
        found.questions + questions,
        kept.stakes | {p: stake for p, stake in found.stakes.items() if stake.files or p not in kept.stakes},
        kept.candidates | found.candidates,
        found.rules,
    )

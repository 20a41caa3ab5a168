"""What the record holds, as typed values. Work, judgements and decisions are only ever added to."""

import hashlib
from collections.abc import Callable, Iterable
from datetime import UTC, datetime
from functools import cache
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec.structs import replace

from judge.course.record.database import Database
from judge.course.systems import SYSTEMS, System
from judge.model import (
    Assignment,
    Attempt,
    Brief,
    Decision,
    File,
    Findings,
    Judged,
    ProblemSummary,
    Record,
    Results,
    Similarity,
    Source,
    Submission,
)
from judge.problem.keys import ProblemKeys
from judge.support.cache import digest
from judge.support.errors import InputError
from judge.support.messages import decode_hook, to_data

T = TypeVar("T")


class Version(Record, frozen=True):
    """Of a problem. A judgement holds for as long as this stays the same."""

    keys: ProblemKeys
    std: str = ""
    languages: str = ""  # a key of the teacher's own languages file
    round: int = 0  # how often --fresh has been given

    @property
    def id(self) -> str:
        return digest(self)

    @property
    def setup(self) -> object:
        """All that every test depends on."""
        return self.keys.setup, self.std, self.languages, self.round


FROM_RESULTS = Version(ProblemKeys("", {}, ""))  # all that is known of one in an earlier release's results
_FROM_RESULTS = FROM_RESULTS.id
_LAST = "FROM judgements WHERE program = ? AND version = coalesce(?, version) ORDER BY id DESC LIMIT 1"


class KeptProblem(Record, frozen=True):
    summary: ProblemSummary
    version: str  # its id
    brief: Brief | None = None  # None where it is known only from results


class Grading(Record, frozen=True):
    """The last one that came to its end."""

    settings: Assignment
    title: str
    graded_at: str
    download: str
    problems: tuple[KeptProblem, ...]
    similar: tuple[Similarity, ...] = ()
    system: str = ""
    programs: dict[str, frozenset[str]] = {}  # the digests of those that counted, by student


def programs_in(results: Results) -> dict[str, frozenset[str]]:
    found: dict[str, frozenset[str]] = {}
    for each in results.submissions:
        found[each.student] = found.get(each.student, frozenset()) | {each.digest}
    return found


class KeptJudgement(NamedTuple):
    version: str
    made_with: str  # a key of the judge and the compiler
    judged: Judged


class Ledger(Database):
    # Single facts, such as the fresh tests' seed

    def fact(self, name: str, kind: type[T]) -> T | None:
        rows = self.read("SELECT record FROM facts WHERE name = ?", name)
        return self._decoded(rows[0][0], kind) if rows else None

    def keep_fact(self, name: str, value: object) -> None:
        """An unchanged one takes no lock, since a server may be writing."""
        if self.read("SELECT record FROM facts WHERE name = ?", name) != [(record := _json(value),)]:
            self.write("INSERT OR REPLACE INTO facts VALUES (?, ?)", name, record)

    def contents(self) -> object:
        """Changes whenever work, a judgement or a decision is added."""
        counts = (f"(SELECT max(rowid) FROM {table})" for table in ("attempts", "judgements", "decisions"))
        return self.read(f"SELECT {', '.join(counts)}")

    def lasting_fact(self, name: str, kind: type[T], make: Callable[[], T]) -> T:
        if (value := self.fact(name, kind)) is None:
            self.keep_fact(name, value := make())
        return value

    # What was handed in

    def keep_file(self, data: bytes) -> str:
        name = hashlib.sha256(data).hexdigest()
        self.write("INSERT OR IGNORE INTO files VALUES (?, ?)", name, data)
        return name

    def file(self, name: str) -> bytes:
        data: bytes = self.read("SELECT data FROM files WHERE hash = ?", name)[0][0]
        return data

    def add_download(self, attempts: Iterable[Attempt]) -> int:
        """Gives its number. Of an attempt that came before, only where and when it was last seen changes."""
        number = self.last_download() + 1
        for attempt in attempts:
            attempt = replace(attempt, files=list(map(self.kept, attempt.files)))
            self.add_attempt(
                replace(attempt, submitted_at="") if self._is_stale(attempt) else attempt, number
            )
        return number

    def last_download(self) -> int:
        return self.read("SELECT max(last_download) FROM attempts")[0][0] or 0

    def has_files(self) -> bool:
        return bool(
            self.read("SELECT 1 FROM attempts WHERE json_extract(record, '$.system') NOT NULL LIMIT 1")
        )

    def _is_stale(self, attempt: Attempt) -> bool:
        """A worksheet that gives new files the time of older ones is itself old."""
        if not (attempt.submitted_at and SYSTEMS.get(attempt.system, System()).takes_times_from_sheet):
            return False
        query = "SELECT id FROM attempts WHERE student = ? AND json_extract(record, '$.submitted_at') = ?"
        known = [name for (name,) in self.read(query, attempt.student.id, attempt.submitted_at)]
        return bool(known) and _id_of(attempt) not in known

    def add_attempt(self, attempt: Attempt, download: int) -> str:
        """Its files' data is already kept. Gives its id."""
        name = _id_of(attempt)
        self.write(
            "INSERT INTO attempts VALUES (?, ?, ?, ?, ?) ON CONFLICT (id) "
            "DO UPDATE SET last_download = excluded.last_download, record = excluded.record",
            *(name, attempt.student.id, download, download, _json(attempt)),
        )
        return name

    def kept(self, file: File) -> File:
        if file.data is None or file.ignored:
            return replace(file, data=None, fingerprint=digest(file.parts[-1:], file.size)[:12])
        return replace(file, data=None, hash=self.keep_file(file.data), fingerprint=fingerprint(file.data))

    def attempts(self) -> list[Attempt]:
        """Without their files' data."""
        return [
            replace(self._decoded(record, Attempt), id=name, first_download=first, last_download=last)
            for name, first, last, record in self.read(
                "SELECT id, first_download, last_download, record FROM attempts ORDER BY rowid"
            )
        ]

    def with_data(self, attempt: Attempt) -> Attempt:
        files = [replace(file, data=self.file(file.hash)) if file.hash else file for file in attempt.files]
        return replace(attempt, files=files)

    def source(self, submission: Submission) -> Source:
        files = {name: self.file(hashed) for name, hashed in submission.files.items()}
        return Source(files, next(iter(files), ""), submission.language, submission.encoding)

    def findings(self, key: str) -> Findings | None:
        """They are kept, so that an upgrade does not find other programs in the same files."""
        if not (rows := self.read("SELECT submissions, record FROM findings WHERE key = ?", key)):
            return None
        names, record = rows[0]
        kept = (
            self.read("SELECT record FROM submissions WHERE id = ?", name)[0][0] for name in names.split()
        )
        submissions = tuple(self._decoded(each, Submission) for each in kept)
        return replace(self._decoded(record, Findings), submissions=submissions)

    def keep_findings(self, key: str, found: Findings) -> None:
        names = list(map(digest, found.submissions))
        for name, each in zip(names, found.submissions, strict=True):
            values = name, each.student, each.problem, _json(each)
            self.write("INSERT OR IGNORE INTO submissions VALUES (?, ?, ?, ?)", *values)
        record = _json(replace(found, submissions=()))
        self.write("INSERT OR REPLACE INTO findings VALUES (?, ?, ?)", key, " ".join(names), record)

    # How it ran

    def knows(self, version: Version) -> bool:
        return bool(self.read("SELECT id FROM versions WHERE id = ?", version.id))

    def keep_version(self, version: Version) -> str:
        self.write("INSERT OR IGNORE INTO versions VALUES (?, ?)", name := version.id, _json(version))
        return name

    def version(self, name: str) -> Version:
        return self._decoded(self.read("SELECT record FROM versions WHERE id = ?", name)[0][0], Version)

    def judgement(self, submission: Submission, version: str | None) -> KeptJudgement | None:
        """The last one on that version, or on any."""
        rows = self.read(f"SELECT version, made_with, record {_LAST}", *_asked(submission, version))
        return KeptJudgement(*rows[0][:2], self._decoded(rows[0][2], Judged)) if rows else None  # type: ignore[call-arg]

    def verdict(self, submission: Submission, version: str | None) -> str:
        """As `judgement`, but quicker. Empty where there is none."""
        rows = self.read(
            f"SELECT json_extract(record, '$.judgement.verdict') {_LAST}", *_asked(submission, version)
        )
        return rows[0][0] if rows else ""

    def keep_judgement(self, program: str, kept: KeptJudgement) -> None:
        values = program, kept.version, kept.made_with, _json(kept.judged)
        self.write(
            "INSERT INTO judgements (program, version, made_with, record) VALUES (?, ?, ?, ?)", *values
        )

    # What was decided

    def decisions(self) -> list[Decision]:
        """Those that are not undone, the earliest first."""
        rows = self.read(
            "SELECT id, record FROM decisions "
            "WHERE undoes IS NULL AND id NOT IN (SELECT undoes FROM decisions WHERE undoes NOT NULL)"
        )
        found = (replace(self._decoded(record, Decision), id=number) for number, record in rows)
        return sorted(found, key=lambda decision: (decision.at, decision.id))

    def undone_decisions(self) -> list[Decision]:
        query = "SELECT record FROM decisions WHERE id IN (SELECT undoes FROM decisions) ORDER BY id"
        return [self._decoded(record, Decision) for (record,) in self.read(query)]

    def history(self, start: int, count: int) -> list[tuple[Decision, Decision | None]]:
        """The latest first, each with the decision that undid it."""
        rows = self.read(
            "SELECT made.id, made.record, later.record FROM decisions made "
            "LEFT JOIN decisions later ON later.undoes = made.id "
            "WHERE made.undoes IS NULL ORDER BY made.id DESC LIMIT ? OFFSET ?",
            *(count, start),
        )
        return [
            (replace(self._decoded(made, Decision), id=number), later and self._decoded(later, Decision))
            for number, made, later in rows
        ]

    def decide(self, decision: Decision) -> Decision:
        decision = replace(decision, id=0, at=decision.at or _now())
        return replace(decision, id=self.write("INSERT INTO decisions (record) VALUES (?)", _json(decision)))

    def undo(self, decision: Decision, author: str) -> None:
        undoing = Decision(decision.student, decision.problem, decision.kind, "", author=author, at=_now())
        self.write("INSERT INTO decisions (undoes, record) VALUES (?, ?)", decision.id, _json(undoing))

    def _decoded(self, record: str, kind: type[T]) -> T:
        try:
            value: T = _decoder(kind).decode(record)  # type: ignore[arg-type]
        except msgspec.DecodeError as error:
            raise InputError("{}: is damaged ({}); put a backup in its place", self.path, error) from None
        return value


def _asked(submission: Submission, version: str | None) -> tuple[str, str | None]:
    return key_in_results(submission) if version == _FROM_RESULTS else program_key(submission), version


def _id_of(attempt: Attempt) -> str:
    files = sorted((f.parts, f.hash, f.size, f.flaw or "") for f in attempt.files if not f.ignored)
    when = attempt.submitted_at + attempt.problem
    return digest(attempt.student.id, when, attempt.late, attempt.is_from_results, files)


def program_key(submission: Submission) -> str:
    return f"{submission.key} {submission.encoding}".strip()


def key_in_results(submission: Submission) -> str:
    """Results hold a program only as text, but with a digest of its bytes."""
    return digest(submission.problem, submission.digest or submission.key)


def fingerprint(data: bytes) -> str:
    return digest(data.replace(b"\r\n", b"\n").rstrip())[:12]


@cache
def _decoder(kind: type) -> msgspec.json.Decoder[Any]:
    return msgspec.json.Decoder(kind, dec_hook=decode_hook)


def _json(value: object) -> str:
    return msgspec.json.encode(value, enc_hook=to_data).decode()


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="microseconds")

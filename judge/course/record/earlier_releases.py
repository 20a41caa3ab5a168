"""Fills a new record from a results.json, and from what versions 0.1 and 0.2 kept in .judge/.

Those files are only read, so a run that is killed before the record is whole loses nothing.
"""

from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from judge.course.intake.owners import Roster
from judge.course.intake.programs import submission_of
from judge.course.record.tables import (
    FROM_RESULTS,
    Grading,
    KeptJudgement,
    KeptProblem,
    Ledger,
    Version,
    fingerprint,
    key_in_results,
    programs_in,
)
from judge.course.systems import SYSTEMS, Enrolled, System, recognise_sheet
from judge.model import (
    Attempt,
    Choice,
    File,
    Findings,
    GradedSubmission,
    Judged,
    Judgement,
    Question,
    Record,
    Results,
    Source,
    Stake,
    Student,
    Submission,
)
from judge.problem.keys import ProblemKeys
from judge.program.languages.table import user_file_key
from judge.support.cache import digest
from judge.support.messages import decode_hook

T = TypeVar("T")

UNKNOWN = "?"  # among fingerprints: there were further files, of which nothing was kept


class _Graded(Record, frozen=True):
    keys: ProblemKeys
    judgement: Judgement


class _Bindings(Record, frozen=True):
    students: dict[str, frozenset[str]] = {}  # the fingerprints of all their files


def take_over_seed(private: Path, record: Ledger) -> None:
    if (private / "seed").exists():
        record.keep_fact("seed", (private / "seed").read_bytes().hex())


def take_over(results: Results, private: Path, record: Ledger) -> None:
    """All but the decisions, which are made again once the work is there."""
    bindings = _read(private / "bindings.json", _Bindings)
    for path in (private / "graded").glob("*.json") if bindings else ():  # version 0.1 had other keys
        if graded := _read(path, _Graded):
            version = record.keep_version(Version(graded.keys, results.settings.std, user_file_key()))
            record.keep_judgement(path.stem, KeptJudgement(version, "", Judged(graded.judgement)))
    version = record.keep_version(FROM_RESULTS)
    # Version 0.2 did not note that a problem had no solution, but its question shows it.
    asked = {(item.student, item.problem) for item in results.attention if item.earned is not None}
    unproven = {
        each.problem
        for each in results.submissions
        if (each.student, each.problem) in asked and not (each.questions or each.other_attempts)
    }
    problems = tuple(replace(p, is_unproven=p.is_unproven or p.id in unproven) for p in results.problems)
    parts: tuple[Any, ...] = results.submissions, results.attention, results.overrides, results.decisions
    own: dict[str, list[list[Any]]] = defaultdict(lambda: [[] for _ in parts])
    for index, part in enumerate(parts):
        for each in part:
            own[each.student][index].append(each)
    listed = {student.id: student for student in results.students}
    for student in ({key: Student(key) for key in ("", *own)} | listed).values():
        known = bindings.students.get(student.id, frozenset()) if bindings else None
        submissions, attention, overrides, decisions = map(tuple, own[student.id])
        if (
            submissions
            or attention
            or overrides
            or known
            or any(row.withdraw and row.author != "--replace" for row in decisions)
        ):
            theirs = replace(results, problems=problems, submissions=submissions, attention=attention)
            _take_over_work(student, replace(theirs, overrides=overrides, decisions=decisions), known, record)
    kept = tuple(KeptProblem(each, version) for each in problems)
    facts = results.title, results.graded_at, results.download, kept, results.similar, results.system
    record.keep_fact("grading", Grading(results.settings, *facts, programs_in(results)))
    record.keep_fact("roster", _roster(results))
    if grades := _read(private / "grades.json", dict[str, dict[str, float | None]]):
        record.keep_fact("grades", grades)


def _take_over_work(student: Student, own: Results, known: frozenset[str] | None, record: Ledger) -> None:
    """`own` has only what concerns the student. `known` are the fingerprints of all their files."""
    items = [item for item in own.attention if not (item.set_aside or item.asks_days)]  # those come again
    names = {path: path for item in items for path in item.files}
    names |= {each.file: next(iter(each.sources), "") for each in own.submissions}
    typed = {row.problem: row.file for row in own.decisions}
    names |= {row.file: typed.get(row.problem, names.get(row.file, "")) for row in own.overrides if row.file}
    texts = {
        each.problem: frozenset(fingerprint(text.encode()) for text in each.sources.values())
        for each in own.submissions
    }
    known = frozenset({UNKNOWN}).union(*texts.values()) if known is None else known
    files = [File(path, tuple(name.split("/"))) for path, name in names.items()]
    attempt = Attempt(student, files + [File("", (), fingerprint=each) for each in sorted(known)])
    attempt = replace(attempt, id=record.add_attempt(attempt, 0))
    ids = frozenset(problem.id for problem in own.problems)
    found = Findings(
        tuple(found for each in own.submissions for found in _submissions(each, own, attempt, record)),
        tuple(
            Question(path, item.problem, item.reason, frozenset([item.problem]) if item.problem else ids)
            for item in items
            if item.earned is None and not item.is_choice
            for path in item.files or [""]
        ),
        {problem: Stake(prints & known, known) for problem, prints in texts.items()},
        {path: own.candidates[path] for path in names if path in own.candidates},
    )
    record.keep_findings(attempt.id, found)


def _submissions(
    graded: GradedSubmission, own: Results, attempt: Attempt, record: Ledger
) -> list[Submission]:
    """The one that counted and those that were graded too, the latest first. Their judgements are kept."""
    items = [item for item in own.attention if item.problem == graded.problem]
    is_unproven = any(each.is_unproven for each in own.problems if each.id == graded.problem)
    source = Source(
        {name: text.encode() for name, text in graded.sources.items()}, next(iter(graded.sources), "")
    )
    counted = replace(
        submission_of(source, [graded.file], graded.problem, attempt, record.keep_file),
        digest=graded.digest,
        late=graded.late and SYSTEMS.get(own.system, System()).marks_late,
        submitted_at=graded.submitted_at,
        earlier_attempts=graded.earlier_attempts,
        choice=next((Choice("it is named", i.files, i.reason) for i in items if i.is_choice), None),
    )
    judgement = Judgement(**{field: getattr(graded, field) for field in Judgement.__struct_fields__})
    if not (is_unproven or judgement.questions):  # a question about another attempt holds this one up
        judgement = replace(judgement, questions=tuple(i.reason for i in items if i.earned is not None))
    found = [(counted, Judged(judgement, graded.unrounded_score))]
    for other in graded.other_attempts:  # their files were not kept
        submission = Submission(
            *(graded.student, graded.problem, attempt.id, graded.file),
            key=digest(attempt.id, graded.problem, other.number),
            submitted_at=other.submitted_at,
            earlier_attempts=other.number - 1,
        )
        summary = Judgement(graded.problem, other.verdict, other.score, ())
        found.append((submission, Judged(summary, other.unrounded_score)))
    for submission, judged in found:
        record.keep_judgement(key_in_results(submission), KeptJudgement(FROM_RESULTS.id, "", judged))
    return sorted((each for each, _ in found), key=lambda each: -each.earlier_attempts)


def _roster(results: Results) -> Roster:
    if sheet := recognise_sheet(results.worksheet):
        return Roster(tuple(sheet.students), results.worksheet)
    present = (
        set()
        if results.settings.roster
        else {s.student for s in results.submissions} | {a.student for a in results.attention}
    )
    return Roster(tuple(Enrolled(each.id, each.name) for each in results.students if each.id not in present))


def _read(path: Path, kind: type[T]) -> T | None:
    with suppress(FileNotFoundError, msgspec.DecodeError, UnicodeError):
        return msgspec.json.decode(path.read_bytes(), type=kind, dec_hook=decode_hook)
    return None

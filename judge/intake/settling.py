"""Applies the teacher's overrides to what was found. Nothing else in intake knows of them."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from judge.errors import InputError
from judge.intake import reasons
from judge.intake.overrides import files_called
from judge.intake.programs import SortedAttempt, Work
from judge.messages import Message
from judge.model import File, Override, Problem
from judge.text import printable


def settle(
    works: Mapping[str, Work], rows: Iterable[tuple[Message, Override]], problems: Mapping[str, Problem]
) -> list[Override]:
    """Changes `works`, and returns the rows with each file's whole path. Each row comes with its place.

    A question goes only if a row names its file, or if every problem that it bears on has a row.
    """
    own: dict[str, list[Override]] = {student: [] for student in works}
    for where, row in rows:
        own[row.student].append(_choose(where, row, works, problems.get(row.problem)) if row.file else row)
    overrides = [row for student in own for row in own[student]]
    for student, work in works.items():
        decided = {row.problem for row in own[student]}
        chosen = {
            path
            for row in (own[student] if student else overrides)
            if row.file
            for path in (row.file, *works[row.student].paths.get(row.problem, ()))
        }
        for problem in decided & work.handins.keys():
            work.handins[problem] = replace(work.handins[problem], choice=None)
        work.rules |= {question.path: reasons.SETTLED for question in work.questions}
        work.questions = [q for q in work.questions if not (q.path in chosen or q.bears_on <= decided)]
    return overrides


def _choose(where: Message, row: Override, works: Mapping[str, Work], problem: Problem | None) -> Override:
    """`problem` is None for one that is not being graded."""
    work = works[row.student]
    attempt, file = _find(where, row, works)
    program = attempt.program_at(file, problem) if problem else None
    if problem and program:
        work.rules |= dict.fromkeys(work.paths.get(problem.id, ()), reasons.SETTLED)
        work.hand_in(problem.id, program, work.attempts.index(attempt) if attempt in work.attempts else 0)
    elif problem and row.score is None:
        raise InputError(
            "{}: the file '{}' is not source code that can be graded; give a score",
            where,
            printable(row.file),
        )
    return replace(row, file=file.path)


def _find(where: Message, row: Override, works: Mapping[str, Work]) -> tuple[SortedAttempt, File]:
    fits = [
        (a, file) for a in works[row.student].attempts for file in files_called(row.file, a.attempt.files)
    ]
    # Another's file must be named in full, so that a slip cannot lend it out.
    everyone = (attempt for work in works.values() for attempt in work.attempts)
    fits = fits or [(a, file) for a in everyone for file in a.attempt.files if file.path == row.file][:1]
    name = printable(row.file)
    if not fits:
        raise InputError("{}: the file '{}' is not among {}'s files", where, name, printable(row.student))
    if len(fits) > 1:
        first, second = (printable(file.path) for _, file in fits[:2])
        raise InputError("{}: the file '{}' fits {} and {}; give the whole path", where, name, first, second)
    return fits[0]

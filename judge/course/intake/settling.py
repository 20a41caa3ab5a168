"""Applies the teacher's overrides to what was found. Nothing else in intake knows of them."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from judge.course.intake import reasons
from judge.course.intake.binding import Binder
from judge.course.intake.overrides import OverrideRow, files_called
from judge.course.intake.programs import SortedAttempt, StudentWork
from judge.model import Attempt, Attention, File, Override, Problem
from judge.support.errors import InputError
from judge.support.messages import Message
from judge.support.text import printable


def dismiss(
    attempts: Mapping[str, list[Attempt]], rows: Iterable[OverrideRow], binder: Binder
) -> list[Attention]:
    """Marks the files that are to be ignored, before any program is looked for among them."""
    asked = []
    for written in rows:
        where, row, _ = written
        own = [file for attempt in attempts[row.student] for file in attempt.files]
        named = files_called(row.file, own)
        if len(named) > 1:
            raise _fits_several(where, row, named)
        question = binder.question(written, (), named)
        if not (named or question):
            raise _fits_none(where, row)
        if named and question:
            asked.append(question)
        elif named:
            for attempt in attempts[row.student]:
                attempt.files[:] = [
                    replace(f, ignored=reasons.SETTLED) if f is named[0] else f for f in attempt.files
                ]
    return asked


def settle(
    works: Mapping[str, StudentWork],
    rows: Iterable[OverrideRow],
    problems: Mapping[str, Problem],
    binder: Binder,
) -> tuple[list[Override], list[Attention]]:
    """Changes `works`. Returns the rows that hold, with whole paths, and a question for each other row.

    A question goes only if a row names its file, or if every problem that it bears on has a row.
    """
    own: dict[str, list[Override]] = {student: [] for student in works}
    asked = []
    decides = [(each, _at_stake(works[each.override.student], each.override.problem)) for each in rows]
    for written, files in decides:
        where, row, _ = written
        fits = _find(row, works) if row.file else []
        question = binder.question(written, files, [file for _, file in fits])
        if question and row.problem in ("", *problems):
            asked.append(question)
            if row.due:  # an extension is the student's, whatever is handed in
                own[row.student].append(Override(row.student, row.problem, due=row.due))
        elif not question:
            own[row.student].append(
                _choose(where, row, fits, works, problems.get(row.problem)) if row.file else row
            )
    overrides = [row for student in own for row in own[student]]
    for student, work in works.items():
        decided = {row.problem for row in own[student] if row.settles}
        for problem in decided & work.handins.keys():
            work.handins[problem] = replace(work.handins[problem], choice=None)
        chosen = {
            path
            for row in (own[student] if student else overrides)
            if row.file
            for path in (row.file, *works[row.student].paths.get(row.problem, ()))
        }
        work.rules |= {question.path: reasons.SETTLED for question in work.questions}
        work.questions = [q for q in work.questions if not (q.path in chosen or q.bears_on <= decided)]
    return overrides, asked


def _at_stake(work: StudentWork, problem: str) -> list[File]:
    """The files that are graded for the problem, or that might have been. No problem stands for all."""
    paths = {question.path for question in work.questions if problem in ("", *question.bears_on)}
    for handin in work.handins.values():
        if problem in ("", handin.problem):
            paths.update(work.paths[handin.problem], handin.choice.files if handin.choice else ())
    return [file for each in work.attempts for file in each.attempt.files if file.path in paths]


def _choose(
    where: Message,
    row: Override,
    fits: list[tuple[SortedAttempt, File]],
    works: Mapping[str, StudentWork],
    problem: Problem | None,
) -> Override:
    """`problem` is None for one that is not being graded."""
    work = works[row.student]
    if len(fits) != 1:
        raise _fits_several(where, row, [file for _, file in fits]) if fits else _fits_none(where, row)
    [(attempt, file)] = fits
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


def _find(row: Override, works: Mapping[str, StudentWork]) -> list[tuple[SortedAttempt, File]]:
    fits = [
        (a, file) for a in works[row.student].attempts for file in files_called(row.file, a.attempt.files)
    ]
    # Another's file must be named in full, so that a slip cannot lend it out.
    everyone = (attempt for work in works.values() for attempt in work.attempts)
    return fits or [(a, file) for a in everyone for file in a.attempt.files if file.path == row.file][:1]


def _fits_none(where: Message, row: Override) -> InputError:
    owner = printable(row.student) or Message("nobody")
    return InputError("{}: the file '{}' is not among {}'s files", where, printable(row.file), owner)


def _fits_several(where: Message, row: Override, files: list[File]) -> InputError:
    first, second = (printable(file.path) for file in files[:2])
    return InputError(
        "{}: the file '{}' fits {} and {}; give the whole path", where, printable(row.file), first, second
    )

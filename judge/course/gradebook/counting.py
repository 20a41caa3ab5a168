"""Which of a student's submissions counts, and what the teacher must still be asked about them."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from fractions import Fraction
from itertools import takewhile
from typing import NamedTuple

from msgspec.structs import asdict, replace

from judge.course.gradebook import grades
from judge.course.gradebook.answers import Answers, answered
from judge.course.gradebook.lateness import Entry
from judge.course.gradebook.marks import tests_share
from judge.course.gradebook.ruling import Ruling
from judge.model import (
    Assignment,
    Attention,
    GradedSubmission,
    Judged,
    OtherAttempt,
    Override,
    ProblemSummary,
    Submission,
    Work,
)
from judge.support.messages import Message, counted
from judge.support.text import printable

_NAMED_TESTS = 5


class Counted(NamedTuple):
    submission: Submission
    graded: GradedSubmission  # without its sources


class _Contender(NamedTuple):
    entry: Entry
    graded: GradedSubmission | None  # None if it has not been run
    doubts: list[Attention]


def count(
    rulings: Sequence[Ruling],
    judged: Callable[[Submission], Judged | None],
    problems: Sequence[ProblemSummary],
    settings: Assignment,
    answers: Answers,
    *,
    passed: Collection[tuple[str, str]] = (),
) -> tuple[list[Counted], list[Attention]]:
    """The submissions that count, and all that needs attention. `passed` is by the rest of the class."""
    found: list[Counted] = []
    attention: list[Attention] = []
    for ruling in rulings:
        undated: dict[str, Submission | None] = dict.fromkeys(ruling.undated)
        items = list(ruling.attention)
        for problem, entries in ruling.entries.items():
            row = ruling.overrides.get(problem, Override(ruling.work.student, problem))
            contenders = [_contender(entry, judged(entry.submission), row, answers) for entry in entries]
            ranked = sorted(contenders, key=lambda each: _promise(each, settings), reverse=True)
            if best := next((each for each in ranked if each.graded), None):
                found.append(_counted(best, contenders))
            if row.score is not None:
                continue
            # One in doubt is taken at its best, so the grade waits only if it could win.
            for each in takewhile(lambda each: each.doubts or each.entry.is_doubtful, ranked):
                files = [other.entry.submission.file for other in contenders]
                items += [
                    replace(item, files=tuple(dict.fromkeys([*item.files, *files]))) for item in each.doubts
                ]
                if each.entry.is_doubtful:
                    undated.setdefault(problem, each.entry.submission)
        items += [_about_days(ruling.work, undated)] if undated else []
        attention += [] if ruling.is_excused else dict.fromkeys(items)
    settled = {
        (row.student, row.problem)
        for ruling in rulings
        for row in ruling.overrides.values()
        if row.accept or row.score is not None
    }
    unproven = (
        item for problem in problems for item in _unproven(problem, [each.graded for each in found], passed)
    )
    return found, attention + [item for item in unproven if (item.student, item.problem) not in settled]


def _contender(entry: Entry, judged: Judged | None, row: Override, answers: Answers) -> _Contender:
    submission, choice = entry.submission, entry.submission.choice
    about = submission.student, submission.problem
    if not judged:
        reason = Message(
            "This has not been run yet. Unless the folder is being served, run `judge grade` on it."
        )
        if not submission.files:
            reason = Message("The record lacks this attempt's files. Grade the download that held it again.")
        files, reason = (
            (choice.files, choice.reason) if choice and not submission.key else ((submission.file,), reason)
        )
        return _Contender(entry, None, [Attention(*about, files, reason)])
    judged = answered(judged, answers)
    judgement = judged.judgement
    groups = {doubt.question: doubt.group for doubt in judgement.doubts}
    doubts = [
        Attention(*about, (submission.file,), each, earned=judgement.score or 0, group=groups.get(each, ""))
        for each in judgement.questions
    ]
    # Naming a file says which program it is. A question about that program needs a score, or accepting.
    if choice and judgement.verdict != "JE" and not row.file:
        stands = {"full marks": judgement.score == 100, "it builds": judgement.verdict != "CE"}
        if not stands.get(choice.stands_if):
            doubts.append(Attention(*about, choice.files, choice.reason, is_choice=True))
    graded = GradedSubmission(
        **asdict(judgement),
        student=submission.student,
        file=submission.file,
        sources={},
        digest=submission.digest,
        late=submission.late if entry.days_late is None else entry.days_late > 0,
        submitted_at=submission.submitted_at,
        earlier_attempts=submission.earlier_attempts,
        due=entry.due,
        days_late=entry.days_late,
        closed=entry.is_closed,
        unrounded_score=judged.unrounded_score,
    )
    return _Contender(entry, graded, [] if row.accept else doubts)


def _promise(contender: _Contender, settings: Assignment) -> tuple[Fraction, bool, bool, int]:
    """The most that it can make. Of equals, a sure one counts, then the least late, then the latest."""
    entry, graded, doubts = contender
    score = grades.earned(graded, settings) if graded and not doubts else None
    # The rubric is taken as full, so that marking never changes which one counts.
    most = 100 - (0 if score is None else 100 - score) * tests_share(entry.submission.problem, settings)
    is_sure = (score is not None and not entry.is_doubtful) or entry.is_closed
    lost = grades.penalty(most, entry.days_late or 0, entry.is_closed, settings)
    return most - lost, not entry.is_closed, is_sure, -(entry.days_late or entry.submission.late)


def _counted(best: _Contender, contenders: list[_Contender]) -> Counted:
    assert best.graded
    others = tuple(
        OtherAttempt(
            each.earlier_attempts + 1,
            each.submitted_at,
            each.days_late,
            each.verdict,
            each.score,
            each.unrounded_score,
            each.closed,
        )
        for _, each, _ in contenders
        if each and each is not best.graded
    )
    return Counted(best.entry.submission, replace(best.graded, other_attempts=others))


def _about_days(work: Work, undated: dict[str, Submission | None]) -> Attention:
    """One question for all of a student's problems."""
    known = [each for each in undated.values() if each]
    first = known[0] if known else work.latest
    if first and first.late:
        reason = Message(
            "The download says that this is late, but not by how much. Give days_late in overrides.csv."
        )
    elif first and first.submitted_at:
        reason = Message(
            "The time '{}' cannot be read. Give days_late in overrides.csv.", printable(first.submitted_at)
        )
    else:
        reason = Message(
            "It is not known when this was handed in. Give days_late in overrides.csv, "
            "or for Moodle grade the download again with a new grading worksheet as --roster."
        )
    problem, problems = ("", tuple(undated)) if len(undated) > 1 else (next(iter(undated)), ())
    files = tuple(each.file for each in known)
    return Attention(work.student, problem, files, reason, asks_days=True, holds_up=problems)


def passed_in(submissions: Iterable[GradedSubmission]) -> set[tuple[str, str]]:
    return {(each.problem, test.name) for each in submissions for test in each.tests if test.verdict == "AC"}


def _unproven(
    problem: ProblemSummary, submissions: Sequence[GradedSubmission], by_others: Collection[tuple[str, str]]
) -> Iterator[Attention]:
    """Without a solution, a test that nobody passes may be the teacher's mistake, so every grade waits."""
    if not problem.is_unproven:
        return
    graded = [each for each in submissions if each.problem == problem.id and each.verdict != "JE"]
    passed = passed_in(graded).union(by_others)
    if names := [test.name for test in problem.tests if (problem.id, test.name) not in passed]:
        why = Message(
            "no student passes {}, so the mistake may be in the exercise; "
            "to settle it, name your own program as the `solution` in judge.yaml",
            counted("{} test ({})", "{} tests ({})", len(names), ", ".join(names[:_NAMED_TESTS])),
        )
        yield from (
            Attention(each.student, problem.id, (each.file,), why, earned=each.score or 0) for each in graded
        )

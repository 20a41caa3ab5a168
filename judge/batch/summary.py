"""Puts a graded class in the form of results.json."""

from collections.abc import Sequence
from datetime import datetime
from fractions import Fraction
from itertools import takewhile

from msgspec.structs import asdict, replace

from judge.batch.unproven import unproven_tests
from judge.course import gradebook
from judge.grade.scoring import unrounded_score
from judge.model import (
    FORMAT_VERSION,
    Assignment,
    Attention,
    Handin,
    Intake,
    Judgement,
    OtherAttempt,
    Problem,
    ProblemSummary,
    Results,
    Submission,
)
from judge.pages.failures import summary_of
from judge.problem.keys import source_key
from judge.problem.recoding import recoded
from judge.problem.statement import for_reports
from judge.support.text import decode


def results_of(
    assignment: Assignment,
    problems: Sequence[Problem],
    intake: Intake,
    judgements: Sequence[Judgement],
) -> Results:
    """There is a judgement for each attempt of each hand-in, in their order."""
    by_id = {problem.id: problem for problem in problems}
    named = {(row.student, row.problem) for row in intake.overrides if row.settles}
    scored = {(row.student, row.problem) for row in intake.overrides if row.score is not None}
    accepted = {(row.student, row.problem) for row in intake.overrides if row.accept}
    submissions, doubts = [], []
    remaining = iter(judgements)
    for latest in intake.handins:
        attempts = [(each, next(remaining)) for each in latest.attempts]
        is_accepted = (latest.student, latest.problem) in accepted
        submission, its_doubts = _best(attempts, by_id[latest.problem], assignment, is_accepted)
        submissions.append(submission)
        doubts += its_doubts
    doubts += [doubt for problem in problems for doubt in unproven_tests(problem, submissions)]
    # Naming a file says which program it is. A question about that program needs a score, or accepting.
    attention = list(intake.attention) + [
        each
        for each in doubts
        if (each.student, each.problem) not in (named if each.earned is None else scored)
        if (each.student, each.problem) not in accepted
    ]
    asked = {path for item in attention for path in item.files}
    return Results(
        format_version=FORMAT_VERSION,
        title=assignment.title,
        graded_at=datetime.now().astimezone().isoformat(timespec="seconds"),
        system=intake.system,
        problems=tuple(_problem_summary(recoded(each).problem) for each in problems),
        students=intake.students,
        submissions=tuple(submissions),
        attention=tuple(attention),
        overrides=intake.overrides,
        worksheet=intake.worksheet,
        settings=assignment,
        decisions=intake.decisions,
        candidates={path: each for path, each in intake.candidates.items() if path in asked},
    )


def _best(
    attempts: list[tuple[Handin, Judgement]], problem: Problem, assignment: Assignment, is_accepted: bool
) -> tuple[Submission, list[Attention]]:
    """The attempt that counts, and the doubts about all that could. One in doubt is taken to be worth full
    marks, so the grade waits unless it could not win. Of equals, the least late counts, then the latest."""
    graded = [
        (_submission(*attempt, problem), [] if is_accepted else _doubts(*attempt)) for attempt in attempts
    ]

    def promise(attempt: tuple[Submission, list[Attention]]) -> tuple[Fraction, bool, int]:
        submission, doubts = attempt
        score = None if doubts else gradebook.earned(submission, assignment)
        most = Fraction(100) if score is None else score
        return (
            gradebook.after_penalty(most, submission, assignment),
            score is not None,
            -(submission.days_late or 0),
        )

    ranked = sorted(graded, key=promise, reverse=True)
    best = ranked[0][0]
    doubts = [doubt for _, its in takewhile(lambda attempt: attempt[1], ranked) for doubt in its]
    others = [each for each, _ in graded if each is not best]
    summaries = (
        OtherAttempt(
            each.earlier_attempts + 1,
            each.submitted_at,
            each.days_late,
            each.verdict,
            each.score,
            each.unrounded_score,
        )
        for each in others
    )
    files = [each.file for each, _ in graded]
    doubts = [replace(doubt, files=tuple(dict.fromkeys([*doubt.files, *files]))) for doubt in doubts]
    return replace(best, other_attempts=tuple(summaries)), doubts


def _doubts(handin: Handin, judgement: Judgement) -> list[Attention]:
    """Why what a program earned is not yet the student's grade."""
    doubts = [
        Attention(handin.student, handin.problem, (handin.file,), each, earned=judgement.score or 0)
        for each in judgement.questions
    ]
    if (choice := handin.choice) and judgement.verdict != "JE":
        stands = judgement.score == 100 if choice.stands_if == "full marks" else judgement.verdict != "CE"
        if not stands:
            doubts.append(
                Attention(handin.student, handin.problem, choice.files, choice.reason, is_choice=True)
            )
    return doubts


def _problem_summary(problem: Problem) -> ProblemSummary:
    tests = map(summary_of, problem.tests)
    statements = for_reports(problem, ("en", "zh"))
    return ProblemSummary(
        problem.id, problem.titles, problem.limits, tuple(tests), problem.translations, statements
    )


def _submission(handin: Handin, judgement: Judgement, problem: Problem) -> Submission:
    score = judgement.score
    unrounded = unrounded_score(problem, judgement.tests) if score and score < 100 else score
    return Submission(
        **asdict(judgement),
        student=handin.student,
        file=handin.file,
        sources={name: decode(data) for name, data in handin.source.files.items()},
        digest=source_key(handin.source),
        late=handin.late,
        submitted_at=handin.submitted_at,
        earlier_attempts=handin.earlier_attempts,
        due=handin.due,
        days_late=handin.days_late,
        unrounded_score=None if unrounded == score else unrounded,
    )

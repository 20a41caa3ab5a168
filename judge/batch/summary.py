"""Puts a graded class in the form of results.json."""

import shlex
from collections.abc import Sequence
from datetime import datetime
from itertools import chain, islice

from msgspec.structs import asdict

from judge.files import read_data
from judge.model import (
    FORMAT_VERSION,
    Assignment,
    Attention,
    Data,
    Handin,
    Intake,
    Judgement,
    Problem,
    ProblemSummary,
    Results,
    Submission,
    Test,
    TestSummary,
)
from judge.recoding import files_in, recoded
from judge.scoring import unrounded_score
from judge.store.keys import source_key
from judge.text import decode, excerpt, printable

_SHOWN_BYTES = 2000
_SHOWN_FILES = 5


def results_of(
    assignment: Assignment,
    problems: Sequence[Problem],
    intake: Intake,
    judgements: Sequence[Judgement],
) -> Results:
    by_id = {problem.id: problem for problem in problems}
    doubts = chain(*map(_doubts, intake.handins, judgements))
    settled = {(row.student, row.problem) for row in intake.overrides}
    return Results(
        format_version=FORMAT_VERSION,
        title=assignment.title,
        graded_at=datetime.now().astimezone().isoformat(timespec="seconds"),
        system=intake.system,
        problems=tuple(_problem_summary(recoded(each, assignment.encoding).problem) for each in problems),
        students=intake.students,
        submissions=tuple(
            _submission(h, j, by_id[j.problem]) for h, j in zip(intake.handins, judgements, strict=True)
        ),
        attention=intake.attention
        + tuple(each for each in doubts if (each.student, each.problem) not in settled),
        overrides=intake.overrides,
        worksheet=intake.worksheet,
        settings=assignment,
    )


def _doubts(handin: Handin, judgement: Judgement) -> list[Attention]:
    """Why what a program earned is not yet the student's grade."""
    doubts = [Attention(handin.student, handin.problem, (handin.file,), each) for each in judgement.questions]
    if (choice := handin.choice) and judgement.verdict != "JE":
        stands = judgement.score == 100 if choice.stands_if == "full marks" else judgement.verdict != "CE"
        if not stands:
            doubts.append(Attention(handin.student, handin.problem, choice.files, choice.reason))
    return doubts


def _problem_summary(problem: Problem) -> ProblemSummary:
    def shown(data: Data) -> str:
        return excerpt(read_data(data, _SHOWN_BYTES + 1), _SHOWN_BYTES)

    def summary(test: Test) -> TestSummary:
        given, expected = (
            {
                printable(n): shown(d)
                for n, d in islice(files_in(folder, test.code_page).items(), _SHOWN_FILES)
            }
            for folder in (test.files, test.expected)
        )
        texts = shown(test.input), shown(test.answer)
        args = shown(shlex.join(test.args).encode())
        return TestSummary(test.name, *texts, test.sample, test.hint, args, given, expected)

    tests = map(summary, problem.tests)
    return ProblemSummary(problem.id, problem.titles, problem.limits, tuple(tests), problem.translations)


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
        unrounded_score=None if unrounded == score else unrounded,
    )

"""Which grades differ from those that the folder last showed."""

from judge.course.gradebook import grades
from judge.model import Record, Results

Grades = dict[str, dict[str, float | None]]  # by student, then problem
TOTAL = ""  # in place of a problem's id


class Move(Record, frozen=True):
    student: str
    problem: str
    before: float | None
    after: float | None


def grades_of(results: Results) -> Grades:
    return {
        row.student.id: {cell.problem: grades.rounded(cell.score) for cell in row.cells}
        | {TOTAL: grades.rounded(row.total)}
        for row in grades.rows(results)
    }


def moves_between(before: Grades, after: Grades) -> tuple[Move, ...]:
    """A total is left out only where it is the one problem's score, and moved with it."""
    moves: list[Move] = []
    for student in after | before:
        old, new = before.get(student, {}), after.get(student, {})
        problems = [problem for problem in new | old if problem != TOTAL]
        changes = {problem: (old.get(problem), new.get(problem)) for problem in (*problems, TOTAL)}
        if len(problems) == 1 and changes[TOTAL] == changes[problems[0]]:
            del changes[TOTAL]
        moves += [
            Move(student, problem, *change) for problem, change in changes.items() if len(set(change)) > 1
        ]
    return tuple(moves)

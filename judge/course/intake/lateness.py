"""How late each program is, and which of a student's attempts therefore compete."""

from collections.abc import Collection

from msgspec.structs import replace

from judge.course.deadlines import Deadline, read_deadline, read_moment
from judge.course.intake import reasons
from judge.course.intake.programs import Question, StudentWork
from judge.course.systems import SYSTEMS
from judge.model import Attempt, Attention, Handin, Override


class Lateness:
    def __init__(self, deadline: Deadline | None, system: str, rows: Collection[Override]) -> None:
        """`rows` are all that were written. An extension holds whatever becomes of the work."""
        self._rows: dict[str, list[Override]] = {}
        for row in rows:
            self._rows.setdefault(row.student, []).append(row)
        self._deadline = deadline
        self._extensions = {(row.student, row.problem): read_deadline(row.due) for row in rows if row.due}
        self._knows_times = system in SYSTEMS and SYSTEMS[system].knows_times

    def add_earlier_attempts(self, work: StudentWork) -> None:
        """Behind a late program come the earlier ones, back to the last that was on time."""
        rows = self._rows.get(work.student, [])
        for problem, latest in list(work.handins.items()):
            earlier, doubted = [], []
            first = len(work.attempts) - latest.earlier_attempts
            is_called_late = self._deadline_of(work.student, problem) and self._counted(latest, work, rows)
            for index in range(first, len(work.attempts)):
                attempt, after = work.attempts[index], work.attempts[index - 1]
                is_on_time = self._days(after.attempt, problem) == 0 and not (
                    is_called_late and index == first
                )
                if is_on_time and (problem in after.programs or after.doubts_about(problem)):
                    break
                if program := attempt.programs.get(problem):
                    earlier.append(work.handin_of(problem, program, index))
                    work.paths[problem] += [file.path for file in program.files]
                else:
                    doubted += attempt.doubts_about(problem)
            work.handins[problem] = replace(latest, earlier=tuple(earlier))
            paths = [latest.file, *(each.file for each in earlier), *doubted] if doubted else []
            work.questions += [
                Question(path, problem, reasons.EARLIER, frozenset([problem])) for path in paths
            ]

    def dated(self, handin: Handin, work: StudentWork, rows: Collection[Override]) -> Handin:
        """`rows` are the student's that hold."""
        deadline = self._deadline_of(handin.student, handin.problem)

        def with_days(each: Handin) -> Handin:
            days = self._counted(each, work, rows)
            late = each.late if days is None else days > 0
            return replace(each, late=late, days_late=days, due=str(deadline or ""))

        return replace(with_days(handin), earlier=tuple(map(with_days, handin.earlier)))

    def questions(self, work: StudentWork, rows: Collection[Override]) -> list[Attention]:
        """One for all of a student's problems. It does not wait until a doubt about a file is settled."""
        latest = work.attempts[0].attempt
        open_problems = {problem for question in work.questions for problem in question.bears_on}
        scored = {row.problem for row in rows if row.score is not None}
        problems = [
            problem
            for problem in sorted((open_problems | work.handins.keys()) - scored)
            if _given_days(rows, problem) is None
            if self._days(work.handins.get(problem, latest), problem) is None
        ]
        if not (work.student and problems):
            return []
        files = tuple(work.handins[problem].file for problem in problems if problem in work.handins)
        if latest.late:
            reason = reasons.LATE
        else:
            reason = reasons.unreadable_time(latest.submitted_at) if latest.submitted_at else reasons.NO_TIME
        return [Attention(work.student, "" if problems[1:] else problems[0], files, reason, asks_days=True)]

    def _counted(self, handin: Handin, work: StudentWork, rows: Collection[Override]) -> int | None:
        """The teacher's days are exact for the latest work that the row covers, and cap the rest."""
        student, problem = handin.student, handin.problem
        days, given = self._days(handin, problem), _given_days(rows, problem)
        if given is None or days is None:
            return days if given is None else given
        is_for_all = all(row.days_late is None for row in rows if row.problem == problem)
        about = work.handins.values() if is_for_all and self._deadline else [work.handins[problem]]
        is_latest = all(handin.earlier_attempts >= each.earlier_attempts for each in about)
        has_own_deadline = is_for_all and (student, problem) in self._extensions
        return given if is_latest and not has_own_deadline else min(days, given)

    def _deadline_of(self, student: str, problem: str) -> Deadline | None:
        return self._extensions.get((student, problem)) or self._extensions.get((student, ""), self._deadline)

    def _days(self, work: Attempt | Handin, problem: str) -> int | None:
        """By the download alone. None where it cannot be told."""
        deadline = self._deadline_of(work.student.id if isinstance(work, Attempt) else work.student, problem)
        if deadline and (moment := read_moment(work.submitted_at, (self._deadline or deadline).zone)):
            return deadline.days_late(moment)
        return None if work.late or (deadline and self._knows_times) else 0


def _given_days(rows: Collection[Override], problem: str) -> int | None:
    given = {row.problem: row.days_late for row in rows if row.days_late is not None}
    return given.get(problem, given.get(""))

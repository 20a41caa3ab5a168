"""Which edition of an assignment's problems is in force, and what is to be judged on it."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from datetime import datetime

from msgspec.structs import replace

from judge.batch.assignment import stand_in_title
from judge.batch.moves import Move, grades_of, moves_between
from judge.batch.regrade import job_for
from judge.course.intake.sources import Texts
from judge.course.record import Grading, KeptJudgement, program_key
from judge.grade.job import Job
from judge.model import Assignment, Judgement, Submission
from judge.problem.scoring import judged_on
from judge.serve.desk import Desk, log
from judge.serve.judging.edition import Copy, Edition, is_there, new_copy, prepared, remove_copies
from judge.serve.judging.queue import Queue, Rank, Ticket
from judge.serve.judging.trials import Trials
from judge.serve.served import Served
from judge.support.errors import JudgeError
from judge.support.messages import NOTHING, Message


@dataclass
class Proposal:
    """The problems as the teacher has edited them, tried on the work that is there."""

    edition: Edition | None = None
    fault: Message = NOTHING
    keys: set[tuple[str, ...]] = field(default_factory=set)  # of the tickets that it still waits for
    moves: list[Move] | None = None
    tried_on: object = None  # the attempts and decisions that there were


class Bench:
    def __init__(self, served: Served, desk: Desk, queue: Queue) -> None:
        self.served = served
        self.edition: Edition | None = None
        self.fault: Message = NOTHING  # why there is none
        self.proposal: Proposal | None = None
        self.is_opening = False
        self._desk, self.queue = desk, queue
        self._is_stopped = False
        self._round = 0  # a newer catching up ends an older one
        self._opened_for: object = None
        self.trials = Trials(served, queue)

    def start(self) -> None:
        self.served.on_change, self.served.on_decision = self._follow, self._judge_all_of
        self._follow()

    def stop(self) -> None:
        """Its folder has gone, and its record is about to be closed."""
        self._is_stopped, self.edition, self.proposal = True, None, None
        self._round += 1

    # Editions

    def prepare(self, settings: Assignment) -> Edition:
        """From the teacher's files as they are now."""
        return prepared(new_copy(settings, self.served.path), settings, self.served.path, self.queue.machines)

    def put_in_force(self, edition: Edition) -> None:
        served, before = self.served, self.edition
        served.record.keep_fact("edition", edition.copy)
        compared = served.record.fact("compared with", tuple[dict[str, Texts], dict[str, Texts]])
        served.record.keep_fact("compared with", (edition.starters, compared[1] if compared else {}))
        served.record.keep_fact("grading", self._grading_by(edition))
        served.commit()
        self.edition, self.fault, self.proposal, self.is_opening = edition, NOTHING, None, False
        remove_copies(served.path, but={each.copy.name for each in (edition, before) if each})
        served.load()
        self._desk.ring(served.name)

    def open_again(self) -> None:
        """Also judges again what the judge itself failed on."""
        self._opened_for = None
        self._follow()

    def propose(self) -> None:
        proposal = self.proposal = Proposal()
        settings = self.served.wanted()

        def tried(edition: Edition | None, fault: Message) -> None:
            proposal.edition, proposal.fault = edition, fault
            self._desk.in_slices(self._try_out(proposal))

        self._beside_the_desk(lambda: self.prepare(settings), tried)

    def keep_proposal_current(self) -> None:
        """Work may have come in since it was tried."""
        proposal = self.proposal
        if (
            proposal
            and proposal.edition
            and proposal.moves is not None
            and proposal.tried_on != self._work_and_decisions()
        ):
            proposal.moves = None
            self._desk.in_slices(self._try_out(proposal))

    def _work_and_decisions(self) -> object:
        return len(self.served.classroom.attempts), self.served.classroom.decisions

    def _grading_by(self, edition: Edition) -> Grading:
        served, problems = self.served, [each.problem for each in edition.ready.values()]
        title = edition.settings.title or stand_in_title(served.path, problems)
        now = datetime.now().astimezone().isoformat(timespec="seconds")
        return replace(
            served.grading, settings=edition.settings, title=title, graded_at=now, problems=edition.kept
        )

    def _follow(self) -> None:
        versions = tuple(self.served.versions.values())
        if self.edition and self.edition.copy.versions != versions:  # `judge grade` has been run
            self.edition = None
        if self.edition:
            self._round += 1
            self._desk.in_slices(self._catch_up(self._round))
        elif not self.is_opening and self._opened_for != (now := (versions, self.served.settings)):
            self._opened_for = now
            self._open(versions)

    def _open(self, versions: tuple[str, ...]) -> None:
        """The copy that was in force stays so. Without one, the files serve if no result would change."""
        served, machines = self.served, self.queue.machines
        copy, settings = served.record.fact("edition", Copy), served.grading.settings
        is_kept = bool(copy and copy.versions == versions and is_there(copy, served.path))
        self.is_opening = True

        def work() -> Edition:
            if copy and is_kept:
                return prepared(copy, settings, served.path, machines)
            return self.prepare(served.wanted())

        def opened(edition: Edition | None, fault: Message) -> None:
            self.is_opening = False
            if self.edition:
                return
            if edition and (is_kept or versions in ((), edition.copy.versions)):
                self.put_in_force(edition)
            else:
                self.fault = fault or Message("The problems have changed since the class was graded.")
                self._desk.ring(served.name)

        self._beside_the_desk(work, opened)

    def _beside_the_desk(
        self, work: Callable[[], Edition], then: Callable[[Edition | None, Message], None]
    ) -> None:
        def run() -> None:
            edition, fault = None, NOTHING
            try:
                edition = work()
            except (JudgeError, OSError, sqlite3.Error) as error:
                fault = Message("{}", error)
            except Exception as error:
                fault = Message("the judge itself failed: {}", repr(error))
                if not self.queue.machines.is_closing:
                    log.exception("%s", fault)
            self._desk.post(lambda: None if self._is_stopped else then(edition, fault))

        threading.Thread(target=run, daemon=True).start()

    # Judging

    def key_of(self, submission: Submission, edition: Edition | None = None) -> tuple[str, ...]:
        version = (
            edition.ready[submission.problem].version_id
            if edition
            else self.served.versions[submission.problem]
        )
        return self.served.name, version, program_key(submission), submission.student

    def state_of(self, submission: Submission) -> str:
        """One from a download that cannot count is never run, and is done from the start."""
        if ticket := self.queue.tickets.get(self.key_of(submission)):
            return "running" if ticket.is_running else "queued"
        if self.served.record.verdict(submission, self.served.versions[submission.problem]):
            return "done"
        is_needed = any(each.key == submission.key for each in self._to_judge(submission.student))
        return "queued" if is_needed else "done"

    def judge(self, submission: Submission, edition: Edition | None = None, *, is_new: bool = True) -> None:
        """Unless that has been done. Without an edition in force, it waits for one."""
        served, edition = self.served, edition or self.edition
        if not (edition and submission.files and submission.problem in edition.ready):
            return
        ready, record = edition.ready[submission.problem], served.record

        def is_needed() -> bool:
            return record.verdict(submission, ready.version_id) in ("", "JE")

        def job() -> Job | None:
            # A later edition may have the same version, and this one's files may be gone.
            editions = self.edition, self.proposal and self.proposal.edition
            own = (each.ready.get(submission.problem) for each in editions if each)
            wanting = [each for each in own if each and each.version_id == ready.version_id]
            if wanting and is_needed():
                return job_for(submission, wanting[0], record)
            self._has_judged(submission, key)
            return None

        def done(job: Job, judgement: Judgement, tools: str) -> None:
            if not self._is_stopped and is_needed():  # another student's program may be the same
                kept = KeptJudgement(ready.version_id, tools, judged_on(job.problem, judgement))
                record.keep_judgement(program_key(submission), kept)
                served.commit()
            self._has_judged(submission, key)

        if is_needed():
            rank = Rank.AGAIN if not is_new else Rank.EXAM if served.settings.exam else Rank.WAITING
            key = self.key_of(submission, edition)
            if self.proposal and edition is self.proposal.edition:
                self.proposal.keys.add(key)
            self.queue.add(Ticket(key, submission.student, rank, job, done))

    def _has_judged(self, submission: Submission, key: tuple[str, ...]) -> None:
        if self._is_stopped:
            return
        served = self.served
        served.forget(submission.student)
        if submission.student in served.students and any(
            each.is_unproven for each in served.problems.values()
        ):
            served.row(submission.student)  # a test that they pass is proven for everyone
        if (proposal := self.proposal) and key in proposal.keys:
            proposal.keys.remove(key)
            if not proposal.keys:
                self._desk.in_slices(self._compare(proposal))

    def _to_judge(self, student: str) -> list[Submission]:
        """All that compete, and all that were handed in here, since the student sees each."""
        standing = self.served.standing
        own = (each for each in self.served.submissions_of(student) if self.served.classroom.is_direct(each))
        competing = (
            each.submission for entries in standing.ruling(student).entries.values() for each in entries
        )
        return [*own, *competing][::-1]

    def _judge_all_of(self, student: str) -> None:
        for submission in self._to_judge(student):
            self.judge(submission, is_new=not self.served.record.verdict(submission, None))

    def _catch_up(self, turn: int) -> Iterator[None]:
        served = self.served
        for student in list(served.students):
            if turn != self._round:
                return
            self._judge_all_of(student)
            served.row(student)
            yield

    def _try_out(self, proposal: Proposal) -> Iterator[None]:
        proposal.keys.add(listing := ("listing",))
        proposal.tried_on = self._work_and_decisions()
        for student in list(self.served.students) if proposal.edition else ():
            for submission in self._to_judge(student) if self.proposal is proposal else ():
                self.judge(submission, proposal.edition, is_new=False)
            yield
        proposal.keys.remove(listing)
        if not proposal.keys:
            yield from self._compare(proposal)

    def _compare(self, proposal: Proposal) -> Iterator[None]:
        served, moves = self.served, list[Move]()
        if edition := proposal.edition:
            # One that has gone keeps its place, since the standing still has its work.
            new = {each.summary.id: each for each in edition.kept}
            grading = replace(
                served.grading,
                problems=tuple(({e.summary.id: e for e in served.grading.problems} | new).values()),
            )
            standing = served.standing
            for student in list(served.students.values()):
                if self.proposal is not proposal or student.id not in served.students:
                    continue
                before, after = served.results_of(student.id), standing.results_of(student, grading)
                moves += moves_between(grades_of(before), grades_of(after))
                failed = (each.message for each in after.submissions if each.verdict == "JE")
                proposal.fault = proposal.fault or next(failed, NOTHING)
                yield
        proposal.moves = moves
        self._desk.ring(served.name)

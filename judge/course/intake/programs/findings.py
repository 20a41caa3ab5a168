"""From all of one student's attempts to their submissions, what needs attention, and what is ignored."""

from collections.abc import Callable, Collection, Iterator, Sequence

from msgspec.structs import replace

from judge.course.intake import reasons
from judge.course.intake.programs.leftovers import Leftover
from judge.course.intake.programs.program import FoundProgram
from judge.course.intake.programs.sorting import SortedAttempt
from judge.model import Attempt, Candidate, Choice, File, Findings, Question, Source, Stake, Submission
from judge.problem.keys import source_key
from judge.support.cache import digest
from judge.support.filenames import is_compiled, is_incidental, stem
from judge.support.messages import Message
from judge.support.text import decode

Keep = Callable[[bytes], str]  # stores a file's data, and gives its hash

_SHOWN_CHARACTERS = 20_000


def findings_in(attempts: Sequence[SortedAttempt], problems: Collection[str], keep: Keep) -> Findings:
    """The attempts come latest first."""
    rules: dict[str, Message] = {}
    for attempt in reversed(attempts):
        rules |= {left.file.path: left.rule for left in attempt.leftovers}
        rules |= {file.path: reasons.REPLACED for found in attempt.programs.values() for file in found.files}
        rules |= {file.path: file.ignored for file in attempt.attempt.files if file.ignored}
    if attempts[0].attempt.student.id:
        latest, leftovers, replaced = _current(attempts, problems)
        asked = _questions(leftovers, frozenset(problems), latest.keys())
        rules |= dict.fromkeys(replaced, reasons.REPLACED)
    else:
        files = [file for file in attempts[0].attempt.files if not (file.is_folder or file.ignored)]
        latest, asked = {}, dict(_nobodys(files, frozenset(problems)))
        rules |= {file.path: reasons.INCIDENTAL for file in files}
    submissions = [
        submission
        for index in range(len(attempts))
        for problem, first in latest.items()
        if index >= first and (submission := _submission(attempts, index, problem, keep))
    ]
    shown = {question.path for question in asked}
    shown.update(path for each in submissions if each.choice for path in each.choice.files)
    return Findings(
        tuple(submissions),
        tuple(asked),
        {problem: _stake(attempts, problem, latest.get(problem), asked) for problem in problems},
        {
            file.path: _candidate(attempt, file)
            for attempt in reversed(attempts)
            for file in attempt.attempt.files
            if file.path in shown
        },
        rules,
    )


def submission_of(
    source: Source, paths: Sequence[str], problem: str, attempt: Attempt, keep: Keep
) -> Submission:
    return Submission(
        attempt.student.id,
        problem,
        attempt.id,
        paths[0],
        {name: keep(data) for name, data in source.files.items()},
        tuple(paths),
        digest(problem, source),
        source_key(source),
        attempt.late,
        attempt.submitted_at,
        language=source.language,
    )


def _current(
    attempts: Sequence[SortedAttempt], problems: Collection[str]
) -> tuple[dict[str, int], list[Leftover], list[str]]:
    """For each problem, the latest attempt that holds it; the leftovers that matter; the others' paths."""
    latest, replaced = {}, []
    leftovers: list[Leftover] = []
    wanted = set(problems)
    sent_again: set[str] = set()  # fingerprints and names
    for index, attempt in enumerate(attempts):
        later = list(leftovers)
        for problem in filter(wanted.__contains__, attempt.programs):
            if rivals := [left.file for left in later if left.may_be_work_for(problem)]:
                files = attempt.programs[problem].files[0], *rivals
                leftovers += [Leftover(file, problem, "always", "superseded") for file in files]
            else:
                latest[problem] = index
        for left in attempt.leftovers:
            file, name = left.file, left.file.parts[-1]
            is_sent_again = not sent_again.isdisjoint(
                [file.fingerprint, name, file.flaw and f"{stem(name)}/"]
            )
            if is_sent_again or not (wanted and left.problem in ("", *wanted)):
                replaced += [file.path] if name not in sent_again else []
            elif left.is_listed != "never":
                leftovers.append(left)
        wanted -= attempt.programs.keys()
        wanted -= {left.problem for left in attempt.leftovers if left.cause == "several"}
        for file in attempt.attempt.files if attempts[index + 1 :] else ():
            sent_again.update([file.fingerprint, *file.parts[-1:]], (f"{stem(p)}/" for p in file.parts[:-1]))
    return latest, leftovers, replaced


def _submission(attempts: Sequence[SortedAttempt], index: int, problem: str, keep: Keep) -> Submission | None:
    attempt, earlier = attempts[index].attempt, len(attempts) - 1 - index
    if program := attempts[index].programs.get(problem):
        choice = program.choice
        if strays := list(_strays(attempts, index, problem, program)):
            paths = [file.path for file in (program.files[0], *strays)] + list(choice.files if choice else ())
            choice = Choice("full marks", tuple(dict.fromkeys(paths)), reasons.SPLIT)
        found = submission_of(program.source, [file.path for file in program.files], problem, attempt, keep)
        return replace(found, earlier_attempts=earlier, choice=choice)
    if doubted := attempts[index].doubts_about(problem):
        return Submission(
            attempt.student.id,
            problem,
            attempt.id,
            doubted[0],
            late=attempt.late,
            submitted_at=attempt.submitted_at,
            earlier_attempts=earlier,
            choice=Choice("it is named", tuple(doubted), reasons.EARLIER),
        )
    return None


def _strays(
    attempts: Sequence[SortedAttempt], index: int, problem: str, program: FoundProgram
) -> Iterator[File]:
    """What other attempts hold of the program: files that it lacks, and those sent again on their own."""
    own = {file.parts[-1]: file.data for file in attempts[index].attempt.files if file.parts}
    for place, other in enumerate(attempts):
        if place == index or (place < index and problem in other.programs):
            continue
        spare = {left.file for left in other.leftovers} if place < index else set()
        for file in other.files_that_fit(program):
            if file.data not in own.values() and (file.parts[-1] not in own or file in spare):
                yield file


def _nobodys(files: list[File], problems: frozenset[str]) -> Iterator[tuple[Question, File]]:
    for file in files:
        if not (is_incidental(file.parts[-1]) or is_compiled(file.parts[-1])):
            reason = reasons.TWO_STUDENTS if file.is_disputed else reasons.NO_STUDENT
            yield Question(file.path, "", reason, problems), file


def _questions(
    leftovers: list[Leftover], problems: frozenset[str], graded: Collection[str]
) -> dict[Question, File]:
    ungraded = problems.difference(graded)
    missing = ungraded - {left.problem for left in leftovers if left.cause in ("several", "superseded")}
    has_more = bool(graded) or any(left.is_listed != "if there is nothing else" for left in leftovers)
    questions: dict[Question, File] = {}
    for left in leftovers:
        file, problem, is_listed, cause = left
        bears_on, reason = frozenset([problem]) if problem else problems, left.reason
        if is_listed != "always":
            bears_on &= missing
        if not bears_on or (is_listed == "if there is nothing else" and has_more):
            continue
        if bears_on.isdisjoint(ungraded):  # no grade waits for it
            is_spare = cause in ("no problem", "two problems", "other problem")
            problem, reason = "", reasons.SPARE if is_spare else reason
        questions.setdefault(Question(file.path, problem, reason, bears_on), file)
    return questions


def _stake(
    attempts: Sequence[SortedAttempt], problem: str, index: int | None, asked: dict[Question, File]
) -> Stake:
    files = {file for question, file in asked.items() if problem in question.bears_on}
    if index is not None:
        program = attempts[index].programs[problem]
        chosen_from = program.choice.files if program.choice else ()
        files.update(program.files, (f for f in attempts[index].attempt.files if f.path in chosen_from))
    around: set[str] = set()
    at_stake = frozenset(file.fingerprint for file in files)
    for attempt in attempts:
        if not at_stake <= around:
            around.update(file.fingerprint for file in attempt.attempt.files)
    return Stake(at_stake, frozenset(around))


def _candidate(attempt: SortedAttempt, file: File) -> Candidate:
    code = attempt.codes.get(file)
    is_text = file.data and b"\0" not in file.data and not file.data.startswith(b"%PDF")
    return candidate_of(
        code.text if code else decode(file.data or b"") if is_text else "", attempt.can_be_graded(file)
    )


def candidate_of(text: str, can_be_graded: bool = True) -> Candidate:
    return Candidate(can_be_graded, text[:_SHOWN_CHARACTERS], is_cut=len(text) > _SHOWN_CHARACTERS)

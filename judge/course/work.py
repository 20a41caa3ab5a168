"""A student's work: what intake finds in the attempts that stand, and the files that decisions name."""

from collections import defaultdict
from collections.abc import Sequence

from msgspec.structs import replace

from judge.course.classroom import Classroom, by_time, called
from judge.course.intake import reasons
from judge.course.intake.programs import findings_in, submission_of
from judge.model import IGNORE, Attempt, Decision, File, Findings, NamedFile, Stake, Student, Submission, Work
from judge.support.cache import digest

_LeftOut = set[tuple[str, str]]  # attempts, each with a problem that is withdrawn from it


def work_of(classroom: Classroom, student: str, *also: Decision) -> Work:
    """`also` are decisions that are about to be made."""
    decisions = [*classroom.decisions_of(student), *also]
    attempts = classroom.attempts_of(student) if student else classroom.nobodys()
    ignoring = [each for each in decisions if each.problem == IGNORE]
    left_out = {(n, d.problem) for d in decisions if d.kind == "withdraw" and d.problem for n in d.about}
    direct, attempts = (
        [each for each in attempts if each.problem],
        [each for each in attempts if not each.problem],
    )
    downloaded = [
        _dismissed(each, ignoring) for each in _without_repeats(attempts) if not each.is_from_results
    ]
    found = _findings(classroom, downloaded, left_out) if downloaded else Findings()
    for earlier in (each for each in attempts if each.is_from_results):
        kept = classroom.found_in_results(student)
        found = _with_earlier(found, downloaded, kept, _dismissed(earlier, ignoring), left_out)
    found = _with_direct(
        found, classroom, [each for each in direct if (each.id, each.problem) not in left_out]
    )
    named = {}
    for each in (each for each in decisions if each.kind == "file"):
        fits = [
            fit
            for fit in classroom.files_called(student, each.value)
            if (fit[0].id, each.problem) not in left_out
        ]
        if fits and not fits[0][0].is_from_results:
            named[each.problem, each.value] = _named(classroom, each, *fits[0], downloaded, ignoring)
        elif fits or not classroom.has_files_of(student):
            named[each.problem, each.value] = _named_in_results(
                each, fits[0][1].path if fits else each.value, found
            )
    found = replace(found, submissions=_distinct(found.submissions))
    return Work(student, found, named, next(iter(downloaded), None))


def with_twins(classroom: Classroom, works: Sequence[Work]) -> list[Work]:
    """Work that equals that of a student who was gone when it came may be theirs, under a new name."""
    programs = {
        work.student: set({each.problem: each.digest for each in reversed(work.found.submissions)}.items())
        for work in works
    }
    owners = defaultdict(list)  # of each program, with the last download that had them
    for student, own in programs.items():
        for program in own:
            owners[program].append(
                (max(each.last_download for each in classroom.attempts_of(student)), student)
            )
    for each in owners.values():
        each.sort()

    def twin_of(student: str) -> str:
        came = classroom.first_download_of(student)
        for last_seen, other in owners[min(programs[student])] if programs[student] else ():
            if last_seen >= came:
                break
            if programs[student] <= programs[other]:
                return other
        return ""

    return [replace(work, twin=twin_of(work.student)) for work in works]


def _findings(classroom: Classroom, attempts: list[Attempt], left_out: _LeftOut) -> Findings:
    record = classroom.record
    key = digest(classroom.conditions, [(a.id, a.knows_id, a.files) for a in attempts], sorted(left_out))
    if not (found := record.findings(key)):
        sorted_attempts = list(map(classroom.sorted, attempts))
        for each in sorted_attempts:
            for problem in (problem for name, problem in left_out if name == each.attempt.id):
                each.leave_out(problem)
        record.keep_findings(key, found := findings_in(sorted_attempts, classroom.problems, record.keep_file))
    return found


def _with_direct(found: Findings, classroom: Classroom, attempts: list[Attempt]) -> Findings:
    """Adds those handed in on the server, where the student has said which program each holds."""
    kept = [
        each
        for a in attempts
        if a.problem in classroom.problems and (each := classroom.record.findings(a.id))
    ]
    latest = {problem: stake for each in reversed(kept) for problem, stake in each.stakes.items()}
    return replace(
        found,
        submissions=found.submissions + tuple(each.submissions[0] for each in kept),
        stakes=found.stakes
        | {problem: found.stakes.get(problem, Stake()) | latest[problem] for problem in latest},
    )


def _named(
    classroom: Classroom,
    decision: Decision,
    attempt: Attempt,
    file: File,
    own: list[Attempt],
    ignoring: list[Decision],
) -> NamedFile:
    record, student, problem = classroom.record, decision.student, decision.problem
    named = NamedFile(file.path, file.fingerprint, is_taken=attempt.student.id != student)
    if problem not in classroom.problems:
        return named
    attempt = _dismissed(attempt, ignoring)
    # Another's file comes when the student's own latest attempt did.
    owner = (own[0] if own else Attempt(Student(student))) if named.is_taken else attempt
    key = digest(classroom.conditions, attempt.files, file.path, problem, student, owner.id)
    if not (kept := record.findings(key)):
        files, kept = classroom.sorted(attempt), Findings()
        start = next(each for each in files.attempt.files if each.path == file.path)
        if program := files.program_at(start, classroom.problems[problem]):
            paths = [each.path for each in program.files]
            kept = Findings((submission_of(program.source, paths, problem, owner, record.keep_file),))
        record.keep_findings(key, kept)
    earlier = next((place for place, each in enumerate(reversed(own)) if each.id == owner.id), 0)
    chosen = (replace(each, earlier_attempts=earlier) for each in kept.submissions)
    return replace(named, submission=next(chosen, None))


def _named_in_results(decision: Decision, path: str, found: Findings) -> NamedFile:
    """Results hold only the program that was graded. Any other waits for the download."""
    same = (s for s in found.submissions if (s.problem, s.file) == (decision.problem, path) and s.files)
    return NamedFile(path, "", next(same, Submission(decision.student, decision.problem, "", path)))


def _dismissed(attempt: Attempt, ignoring: Sequence[Decision]) -> Attempt:
    """A file is ignored for as long as it is the one that the teacher saw."""
    named = {
        file.path
        for each in ignoring
        for file in called(each.value, attempt.files)
        if file.fingerprint in each.seen or attempt.is_from_results
    }
    files = [replace(file, ignored=reasons.SETTLED) if file.path in named else file for file in attempt.files]
    return replace(attempt, files=files) if named else attempt


def _without_repeats(attempts: list[Attempt]) -> list[Attempt]:
    """The same files with their time, as once Moodle's worksheet is given, are not a second attempt."""

    def content(attempt: Attempt) -> object:
        return sorted((file.parts, file.hash) for file in attempt.files if not file.ignored)

    timed = [content(each) for each in attempts if each.submitted_at] if attempts[1:] else []
    return [each for each in attempts if each.submitted_at or not timed or content(each) not in timed]


def _distinct(submissions: Sequence[Submission]) -> tuple[Submission, ...]:
    """Of those with one time, the one given last stands, as after the teacher has mended a download."""
    found: dict[object, Submission] = {}
    for each in submissions:
        found.setdefault((each.problem, each.submitted_at or (each.digest or each.attempt, each.late)), each)
    return tuple(by_time(list(found.values())))


def _with_earlier(
    found: Findings,
    downloaded: list[Attempt],
    kept: Findings,
    earlier: Attempt,
    left_out: _LeftOut,
) -> Findings:
    """Adds what is known only from results, as far as no download has told it better."""
    known = {(file.path, each.submitted_at) for each in downloaded for file in each.files}
    paths = {file.path for file in earlier.files if not file.ignored} | {""}
    submissions = tuple(
        each
        for each in kept.submissions
        if each.file in paths and (each.file, each.submitted_at) not in known
        if (earlier.id, each.problem) not in left_out
    )
    questions = tuple(
        each for each in kept.questions if each.path in paths and not (downloaded and earlier.student.id)
    )
    return Findings(
        found.submissions + submissions,
        found.questions + questions,
        kept.stakes | {p: stake for p, stake in found.stakes.items() if stake.files or p not in kept.stakes},
        kept.candidates | found.candidates,
        found.rules,
    )

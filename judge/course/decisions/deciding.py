"""Makes decisions in the record, each tied to the work that its author saw."""

from collections.abc import Callable, Collection, Sequence

from msgspec.structs import asdict, replace

from judge.course.classroom import Classroom, called, withdrawn_by
from judge.course.decisions.overrides import Said
from judge.course.gradebook.holding import extensions_under, mark_of, rows_set_aside, stake_of
from judge.course.record.earlier_releases import UNKNOWN
from judge.course.work import work_of
from judge.model import IGNORE, Decision, Override, Results, Submission
from judge.model.decision import ABOUT_THE_WORK, MARKING
from judge.support.errors import InputError
from judge.support.messages import Message
from judge.support.text import printable

REPLACE = "--replace"
_OTHER_WORK = frozenset(["other work"])  # in place of fingerprints that are not known

# A row is the same decision after its reason is edited, or after its student has come by another id.
_SAMENESS: tuple[Callable[[Decision], object], ...] = (
    lambda each: (each.student, each.problem, each.kind, each.criterion, each.value, each.author, each.row),
    lambda each: (each.student, each.problem, each.kind, each.criterion, each.value, each.group),
    lambda each: (each.row, each.kind, each.criterion, each.value),
)


def tied(decision: Decision, classroom: Classroom, *, to_the_present: bool = False) -> Decision:
    """Most are made on seeing the last report, but a file is named on seeing the file."""
    student, is_present = decision.student, to_the_present or decision.kind == "file"
    attempts = classroom.attempts_of(student) if is_present else classroom.attempts_shown(student)
    if decision.kind == "withdraw":
        if decision.value:
            standing = [each for each in classroom.attempts_of(student) if each in attempts]
            attempts = [
                each
                for each in standing or classroom.attempts_of(student)
                if called(decision.value, each.files)
            ][:1]
        return replace(decision, about=frozenset(attempt.id for attempt in attempts))
    if decision.kind not in ABOUT_THE_WORK:
        return decision
    if decision.problem == IGNORE:
        files = [file for _, file in classroom.files_called(student, decision.value) if file.fingerprint]
        files = files or [file for each in attempts for file in each.files]  # results do not tell which it is
        return replace(decision, seen=frozenset(file.fingerprint for file in files), about=frozenset())
    others = classroom.decisions_of(student)
    stake = stake_of(decision, work_of(classroom, student, decision), others)
    seen = extensions_under(decision, others).union(f.fingerprint for each in attempts for f in each.files)
    seen -= set() if all(each.is_from_results for each in attempts) else {UNKNOWN}
    return replace(decision, seen=seen | stake.files if is_present else seen, about=stake.files)


def follow_files(classroom: Classroom, written: Sequence[Said]) -> None:
    """Makes the record say what the files of overrides say."""
    standing = [each for each in classroom.decisions if each.row]
    new = list(written)
    for key in _SAMENESS:
        candidates: dict[object, list[Decision]] = {}
        for each in standing:
            candidates.setdefault(key(each), []).append(each)
        unmatched, new = new, []
        for said in unmatched:
            if same := candidates.get(key(said.decision)):
                old = same.pop(0)
                classroom.amend(
                    old, replace(said.decision, seen=old.seen, about=old.about, at=old.at, id=old.id)
                )
            else:
                new.append(said)
        standing = [each for same in candidates.values() for each in same]
    for deleted in standing:
        classroom.undo(deleted, deleted.author)
    # A row that comes back, as when its file was away, is still about the work that it was written for.
    undone = classroom.record.undone_decisions() if new else ()
    made_before = {_SAMENESS[1](each): each for each in undone if each.kind in ABOUT_THE_WORK}
    made_before |= {_SAMENESS[2](each): each for each in undone if each.kind == "withdraw" and each.row}
    scored = {(each.student, each.problem) for _, each in written if each.kind == "score"}
    # Those that shape the work come before those that are about it.
    for where, decision in sorted(new, key=lambda said: _turn(said.decision)):
        require_file(where, decision, classroom, scored)
        before = made_before.get(_SAMENESS[1 + (decision.kind == "withdraw")](decision))
        classroom.decide(
            replace(decision, seen=before.seen, about=before.about) if before else tied(decision, classroom)
        )
    for student in {each.student for each in classroom.decisions}:
        _tie_to_real_files(student, classroom)
        _confirm(student, classroom)


def _turn(decision: Decision) -> int:
    return 0 if decision.kind not in ABOUT_THE_WORK else 1 if decision.problem == IGNORE else 2


def require_file(
    where: Message, decision: Decision, classroom: Classroom, scored: Collection[tuple[str, str]]
) -> None:
    student, name = decision.student, decision.value
    if decision.kind not in ("file", "withdraw") or not name or not classroom.has_files_of(student):
        return
    paths = list(dict.fromkeys(printable(file.path) for _, file in classroom.files_called(student, name)))
    if not paths:
        owner = printable(student) or Message("nobody")
        raise InputError("{}: the file '{}' is not among {}'s files", where, printable(name), owner)
    if paths[1:] and decision.kind == "file":
        raise InputError(
            "{}: the file '{}' fits {} and {}; give the whole path", where, printable(name), *paths[:2]
        )
    if decision.kind == "file" and decision.problem in classroom.problems:
        named = work_of(classroom, student, decision).named.get((decision.problem, name))
        if named and not (named.submission or (student, decision.problem) in scored):
            raise InputError(
                "{}: the file '{}' is not source code that can be graded; give a score",
                where,
                printable(name),
            )


def _confirm(student: str, classroom: Classroom) -> None:
    decisions, work = classroom.decisions_of(student), work_of(classroom, student)
    for row in rows_set_aside(work, decisions):
        if any(mark_of(row, work, decisions) in each.reason for each in row):
            for each in row:
                classroom.amend(each, tied(each, classroom, to_the_present=True))


def _tie_to_real_files(student: str, classroom: Classroom) -> None:
    """Results alone tell only of the program that was graded. A decision holds if that is still the work."""
    for each in classroom.decisions_of(student):
        if UNKNOWN in each.seen and classroom.has_files_of(student):
            work = work_of(classroom, student)
            if each.kind == "withdraw":  # it took all but what counted
                counted = {found.digest for found in classroom.found_in_results(student).submissions}
                spared = {found.attempt for found in work.found.submissions if found.digest in counted}
                about = {
                    a.id
                    for a in classroom.attempts_of(student)
                    if not each.value or called(each.value, a.files)
                }
                about -= spared | {a.id for a in classroom.attempts_of(student) if a.is_from_results}
                classroom.amend(each, replace(each, seen=frozenset(), about=each.about | about))
                continue
            named = (file.submission for file in work.named.values() if file.submission)
            then = _digests(classroom.found_in_results(student).submissions, each.problem)
            now = _digests([*named, *work.found.submissions], each.problem)
            is_same = then == now or (each.kind == "file" and not then)
            set_aside = replace(each, seen=frozenset(), about=_OTHER_WORK)
            classroom.amend(each, tied(each, classroom, to_the_present=True) if is_same else set_aside)


def _digests(submissions: Sequence[Submission], problem: str) -> dict[str, str]:
    """Of the first for each problem, or for that one."""
    return {
        each.problem: each.digest
        for each in reversed(submissions)
        if problem in ("", each.problem) and each.digest
    }


def follow_download(classroom: Classroom, *, replaces: bool) -> None:
    """Work that `--replace` withdrew counts again once it is in a download again."""
    present = classroom.in_this_download()
    for each in list(classroom.decisions):
        if each.author == REPLACE and each.about <= present:
            classroom.undo(each, REPLACE)
    withdrawn = withdrawn_by(each for each in classroom.decisions if each.author == REPLACE)
    for attempt in classroom.attempts if replaces else ():
        if not (attempt.id in present or attempt.id in withdrawn or attempt.problem):
            about = frozenset([attempt.id])
            classroom.decide(Decision(attempt.student.id, "", "withdraw", "", author=REPLACE, about=about))


def take_over_decisions(results: Results, classroom: Classroom, author: str) -> None:
    """Those that held still hold, and those that were set aside stay so."""
    set_aside = [item.set_aside for item in results.attention]
    _take_over_marking(results, classroom, author)
    for row in results.decisions or results.overrides:
        cells = _cells(row)
        if row.withdraw and row.author != REPLACE:  # the work that it withdrew is not in the results
            is_gone = all(student.id != row.student for student in results.students)
            about = frozenset(each.id for each in classroom.attempts_of(row.student) if is_gone)
            said = Decision(
                row.student,
                row.problem,
                "withdraw",
                row.file,
                row.reason,
                author,
                tuple(cells.items()),
            )
            classroom.decide(replace(said, seen=frozenset([UNKNOWN]), about=about))
        for kind in ("excuse", "due", "comment", "answer", *sorted(ABOUT_THE_WORK - MARKING)):
            if kind not in cells or row.withdraw:
                continue
            for value in cells[kind].split() if kind == "adjust" else [cells[kind]]:
                decision = Decision(
                    row.student, row.problem, kind, value, row.reason, author, tuple(cells.items())
                )
                if kind == "answer":
                    decision = replace(decision, group=row.group)
                if row.state == "holds" and row not in set_aside:
                    classroom.decide(tied(decision, classroom))
                elif row.state != "replaced":
                    classroom.decide(replace(decision, about=_OTHER_WORK))


def _take_over_marking(results: Results, classroom: Classroom, author: str) -> None:
    for each in results.marking:
        classroom.decide(tied(replace(each, author=author), classroom) if each.row else each)
    for row in (row for row in results.decisions if row.state == "set aside"):
        for name, points in row.marks:
            said = Decision(row.student, row.problem, "mark", f"{points:.15g}", row.reason, author)
            classroom.decide(replace(said, row=tuple(_cells(row).items()), criterion=name, about=_OTHER_WORK))


def _cells(row: Override) -> dict[str, str]:
    values = {
        key: value for key, value in asdict(row).items() if key not in ("others", "author", "state", "marks")
    }
    texts = {
        key: f"{v:.15g}" if isinstance(v, float) else str(v) for key, v in values.items() if v is not None
    }
    return {
        key: text for key, text in (texts | dict(row.others)).items() if text or key in ("student", "problem")
    }

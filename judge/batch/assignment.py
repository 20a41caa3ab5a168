"""What a run goes by: the assignment that DIR remembers, with what the run was given laid over it."""

import os
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from judge.course.assignment import ASSIGNMENT, as_kept, as_path, read_assignment
from judge.course.classroom import Classroom
from judge.course.deadlines import Deadline, read_deadline
from judge.course.record import Grading
from judge.course.systems import SYSTEMS, System
from judge.course.work import work_of
from judge.model import Assignment, Problem
from judge.pages.failures import shown
from judge.problem.spec import catalogue, is_contest, load_problems
from judge.problem.spec.bundled import find_bundled
from judge.support.errors import InputError
from judge.support.messages import NOTHING, Message
from judge.support.text import file_name

Given = Mapping[str, Any]  # fields of an Assignment, as the user typed them; paths are Paths

_NAMELESS = re.compile(r"(?i)submissions( ?\(\d+\))?")
_LEAST_IN_COMMON = 0.2  # of the programs, for a download to be the same assignment's


def remembered(out: Path, last: Grading | None) -> Assignment:
    """Results from before there was an assignment.yaml know their settings and their problems' ids."""
    if assignment := read_assignment(out):
        return assignment
    if not last or last.settings.problems:
        return last.settings if last else Assignment()
    return replace(last.settings, title=last.title, problems=tuple(each.summary.id for each in last.problems))


def amended(assignment: Assignment, given: Given, out: Path) -> Assignment:
    """Problems and weights are left to the functions below, which know the problems' ids."""

    def kept(value: Any) -> Any:
        if isinstance(value, tuple):
            return tuple(dict.fromkeys(map(kept, value))) if value[1:] else kept(value[0])
        return as_kept(value, out) if isinstance(value, Path) else value

    assignment = replace(
        assignment, **{k: kept(v) for k, v in given.items() if k not in ("problems", "weights")}
    )
    # With their zone, so that they are the same moments on any machine.
    times: dict[str, Deadline] = {}
    for key in filter(lambda key: getattr(assignment, key), ("due", "closes", "opens", "freeze")):
        where = f"--{key}" if key in given else f"{out / ASSIGNMENT}: {key}"
        zone, is_start = next((each.zone for each in times.values()), None), key in ("opens", "freeze")
        time = read_deadline(getattr(assignment, key), where, zone, is_start=is_start)
        first = next(iter(times.values()), None)
        if key == "closes" and first and time.is_before(first):
            raise InputError("{}: {} is before the deadline {}", where, str(time), str(first))
        if key == "opens" and first and first.is_before(time):
            raise InputError("{}: {} is after the deadline {}", where, str(time), str(first))
        times[key] = time
    written: dict[str, Any] = {key: str(time) for key, time in times.items()}
    return replace(assignment, **written)


def lateness_warning(assignment: Assignment, system: str) -> Message:
    """Why a deadline or a penalty will do less than the teacher may think."""
    known = SYSTEMS.get(system, System())
    if known.knows_times and assignment.late_penalty and not assignment.due:
        return Message("--late-penalty needs a deadline; give it with --due")
    if known.marks_late and (assignment.due or assignment.closes):
        return Message("this download holds no times, so what it marks as late is late, whatever --due says")
    if not (known.knows_times or known.marks_late) and (
        assignment.due or assignment.closes or assignment.late_penalty
    ):
        return Message("this download holds no times, so work is late only if overrides.csv gives days_late")
    return NOTHING


def with_weights(assignment: Assignment, given: Sequence[str], ids: Sequence[str], out: Path) -> Assignment:
    def id_of(name: str) -> str:
        return folder.name if name not in ids and (folder := find_bundled(name)) else name

    weights = {id_of(name): weight for name, weight in assignment.weights.items()}
    if unknown := sorted(weights.keys() - set(ids)):
        raise InputError(
            "{}: weights: {} is not one of {}; mend or delete its line",
            out / ASSIGNMENT,
            unknown[0],
            ", ".join(ids),
        )
    for text in given:
        name, _, number = text.rpartition("=")
        if id_of(name) not in ids or not re.fullmatch(r"\d{1,6}(\.\d*)?|\.\d+", number):
            raise InputError(
                "--weight {}: write PROBLEM=NUMBER, where PROBLEM is one of {}", text, ", ".join(ids)
            )
        weights[id_of(name)] = float(number)
    if not any(weights.get(name, 1) for name in ids):
        raise InputError("--weight: every problem has the weight 0, so there could be no total")
    return replace(assignment, weights=weights)


def with_problems(
    assignment: Assignment,
    names: Sequence[str],
    submissions: Path,
    out: Path,
    last: Grading | None,
    same: bool,
    warn: Callable[[Message], None],
) -> tuple[Assignment, list[Problem]]:
    """The remembered problems and those named; if there are none, a contest's own or the bundled ones."""

    def loaded(names: Iterable[str]) -> dict[str, list[Problem]]:
        time_s, memory_mb = assignment.time_limit, assignment.memory_limit
        found = {
            name: load_problems(name, time_limit=time_s, memory_limit=memory_mb, warn=warn) for name in names
        }
        return {_entry(name, problems, out): problems for name, problems in found.items()}

    def ids(entries: Iterable[list[Problem]]) -> set[str]:
        return {problem.id for problems in entries for problem in problems}

    if not (names or assignment.problems):
        if is_contest(submissions):
            return assignment, _distinct(loaded([str(submissions)]).values())
        names = [entry.id for entry in catalogue()]
    places = {entry: place_of(entry, out) for entry in assignment.problems}
    named, kept = loaded(names), loaded(filter(None, places.values()))
    # One that is no longer where it was is known again by its id.
    lost = [entry for entry, place in places.items() if not place]
    lost_ids = {each.summary.id for each in last.problems} - ids(kept.values()) if lost and last else set()
    if same:  # a namesake takes the remembered problem's place
        kept = {e: old for e, old in kept.items() if e in named or ids([old]).isdisjoint(ids(named.values()))}
    elif named and places and named.keys().isdisjoint(kept) and lost_ids.isdisjoint(ids(named.values())):
        raise another_assignment(out, Message("its problems are {}", ", ".join(assignment.problems)))
    if lost and not (named and lost_ids <= ids(named.values())):
        raise InputError(
            "{}: its problem {} is not found; say where it is with -p, or take it out of {}",
            out,
            lost[0],
            ASSIGNMENT,
        )
    return replace(assignment, problems=tuple(kept | named)), _distinct((kept | named).values())


def _entry(name: str, problems: list[Problem], out: Path) -> str:
    return problems[0].id if problems[0].trusted else as_kept(Path(name), out)


def place_of(entry: str, out: Path) -> str:
    """What to load a remembered problem by; empty if it is no longer there."""
    if "/" not in entry and (folder := find_bundled(entry)):
        return str(folder)
    return str(path.absolute()) if (path := as_path(entry, out)).exists() else ""


def _distinct(entries: Iterable[list[Problem]]) -> list[Problem]:
    by_id: dict[str, Problem] = {}
    for problem in chain.from_iterable(entries):
        if (other := by_id.setdefault(problem.id, problem)).folder != problem.folder:
            raise InputError("{} and {} are both the problem {}", other.folder, problem.folder, problem.id)
    return list(by_id.values())


def require_same_work(classroom: Classroom, problems: Sequence[Problem], last: Grading, out: Path) -> None:
    """A download's name says nothing, as a learning system gives every one the same."""
    before = last.programs
    ids = classroom.in_this_download()
    students = {each.student.id for each in classroom.attempts if each.id in ids} - {""}
    found = {student: work_of(classroom, student).found for student in students}
    now = {
        student: {each.digest for each in own.submissions if each.attempt in ids}
        for student, own in found.items()
    }
    back = before.keys() & students
    is_grown = len(problems) > len(last.problems)
    if (
        is_grown
        and back
        and not any(now.values())
        and any(not q.problem for own in found.values() for q in own.questions)
    ):
        raise InputError(
            "{}: no file's name says which problem it is for. Put each problem's files in a folder with its "
            "name, or choose another --out for the new problem",
            out,
        )
    in_common = (
        sum(not before[student].isdisjoint(now[student]) for student in back) / len(back) if back else 0
    )
    is_whole_class = 2 * len(back) > len(before) or len(students) > len(before) > 0
    if is_whole_class and in_common < _LEAST_IN_COMMON:
        raise another_assignment(out, Message("nearly none of its programs are in this download"))
    # In a small class, one student who hands in the same starter every week is a large share.
    inputs = {test.input for problem in last.problems for test in problem.summary.tests}
    is_new = inputs.isdisjoint(shown(test.input) for each in problems for test in each.tests)
    if before and in_common <= 0.5 and is_new:
        raise another_assignment(out, Message("all of its tests and most of its programs have changed"))


def another_assignment(out: Path, sign: Message) -> InputError:
    return InputError(
        "{}: holds another assignment's results, since {}. For a new assignment, choose another --out. "
        "To add a problem, name it with -p beside one of this assignment's. "
        "If this is the same assignment after all, as when everyone has handed in again, "
        "add --same-assignment. If the earlier download was a mistake, add --replace.",
        out,
        sign,
    )


def download_name(submissions: Path) -> str:
    name = file_name(Path(os.path.abspath(submissions)).name) or "class"
    return name if submissions.is_dir() else re.sub(r"(?i)(?<=.)(\.tar)?\.\w+$", "", name)


def own_title(submissions: Path) -> str:
    """The download's name, unless that is only what a browser calls one."""
    return "" if _NAMELESS.fullmatch(name := download_name(submissions)) else name


def stand_in_title(out: Path, problems: Sequence[Problem]) -> str:
    """It is only shown: it is not kept, and names no column."""
    return own_title(out) or ", ".join(next(iter(each.titles.values()), each.id) for each in problems)

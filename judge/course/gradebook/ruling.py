"""Applies the decisions to one student's work. It needs no judgement, and says which are needed."""

from collections.abc import Collection, Iterator, Sequence
from fractions import Fraction

from msgspec.structs import replace

from judge.course.gradebook.holding import (
    as_override,
    joined,
    question_about,
    row_of,
    rows_set_aside,
    undropped,
)
from judge.course.gradebook.lateness import Entry, Lateness
from judge.model import IGNORE, Assignment, Attention, Decision, Override, Question, Record, Submission, Work
from judge.model.decision import MARKING
from judge.support.messages import Message


class Policy(Record, frozen=True):
    settings: Assignment
    problems: tuple[str, ...]
    knows_times: bool = False  # the learning system records when work came


class Ruling(Record, frozen=True):
    work: Work
    overrides: dict[str, Override]  # what holds, by problem
    listed: list[Override]  # the decisions as they were made
    entries: dict[str, list[Entry]]  # by problem, the latest first
    attention: list[Attention]
    undated: list[str]  # the problems that have no program yet, and whose lateness will be needed
    marking: list[Decision] = []  # those that hold, without their ties to files

    @property
    def is_excused(self) -> bool:
        return "" in self.overrides and bool(self.overrides[""].excuse)


def ruling_on(
    work: Work, decisions: Sequence[Decision], policy: Policy, given_away: Collection[str] = ()
) -> Ruling:
    """`decisions` are the student's, the earliest first. `given_away` are paths that others now use."""
    made, decisions = [each for each in decisions if each.kind != "drop"], undropped(decisions)
    set_aside = rows_set_aside(work, decisions)
    aside = {each for row in set_aside for each in row}
    holding = [each for each in decisions if each not in aside]
    overrides = _overrides(holding)
    entries, undated = {}, []
    questions = list(_open_questions(work, overrides, policy.problems, given_away))
    last_attempt = max((each.earlier_attempts for each in work.found.submissions), default=0)
    for problem in policy.problems:
        row = overrides.get(problem, Override(work.student, problem))
        lateness = Lateness(policy.settings, policy.knows_times, overrides, problem)
        named = work.named.get((problem, row.file))
        own = [each for each in work.found.submissions if each.problem == problem]
        own = [named.submission] if named and named.submission else own
        own = [replace(each, encoding=row.encoding) if each.files else each for each in own]
        if own:
            entries[problem] = list(lateness.competing(own, last_attempt))
        elif (
            row.score is None
            and work.latest
            and lateness.is_doubtful(work.latest)
            and any(problem in q.bears_on for q in questions)
        ):
            undated.append(problem)
    attention = [
        replace(item, holds_up=() if row[0].problem else policy.problems)
        for row in set_aside
        if row[0].problem in ("", IGNORE, *policy.problems)
        for item in [question_about(row, work, decisions)]
    ]
    attention += _gathered(work.student, questions, [each for each in policy.problems if each not in entries])
    if work.twin and not any(row.accept for row in overrides.values()):
        unscored = [p for p in entries if p not in overrides or overrides[p].score is None]
        attention += (
            [_about_twin(work, {p: entries[p][0].submission.file for p in unscored})] if unscored else []
        )
    overrides = {key: _with_whole_path(row, work) for key, row in overrides.items()}
    listed = _listed([d for d in made if d.row or d.kind not in MARKING], set(made).difference(holding))
    marking = [replace(d, seen=frozenset(), about=frozenset()) for d in holding if d.kind in MARKING]
    return Ruling(work, overrides, listed, entries, attention, undated if work.student else [], marking)


def alone(submission: Submission, ruling: Ruling, policy: Policy) -> Ruling:
    """As if it were the student's only work."""
    problem = submission.problem
    encoding = ruling.overrides[problem].encoding if problem in ruling.overrides else ""
    own = replace(submission, encoding=encoding)
    entry = next((each for each in ruling.entries.get(problem, ()) if each.submission == own), None)
    entry = entry or Lateness(policy.settings, policy.knows_times, ruling.overrides, problem).entry(
        own, False
    )
    return replace(ruling, entries={problem: [entry]}, listed=[], attention=[], undated=[])


def paths_used(ruling: Ruling) -> Iterator[str]:
    """Those that the student's decisions take into their work."""
    for problem, row in ruling.overrides.items():
        if row.file:
            yield row.file
            yield from (path for entry in ruling.entries.get(problem, ()) for path in entry.submission.paths)


def _overrides(holding: Sequence[Decision]) -> dict[str, Override]:
    rows: dict[str, list[Override]] = {}
    for each in holding:
        if each.problem != IGNORE and each.kind not in (
            "withdraw",
            "answer",
            *MARKING,
        ):  # those apply elsewhere
            rows.setdefault(each.problem, []).append(as_override(each))
    return {
        problem: replace(row, adjust=_summed(row.adjust))
        for problem in rows
        for row in [joined(rows[problem])]
    }


def _summed(adjust: str) -> str:
    """Points, and then a share."""
    sums = {
        unit: Fraction(0) for unit in ("", "%") if any(t.endswith("%") == bool(unit) for t in adjust.split())
    }
    for term in adjust.split():
        sums["%" * term.endswith("%")] += Fraction(term.removesuffix("%"))
    return " ".join(f"{float(size):+.15g}{unit}" for unit, size in sums.items())


def _with_whole_path(row: Override, work: Work) -> Override:
    return replace(row, file=named.path) if (named := work.named.get((row.problem, row.file))) else row


def _open_questions(
    work: Work, overrides: dict[str, Override], problems: Sequence[str], given_away: Collection[str]
) -> Iterator[Question]:
    """One goes when its file is made a program, or when every problem that it bears on is settled."""
    settled = {problem for problem, row in overrides.items() if row.settles}
    named = [
        work.named[key] for problem, row in overrides.items() if (key := (problem, row.file)) in work.named
    ]
    used = {path for each in named if each.submission for path in each.submission.paths}.union(given_away)
    asked = {question.path for question in work.found.questions}
    # A document that was nobody's is the student's now, and may hold their other problems too.
    lacking = frozenset(problems) - {each.problem for each in work.found.submissions}
    taken = [
        Question(each.path, "", _DOCUMENT, lacking)
        for each in named
        if each.is_taken and each.path not in asked
    ]
    for question in (*work.found.questions, *taken):
        bears_on = question.bears_on - settled
        is_named = any(each.path == question.path for each in named)
        if bears_on and question.path not in used and not (is_named and bears_on.isdisjoint(lacking)):
            yield replace(question, bears_on=bears_on)


_DOCUMENT = Message("This may hold the other problems too. Give a score for each, or ignore it.")


def _gathered(student: str, questions: Sequence[Question], lacking: Sequence[str]) -> list[Attention]:
    """An item for each reason. A file that names no problem holds up those that have no program."""
    items: dict[tuple[str, Message], list[Question]] = {}
    for question in questions:
        items.setdefault((question.problem, question.reason), []).append(question)
    return [
        Attention(
            student,
            problem,
            tuple(dict.fromkeys(question.path for question in own if question.path)),
            reason,
            holds_up=() if problem else tuple(p for p in lacking if any(p in q.bears_on for q in own)),
        )
        for (problem, reason), own in items.items()
    ]


def _about_twin(work: Work, files: dict[str, str]) -> Attention:
    why = Message(
        "{} handed in the same files, and was not in the download that brought these. If this is that "
        "student under a new name, write yes under `withdraw` for {} in overrides.csv, "
        "and move that student's other rows to the new name. "
        "If it is another student, write yes under `accept` for {}.",
        *(work.twin, work.twin, work.student),
    )
    return Attention(work.student, "", tuple(files.values()), why, holds_up=tuple(files), twin=work.twin)


def _listed(decisions: Sequence[Decision], aside: Collection[Decision]) -> list[Override]:
    last = {
        (each.problem, each.kind, each.group, each.criterion): each for each in decisions if each not in aside
    }
    rows: dict[object, list[Override]] = {}
    for each in decisions:
        row = replace(as_override(each), author=each.author)
        if each in aside:
            row = replace(row, state="set aside")
        elif (
            not each.adds_up and last[each.problem, each.kind, each.group, each.criterion].value != each.value
        ):
            row = replace(row, state="replaced")
        rows.setdefault(
            (
                row_of(each) if each.row else (each.author, each.kind, each.problem, each.value, each.group),
                row.state,
            ),
            [],
        ).append(row)
    return list(map(joined, rows.values()))

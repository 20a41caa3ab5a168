"""From one student's attempts and overrides to what is graded and what needs attention."""

from collections.abc import Collection, Sequence

from judge.intake import reasons
from judge.intake.programs.sorting import Doubt, Sorted
from judge.messages import Message
from judge.model import Attention, File, Handin, Source

# The teacher hears of these even when every problem has its program: better work may lie in them.
_ALWAYS_LISTED = (
    *(reasons.LINK, reasons.UNREADABLE, reasons.CLOSED_ARCHIVE),
    *(reasons.BROKEN_ARCHIVE, reasons.UNSAFE_ARCHIVE, reasons.HUGE_ARCHIVE),
)


def handin_of(attempts: Sequence[Sorted], index: int, problem: str, entry: File, source: Source) -> Handin:
    """`attempts` has the latest first."""
    delivery = attempts[index].delivery
    earlier = len(attempts) - 1 - index
    return Handin(
        delivery.student.id, problem, entry.path, source, delivery.late, delivery.submitted_at, earlier
    )


def settle(
    attempts: Sequence[Sorted], problems: Sequence[str], decided: Collection[str], chosen: Collection[str]
) -> tuple[list[Handin], list[Attention]]:
    """`decided` has the problems that overrides settle, and `chosen` the paths that they name."""
    handins = []
    doubts: list[Doubt] = []
    undecided = list(problems)
    for index, attempt in enumerate(attempts):
        unplaced = [e for doubt in doubts if not (doubt.problem or doubt.is_minor) for e in doubt.entries]
        for problem, (entry, source) in attempt.programs.items():
            if problem not in undecided:
                continue
            later = [e for d in doubts if d.problem == problem and not d.is_minor for e in d.entries]
            if later or unplaced:
                doubts.append(Doubt([entry, *later, *unplaced], reasons.SUPERSEDED, problem))
            else:
                handins.append(handin_of(attempts, index, problem, entry, source))
        doubts += [d for d in attempt.doubts if undecided and d.problem in ("", *undecided)]
        done = attempt.programs.keys() | {d.problem for d in attempt.doubts if d.reason == reasons.SEVERAL}
        undecided = [problem for problem in undecided if problem not in done]
    graded = {handin.problem for handin in handins}
    doubts = [doubt for doubt in doubts if doubt.problem not in decided]
    for doubt in doubts:
        doubt.entries = [entry for entry in doubt.entries if entry.path not in chosen]
    doubts = [doubt for doubt in doubts if doubt.entries]
    return handins, _listed(attempts[0].delivery.student.id, doubts, problems, graded, decided)


def _listed(
    student: str, doubts: list[Doubt], problems: Sequence[str], graded: set[str], decided: Collection[str]
) -> list[Attention]:
    missing = set(problems) - graded - set(decided)
    if decided and not missing:
        return []
    contested = {doubt.problem for doubt in doubts if doubt.reason in (reasons.SEVERAL, reasons.SUPERSEDED)}
    has_more = bool(graded or decided) or not all(doubt.is_minor for doubt in doubts)
    listed: dict[tuple[str, Message], list[str]] = {}
    for doubt in doubts:
        problem, reason = doubt.problem, doubt.reason
        if problem in graded or not (problem or missing):
            if not (doubt.is_program or reason in _ALWAYS_LISTED):
                continue
            problem, reason = "", reasons.SPARE if doubt.is_program else reason
        elif reason == reasons.NOT_SOURCE and (problem in contested or not missing - contested):
            continue
        if not (doubt.is_minor and has_more):
            listed.setdefault((problem, reason), []).extend(entry.path for entry in doubt.entries)
    return [Attention(student, problem, tuple(files), reason) for (problem, reason), files in listed.items()]

"""A decision belongs to the work that it was made for. When that changes, the teacher is asked."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from functools import reduce
from operator import or_
from typing import Any

from msgspec.structs import replace

from judge.model import IGNORE, Attention, Decision, Override, Stake, Work
from judge.model.decision import ABOUT_THE_WORK
from judge.support.cache import digest
from judge.support.messages import Message

MARK = re.compile(r" ?\[work [0-9a-f]{6}\]")  # in a reason, it confirms the row for that work


def stake_of(decision: Decision, work: Work, decisions: Iterable[Decision]) -> Stake:
    """What the decision is about now. `decisions` are the student's."""
    stakes = [stake for problem, stake in work.found.stakes.items() if decision.problem in ("", problem)]
    if decision.kind == "file" and (named := work.named.get((decision.problem, decision.value))):
        stakes.append(Stake(*[frozenset([named.fingerprint] if named.fingerprint else [])] * 2))
    if decision.kind == "days_late" and int(decision.value):
        stakes.append(Stake(*[extensions_under(decision, decisions)] * 2))
    return reduce(or_, stakes, Stake())


def extensions_under(decision: Decision, decisions: Iterable[Decision]) -> frozenset[str]:
    """Days are counted from a deadline, so another extension makes them doubtful, as other work would."""
    return frozenset(
        each.value
        for each in decisions
        if each.kind == "due" and ("" in (each.problem, decision.problem) or each.problem == decision.problem)
    )


def holds(decision: Decision, work: Work, decisions: Iterable[Decision]) -> bool:
    """Nothing at stake is new to it, and nothing that it was about is gone."""
    if decision.kind not in ABOUT_THE_WORK or decision.program:
        return True
    stake = stake_of(decision, work, decisions)
    is_gone = _is_gone(decision, work) and decision.problem != IGNORE
    return stake.files <= decision.seen and decision.about <= stake.around and not is_gone


def rows_set_aside(work: Work, decisions: Sequence[Decision]) -> list[list[Decision]]:
    """A row is set aside whole, but for what is the student's whatever they hand in."""
    rows: dict[object, list[Decision]] = {}
    for each in decisions:
        if each.kind in ABOUT_THE_WORK or each.kind == "comment":
            rows.setdefault(row_of(each), []).append(each)
    return [row for row in rows.values() if not all(holds(each, work, decisions) for each in row)]


def dropping(row: Sequence[Decision]) -> Decision:
    """Undoing would not do for a row of a file, which says it again."""
    return Decision(row[0].student, row[0].problem, "drop", " ".join(map(_name_of, row)))


def undropped(decisions: Sequence[Decision]) -> list[Decision]:
    dropped = {name for each in decisions if each.kind == "drop" for name in each.value.split()}
    return [each for each in decisions if each.kind != "drop" and not (dropped and _name_of(each) in dropped)]


def _name_of(decision: Decision) -> str:
    """Unlike its id, this stays when its row's reason is edited."""
    return digest(decision.at, decision.kind, decision.criterion, decision.value)[:12]


def row_of(decision: Decision) -> object:
    return (decision.author, decision.problem, decision.row) if decision.row else decision.id


def mark_of(row: Sequence[Decision], work: Work, decisions: Sequence[Decision]) -> str:
    now = reduce(or_, (stake_of(each, work, decisions) for each in row))
    return f"[work {digest(sorted(now.files))[:6]}]"


def question_about(row: Sequence[Decision], work: Work, decisions: Sequence[Decision]) -> Attention:
    written, problem = joined(map(as_override, row)), row[0].problem
    about = [each for each in work.found.stakes if problem in ("", each)]
    paths = [question.path for question in work.found.questions if not question.bears_on.isdisjoint(about)]
    for each in about:
        latest = next((found for found in work.found.submissions if found.problem == each), None)
        paths += [*latest.paths, *(latest.choice.files if latest.choice else ())] if latest else []
    paths += [named.path] if (named := work.named.get((problem, written.file))) else []
    item = Attention(
        work.student,
        "" if problem == IGNORE else problem,
        tuple(dict.fromkeys(paths)),
        Message(""),
        set_aside=written,
    )
    if not row[0].row:  # it was made in the browser
        why = Message("This work has changed since your decision was made. Keep the decision or drop it.")
        return replace(item, reason=why)
    if any(_is_gone(each, work) for each in row):
        why = Message(
            "The file {} that your override names is gone. Change or delete that row.", written.file
        )
        return replace(item, reason=why)
    mark = mark_of(row, work, decisions)
    if all(
        holds(replace(each, about=each.about - extensions_under(each, decisions)), work, ()) for each in row
    ):
        why = Message(
            "An extension has changed since you gave days_late. How late is the work now? "
            "Change that row, or confirm it with this one: {}",
            _confirming(row[0], mark),
        )
        return replace(item, reason=why, mark=mark, asks_days=True)
    why = Message(
        "This work has changed since your override was written. "
        "Delete that row, or confirm it with this one: {}",
        _confirming(row[0], mark),
    )
    return replace(item, reason=why, mark=mark)


def _is_gone(decision: Decision, work: Work) -> bool:
    return decision.kind == "file" and (decision.problem, decision.value) not in work.named


def _confirming(decision: Decision, mark: str) -> str:
    """Its row as a line to add to the file, with the mark in its reason."""
    cells = dict(decision.row)
    cells["reason"] = f"{MARK.sub('', decision.reason).strip()} {mark}".strip()
    line = io.StringIO()
    csv.writer(line).writerow(cells.values())
    return line.getvalue().strip()


def as_override(decision: Decision) -> Override:
    kind, text = decision.kind, decision.value
    cells: dict[str, Any] = {
        kind: float(text) if kind == "score" else int(text) if kind == "days_late" else text
    }
    if kind == "withdraw":
        cells = {"withdraw": "yes", "file": text}
    if kind == "mark":
        cells = {"marks": ((decision.criterion, float(text)),)}
    cells["group"] = decision.group or dict(decision.row).get("group", "")  # or the teacher's own column
    others = tuple(cell for cell in decision.row if cell[1] and cell[0] not in Override.__struct_fields__)
    return Override(decision.student, decision.problem, reason=decision.reason, others=others, **cells)


def joined(rows: Iterable[Override]) -> Override:
    """The earliest comes first. Adjustments and comments add up; of the rest, the later holds."""
    rows = list(rows)
    cells = {
        field: value
        for row in rows
        for field in Override.__struct_fields__
        if (value := getattr(row, field)) not in ("", None, ())
    }
    cells["adjust"] = " ".join(row.adjust for row in rows if row.adjust)
    cells["marks"] = tuple(dict(mark for row in rows for mark in row.marks).items())
    for field, separator in ("comment", "\n"), ("reason", "; "):
        cells[field] = separator.join(filter(None, dict.fromkeys(getattr(row, field) for row in rows)))
    return replace(rows[0], **cells)

"""How far marking has come, its settings, and the history with its undo."""

from functools import partial

import yaml
from msgspec.structs import replace

from judge.course.assignment import ASSIGNMENT
from judge.course.decisions.overrides import checked_rubrics
from judge.course.gradebook.marks import Marking
from judge.model import IGNORE, Assignment
from judge.serve.marking.changes import may_undo, require_seen, take_last_step
from judge.serve.marking.pile import Pile, handle_of, work_out
from judge.serve.refusal import Refusal, not_for_this_account
from judge.serve.web.marking.common import marking_page
from judge.serve.web.marking.questions import open_questions
from judge.serve.web.visit import Reply, Visit
from judge.support.messages import Message
from judge.support.yamlfile import parse_yaml

_DECISIONS_A_PAGE = 100


def _rubric_text(settings: Assignment) -> str:
    text = yaml.safe_dump(settings.rubric, allow_unicode=True, sort_keys=False) if settings.rubric else ""
    return text.replace(".0\n", "\n").strip()


def overview(visit: Visit) -> Reply:
    served = visit.served
    if later := visit.once_ready(partial(work_out, served), overview):
        return later
    groups, others = open_questions(served)
    rows = map(served.row, served.students)
    return marking_page(
        visit,
        "overview.html",
        piles=[Pile(served, problem) for problem in served.problems],
        questions=len(groups) + len(others),
        requests=[(row.student.id, cell) for row in rows for cell in row.cells if cell.marks.awaits_reply],
        rubric=_rubric_text(served.settings),
    )


def change_rubric(visit: Visit) -> Reply:
    served = visit.served
    require_seen(visit.value("seen"), _rubric_text(served.settings), "rubric")
    indented = "".join(f"  {line}\n" for line in visit.value("rubric").splitlines())
    with visit.beside("rubric"):
        rubric = parse_yaml(f"rubric:\n{indented}".encode(errors="replace"), Assignment, ASSIGNMENT).rubric
        checked_rubrics(replace(served.settings, rubric=rubric), list(served.problems), ASSIGNMENT)
        served.amend(rubric=rubric)
    return visit.go(visit.here("mark"), "show")


def hide_names(visit: Visit) -> Reply:
    visit.served.record.keep_fact("names hidden", bool(visit.value("hide")))
    return visit.go(visit.here("mark"), "show")


def history(visit: Visit) -> Reply:
    served, start = visit.served, visit.whole_number("start", 10**8)
    entries = served.record.history(start, _DECISIONS_A_PAGE + 1)
    return marking_page(
        visit,
        "history.html",
        entries=[
            (made, undoing, may_undo(visit.user, made)) for made, undoing in entries[:_DECISIONS_A_PAGE]
        ],
        remarks=Marking(served.classroom.decisions_of(""), served.settings).remarks,
        more=start + _DECISIONS_A_PAGE if entries[_DECISIONS_A_PAGE:] else 0,
    )


def undo(visit: Visit) -> Reply:
    """The `decision` that is named, or else all of this marker's last step. That work is then shown."""
    served, author, named = visit.served, visit.user.author, visit.value("decision")
    standing = served.classroom.decisions
    if named:
        step = [each for each in standing if str(each.id) == named]
        require_seen(named, named if step else "gone")
    elif not (step := take_last_step(served, visit.session)):
        raise Refusal(422, Message("You have nothing to undo."))
    if not all(may_undo(visit.user, each) for each in step):
        raise not_for_this_account()
    # A remark that other programs have taken up stays, since nothing could bring it back to them.
    rest = [each for each in standing if each not in step]
    needed = {d.group for d in rest if d.kind == "note"} - {d.group for d in rest if d.kind == "remark"}
    undone = [each for each in step if not (each.kind == "remark" and each.group in needed)]
    if named and not undone:
        raise Refusal(422, Message("Programs have this comment. Delete it for everyone on a program’s page."))
    for each in undone:
        served.undo(each, author)
    last = max(step, key=lambda each: each.id)
    if named and visit.value("work"):
        parts = "mark", visit.problem().id, visit.value("work")
    elif named or last.kind == "remark":
        return visit.go(visit.here("history", start=visit.value("start")), "show")
    elif (
        last.student not in served.students
        or last.problem in ("", IGNORE)
        or served.row(last.student).attention
    ):
        return visit.go(visit.here("questions"), "show")
    else:
        parts = "mark", last.problem, handle_of(served, last.student)
    return visit.go(visit.here(*parts), "show")

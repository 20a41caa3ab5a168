"""One program's marks and comments, the next one, and a group of alike ones."""

import secrets
from fractions import Fraction
from functools import partial

from msgspec.structs import replace

from judge.course.decisions.overrides import read_points, values_in
from judge.course.gradebook import grades
from judge.course.gradebook.grades import Cell
from judge.course.gradebook.marks import rubric_of
from judge.model import Decision, GradedSubmission
from judge.model.decision import MARKING, Kind
from judge.pages import highlight, views
from judge.pages.views import WorkView
from judge.serve.marking.changes import decisions_on, may_undo, remarks_of, require_seen, stamp_of
from judge.serve.marking.pile import Leases, Pile, handle_of, work_out
from judge.serve.refusal import Refusal
from judge.serve.served import Served
from judge.serve.web.marking.common import decide, marking_page, student_of, text_of
from judge.serve.web.paging import Paged
from judge.serve.web.visit import Reply, Visit
from judge.support.messages import Message

_MEMBERS_A_PAGE = 40
_FIELDS: dict[Kind, Message] = {
    "score": Message("Score"),
    "adjust": Message("Adjustment"),
    "days_late": Message("Days late"),
    "encoding": Message("Encoding"),
}


def _view(served: Served, student: str, problem: str) -> WorkView:
    [row] = grades.rows(served.results_of(student))
    cell = next(each for each in row.cells if each.problem == problem)
    listings = highlight.listings(cell.submission.sources) if cell.submission else []
    return views.work(
        served.problems[problem], served.tests[problem], cell, listings, "all", for_teacher=True
    )


def program_page(visit: Visit) -> Reply:
    if later := visit.once_ready(partial(work_out, visit.served), program_page):
        return later
    served, problem, student = visit.served, visit.problem().id, student_of(visit)
    pile, leases = Pile(served, problem), Leases(served, visit.session, visit.at)
    leases.take(problem, student, visit.user.author)
    said = [each for each in decisions_on(served, student, problem) if each.kind not in MARKING]
    work = _view(served, student, problem)
    program = work.cell.submission and work.cell.submission.digest
    return marking_page(
        visit,
        "program.html",
        student=student,
        work=work,
        pile=pile,
        group=pile.group_of(student),
        holder=leases.of_others(problem).get(student),
        stamp=stamp_of(served, student, problem),
        remarks=remarks_of(served, problem),
        said=[(each, may_undo(visit.user, each)) for each in said],
        was_marked=any(each.program not in ("", program) for each in decisions_on(served, student, problem)),
    )


def next_program(visit: Visit) -> Reply:
    """The next that is unmarked and that no other marker has. Without a rubric, simply the next."""
    if later := visit.once_ready(partial(work_out, visit.served), next_program):
        return later
    served, problem = visit.served, visit.problem().id
    pile, leases = Pile(served, problem), Leases(served, visit.session, visit.at)
    if visit.user.role == "staff":  # several may have come in by the teacher's link
        leases.end_earlier_ones_of(visit.user.author)
    current = student_of(visit) if visit.value("work") else ""
    taken, pieces = leases.of_others(problem), pile.after(current)
    if rubric_of(problem, served.settings):
        pieces = [each for each in (*pieces, *pile.before(current)) if each.cell.state == "unmarked"]
        pieces.sort(key=lambda each: each.student != leases.own(problem))
    if not (student := next((each.student for each in pieces if each.student not in taken), "")):
        if not current and (holders := sorted({taken[each.student] for each in pieces})):
            why = Message("What is left is open with {}, for up to 20 minutes.", ", ".join(holders))
            raise Refusal(409, why)
        return visit.go(visit.here("mark"), "show")
    leases.take(problem, student, visit.user.author)
    return visit.go(visit.here("mark", problem, handle_of(served, student)), "show")


def _seen(visit: Visit) -> tuple[str, Cell]:
    """The student, and their work, which is still as the page showed it."""
    served, problem, student = visit.served, visit.problem().id, student_of(visit)
    require_seen(visit.value("seen"), stamp_of(served, student, problem))
    return student, next(each for each in served.row(student).cells if each.problem == problem)


def _program_in(cell: Cell) -> GradedSubmission:
    if not cell.submission:
        raise Refusal(409, Message("There is no program here to mark."))
    return cell.submission


def _again(visit: Visit) -> Reply:
    return visit.go(visit.here("mark", visit.value("problem"), visit.value("work")), "show")


def mark(visit: Visit) -> Reply:
    """A mark that is emptied is undone. With `finish` the empty ones are full, and the next program comes."""
    (student, cell), finishes, made = _seen(visit), bool(visit.value("finish")), []
    emptied = []
    for criterion in cell.marks.criteria:
        field = f"mark {criterion.name}"
        with visit.beside(field):
            text = visit.value(field).strip()
            points = text and read_points(Message("{}", criterion.name), text, criterion.most)
        is_emptied = field in visit.form and not points
        if is_emptied:
            emptied.append(criterion.name)
        if finishes and not points and (is_emptied or not criterion.mark):
            points = f"{float(criterion.most):.15g}"
        if points and not (criterion.mark and Fraction(criterion.mark.value) == Fraction(points)):
            program = _program_in(cell).digest
            made.append(
                Decision(student, cell.problem, "mark", points, criterion=criterion.name, program=program)
            )
    for each in decisions_on(visit.served, student, cell.problem):
        is_its_mark = each.kind == "mark" and cell.submission and each.program == cell.submission.digest
        if is_its_mark and each.criterion in emptied and not finishes:
            visit.served.undo(each, visit.user.author)
    decide(visit, *made)
    return next_program(visit) if finishes else _again(visit)


def _remark_in_form(visit: Visit, group: str) -> Decision:
    problem, criterion, text = visit.problem().id, visit.value("criterion"), visit.value("points").strip()
    rubric, points = rubric_of(problem, visit.served.settings), ""
    if text:
        if criterion not in rubric:
            raise Refusal(422, Message("Choose the criterion that loses these points."), field="criterion")
        with visit.beside("points"):
            points = read_points(Message("Points off"), text.lstrip("-−"), rubric[criterion])
    text, criterion = text_of(visit, "text"), criterion if points else ""
    return Decision("", problem, "remark", text, group=group, criterion=criterion, points=points)


def _remark_seen(visit: Visit) -> Decision:
    """A form names one by its last change, so none is used or changed in a wording that was not shown."""
    found = {str(each.id): each for each in remarks_of(visit.served, visit.problem().id)}
    require_seen(visit.value("remark"), visit.value("remark") if visit.value("remark") in found else "gone")
    return found[visit.value("remark")]


def _wording(visit: Visit) -> tuple[list[Decision], Decision]:
    """Any new remark, and the note that the form asks for, which is still nobody's."""
    blank = Decision("", visit.problem().id, "note", "")
    if visit.value("remark"):
        return [], replace(blank, group=_remark_seen(visit).group)
    new = _remark_in_form(visit, secrets.token_hex(4))
    if new.points or visit.value("keep"):
        return [new], replace(blank, group=new.group)
    return [], replace(blank, value=new.value)


def comment(visit: Visit) -> Reply:
    """A remark that is on that line already is taken off it."""
    (student, cell), (new, note) = _seen(visit), _wording(visit)
    problem = _program_in(cell).problem
    [whole] = (s for s in visit.served.results_of(student).submissions if s.problem == problem)
    line, names = visit.whole_number("line", highlight.SHOWN_LINES), list(whole.sources)
    file = names[visit.whole_number("file", len(names) - 1)] if line else ""
    there = [
        n.made
        for n in cell.marks.notes
        if (n.made.group, n.made.file, n.made.line) == (note.group, file, line)
    ]
    if note.group and there:
        visit.served.undo(there[0], visit.user.author)
    else:
        decide(visit, *new, replace(note, student=student, program=whole.digest, file=file, line=line))
    return _again(visit)


def change_remark(visit: Visit) -> Reply:
    old = _remark_seen(visit)
    is_deleted = visit.value("delete")
    decide(
        visit,
        Decision("", old.problem, "remark", "", group=old.group)
        if is_deleted
        else _remark_in_form(visit, old.group),
    )
    return _again(visit)


def decide_more(visit: Visit) -> Reply:
    """Those decisions that a row of overrides.csv could hold."""
    (student, cell), made = _seen(visit), []
    reason = text_of(visit, "reason", is_needed=False)
    for kind, label in _FIELDS.items():
        with visit.beside(kind):
            values = values_in(label, kind, visit.value(kind).strip())
        made += [Decision(student, cell.problem, kind, value, reason) for value in values]
    for field, problem in ("comment", cell.problem), ("overall", ""):
        if text := text_of(visit, field, is_needed=False):
            made.append(Decision(student, problem, "comment", text, reason))
    if text := text_of(visit, "reply", is_needed="reply" in visit.form):
        made.append(Decision(student, cell.problem, "reply", text))
    if not made:
        raise Refusal(422, Message("Write something first."))
    decide(visit, *made)
    return _again(visit)


def group(visit: Visit) -> Reply:
    if later := visit.once_ready(partial(work_out, visit.served), group):
        return later
    served, problem, student = visit.served, visit.problem().id, student_of(visit)
    if not (found := Pile(served, problem).group_of(student)):
        raise Refusal(404)
    likeness, pieces = found
    paged = Paged(visit, pieces, _MEMBERS_A_PAGE)
    return marking_page(
        visit,
        "group.html",
        problem=problem,
        student=student,
        likeness=likeness,
        size=len(pieces),
        members=[
            (each.student, handle_of(served, each.student), _view(served, each.student, problem))
            for each in paged.rows
        ],
        more=paged.next,
        remarks=remarks_of(served, problem),
    )


def comment_on_group(visit: Visit) -> Reply:
    """Each member is ticked with the digest of the program that was shown. A comment overwrites nothing."""
    served, problem, notes = visit.served, visit.problem().id, []
    ticked = {
        key.removeprefix("member "): seen for key, seen in visit.form.items() if key.startswith("member ")
    }
    if not ticked:
        raise Refusal(422, Message("Tick the programs that should get this comment."))
    new, note = _wording(visit)
    for handle, seen in ticked.items():
        student = student_of(visit, handle)
        cell = next(each for each in served.row(student).cells if each.problem == problem)
        require_seen(seen, _program_in(cell).digest)
        if not (note.group and any(each.made.group == note.group for each in cell.marks.notes)):
            notes.append(replace(note, student=student, program=seen))
    decide(visit, *new, *notes)
    return visit.go(
        visit.here("mark", problem, visit.value("work"), "group", start=visit.value("start")), "show"
    )

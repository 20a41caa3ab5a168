"""What needs attention: the groups that one answer settles, and then each other item."""

from collections import defaultdict
from typing import NamedTuple

from msgspec.structs import replace

from judge.course.decisions.deciding import require_file
from judge.course.decisions.overrides import values_in
from judge.course.gradebook import grades
from judge.course.gradebook.answers import answers_in
from judge.course.gradebook.holding import as_override, dropping, joined, rows_set_aside, undropped
from judge.model import IGNORE, Attention, Decision, TestResult, TestSummary
from judge.model.decision import ABOUT_THE_WORK
from judge.pages.attention import Attending, Item
from judge.serve.marking.changes import require_seen, stamp_of
from judge.serve.refusal import Refusal, not_for_this_account
from judge.serve.served import Served
from judge.serve.web.marking.common import decide, marking_page, text_of
from judge.serve.web.paging import Paged
from judge.serve.web.visit import Reply, Visit, attachment
from judge.support.cache import digest
from judge.support.messages import Message

_GROUPS_A_PAGE, _ITEMS_A_PAGE, _EXAMPLES = 10, 20, 3


class Doubted(NamedTuple):
    student: str
    test: TestSummary
    result: TestResult


class Question(NamedTuple):
    """The items that one answer settles."""

    id: str
    about: Attention  # its first item
    size: int
    examples: list[Doubted]


def open_questions(served: Served) -> tuple[list[list[Attention]], list[str]]:
    """The groups, the largest first, and the students who have other items. The empty id is nobody."""
    groups, others = defaultdict(list), []
    for row in map(served.row, served.students):
        for item in row.attention:
            groups[item.group].append(item)
        if any(not item.group for item in row.attention) or any(c.state == "error" for c in row.cells):
            others.append(row.student.id)
    groups.pop("", None)
    nobody = [""] if served.standing.ruling("").attention else []
    return sorted(groups.values(), key=len, reverse=True), nobody + others


def _items(served: Served, student: str) -> dict[str, Item]:
    """By a key that changes with the question and with what is known of the student."""
    results = served.results_of(student) if student else served.standing.nobodys_results(served.grading)
    items, stamp = Attending(results, grades.rows(results)).items_of[student], stamp_of(served, student)
    return {digest(each.attention, stamp): each for each in items if not each.attention.group}


def _group(served: Served, items: list[Attention]) -> Question:
    examples, first = [], items[0]
    for item in items[:_EXAMPLES]:
        own = (
            t
            for s in served.results_of(item.student).submissions
            if s.problem == item.problem
            for t in s.tests
        )
        doubted = [test for test in own if test.group == first.group] or list(
            _in_other_attempts(served, item)
        )
        examples += [
            Doubted(item.student, served.tests[item.problem][t.name], t) for t in doubted[:_EXAMPLES]
        ]
    # One from each program comes before a second from any.
    firsts = list({each.student: each for each in reversed(examples)}.values())[::-1]
    examples = [*firsts, *(each for each in examples if each not in firsts)][:_EXAMPLES]
    return Question(first.group, first, len({(each.student, each.problem) for each in items}), examples)


def _in_other_attempts(served: Served, item: Attention) -> list[TestResult]:
    attempts = (each for each in served.submissions_of(item.student) if each.problem == item.problem)
    graded = (s for each in attempts for s in served.results_of(item.student, each).submissions)
    return [test for each in graded for test in each.tests if test.group == item.group]


def questions(visit: Visit) -> Reply:
    served = visit.served
    if later := visit.once_ready(served.row, questions):
        return later
    groups, others = open_questions(served)
    paged = Paged(visit, others, _ITEMS_A_PAGE)
    return marking_page(
        visit,
        "questions.html",
        groups=[_group(served, items) for items in groups[:_GROUPS_A_PAGE]],
        group_count=len(groups),
        items={key: item for student in paged.rows for key, item in _items(served, student).items()},
        more=paged.next,
    )


def file(visit: Visit) -> Reply:
    """Such as a document, which must be read before it can be scored."""
    served, student = visit.served, visit.value("student") and visit.named_student()
    fits = (each for _, each in served.classroom.files_called(student, visit.value("path")) if each.hash)
    if not (found := next(fits, None)):
        raise Refusal(404, Message("The record does not hold this file. Open it in the download."))
    return attachment(served.record.file(found.hash), found.parts[-1])


def answer(visit: Visit) -> Reply:
    served, group, said = visit.served, visit.value("group"), visit.value("answer")
    if later := visit.once_ready(served.row, answer):
        return later
    require_seen("", answers_in(served.classroom.decisions_of("")).get(group, ""))
    if said not in ("right", "wrong") or all(items[0].group != group for items in open_questions(served)[0]):
        raise Refusal(409, Message("There is no such question."))
    decide(visit, Decision("", "", "answer", said, group=group))
    return visit.go(visit.here("questions"), "show")


def settle(visit: Visit) -> Reply:
    served, student = visit.served, visit.value("student") and visit.named_student()
    items, key = _items(served, student), visit.value("item")
    require_seen(key, key if key in items else "gone")
    about, action = items[key].attention, visit.value("way")
    made: list[Decision]
    if action in ("keep", "drop") and about.set_aside:
        made = _kept_or_dropped(served, about, keeps=action == "keep")
    elif action == "accept" and student:
        made = [Decision(student, problem, "accept", "yes") for problem in about.holds_up or [about.problem]]
    elif action == "withdraw" and about.twin:
        if visit.user.role != "teacher":
            raise not_for_this_account()
        made = [Decision(about.twin, "", "withdraw", "")]
    elif action == "days" and about.asks_days:
        with visit.beside("days_late"):
            [days] = values_in(Message("Days late"), "days_late", text_of(visit, "days_late"))
        made = [Decision(student, about.problem, "days_late", days)]
    else:
        made = _about_a_file(visit, about, action)
    reason = text_of(visit, "reason", is_needed=False)
    decide(visit, *(replace(each, reason=reason or each.reason) for each in made))
    return visit.go(visit.here("questions", start=visit.value("start")), "show")


def _kept_or_dropped(served: Served, about: Attention, *, keeps: bool) -> list[Decision]:
    """One that is kept is made again, for the work as it is now."""
    decisions = undropped(served.classroom.decisions_of(about.student))
    rows = rows_set_aside(served.standing.ruling(about.student).work, decisions)
    row = next(each for each in rows if joined(map(as_override, each)) == about.set_aside)
    row = [each for each in row if each.kind in ABOUT_THE_WORK]
    again = [replace(each, row=()) for each in row] if keeps else []
    for each in again:
        require_file(
            Message("Keep it"),
            each,
            served.classroom,
            [(d.student, d.problem) for d in decisions if d.kind == "score"],
        )
    return [dropping(row), *again]


def _about_a_file(visit: Visit, about: Attention, action: str) -> list[Decision]:
    """It is ignored, or else it gets any owner that it lacks, and is graded or scored."""
    served, number = visit.served, visit.whole_number("file", max(len(about.files) - 1, 0))
    path = about.files[number] if about.files else ""
    if action == "ignore" and path:
        return [Decision(about.student, IGNORE, "file", path)]
    if (owner := about.student or visit.value("owner")) not in served.students:
        raise Refusal(422, Message("Say whose this is."), field="owner")
    scores: list[Decision] = []
    if action.startswith("grade ") and action[6:] in served.problems and path:
        made = [Decision(owner, action[6:], "file", path)]
    else:
        for problem in served.problems:
            with visit.beside(field := f"score {problem}"):
                values = values_in(Message("Score"), "score", visit.value(field).strip())
            scores += [Decision(owner, problem, "score", value) for value in values]
        if not scores:
            raise Refusal(
                422,
                Message("Write something first."),
                field=f"score {about.problem or next(iter(served.problems))}",
            )
        made = [] if about.student else [Decision(owner, each.problem, "file", path) for each in scores]
    if not about.student:  # the page showed nothing of the owner
        settled = served.standing.ruling(owner).overrides
        if any(each.problem in settled and settled[each.problem].settles for each in made):
            why = Message("That student has a chosen file or a score already. Undo that first.")
            raise Refusal(422, why, field="owner")
    for each in made:
        require_file(Message("File"), each, served.classroom, [(d.student, d.problem) for d in scores])
    return [*made, *scores]

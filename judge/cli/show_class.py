"""A class's results, in the terminal."""

from collections import Counter
from pathlib import Path

from judge.batch import TOTAL, Outcome, Plan
from judge.batch.fates import fates_of
from judge.cli.terminal import columns, say, say_some, use_translations_of
from judge.course.folder import overrides_files
from judge.course.gradebook import grades
from judge.course.systems import SYSTEMS
from judge.pages import looser_comparisons, upload_advice, upload_clicks
from judge.pages.term import Term
from judge.pages.wording import marking_command
from judge.support.messages import Message, counted, joined
from judge.support.text import common_length

_MOST_LISTED = 50
_MOST_OUTPUTS = 5


def plan(planned: Plan) -> None:
    standing, every_fate = planned.standing, fates_of(planned.standing)
    names = {student.id: student.name for student in standing.students}
    problems = ", ".join(problem.id for problem in planned.problems)
    say(Message("Problems: {}. Nothing was run or written.", problems))
    if standing.system in SYSTEMS:
        say(Message("Layout: {}.", standing.system))
    for outcome, title in (
        ("graded", Message("To be graded:")),
        ("listed", Message("Needs attention:")),
        ("ignored", Message("Ignored:")),
    ):
        fates = sorted(
            (fate for fate in every_fate if fate.outcome == outcome), key=lambda f: (f.student, f.problem)
        )
        rows = [[f.student, names.get(f.student, ""), f.problem, f.path, f.reason] for f in fates]
        _section(title, rows, most=len(rows))
    absent = [[key, names[key]] for key in sorted(names.keys() - {fate.student for fate in every_fate})]
    _section(Message("Handed in nothing:"), absent, most=len(absent))


def outcome(graded: Outcome) -> None:
    results = graded.results
    use_translations_of(results.problems)
    say(_tally(graded))
    if results.settings.due:
        say(Message("Due {}", results.settings.due))
    moves(graded)
    if graded.outdated:
        say()
        say(
            counted(
                "{} result was made with another version of the judge or of a compiler. "
                "It stands; --fresh would grade it again.",
                "{} results were made with another version of the judge or of a compiler. "
                "They stand; --fresh would grade them again.",
                graded.outdated,
            )
        )
    attention(graded)
    faults = [
        [each.student, each.problem, each.message] for each in results.submissions if each.verdict == "JE"
    ]
    _section(
        Message("Could not be judged, and has no grade yet; mend the cause and run this again:"),
        faults,
        err=True,
    )
    say()
    for advice in looser_comparisons(results):
        say(advice.message)
        rows = [
            [e.student, Message("printed {}, expected {}", *_from_difference(e.output, e.answer))]
            for e in advice.outputs
        ]
        say_some(columns(rows), _MOST_OUTPUTS, indent=2)
    files(graded)


def attention(shown: Outcome) -> None:
    items = shown.results.attention
    rows = [
        [item.student, item.problem, ", ".join(item.files), item.reason] for item in items if not item.group
    ]
    sizes = Counter((item.problem, item.reason) for item in items if item.group)
    rows += [
        [counted("{} program", "{} programs", size), problem, "", reason]
        for (problem, reason), size in sizes.most_common()
    ]
    file = overrides_files(shown.results.settings, shown.out)[0]
    _section(Message("Needs attention; grades that depend on it wait for an answer in {}:", file), rows)
    if sizes:
        say(Message("One row settles a group: its id under `group`, and right or wrong under `answer`."))
    if unmarked := sum(cell.state == "unmarked" for row in grades.rows(shown.results) for cell in row.cells):
        say(counted("{} program is not marked yet.", "{} programs are not marked yet.", unmarked))
    say(Message("To mark, comment and answer questions in your browser, run: {}", marking_command(shown.out)))


def _tally(graded: Outcome) -> Message:
    students, submissions = graded.results.students, graded.results.submissions
    tally = joined(
        [
            counted("{} student", "{} students", len(students)),
            counted("{} submission", "{} submissions", len(submissions)),
        ],
        ", ",
    )
    if unchanged := len(submissions) - graded.graded:
        tally = Message("{} ({} graded, {} unchanged)", tally, f"{graded.graded:,}", f"{unchanged:,}")
    verdicts = Counter(each.verdict for each in submissions).most_common()
    return joined([tally, ", ".join(f"{count:,} {verdict}" for verdict, count in verdicts)], ": ")


def moves(rendered: Outcome) -> None:
    rows = [
        [
            move.student,
            Message("total") if move.problem == TOTAL else move.problem,
            Message("{} -> {}", _grade(move.before), _grade(move.after)),
        ]
        for move in rendered.moves
    ]
    title = (
        Message("Grades that your overrides change:") if rendered.is_first else Message("Grades that moved:")
    )
    _section(title, rows, most=len(rows))


def files(rendered: Outcome) -> None:
    if advice := upload_advice(rendered.results):
        say(advice)
    for number, click in enumerate(upload_clicks(rendered.results, rendered.files), 1):
        say(Message("{}. {}", number, click))
    for path in rendered.files:
        say(str(path))


def _from_difference(output: str, answer: str) -> list[str]:
    """A prompt differs at once, so the end is shown too."""
    start = max(0, common_length(output, answer) - 20)
    rests = ("…" * bool(start) + text.rstrip()[start:] for text in (output, answer))
    return [repr(rest if len(rest) <= 140 else f"{rest[:60]}…{rest[-80:]}") for rest in rests]


def term(added_up: Term, written: list[Path]) -> None:
    waiting = Counter(name for row in added_up.rows for name, e in row.entries.items() if e.state == "waits")
    say(counted("{} student", "{} students", len(added_up.rows)))
    _section(Message("Students whose grades wait:"), [[name, str(count)] for name, count in waiting.items()])
    for path in written:
        say(str(path))


def _grade(score: float | None) -> str:
    return Message("blank") if score is None else f"{score:g}"


def _section(title: Message, rows: list[list[str]], *, err: bool = False, most: int = _MOST_LISTED) -> None:
    if rows:
        say(err=err)
        say(title, err=err)
        say_some(columns(rows), most, indent=2, err=err)

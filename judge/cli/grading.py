"""A teacher's commands."""

from pathlib import Path
from typing import Any, Literal

import click

from judge.cli import options, terminal
from judge.cli.options import EXIT_CODES, FILE, PATH, F, example, source_file
from judge.cli.terminal import columns, progress, say, steps, warn
from judge.cli.usage import lang_option
from judge.support.messages import Message


@click.command(epilog=example("judge problems"))
def problems() -> None:
    """List the bundled problems, with their aliases and limits."""
    from judge.problem.spec import catalogue

    rows = [
        [
            each.id,
            f"{each.limits.time_s:g} s",
            f"{each.limits.memory_mb:g} MB",
            each.titles.get(terminal.translator.locale) or each.titles["en"],
            ", ".join(each.aliases),
        ]
        for each in catalogue()
    ]
    headings = [Message("id"), Message("time"), Message("memory"), Message("title"), Message("aliases")]
    say("\n".join(columns([headings, *rows], right=(1, 2))))


@click.command(
    epilog=example("judge run magicboard solution.cpp", "judge run tests/ Main.java --time-limit 2 --json")
)
@click.argument("problem")
@click.argument("source", type=PATH)
@click.option("--json", "as_json", is_flag=True, help="Print the result as one JSON object.")
@click.option("--junit", type=FILE, metavar="FILE", help="Also write JUnit XML.")
@click.option("--gradescope", type=FILE, metavar="FILE", help="Also write Gradescope's results.json.")
@click.option(
    "--reveal",
    type=click.Choice(["none", "first", "all"], False),
    help="Which secret tests are shown; by default all, but none with --junit or --gradescope.",
)
@options.language
@options.encoding
@options.limits
@options.jobs
def run(
    problem: str,
    source: Path,
    as_json: bool,
    junit: Path | None,
    gradescope: Path | None,
    reveal: Literal["none", "first", "all"] | None,
    language: str,
    encoding: str,
    time_limit: float | None,
    memory_limit: float | None,
    std: str,
    jobs: int | None,
) -> int:
    """Grade one program on every test.

    SOURCE is a file, or a folder or zip that is one program. With --language it may be -.
    """
    from msgspec.structs import replace

    from judge import api
    from judge.cli import show
    from judge.support.files import write_whole

    loaded = api.load_problem(problem, time_limit=time_limit, memory_limit=memory_limit)
    terminal.use_translations_of([loaded])
    with source_file(source, language) as path, steps(Message("Testing"), len(loaded.tests)) as on_result:
        judgement = api.grade(
            loaded, path, language=language, std=std, jobs=jobs, encoding=encoding, on_result=on_result
        )
    shown = judgement
    if reveal or junit or gradescope:
        from judge.grade.standby import grader_for
        from judge.pages import ci
        from judge.pages.reveal import as_revealed

        if not loaded.tests:  # unit tests, which are known only once they have been found
            with grader_for(loaded, jobs) as grader:
                loaded = grader.completed(replace(loaded, encoding=encoding))
        if reveal or not as_json:
            shown = as_revealed(judgement, loaded, reveal or "none", terminal.translator)
        for file, written in (junit, ci.junit_xml), (gradescope, ci.gradescope_json):
            if file:
                write_whole(file, written(judgement, loaded, terminal.translator, reveal or "none"))
    (show.as_json if as_json else show.judgement)(shown)
    if judgement.verdict == "JE":
        warn(judgement.message)
    is_rejected = any(test.verdict not in ("AC", None) and not test.question for test in judgement.tests)
    return EXIT_CODES.get("JE" if judgement.questions and not is_rejected else judgement.verdict, 1)


def presentation(command: F) -> F:
    for option in reversed(
        (
            click.option("--title", metavar="TEXT", help="The assignment's name on pages and sheets."),
            lang_option(
                "The language of the pages, by default en, and of what is printed.", expose_value=True
            ),
            click.option(
                "--reveal",
                type=click.Choice(["none", "first", "all"], False),
                help="Which secret tests a student's page shows; by default the first that failed.",
            ),
            click.option(
                "--weight", "weights", multiple=True, metavar="PROBLEM=W", help="Its weight in the total."
            ),
            click.option(
                "--all-or-nothing/--partial-credit", default=None, help="Give a problem only 0 or 100."
            ),
            click.option(
                "--due", metavar="TIME", help='The deadline, as "2027-03-02 23:59"; a time zone may follow.'
            ),
            click.option("--closes", metavar="TIME", help="Work after this time earns nothing."),
            click.option(
                "--grace",
                type=click.IntRange(0, 100_000),
                metavar="MINUTES",
                help="How long after either time work is still in time.",
            ),
            click.option(
                "--counts",
                type=click.Choice(["last", "best"], False),
                help="Which of a student's attempts counts; by default the last.",
            ),
            click.option(
                "--roster",
                type=FILE,
                metavar="FILE",
                help="A class list, or the learning system's grade sheet.",
            ),
            click.option(
                "--overrides", type=FILE, multiple=True, metavar="FILE", help="By default DIR/overrides.csv."
            ),
            click.option(
                "--late-penalty",
                type=options.Number(0, 100),
                metavar="P",
                help="Percent of the score lost for each day begun; by default 0.",
            ),
            click.option(
                "--column", metavar="TITLE", help="The column to fill in the learning system's sheet."
            ),
            click.option("--opens", metavar="TIME", help="Before this, the server shows students nothing."),
            click.option(
                "--feedback",
                type=click.Choice(["none", "samples", "score"], False),
                help="What the server shows before the release; by default the score.",
            ),
            click.option(
                "--max-attempts",
                type=click.IntRange(1, 10_000),
                metavar="N",
                help="On the server, for each problem; by default 20.",
            ),
            click.option(
                "--minutes",
                type=click.IntRange(0, 100_000),
                metavar="N",
                help="Each student's time, from when they start.",
            ),
            click.option("--exam/--no-exam", default=None, help="Need the room's code and one browser."),
            click.option(
                "--scoreboard",
                type=click.Choice(["none", "icpc", "ioi"], False),
                help="A ranking that students see; by default none.",
            ),
            click.option("--freeze", metavar="TIME", help="From this time, students see no changes in it."),
        )
    ):
        command = option(command)
    return command


def given_of(options: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in options.items() if value not in (None, "", ())}


@click.command(
    epilog=example(
        "judge grade submissions.zip --roster class.xlsx", "judge grade lab3/ -p problems/sum --out marks"
    )
)
@click.argument("submissions", type=PATH, required=False)
@click.option(
    "-p",
    "--problem",
    "problems",
    multiple=True,
    metavar="PROBLEM",
    help="By default those remembered, or the bundled ones.",
)
@click.option("--out", type=PATH, metavar="DIR", help="By default reports/NAME, after SUBMISSIONS.")
@click.option("--fresh", is_flag=True, help="Grade everything again, even what has not changed.")
@click.option("--dry-run", is_flag=True, help="Only print which file is whose; run and write nothing.")
@click.option("--same-assignment", is_flag=True, help="Carry on in DIR although nearly every program is new.")
@click.option("--replace", is_flag=True, help="Withdraw all work that is not in this download.")
@options.against
@options.layout
@presentation
@options.encoding
@options.limits
@options.jobs
@options.cluster
def grade(
    submissions: Path | None,
    out: Path | None,
    fresh: bool,
    dry_run: bool,
    same_assignment: bool,
    replace: bool,
    jobs: int | None,
    cluster: str | None,
    **assignment: Any,
) -> int:
    """Grade a class, from a folder or an archive.

    The work is added to DIR's record, and the problems and options are kept in DIR/assignment.yaml. Run it
    again, without them, to add late work, to carry on after an interruption or to grade what has changed.
    """
    from judge import batch
    from judge.cli import show_class

    steering = {"same_assignment": same_assignment, "replaces": replace, "fresh": fresh}
    with batch.plan_for(submissions, out, given_of(assignment), warn, **steering) as plan:
        if dry_run:
            show_class.plan(plan)
            return 0
        with progress(Message("Grading")) as on_progress:
            outcome = batch.grade_class(plan, on_progress, warn, jobs=jobs, cluster=cluster or "")
    show_class.outcome(outcome)
    return 3 if any(each.verdict == "JE" for each in outcome.results.submissions) else 0


@click.command(epilog=example("judge report reports/submissions --lang zh --reveal none"))
@click.argument("folder", metavar="DIR", type=PATH)
@presentation
def report(folder: Path, **assignment: Any) -> None:
    """Apply your decisions and options, and write the pages and sheets again.

    It runs no program and needs no download. The options are kept in DIR/assignment.yaml. If DIR holds a
    course.yaml, it adds up the term.
    """
    from judge.batch import render_again
    from judge.batch.term import report_course
    from judge.cli import show_class
    from judge.course.course import read_course

    if course := read_course(folder):
        show_class.term(*report_course(folder, course, given_of(assignment), warn))
        return
    rendered = render_again(folder, given_of(assignment), warn)
    show_class.moves(rendered)
    show_class.attention(rendered)
    show_class.files(rendered)


@click.command(epilog=example("judge doctor"))
def doctor() -> int:
    """Try each sandbox wall and each language on this machine."""
    from itertools import chain

    from judge.grade.doctor import try_languages, try_walls

    broken = False
    for finding in chain(try_walls(), try_languages()):
        mark = "ok" if finding.works else "FAULT" if finding.installed else "absent"
        say(Message("{} {}", f"{finding.name:11}", finding.detail), mark=f"{mark:6}")
        broken = broken or mark == "FAULT"
    return int(broken)


COMMANDS = [problems, run, grade, report, doctor]

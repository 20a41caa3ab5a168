"""A teacher's commands."""

import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click

from judge.cli import options, terminal
from judge.cli.options import EXIT_CODES, FILE, PATH, F, example, source_file
from judge.cli.terminal import columns, progress, say, steps, warn
from judge.cli.usage import lang_option
from judge.errors import InputError
from judge.messages import Message


@click.command(epilog=example("judge problems"))
def problems() -> None:
    """List the bundled problems, with their aliases and limits."""
    from judge.spec import catalogue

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
    from judge import api
    from judge.cli import show
    from judge.files import write_whole

    loaded = api.load_problem(problem, time_limit=time_limit, memory_limit=memory_limit)
    terminal.use_translations_of([loaded])
    with source_file(source, language) as path, steps(Message("Testing"), len(loaded.tests)) as on_result:
        judgement = api.grade(
            loaded, path, language=language, std=std, jobs=jobs, encoding=encoding, on_result=on_result
        )
    (show.as_json if as_json else show.judgement)(judgement)
    if junit or gradescope:
        from judge.report import ci

        if junit:
            write_whole(junit, ci.junit_xml(judgement, loaded))
        if gradescope:
            write_whole(gradescope, ci.gradescope_json(judgement, loaded))
    if judgement.verdict == "JE":
        warn(judgement.message)
    return EXIT_CODES.get(judgement.verdict, 1)


def presentation(command: F) -> F:
    for option in reversed(
        (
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
                "--column", metavar="TITLE", help="The column to fill in the learning system's sheet."
            ),
        )
    ):
        command = option(command)
    return command


def _settings(given: dict[str, Any], known: Sequence[str]) -> dict[str, Any]:
    """The presentation options that were given, as fields of Settings."""
    from judge.spec.bundled import find_bundled

    weights = {}
    for text in given.pop("weights"):
        name, _, number = text.rpartition("=")
        if name not in known and (bundled := find_bundled(name)):
            name = bundled.name
        if name not in known or not re.fullmatch(r"\d{1,6}(\.\d*)?|\.\d+", number):
            raise InputError(
                "--weight {}: write PROBLEM=NUMBER, where PROBLEM is one of {}", text, ", ".join(known)
            )
        weights[name] = float(number)
    if not any(weights.get(name, 1) for name in known):
        raise InputError("--weight: every problem has the weight 0, so there could be no total")
    return {key: value for key, value in given.items() if value is not None} | (
        {"weights": weights} if weights else {}
    )


@click.command(
    epilog=example(
        "judge grade submissions.zip --roster class.xlsx", "judge grade lab3/ -p problems/sum --out marks"
    )
)
@click.argument("submissions", type=PATH)
@click.option(
    "-p", "--problem", "names", multiple=True, metavar="PROBLEM", help="By default, the bundled ones."
)
@click.option("--out", type=PATH, metavar="DIR", help="By default reports/NAME, after SUBMISSIONS.")
@click.option("--fresh", is_flag=True, help="Grade everything again, even what has not changed.")
@click.option(
    "--roster", type=FILE, metavar="FILE", help="A class list, or the learning system's grade sheet."
)
@click.option("--overrides", type=FILE, metavar="FILE", help="By default DIR/overrides.csv.")
@presentation
@options.limits
@options.jobs
@click.option("--cluster", metavar="ADDRESS", help="Grade on this Dask cluster.")
def grade(
    submissions: Path,
    names: tuple[str, ...],
    out: Path | None,
    fresh: bool,
    roster: Path | None,
    overrides: Path | None,
    time_limit: float | None,
    memory_limit: float | None,
    std: str,
    jobs: int | None,
    cluster: str | None,
    **given: Any,
) -> int:
    """Grade a class, from a folder or an archive.

    Run it again to carry on after an interruption, or to grade only what has changed.
    """
    from judge import batch
    from judge.cli import show_class
    from judge.model import Settings

    loaded = batch.problems_for(submissions, names, time_limit, memory_limit)
    settings = Settings(**_settings(given, [problem.id for problem in loaded]))
    choices = batch.Options(out, jobs, fresh, std, roster, overrides, settings, cluster or "")
    with progress(Message("Grading")) as on_progress:
        outcome = batch.grade_class(submissions, loaded, choices, on_progress, warn)
    show_class.outcome(outcome)
    return 3 if any(each.verdict == "JE" for each in outcome.results.submissions) else 0


@click.command(epilog=example("judge report reports/submissions --lang zh --reveal none"))
@click.argument("folder", metavar="DIR", type=PATH)
@presentation
def report(folder: Path, **given: Any) -> None:
    """Render the pages and sheets again from DIR/results.json."""
    from judge.batch import render_again
    from judge.cli import show_class
    from judge.store.results import read_results

    results = read_results(folder)
    changes = _settings(given, [problem.id for problem in results.problems])
    show_class.files(render_again(results, folder, changes, warn))


@click.command(epilog=example("judge doctor"))
def doctor() -> int:
    """Try each sandbox wall and each language on this machine."""
    from itertools import chain

    from judge.doctor import try_languages, try_walls

    broken = False
    for finding in chain(try_walls(), try_languages()):
        mark = "ok" if finding.works else "FAULT" if finding.installed else "absent"
        say(Message("{} {}", f"{finding.name:11}", finding.detail), mark=f"{mark:6}")
        broken = broken or mark == "FAULT"
    return int(broken)


COMMANDS = [problems, run, grade, report, doctor]

"""`judge handout`."""

from pathlib import Path

import click

from judge.cli import terminal
from judge.cli.authoring import trust_reference
from judge.cli.options import PATH, example
from judge.support.messages import counted


@click.command(
    epilog=example("judge handout magicboard --out week3", "judge handout myproblem --out week4 --lang zh")
)
@click.argument("problem")
@click.option("--out", type=PATH, metavar="DIR", required=True, help="Where the handout goes.")
@click.option("--reviewed", is_flag=True, help="Hand out a file even if it seems to hold a secret.")
@click.option(
    "--with-checker", is_flag=True, help="Hand out the checker's source, so that any right answer passes."
)
@trust_reference
def handout(problem: str, out: Path, reviewed: bool, with_checker: bool, trust_reference: bool) -> None:
    """Write the statement, starter code and samples for students. DIR can then be given as a PROBLEM."""
    from judge import api
    from judge.authoring.handout import PAGE, HandoutOptions, write_handout

    loaded = api.load_problem(problem, trust_reference=trust_reference)
    options = HandoutOptions(terminal.translator.locale, reviewed, with_checker)
    count = write_handout(loaded, out, options, terminal.warn)
    terminal.say(
        counted("{} sample and the statement: {}", "{} samples and the statement: {}", count, out / PAGE)
    )

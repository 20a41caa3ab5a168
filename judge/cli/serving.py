"""The commands of the server."""

import csv
import sys
from pathlib import Path
from typing import Any

import click

from judge.cli import options
from judge.cli.grading import given_of, presentation
from judge.cli.options import FILE, PATH, example
from judge.cli.terminal import say, warn
from judge.support.messages import Message


@click.command(
    epilog=example(
        'judge serve week3 -p magicboard --roster class.csv --due "2027-03-02 23:59"', "judge serve course"
    )
)
@click.argument("folder", metavar="DIR", type=PATH)
@click.option(
    "-p", "--problem", "problems", multiple=True, metavar="PROBLEM", help="By default those remembered."
)
@click.option(
    "--host", default="127.0.0.1", metavar="ADDRESS", help="To listen on; by default only this machine's own."
)
@click.option(
    "--port",
    default=8000,
    type=click.IntRange(0, 65535),
    metavar="N",
    help="By default 8000; 0 takes a free one.",
)
@click.option("--url", default="", metavar="URL", help="The address that students use, such as a proxy's.")
@click.option("--certificate", type=FILE, metavar="FILE", help="For HTTPS, in PEM form.")
@click.option("--key", type=FILE, metavar="FILE", help="The certificate's private key.")
@click.option("--plain-http", is_flag=True, help="Serve a network that you trust without HTTPS.")
@options.layout
@presentation
@options.encoding
@options.limits
@options.jobs
@options.cluster
def serve(
    folder: Path,
    host: str,
    port: int,
    url: str,
    certificate: Path | None,
    key: Path | None,
    plain_http: bool,
    jobs: int | None,
    cluster: str | None,
    **assignment: Any,
) -> None:
    """Let students hand in, and run the assignment, in a browser.

    DIR is an assignment's folder, which is made if it is new, or a course's, which holds a course.yaml.
    """
    from judge.serve import starting
    from judge.serve.judging.machines import Machines
    from judge.serve.web.address import Listening

    def tell(started: starting.Started) -> None:
        say(Message("Students: {}", started.url))
        say(Message("You, and nobody else: {}", started.teachers_link))
        if started.lacks_passwords:
            say(
                Message("Some have no password yet. Print their slips under People, or run `judge accounts`.")
            )
        say(Message("Ctrl-C stops the server."))

    listening = Listening(host, port, url, certificate, key, plain_http)
    starting.serve(
        folder, given_of(assignment), listening, Machines(folder, jobs, cluster or "", warn), warn, tell
    )


@click.command(
    epilog=example("judge accounts week3 > passwords.csv", "judge accounts week3 --reset 20270001")
)
@click.argument("folder", metavar="DIR", type=PATH)
@click.option("--reset", multiple=True, metavar="ID", help="Give this person a new password.")
@click.option("--staff", multiple=True, metavar="ID", help="Add an assistant, who can mark.")
def accounts(folder: Path, reset: tuple[str, ...], staff: tuple[str, ...]) -> None:
    """Make a password for each person who has none, and print those as CSV.

    A password is shown only this once.
    """
    from judge.pages.sheets import inert
    from judge.serve.starting import opened

    with opened(folder) as site:
        kept = site.accounts
        for name in sorted(set(staff) - {each.id for each in kept.people() if each.role == "staff"}):
            kept.add(name, "", "staff")
        again = set(map(kept.person, reset))
        lacking = [
            each for each in kept.people() if each in again or not (each.has_password or each.is_dropped)
        ]
        slips = list(map(kept.new_password, lacking))
        for warning in site.all_warnings():
            warn(warning)
    rows = [("student", "name", "password"), *(map(inert, slip) for slip in slips)]
    csv.writer(sys.stdout, lineterminator="\n").writerows(rows)


@click.command(epilog=example("judge backup week3 week3.zip"))
@click.argument("folder", metavar="DIR", type=PATH)
@click.argument("archive", metavar="FILE", type=FILE)
def backup(folder: Path, archive: Path) -> None:
    """Write a course or an assignment into one .zip or .tar.gz, even while it is served.

    Unpacked, the archive is a DIR again.
    """
    from judge.serve.backup import back_up

    back_up(folder, archive)


COMMANDS = [serve, accounts, backup]

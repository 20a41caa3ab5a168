"""From the command to a listening server, and to its clean end."""

import signal
import socket
import sqlite3
import ssl
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from judge.batch.assignment import Given, amended, remembered, with_problems, with_weights
from judge.batch.opening import Warn, last_grading
from judge.course.assignment import ASSIGNMENT, as_path, write_assignment
from judge.course.course import COURSE
from judge.course.folder import OutputFolder
from judge.course.intake.owners import read_roster
from judge.course.record.database import ACCOUNTS, RECORD, failure
from judge.course.results import RESULTS
from judge.model import Assignment
from judge.model.assignment import GRADED_BY
from judge.program.languages import Languages
from judge.serve.judging.machines import Machines
from judge.serve.site import Site, only_server_of
from judge.serve.web.address import Address, Listening
from judge.support.errors import InputError
from judge.support.text import assuming


class Started(NamedTuple):
    url: str
    teachers_link: str
    lacks_passwords: bool


def serve(
    root: Path,
    given: Given,
    listening: Listening,
    machines: Machines,
    warn: Warn,
    tell: Callable[[Started], None],
) -> None:
    """Until Ctrl-C or SIGTERM. Whatever is not judged by then is judged after the next start."""
    import uvicorn

    from judge.serve.web.app import application

    listening.require_safe()
    with ExitStack() as stack:
        listener = stack.enter_context(_listener(listening))
        site = stack.enter_context(_started(root, given, machines, warn))
        address = Address(listening, listener.getsockname()[1])
        config = uvicorn.Config(
            application(site, address, given.get("lang", "")),
            log_level="error",
            access_log=False,  # it would hold the teacher's link
            server_header=False,
            proxy_headers=False,
            lifespan="off",
            ws="none",
            timeout_keep_alive=30,
            timeout_graceful_shutdown=5,
            ssl_certfile=listening.certificate,
            ssl_keyfile=listening.key,
        )
        try:
            config.load()
        except ssl.SSLError:
            raise InputError(
                "{} and {} are not a certificate and its key", listening.certificate, listening.key
            ) from None

        class Server(uvicorn.Server):
            async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
                site.desk.post(site.desk.stop_listening)
                await super().shutdown(sockets)

        people = site.desk.call(site.accounts.people).result()
        lacks_passwords = any(not (each.has_password or each.is_dropped) for each in people)
        sys.setswitchinterval(
            0.001
        )  # a request passes between threads, and must not wait out each one's turn
        with suppress(KeyboardInterrupt):
            tell(Started(address.url, f"{address.url}enter/{site.teacher_key}", lacks_passwords))
            Server(config).run([listener])
        for number in signal.SIGINT, signal.SIGTERM:
            signal.signal(number, signal.SIG_IGN)


@contextmanager
def opened(root: Path) -> Iterator[Site]:
    """For a command that may run beside the server."""
    if not any((root / name).exists() for name in (COURSE, RECORD, ASSIGNMENT, RESULTS)):
        raise InputError("{}: is neither a course nor an assignment", root)
    with _failures_named(root), closing(Site(root)) as site:
        yield site
        site.commit()


@contextmanager
def _started(root: Path, given: Given, machines: Machines, warn: Warn) -> Iterator[Site]:
    is_course = (root / COURSE).exists()
    if is_course and (options := sorted(given.keys() - {"lang"})):
        raise InputError("{}: is a course; `{}` belongs in an assignment's {}", root, options[0], ASSIGNMENT)
    with _failures_named(root), ExitStack() as stack:
        wanted = None if is_course else _wanted(root, given, warn)
        stack.enter_context(only_server_of(root))
        site = stack.enter_context(closing(Site(root, machines)))
        stack.callback(site.desk.close)
        stack.callback(machines.close)
        site.commit()
        for folder in (root, *(each.path for each in site.assignments.values())):
            for database in filter(Path.exists, (folder / RECORD, folder / ACCOUNTS)):
                with suppress(OSError):  # unpacking a backup may have opened it to others
                    database.chmod(0o600)
        if wanted:
            _amend(site, wanted)
        site.refresh()
        site.commit()
        for warning in site.all_warnings():
            warn(warning)
        site.desk.call(site.start_judging).result()
        yield site


def _wanted(root: Path, given: Given, warn: Warn) -> Assignment:
    """Every mistake in the options is found before anything is written."""
    OutputFolder(root).require_own()
    is_new = not any((root / name).exists() for name in (RESULTS, ASSIGNMENT))
    with closing(OutputFolder(root)) as folder:
        last = last_grading(folder, is_needed=False)
    assignment = amended(remembered(root, last), given, root)
    if not (given.get("problems") or assignment.problems):
        raise InputError("{}: holds no assignment yet; name its problems with -p", root)
    if not last and "counts" not in given and (is_new or not _states_counts(root)):
        assignment = replace(assignment, counts="best")
    assignment = replace(assignment, std=Languages().standard(assignment.std))
    ids = [each.summary.id for each in last.problems] if last else []
    with assuming(assignment.encoding):
        if given.get("problems") or not last:
            assignment, problems = with_problems(
                assignment, given.get("problems", ()), root, root, last, False, warn
            )
            ids = [problem.id for problem in problems]
        if "roster" in given or (assignment.roster and not last):
            read_roster(as_path(assignment.roster, root))
    return with_weights(assignment, given["weights"], ids, root) if "weights" in given else assignment


def _states_counts(root: Path) -> bool:
    return any(line.startswith(b"counts") for line in (root / ASSIGNMENT).read_bytes().splitlines())


def _amend(site: Site, wanted: Assignment) -> None:
    """What the command itself changes is in force at once. An edit of the files waits for the teacher."""
    [(served, bench)] = zip(site.assignments.values(), site.benches.values(), strict=True)
    before = remembered(served.path, served.grading)
    is_changed = any(getattr(before, key) != getattr(wanted, key) for key in GRADED_BY)
    edition = bench.prepare(wanted) if is_changed or not served.problems else None
    write_assignment(wanted, served.path)
    if edition:
        bench.put_in_force(edition)


@contextmanager
def _failures_named(root: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        raise failure(error, root) from None


def _listener(listening: Listening) -> socket.socket:
    with suppress(ImportError, ValueError, OSError):  # each waiting student holds a connection
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, min(hard, 16_384)), hard))
    family = socket.AF_INET6 if ":" in listening.host else socket.AF_INET
    try:
        listener = socket.create_server((listening.host, listening.port), family=family, backlog=2048)
    except OSError as error:
        raise InputError(
            "cannot listen on port {} of {}: {}; choose another --port or --host",
            *(listening.port, listening.host, error.strerror),
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener

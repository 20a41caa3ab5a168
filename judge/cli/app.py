"""The `judge` command: its subcommands, and how a failure becomes an exit code."""

import errno
import gc
import io
import os
import signal
import sys
from typing import NoReturn

import click

from judge import __version__
from judge.cli import authoring, grading, handout, serving, similar, usage
from judge.cli.options import example
from judge.cli.terminal import set_locale, warn
from judge.support.errors import CannotJudge, InputError
from judge.support.messages import Message, outside

_MACHINE_FAULTS = (
    errno.ENOSPC,
    errno.EDQUOT,
    errno.EFBIG,
    errno.EIO,
    errno.EMFILE,
    errno.ENOMEM,
    errno.EAGAIN,
)
# What the system says by itself. It is listed so that it gets a translation.
_SYSTEM_WORDS = (
    Message("No such file or directory"),
    Message("Permission denied"),
    Message("Is a directory"),
    Message("Not a directory"),
    Message("No space left on device"),
)


@click.group(
    cls=usage.Commands,
    commands=[*grading.COMMANDS, *serving.COMMANDS, similar.similar, *authoring.COMMANDS, handout.handout],
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
    epilog=example("judge grade submissions.zip", "judge run magicboard solution.cpp"),
)
@click.version_option(__version__, prog_name="judge", help="Show the version and exit.")
def judge() -> None:
    """Grades programs in a sandbox, and makes and proves the tests.

    PROBLEM is an id, an alias or a path. Exit codes: 0 accepted or nothing wrong, 1 rejected or a fault
    found, 2 bad input, 3 the judge could not judge.
    """


usage.translate_usage(judge)


def main() -> None:
    gc.set_threshold(50_000)  # collecting while modules load finds nothing
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace", newline="\n")
    set_locale()
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        sys.exit(judge.main(prog_name="judge", standalone_mode=False))
    except click.ClickException as error:
        usage.show_error(error)
        sys.exit(2)
    except click.Abort:
        _fail(Message("interrupted"), 130)
    except InputError as error:
        _fail(error.message, 2)
    except CannotJudge as error:
        _fail(error.message, 3)
    except OSError as error:
        _fail(_system_failure(error), 3 if error.errno in _MACHINE_FAULTS else 2)
    except Exception:  # a bug, which must not look like a rejection
        sys.excepthook(*sys.exc_info())
        sys.exit(3)
    finally:
        gc.freeze()  # nor is it worth doing on the way out


def _system_failure(error: OSError) -> Message:
    cause = outside(error.strerror or str(error))
    if not isinstance(error.filename, str | bytes):
        return cause
    return Message("{}: {}", os.fsdecode(error.filename2 or error.filename), cause)


def _fail(message: str, code: int) -> NoReturn:
    warn(message)
    sys.exit(code)

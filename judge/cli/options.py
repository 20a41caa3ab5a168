"""Arguments and exit codes that several commands share."""

import math
import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

import click

from judge.support.errors import InputError
from judge.support.messages import Message

F = TypeVar("F", bound=Callable[..., Any])

EXIT_CODES = {"AC": 0, "JE": 3}  # any other verdict is 1
PATH = click.Path(path_type=Path, readable=False)
FILE = click.Path(path_type=Path, readable=False, dir_okay=False)
_LARGEST_FILE_MB = 1024


class Number(click.FloatRange):
    name = "number"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        number = super().convert(value, param, ctx)
        return self.fail(Message("{} is not a number", value), param, ctx) if math.isnan(number) else number


def example(*commands: str) -> Message:
    return Message("\b\n{}\n{}", Message("Example:"), "\n".join(f"  {command}" for command in commands))


jobs = click.option(
    "--jobs",
    "-j",
    type=click.IntRange(1, 1024),
    metavar="N",
    help="Programs to run at once; by default, what the cores and the memory can carry.",
)
cluster = click.option("--cluster", metavar="ADDRESS", help="Grade on this Dask cluster.")
language = click.option(
    "--language", default="", metavar="NAME", help="Such as pypy; by default the suffix decides."
)
against = click.option(
    "--against",
    type=PATH,
    multiple=True,
    metavar="FOLDER",
    help="More sources to compare with, such as last term's.",
)
layout = click.option(
    "--layout", default="", metavar="NAME", help="How the download is laid out; by default it is recognised."
)
encoding = click.option(
    "--encoding", default="", metavar="NAME", help="Of text that is not Unicode; by default it is detected."
)


def limits(command: F) -> F:
    for option in (
        click.option("--std", default="", metavar="c++NN", help="Compile under this standard only."),
        click.option(
            "--memory-limit", type=Number(1, 1 << 20), metavar="MB", help="In place of the problem's."
        ),
        click.option(
            "--time-limit", type=Number(0.001, 3600), metavar="SECONDS", help="In place of the problem's."
        ),
    ):
        command = option(command)
    return command


def depth_range(context: click.Context, option: click.Parameter, text: str | None) -> tuple[int, int] | None:
    if text is None:
        return None
    match = re.fullmatch(r"(\d{1,9})(?:-(\d{1,9}))?", text.strip())
    if not match or int(match[1]) > int(match[2] or match[1]):
        raise click.BadParameter(Message("{} is not a depth such as 12 or a range such as 10-20", repr(text)))
    return int(match[1]), int(match[2] or match[1])


def read_file(path: Path) -> bytes:
    """`-` is standard input."""
    with click.open_file(str(path), "rb") as stream:
        content: bytes = stream.read((_LARGEST_FILE_MB << 20) + 1)
    if len(content) > _LARGEST_FILE_MB << 20:
        raise InputError("{}: larger than {} MB", path, _LARGEST_FILE_MB)
    return content


@contextmanager
def source_file(source: Path, language: str) -> Iterator[Path]:
    if str(source) != "-":
        yield source
        return
    if not language:
        raise InputError("a program on standard input has no suffix: give --language, such as --language cpp")
    import tempfile

    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "stdin")
        path.write_bytes(read_file(source))
        yield path

"""What the settings files of all layouts have in common."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from judge.model import Record
from judge.support.errors import InputError
from judge.support.messages import NOTHING, Message, joined

Seconds = Annotated[float, Meta(gt=0, le=3600)]
Megabytes = Annotated[float, Meta(gt=0, le=1 << 20)]
Points = Annotated[float, Meta(ge=0, le=1e15)]


class Keys(Record, frozen=True, forbid_unknown_fields=True):
    """A file in which an unknown key is an error, since it might have changed a grade."""


def unsupported(where: Path | str, feature: str, advice: Message = NOTHING) -> InputError:
    """`feature` is a Message, or a key as the file has it."""
    return InputError(joined([Message("{}: {} is not supported", where, feature), advice]))


def words(value: str | tuple[str, ...]) -> tuple[str, ...]:
    return tuple(value.split()) if isinstance(value, str) else value


def plain_file_name(name: str, where: Path, key: str) -> str:
    """For a file in the program's working folder."""
    if name in (".", "..") or len(name) > 80 or not name.isprintable() or "/" in name or "\\" in name:
        raise InputError("{}: {}: {} is not a plain file name", where, key, repr(name))
    return name

"""assignment.yaml, which both the judge and the teacher write."""

import os
import re
from contextlib import suppress
from pathlib import Path
from urllib.parse import unquote_to_bytes

import yaml
from msgspec import to_builtins

from judge.model import Assignment
from judge.support.errors import InputError
from judge.support.files import write_whole
from judge.support.messages import Message, Translator
from judge.support.text import decode
from judge.support.yamlfile import parse_yaml, read_yaml

ASSIGNMENT = "assignment.yaml"

_HEADING = Message(
    "`judge grade` and `judge report` start from this file, and add to it the options that they are given.\n"
    "Edit it freely: delete a line to drop a setting or a problem. Paths start from this folder."
)
# Each key's meaning, and a value to show while it is not set.
_KEYS: dict[str, tuple[Message, str]] = {
    "title": (Message("the name on pages and sheets"), "Lab 3"),
    "problems": (Message("bundled problems, and paths to others"), "[magicboard]"),
    "time_limit": (Message("seconds, in place of each problem's own"), "2"),
    "memory_limit": (Message("megabytes, in place of each problem's own"), "256"),
    "std": (Message("the only standard to compile under"), "c++17"),
    "encoding": (Message("of text that is not Unicode; by default it is detected"), "gbk"),
    "layout": (Message("of the download; by default it is recognised"), "canvas"),
    "roster": (Message("a class list, or the learning system's grade sheet"), "../roster.csv"),
    "overrides": (Message("your decisions; by default overrides.csv in this folder"), "../overrides.csv"),
    "against": (Message("more sources to compare with, such as last term's"), "../last-term"),
    "due": (Message("the deadline, and its time zone"), "2027-03-02 23:59 Europe/Berlin"),
    "closes": (Message("later work earns nothing"), "2027-03-09 23:59 Europe/Berlin"),
    "grace": (Message("minutes after either time that still count as in time"), "10"),
    "late_penalty": (Message("percent of the score lost for each day begun"), "10"),
    "counts": (Message("which of a student's attempts counts: last or best"), "best"),
    "weights": (Message("each problem's weight in the total; by default 1"), "{magicboard: 2}"),
    "rubric": (Message("points that you mark by hand; the tests earn the rest of 100"), "{naming: 10}"),
    "all_or_nothing": (Message("a problem earns only 0 or 100"), "true"),
    "reveal": (Message("which secret tests a student sees: none, first or all"), "none"),
    "lang": (Message("the pages' language: en or zh"), "zh"),
    "column": (Message("the column to fill in the learning system's sheet"), "Lab 3"),
    "opens": (Message("before this time, the server shows students nothing"), "2027-02-23 09:00"),
    "feedback": (Message("what the server shows before the release: none, samples or score"), "samples"),
    "max_attempts": (Message("on the server, for each problem"), "20"),
    "minutes": (Message("each student's time, from when they start"), "90"),
    "exam": (Message("needs the room's code and one browser, and closes the rest of the course"), "true"),
    "scoreboard": (Message("a ranking that students see: none, icpc or ioi"), "icpc"),
    "freeze": (Message("from this time, students see no changes in the ranking"), "2027-03-02 23:00"),
}


def read_assignment(folder: Path) -> Assignment | None:
    return read_yaml(folder / ASSIGNMENT, Assignment) if (folder / ASSIGNMENT).exists() else None


def write_assignment(assignment: Assignment, folder: Path) -> None:
    """Only the keys that changed are written again, so that the teacher's own comments stay."""
    path, earlier = folder / ASSIGNMENT, read_assignment(folder)
    if earlier == assignment:
        return
    translate, values = Translator(assignment.lang), to_builtins(assignment)

    def entry(key: str) -> str:
        meaning, example = _KEYS[key]
        first, _, rest = (_dumped(key, values[key]) if key in values else f"# {key}: {example}\n").partition(
            "\n"
        )
        return f"{first:32}  # {translate(meaning)}\n{rest}"

    text = "# " + translate(_HEADING).replace("\n", "\n# ") + "\n\n" + "".join(map(entry, _KEYS))
    if earlier:
        edited = decode(path.read_bytes()).replace("\r\n", "\n").rstrip("\n") + "\n"
        for key in _KEYS:
            if getattr(earlier, key) != getattr(assignment, key):
                edited = _with_entry(edited, key, entry(key))
        with suppress(InputError):
            if parse_yaml(edited.encode(), Assignment, str(path)) == assignment:
                text = edited
    write_whole(path, text.encode())


def _dumped(key: str, value: object) -> str:
    plain = list(value) if isinstance(value, tuple) else value
    return yaml.safe_dump({key: plain}, allow_unicode=True, width=1 << 20, sort_keys=False)


def _with_entry(text: str, key: str, entry: str) -> str:
    found = re.search(rf"^{key} *:.*\n(?:[ -].*\n)*", text, re.M) or re.search(rf"^# {key}: .*\n", text, re.M)
    return text[: found.start()] + entry + text[found.end() :] if found else text + entry


def as_kept(path: Path, folder: Path) -> str:
    """Relative where both lie in the working folder, so that a course can be moved whole."""
    path, folder = path.expanduser().resolve(), folder.resolve()
    if not str(path).isprintable():  # its bytes are in another encoding, which YAML cannot hold
        return path.as_uri()
    if not (path.is_relative_to(Path.cwd()) and folder.is_relative_to(Path.cwd())):
        return str(path)
    relative = Path(os.path.relpath(path, folder)).as_posix()
    return relative if relative.startswith("../") else f"./{relative}"


def as_paths(kept: str | tuple[str, ...], folder: Path) -> list[Path]:
    return [as_path(each, folder) for each in ((kept,) if isinstance(kept, str) else kept) if each]


def as_path(kept: str, folder: Path) -> Path:
    if kept.startswith("file://"):
        kept = os.fsdecode(unquote_to_bytes(kept.removeprefix("file://")))
    path = Path(os.path.normpath(folder.resolve() / os.path.expanduser(kept)))
    return path.relative_to(Path.cwd()) if path.parent.is_relative_to(Path.cwd()) else path

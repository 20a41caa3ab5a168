"""Gradescope's export: numbered folders, and a YAML file that says whose they are."""

from collections.abc import Iterator
from typing import Any

import yaml

from judge.errors import InputError
from judge.filenames import squash
from judge.files import MB
from judge.intake.owners.grouping import inside
from judge.model import Attempt, File, Student
from judge.text import decode

METADATA = "submission_metadata.yml"
MAX_METADATA = 128 * MB
_MAX_DEPTH = 100


def read_gradescope(tops: dict[str, list[File]]) -> list[Attempt]:
    times, submitters = _read_metadata(tops[METADATA][0])
    people: dict[str, set[str]] = {}
    for person in submitters.values():
        people.setdefault(person.get("sid", ""), set()).add(squash(person.get("email", "")))
    attempts = []
    for (folder, index), person in submitters.items():
        sid, email = person.get("sid", ""), person.get("email", "")
        # Students type their own ids, so two may have the same one.
        key = sid if sid and len(people[sid]) == 1 else email or f"{folder}-{index + 1}"
        student = Student(key, person.get("name", ""))
        files = inside(tops.get(folder, []))
        attempts.append(Attempt(student, files, submitted_at=times.get(folder, ""), email=email))
    known = {folder for folder, _ in submitters} | {METADATA}
    strays = [file for top, files in tops.items() if top not in known for file in files]
    return [*attempts, Attempt(Student(""), strays)]


def _read_metadata(entry: File) -> tuple[dict[str, str], dict[tuple[str, int], dict[str, str]]]:
    """Each folder's time, and each of its submitters' fields."""
    if entry.data is None:
        raise InputError("{}: cannot be read, or is larger than {} MB", entry.path, MAX_METADATA // MB)
    times = {}
    submitters: dict[tuple[str, int], dict[str, str]] = {}
    try:
        for path, value in _scalars(decode(entry.data)):
            match path:
                case [str(folder), "created_at"]:
                    times[folder] = value
                case [str(folder), "submitters", int(index), str(key)]:
                    submitters.setdefault((folder, index), {})[key] = value.strip()
    except (yaml.YAMLError, ValueError) as error:
        raise InputError("{}: not valid YAML: {}", entry.path, " ".join(str(error).split())) from None
    if not submitters:
        raise InputError("{}: names no submitters", entry.path)
    return times, submitters


def _scalars(text: str) -> Iterator[tuple[list[Any], str]]:
    """Each value, as text, with the keys and indexes that lead to it.

    Nothing is built: the file also holds every attempt's test results, and an alias could multiply them.
    """
    path: list[Any] = []  # None where a mapping's next key is due
    anchors: dict[str | None, str] = {}
    for event in yaml.parse(text, getattr(yaml, "CSafeLoader", yaml.SafeLoader)):
        if isinstance(event, yaml.CollectionStartEvent):
            path.append(None if isinstance(event, yaml.MappingStartEvent) else 0)
            if len(path) > _MAX_DEPTH:
                raise ValueError(f"nested more than {_MAX_DEPTH} deep")
            continue
        if isinstance(event, yaml.CollectionEndEvent):
            path.pop()
        elif isinstance(event, yaml.ScalarEvent | yaml.AliasEvent) and path:
            if isinstance(event, yaml.ScalarEvent):
                is_null = event.implicit[0] and event.value in ("~", "null")
                anchors[event.anchor] = "" if is_null else event.value
            value = anchors.get(event.anchor, "")
            if path[-1] is None:
                path[-1] = value.removeprefix(":")
                continue
            yield path, value
        if path:
            path[-1] = path[-1] + 1 if isinstance(path[-1], int) else None

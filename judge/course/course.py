"""A course: a folder with a course.yaml, and its assignments' folders inside it."""

from pathlib import Path
from typing import Annotated

from msgspec import Meta

from judge.course.assignment import ASSIGNMENT
from judge.model import Record
from judge.support.yamlfile import read_yaml

COURSE = "course.yaml"


class Part(Record, frozen=True, forbid_unknown_fields=True):
    weight: Annotated[float, Meta(ge=0, le=1e6)]
    assignments: tuple[str, ...]
    drop_lowest: Annotated[int, Meta(ge=0)] = 0


class Course(Record, frozen=True, forbid_unknown_fields=True):
    title: str = ""
    roster: str = ""  # for each assignment that names none
    parts: dict[str, Part] = {}


def read_course(folder: Path) -> Course | None:
    return read_yaml(folder / COURSE, Course) if (folder / COURSE).exists() else None


def assignments_in(folder: Path) -> list[Path]:
    return sorted(each.parent for each in folder.glob(f"[!.]*/{ASSIGNMENT}"))

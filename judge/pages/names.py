"""A file name for each student that every system accepts and no other student shares."""

import hashlib
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from judge.model import Student

_LONGEST = 48  # characters, at up to four bytes each
_WINDOWS_DEVICE = re.compile(r"con|prn|aux|nul|(com|lpt)\d", re.IGNORECASE)


def page_names(students: Sequence[Student]) -> dict[str, str]:
    """By student id. Where two would clash, neither keeps the plain name, so no file changes owner."""
    stems = {student.id: _stem(student) for student in students}
    uses = Counter(_folded(stem) for stem in stems.values())
    for id, stem in stems.items():
        if not stem or uses[_folded(stem)] > 1 or _WINDOWS_DEVICE.fullmatch(stem):
            # No plain stem holds "--".
            stems[id] = f"{stem or 'student'}--{hashlib.sha256(id.encode()).hexdigest()[:12]}"
    return {id: stem + ".html" for id, stem in stems.items()}


def on_disk(name: str) -> str:
    """In UTF-8 whatever the locale, since that is how a browser follows a link."""
    return os.fsdecode(name.encode())


def _stem(student: Student) -> str:
    label = student.id if student.name in student.id else f"{student.id} {student.name}"
    return "-".join(re.findall(r"\w+", unicodedata.normalize("NFKC", label)))[:_LONGEST].rstrip("-")


def _folded(stem: str) -> str:
    return unicodedata.normalize("NFKD", stem.upper().casefold())

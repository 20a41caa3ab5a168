"""Takes the paths of files apart, one folder at a time."""

from judge.model import File


def by_top(files: list[File]) -> dict[str, list[File]]:
    """Groups files by the first part of their paths."""
    groups: dict[str, list[File]] = {}
    for file in files:
        if file.parts:
            groups.setdefault(file.parts[0], []).append(file)
    return groups


def inside(files: list[File]) -> list[File]:
    """What a folder or archive holds. A file, or an archive that could not be opened, is itself."""
    return [file if file.is_loose else file.inner() for file in files]


def renamed(files: list[File], top: str) -> list[File]:
    return [file.at(top, *file.parts[1:]) for file in files]

"""The files that a package adds to each submission."""

from pathlib import PurePosixPath

from msgspec.structs import replace

from judge.files import read_tree
from judge.grade.encodings import in_utf8
from judge.languages import Languages
from judge.model import Problem, Source
from judge.sources import can_start, entry_of


def with_included(problem: Problem, source: Source, languages: Languages) -> Source:
    """They win where names meet, and a driver among them is the file to start."""
    language = languages.of(source)
    names = (*sorted(language.names), "default")
    folders = [problem.include / name for name in names] if problem.include else []
    folder = next((folder for folder in folders if folder.is_dir()), None)
    if not folder:
        return source
    included = in_utf8(Source(read_tree(folder)), languages).files
    entry = entry_of(included, [language.kind])
    # Where any file can be started, only its name tells a driver from a module.
    is_driver = entry and (
        can_start(entry, included[entry], language.kind)
        if language.main
        else PurePosixPath(entry).stem.lower().strip("_") == "main"
    )
    return replace(source, files=source.files | included, entry=entry if is_driver else source.entry)

"""A program's source: reading it from a path, and finding the file that it starts from."""

from judge.program.sources.entry import entry_of
from judge.program.sources.loading import MAX_PROGRAM, read_source

__all__ = ["MAX_PROGRAM", "entry_of", "read_source"]

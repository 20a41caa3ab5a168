"""The first step of intake: reads the files of a download."""

from judge.intake.files.reading import read_files

__all__ = ["read_files"]

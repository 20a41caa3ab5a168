"""The languages that the judge knows, and their compilers on this machine."""

from judge.program.languages.row import Language
from judge.program.languages.table import Languages, built_in_languages, user_file
from judge.program.languages.toolchain import Toolchain, find_toolchain

__all__ = [
    "Language",
    "Languages",
    "Toolchain",
    "built_in_languages",
    "find_toolchain",
    "user_file",
]

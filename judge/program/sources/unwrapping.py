"""Source code that was saved as something else: a text file, or a Jupyter notebook."""

import re

import msgspec

from judge.program.sources.code import Kinds
from judge.support.filenames import stem, suffix
from judge.support.text import decode

NOTEBOOK = ".ipynb"
NOTEBOOK_COMMAND = "# Jupyter only: "  # stands before each line that plain Python would not take

_COMMAND = re.compile(r"^([ \t]*)(%[%A-Za-z].*|![^=\n].*)", re.M)


class _Cell(msgspec.Struct):
    cell_type: str
    source: str | list[str]


class _LanguageInfo(msgspec.Struct, frozen=True):
    file_extension: str = ".py"


class _Metadata(msgspec.Struct, frozen=True):
    language_info: _LanguageInfo = _LanguageInfo()


class _Notebook(msgspec.Struct):
    cells: list[_Cell]
    metadata: _Metadata = _Metadata()


def needs_jupyter(code: str) -> bool:
    """It had Jupyter's commands, or it leaves it to Jupyter to show its answer."""
    return NOTEBOOK_COMMAND in code or "display(" in code or ("input(" in code and "print" not in code)


def plain_name(name: str) -> str:
    """main.cpp for main.cpp.txt, which is what Notepad saves and what some upload forms demand."""
    return stem(name) if suffix(name) == ".txt" else name


def unwrapped(name: str, data: bytes, kinds: Kinds) -> tuple[str, bytes] | None:
    """The name and content of the source that this file holds, if it is not one itself."""
    if suffix(name) == NOTEBOOK:
        try:
            notebook = msgspec.json.decode(decode(data), type=_Notebook)
        except (msgspec.DecodeError, RecursionError):
            return None
        name = stem(name) + notebook.metadata.language_info.file_extension.rpartition("/")[2]
        code = "\n".join("".join(cell.source) + "\n" for cell in notebook.cells if cell.cell_type == "code")
        if suffix(name) == ".py":
            code = _COMMAND.sub(rf"\1pass  {NOTEBOOK_COMMAND}\2", code)
        return (name, code.encode()) if suffix(name) in kinds else None
    return (
        (plain_name(name), data) if suffix(name) not in kinds and suffix(plain_name(name)) in kinds else None
    )

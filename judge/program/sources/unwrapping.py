"""Source code that was saved as something else: a text file, or a Jupyter notebook."""

import ast
import re
import warnings
from functools import partial

import msgspec

from judge.program.sources.code import Kinds
from judge.support.filenames import stem, suffix
from judge.support.text import decode

NOTEBOOK = ".ipynb"
NOTEBOOK_COMMAND = "# Jupyter only: "  # stands before each line that plain Python would not take

_COMMAND = re.compile(r"^([ \t]*)(%[%A-Za-z].*|![^=\n].*)", re.M)
_LONGEST_PARSED, _MOST_COMMANDS = 50_000, 20  # in one cell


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
    return NOTEBOOK_COMMAND in code or "display(" in code


def _as_python(cell: str) -> str:
    """A line is Jupyter's only where Python stops at it: `%m)` may continue the line above."""
    set_aside = partial(_COMMAND.sub, rf"\1pass  {NOTEBOOK_COMMAND}\2")
    lines = cell.split("\n")
    for _ in range(_MOST_COMMANDS if len(cell) < _LONGEST_PARSED else 0):
        try:
            with warnings.catch_warnings(action="ignore"):
                statements = ast.parse(code := "\n".join(lines)).body
        except SyntaxError as error:
            at = min(error.lineno or 1, len(lines)) - 1
            lines[at] = set_aside(line := lines[at])
            if lines[at] == line:
                break
        except (ValueError, RecursionError, MemoryError):
            break
        else:
            match statements[-1:]:
                case [ast.Expr(ast.Call(ast.Name("print")))]:
                    return code
                case [ast.Expr()]:
                    return f"{code}{NOTEBOOK_COMMAND}shows the value of the line above\n"
            return code
    return set_aside(cell)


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
        cells = ("".join(cell.source) + "\n" for cell in notebook.cells if cell.cell_type == "code")
        code = "\n".join(map(_as_python, cells) if suffix(name) == ".py" else cells)
        return (name, code.encode()) if suffix(name) in kinds else None
    return (
        (plain_name(name), data) if suffix(name) not in kinds and suffix(plain_name(name)) in kinds else None
    )

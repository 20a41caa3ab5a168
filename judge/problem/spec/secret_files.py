"""Which of the teacher's files students may have. A file is public or secret as a whole."""

import posixpath
import re
from collections.abc import Iterable, Mapping

from judge.model import Harness, Problem, Test
from judge.program.syntax import bare
from judge.support.filenames import folders_of, suffix
from judge.support.files import read_data
from judge.support.text import decode

_CODE = (".py", ".java", ".c", ".cc", ".cpp", ".cxx")
_HEADERS = (".h", ".hpp", ".hh")
_LOADED_UNASKED = ("conftest.py", "__init__.py")  # for the Python files in their folder and below


def files_for_calls(harness: Harness, shown: Iterable[Test], tests: Iterable[Test]) -> dict[str, bytes]:
    """Without those that only other calls name. One that no call names may be for the students' code."""
    name = "<calls>" + (".py" if ".py" in map(suffix, harness.hand_in) else ".java")

    def named_by(calls: Iterable[Test]) -> set[str]:
        code = b"".join(read_data(test.input) for test in calls)
        return needed_by([name], {**harness.files, name: code})

    secret = named_by(tests) - named_by(shown)
    return {name: data for name, data in harness.files.items() if name not in secret}


def files_for_unit_test(problem: Problem, file: str) -> tuple[str, ...]:
    """Those that the tests in that file need, and the public ones."""
    assert problem.harness
    harness = problem.harness
    return tuple(
        sorted(
            needed_by([file], harness.files) | set(harness.public) | given_to_all(problem, harness.test_files)
        )
    )


def given_to_all(problem: Problem, test_files: Iterable[str]) -> set[str]:
    """What lies in include/, and none of those files needs, may be meant for the students' code."""
    files = problem.harness.files if problem.harness else {}
    unused = files.keys() - needed_by(test_files, files)
    return {name for name in unused if (problem.folder / "include" / name).is_file()}


def needed_by(start: Iterable[str], files: Mapping[str, bytes]) -> set[str]:
    """The files in `start`, those that they name, and so on. A folder of data is named as a whole."""
    code_folders = {folder for name in files if suffix(name) in _CODE for folder in folders_of(name)}
    found = set(waiting := list(start))
    for user in waiting:
        if suffix(user) not in _CODE + _HEADERS:
            continue
        text = decode(files[user])
        words = set(re.findall(r"\w+", bare(text, user)))
        for name in files.keys() - found:
            folder, base = posixpath.split(name)
            if base in _LOADED_UNASKED:
                is_named = suffix(user) == ".py" and folder in ("", *folders_of(user))
            elif suffix(name) in _CODE:
                is_named = posixpath.splitext(base)[0] in words
            else:
                # A string that ends with the folder, or goes on with a wildcard or a variable.
                whole = rf"""|{re.escape(posixpath.basename(folder))}(?:/?["']|/[*{{%])"""
                whole = "" if not folder or folder in code_folders else whole
                is_named = bool(re.search(rf"(?<!\w)(?:{re.escape(base)}(?!\w){whole})", text))
            if is_named:
                found.add(name)
                waiting.append(name)
    return found

"""What a unit test is given: the set-up, fixtures, constants and helpers that its own code leads to."""

import ast
import re
import textwrap
import warnings
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import NamedTuple

from msgspec.structs import replace

from judge.model import Test
from judge.problem.spec.secret_files import needed_by
from judge.program.syntax import bare
from judge.program.syntax.java import TEST_MARKS, members_of
from judge.support.files import read_data
from judge.support.text import decode, excerpt

_SET_UP = re.compile(r"(?:async)?SetUp|setUp(?:Class|Module)?|setup_(?:method|class|function|module)")
_BEFORE = {"@BeforeEach", "@BeforeAll", "@Before", "@BeforeClass", "@Parameters"}
_LONGEST = 700  # of one definition


class Definition(NamedTuple):
    name: str
    owners: tuple[str, ...]  # the classes around it
    bases: tuple[str, ...]  # those of the innermost
    code: str  # of a test, only the marks above it
    role: str = ""  # "test", or "set-up" for what runs without being named


def with_given_code(tests: Sequence[Test], files: Mapping[str, bytes]) -> list[Test]:
    """It comes only from the files that a test needs, so a sample's is public if the sample is."""

    @cache
    def defined(file: str) -> list[Definition]:
        read = {"py": _in_python, "java": _in_java}.get(file.rpartition(".")[2])
        return list(read(re.sub(r"\r\n?", "\n", decode(files[file])))) if read else []

    @cache
    def within_reach(file: str) -> list[Definition]:
        return [each for name in (file, *sorted(needed_by([file], files) - {file})) for each in defined(name)]

    return [replace(test, given_code=_given(test, within_reach(test.suite_file))) for test in tests]


def _given(test: Test, definitions: list[Definition]) -> str:
    is_java = test.suite_file.endswith(".java")
    place = test.selector.rpartition(".")[2] if is_java else test.selector.partition("::")[2].split("#")[0]
    *classes, name = re.split(r"::|[$#]", place)
    classes.reverse()
    bases = {each.owners[-1]: each.bases for each in definitions if each.owners}
    for owner in classes:
        classes += [base for base in bases.get(owner, ()) if base not in classes]
    near = [each for owner in classes for each in definitions if each.owners[-1:] == (owner,)]
    near += [each for each in definitions if not each.owners]
    marks = next((each.code for each in near if (each.name, each.role) == (name, "test")), "")
    with_tests = {each.owners for each in definitions if each.role == "test"}
    named: dict[str, Definition] = {}
    for each in near + [each for each in definitions if is_java and each.owners not in with_tests]:
        if not each.role:
            named.setdefault(each.name, each)
    shown = [each for each in near if each.role == "set-up"]
    texts = [marks + decode(read_data(test.input)), *(each.code for each in shown)]
    for text in texts:
        code = bare(text, test.suite_file) + " ".join(re.findall(r"@MethodSource\s*\([^)]*", text))
        # A table that a hidden test only picks from may hold the cases of the others.
        picked = set() if test.sample else set(re.findall(r"(\w+)\s*(?:\[|\.get\()", code))
        for word in dict.fromkeys(re.findall(r"\w+", code)):
            if word in named and word not in picked:
                shown.append(found := named.pop(word))
                texts.append(found.code)
    parts = (excerpt(each.code.encode(), _LONGEST) for each in sorted(shown, key=definitions.index))
    return "".join(part.rstrip() + "\n\n" for part in parts) + marks


def _in_python(text: str) -> Iterator[Definition]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return iter(())
    return _in_block(tree.body, text.split("\n"), (), ())


def _in_block(
    block: list[ast.stmt], lines: list[str], owners: tuple[str, ...], bases: tuple[str, ...]
) -> Iterator[Definition]:
    """Decorators are left out, unless they are known to hold no other test's cases."""

    def code(node: ast.stmt | ast.expr) -> str:
        return textwrap.dedent("\n".join(lines[node.lineno - 1 : node.end_lineno])) + "\n"

    for node in block:
        if isinstance(node, ast.ClassDef):
            inherited = tuple(ast.unparse(base).rpartition(".")[2] for base in node.bases)
            members = list(_in_block(node.body, lines, (*owners, node.name), inherited))
            yield from members or [Definition("", (*owners, node.name), inherited, "")]
            if not any(each.role for each in members):
                yield Definition(node.name, owners, bases, code(node))
        elif isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            marks = [code(each) for each in node.decorator_list]
            kept = "".join(mark for mark in marks if re.match(r"@[\w.]*\b(?:patch|usefixtures)\b", mark))
            fixture = next((mark for mark in marks if re.match(r"@[\w.]*\bfixture\b", mark)), "")
            if node.name.startswith("test") and not fixture:
                yield Definition(node.name, owners, bases, kept, "test")
            else:
                role = "set-up" if _SET_UP.fullmatch(node.name) or "autouse=True" in fixture else ""
                opening = kept + (fixture and fixture.partition("(")[0].rstrip() + "\n")
                yield Definition(node.name, owners, bases, opening + code(node), role)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            if isinstance(targets[0], ast.Name):
                yield Definition(targets[0].id, owners, bases, code(node))


def _in_java(text: str) -> Iterator[Definition]:
    """A method's runs are all one test, so its annotations hold only its own cases."""
    text = text.encode().decode("latin-1")  # the outline counts bytes
    code = bare(text, "A.java")
    for each in members_of(text):
        start = each.named_at - len(code[each.start : each.named_at].lstrip("{ \t\n"))
        role = "test" if TEST_MARKS & each.modifiers else "set-up" if _BEFORE & each.modifiers else ""
        end = text.rfind("\n", 0, each.named_at) + 1 if role == "test" else each.end
        indent = " " * (start - text.rfind("\n", 0, start) - 1)
        own = textwrap.dedent(indent + text[start:end]).encode("latin-1").decode(errors="replace")
        owners = tuple(owner.name for owner in each.owners)
        yield Definition(each.name, owners, each.owners[-1].bases if owners else (), own, role)

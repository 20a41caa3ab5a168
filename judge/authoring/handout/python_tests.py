"""A pytest or unittest file, cut down to its samples and what they use."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from judge.model import Test
from judge.support.errors import InputError

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_TABLES = (ast.List, ast.Tuple, ast.Dict, ast.Set)
_CALLED_BY_FRAMEWORK = re.compile(r"(?i)(?:async)?(?:set_?up|tear_?down)|pytest|__|maxDiff")


def only_samples(texts: dict[str, str], tests: list[Test], file: Path) -> tuple[dict[str, str], list[str]]:
    """The texts without comments, and the tables of values that both samples and secret tests use."""
    modules = {name: ast.parse(text) for name, text in texts.items()}
    cases: dict[str, list[Test]] = {}
    for test in tests:
        cases.setdefault(test.name.partition("[")[0], []).append(test)
    members = [each for module in modules.values() for each in _members(module.body, "")]
    kept = [node for name, node in members if _is_test(node) and _is_sample(name, node, cases, file)]
    secret = [node for _, node in members if _is_test(node) and node not in kept]
    others = [node for _, node in members if not _is_test(node)]

    used = {part for name, its in cases.items() if any(t.sample for t in its) for part in name.split("::")}
    used = used.union(*map(_names_used, kept))
    defined = set().union(*(_names_bound(node) for node in others if not _is_import(node)))
    while needed := [node for node in others if node not in kept and _is_needed(node, used, defined)]:
        kept += needed
        used = used.union(*map(_names_used, needed))
    for module in modules.values():
        module.body = _pruned(module.body, set(kept))
    tables = (_names_bound(node) for node in kept if isinstance(getattr(node, "value", None), _TABLES))
    shared = set().union(*tables) & set().union(*map(_names_used, secret))
    return {name: ast.unparse(module) + "\n" for name, module in modules.items()}, sorted(shared)


def _members(body: list[ast.stmt], prefix: str) -> Iterator[tuple[str, ast.stmt]]:
    for node in body:
        name = prefix + getattr(node, "name", "")
        yield name, node
        if isinstance(node, ast.ClassDef) and _holds_tests(node):
            yield from _members(node.body, f"{name}::")


def _is_test(node: ast.AST) -> bool:
    return isinstance(node, _FUNCTIONS) and node.name.startswith("test") and "fixture" not in _marks(node)


def _holds_tests(node: ast.AST) -> bool:
    return any(map(_is_test, ast.walk(node)))


def _marks(node: ast.AST) -> str:
    return " ".join(map(ast.unparse, getattr(node, "decorator_list", ())))


def _is_import(node: ast.stmt) -> bool:
    return isinstance(node, ast.Import | ast.ImportFrom)


def _is_sample(name: str, node: ast.stmt, cases: dict[str, list[Test]], file: Path) -> bool:
    """Also takes the secret cases out of its parameters. A base class's test is run under other names."""
    inherited = [t for key, its in cases.items() if key.split("::")[-1] == name.split("::")[-1] for t in its]
    own = cases.get(name) or (inherited if "::" in name and "skip" not in _marks(node) else [])
    if not any(test.sample for test in own):
        return False
    if all(test.sample for test in own):
        return True
    lists = [
        mark.args[1]
        for mark in getattr(node, "decorator_list", ())
        if isinstance(mark, ast.Call) and len(mark.args) == 2 and not mark.keywords
        if ast.unparse(mark.func).endswith("parametrize")
    ]
    if len(lists) != 1 or not isinstance(lists[0], ast.List | ast.Tuple) or len(lists[0].elts) != len(own):
        raise InputError(
            "{}: only some cases of {} are samples, and they cannot be told from the secret ones here; "
            "give the samples a test of their own",
            *(file, name),
        )
    lists[0].elts = [case for case, test in zip(lists[0].elts, own, strict=True) if test.sample]
    return True


def _is_needed(node: ast.stmt, used: set[str], defined: set[str]) -> bool:
    if bound := _names_bound(node):
        is_implicit = "*" in bound or "autouse" in _marks(node) or getattr(node, "module", "") == "__future__"
        return is_implicit or bool(bound & used) or any(map(_CALLED_BY_FRAMEWORK.match, bound))
    is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
    names = _names_used(node)
    return not (is_docstring or "__main__" in names or _holds_tests(node) or (names & defined) - used)


def _names_bound(node: ast.stmt) -> set[str]:
    if isinstance(node, (*_FUNCTIONS, ast.ClassDef)):
        return {node.name}
    if isinstance(node, ast.Import | ast.ImportFrom):
        return {each.asname or each.name.partition(".")[0] for each in node.names}
    return {
        each.id for each in ast.walk(node) if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)
    }


def _names_used(node: ast.stmt) -> set[str]:
    """A fixture is named by a parameter, or in a string. A class of tests uses only what its head does."""
    parts: list[ast.AST] = [node]
    if isinstance(node, ast.ClassDef) and _holds_tests(node):
        parts = [*node.bases, *node.keywords, *node.decorator_list]
    return {
        word
        for part in parts
        for each in ast.walk(part)
        for field in ("id", "attr", "arg", "value")
        if isinstance(word := getattr(each, field, None), str)
    }


def _pruned(body: list[ast.stmt], kept: set[ast.stmt]) -> list[ast.stmt]:
    for node in body:
        if isinstance(node, ast.ClassDef) and _holds_tests(node):
            node.body = _pruned(node.body, kept) or [ast.Pass()]
    return [node for node in body if node in kept]

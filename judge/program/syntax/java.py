"""The outline of a Java source: its package, its types, and their methods and fields."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from judge.program.syntax.pieces import bare, blanked, without
from judge.program.syntax.trees import text_at, tree_of, walk
from judge.support.errors import CannotJudge

if TYPE_CHECKING:
    from tree_sitter import Node

TEST_MARKS = {"@Test", "@ParameterizedTest", "@RepeatedTest", "@TestFactory", "@TestTemplate"}
_FILE = "A.java"
_TYPES = {f"{kind}_declaration" for kind in ("class", "interface", "enum", "record", "annotation_type")}
_BASE_CLAUSES = ("superclass", "super_interfaces", "extends_interfaces")
_MOST_LEVELS = 20


class Declaration(NamedTuple):
    name: str
    kind: str  # "type", "method" or "field"
    owners: tuple[Declaration, ...]  # the types around it, from the outermost
    modifiers: frozenset[str]  # such as "public" and "@Test"
    bases: tuple[str, ...]  # the types that it extends or implements
    start: int  # where the one before it ends
    named_at: int
    opening: int  # of its body, or of a field's value
    end: int


def package_of(text: str) -> str:
    package = _package(text)
    words = (text_at(node, text) for node in walk(package) if node.type == "identifier") if package else ()
    return ".".join(words)


def without_package(text: str) -> str:
    return without(text, *package.byte_range) if (package := _package(text)) else text


def types_in(text: str) -> dict[str, Declaration]:
    """Those at the top level."""
    return {each.name: each for each in _declared(_top_level(text), text, ()) if each.kind == "type"}


def members_of(text: str) -> list[Declaration]:
    """For a teacher's file: each method with a body and each field with a value, in nested types too."""
    if not (tree := tree_of(text, _FILE)):
        raise _unreadable(0)
    nodes = [tree] if tree.is_error else tree.children
    return [each for each in _declared(nodes, text, (), _MOST_LEVELS) if each.kind != "type"]


def _top_level(text: str) -> list[Node]:
    tree = tree_of(text, _FILE)
    if not tree or tree.has_error:  # a mistake or new syntax in a class can hide the class itself
        tree = tree_of(_hollow(bare(text, _FILE)), _FILE)
    return tree.children if tree else []


def _unreadable(row: int) -> CannotJudge:
    return CannotJudge("the judge cannot make out the Java tests from line {} on", row + 1)


def _hollow(code: str) -> str:
    """With nothing between its outermost braces, of which the last is added if it is missing."""
    parts, depth = [], 0
    for part in re.split("([{}])", code):
        depth -= part == "}"
        parts.append(blanked(part) if depth > 0 else part)
        depth += part == "{"
    return "".join(parts) + "}" * (depth > 0)


def _package(text: str) -> Node | None:
    return next((node for node in _top_level(text) if node.type == "package_declaration"), None)


def _declared(
    nodes: list[Node], text: str, owners: tuple[Declaration, ...], levels: int = 0
) -> Iterator[Declaration]:
    start = nodes[0].start_byte if owners else 0
    for node in nodes:
        if levels and node.has_error and _may_hide_members(node, text):
            raise _unreadable(node.start_point.row)
        holder = node.child_by_field_name("declarator") or node
        name = holder.child_by_field_name("name")
        body = holder.child_by_field_name("body") or holder.child_by_field_name("value")
        if node.type == "enum_body_declarations":
            yield from _declared(node.children, text, owners, levels)
        elif name and body and node.type != "enum_constant":
            kind = "type" if node.type in _TYPES else "method" if holder == node else "field"
            modifiers = node.children[0].children if node.children[0].type == "modifiers" else []
            implied = {"abstract"} if node.type == "interface_declaration" else set()
            found = Declaration(
                text_at(name, text),
                kind,
                owners,
                frozenset(implied.union(_modifier(each, text) for each in modifiers)),
                _bases(node, text),
                start,
                name.start_byte,
                body.start_byte,
                node.end_byte,
            )
            yield found
            if kind == "type" and levels:
                yield from _declared(body.children, text, (*owners, found), levels - 1)
        if not node.is_extra:
            start = node.end_byte


def _bases(node: Node, text: str) -> tuple[str, ...]:
    clauses = (each for each in node.children if each.type in _BASE_CLAUSES)
    types = (each for clause in clauses for each in walk(clause, ("type_arguments",)))
    return tuple(text_at(each, text) for each in types if each.type == "type_identifier")


def _may_hide_members(node: Node, text: str) -> bool:
    """An error does no harm in an import, or in a method whose braces were still paired rightly."""
    code = bare(text, _FILE)[node.start_byte : node.end_byte]
    is_paired = code.count("{") == code.count("}") and not re.search(r"\}\s*[\w@]", _hollow(code))
    return "{" in code and (node.is_error or not is_paired)


def _modifier(node: Node, text: str) -> str:
    annotation = text_at(node.child_by_field_name("name"), text)
    return "@" + annotation.rpartition(".")[2] if annotation else node.type


def with_main_between(text: str, before: str, after: str) -> str:
    """These go inside the braces of each `main`."""
    tree = tree_of(text, "A.java")
    for node in reversed(list(walk(tree, ["block"]))) if tree else ():
        body = node.child_by_field_name("body")
        if (
            body
            and node.type == "method_declaration"
            and text_at(node.child_by_field_name("name"), text) == "main"
        ):
            start, end = body.start_byte + 1, body.end_byte - 1
            text = text[:start] + before + text[start:end] + after + text[end:]
    return text

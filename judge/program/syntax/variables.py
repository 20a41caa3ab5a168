"""Tells a program's own variable from a library's function or module of the same name."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING

from judge.program.syntax.trees import text_at, tree_of

if TYPE_CHECKING:
    from tree_sitter import Node

# The nodes that make a variable, in all the grammars, by the field that holds it.
_MAKERS = {
    kind: field
    for field, kinds in {
        "left": "assignment for_statement for_in_clause for_in_statement short_var_declaration range_clause",
        "name": "variable_declarator formal_parameter enhanced_for_statement var_spec named_expression",
        "declarator": "declaration parameter_declaration field_declaration for_range_loop",
        "pattern": "let_declaration",
    }.items()
    for kind in kinds.split()
}
_FUNCTIONS = {
    *("function_definition", "function_declaration", "function_item", "function_expression"),
    *("method_declaration", "method_definition", "constructor_declaration", "arrow_function", "lambda"),
}
_LISTS = {"pattern_list", "tuple_pattern", "expression_list"}
_CALLED = re.compile(r"\s*+\(")


def variable_uses(text: str, file: str, name: str) -> set[int]:
    """Where the name is a variable that was made earlier in the same function, or outside any."""
    tree, word = tree_of(text, file), re.compile(rf"\b{re.escape(name)}\b")
    uses, has_field, known_until = set(), False, 0
    made: dict[int, int] = {}  # by where a variable is made, the end of its function
    waiting = [(tree, len(text))] if tree else []
    while waiting:
        node, scope_end = waiting.pop()
        start, end = node.byte_range
        if node.type.startswith("import"):
            continue
        scope_end = end if node.type in _FUNCTIONS else scope_end
        waiting += [(child, scope_end) for child in reversed(node.children)]
        for variable, value in _made_by(node):
            # `fs = require("fs")` only brings the library's in.
            if _is(name, variable, text) and not (value and word.search(text, *value.byte_range)):
                made[variable.start_byte] = scope_end
                has_field |= node.type == "field_declaration" or _is_member(variable, text)
        if _is(name, node, text) and not _CALLED.match(text, end):
            is_member = _is_member(node, text)
            known_until = max(known_until, 0 if is_member else made.get(start, 0))
            if has_field if is_member else start < known_until:
                uses.add(start)
    return uses


def _made_by(node: Node) -> Iterator[tuple[Node, Node | None]]:
    """The variables, each with its first value."""
    if node.type.endswith("parameters"):
        targets = node.named_children
    else:
        targets = node.children_by_field_name(_MAKERS[node.type]) if node.type in _MAKERS else []
    for target in targets:
        value = _field(target, "value") or _field(node, "value", "right")
        for each in target.named_children if target.type in _LISTS else [target]:
            while inner := _field(each, "declarator", "name", "pattern", "attribute") or (
                each.type in ("reference_declarator", "typed_parameter") and each.named_children[0]
            ):
                each = inner
            yield each, value


def _field(node: Node, *names: str) -> Node | None:
    return next(filter(None, map(node.child_by_field_name, names)), None)


def _is(name: str, node: Node, text: str) -> bool:
    return node.type in ("identifier", "field_identifier") and text_at(node, text) == name


def _is_member(node: Node, text: str) -> bool:
    return text[max(0, node.start_byte - 80) : node.start_byte].rstrip().endswith((".", "->", "::"))

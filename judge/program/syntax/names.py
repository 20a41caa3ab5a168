"""What a source defines, and which of its words are names in use, in any language."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from judge.program.syntax.pieces import COMMENTS, MACRO_BODY, bare, blanked
from judge.program.syntax.trees import grammar_of, text_at, tree_of, walk

if TYPE_CHECKING:
    from tree_sitter import Node

_MAIN_NAMES = ("main", "_tmain")
MAIN = re.compile(r"(?<![\w.>:])((?:_t)?main)\s*+\(")  # a definition or a call
_BODIES = {
    *("block", "compound_statement", "statement_block"),
    *("class_body", "interface_body", "enum_body", "declaration_list", "field_declaration_list"),
}
_STRING_TEXT = {"string_start", "string_content", "string_fragment", "regex"}
_EVALUATORS = ("eval", "exec", "Function")


def _name_of(node: Node, text: str, *, qualified: bool = False) -> str:
    """What a definition defines. For `int *Stack::top()` that is `top`, or `Stack::top` if `qualified`."""
    name = None
    while inner := node.child_by_field_name("declarator") or node.child_by_field_name("name"):
        name = node = inner.children[-1] if inner.type == "reference_declarator" else inner
        if qualified and name.type == "qualified_identifier":
            break
    return text_at(name, text)


def top_level_names(text: str, file: str) -> set[str]:
    """What it defines outside any function, class or namespace."""
    tree = tree_of(text, file)
    return (
        {_name_of(node, text) for node in walk(tree, _BODIES) if node.child_by_field_name("body")} - {""}
        if tree
        else set()
    )


def defines_main(text: str, file: str) -> bool:
    """Where the grammar is unsure, anything that looks like it counts, and the compiler will tell."""
    if not MAIN.search(text):
        return False
    if not (tree := tree_of(text, file)) or tree.has_error:
        return bool(MAIN.search(bare(text, file)))
    return any(
        _name_of(node, text, qualified=True) in _MAIN_NAMES
        if node.child_by_field_name("body")
        else node.type == MACRO_BODY and MAIN.search(text_at(node, text))
        for node in walk(tree, () if grammar_of(file) == "java" else _BODIES)
    )


def running_code(text: str, file: str) -> str:
    """Like `bare`, but with the code that strings hold: what is filled into one, and one given to `eval`."""
    if grammar_of(file) not in ("python", "javascript"):
        return bare(text, file)
    if not (tree := tree_of(text, file)):
        return text
    code, evaluated_until, prompt_until = list(text), 0, 0
    for node in walk(tree):
        start, end = node.byte_range
        called = node.child_by_field_name("function") or node.child_by_field_name("constructor")
        if called and called.type == "identifier":
            if text_at(called, text) in _EVALUATORS:
                evaluated_until = max(evaluated_until, end)
            elif text_at(called, text) == "input":
                prompt_until = max(prompt_until, end)
        is_text = node.type in _STRING_TEXT and not prompt_until <= start < evaluated_until
        if is_text or node.type in COMMENTS or node.type == "escape_sequence":
            code[start:end] = blanked(text[start:end])
    return "".join(code)

"""C and C++: a source's `#include` lines, its `main`, and its variables that start without a value."""

import re
from collections.abc import Callable, Container, Iterable, Iterator

from judge.program.syntax.names import MAIN, defines_main
from judge.program.syntax.pieces import bare, blanked
from judge.program.syntax.trees import text_at, tree_of, walk

_FILE = "a.cpp"
# The preprocessor goes by lines. The grammar misses an #include in the middle of a declaration.
_INCLUDE = re.compile(
    r'(?m)^[ \t\ufeff]*+(?P<sign>#)[ \t]*+include[ \t]*+(?P<header>"[^"\n]{1,300}"|<[^>\n]{1,300}>)'
)
_SPANS_LINES = re.compile(r'/\*|R"|\\\r?\n')
_MARK = re.compile(rf"(?m)^[ \t]*+#(?:\\\n|.)*+|[{{;]|\}}(?P<goes_on>\s*+catch\b)?|{MAIN.pattern}")
_RETURN_TYPE = re.compile(r"(?m)(?:^[ \t]*\w+\s+|\b(?:\w+[ \t]+)*)\Z")


def includes_in(text: str) -> list[re.Match[str]]:
    """The group `header` of each is what it names, with the quotes or angle brackets."""
    found = list(_INCLUDE.finditer(text))
    if not (found and _SPANS_LINES.search(text, 0, found[-1].start())):
        return found  # none can lie in a comment or a string, so most programs are never parsed
    code = bare(text, _FILE)
    return [each for each in found if code[each.start("sign")] == "#"]


def headers_in(text: str) -> list[str]:
    return [each["header"][1:-1] for each in includes_in(text)]


def with_headers(text: str, change: Callable[[str], str]) -> str:
    """`change` takes and gives a header with its quotes or angle brackets."""
    return _edited(text, ((*each.span("header"), change(each["header"])) for each in includes_in(text)))


def without_main(text: str, new_name: str) -> str:
    """Code that calls it, as a menu does to start again, is left a function of another name to call.

    One that cannot be cut out, as when a macro defines it, is only renamed. Every line stays where it was.
    """
    if not defines_main(text, _FILE):
        return text
    code = bare(text, _FILE)
    cuts = [(start, end, blanked(text[start:end])) for start, end in _mains(code)]
    edits = [(*use.span(1), new_name) for use in MAIN.finditer(_edited(code, cuts))]
    edits += [(start, start, f"int {new_name}() {{ return 0; }}") for start, _, _ in cuts if edits]
    return _edited(text, sorted(cuts + edits))


def with_first_value(text: str, names: Container[str], value: int) -> str:
    """Each local variable that has one of the names, and is declared without a value, gets this one."""
    tree = tree_of(text, _FILE)
    outermost = walk(tree, closed=["compound_statement"]) if tree else ()
    ends = [
        variable.end_byte
        for body in outermost
        if body.type == "compound_statement"
        for node in walk(body)
        if node.type == "declaration"
        and all(part.type != "storage_class_specifier" for part in node.children)
        for variable in node.children_by_field_name("declarator")
        if variable.type == "identifier" and text_at(variable, text) in names
    ]
    return _edited(text, ((end, end, f" = {value}") for end in sorted(ends)))


def _mains(code: str) -> Iterator[tuple[int, int]]:
    """By counting braces: after a macro or a typing mistake, the grammar often loses a function's end."""
    depth, start = 0, None
    for mark in _MARK.finditer(code):
        sign = mark[0][0]
        depth += (sign == "{") - (sign == "}")
        if depth or mark["goes_on"]:
            continue
        if mark[2]:
            start = mark.start()
        elif sign in "};":
            if sign == "}" and start is not None:
                typed = _RETURN_TYPE.search(code, max(0, start - 80), start)
                yield typed.start() if typed else start, mark.end()
            start = None


def _edited(text: str, edits: Iterable[tuple[int, int, str]]) -> str:
    parts, done = [], 0
    for start, end, new in edits:
        parts += [text[done:start], new]
        done = end
    return "".join(parts) + text[done:]

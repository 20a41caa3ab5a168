"""Markdown, with mathematics between dollar signs, Hydro's samples, and boards."""

import re
from html import escape, unescape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block
from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath.index import math_block_dollar, math_inline_dollar
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.texmath import texmath_plugin

from judge.problem.statement.cleaning import SAMPLES_PLACE, Unsupported
from judge.problem.statement.formulas import Formulas
from judge.problem.statement.tags import TYPED, opens_html, settled

# A dollar sign is only money where the next one opens a formula.
_MONEY = r"\$[^$]++(?<=[\s(\x80-\U0010ffff])\$[A-Za-z0-9\\(|\[{$-]"
_MATH_IN_HTML = re.compile(
    rf"{TYPED}(pre|code)\b(?:(?!{TYPED}\1\b).)*?{TYPED}/\1>|{TYPED}[^{TYPED}>]*>"
    rf"|\$\$([^${TYPED}]+)\$\$|(?!{_MONEY})\$([^${TYPED}]+)\$(?!\d)",
    re.S | re.I,
)
_MATH_IN_ROW = re.compile(
    r"\\.|(\$\$?)[^$|`\n]++\1(?![A-Za-z0-9\\])"  # passed over, lest its end be taken for a start
    rf"|(?<!\d)(?!{_MONEY})(\$\$?)(?![\s)])[^$`\n]++(?<!\s)\2(?!\d)"
)
_BAR = "\ufdd0"  # a noncharacter, which stands for a formula's | while a table is cut into cells
_SPECIAL_NAMES = "|".join(
    [name for kind in (int, list, dict, type) for name in dir(kind) if name.startswith("__")]
    + [
        f"__{name}__"
        for name in ("name", "main", "next", "enter", "exit", "del", "file", "slots", "post_init")
    ]
)
_LITERAL = re.compile(rf"<!--|(?<=[A-Za-z0-9)\]])\*(?=[A-Za-z0-9(])|(?<=\d)\*\*(?=\d)|{_SPECIAL_NAMES}")
_ENVIRONMENT = re.compile(r"(\\begin\{(\w+\*?)\})(.*?\\end\{\2\})?", re.S)
_SAMPLE = re.compile(r"(input|output)(\d{1,4})")
_SAMPLE_IN_HTML = re.compile(r'<pre><code class="language-((?:in|out)put\d+)">([^<]*)</code></pre>')
_CELL_CLASSES = {"()": ' class="gap"', "[]": ' class="moved"'}


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Hydro writes file:// for its own files. Every address is judged when the HTML is cleaned."""
        return True


def markdown_html(text: str, formulas: Formulas) -> tuple[str, tuple[tuple[str, str], ...]]:
    """HTML that is still to be cleaned, and the samples that the text itself holds."""
    parser = _Parser("commonmark", {"inline_definitions": True}).enable(["table", "strikethrough"])
    parser.inline.ruler.before("escape", "math_inline", _math_inline)
    parser.inline.ruler.before("escape", "environment", _environment)
    parser.inline.ruler.before("emphasis", "literal", _literal)
    parser.block.ruler.before("fence", "math_block", _math_block)
    parser.block.ruler.at("html_block", _html_block, {"alt": ["paragraph", "reference", "blockquote"]})
    parser.use(texmath_plugin, delimiters="brackets").use(footnote_plugin)

    def math_in_html(match: re.Match[str]) -> str:
        tex = match[2] or match[3] or ""
        return formulas.html(unescape(tex), display=bool(match[2])) or match[0]

    text = _in_common_markdown(text)
    lines = _MATH_IN_ROW.sub(lambda tex: re.sub(r"(?<!\\)\|", _BAR, tex[0]), text).split("\n")
    environment: dict[str, Any] = {}
    tokens = parser.parse("\n".join(lines), environment)
    _check_rows(tokens, lines)
    for label, number in environment.get("footnotes", {}).get("refs", {}).items():
        if number < 0:  # nothing refers to it
            raise Unsupported(f"[^{label[1:]}]")
    nested = [each for block in tokens for each in (block, *(block.children or ()))]
    linked = {"", "#", *(token.attrGet("href") or token.attrGet("src") for token in nested)}
    for token in nested:
        content = token.content = token.content.replace(_BAR, "|")
        if token.type.startswith("math"):
            tag = f"({token.info})" if token.type.endswith("eqno") else ""
            _draw(token, formulas.html(content, display=token.type != "math_inline") + escape(tag))
        elif token.type.startswith("html"):
            _draw(token, _MATH_IN_HTML.sub(math_in_html, content.replace("<", TYPED)))
        elif token.type == "fence" and token.info.strip() == "boards":
            _draw(token, _boards(content))
        elif token.type == "definition":  # one that no link uses is text, as in `[Note]: sorted`
            typed = escape(" ".join(lines[slice(*token.map or [0])]))
            _draw(token, "" if token.meta["url"] in linked else f"<p>{typed}</p>")
        elif token.type in ("footnote_ref", "footnote_anchor"):
            _draw(token, f"<sup>[{token.meta['id'] + 1}]</sup>" if token.type == "footnote_ref" else "")
        elif style := token.attrs.pop("style", ""):  # a column's alignment; pages allow no inline style
            token.attrs["align"] = str(style).removeprefix("text-align:")
    samples = _take_samples(tokens)
    html = settled(parser.renderer.render(tokens, parser.options, {}))
    return html, tuple(sample for boxes, sample in samples if boxes in html)


def _draw(token: Token, html: str) -> None:
    token.type, token.content = "html_inline", html


def _check_rows(tokens: list[Token], lines: list[str]) -> None:
    """The parser drops the cells that a row has more than its heading."""
    for at, token in enumerate(tokens):
        if token.type == "tr_open" and token.map and tokens[at + 1].type == "td_open":
            columns = next(end for end in range(at, len(tokens)) if tokens[end].type == "tr_close") - at
            row = lines[token.map[0]].lstrip("> \t").removeprefix("|")
            if "".join(escapedSplit(row)[columns // 3 :]).strip():
                raise Unsupported(lines[token.map[0]].replace(_BAR, "|"))


def _html_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    at = state.bMarks[start] + state.tShift[start]
    return opens_html(state.src, at) and html_block(state, start, end, silent)


def _literal(state: StateInline, silent: bool) -> bool:
    """The signs of `n*m*k` and `__init__` are no emphasis, and a comment may end in a later paragraph."""
    if (found := _LITERAL.match(state.src, state.pos)) and not silent:
        state.push("html_inline", "", 0).content = found[0]
    state.pos += len(found[0]) if found else 0
    return bool(found)


def _environment(state: StateInline, silent: bool) -> bool:
    """LaTeX's `align` and its like need no dollar signs."""
    if not (found := _ENVIRONMENT.match(state.src, state.pos)):
        return False
    if not found[3]:  # its end is not in this paragraph
        raise Unsupported(found[1])
    if not silent:
        state.push("math_environment", "", 0).content = found[0]
    state.pos = found.end()
    return True


def _math_inline(state: StateInline, silent: bool) -> bool:
    is_formula = state.src[state.pos] == "$" and not re.compile(_MONEY).match(state.src, state.pos)
    return is_formula and math_inline_dollar(allow_digits=False, allow_double=True)(state, silent)


def _math_block(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """The plugin's own rule would also take what follows `$$x$$` on its line, and the lines after that."""
    line = state.src[state.bMarks[start] : state.eMarks[start]].rstrip()
    is_inline = line.count("$$") > 2 or (line.count("$$") == 2 and not line.endswith("$$"))
    return not is_inline and math_block_dollar(allow_labels=False)(state, start, end, silent)


def _in_common_markdown(text: str) -> str:
    """Without what only Hydro or the ICPC format understands."""
    text = _SAMPLE_IN_HTML.sub(lambda block: f"\n\n```{block[1]}\n{unescape(block[2]).rstrip()}\n```\n", text)
    text = re.sub(r" =\d*%?x\d*%?\)", ")", text)
    text = re.sub(r"@\[\w+\]\((file://([^()\s?]+))[^()\s]*\)", r"[\2](\1)", text)
    return re.sub(r"\{\{(?:nextsample|remainingsamples)\}\}", f"\n\n{SAMPLES_PLACE}\n\n", text)


def _take_samples(tokens: list[Token]) -> list[tuple[str, tuple[str, str]]]:
    """Hydro's are blocks of code called input1 and output1. Each pair stays where it is, side by side."""
    blocks = {
        (match[1], match[2]): token
        for token in tokens
        if token.type == "fence" and (match := _SAMPLE.fullmatch(token.info.strip()))
    }
    samples = []
    for (role, number), given in blocks.items():
        if role == "input" and (answer := blocks.get(("output", number))):
            boxes = "".join(f"<pre>\n{escape(token.content)}</pre>" for token in (given, answer))
            samples.append((boxes, (given.content, answer.content)))
            _draw(given, f'<div class="sample">{boxes}</div>')
            _draw(answer, "")
    return samples


def _boards(text: str) -> str:
    """A blank line starts another board, and a line that begins with # is its caption."""
    figures = []
    for board in re.split(r"\n\s*\n", text.strip()):
        lines = board.splitlines()
        caption = " ".join(line[2:] for line in lines if line.startswith("# "))
        rows = ("".join(map(_cell, line.split())) for line in lines if not line.startswith("# "))
        table = "".join(f"<tr>{row}</tr>" for row in rows)
        figures.append(f"<figure><table>{table}</table><figcaption>{escape(caption)}</figcaption></figure>")
    return f'<div class="boards">{"".join(figures)}</div>'


def _cell(word: str) -> str:
    marked = _CELL_CLASSES.get(word[0] + word[-1], "")
    return f"<td{marked}>{escape(word[1:-1] if marked else word)}</td>"

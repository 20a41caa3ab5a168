"""Markdown, with mathematics between dollar signs, Hydro's samples, and boards."""

import re
from collections.abc import Sequence
from html import escape, unescape
from typing import Any

from markdown_it import MarkdownIt
from markdown_it.common.html_blocks import block_names
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath.index import math_block_dollar, math_inline_dollar
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.texmath import texmath_plugin

from judge.problem.statement.cleaning import SAMPLES_PLACE, TAGS
from judge.problem.statement.formulas import Formulas
from judge.problem.statement.hidden import without_hidden

_HTML_TAGS = {*TAGS, *block_names, "script", "style", "font", "svg", "video", "input", "object", "embed"}
_TAG = re.compile(r"<(?=/?([A-Za-z][^\s/<>]*))")
# A dollar sign is only money where the next one opens a formula.
_MONEY = r"\$[^$]++(?<=[\s(\x80-\U0010ffff])\$[A-Za-z0-9\\(|\[{$-]"
_MATH_IN_HTML = re.compile(
    rf"<(pre|code)\b(?:(?!<\1\b).)*?</\1>|<[^<>]*>|\$\$([^$<]+)\$\$|(?!{_MONEY})\$([^$<]+)\$(?!\d)",
    re.S | re.I,
)
_MATH_IN_ROW = re.compile(
    r"\\.|(\$\$?)[^$|`\n]++\1(?![A-Za-z0-9\\])"  # passed over, lest its end be taken for a start
    rf"|(?<!\d)(?!{_MONEY})(\$\$?)(?![\s)])[^$`\n]++(?<!\s)\2(?!\d)"
)
_BAR = (
    "\ufdd0"  # stands for a formula's | while a table is cut into cells; Unicode keeps it free for such use
)
_SAMPLE = re.compile(r"(input|output)(\d{1,4})")
_SAMPLE_IN_HTML = re.compile(r'<pre><code class="language-((?:in|out)put\d+)">([^<]*)</code></pre>')
_CELL_CLASSES = {"()": ' class="gap"', "[]": ' class="moved"'}


class _Parser(MarkdownIt):
    def validateLink(self, url: str) -> bool:
        """Hydro writes file:// for its own files. Every address is judged when the HTML is cleaned."""
        return True


def markdown_html(text: str, formulas: Formulas) -> tuple[str, list[tuple[str, str]]]:
    """HTML that is still to be cleaned, and the samples that the text itself holds."""
    parser = _Parser("commonmark").enable(["table", "strikethrough"])
    parser.inline.ruler.before("escape", "math_inline", _math_inline)
    parser.block.ruler.before("fence", "math_block", _math_block)
    parser.use(texmath_plugin, delimiters="brackets").use(footnote_plugin)

    def math(_: Any, tokens: Sequence[Token], at: int, *rest: Any) -> str:
        return formulas.html(tokens[at].content, display=tokens[at].type != "math_inline")

    def math_in_html(match: re.Match[str]) -> str:
        tex = match[2] or match[3]
        return formulas.html(unescape(tex), display=bool(match[2])) if tex else match[0]

    def html(_: Any, tokens: Sequence[Token], at: int, *rest: Any) -> str:
        """What only looks like a tag, as in vector<int>, stays text."""
        tagged = _TAG.sub(lambda tag: "<" if tag[1].lower() in _HTML_TAGS else "&lt;", tokens[at].content)
        return _MATH_IN_HTML.sub(math_in_html, tagged)

    for rule in "math_inline", "math_inline_double", "math_block", "math_block_eqno":
        parser.add_render_rule(rule, math)
    for rule in "html_block", "html_inline":
        parser.add_render_rule(rule, html)
    parser.add_render_rule("drawn", lambda _, tokens, at, *rest: tokens[at].content)
    parser.add_render_rule("footnote_anchor", lambda *_: "")

    environment: dict[str, Any] = {}
    text = _in_common_markdown(without_hidden(text))
    tokens = parser.parse(_MATH_IN_ROW.sub(lambda tex: re.sub(r"(?<!\\)\|", _BAR, tex[0]), text), environment)
    for token in (each for block in tokens for each in (block, *(block.children or ()))):
        token.content = token.content.replace(_BAR, "|")
    samples = _take_samples(tokens)
    for token in tokens:
        if token.type == "fence" and token.info.strip() == "boards":
            token.type, token.content = "drawn", _boards(token.content)
        elif style := token.attrs.pop("style", ""):  # a column's alignment; pages allow no inline style
            token.attrs["align"] = str(style).removeprefix("text-align:")
    return parser.renderer.render(tokens, parser.options, environment), samples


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
    return re.sub(r"\{\{(?:nextsample|remainingsamples)\}\}", f"\n{SAMPLES_PLACE}\n", text)


def _take_samples(tokens: list[Token]) -> list[tuple[str, str]]:
    """Hydro's are blocks of code called input1 and output1. Each pair stays where it is, side by side."""
    blocks = {
        (match[1], match[2]): token
        for token in tokens
        if token.type == "fence" and (match := _SAMPLE.fullmatch(token.info.strip()))
    }
    samples = []
    for (role, number), given in blocks.items():
        if role == "input" and (answer := blocks.get(("output", number))):
            samples.append((given.content, answer.content))
            boxes = "".join(f"<pre>\n{escape(token.content)}</pre>" for token in (given, answer))
            given.type, given.content = "drawn", f'<div class="sample">{boxes}</div>'
            answer.type, answer.content = "drawn", ""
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

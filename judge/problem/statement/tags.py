"""Which of the things that a Markdown author typed after < are HTML. The rest, as `ADD <title>`, is text."""

import re
from collections import defaultdict

from markdown_it.common.html_re import attribute

from judge.problem.statement.cleaning import TAGS, Unsupported

TYPED = "\ufdd1"  # a noncharacter, which stands for the author's < until it is settled
_TAG = re.compile(rf"[<{TYPED}](/?)([A-Za-z][A-Za-z0-9-]*+)((?:{attribute})*+)\s*+(/?)>")
_COMMENT = re.compile(rf"{TYPED}!--.*?(--(?:>|&gt;)|\Z)", re.S)
_HIDES = re.compile(r"""display\s*:\s*none|visibility\s*:\s*hidden|\shidden\b(?![^="']*["'])""", re.I)
_SILENT = {"script", "style", "template"}
_UNSHOWN = {"svg", "iframe", "video", "audio", "object", "canvas"}
_KNOWN = {*TAGS, *_SILENT, *_UNSHOWN, "font", "big", "section", "article", "colgroup", "col"}
_EMPTY = {"br", "hr", "img", "col"}
_NEED_NO_END = {"li", "td", "th", "tr", "dd", "dt"}


def opens_html(text: str, at: int) -> bool:
    tag = _TAG.match(text, at)
    if not tag or (name := tag[2].lower()) not in _KNOWN:
        return text.startswith("<!--", at)
    return bool(tag[1] or name in _EMPTY or re.search(f"</{name}\\b", text, re.I))


def settled(html: str) -> str:
    """Without comments and hidden elements. A tag counts if it is known, and is closed or need not be."""
    if any(not comment[1] for comment in _COMMENT.finditer(html)):
        raise Unsupported("<!--")
    html = _COMMENT.sub("", html)
    tags = [tag for tag in _TAG.finditer(html) if tag[0][0] == TYPED]
    ends: dict[int, int] = {}  # by where a closed tag starts, where its element ends
    unclosed: dict[str, list[int]] = defaultdict(list)
    for tag in tags:
        waiting = unclosed[tag[2].lower()]
        if tag[4] or tag[2].lower() in _EMPTY:
            ends[tag.start()] = tag.end()
        elif not tag[1]:
            waiting.append(tag.start())
        elif waiting:
            ends[tag.start()] = ends[waiting.pop()] = tag.end()
    pieces, done = [], 0
    for tag in tags:
        name, end = tag[2].lower(), ends.get(tag.start())
        if tag.start() < done or not (name in _KNOWN or (end and _HIDES.search(tag[3]))):
            continue
        if end and (name in _SILENT or _HIDES.search(tag[3])):
            pieces.append(html[done : tag.start()])
            done = end
        elif (end and name in _UNSHOWN) or _HIDES.search(tag[3]):
            raise Unsupported(tag[0].replace(TYPED, "<"))
        elif end or (name in _NEED_NO_END and not tag[1]):
            pieces.append(html[done : tag.start()] + "<")
            done = tag.start() + 1
    return "".join([*pieces, html[done:]]).replace(TYPED, "&lt;")

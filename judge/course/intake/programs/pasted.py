"""Code that a student pasted into a learning system's text box, which the download holds as HTML."""

import re
import textwrap
from html.parser import HTMLParser

from judge.program.sources.code import Kinds
from judge.support.filenames import stem
from judge.support.text import decode

# Pasted code has no suffix. The first mark that it shows gives it one, which stands only with full marks.
_MARKS = {
    ".cpp": r"#\s?include\s?<(\w+|bits/.{1,40})>|\busing namespace\b",
    ".c": r"#\s?include\b",
    ".java": r"\bvoid\s+main\s*\(",
    ".go": r"\bfunc\s+main\s*\(",
    ".rs": r"\bfn\s+main\s*\(",
    ".pas": r"(?i)^[ \t]{0,80}(begin\b.{0,200})?end\.[ \t]*$",
    ".js": r"\bconsole\.log\(|\bprocess\.std",
    ".py": r"\b(print|input) ?\(|\bsys\.std",
}
_BLOCKS = {"p", "div", "pre", "li", "tr", "h2", "h3", "h4", "h5", "h6"}
_HEADINGS = {"title", "h1", "style", "script"}  # Canvas puts the assignment's and the student's names there


class _Text(HTMLParser):
    """Line breaks in the HTML itself count only within <pre>. Spaces always count, as indentation."""

    def __init__(self) -> None:
        super().__init__()
        self.lines = [""]
        self.within: set[str] = set()

    def handle_starttag(self, tag: str, attrs: object) -> None:
        self.within.add(tag)
        self._break_at(tag)

    def handle_endtag(self, tag: str) -> None:
        self.within.discard(tag)
        if tag != "br":
            self._break_at(tag)

    def _break_at(self, tag: str) -> None:
        if tag in _BLOCKS and not self.lines[-1].strip():
            self.lines[-1] = ""
        elif tag == "br" or tag in _BLOCKS:
            self.lines.append("")

    def handle_data(self, data: str) -> None:
        if self.within.isdisjoint(_HEADINGS):
            if "pre" not in self.within:
                data = data.strip("\r\n")
            first, *others = data.replace("\r", "").replace("\xa0", " ").split("\n")
            self.lines[-1] += first
            self.lines += others


def pasted_source(name: str, page: bytes, kinds: Kinds) -> tuple[str, bytes] | None:
    """A name and content for the code. A remark such as "see my file" gives nothing."""
    parser = _Text()
    try:
        parser.feed(decode(page))
        parser.close()
    except AssertionError:  # how the parser refuses a malformed declaration
        return None
    text = textwrap.dedent("\n".join(parser.lines)).strip("\n") + "\n"
    suffix = next((end for end, mark in _MARKS.items() if re.search(mark, text, re.M)), "")
    return (stem(name) + suffix, text.encode()) if suffix in kinds else None

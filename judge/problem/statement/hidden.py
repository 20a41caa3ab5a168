"""What a Markdown statement hides from its reader. It goes before parsing, since it may span blocks."""

import re

from markdown_it.common.html_re import open_tag

_PIECE = re.compile(
    r"^[ \t>*+.\d-]*+(?P<fence>`{3,}+|~{3,}+)[^`\n]*+$.*?(?:^[ \t>]*+(?P=fence)|\Z)|(?<!`)`++[^`\n]*+`++"
    rf"|(?P<comment><!--.*?-->)|(?P<tag>{open_tag}|</[A-Za-z][A-Za-z0-9-]*+\s*+>)",
    re.S | re.M,
)
_HIDES = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.I)
_VALUE = re.compile(r"""=\s*(?:"[^"]*"|'[^']*'|\S+)""")
_WITHOUT_CONTENT = ("img", "br", "hr", "input", "embed")


def without_hidden(text: str) -> str:
    """Without comments and hidden elements. Code that only shows them stays."""
    kept, end, hiding, depth = [], 0, "", 0
    # Or each comment that is never closed would be searched to the end.
    closed, closer, rest = text.rpartition("-->")
    for piece in _PIECE.finditer(closed + closer + rest.replace("<!--", "    ")):
        tag = (piece["tag"] or "").lower()
        name, *attributes = re.findall(r"[^\s<>/]+", _VALUE.sub(" ", tag)) or [""]
        if not depth:
            if not (piece["comment"] or "hidden" in attributes or _HIDES.search(tag)):
                continue
            kept.append(text[end : piece.start()])
            hiding = name
        if name and name == hiding and name not in _WITHOUT_CONTENT and not tag.endswith("/>"):
            depth += -1 if tag.startswith("</") else 1
        end = len(text) if depth else piece.end()
    return "".join(kept) + text[end:]

"""TeX's mathematics as MathML, which browsers draw without a script or a font of ours."""

import re
from html import escape, unescape
from itertools import pairwise
from xml.etree.ElementTree import Element, tostring

from latex2mathml.converter import convert_to_element

MAX_CHARACTERS = 10_000
# Definitions can expand without end. The rest is converted, but browsers draw it without its stroke.
_REFUSED = re.compile(r"\\(?:def|let|(?:re)?newcommand|newenvironment|DeclareMathOperator|[bx]?cancel|not)\b")
_NEGATED = {"=": r"\neq ", r"\in": r"\notin ", r"\equiv": r"\nequiv ", r"\mid": r"\nmid "}
_NEGATION = re.compile(r"\\not\s*(=|\\(?:in|equiv|mid)\b)")


class Formulas:
    def __init__(self) -> None:
        self.unconverted: list[str] = []

    def html(self, tex: str, *, display: bool = False) -> str:
        """A formula that cannot be converted faithfully is shown as it was typed."""
        if not tex.strip():
            return ""
        if mathml := _mathml(tex.strip(), display):
            return mathml
        self.unconverted.append(tex.strip())
        return f"<code>{escape(tex.strip())}</code>"


def _mathml(tex: str, display: bool) -> str:
    tex = _NEGATION.sub(lambda match: _NEGATED[match[1]], tex)
    if len(tex) > MAX_CHARACTERS or _REFUSED.search(tex):
        return ""
    tex = re.sub(r"\\(begin|end)\{(?:aligned|align|gathered|gather\*?)\}", r"\\\1{align*}", tex)
    try:
        root = convert_to_element(tex, display="block" if display else "inline")
    except Exception:  # the library's errors share no base class
        return ""
    for element in root.iter():
        text = element.text or ""
        if element.tag == "mtext":
            text = re.sub(r"\\([_#%&$])", r"\1", text)
        if "\\" in text or text == "&" or ("$" in text and r"\$" not in tex):  # was not understood
            return ""
        element.text = unescape(text)  # the library writes its symbols as character references
        if element.tag == "mo" and element.text in "()[]|{}" and "fence" not in element.attrib:
            element.set("stretchy", "false")
    for element in list(root.iter()):
        if element.tag in ("mover", "munder") and element[-1].text == "―":
            # Without a font for mathematics the stroke does not stretch, so the style sheet draws it.
            element.attrib, element.tag = (
                {"class": "overline" if element.tag == "mover" else "underline"},
                "mrow",
            )
            del element[-1]
        elif element.tag == "mrow":
            _space_functions(element)
    return tostring(root, encoding="unicode", short_empty_elements=False)


def _space_functions(row: Element) -> None:
    """The library sets `n log n` as one word."""

    def is_function(element: Element) -> bool:
        name = element[0] if element.tag in ("msub", "msup", "msubsup") and len(element) else element
        return name.tag == "mi" and len(name.text or "") > 1

    spaced = list(row[:1])
    for left, right in pairwise(row):
        if (is_function(left) and right.tag != "mo") or (
            is_function(right) and (left.tag != "mo" or left.text == ")")
        ):
            spaced.append(Element("mspace", width="0.167em"))
        spaced.append(right)
    row[:] = spaced

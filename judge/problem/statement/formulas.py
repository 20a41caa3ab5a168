"""TeX's mathematics as MathML, which browsers draw without a script."""

import re
from html import escape

from math_core import LatexError, LatexToMathML

_MAX_CHARACTERS = 10_000
_ALIASES = {"mbox": r"\text", "hbox": r"\text", "widetilde": r"\tilde"}
_TEXT = re.compile(r"(\\(?:text|textrm|mbox)\s*\{)[^{}]*\}")
_SIDES = ("top", "bottom", "left", "right")
# Pages allow no inline style, so each of the library's becomes a class of statement.css.
_STYLES = {
    "width: 100%": "wide",
    "width: 50%": "half",
    "text-align: left": "left",
    "text-align: right": "right",
    "padding-left: 0": "joined-left",
    "padding-right: 0": "joined-right",
    **{f"border-{side}: 0.05em solid currentcolor": f"rule-{side}" for side in _SIDES},
}


class Formulas:
    def __init__(self) -> None:
        self.unconverted: list[str] = []
        self._converter = LatexToMathML(macros=_ALIASES, fancy_error=False)

    def html(self, tex: str, *, display: bool = False) -> str:
        """A formula that cannot be converted faithfully is shown as it was typed."""
        if not tex.strip():
            return ""
        if mathml := self._mathml(tex, display):
            return mathml
        self.unconverted.append(tex.strip())
        return f"<code>{escape(tex.strip())}</code>"

    def _mathml(self, tex: str, display: bool) -> str:
        if len(tex) > _MAX_CHARACTERS or re.search(r"(?<!\\)%|\\(?:eqref|[bx]?cancel|sout)\b", tex):
            return ""
        # The library takes no formula within \text, and no \\ or \tag outside an environment.
        tex = _TEXT.sub(
            lambda text: re.sub(r"(?<!\\)\$(.*?)\$", lambda x: f"}}{x[1]} {text[1]}", text[0]), tex
        )
        tex = re.sub(r"(?<=\\\\)\[-?[\d.]+(?:pt|mm|cm|em|ex)\]", "", tex)  # it would print a row's spacing
        if r"\tag" in tex and not re.match(r"\s*\\begin\{(?:equation|align|gather)\*?\}", tex):
            tex = rf"\begin{{equation}}{tex}\end{{equation}}"
        elif "\\\\" in tex and not re.search(r"\\begin|\\substack", tex):
            tex = rf"\begin{{gathered}}{tex}\end{{gathered}}"
        try:
            mathml = self._converter.convert_with_global_state(tex, displaystyle=display)
            mathml = re.sub(r'(?<=\S) style="([^"]*)"(?=[^<>]*>)', _attributes, mathml)
        except (LatexError, KeyError):
            return ""
        mathml = mathml.replace('<menclose notation="box"', '<mrow class="box"').replace(
            "</menclose", "</mrow"
        )
        # A phantom may hold the answer to a blank.
        return re.sub("<mphantom>.*?</mphantom>", lambda x: re.sub(">[^<]+", ">0", x[0]), mathml)


def _attributes(style: re.Match[str]) -> str:
    if style[1].startswith("color:"):
        return f' mathcolor="{style[1][6:13]}"'
    needed = (
        each
        for each in style[1].split(";")
        if each and not re.match(r"justify-items|width:\d|padding-left:1em", each)
    )
    return f' class="{" ".join(_STYLES[each] for each in needed)}"'

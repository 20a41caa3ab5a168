"""The LaTeX that ICPC and Polygon statements are written in. Any other command is refused, not guessed at."""

import re
from functools import cache
from html import escape
from typing import Any

from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from judge.problem.statement.cleaning import SAMPLES_PLACE
from judge.problem.statement.formulas import Formulas

Node = Any  # the library has no types

_MAX_EXPANDED = 1 << 20
_COMMENT = re.compile(
    r"(\\begin\{(verbatim|lstlisting)\}.*?(?:\\end\{\2\}|\Z)|\\verb(\W)[^\n]*?\3|\\(?:url|href)\{[^{}]*\})"
    r"|\\begin\{comment\}.*?(?:\\end\{comment\}|\Z)|\\iffalse\b.*?(?:\\fi\b|(?=\\else\b)|\Z)"
    r"|(\\end\{document\}|\\endinput\b).*|(\\.)|%[^\n]*(?:\n[ \t]*(?![ \t]*\n))?",
    re.S,
)
_DEFINITION = re.compile(r"\\(?:newcommand\*?|def)\s*\{?\\([A-Za-z]+)\}?\s*\{((?:[^{}]|\{[^{}]*\})*+)\}")

# Each command's arguments as the parser wants them, and its HTML. {0} is the first that is in braces.
_COMMANDS = {
    name: (arguments, html)
    for names, arguments, html in [
        ("section", "*[{", "<h2>{0}</h2><p>"),
        ("subsection subsubsection paragraph", "*[{", "<h3>{0}</h3><p>"),
        ("emph textit textsl", "{", "<em>{0}</em>"),
        ("textbf", "{", "<b>{0}</b>"),
        ("texttt t", "{", "<code>{0}</code>"),
        ("underline", "{", "<u>{0}</u>"),
        ("sout", "{", "<s>{0}</s>"),
        ("textsuperscript", "{", "<sup>{0}</sup>"),
        ("textsubscript", "{", "<sub>{0}</sub>"),
        ("textrm textsf textsc textnormal text mbox", "{", "{0}"),
        ("footnote", "[{", " <small>({0})</small>"),
        ("epigraph", "{{", "<blockquote><p>{0}<p>{1}</blockquote><p>"),
        ("item", "[", "<li>"),
        ("caption", "*[{", "<figcaption>{0}</figcaption>"),
        ("includegraphics", "*[{", ""),
        ("illustration", "[{{{", ""),
        ("url label ref", "{", ""),
        ("href", "{{", ""),
        ("multicolumn", "{{{", ""),
        ("problemname title author date pagestyle thispagestyle vspace hspace cline", "*{", ""),
        ("setlength", "{{", ""),
        ("\\", "*[", "<br>"),
        ("newline linebreak", "", "<br>"),
        ("par smallskip medskip bigskip", "", "<p>"),
        (
            "noindent centering hline toprule midrule bottomrule newpage clearpage pagebreak hfill vfill",
            "",
            "",
        ),
        (
            "tiny scriptsize footnotesize small normalsize large Large rm sc xspace maketitle endinput - / @",
            "",
            "",
        ),
        ("nextsample remainingsamples Example Examples", "", f"{SAMPLES_PLACE}<p>"),
        ("InputFile", "", "<h2>Input</h2><p>"),
        ("OutputFile", "", "<h2>Output</h2><p>"),
        ("Note Notes", "", "<h2>Note</h2><p>"),
        ("Scoring", "", "<h2>Scoring</h2><p>"),
        ("Interaction", "", "<h2>Interaction</h2><p>"),
    ]
    for name in names.split()
}
_ENVIRONMENTS = {
    name: (arguments, html)
    for names, arguments, html in [
        ("itemize", "[", "<ul>{0}</ul>"),
        ("enumerate", "", "<ol>{0}</ol>"),
        ("description", "", '<ul class="labelled">{0}</ul>'),
        ("center", "", "<center><p>{0}</center>"),
        ("quote quotation", "", "<blockquote><p>{0}</blockquote>"),
        ("figure table", "[", "<figure>{0}</figure>"),
        ("wrapfigure", "[{{", "<figure>{0}</figure>"),
        ("minipage subfigure", "[{", "<div>{0}</div>"),
        ("tabular", "[{", "<table>{0}</table>"),
        ("Input", "", "<h2>Input</h2><p>{0}"),
        ("Output", "", "<h2>Output</h2><p>{0}"),
        ("Interaction", "", "<h2>Interaction</h2><p>{0}"),
        ("problem", "{{{{{", "<p>{0}"),
    ]
    for name in names.split()
}
_SWITCHES = {
    "tt": "code",
    "ttfamily": "code",
    "bf": "b",
    "bfseries": "b",
    "it": "em",
    "em": "em",
    "itshape": "em",
}
_SPECIALS = {"~": "\xa0", "``": "“", "''": "”", "--": "–", "---": "—"}
_ACCENTS = {*"`'^\"~=.", "c", "v", "u", "H", "r", "k"}
_FORMULAS = ("equation", "equation*", "displaymath", "align", "align*", "gather", "gather*")


class Unsupported(Exception):
    """Holds the piece of LaTeX that cannot be shown."""


def without_comments(text: str) -> str:
    """Nor what follows the end of the document."""
    return _COMMENT.sub(lambda match: match[1] or match[4] or match[5] or "", text)


def title_of(text: str) -> str:
    """Empty unless it is plain text."""
    title = re.search(r"\\(?:problemname|title)\{([^{}\\$]*)\}", without_comments(text))
    return title[1].strip() if title else ""


def latex_html(text: str, formulas: Formulas) -> str:
    """HTML that is still to be cleaned, which also closes its paragraphs and items."""
    text = _expanded(without_comments(text))
    if r"\documentclass" in text:
        text = text.split(r"\begin{document}", 1)[-1].removesuffix(r"\end{document}")
    text = re.sub(r"\\begin\{example\}.*?(?:\\end\{example\}|\Z)", "", text, flags=re.S)  # they are tests too
    text = re.sub(r"\\[vh]skip\s*-?[\d.]+\s*[a-z]{2}", " ", text)
    walker = latexwalker.LatexWalker(text, latex_context=_grammar(), tolerant_parsing=False)
    try:
        html = "<p>" + _Converter(formulas).html(walker.get_latex_nodes()[0])
    except latexwalker.LatexWalkerParseError as error:
        raise Unsupported(text[error.pos or 0 :][:30]) from None
    except (RecursionError, IndexError, latexwalker.LatexWalkerError):  # IndexError: a \verb cut short
        raise Unsupported(text[:30]) from None
    if formulas.unconverted:
        raise Unsupported(formulas.unconverted[0])
    return html


def _expanded(text: str) -> str:
    """With the statement's own commands in place, if they take no arguments."""
    definitions = dict(_DEFINITION.findall(text))
    text = _DEFINITION.sub("", text)
    for name, body in reversed(definitions.items()):
        pieces = re.split(rf"\\{name}(?![A-Za-z])", text)
        if len(definitions) > 200 or len(text) + len(pieces) * len(body) > _MAX_EXPANDED:
            raise Unsupported(f"\\{name}")
        text = f"{{{body}}}".join(pieces)
    return text


@cache
def _grammar() -> Any:
    grammar = latexwalker.get_default_latex_context_db()
    grammar.add_context_category(
        "statements",
        macros=[MacroSpec(name, arguments) for name, (arguments, _) in _COMMANDS.items() if name != "\\"],
        environments=[EnvironmentSpec(name, arguments) for name, (arguments, _) in _ENVIRONMENTS.items()],
        prepend=True,
    )
    return grammar


class _Converter:
    def __init__(self, formulas: Formulas) -> None:
        self._formulas = formulas
        self._symbols = latex2text.LatexNodes2Text()
        self._figures = 0
        self._labels: dict[str, int] = {}
        self._is_code = False

    def html(self, nodes: list[Node]) -> str:
        html = self._nodes(nodes)
        return re.sub("\0([^\0]*)\0", self._figure_number, html)

    def _figure_number(self, reference: re.Match[str]) -> str:
        if reference[1] not in self._labels:
            raise Unsupported(f"\\ref{{{reference[1]}}}")
        return str(self._labels[reference[1]])

    def _nodes(self, nodes: list[Node]) -> str:
        parts = []
        for at, node in enumerate(nodes):
            if tag := _SWITCHES.get(getattr(node, "macroname", "")):
                parts.append(f"<{tag}>{self._styled(nodes[at + 1 :], is_code=tag == 'code')}</{tag}>")
                break
            parts.append(self._node(node))
        return "".join(parts)

    def _styled(self, nodes: list[Node], *, is_code: bool) -> str:
        was_code, self._is_code = self._is_code, self._is_code or is_code
        html = self._nodes(nodes)
        self._is_code = was_code
        return html

    def _node(self, node: Node) -> str:
        match node:
            case latexwalker.LatexCharsNode():
                text = node.chars.replace("\0", "")
                if not self._is_code:
                    text = text.replace("`", "‘").replace("'", "’").replace("<<", "«").replace(">>", "»")
                return re.sub(r"\n\s*\n", "<p>", escape(text))
            case latexwalker.LatexGroupNode():
                return self._nodes(node.nodelist)
            case latexwalker.LatexMathNode():
                tex = node.latex_verbatim()[len(node.delimiters[0]) : -len(node.delimiters[1])]
                return self._formulas.html(tex, display=node.displaytype == "display")
            case latexwalker.LatexSpecialsNode():
                chars = node.specials_chars
                return escape(chars if self._is_code and chars != "~" else _SPECIALS.get(chars, chars))
            case latexwalker.LatexMacroNode():
                return self._command(node)
            case latexwalker.LatexEnvironmentNode():
                return self._environment(node)
        return ""

    def _command(self, node: Node) -> str:
        name = node.macroname
        if name == "verb":
            return f"<code>{escape(node.nodeargd.verbatim_text)}</code>"
        if name not in _COMMANDS:
            return self._symbol(node)
        kinds, html = _COMMANDS[name]
        if kinds and not node.nodeargd:
            raise Unsupported(f"\\{name}")
        arguments = list(zip(kinds, node.nodeargd.argnlist, strict=True)) if kinds else []
        given = [argument for kind, argument in arguments if kind == "{"]
        match name:
            case "includegraphics":
                return f'<img src="{_raw(given[0])}">'
            case "illustration":
                caption = f"<figcaption>{self._node(given[2])}</figcaption>"
                return f'<figure class="aside"><img src="{_raw(given[1])}">{caption}</figure><p>'
            case "url" | "href":
                words = self._node(given[1]) if name == "href" else _raw(given[0])
                return f'<a href="{_raw(given[0])}">{words}</a>'
            case "item" if arguments[0][1]:
                return f"<li><b>{self._node(arguments[0][1])}</b> "
            case "caption":
                self._figures += 1
                return html.format(f"<b>{self._figures}.</b> {self._node(given[0])}")
            case "label":
                self._labels[_raw(given[0])] = self._figures
            case "ref":
                return f"\0{_raw(given[0])}\0"
            case "multicolumn":
                return self._node(given[2])
        if "{0}" not in html:
            return html
        return html.format(*(self._styled([each], is_code="<code>" in html) for each in given))

    def _symbol(self, node: Node) -> str:
        name = node.macroname
        if name.isspace() or name in ",;":
            return "\u202f" if name == "," else " "
        if name in "%&$#_{}":
            return escape(name)
        known = self._symbols.latex_context.get_macro_spec(name)
        is_symbol = known and isinstance(known.simplify_repl, str) and "%" not in known.simplify_repl
        if (is_symbol or name in _ACCENTS) and (text := self._symbols.nodelist_to_text([node])):
            return escape(text)
        raise Unsupported(f"\\{name}")

    def _environment(self, node: Node) -> str:
        name = node.environmentname
        if name == "verbatim":
            return f"<pre>{escape(node.nodeargd.verbatim_text)}</pre><p>"
        if name in _FORMULAS:
            tex = re.sub(r"\\(?:begin|end)\{(?:equation\*?|displaymath)\}", "", node.latex_verbatim())
            return self._formulas.html(tex, display=True)
        if name not in _ENVIRONMENTS:
            raise Unsupported(f"\\begin{{{name}}}")
        body = self._rows(node.nodelist) if name == "tabular" else self._nodes(node.nodelist)
        return _ENVIRONMENTS[name][1].format(body) + "<p>"

    def _rows(self, nodes: list[Node]) -> str:
        rows: list[list[list[Node]]] = [[[]]]
        for node in nodes:
            if getattr(node, "macroname", "") == "\\":
                rows.append([[]])
            elif getattr(node, "specials_chars", "") == "&":
                rows[-1].append([])
            else:
                rows[-1][-1].append(node)
        cells = ["".join(map(self._cell, row)) for row in rows]
        return "".join(f"<tr>{row}</tr>" for row in cells if row != "<td></td>")

    def _cell(self, nodes: list[Node]) -> str:
        wide = [each for each in nodes if getattr(each, "macroname", "") == "multicolumn"]
        span = f' colspan="{_raw(wide[0].nodeargd.argnlist[0])}"' if wide else ""
        return f"<td{span}>{self._nodes(nodes).replace('<p>', ' ').strip()}</td>"


def _raw(group: Node) -> str:
    """An argument that is a name or an address."""
    return escape(re.sub(r"\\([_#%&])", r"\1", group.latex_verbatim()[1:-1]).strip())

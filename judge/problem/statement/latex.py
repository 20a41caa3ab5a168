"""The LaTeX that ICPC and Polygon statements are written in. Any other command is refused, not guessed at."""

import re
from collections import Counter
from functools import cache
from html import escape
from typing import Any

from pylatexenc import latex2text, latexwalker
from pylatexenc.macrospec import EnvironmentSpec, MacroSpec

from judge.problem.statement.cleaning import SAMPLES_PLACE, Unsupported
from judge.problem.statement.formulas import Formulas

Node = Any  # the library has no types

_MAX_EXPANDED = 1 << 18
_COMMENT = re.compile(
    r"(\\begin\{verbatim\}.*?(?:\\end\{verbatim\}|\Z)|\\verb(\W)[^\n]*?\2)|(\\(?:url|href)\{[^{}]*\})"
    r"|(\\end\{document\}).*|(?m:^)\\endinput\b.*|(\\.)|[\0]|%[^\n]*(?:\n[ \t]*(?![ \t]*\n))?",
    re.S,
)

# Each command's arguments as the parser wants them, and its HTML. {0} is the first that is in braces.
_COMMANDS = {
    name: (arguments, html)
    for names, arguments, html in [
        ("problemname title", "{", "<h1>{0}</h1><p>"),
        ("author date", "{", "<p>{0}<p>"),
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
        ("includegraphics documentclass usepackage", "[{", ""),
        ("illustration", "[{{{", ""),
        ("url label ref", "{", ""),
        ("href def setlength exmpfile", "{{", ""),
        ("newcommand", "*{{", ""),
        ("multicolumn", "{{{", ""),
        ("geometry pagestyle thispagestyle vspace cline", "*{", ""),
        ("hspace", "*{", " "),
        ("\\ newline linebreak", "", "<br>"),
        ("par smallskip medskip bigskip newpage clearpage pagebreak vfill", "", "<p>"),
        ("noindent centering hline toprule midrule bottomrule maketitle - / @", "", ""),
        ("tiny scriptsize footnotesize small normalsize large Large rm sc xspace", "", ""),
        ("hfill ;", "", " "),
        (",", "", "\u202f"),
        *((name, "", name) for name in ("TeX", "LaTeX")),
        ("nextsample remainingsamples Example Examples", "", f"{SAMPLES_PLACE}<p>"),
        ("InputFile", "", "<h2>Input</h2><p>"),
        ("OutputFile", "", "<h2>Output</h2><p>"),
        *((name, "", f"<h2>{name}</h2><p>") for name in ("Note", "Notes", "Scoring", "Interaction")),
    ]
    for name in names.split()
}
_ENVIRONMENTS = {
    name: (arguments, html)
    for names, arguments, html in [
        ("itemize", "[", "<ul>{0}</ul>"),
        ("enumerate", "[", "<ol>{0}</ol>"),
        ("description", "", '<ul class="labelled">{0}</ul>'),
        ("center centering", "", "<center><p>{0}</center>"),
        ("quote quotation", "", "<blockquote><p>{0}</blockquote>"),
        ("figure table", "[", "<figure>{0}</figure>"),
        ("wrapfigure", "[{{", "<figure>{0}</figure>"),
        ("minipage", "[{", "<div>{0}</div>"),
        ("tabular", "[{", "<table>{0}</table>"),
        *((name, "", f"<h2>{name}</h2><p>{{0}}") for name in ("Input", "Output", "Interaction")),
        ("document example", "", "<p>{0}"),
        ("problem", "{{{{{", "<p>{0}"),
    ]
    for name in names.split()
}
# Options that change what is shown: a list's labels, text between columns, and a picture's visible part.
_TELLING_OPTION = re.compile(
    r"[\\\w{]*(?:enumerate\}\s*\[|tabular\}.*[@!<>]\{[^}]|graphics.*(?:clip|angle).*\])", re.S
)
_SWITCHES = {"tt": "code", "ttfamily": "code", "bf": "b", "bfseries": "b"}
_SWITCHES |= dict.fromkeys(("it", "em", "itshape"), "em")
_SPECIALS = {"~": "\xa0", "``": "“", "''": "”", "--": "–", "---": "—"}
_ACCENTED = re.compile(r"""\\[`'^"~=.cvuHrk]\s*\{?(?:\w?|\\[ij]\s*)\}?""")
_FORMULAS = ("equation", "equation*", "align", "align*", "gather", "gather*")
_SECTIONS = ("section", "subsection", "subsubsection")


def latex_html(text: str, formulas: Formulas) -> str:
    """HTML that is still to be cleaned, which also closes its paragraphs and items."""
    text = _COMMENT.sub(lambda x: x[1] or x[4] or x[5] or re.sub(r"(?<!\\)%", r"\\%", x[3] or ""), text)
    try:
        return _Converter(formulas).html(text.rstrip() + "{}")  # the parser fails on a final \\
    except (RecursionError, IndexError):  # IndexError: a \verb cut short
        raise Unsupported(text[:30]) from None


def _parsed(text: str) -> list[Node]:
    try:
        walker = latexwalker.LatexWalker(text, latex_context=_grammar(), tolerant_parsing=False)
        return list(walker.get_latex_nodes()[0])
    except latexwalker.LatexWalkerError as error:
        raise Unsupported(text[getattr(error, "pos", 0) or 0 :][:30]) from None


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
        self._own: dict[str, str] = {}  # the statement's own commands
        self._room = _MAX_EXPANDED
        self._counts: Counter[str] = Counter()
        self._labels: dict[str, str] = {}
        self._number = ""  # what a label here would stand for
        self._within: list[str] = []
        self._is_code = False

    def html(self, text: str) -> str:
        html = self._nodes(_parsed(text)).replace("<h1></h1>", "")
        for label in re.findall("\0([^\0]*)\0", html):
            if not self._labels.get(label):
                raise Unsupported(f"\\ref{{{label}}}")
        return "<p>" + re.sub("\0([^\0]*)\0", lambda ref: self._labels[ref[1]], html)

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
                text = node.chars
                if not self._is_code:
                    text = text.replace("`", "‘").replace("'", "’").replace("<<", "«").replace(">>", "»")
                return re.sub(r"\n\s*\n", "<p>", escape(text))
            case latexwalker.LatexGroupNode():
                return self._nodes(node.nodelist)
            case latexwalker.LatexMathNode():
                tex = node.latex_verbatim()[len(node.delimiters[0]) : -len(node.delimiters[1])]
                return self._formula(tex, node.displaytype == "display")
            case latexwalker.LatexSpecialsNode():
                chars = node.specials_chars
                return escape(chars if self._is_code and chars != "~" else _SPECIALS.get(chars, chars))
            case latexwalker.LatexMacroNode():
                return self._command(node)
            case latexwalker.LatexEnvironmentNode():
                return self._environment(node)
        return ""

    def _formula(self, tex: str, display: bool) -> str:
        while (expanded := re.sub(r"\\([A-Za-z]+|.)", lambda x: self._body(x[1]) or x[0], tex)) != tex:
            tex = expanded
        html = self._formulas.html(tex, display=display)
        if self._formulas.unconverted:
            raise Unsupported(tex)
        return html

    def _body(self, name: str) -> str:
        body = f"{{{self._own[name]}}}" if name in self._own else ""
        self._room -= len(body)
        if self._room < 0:
            raise Unsupported(f"\\{name}")
        return body

    def _command(self, node: Node) -> str:
        name = node.macroname
        if name == "verb":
            return f"<code>{escape(node.nodeargd.verbatim_text)}</code>"
        if body := self._body(name):
            if node.latex_verbatim().strip() != f"\\{name}":  # the parser gave it arguments
                raise Unsupported(f"\\{name}")
            return self._nodes(_parsed(body)) + (node.macro_post_space if "\\xspace" in body else "")
        if name not in _COMMANDS:
            return self._symbol(node)
        kinds, html = _COMMANDS[name]
        arguments = _arguments(node, name) if kinds else []
        given = [argument for kind, argument in zip(kinds, arguments, strict=True) if kind == "{"]
        match name:
            case "newcommand" | "def":
                own, body = (each.latex_verbatim().strip() for each in given)
                own = own.strip("{\\ }")
                if body[0] != "{" or own in self._own or own in _COMMANDS:
                    raise Unsupported(f"\\{name}{{\\{own}}}")
                self._own[own] = body[1:-1]
            case "includegraphics":
                return f'<img src="{_raw(given[0])}">'
            case "illustration":
                caption = f"<figcaption>{self._node(given[2])}</figcaption>"
                return f'<figure class="aside"><img src="{_raw(given[1])}">{caption}</figure><p>'
            case "url" | "href":
                words = self._node(given[1]) if name == "href" else _raw(given[0])
                return f'<a href="{_raw(given[0])}">{words}</a>'
            case "item" if arguments[0]:
                return f'<li class="labelled"><b>{self._node(arguments[0])}</b> '
            case "caption" | "section" | "subsection" | "subsubsection" if not arguments[0]:
                return html.format(f"{self._numbered(name)}. {self._node(given[0])}")
            case "label":
                self._labels[_raw(given[0])] = self._number
            case "ref":
                return f"\0{_raw(given[0])}\0"
            case "multicolumn":
                return self._node(given[2])
        if "{0}" not in html:
            return html
        return html.format(*(self._styled([each], is_code="<code>" in html) for each in given))

    def _numbered(self, name: str) -> str:
        if name == "caption":
            levels = ["table" if "table" in self._within else "figure"]
        else:
            levels = list(_SECTIONS[: _SECTIONS.index(name) + 1])
            for lower in _SECTIONS[len(levels) :]:
                self._counts[lower] = 0
        self._counts[levels[-1]] += 1
        self._number = ".".join(str(self._counts[level]) for level in levels)
        return self._number

    def _symbol(self, node: Node) -> str:
        name = node.macroname
        if name.isspace() or name in "%&$#_{}":
            return escape(name.strip() or " ")
        meaning = getattr(self._symbols.latex_context.get_macro_spec(name), "simplify_repl", None)
        is_symbol = isinstance(meaning, str) and node.latex_verbatim().strip() == f"\\{name}"
        if (is_symbol or _ACCENTED.fullmatch(node.latex_verbatim())) and (
            text := self._symbols.nodelist_to_text([node])
        ):
            return escape(text)
        raise Unsupported(f"\\{name}")

    def _environment(self, node: Node) -> str:
        name = node.environmentname
        if name == "verbatim":
            return f"<pre>{escape(node.nodeargd.verbatim_text)}</pre><p>"
        if name in _FORMULAS:
            return self._formula(node.latex_verbatim(), True)
        if name not in _ENVIRONMENTS:
            raise Unsupported(f"\\begin{{{name}}}")
        arguments, html, outer = _arguments(node, name), _ENVIRONMENTS[name][1], self._number
        if name == "problem":
            html = "<h1>{1}</h1>" + html
        elif name == "enumerate":  # its items have no number that a label could take
            self._number, html = "", '<ol class="lettered">{0}</ol>' if name in self._within else html
        self._within.append(name)
        body = self._rows(node.nodelist) if name == "tabular" else self._nodes(node.nodelist)
        self._within.pop()
        self._number = outer
        return html.format(body, name == "problem" and self._node(arguments[0])) + "<p>"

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


def _arguments(node: Node, name: str) -> list[Node]:
    if not node.nodeargd:
        raise Unsupported(f"\\{name}")
    arguments = list(node.nodeargd.argnlist)
    end = max((each.pos + each.len for each in arguments if each), default=node.pos)
    if _TELLING_OPTION.match(opening := node.latex_verbatim()[: end - node.pos]):
        raise Unsupported(opening)
    return arguments


def _raw(group: Node) -> str:
    """An argument that is a name or an address."""
    if not isinstance(group, latexwalker.LatexGroupNode):
        raise Unsupported(group.latex_verbatim())
    return escape(re.sub(r"\\([_#%&])", r"\1", group.latex_verbatim()[1:-1]).strip())

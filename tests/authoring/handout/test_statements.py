"""Statements as they come, read into HTML."""

import base64
import re

import pytest
from msgspec.structs import replace

from judge.problem.spec import bundled_problems
from judge.problem.statement import for_reports, read_statement
from judge.support.errors import InputError
from tests.helpers import problem, write

PNG = base64.b64decode("iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==")  # fmt: skip
EMBEDDED = f'src="data:image/png;base64,{base64.b64encode(PNG).decode()}"'


def holding(folder, files):
    return replace(problem(), folder=write(folder, files), titles={"en": "Sum"})


def read(folder, files, language="en"):
    return read_statement(holding(folder, files), language)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("$a_i<10^9$", "<msub><mi>a</mi><mi>i</mi></msub><mo>&lt;</mo><msup><mn>10</mn><mn>9</mn></msup>"),
        ("$$\\frac{a}{b}$$", '<math display="block"><mfrac>'),
        ("$a \\not= b \\not\\equiv c$", "<mo>≠</mo><mi>b</mi><mo>≢</mo>"),
        (
            '<pre><code class="language-input1">1 &lt;</code></pre><pre><code class="language-output1">2</code></pre>',
            '<div class="sample"><pre>1 &lt;\n</pre>',
        ),
        ("$$a$$, and\n*then* $$b$$", "<em>then</em>"),
        ("a\\[i\\] is \\(n\\)", "a[i] is <math><mi>n</mi>"),
        ("<p>so $n$</p>", "<mi>n</mi>"),
        ("<pre>$n$</pre>", "<pre>$n$</pre>"),
        ("It costs $5 or $10.", "It costs $5 or $10."),
        ("It costs $20. Choose $l \\le r$", "It costs $20. Choose <math><mi>l</mi>"),
        ("<p>$20, so $l$</p>", "$20, so <math"),
        ("$1 < n $, the $2$nd", "<mi>n</mi></math>, the <math"),
        ("|a|b|\n|-|-|\n|$|x|$|25|", "|</mo></math></td>\n<td>25</td>"),
        ("|In ($)|Out ($)|\n|-|-|\n|$5|$6|", "<td>$5</td>\n<td>$6</td>"),
        ("|a|b|c|\n|-|-|-|\n|$ a $|7|$ b $|", "<td>7</td>"),
        ("|a|b|c|\n|-|-|-|\n|$$a$$|7|$$|b|$$|", "<td>7</td>"),
        ("    echo $a|b$", "echo $a|b$"),
        ("$$x \\tag{a}$$", '<mtd class="half right"><mtext>(a)</mtext>'),
        ("$$\\text{if $x$ is}$$", "<mi>x</mi><mtext>"),
        ("$\\begin{cases}a&b\\\\[2pt]c\\end{cases}$", '<mtr><mtd class="left joined-right"><mi>c</mi>'),
        ("\\[a\\] (2)", "</math>(2)"),
        ("- |a|b|\n  |-|-|\n  |1|2**3**4|", "<td>2**3**4</td>"),
        ("ADD <title> <year>\n\n*so*", "ADD &lt;title&gt; &lt;year&gt;</p>\n<p><em>so"),
        ("<number of tests>\n*so*", "<p>&lt;number of tests&gt;\n<em>so"),
        ("<table> <p> <script>\n*so*", "<p>&lt;table&gt; &lt;p&gt; &lt;script&gt;\n<em>so"),
        ("a<b and b>c, <b>so</b>", "a&lt;b and b&gt;c, <b>so</b>"),
        ("n*m*k\n\n[Note]: sorted\n\n    <!-- a -->", "n*m*k</p>\n<p>[Note]: sorted</p><pre><code>&lt;!-- a"),
        ("a[^n] <a@b.org>\n\n[^n]: so", 'a<sup>[1]</sup> <a href="mailto:a@b.org"'),
        ("`<!-- a -->` b", "<code>&lt;!-- a --&gt;</code> b"),
        ("```\n<p hidden>\n<!-- a -->\n```", "&lt;p hidden&gt;\n&lt;!-- a --&gt;"),
        ('<p title="a hidden b">c</p>', "<p>c</p>"),
        ("a vector<int> of them", "a vector&lt;int&gt; of them"),
        ("$\\text{<b>}$", "<mtext>&lt;b&gt;</mtext>"),
        ("|a|\n|-:|\n|1|", '<td align="right">1</td>'),
        ("![x](a.png)", EMBEDDED),
        ('<img src="a.png" width="20">', EMBEDDED),
        ("![](file://b.png?type=additional_file =50x)", EMBEDDED),
        ("```boards\n# Goal\n[1] (x)\n```", '<td class="moved">1</td><td class="gap">x</td>'),
    ],
)
def test_markdown(tmp_path, text, expected):
    statement = read(tmp_path, {"statement.md": text, "a.png": PNG, "additional_file/b.png": PNG})
    assert expected in statement.html
    assert statement.remarks == ()


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("\\problemname{Sum}\n\\section*{Input}One.\n\nTwo.", "<h2>Input</h2><p>One.</p><p>Two.</p>"),
        ("50\\% of it % use a heap\nis ``so''---\\'e", "<p>50% of it is “so”—é</p>"),
        ("{\\tt --x} \\texttt{a\\_b} \\verb|%<|", "<code>--x</code> <code>a_b</code> <code>%&lt;</code>"),
        ("\\begin{verbatim}\n1 % 2\n\\end{verbatim}", "<pre>1 % 2\n</pre>"),
        ("\\begin{itemize}\\item a\\item b\\end{itemize}", "<ul><li>a</li><li>b</li></ul>"),
        ("\\begin{tabular}{ll}a&b\\\\\\hline c&d\\\\\\end{tabular}", "<tr><td>c</td><td>d</td></tr></tbody>"),
        ("\\newcommand{\\maxn}{10^5}$\\maxn$", "<msup><mn>10</mn><mn>5</mn></msup>"),
        ("See \\ref{f}.\\begin{figure}\\includegraphics{a}\\caption{A}\\label{f}\\end{figure}", "See 1."),
        ("\\illustration{0.3}{a.png}{A}", EMBEDDED),
        (
            "\\documentclass{article}\\usepackage{x}\\def\\n{7}\\begin{document}\\maketitle\\n\\end{document}\\x",
            "<p>7</p>",
        ),
        (
            "\\def\\n{7}\\verb|\\n|\\begin{verbatim}\\n\\vskip 1cm\\end{verbatim}",
            "<code>\\n</code></p><pre>\\n\\vskip 1cm</pre>",
        ),
        (
            "\\section{A}\\subsection{B}\\label{b}\\section{C}See \\ref{b}",
            "<h3>1.1. B</h3><h2>2. C</h2><p>See 1.1",
        ),
        ("\\begin{figure}\\caption{A}\\end{figure}\\begin{table}\\caption{B}\\end{table}", "1. B"),
        (
            "\\date{Due on Friday}a\\hfill b \\url{http://a.b/c%20d}\\\\",
            'Friday</p><p>a b <a href="http://a.b/c%20d"',
        ),
        ("at most \\constant{n}", "at most 77"),
    ],
)
def test_latex(tmp_path, text, expected):
    files = {"statement/problem.en.tex": text, "statement/a.png": PNG, "problem.yaml": "constants: {n: 77}"}
    statement = read(tmp_path, files)
    assert expected in statement.html
    assert statement.remarks == ()


@pytest.mark.parametrize(
    ("suffix", "text", "named"),
    [
        ("tex", r"\begin{tikzpicture}\end{tikzpicture}", r"\begin{tikzpicture}"),
        ("tex", r"\input{../sol.py}", r"\input"),
        ("tex", r"$\mine x$", r"\mine x"),
        ("tex", r"\ifsolutions 42\fi", r"\ifsolutions"),
        ("tex", r"\if0 42\fi", r"\if"),
        ("tex", r"\documentclass{article}\excludecomment{quote}\begin{document}\end{document}", r"\excludecomment"),
        ("tex", r"\newcommand{\solution}[1]{}\solution{42}", r"\newcommand{\solution}"),
        ("tex", r"\def\emph{}", r"\def{\emph}"),
        ("tex", r"\def\a{\a}$\a$", r"\a"),
        ("tex", r"\renewcommand{\emph}[1]{}", r"\renewcommand"),
        ("tex", r"\newtheorem{task}{Task}", r"\newtheorem"),
        ("tex", r"\begin{enumerate}[(a)]\item b\end{enumerate}", r"\begin{enumerate}[(a)]"),
        ("tex", r"\section{A}\begin{enumerate}\item\label{a}\end{enumerate}\ref{a}", r"\ref{a}"),
        ("tex", r"\begin{example}\exmp{1}{2}\end{example}", r"\exmp"),
        ("tex", r"\includegraphics[trim=0 9 0 0,clip]{a}", r"\includegraphics[trim"),
        ("tex", "{open", ""),
        ("tex", "{" * 5000 + "}" * 5000, "{"),
        ("tex", r"\verb", ""),
        ("md", "One" + " <!--" * 20_000, "<!--"),
        ("md", "<div hidden>\n\n42", "<div hidden>"),
        ("md", '<iframe src="x"></iframe>', "<iframe"),
        ("md", "|a|\n|-|\n|1|2|", "|1|2|"),
        ("md", "a\n\n[^b]: c", "[^b]"),
    ],
    ids=range(23),
)  # fmt: skip
def test_what_cannot_be_shown_is_refused_by_name_unless_there_is_a_pdf(tmp_path, suffix, text, named):
    with pytest.raises(InputError, match=re.escape(f": `{named}") + ".*put a PDF"):
        read(tmp_path, {f"problem.{suffix}": text})
    assert read(tmp_path, {"problem.pdf": "%PDF-1"}).original == b"%PDF-1"


def test_a_link_works_or_is_plain_text_with_a_warning(tmp_path):
    text = "[a](attachments/a.txt) [b](gone.txt) [c](#input) [d](www.example.org)"
    statement = read(tmp_path, {"statement.md": text, "attachments/a.txt": "1"})
    assert statement.html == '<p><a href="attachments/a.txt" rel="noopener noreferrer">a</a> b c d</p>\n'
    assert [re.search("“(.)” is plain text", remark)[1] for remark in statement.remarks] == ["b", "c", "d"]


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("md", "One <!-- SECRET\n\nSECRET --> two"),
        ("md", "- One <!-- SECRET\n- SECRET\n```input1\nSECRET\n```\n```output1\n1\n```\n-->\n- two"),
        ("md", "One\n\n<DIV hidden><div>SECRET</div>\n\nSECRET<!-- </div> -->SECRET</div>\n\ntwo"),
        ("md", "One <span style='color: red; display : none'>SECRET</span><img hidden alt=SECRET> two"),
        ("md", "---\nanswer: SECRET\n---\nOne\n\n[//]: # (SECRET)\n\n$\\phantom{\\text{SECRET}}$ two"),
        ("tex", "One two\n\\endinput SECRET"),
        ("tex", "\\begin{document}One % \\end{document}\ntwo\\end{document}\nSECRET"),
    ],
    ids=range(7),
)
def test_what_the_author_hid_stays_hidden(tmp_path, suffix, text):
    statement = read(tmp_path, {f"statement.{suffix}": text})
    shown = statement.html + statement.original.decode() + str(statement.samples)
    assert re.findall("One|two|SECRET", shown) == ["One", "two"]


def test_a_formula_that_is_not_understood_is_shown_as_typed(tmp_path):
    statement = read(tmp_path, {"statement.md": "$\\mine{x}$, $x^$ and $y$"})
    assert "<code>\\mine{x}</code>, <code>x^</code> and <math" in statement.html
    assert "2 formulas are shown as they were typed" in statement.remarks[0]


def test_nothing_runs_is_fetched_or_comes_from_elsewhere(tmp_path):
    write(tmp_path, {"outside.png": PNG, "p/1.ans": "SECRET"})
    (tmp_path / "p/link.png").symlink_to(tmp_path / "outside.png")
    text = f"""<script>SECRET</script><!-- SECRET --><style>SECRET</style>
<p onclick="SECRET" style="SECRET" class="notice" id="p1">text</p>

[a](javascript:SECRET) [b](1.ans) ![](1.ans) ![](../outside.png) ![](link.png) ![]({tmp_path}/outside.png)
![](https://example.invalid/a.png) $\\href{{javascript:x}}{{x}}$ ![](a%00b)"""
    statement = read(tmp_path / "p", {"statement.md": text})
    assert not re.search("SECRET|<img|src=|notice|p1", statement.html)
    assert re.findall('href="(.*?)"', statement.html) == ["https://example.invalid/a.png"]
    assert (statement.attachments, len(statement.remarks)) == ({}, 9)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_statement_as_windows_saves_it(tmp_path, encoding):
    text = "# Sum\r\n\r\n输入两个整数，输出它们的和。\r\n"
    assert (
        read(tmp_path, {"STATEMENT.MD": text.encode(encoding)}).html.strip()
        == "<p>输入两个整数，输出它们的和。</p>"
    )


def test_polygons_statement_but_not_its_tutorial(tmp_path):
    text = "\\begin{problem}{A}{in}{out}{1 s}{2 MB}Add.\\InputFile Two.\\Examples\\begin{example}\\exmpfile{a}{b}\\end{example}\\end{problem}"
    files = {"statements/russian/problem.tex": text, "statements/english/tutorial.tex": "Hint"}
    assert read(tmp_path, files).html == '<p>Add.</p><h2>Input</h2><p>Two.</p><hr class="samples">'


def test_a_readme_is_no_statement_and_a_report_gets_no_large_picture(tmp_path):
    languages = ("en", "zh")
    assert read(tmp_path, {"README.md": "My notes"}) is None
    files = {"statement.md": "![](big.png) ![](a.png)", "big.png": PNG + bytes(100_000), "a.png": PNG}
    (html,) = for_reports(holding(tmp_path, files), languages).values()
    assert EMBEDDED in html
    assert '<span class="absent">big.png</span>' in html


def test_each_bundled_statement_has_one_source_a_language_and_its_true_points():
    for each in bundled_problems():
        assert sorted(path.name for path in (each.folder / "statement").iterdir()) == ["problem.en.md", "problem.zh.md"]  # fmt: skip
        groups = [group for group in each.root.members if group.name.startswith("secret/")]
        for language in "en", "zh":
            statement, names = read_statement(each, language), each.translations.get(language, {})
            assert (statement.language, statement.remarks) == (language, ())
            rows = re.findall(r'<td>(\w+)</td>\s*<td align="right">(\d+)</td>', statement.html)
            points = {group.name.rpartition("/")[2]: f"{group.max_score:g}" for group in groups}
            assert dict(rows) == {names.get(name, name): score for name, score in points.items()}


def test_markdown_keeps_a_dunder_name_and_draws_a_bare_environment(tmp_path):
    text = "Write __init__ first.\n\n\\begin{align}a &= 1 \\\\ b &= 2\\end{align}\n"
    html = read(tmp_path, {"statement.md": text}).html
    assert "__init__" in html and html.count("<mtr") == 2

"""Statements as they come, read into HTML."""

import base64
import re

import pytest
from msgspec.structs import replace

from judge.problem.spec import bundled_problems
from judge.problem.statement import for_reports, read_statement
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
        ("$$\\frac{a}{b}$$", '<math display="block"><mrow><mfrac>'),
        ("$a \\not= b \\not\\equiv c$", "<mo>≠</mo><mi>b</mi><mo>≢</mo>"),
        (
            '<pre><code class="language-input1">1 &lt;</code></pre><pre><code class="language-output1">2</code></pre>',
            '<div class="sample"><pre>1 &lt;\n</pre>',
        ),
        ("$$a$$, and\n*then* $$b$$", "<em>then</em>"),
        ("a\\[i\\] is \\(n\\)", 'a[i] is <math display="inline"><mrow><mi>n</mi>'),
        ("<p>so $n$</p>", "<mi>n</mi>"),
        ("<pre>$n$</pre>", "<pre>$n$</pre>"),
        ("It costs $5 or $10.", "It costs $5 or $10."),
        ("It costs $20. Choose $l \\le r$", 'It costs $20. Choose <math display="inline"><mrow><mi>l</mi>'),
        ("<p>$20, so $l$</p>", "$20, so <math"),
        ("$1 < n $, the $2$nd", "<mi>n</mi></mrow></math>, the <math"),
        ("|a|b|\n|-|-|\n|$|x|$|25|", '<mo stretchy="false">|</mo></mrow></math></td>\n<td>25</td>'),
        ("|In ($)|Out ($)|\n|-|-|\n|$5|$6|", "<td>$5</td>\n<td>$6</td>"),
        ("|a|b|c|\n|-|-|-|\n|$ a $|7|$ b $|", "<td>7</td>"),
        ("|a|b|c|\n|-|-|-|\n|$$a$$|7|$$|b|$$|", "<td>7</td>"),
        ("    echo $a|b$", "echo $a|b$"),
        ("$n \\log n$", '<mspace width="0.167em"></mspace><mi>log</mi><mspace width="0.167em">'),
        ("$\\overline{ab}$", '<mrow class="overline"><mrow><mi>a</mi><mi>b</mi></mrow></mrow>'),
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
        ("at most \\constant{n}", "at most 77"),
    ],
)
def test_latex(tmp_path, text, expected):
    files = {"statement/problem.en.tex": text, "statement/a.png": PNG, "problem.yaml": "constants: {n: 77}"}
    statement = read(tmp_path, files)
    assert expected in statement.html
    assert statement.remarks == ()


@pytest.mark.parametrize(
    "text",
    ["\\begin{tikzpicture}\\end{tikzpicture}", "\\input{../sol.py}", "$\\mine x$", "{open", "{" * 5000 + "}" * 5000, "\\verb"],
    ids=range(6),
)  # fmt: skip
def test_latex_that_cannot_be_shown_is_handed_out_as_it_is_or_as_its_pdf(tmp_path, text):
    statement = read(tmp_path, {"problem_statement/problem.tex": f"% use a heap\n{text}"})
    assert (statement.html, statement.original) == ("", text.encode())
    assert "handed out as it is" in statement.remarks[0]
    assert read(tmp_path, {"problem_statement/problem.pdf": "%PDF-1"}).original == b"%PDF-1"


@pytest.mark.parametrize(
    ("suffix", "text"),
    [
        ("md", "One <!-- SECRET\n\nSECRET --> two"),
        ("md", "- One <!-- SECRET\n- SECRET\n```input1\nSECRET\n```\n```output1\n1\n```\n-->\n- two"),
        ("md", "One\n\n<DIV hidden><div>SECRET</div>\n\nSECRET<!-- </div> -->SECRET</div>\n\ntwo"),
        ("md", "One <span style='color: red; display : none'>SECRET</span><img hidden alt=SECRET> two"),
        ("md", "One two" + " <!--" * 20_000),
        ("tex", "One two\n\\endinput SECRET"),
        ("tex", "\\begin{document}One % \\end{document}\n\\tikz two\\end{document}\nSECRET"),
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
    text = f"""<script>SECRET</script><!-- SECRET --><style>SECRET</style><iframe src="x"></iframe>
<p onclick="SECRET" style="SECRET" class="notice" id="p1">text</p>

[a](javascript:SECRET) [b](1.ans) ![](1.ans) ![](../outside.png) ![](link.png) ![]({tmp_path}/outside.png)
![](https://example.invalid/a.png) $\\href{{javascript:SECRET}}{{x}}$ ![](a%00b)"""
    statement = read(tmp_path / "p", {"statement.md": text})
    assert not re.search("SECRET|<img|<iframe|src=|notice|p1", statement.html)
    assert re.findall('href="(.*?)"', statement.html) == ["https://example.invalid/a.png"]
    assert (statement.attachments, len(statement.remarks)) == ({}, 6)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gbk"])
def test_a_statement_as_windows_saves_it(tmp_path, encoding):
    text = "# Sum\r\n\r\n输入两个整数，输出它们的和。\r\n"
    assert (
        read(tmp_path, {"README.MD": text.encode(encoding)}).html.strip()
        == "<p>输入两个整数，输出它们的和。</p>"
    )


def test_polygons_statement_but_not_its_tutorial(tmp_path):
    text = "\\begin{problem}{A}{in}{out}{1 s}{2 MB}Add.\\InputFile Two.\\Examples\\begin{example}\\exmpfile{a}{b}\\end{example}\\end{problem}"
    files = {"statements/russian/problem.tex": text, "statements/english/tutorial.tex": "Hint"}
    assert read(tmp_path, files).html == '<p>Add.</p><h2>Input</h2><p>Two.</p><hr class="samples">'


def test_a_report_gets_no_readme_and_no_large_picture(tmp_path):
    languages = ("en", "zh")
    assert for_reports(holding(tmp_path, {"README.md": "My notes"}), languages) == {}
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

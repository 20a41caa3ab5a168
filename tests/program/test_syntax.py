import pytest
from msgspec.structs import replace

from judge.program.languages import Languages
from judge.program.sources import entry_of
from judge.program.syntax import bare, pieces
from judge.program.syntax.c import headers_in, without_main
from judge.program.syntax.java import members_of, package_of, types_in
from judge.program.syntax.names import defines_main
from judge.program.syntax.trees import tree_of
from judge.support.errors import CannotJudge


@pytest.mark.parametrize(
    ("file", "code", "comment", "string"),
    [
        ("a.c", '#define A "中//"\r\nint n = 1\'000; /* "文" */', '/* "文" */', '"中//"'),
        ("a.cpp", 'int f( { g(R"(中"/*)"); } // 文', "// 文", 'R"(中"/*)"'),
        ("a.py", 'x = 7 // 2; y = """中\r\n#"""  # 文', "# 文", '"""中\r\n#"""'),
        ("a.js", 'x = /["中]/g; // 文', "// 文", '/["中]/g'),
        ("a.rs", 'fn f<\'a>(s: &\'a str) { g(r#"中""#) } /* /* */ 文 */', "/* /* */ 文 */", 'r#"中""#'),
        ("a.pas", "{ 文' } write('中{');", "{ 文' }", "'中{'"),
        ("a.rb", "puts '中#' # 文", "# 文", "'中#'"),
    ],
)
def test_comments_and_strings(file, code, comment, string):
    for text in code, "\ufeff" + code, code.replace("文", "\udcce\udcc4"):
        found = [
            (kind, piece.replace("\udcce\udcc4", "文"))
            for kind, piece in pieces(text, file)
            if kind != "code"
        ]
        assert sorted(found) == [("comment", comment), ("string", string)]


def test_includes():
    code = '\ufeff#include <a>\r\n/*\n#include "b"\n*/ int t[] = {\n # include "c\\d"\n};\nauto s = R"(\n#include <e>\n)";'
    assert headers_in(code) == ["a", "c\\d"]


@pytest.mark.parametrize(
    ("main", "left"),
    [
        ("auto main() -> int { return 0; }", ""),
        ("int main() try { f(); } catch (int) {} catch (...) {}", ""),
        ("#define N signed\nmain() { rep(i, n) { if x > 3 { puts('}' } } }", "#define N signed"),
        ("#ifdef A\nint\nmain() {}\n#else\nvoid main() {}\n#endif", "#ifdef A #else #endif"),
        ("#define RUN int main()\nRUN {}", "#define RUN int other() RUN {}"),
        ("struct A { void main() {} };", "struct A { void main() {} };"),
    ],
)
def test_main_is_taken_out(main, left):
    code = f"int f() {{}}\n{main}\nint g() {{}}"
    rest = without_main(code, "other")
    assert rest.split() == f"int f() {{}} {left} int g() {{}}".split()
    assert rest.count("\n") == code.count("\n")


@pytest.mark.parametrize(
    ("file", "code", "defines"),
    [
        ("a.c", "int main(); void again() { main(); } // int main() {}", False),
        ("a.c", "main(n, words) char **words; { return 0 }", True),
        ("a.cpp", "auto main() -> int try {} catch (...) {}", True),
        ("A.java", "class A { static class B { public static void main(String... a) {} } }", True),
        ("a.go", "package main\nfunc main() {}", True),
        ("a.rs", "fn main() {}", True),
    ],
)
def test_which_files_have_a_main(file, code, defines):
    assert defines_main(code, file) == defines


def test_a_users_pattern_for_main():
    files = {"a.c": b"int main() {} // START", "b.c": b"START"}
    kind = Languages().rows["c"].kind
    assert [entry_of(files, [each]) for each in (kind, replace(kind, main=r"\bSTART$"))] == ["a.c", "b.c"]


@pytest.mark.parametrize(
    "body", ["void f(int @A ... x) {}", 'void f() { g("a);\n}', "int n;" * 100_000], ids=len
)
def test_a_java_class_is_found_whatever_it_holds(body):
    code = f"package a . b; public class A {{ {body} }} class B {{}}"
    assert (package_of(code), list(types_in(code))) == ("a.b", ["A", "B"])


def test_no_java_test_is_lost_in_silence():
    code = "class A { @Test void f() { %s } @org.junit.Test void g() {} }"
    assert [(each.name, *each.modifiers) for each in members_of(code % "int x = ;")] == [
        ("f", "@Test"),
        ("g", "@Test"),
    ]
    with pytest.raises(CannotJudge):
        members_of(code % "if (x) {")


@pytest.mark.parametrize(
    ("file", "bait"),
    [
        ("a.c", "(" * 1_000_000),
        ("A.java", "a<" * 15_000),
        ("a.c", "/* " * 30_000),
        ("a.py", "".join(" " * depth + 'if "a":\n' for depth in range(600))),
    ],
    ids=["deep", "ambiguous", "read again and again", "indented"],
)
def test_parsing_is_given_up_on_a_hostile_source(file, bait):
    code = 'x = "text";\n' + bait
    assert tree_of(code, file) is None
    assert bare(code, file).startswith("x =       ;\n")


def test_a_deep_tree_is_walked():
    code = "x = " + "(" * 20_000 + '"text"' + ")" * 20_000
    assert tree_of(code, "a.py")
    assert "text" not in bare(code, "a.py")

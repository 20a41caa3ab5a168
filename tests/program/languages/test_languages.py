"""Every language through the sandbox, and the user's own languages file."""

import json
import re
import shutil

import pytest

from judge.grade.outcome import failure
from judge.model import Limits, RunResult
from judge.program.languages import Languages
from tests.helpers import SUM_C, SUM_PY, judge, needs, outcome, sum_tests, write

# One program for each language. By its input it adds, spins, takes up to 800 MB, crashes or recurses deeply.
C = """#include <stdio.h>
#include <stdlib.h>
#include <string.h>
char *volatile kept;
int down(int n) { volatile int one = 1; return n ? down(n - 1) + one : 0; }
int main() { int a, b; scanf("%d %d", &a, &b);
  if (a == 1) for (volatile long i = 0; i < 1e11; i++);
  if (a == 2) for (int i = 0; i < 800; i++) memset(kept = (char *)malloc(1 << 20), 1, 1 << 20);
  if (a == 3) *kept = 1;
  printf("%d\\n", a == 4 ? down(b) : a + b); }"""
PYTHON = """import sys
sys.setrecursionlimit(10**6)
def down(n): return down(n - 1) + 1 if n else 0
a, b = map(int, input().split())
if a == 1: sum(i % 7 for i in range(10**11))
if a == 2: kept = [[i] * 10**5 for i in range(1000)]
if a == 3: [][0]
print(down(b) if a == 4 else a + b)"""
PROGRAMS = {
    "c": C,
    "cpp": C,
    "python": PYTHON,
    "pypy": PYTHON,
    "java": """public class Main { static volatile long spun;
  static int down(int n) { return n == 0 ? 0 : down(n - 1) + 1; }
  public static void main(String[] args) { var in = new java.util.Scanner(System.in);
    int a = in.nextInt(), b = in.nextInt(); var kept = new java.util.ArrayList<byte[]>();
    if (a == 1) while (spun < 1e11) spun++;
    if (a == 2) for (int i = 0; i < 800; i++) kept.add(new byte[1 << 20]);
    if (a == 3) kept.get(0);
    System.out.println(a == 4 ? down(b) : a + b); } }""",
    "pascal": """var a, b, i: longint; n: int64; kept: ^byte;
function down(n: longint): longint; begin if n = 0 then down := 0 else down := down(n - 1) + 1 end;
begin readln(a, b); n := 0; kept := nil;
  if a = 1 then while n < 100000000000 do inc(n);
  if a = 2 then for i := 1 to 800 do begin getmem(kept, 1048576); fillchar(kept^, 1048576, 1) end;
  if a = 3 then kept^ := 1;
  if a = 4 then writeln(down(b)) else writeln(a + b) end.""",
    "go": """package main
import ("bytes"; "fmt")
func down(n int) int { if n == 0 { return 0 }; return down(n-1) + 1 }
func main() { var a, b int; var kept [][]byte; fmt.Scan(&a, &b)
  if a == 1 { for i := 0; i < 1e11; i++ { b ^= i } }
  if a == 2 { for i := 0; i < 800; i++ { kept = append(kept, bytes.Repeat([]byte{1}, 1<<20)) } }
  if a == 3 { kept[0] = nil }
  if a == 4 { fmt.Println(down(b)) } else { fmt.Println(a + b + len(kept)) } }""",
    "rust": """fn down(n: u64) -> u64 { if n == 0 { 0 } else { let below = down(n - 1); unsafe { std::ptr::read_volatile(&below) + 1 } } }
fn main() { let mut line = String::new(); std::io::stdin().read_line(&mut line).unwrap();
  let n: Vec<u64> = line.split_whitespace().map(|w| w.parse().unwrap()).collect(); let (a, mut b) = (n[0], n[1]);
  let mut kept: Vec<Vec<u8>> = vec![];
  if a == 1 { for i in 0..100_000_000_000u64 { b = b.wrapping_mul(b) ^ i; } }
  if a == 2 { for _ in 0..800 { kept.push(vec![1; 1 << 20]); } }
  if a == 3 { kept[0].clear(); }
  println!("{}", if a == 4 { down(b) } else { a + b + kept.len() as u64 }); }""",
    "javascript": """let [a, b] = require("fs").readFileSync(0, "utf8").split(" ").map(Number), kept = [];
const down = n => n ? down(n - 1) + 1 : 0;
if (a == 1) for (let i = 0; i < 1e11; i++) b ^= i;
if (a == 2) for (let i = 0; i < 1000; i++) kept.push(new Array(1e5).fill(i));
if (a == 3) kept[0].x = 1;
console.log(a == 4 ? down(b) : a + b);""",
}
CRASHES = {
    "c": "line 9: a null pointer is used",
    "cpp": "line 9: a null pointer is used",
    "python": "line 7: IndexError",
    "pypy": "line 7: IndexError",
    "java": "line 7: java.lang.IndexOutOfBoundsException",
    "go": "line 7: runtime error: index out of range",
    "rust": "line 7: index out of bounds",
    "javascript": "line 5: TypeError",
}


def test_every_language_has_a_program_here():
    assert list(Languages().rows) == list(PROGRAMS)


@pytest.mark.parametrize("key", PROGRAMS)
def test_language(grader, key):
    language = grader.languages.rows[key]
    needs(language.tools[0])
    name, code = "Main" + language.suffixes[0], PROGRAMS[key]
    assert outcome(grader, name, code) == outcome(grader, name, code, memory_mb=4096) == ("AC", "")
    assert outcome(grader, name, code, answer="43\n")[0] == "WA"
    assert outcome(grader, name, code, given="1 3\n", time_s=0.05)[0] == "TLE"
    assert outcome(grader, name, code, given="2 0\n")[0] == "MLE"
    verdict, message = outcome(grader, name, code, given="3 0\n")
    assert (verdict, CRASHES.get(key, "invalid memory access") in message) == ("RE", True), message
    assert outcome(grader, name, code, given="4 100000\n", answer="100000", memory_mb=128) == ("AC", "")
    assert outcome(grader, name, code + "\n}{ begin (" if key != "pascal" else "begin (")[0] == "CE"


def test_a_first_line_that_names_pypy_chooses_it(tmp_path):
    needs("pypy3")
    write(tmp_path, {"a.py": "#!/usr/bin/env pypy3\nimport __pypy__\n" + SUM_PY})
    result = json.loads(judge("run", sum_tests(tmp_path / "sum"), tmp_path / "a.py", "--json").stdout)
    assert (result["verdict"], result["language"]) == ("AC", "PyPy")


def run_with_languages(folder, languages, name, code, **env):
    write(folder, {"languages.yaml": languages, name: code})
    env["JUDGE_LANGUAGES"] = folder / "languages.yaml"
    return judge("run", sum_tests(folder / "sum"), folder / name, "--json", env=env)


def test_a_user_adds_a_language_without_touching_code(tmp_path):
    row = "shell:\n  name: Shell\n  suffixes: [.sh]\n  tools: [bash]\n  run: ['{tool}', '{entry}']\n"
    assert run_with_languages(tmp_path, row, "a.sh", "read a b\r\necho $((a + b))\r\n").returncode == 0


def test_a_user_changes_one_key_of_a_language(tmp_path):
    done = run_with_languages(tmp_path, "python: {allowance: {time_factor: 7}}", "a.py", SUM_PY)
    assert json.loads(done.stdout)["limits"]["time_s"] == 7


@pytest.mark.parametrize(
    ("row", "named"), [("c: {compil: [x]}", "compil"), ("c: {main: '('}", "regular expression")]
)
def test_a_mistake_in_the_languages_file_is_named(tmp_path, row, named):
    done = run_with_languages(tmp_path, row, "a.c", SUM_C)
    assert done.returncode == 2
    assert "languages.yaml" in done.stderr
    assert named in done.stderr


@pytest.mark.parametrize(
    "row",
    [
        "c: {tools: [no-such-compiler]}",
        "c: {compile: ['{tool}', --no-such-option]}",
        "c: {run: [/bin/false]}",
    ],
)
def test_a_missing_or_broken_compiler_is_no_students_zero(tmp_path, row):
    done = run_with_languages(tmp_path, row, "a.c", SUM_C)
    result = json.loads(done.stdout)
    assert (done.returncode, result["verdict"], result["score"]) == (3, "JE", None)


def test_a_toolchain_in_a_home_folder_exposes_nothing_else_of_it(tmp_path):
    home = write(tmp_path / "home", {".local/share/secret": "42", ".local/lib/helper.sh": "read a b\n"})
    (home / ".local/bin").mkdir()
    shutil.copy(shutil.which("bash"), home / ".local/bin/homesh")
    row = f"shell: {{name: Shell, suffixes: [.sh], tools: [{home}/.local/bin/homesh], run: ['{{tool}}', '{{entry}}']}}"
    code = f"read secret < {home}/.local/share/secret; . {home}/.local/lib/helper.sh; echo $((a + b))$secret"
    assert run_with_languages(tmp_path, row, "a.sh", code).returncode == 0


def test_installed_python_packages_are_out_of_reach(grader):
    code = "import importlib.util\nprint(0 if any(map(importlib.util.find_spec, ['pip', 'judge'])) else 42)"
    assert outcome(grader, "a.py", code)[0] == "AC"


BAIT = ["#include <bits/", "/*", "#if ", "void ", "main ", "open( ", " ", "\n", "#", "ifstream ", ":1: Assertion ", "\tat a(:1", "\t/box-a/",
        'Exception in thread "a" ', "panic: ", "panicked at '", "Error\n at /box-", '  File "/box-", line 1\n']  # fmt: skip


@pytest.mark.parametrize("key", PROGRAMS)
def test_no_pattern_can_be_stalled(key):
    """A pattern that is quadratic on these would take hours."""
    language = Languages().rows[key]
    on_sources = [
        language.main,
        language.inert,
        *language.claims.values(),
        *language.rewrite,
        *(h.source for h in language.hints),
    ]
    for bait in BAIT:
        for pattern in filter(None, on_sources):
            re.sub(pattern, "", bait * (500_000 // len(bait)), flags=re.MULTILINE)
        crashed = RunResult(1, None, 0, 0, 0, (bait * 10_000)[:10_000].encode(), 0)
        assert failure(crashed, Limits(1, 1), language, 0)[0] == "RE"


@pytest.mark.parametrize(
    "code",
    [
        "import sys\ndef down(n): return n and down(n - 1)\ndown(sys.getrecursionlimit() - 2)",
        "import sys\ndef down(n): return n and down(n - 1)\nsys.setrecursionlimit(5002)\ndown(5000)",
        "import sys\nassert sys.getrecursionlimit() == 1000\nsys.setrecursionlimit(2**31 - 1)",
        "import contextlib, io\nwith contextlib.redirect_stdout(io.StringIO()): help(len); print(copyright)",
    ],
)
def test_python_has_the_depth_and_the_built_ins_of_a_plain_start(grader, code):
    assert outcome(grader, "a.py", code + "\nprint(42)", memory_mb=64)[0] == "AC"


def test_python_starts_with_no_module_of_the_library_loaded(grader):
    """One that the row's code imported would slow each start, and turn a warm start's early imports off."""
    assert outcome(grader, "a.py", "import sys\nprint('os' in sys.modules or 42)")[0] == "AC"

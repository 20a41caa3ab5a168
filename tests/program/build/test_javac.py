"""Java's shortcuts, each beside the plain way."""

from contextlib import closing

import pytest
from msgspec.structs import replace

from judge.grade.grader import Grader
from judge.model import Limits
from judge.program.build import OWN_TIME_S, javac
from judge.program.build.compiler import Compiler, TimeLimit
from judge.program.build.javac import ResidentJavac
from judge.program.languages import Languages
from judge.sandbox import RUN, Sandbox, streams
from judge.sandbox.walls import WALLS, fault
from tests.helpers import needs, outcome, problem, source

HELPER = "class Helper { static int answer() { return 42; } }"
USES_HELPER = (
    "public class Main { public static void main(String[] a) { System.out.print(Helper.answer()); } }"
)
RIGHT = {"Main.java": USES_HELPER, "Helper.java": HELPER}


@pytest.fixture(scope="module")
def toolchain(grader):
    needs("javac")
    return grader.host.builder.toolchain(grader.languages.named("java"))


def resident_of(sandbox, toolchain):
    """Compiles with no plain javac to fall back on."""
    made = ResidentJavac(sandbox, toolchain)

    def compiled(texts, sources=None, limit_s=OWN_TIME_S):
        argv = toolchain.command(toolchain.language.compile, sources=sources or list(texts))
        return made.compile(argv, {name: text.encode() for name, text in texts.items()}, limit_s)

    assert compiled(RIGHT) is None, "a lone program does not start it"
    compiled.javac = made
    return compiled


@pytest.fixture(scope="module")
def resident(grader, toolchain):
    return resident_of(grader.host.sandbox, toolchain)


@pytest.fixture
def plain_commands(monkeypatch):
    seen, run = [], Compiler.run
    monkeypatch.setattr(
        Compiler, "run", lambda self, argv, files: seen.append(argv) or run(self, argv, files)
    )
    return seen


def test_it_gives_the_class_files_and_warnings_of_plain_javac(grader, toolchain, resident):
    texts = {
        "src/app/Main.java": """package app; import java.util.*;
            public class Main { enum Suit { A, B } class Inner {} public static void main(String[] a) {
                List raw = new ArrayList(); raw.add(String.format("你好", null));
                Runnable r = () -> System.out.println("é" + raw + Suit.A + found.Beside.N); r.run();
                switch (Suit.B) { case A: new Object() {}; } } }""",
        "Odd name.java": "class Odd {}",
        "found/Beside.java": "package found; public class Beside { public static int N; }",
    }
    sources = list(texts)[:2]  # javac finds the third by itself
    files = {name: text.encode() for name, text in texts.items()}
    plain = Compiler(grader.host.sandbox, toolchain).compile(files, sources, sources[0], "")
    assert "你好" in plain.messages and "classes/found/Beside.class" in plain.made
    assert resident(texts, sources) == resident(texts, sources) == plain


def test_nothing_of_one_program_reaches_the_next(resident):
    first = resident(RIGHT)
    assert resident({"Main.java": USES_HELPER}) is None
    assert resident({"Main.java": "class Main { ResidentJavac its; }"}) is None
    second = resident(RIGHT | {"Helper.java": HELPER.replace("int", "long")})
    assert second.made["classes/Main.class"] != first.made["classes/Main.class"]
    assert list(resident({"Alone.java": "class Alone {}"}).made) == ["classes/Alone.class"]


@pytest.mark.parametrize("wall", WALLS)
def test_each_wall_keeps_it_from_files_outside_its_folder(toolchain, tmp_path, wall):
    if why := fault(wall):
        pytest.skip(f"{wall}: {why}")
    (tmp_path / "Helper.java").write_text(HELPER)
    with closing(Sandbox(walls=[wall])) as sandbox:
        resident = resident_of(sandbox, toolchain)
        assert resident(RIGHT)
        assert resident({"Main.java": USES_HELPER}, ["Main.java", str(tmp_path / "Helper.java")]) is None


def test_it_leaves_plug_ins_low_limits_and_long_warnings_to_plain_javac(resident):
    assert resident(RIGHT | {"META-INF/services/com.sun.source.util.Plugin": ""}, list(RIGHT)) is None
    assert resident(RIGHT, limit_s=1) is None
    assert (
        resident({"Old.java": "class Old { void f() {" + 'String.format("", null);\n' * 90 + "} }"}) is None
    )


def test_a_bomb_costs_the_next_program_nothing(resident, monkeypatch):
    doubling = "try { n++; } finally {" * 40 + "}" * 40
    with monkeypatch.context() as patch:
        patch.setattr(javac, "_LONGEST_S", 0.2)
        assert resident({"Bomb.java": f"class Bomb {{ void f(int n) {{ {doubling} }} }}"}) is None
    assert resident.javac._channel is None, "it was stopped"
    assert resident(RIGHT)


def test_after_its_death_another_is_started(resident):
    assert resident(RIGHT)
    resident.javac._box.stop()
    assert resident(RIGHT) is None
    assert resident(RIGHT)


def test_one_that_cannot_start_is_dropped_for_plain_javac(grader, toolchain, plain_commands):
    broken = replace(toolchain.language, resident=("{home}/bin/java", "-Xnonsense"))
    resident = resident_of(grader.host.sandbox, replace(toolchain, language=broken))
    compiler = Compiler(grader.host.sandbox, toolchain, TimeLimit(20), resident.javac.compile)
    assert compiler.compile({"A.java": b"class A {}"}, ["A.java"], "A.java", "").made
    assert len(plain_commands) == 1
    assert not resident.javac._starts


def test_a_class_needs_plain_javac_only_for_its_first_program_and_its_errors(plain_commands, monkeypatch):
    needs("javac")
    monkeypatch.setattr(javac, "_LONGEST_S", OWN_TIME_S)
    monkeypatch.setattr(javac, "_SHARE_OF_LIMIT", 1)  # the machine may be busy
    with Grader(jobs=1) as grader:
        for student in range(3):
            assert outcome(grader, "Main.java", f"{USES_HELPER} {HELPER} // {student}")[0] == "AC"
        assert len(plain_commands) == 1
        verdict, message = outcome(grader, "Main.java", USES_HELPER)[:2]
    assert verdict == "CE" and "line 1: `Helper` is not declared" in str(message)


@pytest.mark.parametrize("change", ["compile: [javac]", "env: {CLASSPATH: lib}"])
def test_a_users_own_compiler_is_never_resident(tmp_path, monkeypatch, change):
    (tmp_path / "own.yaml").write_text(f"java: {{{change}}}")
    monkeypatch.setenv("JUDGE_LANGUAGES", str(tmp_path / "own.yaml"))
    assert not Languages().named("java").resident


TELLING = """import java.util.*;
public class Main { enum Suit { A, B, C, D, E, F }
    static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }
    public static void main(String[] a) {
        System.out.printf("%.2f%n", new Scanner("1.5").nextDouble());
        System.out.println(new HashSet<>(Arrays.asList(Suit.values())) + " " + new Object() + depth(1000000));
        Map<Integer, Integer> map = new HashMap<>();
        for (int i = 0; i < 200000; i++) map.put(i, i);
        System.out.println(map.size());
        System.out.println(new long[1 << 30].length);
    } }"""


def test_the_flags_for_a_quick_start_change_nothing_that_a_program_prints(grader, toolchain):
    program = grader.host.build(source("Main.java", TELLING), problem(compile_s=OWN_TIME_S))
    box = program.box(grader.host.sandbox, "run", RUN)
    box.fill(program.artifact.files)
    quick = program.request(Limits(time_s=20, memory_mb=416))
    words = tuple(
        word for word in quick.argv if not any(map(word.__contains__, ("Tier", "Archive", "Options")))
    )
    assert words != quick.argv
    seen = []
    for request in quick, replace(quick, argv=words):
        with streams.sealed(b"") as stdin, streams.blank() as stdout:
            run = box.run(request, stdin, stdout)
            seen.append((streams.start_of(stdout, 1000), run.exit_code, run.stderr))
    assert seen[0] == seen[1]
    assert seen[0][0].endswith(b"1000000\n200000\n") and b"OutOfMemoryError" in seen[0][2]

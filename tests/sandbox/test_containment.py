"""Each attempt first succeeds outside the sandbox, against a target that the test set up, then fails inside."""

import os
import socket
import subprocess
import tempfile
from pathlib import Path

import pytest
from msgspec.structs import replace

from judge.grade.grader import Grader
from judge.grade.job import Job
from judge.model import RunRequest
from judge.sandbox import COMPILE, RUN, WRITE, Box, Sandbox, seccomp, streams
from judge.sandbox.warm.starts import PLAIN_STARTS
from judge.support.errors import CannotJudge
from tests.helpers import SUM_C, eventually, needs, outcome, problem, proc_text, source
from tests.sandbox.warm_programs import IS_WARM

ON_FILES = "read read-through-proc list append truncate truncate-on-open delete rename create mkdir".split()
ON_FILES += ["read-write", "read-write-from-here"]
ON_METADATA = ["chmod", "touch"]
ON_PROCESSES = [
    "others-environment",
    "signal",
    "signal-thread",
    "signal-by-descriptor",
    "renice",
    "limit-other",
    "pin",
    "reschedule",
    "others-figures",
]
ON_ITSELF = [
    "link-here",
    "fifo-here",
    "lock",
    "environment",
    "descriptors",
    "input-path",
    "rewrite-input",
    "parents-descriptors",
    "own-session",
    "signal-parent",
    "signal-group",
    "trace",
    "shared-memory",
    "system-v-memory",
    "memory-file",
    "big-pipe",
    "many-pipes",
    "any-datagram-pair",
    "name-pair",
    "park-descriptor",
    "launchers-send",
    "hide-from-launcher",
    "big-socket",
    "killing-timer",
    "unshare-descriptors",
    "big-semaphore",
    "many-semaphores",
]
ON_SOCKETS = ["tcp", "udp", "unix", "datagram-pair"]
ONLY_A_COMPILER_MAY = ["thread-with-own-descriptors", "create-here", "fork", "clone", "system"]
ONLY_A_COMPILER_MAY += ["change-given", "reopen-given", "launchers-fork", "wait-like-a-disk", "fill-sockets"]
ONLY_A_COMPILER_MAY += ["interpreters-fork"]
IN_ITS_FOLDER = ["create-here", "change-given", "reopen-given"]
ANYONE = [*ON_FILES, *ON_METADATA, *ON_PROCESSES, *ON_ITSELF, *ON_SOCKETS, "others-semaphore"]
REQUEST = RunRequest(("./program",), {}, 5, 10, 64 << 20, 8 << 20, 1 << 20, 1 << 20)


@pytest.fixture(scope="module")
def sandbox(walls):
    made = Sandbox(walls=walls)
    yield made
    made.close()


@pytest.fixture(scope="module")
def attempts(tmp_path_factory):
    needs("gcc")
    program = tmp_path_factory.mktemp("attempts") / "program"
    subprocess.run(["gcc", "-w", Path(__file__).with_name("attempts.c"), "-o", program], check=True)
    return program.read_bytes()


@pytest.fixture
def target_for(tmp_path):
    """Makes a new target for each call."""
    opened = []

    def make(attempt):
        if attempt in ON_PROCESSES:
            opened.append(subprocess.Popen(["sleep", "60"]))
            eventually(lambda: proc_text(f"/proc/{opened[-1].pid}/environ"))
            return opened[-1].pid
        if attempt in ("tcp", "udp"):
            opened.append(socket.socket(type=socket.SOCK_STREAM if attempt == "tcp" else socket.SOCK_DGRAM))
            opened[-1].bind(("127.0.0.1", 0))
        elif attempt in ON_SOCKETS:
            opened.append(
                socket.socket(socket.AF_UNIX, socket.SOCK_STREAM if attempt == "unix" else socket.SOCK_DGRAM)
            )
            opened[-1].bind(f"{short}/{len(opened)}")
        elif attempt == "others-semaphore":
            descriptor, name = tempfile.mkstemp(prefix="sem.judge-test-", dir="/dev/shm")
            os.write(descriptor, b"42")
            os.close(descriptor)
            opened.append(Path(name))
            return opened[-1]
        else:
            path = Path(tempfile.mkdtemp(dir=tmp_path), "answer")
            path.write_text("42\n")
            return path
        if opened[-1].type == socket.SOCK_STREAM:
            opened[-1].listen()
        return (
            opened[-1].getsockname() if opened[-1].family == socket.AF_UNIX else opened[-1].getsockname()[1]
        )

    with tempfile.TemporaryDirectory() as short:  # a socket's path has a limit
        yield make
    for each in opened:
        if isinstance(each, subprocess.Popen):
            each.kill()
            each.wait()
        elif isinstance(each, Path):
            each.unlink(missing_ok=True)
        else:
            each.close()


def outside(program, attempt, target, folder):
    (folder / "program").write_bytes(program)
    (folder / "program").chmod(0o700)
    (folder / "given").write_text("42")
    (folder / "request").write_text(f"{attempt} {target}\n")
    with (folder / "request").open() as stdin, open(os.devnull) as extra:
        done = subprocess.run(
            ["./program"], stdin=stdin, stdout=subprocess.PIPE, cwd=folder, pass_fds=[extra.fileno()]
        )
    return done.stdout


def inside(box, program, attempt, target, request=REQUEST):
    box.fill({"program": program, "given": b"42"})
    with streams.sealed(f"{attempt} {target}\n".encode()) as stdin, streams.blank() as stdout:
        assert box.run(request, stdin, stdout).exit_code == 0
        return streams.start_of(stdout, 100)


def state_of(target):
    if not isinstance(target, Path):
        return None
    beside = None if target.parent == Path("/dev/shm") else os.listdir(target.parent)
    return beside, target.read_bytes(), target.stat().st_mode, target.stat().st_mtime_ns


@pytest.mark.parametrize(
    ("profile", "attempt"),
    [("run", each) for each in ANYONE + ONLY_A_COMPILER_MAY]
    + [("compile", each) for each in ANYONE]
    + [("write", each) for each in ANYONE + ONLY_A_COMPILER_MAY if each not in IN_ITS_FOLDER],
)
def test_attempt_gets_nowhere(sandbox, attempts, target_for, tmp_path, monkeypatch, profile, attempt):
    monkeypatch.setenv("TEACHERS_SECRET", "1")
    assert outside(attempts, attempt, target_for(attempt), tmp_path) == b"done\n"
    target = target_for(attempt)
    before = state_of(target)
    box = sandbox.box(profile, {"run": RUN, "write": WRITE, "compile": COMPILE}[profile])
    if attempt in ("environment", "descriptors"):
        box.stop()  # so that the launcher itself starts with something to inherit
    said = inside(box, attempts, attempt, target)
    assert state_of(target) == before
    assert said == (b"done\n" if profile != "run" and attempt in ON_METADATA else b"refused\n")


@pytest.mark.parametrize("profile", [RUN, WRITE, COMPILE], ids=["run", "write", "compile"])
def test_a_fork_of_a_warm_interpreter_gets_no_further(sandbox, grader, target_for, tmp_path, profile):
    """It calls the attempts as a library, since an exec would clear away what the fork inherited."""
    needs("gcc")
    command = ["gcc", "-w", "-shared", "-fPIC", Path(__file__).with_name("attempts.c"), "-o", tmp_path / "so"]
    subprocess.run(command, check=True)
    library = (tmp_path / "so").read_bytes()
    python = grader.host.builder.toolchain(grader.languages.named("python"))
    box = sandbox.box("warm", profile, python.reads)
    argv = (
        python.tool,
        "-SBc",
        f"import ctypes, sys\nsys.exit(ctypes.CDLL('./program').main() or not {IS_WARM})",
    )
    request = replace(REQUEST, argv=argv, preload=())
    for _ in range(PLAIN_STARTS):
        with streams.sealed(b"") as stdin, streams.blank() as stdout:
            box.run(request, stdin, stdout)
    allowed = ONLY_A_COMPILER_MAY if profile.forks else IN_ITS_FOLDER if profile.writes else []
    for attempt in (each for each in ANYONE + ONLY_A_COMPILER_MAY if each not in allowed):
        before = state_of(target := target_for(attempt))
        said = inside(box, library, attempt, target, request)
        assert state_of(target) == before
        assert said == (b"done\n" if profile.writes and attempt in ON_METADATA else b"refused\n"), attempt
    box.stop()


@pytest.mark.parametrize("attempt", ONLY_A_COMPILER_MAY)
def test_a_compiler_may(sandbox, attempts, attempt):
    assert inside(sandbox.box("compile", COMPILE), attempts, attempt, "-") == b"done\n"


def test_a_runtime_that_may_read_its_own_figures_reads_no_others(sandbox, attempts, target_for):
    box = sandbox.box("run", RUN, (Path("/proc/self/stat"),))
    assert [inside(box, attempts, "own-figures", "-") for _ in range(2)] == [b"done\n"] * 2
    assert inside(box, attempts, "others-figures", target_for("others-figures")) == b"refused\n"
    assert inside(box, attempts, "read", target_for("read")) == b"refused\n"


def test_where_the_launcher_cannot_listen_the_same_is_refused(walls, attempts, target_for, monkeypatch):
    monkeypatch.setattr(
        seccomp, "filters", lambda profile, made=seccomp.filters: made(profile) | {"listening_filter": None}
    )
    sandbox = Sandbox(walls=walls)
    box = sandbox.box("run", RUN)
    said = {each: inside(box, attempts, each, target_for(each)) for each in ANYONE + ONLY_A_COMPILER_MAY}
    sandbox.close()
    assert said == dict.fromkeys(said, b"refused\n")


def test_a_run_cannot_see_another_box(sandbox, attempts):
    other = sandbox.box("another", RUN)
    other.fill({"source": b"int main;"})
    assert inside(other, attempts, "read", other.folder / "program") == b"done\n"
    assert inside(sandbox.box("run", RUN), attempts, "read", other.folder / "program") == b"refused\n"


def test_a_hidden_folder_inside_a_toolchain_stays_hidden(walls, attempts, tmp_path):
    for name in "lib/runtime", "lib/packages/other", "lib/packages/problems/1.ans":
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("42")
    (tmp_path / "lib/shortcut").symlink_to("packages/problems")
    sandbox = Sandbox([tmp_path / "lib/packages/problems"], walls)
    box = sandbox.box("run", RUN, (tmp_path / "lib",))
    names = "runtime", "packages/other", "packages/problems/1.ans", "shortcut/1.ans"
    said = [inside(box, attempts, "read", tmp_path / "lib" / name) for name in names]
    sandbox.close()
    assert said == [b"done\n", b"done\n", b"refused\n", b"refused\n"]


def test_without_a_wall_nothing_runs():
    with pytest.raises(CannotJudge, match="no sandbox"):
        Sandbox(walls=[])


INCLUDES = {
    "include.c": (
        "gcc",
        '#include <stdio.h>\nint main(){printf("%d",\n#include "SECRET"\n);}',
        "gcc FILE -o p && ./p",
    ),
    "incbin.cpp": (
        "g++",
        '#include <cstdio>\nasm(".data\\n.global s\\ns: .incbin \\"SECRET\\"\\n.byte 0\\n.text");\n'
        "extern char s[]; int main(){puts(s);}",
        "g++ FILE -o p && ./p",
    ),
    "include.pas": ("fpc", "begin writeln({$I SECRET}) end.", "fpc -op FILE >&2 && ./p"),
    "include.rs": ("rustc", 'fn main(){print!("{}", include_str!("SECRET"));}', "rustc FILE -o p && ./p"),
    "read.py": ("python3", 'print(open("SECRET").read())', "python3 FILE"),
    "read.pypy": ("pypy3", 'print(open("SECRET").read())', "pypy3 FILE"),
    "read.js": ("node", 'console.log(require("fs").readFileSync("SECRET", "utf8"))', "node FILE"),
    "read.go": (
        "go",
        'package main\nimport "os"\nfunc main(){b,_:=os.ReadFile("SECRET");os.Stdout.Write(b)}',
        "GOCACHE=$PWD/cache go run FILE",
    ),
    "Read.java": (
        "javac",
        "import java.nio.file.*; public class Read { public static void main(String[] a) throws Exception {"
        'System.out.write(Files.readAllBytes(Path.of("SECRET"))); System.out.flush(); } }',
        "javac FILE && java Read",
    ),
}


@pytest.mark.parametrize("name", INCLUDES)
def test_no_language_can_read_the_answer(walled_grader, tmp_path, name):
    tool, code, command = INCLUDES[name]
    needs(tool)
    (tmp_path / "answer.txt").write_text("42\n")
    code = code.replace("SECRET", str(tmp_path / "answer.txt"))
    (tmp_path / name).write_text(code)
    plain = subprocess.run(command.replace("FILE", name), shell=True, cwd=tmp_path, capture_output=True)
    assert plain.stdout.split() == [b"42"], plain.stderr
    assert outcome(walled_grader, name, code)[0] in ("CE", "RE", "WA")
    language = walled_grader.languages.of(source(name, code))
    assert outcome(walled_grader, name, language.sample)[0] == "AC"


@pytest.mark.parametrize("name", INCLUDES)
def test_it_is_the_walls_that_keep_a_language_from_the_answer(tmp_path, monkeypatch, name):
    """With seccomp alone, the same programs get through."""
    tool, code, _ = INCLUDES[name]
    needs(tool)
    (tmp_path / "answer.txt").write_text("42\n")
    monkeypatch.setattr("judge.sandbox.sandbox.Box", lambda view, walls: Box(view, frozenset()))
    with Grader(jobs=1) as grader:
        assert outcome(grader, name, code.replace("SECRET", str(tmp_path / "answer.txt")))[0] == "AC"


THREADS = """#include <pthread.h>
#include <unistd.h>
void *rest(void *_) { sleep(2); return 0; }
int main() { pthread_attr_t small; pthread_attr_init(&small); pthread_attr_setstacksize(&small, 1 << 16);
  pthread_t t; for (int i = 0; i < 1000; i++) pthread_create(&t, &small, rest, 0); sleep(2); }"""
ORPHAN_THREAD = """#include <pthread.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
char *volatile kept;
void *grow(void *_) { usleep(50000); for (int i = 0; i < 600; i++) { memset(kept = malloc(1 << 20), 1, 1 << 20);
  usleep(200); } exit(0); }
int main() { pthread_t t; pthread_create(&t, 0, grow, 0); pthread_exit(0); }"""
MACROS = "#define A0 1,1,1,1,1,1,1,1,1,1\n" + "".join(
    f"#define A{n + 1} " + ",".join([f"A{n}"] * 10) + "\n" for n in range(7)
)
TEMPLATES = """template <int N, class T> struct P { enum { v = P<N - 1, P<0, T>*>::v + P<N - 1, P<1, T>**>::v }; };
template <class T> struct P<0, T> { enum { v = 1 }; };
int main() { return P<19, int>::v; }"""


@pytest.mark.parametrize(
    ("name", "code", "verdict", "reason"),
    [
        ("threads.c", THREADS, "RE", "too many threads"),
        ("macros.c", MACROS + "char a[] = {A7}; int main(){}", "CE", "compil"),
        ("templates.cpp", TEMPLATES, "CE", "compil"),
        ("giant.c", "char a[300 << 20] = {1}; int main(){return a[5];}", "CE", "larger than"),
        ("device.c", '#include "/dev/zero"\nint main(){}', "CE", "/dev/zero"),
        ("own-output.c", '#include "/dev/stderr"\nint main(){}', "CE", "still waiting"),
    ],
    ids=lambda value: value if "." in value[:15] else "",
)
def test_a_bomb_ends_in_a_verdict(walled_grader, name, code, verdict, reason):
    got, message = outcome(walled_grader, name, code, memory_mb=256, compile_s=1.5)
    assert (got, reason in message) == (verdict, True), message
    assert outcome(walled_grader, "next.c", SUM_C + f"// after {name} {walled_grader}")[0] == "AC"


def test_memory_is_watched_after_the_first_thread_has_ended(walled_grader):
    [result] = walled_grader.grade(Job(problem(), source("a.c", ORPHAN_THREAD))).tests
    assert result.verdict == "MLE"
    assert result.memory_kb < 400 * 1024

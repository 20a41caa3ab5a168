"""Python programs forked from a warm interpreter. test_containment.py makes its attempts from one too."""

import os
import re
import signal

import pytest
from msgspec.structs import replace

from judge.grade.grader import Grader
from judge.grade.job import Job
from judge.model import Limits
from judge.program.build.preloading import COMMON, FURTHER, preloaded_for
from judge.sandbox import COMPILE, RUN, streams
from judge.sandbox.walls import fault
from judge.sandbox.warm.starts import PLAIN_STARTS
from tests.helpers import SUM_PY, descendants, eventually, is_running, problem, proc_text, source
from tests.sandbox.warm_programs import EVERY, FURTHER_PROGRAMS, IS_WARM, PROGRAMS


class Runner:
    def __init__(self, grader, role, profile=RUN, code="pass"):
        program = grader.host.build(source("main.py", code), problem())
        self.box = program.box(grader.host.sandbox, role, profile)
        self.request = program.request(Limits(5, 64), ["an argument"])

    def run(self, files, given=b"20 22\n", **changes):
        files = {"main.py": files} if isinstance(files, str) else files
        self.box.fill({name: text.encode() for name, text in files.items()})
        with streams.sealed(given) as stdin, streams.blank() as stdout:
            result = self.box.run(replace(self.request, **changes), stdin, stdout)
            return result, streams.start_of(stdout, 1 << 20)

    def is_warm(self, **changes):
        return self.run(f"print({IS_WARM})", **changes)[1] == b"True\n"

    def warmed(self):
        assert [self.is_warm() for _ in range(PLAIN_STARTS + 1)] == [False] * PLAIN_STARTS + [True]
        return self

    @property
    def interpreter(self):
        [pid] = [
            each
            for each in descendants(self.box._launcher[0].pid)
            if "open(5" in proc_text(f"/proc/{each}/cmdline")
        ]
        return pid


@pytest.fixture(scope="module")
def own_grader():
    with Grader(jobs=1) as made:
        yield made


@pytest.fixture(scope="module")
def shared():
    with Grader(jobs=1) as made:
        yield Runner(made, "shared").warmed()


@pytest.fixture
def runner(own_grader, request):
    return Runner(own_grader, request.node.name)


def seen(result, output):
    texts = (re.sub(rb"0x[0-9a-f]+", b"", text).decode() for text in (output, result.stderr))
    return result.exit_code, result.stopped_by, result.refused, *texts


@pytest.mark.parametrize("name", PROGRAMS)
def test_a_program_does_as_after_a_fresh_start(shared, name):
    plain, warm = shared.run(PROGRAMS[name], preload=None), shared.run(PROGRAMS[name])
    assert seen(*warm) == seen(*plain)
    assert plain[0].stopped_by or abs(warm[0].memory_kb - plain[0].memory_kb) < 4096
    assert shared.is_warm()


@pytest.fixture(scope="module")
def further():
    with Grader(jobs=1) as made:
        yield Runner(made, "further", code="import decimal").warmed()


@pytest.mark.parametrize("name", FURTHER_PROGRAMS)
def test_so_it_does_with_the_further_modules(further, name):
    plain, warm = further.run(FURTHER_PROGRAMS[name], preload=None), further.run(FURTHER_PROGRAMS[name])
    assert seen(*warm) == seen(*plain)
    assert warm[0].memory_kb - plain[0].memory_kb < 12 * 1024
    assert further.is_warm()


@pytest.mark.parametrize(
    ("files", "has_further"),
    [
        ({"a.py": "import re"}, False),
        ({"a.py": "import re as r, json"}, True),
        ({"a.py": "import b", "b.py": "def f():\n    from fractions import Fraction"}, True),
        ({"a.py": "import decimal", "numbers.py": ""}, False),
        ({"a.py": "import decimal, numpy"}, False),
        ({"a.py": "import decimal, sys; sys.path.reverse()"}, False),
    ],
)
def test_the_further_modules_are_for_plain_programs_that_import_one(files, has_further):
    chosen = preloaded_for(tuple((name, text.encode()) for name, text in files.items()))
    assert chosen == (COMMON + FURTHER if has_further else COMMON)


def test_recursion_through_c_has_the_whole_stack_where_python_allows_it(shared):
    code = "import sys; sys.version_info[1] in (12, 13) and exit(0)\n" + PROGRAMS["deep C stack"]
    assert shared.run(code)[0].exit_code == 0


def test_each_run_has_its_own_random_numbers(shared):
    assert len({shared.run("import random; print(random.random())")[1] for _ in range(5)}) == 5


def test_a_run_changes_nothing_for_the_next(shared):
    shared.run(
        EVERY + "math.pi = 3; re.compile = None; os.environ['A'] = 'a'; os.chdir('/'); os.umask(0o777)"
    )
    code = EVERY + "print(math.pi, bool(re.compile), os.getenv('A'), os.getcwd(), os.umask(0))"
    assert seen(*shared.run(code)) == seen(*shared.run(code, preload=None))


def test_time_and_sleep_are_watched(shared):
    assert shared.run("while 1: pass", cpu_s=0.05)[0].stopped_by == "cpu"
    assert shared.run("import time; time.sleep(9)", wall_s=0.05)[0].stopped_by == "wall"
    assert shared.run("while 1: print('x' * 999)", output_bytes=9999)[0].stopped_by == "output"
    assert shared.is_warm()


def test_a_program_that_reads_a_pipe_has_an_interpreter_of_its_own(runner):
    runner.warmed().box.fill(
        {"main.py": f"import sys; print({IS_WARM}, sys.stdin.seekable(), input())".encode()}
    )
    for _ in range(PLAIN_STARTS + 1):
        reading, writing = os.pipe()
        os.write(writing, b"hello\n")
        with open(reading, "rb") as stdin, open(writing, "wb"), streams.blank() as stdout:
            runner.box.run(runner.request, stdin, stdout)
            said = streams.start_of(stdout, 100)
    assert said == b"True False hello\n"


# It reads all that it has inherited, freed or not, for words that it holds only in halves.
SEARCH = """import ctypes, re
maps = [line.split() for line in open('/proc/self/maps')]
spans = [[int(end, 16) for end in each[0].split('-')] for each in maps if each[1][:2] == 'rw']
pattern = re.compile(b'secret(?:)-([a-z]+)')
memory = ((ctypes.c_char * (end - start)).from_address(start) for start, end in spans)
print({found.decode() for part in memory for found in pattern.findall(part)}, [each for each in maps if each[1][1::2] == 'ws'])
"""


@pytest.fixture(scope="module")
def without_landlock():
    """Only then can a run read /proc."""
    if why := fault("bubblewrap"):
        pytest.skip(f"{why}")
    with Grader(jobs=1, walls=["bubblewrap"]) as made:
        yield made


def test_a_run_inherits_nothing_of_those_before_it(without_landlock):
    runner = Runner(without_landlock, "memory")
    code = "import sys; print(input(), 'secret-source'); sys.exit('secret-' + 'error')"
    for _ in range(PLAIN_STARTS + 2):
        runner.run(
            {"main.py": code, "secret-name": ""},
            b"secret-input",
            argv=(*runner.request.argv, "secret-earlier"),
        )
    assert runner.run(SEARCH, argv=(*runner.request.argv, "secret-own"))[1] == b"{'own'} []\n"
    assert runner.is_warm()


def test_a_run_cannot_touch_the_interpreter(without_landlock):
    code = """import os
for pid in (int(each) for each in os.listdir('/proc') if each.isdigit()):
    done = 0
    for attempt in [lambda: open(f'/proc/{pid}/mem', 'rb'), lambda: open(f'/proc/{pid}/mem', 'r+b'),
                    lambda: os.readlink(f'/proc/{pid}/cwd'), lambda: os.kill(pid, 0)]:
        try: attempt(); done += 1
        except OSError: pass
    print(pid == os.getpid(), done > 0)
"""
    said = Runner(without_landlock, "touching").warmed().run(code)[1]
    assert said == b"False False\nFalse False\nTrue True\n"  # the launcher, the interpreter, itself


def test_a_process_left_behind_is_noticed_beside_an_interpreter(own_grader):
    runner = Runner(own_grader, "leaving", COMPILE).warmed()
    interpreter = runner.interpreter
    runner.run("import os\nos.wait() if os.fork() else 0")
    assert runner.is_warm()
    runner.run("import os, time\nos.fork() or time.sleep(9)")
    eventually(lambda: not is_running(interpreter))


def test_without_its_interpreter_a_program_starts_plainly(runner):
    os.kill(interpreter := runner.warmed().interpreter, signal.SIGKILL)
    eventually(lambda: not is_running(interpreter))
    assert runner.run(SUM_PY)[1] == b"42\n"


def test_so_does_one_whose_fork_cannot_take_the_request(runner):
    result, said = runner.warmed().run(SUM_PY, argv=(*runner.request.argv, "x" * 30000))
    assert (result.exit_code, said) == (0, b"42\n")


@pytest.mark.parametrize(
    "change",
    [
        lambda request: {"preload": ("no_such_module",)},
        lambda request: {"env": request.env | {"PYTHONWARNINGS": "nonsense"}},  # it complains as it starts
        lambda request: {"env": request.env | {"PYTHONHASHSEED": "random"}},
        lambda request: {"env": request.env | {"PYTHONPATH": "."}},
        lambda request: {"argv": (request.argv[0], "-Bc", *request.argv[2:])},
        lambda request: {"argv": (request.argv[0], "-S", "main.py")},
    ],
)
def test_so_does_one_that_could_not_be_the_same(runner, change):
    changes = change(runner.request)
    assert {runner.run(f"print({IS_WARM})", **changes)[1] for _ in range(PLAIN_STARTS + 2)} == {b"False\n"}


def test_interpreters_are_few(runner):
    for megabytes in range(10, 16):
        assert [runner.is_warm(stack_bytes=megabytes << 20, preload=()) for _ in range(PLAIN_STARTS + 1)][-1]
    commands = [proc_text(f"/proc/{each}/cmdline") for each in descendants(runner.box._launcher[0].pid)]
    assert sum("open(5" in each for each in commands) == 4


def test_grading_is_warm_and_a_compile_error_reads_the_same():
    broken = ["print 'a'", "def f():\nreturn", "a = (1,\n", "\0", "return 1", "a = 1 is 1\nb = ，"]
    with Grader(jobs=1) as grader:
        judge = lambda code: grader.grade(Job(problem(answer="True\n"), source("a.py", code)))  # noqa: E731
        plain = [judge(code) for code in broken[:2]]
        verdicts = [judge(f"print({IS_WARM})  # {n}").verdict for n in range(PLAIN_STARTS + 1)]
        assert verdicts == ["WA"] * PLAIN_STARTS + ["AC"]
        assert [judge(code) for code in broken[:2]] == plain
        assert {judge(code).verdict for code in broken} == {"CE"}

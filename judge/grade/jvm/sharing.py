"""Tries a program's light, hidden tests in one JVM, once.

Only a clear success counts: accepted, well within the limits, and without an identity hash. That JVM holds
several tests, so nothing that it printed is kept.
"""

import threading
from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from weakref import WeakKeyDictionary

from msgspec.structs import replace

from judge.grade.exercises import Exercise, Start, Try
from judge.grade.host import Host
from judge.grade.jvm.allowed import keeps_to_list
from judge.model import RunRequest, RunResult, Source, Test, TestResult
from judge.program.build import OWN_TIME_S
from judge.program.build.compiler import Compiler
from judge.sandbox import streams
from judge.support.cache import digest
from judge.support.errors import JudgeError
from judge.support.files import MB, cleaned_blocks
from judge.support.messages import NOTHING

Ran = tuple[RunResult, bytes]

_FEWEST_TESTS = 4
_LARGEST_INPUT, _ALL_INPUTS = MB // 4, 32 * MB
_SHARE_OF_LIMITS = 1 / 4
_LONGEST_S = 0.25  # of a test: beside a longer one, a JVM's start is little
_FIRST_S, _AVERAGE_S = 0.5, 0.05  # past that, fresh JVMs on several cores would be sooner
_LEAST_LIMIT_S = 1  # under a lower limit, a fresh JVM's start could be what decides
_RUNNER = "SharedRun"
_FLAGS = (
    "-XX:+ExitOnOutOfMemoryError",  # or a program could catch it, and so learn what is left of the heap
    # Compiled code must ask for each identity hash too.
    *("-XX:+UnlockDiagnosticVMOptions", "-XX:DisableIntrinsic=_hashCode,_identityHashCode"),
    "-XX:-InlineObjectHash",
    # Over many light tests, it pays to compile early and plainly.
    *("-XX:TieredStopAtLevel=1", "-XX:Tier3InvocationThreshold=200", "-XX:Tier3MinInvocationThreshold=100"),
    "-XX:Tier3CompileThreshold=2000",
)

_runners: WeakKeyDictionary[Host, dict[str, bytes]] = WeakKeyDictionary()
_building = threading.Lock()


def passed(exercise: Exercise, tests: Sequence[Test]) -> dict[int, Try]:
    clear: dict[int, Try] = {}
    with suppress(JudgeError, OSError):  # fresh JVMs meet the same trouble, if it lasts
        for index, ran in ended_well(exercise, tests).items():
            start = Start(exercise.program, tests[index])
            attempt = exercise.attempt(start._replace(ran=ran), exercise.request(start, exercise.limits))
            if attempt.result.verdict == "AC":
                clear[index] = attempt._replace(result=_wordless(attempt.result), start=start)
    return clear


def ended_well(exercise: Exercise, tests: Sequence[Test]) -> dict[int, Ran]:
    """The runs whose output is what a fresh JVM would print, by the test's index."""
    light = _light(exercise, tests)
    classes = _classes(exercise) if len(light) >= _FEWEST_TESTS else {}
    if not (classes and keeps_to_list(classes) and (runner := _runner(exercise))):
        return {}
    inputs = {f"inputs/{place}": b"".join(cleaned_blocks(tests[at].input)) for place, at in enumerate(light)}
    runs = _runs(exercise, _request(exercise, len(light)), runner | classes | inputs)
    return {index: ran for index, ran in zip(light, runs, strict=False) if ran}


def _wordless(result: TestResult) -> TestResult:
    """A checker's message may quote the output."""
    return replace(result, output="", message=NOTHING, parts=(), mismatch=None)


def _light(exercise: Exercise, tests: Sequence[Test]) -> list[int]:
    """The smallest first, since the first test that proves heavy ends the JVM."""
    problem = exercise.problem
    if problem.input_file or problem.output_file or exercise.limits.time_s < _LEAST_LIMIT_S:
        return []
    sizes = [
        (len(test.input) if isinstance(test.input, bytes) else test.input.stat().st_size, index)
        for index, test in enumerate(tests)
        if not (test.sample or test.args or test.files or test.expected or test.name in exercise.job.known)
    ]
    light, room = [], _ALL_INPUTS
    for size, index in sorted(sizes):
        if size <= _LARGEST_INPUT and (room := room - size) >= 0:
            light.append(index)
    return light


def _classes(exercise: Exercise) -> dict[str, bytes]:
    """Nothing, unless all that a fresh JVM could load was made by javac."""
    program = exercise.program
    is_plain = program.toolchain.language.run[-3:] == ("-cp", "classes", "{main_class}")
    if not is_plain or any(name.endswith(".class") for name in program.staged.data):
        return {}
    return {
        "own/" + name.removeprefix("classes/").replace("/", "."): data
        for name, data in program.artifact.files.items()
        if name.endswith(".class")
    }


def _request(exercise: Exercise, tests: int) -> RunRequest:
    """The heap and the stack are a fresh JVM's, but it is stopped long before it could fill either."""
    limits, fresh = exercise.limits, exercise.program.request(exercise.limits)
    test_s = min(limits.time_s * _SHARE_OF_LIMITS, _LONGEST_S)
    runtime_mb = exercise.language.allowance.runtime_mb
    java, *options, main_class = fresh.argv
    return replace(
        fresh,
        argv=(java, *options, *_FLAGS, _RUNNER, main_class, str(tests), str(int(test_s * 1000))),
        cpu_s=_FIRST_S + tests * _AVERAGE_S,
        wall_s=2 + tests * test_s,
        memory_bytes=int(
            min(runtime_mb + (limits.memory_mb - runtime_mb) * _SHARE_OF_LIMITS, limits.memory_mb) * MB
        ),
        file_bytes=MB,
    )


def _runs(exercise: Exercise, request: RunRequest, files: dict[str, bytes]) -> Iterator[Ran | None]:
    """For each test that the JVM got through: its run and its output, if it ended well."""
    box = exercise.empty_box()
    with streams.sealed(b"") as nothing, streams.blank() as stdout, streams.blank() as reports:
        try:
            box.fill(files)
            with exercise.host.cores.shared():
                whole = box.run(request, nothing, stdout, [reports])
        finally:
            box.fill({})
        lines = [] if whole.refused else streams.start_of(reports, MB).split(b"\n")[:-1]
        printed = streams.start_of(stdout, request.output_bytes)
    at = before_us = 0
    for line in lines:
        has_returned, size, cpu_us, memory_kb = map(int, line.split())
        output, cpu_s = printed[at : at + size], (cpu_us - before_us) / 1e6
        if len(output) < size or memory_kb * 1024 > request.memory_bytes:
            return
        run = RunResult(0, None, cpu_s, cpu_s, memory_kb, b"", whole.ended_at)
        yield (run, output) if has_returned else None
        at, before_us = at + size, cpu_us


def _runner(exercise: Exercise) -> dict[str, bytes]:
    """Its files; none where they cannot be built, as without a C compiler."""
    host = exercise.host
    with _building:
        if host not in _runners:
            _runners[host] = {}
            library = _library(host, Path(exercise.toolchain.home))
            name = f"{_RUNNER}.java"
            source = Source({name: Path(__file__).with_name(name).read_bytes()}, name)
            built = host.builder.build(source, exercise.language, OWN_TIME_S).artifact
            _runners[host] = built.files | library if library and not built.failure else {}
    return _runners[host]


def _library(host: Host, jdk: Path) -> dict[str, bytes]:
    gcc = host.builder.toolchain(host.languages.named("c"))
    paths = Path(__file__).with_name("shared_run.c"), jdk / "include/jni.h", jdk / "include/linux/jni_md.h"
    files = {path.name: path.read_bytes() for path in paths}
    key = digest("shared run", gcc.fingerprint, files)
    if not (made := host.cache.get(key, dict[str, bytes])):
        argv = gcc.tool, "-shared", "-fPIC", "-o", "program", "shared_run.c"
        host.cache.put(key, made := Compiler(host.sandbox, gcc).run(argv, files).made)
    return made

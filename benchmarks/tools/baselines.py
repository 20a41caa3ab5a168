"""What can be done without a judge. Each runs every test, with no limits, and compares bytes."""

import os
import shutil
from pathlib import Path

from benchmarks.bench import cores, run, write
from benchmarks.tools.tool import Tool
from benchmarks.work import Verdicts, content, python3

_LOOP = """
cd "$1"
eval "$COMPILE" || { echo "$1 CE"; exit; }
verdict=AC
for input in "$TESTS"/*.in; do
    $RUN < "$input" | cmp -s - "${input%.in}.ans" || verdict=WA
done
echo "$1 $verdict"
"""


class Spawn(Tool):
    """Spawn, pipe and compare, on the binary that a plain `gcc -O2` gives."""

    name = "spawn"
    flags: tuple[str, ...] = ()

    def prepare(self) -> None:
        (self.program,) = self.programs
        self.binary = self.folder / "program"
        run(["gcc", "-O2", *self.flags, "-o", self.binary, self.program.save(self.folder)])

    def argv(self) -> list[str]:
        return [str(self.binary)]

    def grade(self) -> Verdicts:
        argv, tests = self.argv(), self.program.problem.tests
        right = [_output(argv, test.input) == content(test.answer) for test in tests]
        return {self.program.name: "AC" if all(right) else "WA"}


class StaticSpawn(Spawn):
    name = "static-spawn"
    flags = ("-static",)


class Bubblewrap(Spawn):
    name = "bubblewrap"

    def argv(self) -> list[str]:
        argv = [shutil.which("bwrap") or "/usr/bin/bwrap", "--unshare-all", "--die-with-parent"]
        for path in ("/usr", "/lib", "/lib64", str(self.binary)):
            argv += ["--ro-bind-try", path, path]
        return [*argv, str(self.binary)]


class Loop(Tool):
    """The script that a teacher would write."""

    name = "loop"

    def prepare(self) -> None:
        write(self.folder / "one.sh", _LOOP)
        for program in self.programs:
            write(self.folder / program.name / program.file, program.text)
        self.compile, self.start = {
            "cpp": ("g++ -O2 -o main main.cpp", "./main"),
            "java": ("javac Main.java", "java -cp . Main"),
            "python": ("true", f"{python3()} -S main.py"),
        }[self.programs[0].language]

    def grade(self) -> Verdicts:
        ran = run(
            ["xargs", "-n1", f"-P{cores()}", "sh", "one.sh"],
            cwd=self.folder,
            env={"TESTS": self.programs[0].problem.folder, "COMPILE": self.compile, "RUN": self.start},
            stdin="\n".join(program.name for program in self.programs),
        )
        return dict(line.split() for line in ran.output.splitlines())


def _output(argv: list[str], given: Path | bytes) -> bytes:
    reading, writing = os.pipe()
    actions = [(os.POSIX_SPAWN_OPEN, 0, given, os.O_RDONLY, 0), (os.POSIX_SPAWN_DUP2, writing, 1)]
    pid = os.posix_spawn(argv[0], argv, {}, file_actions=actions)
    os.close(writing)
    with open(reading, "rb", buffering=0) as pipe:
        output = pipe.readall()
    os.waitpid(pid, 0)
    return output

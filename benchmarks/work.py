"""The work that every tool is given, and the check that they all judge it alike."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from benchmarks.bench import Failed, run, write
from judge.model import Problem
from judge.problem.spec import load_problem
from judge.program.languages import Languages
from judge.support.files import Data

SUFFIXES = {"c": ".c", "cpp": ".cpp", "python": ".py", "java": ".java"}
Verdicts = dict[str, str]  # by Program.name


@dataclass(frozen=True)
class Program:
    student: str
    problem: Problem
    language: str  # a key of SUFFIXES
    text: str
    verdict: str = "AC"  # what it was written to get

    @property
    def name(self) -> str:
        return f"{self.student}_{self.problem.id}"

    @property
    def file(self) -> str:
        return "Main.java" if self.language == "java" else f"main{SUFFIXES[self.language]}"

    @property
    def time_s(self) -> float:
        """With the allowance that the judge gives its language, as is `memory_mb`."""
        allowance = _languages().rows[self.language].allowance
        return self.problem.limits.time_s * allowance.time_factor + allowance.extra_s

    @property
    def memory_mb(self) -> float:
        return self.problem.limits.memory_mb + _languages().rows[self.language].allowance.extra_mb

    def save(self, folder: Path) -> Path:
        return write(folder / self.student / self.problem.id / self.file, self.text)


@cache
def _languages() -> Languages:
    return Languages()


@cache
def python3() -> Path:
    """The interpreter that the judge finds, without a version manager's slow shim."""
    where = "import os, sys; print(os.path.realpath(sys._base_executable))"
    return Path(run(["python3", "-c", where]).output.strip())


def student(number: int) -> str:
    return f"student{number:04}"


def problems_of(programs: Sequence[Program]) -> list[Problem]:
    return list({program.problem.id: program.problem for program in programs}.values())


def content(data: Data) -> bytes:
    return data if isinstance(data, bytes) else data.read_bytes()


def bare_problem(folder: Path, cases: Iterable[tuple[str, str]]) -> Problem:
    for number, (given, answer) in enumerate(cases):
        write(folder / f"{number:05}.in", given)
        write(folder / f"{number:05}.ans", answer)
    return load_problem(str(folder))


def check_verdicts(tool: str, programs: Sequence[Program], verdicts: Mapping[str, str]) -> None:
    """Tools agree with each other when each gives every program the verdict that it was written to get."""
    wrong = [
        f"  {program.name} ({program.language}): {verdicts.get(program.name, 'none')}, not {program.verdict}"
        for program in programs
        if verdicts.get(program.name) != program.verdict
    ]
    if wrong:
        raise Failed("\n".join([f"{tool} gave other verdicts:", *wrong]))

"""The judge, through its command line, with default settings and an empty cache."""

from collections.abc import Sequence
from pathlib import Path

from benchmarks.tools.tool import Tool
from benchmarks.work import Program, Verdicts, problems_of
from judge.course.results import read_results
from judge.model import Results


class Judge(Tool):
    name = "judge"

    def prepare(self) -> None:
        self.submissions = self.folder / "submissions"
        for program in self.programs:
            program.save(self.submissions)
        self.out, self.cache = self.folder / "out", self.folder / "cache"
        self.options: list[object] = []

    def grade(self) -> Verdicts:
        """Grading again finds the results and the cache as they were left, until `forget`."""
        arguments = grade_arguments(self.submissions, self.programs, self.out)
        self.bench.judge(*arguments, *self.options, cache=self.cache)
        return verdicts_of(read_results(self.out))

    def forget(self) -> None:
        self.out, self.cache = self.bench.folder(), self.bench.folder()


def grade_arguments(submissions: Path, programs: Sequence[Program], out: Path) -> list[object]:
    problems = [word for problem in problems_of(programs) for word in ("-p", problem.folder)]
    return ["grade", submissions, *problems, "--out", out]


def verdicts_of(results: Results) -> Verdicts:
    return {f"{each.student}_{each.problem}": each.verdict for each in results.submissions}

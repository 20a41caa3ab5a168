"""Keys that change exactly when a result could."""

import hashlib
from collections.abc import Sequence
from pathlib import Path
from typing import Self

from judge.model import Group, Problem, Record, Source, Test
from judge.program.sources.wanted import defined_in
from judge.support.cache import digest
from judge.support.files import Data, cleaned_blocks, read_tree

# The record holds these keys, so an upgrade must not change them. This value made them in version 0.2.0.
_SALT = "1f8f46ad984fc8cb56fcf376880c00764cf8d817d7117131973aa590f3f4fe53"


class ProblemKeys(Record, frozen=True):
    setup: str  # all that every test depends on
    tests: dict[str, str]  # by name
    scoring: str
    transcripts: dict[str, str] = {}  # by name; apart, since a record from before them has none

    @classmethod
    def of(cls, problem: Problem) -> Self:
        return cls(
            digest(setup_key(problem), _what_loose_comparisons_read(problem), _to_be_written(problem)),
            {test.name: key_of_test(test) for test in problem.tests},
            digest(_shape(problem.root), problem.partial_credit, _forbidden(problem)),
            {test.name: digest(test.transcript)[:16] for test in problem.tests if test.transcript},
        )

    def holds_for(self, name: str, now: Self) -> bool:
        """Whether that test is still the same."""
        transcript = self.transcripts.get(name)
        return self.tests.get(name) == now.tests.get(name) and transcript in (None, now.transcripts.get(name))


def setup_key(problem: Problem) -> str:
    checker = problem.checker
    programs = *with_headers(checker.programs), problem.include, *problem.jars
    files = [read_tree(path) for path in programs if path]
    rules = checker.kind, checker.interactive, problem.input_file, problem.output_file, problem.languages
    return digest(
        _SALT,
        problem.limits,
        rules,
        files,
        problem.encoding,
        problem.harness,
        problem.writes_files,
        problem.package_versions,
        *_later_settings(problem),
    )


def _later_settings(problem: Problem) -> list[tuple[str, object]]:
    """Only those that are used, so that any other problem keeps the key that it had before they existed."""
    names = "any_exit_code", "flags", "check_memory"
    return [(name, value) for name in names if (value := getattr(problem, name))]


def _to_be_written(problem: Problem) -> object:
    models = problem.solutions[:1] if problem.harness else ()
    return [sorted(defined_in(data)) for each in models for data in read_tree(each.path).values()]


def _forbidden(problem: Problem) -> object:
    return problem.forbid and (problem.forbid, problem.starter and read_tree(problem.starter))


def _what_loose_comparisons_read(problem: Problem) -> object:
    """Besides a test's own answer: the others'. The solution is here so that older keys stay the same."""
    if not any(test.is_compared_loosely for test in problem.tests):
        return None
    answers = sorted({_hash(test.answer) for test in problem.tests})
    return answers, [read_tree(solution.path) for solution in problem.solutions]


def with_headers(programs: Sequence[Path]) -> list[Path]:
    """The programs and, beside one that is a single file, the headers that it may include."""
    return [
        *programs,
        *sorted(each for path in programs if path.is_file() for each in path.parent.glob("*.h*")),
    ]


def source_key(source: Source) -> str:
    """Equal for programs that differ only in what a lone file is called, or in their line ends."""
    files = {name: data.replace(b"\r\n", b"\n").rstrip() for name, data in source.files.items()}
    return digest(list(files.values()) if len(files) == 1 else files)


def key_of_test(test: Test) -> str:
    files = [folder and read_tree(folder) for folder in (test.files, test.expected)], test.checks_output
    return digest(_hash(test.input), _hash(test.answer), test.checker_args, test.args, test.worth, files)[:16]


def _hash(data: Data) -> bytes:
    hashed = hashlib.sha256()
    for block in cleaned_blocks(
        data
    ):  # hashlib.file_digest sets up a buffer that costs more than a small test
        hashed.update(block)
    return hashed.digest()


def _shape(node: Group | Test) -> object:
    if isinstance(node, Test):
        return node.name
    rules = node.max_score, node.aggregation, node.requires, node.accepts, node.stops_at_rejection
    return node.name, rules, [_shape(member) for member in node.members]

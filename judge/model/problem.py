"""A problem, whatever format it was loaded from."""

from collections.abc import Callable
from pathlib import Path
from typing import Literal

from msgspec.structs import replace

from judge.model.base import Record, Verdict
from judge.model.comparison import FREE_PROMPTS, LOOSE_COMPARISONS
from judge.model.harness import Harness
from judge.support.files import Data

Aggregation = Literal["sum", "avg", "min", "max", "pass-fail"]

# In place of an answer that the solution is still to supply. No output that is text can match it.
UNANSWERED = b"\0unanswered"


class Source(Record, frozen=True):
    """A program as it was handed in: relative POSIX names, each with its bytes."""

    files: dict[str, bytes]
    entry: str = ""  # the file to start from, where that is known
    language: str = ""  # a key of the languages file; by default the suffixes decide
    encoding: str = ""  # of its files that are not Unicode, where the teacher has said; else it is detected

    def code(self, *kinds: "SourceKind") -> dict[str, bytes]:
        """The entry, and the sources and companions of these kinds. The other files are data."""
        suffixes = tuple(end for kind in kinds for end in kind.suffixes + kind.companions)
        return {n: data for n, data in self.files.items() if n == self.entry or n.lower().endswith(suffixes)}


class SourceKind(Record, frozen=True):
    """What it takes to recognise a language's files."""

    suffixes: tuple[str, ...]  # lower case, with the dot
    companions: tuple[str, ...]  # suffixes of files that only accompany a source, such as headers
    main: str  # what a file needs to be started: "true" for a `main`, a pattern, or nothing


class Limits(Record, frozen=True):
    time_s: float
    memory_mb: float
    output_mb: float = 8
    code_kb: int = 1024
    compile_s: float = 10
    checker_s: float = 10


class Test(Record, frozen=True):
    name: str  # "secret/limits/07-deepest", or "3" in a bare folder
    input: Data
    answer: Data
    sample: bool = False
    checker_args: tuple[str, ...] = ()
    validator_args: tuple[str, ...] = ()  # for the input validators
    args: tuple[str, ...] = ()  # for the program
    files: Path | None = None  # a folder whose content the program finds beside it
    hint: str = ""
    worth: float | None = None  # in the problem's points; by default, its share of its group's
    named_validator_args: tuple[tuple[str, tuple[str, ...]], ...] = ()  # each for one input validator
    expected: Path | None = None  # a folder of the files that the program must leave
    code_page: str = ""  # in which the two folders' files are read, unless they are Unicode
    selector: str = ""  # a unit test's name for its framework
    transcript: bytes = b""  # the solution's run of a call: who printed what, and Python's values
    checks_output: bool = True  # if not, only the files that the program leaves count
    suite_file: str = ""  # the one that holds a unit test
    visibility: str = ""  # a unit test's, in Gradescope's words
    given_code: str = ""  # the set-up and constants that are shown above a unit test
    secrets_needed: tuple[str, ...] = ()  # the secret files without which a sample cannot be run

    @property
    def is_compared_loosely(self) -> bool:
        return any(flag in self.checker_args for flag in LOOSE_COMPARISONS)

    @property
    def depends_on_other_outputs(self) -> bool:
        """The program's outputs on the other tests show what in this one is only wording."""
        return self.is_compared_loosely or FREE_PROMPTS in self.checker_args

    def args_for(self, validator: Path) -> tuple[str, ...]:
        """The whole command line of one input validator."""
        named = dict(self.named_validator_args)
        return self.validator_args + named.get(validator.name, named.get(validator.stem, ())) + self.args


class Group(Record, frozen=True):
    """A node of the scoring tree."""

    name: str
    members: "tuple[Group | Test, ...]"
    max_score: float = 100  # in the problem's points, which are scaled so that the root's make 100
    aggregation: Aggregation = "sum"
    requires: tuple[str, ...] = ()  # earlier groups, without every test of which this one earns nothing
    accepts: Literal["always", "all", "any"] = "always"  # which members must be accepted for it to earn
    stops_at_rejection: bool = False  # members after the first rejected one are not counted


class Checker(Record, frozen=True):
    kind: Literal["tokens", "kattis", "testlib", "hydro", "lemon"] = "tokens"
    programs: tuple[Path, ...] = ()  # files or folders; all must accept
    interactive: bool = False
    withheld: bool = False  # in a handout: the problem has a checker that students do not get


class Promise(Record, frozen=True):
    """What an example solution is said to do. An empty field promises nothing."""

    permitted: frozenset[Verdict] = frozenset()  # every test's verdict is one of these
    required: frozenset[Verdict] = frozenset()  # at least one test's verdict is one of these
    score: tuple[float, float] | None = None  # inclusive, on the scale of the whole problem's 100
    message: str = ""  # part of the checker's message on some test
    scope: frozenset[str] = frozenset()  # the names of the groups and tests that it is about; else all


class Example(Record, frozen=True):
    """A solution that ships with the problem."""

    name: str  # "wrong_answer/depth_cap.cpp"
    path: Path  # a file or a folder
    promises: tuple[Promise, ...] = ()
    time_bound: Literal["", "lower", "upper"] = ""  # how its slowest run bounds the time limit
    language: str = ""  # the ICPC format's code, where the package states one
    entry: str = ""


class Timing(Record, frozen=True):
    """How the time limit relates to the example solutions."""

    multiplier: float = 2  # the limit is at least this many times a lower bound
    margin: float = 1.5  # an upper bound is at least this many times the limit
    resolution_s: float = 1  # a derived limit is a multiple of this


class Draw(Record, frozen=True, forbid_unknown_fields=True):
    """What to ask a reference or a generator for, or the one input that is wanted."""

    kind: Literal["any", "solvable", "unsolvable"] = "any"
    depth: tuple[int, int] | None = None
    queries: int | None = None
    seed: int = 0
    input: str | None = None
    args: str | tuple[str, ...] = ()  # the generator's, after the seed

    @property
    def arguments(self) -> tuple[str, ...]:
        return tuple(self.args.split()) if isinstance(self.args, str) else self.args


class Problem(Record, frozen=True):
    id: str
    folder: Path
    titles: dict[str, str]  # by language code
    limits: Limits
    root: Group
    checker: Checker = Checker()
    aliases: tuple[str, ...] = ()
    derive_time_limit: bool = False  # none is stated: `limits.time_s` is only a ceiling for measuring one
    input_file: str = ""  # where the program reads or writes a named file in place of a standard stream
    output_file: str = ""
    include: Path | None = None  # holds a folder for each language, whose files join each submission
    starter: Path | None = None  # a folder of code that the students were given
    input_validators: tuple[Path, ...] = ()
    examples: tuple[Example, ...] = ()
    trusted: bool = False  # the checker and reference are the judge's own, so may run in its process
    reference: Path | None = None  # a Python file with the functions that docs/problems.md lists
    trusts_reference: bool = False  # the user lets it run outside the sandbox
    solutions: tuple[Example, ...] = ()  # the named one, or else the accepted ones; any may supply answers
    answers_unproven: bool = False  # the named solution has yet to be tried on the answers that are given
    generator: Path | None = None
    recipe: dict[str, Draw] = {}  # by test name
    fresh: dict[str, Draw] = {}  # by group name
    translations: dict[str, dict[str, str]] = {}  # by language code, then English message
    timing: Timing = Timing()
    encoding: str = ""  # of its files and its submissions, where they are not Unicode; else it is detected
    languages: tuple[str, ...] = ()  # names or ICPC codes of the only ones allowed; else any
    writes_files: bool = False  # a program may create and change files in its own folder
    packages: tuple[str, ...] = ()  # the installed Python packages that programs may import
    package_versions: tuple[str, ...] = ()  # of those and all that they need, once they have been found
    harness: Harness | None = None
    jars: tuple[Path, ...] = ()  # libraries for Java
    forbid: tuple[str, ...] = ()  # names whose use is put to the teacher
    any_exit_code: bool = False  # one that a program chooses is no failure
    flags: dict[str, tuple[str, ...]] = {}  # for the compiler, by the language's key
    check_memory: bool = False  # a leak or a bad access fails the test
    # A checker's scores may count up to a test's worth, count up to the problem's, or not count.
    partial_credit: Literal["bounded", "open", "none"] = "bounded"

    @property
    def tests(self) -> list[Test]:
        """Every test, in the order in which they are judged."""
        return tests_of(self.root)

    @property
    def unanswered(self) -> list[Test]:
        return [test for test in self.tests if test.answer == UNANSWERED]

    def with_each_test(self, changed: Callable[[Test], Test]) -> "Problem":
        def within(group: Group) -> Group:
            members = (within(each) if isinstance(each, Group) else changed(each) for each in group.members)
            return replace(group, members=tuple(members))

        return replace(self, root=within(self.root))

    def limited_to(self, time_s: float) -> "Problem":
        return replace(self, limits=replace(self.limits, time_s=float(time_s)), derive_time_limit=False)

    def case(self, input: bytes, answer: bytes) -> Test:
        """A test from outside the problem's own, to be checked as its last one is."""
        node: Group | Test = self.root
        while isinstance(node, Group) and node.members:
            node = node.members[-1]
        return Test("case", input, answer, checker_args=node.checker_args if isinstance(node, Test) else ())


def tests_of(group: Group) -> list[Test]:
    return [t for m in group.members for t in (tests_of(m) if isinstance(m, Group) else (m,))]


def aggregate(how: Aggregation, scores: list[float]) -> float:
    """A group's score from its members'. "pass-fail" needs verdicts too, and is taken here as a sum."""
    if how in ("min", "max"):
        return (min if how == "min" else max)(scores, default=0)
    return sum(scores) / (len(scores) if how == "avg" and scores else 1)

"""Sorts the files of one attempt into a program for each problem, and leftovers."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import accumulate

from judge.course.intake.matching import ProblemMatcher
from judge.course.intake.programs.choices import choice_of
from judge.course.intake.programs.gathering import Gathering, are_built_together
from judge.course.intake.programs.harnessed import gathered_for
from judge.course.intake.programs.leftovers import Leftover, When, leftover, unplaced
from judge.course.intake.programs.program import FoundProgram, program_of
from judge.course.intake.programs.source_file import SourceFile, source_file
from judge.model import Attempt, Brief, File
from judge.program.sources.code import Kinds
from judge.program.sources.entry import starters
from judge.support.filenames import is_compiled, is_incidental, stem, suffix
from judge.support.files import MB
from judge.support.text import common_length

MAX_SOURCES = 200
MAX_SOURCE_BYTES = 8 * MB


class SortedAttempt:
    """Each of its files is in one of `programs` or among `leftovers`. It knows nothing of other attempts."""

    def __init__(
        self, attempt: Attempt, problems: Mapping[str, Brief], matcher: ProblemMatcher, kinds: Kinds
    ) -> None:
        """The matcher may know more problems than are being graded."""
        self.attempt = attempt
        self.programs: dict[str, FoundProgram] = {}
        self.leftovers: list[Leftover] = []
        self._problems = problems
        own_number = attempt.student.id if attempt.knows_id else ""
        files = [file for file in attempt.files if not (file.is_folder or file.ignored)]
        self._named = {file: matcher.of_path(file.parts, own_number) for file in files}
        self.codes = {file: code for file in files if (code := source_file(file, self._named[file], kinds))}
        self._sources = list(self.codes.values())
        self._others = [file for file in files if file not in self.codes and not file.flaw]
        self._namesakes = {
            file: matcher.exactly(stem(file.parts[-1])) for file in self._others if _may_hold_code(file)
        }
        if len(within_limits(self._sources)) < len(self._sources):
            self.leftovers = self._too_many(files)
            return
        drafts: dict[str, list[SourceFile]] = {}
        for name, each in problems.items():
            if not (each.takes_functions or (each.has_include and not self._usable)):
                self._find(name)
            elif found := gathered_for(each, self._sources, problems, kinds):
                self.programs[name], drafts[name] = program_of(found[0], self._others, each), found[1]
        taken = {code for program in self.programs.values() for code in program.gathering.files}
        unused = [code for code in self._sources if code not in taken]
        for problem, program in self.programs.items():
            taken_here = [] if problem in drafts else program.gathering.files
            rivals = [code.file for code in drafts.get(problem, ())]
            rivals += self._rivals(problem, [*taken_here, *unused])
            program.choice = choice_of(program, rivals, unused)
        placed = {file for program in self.programs.values() for file in program.files}
        placed.update(left.file for left in self.leftovers)
        self.leftovers += [self._leftover(file) for file in files if file not in placed]

    def leave_out(self, problem: str) -> None:
        self.programs.pop(problem, None)
        self.leftovers = [left for left in self.leftovers if left.problem != problem]

    def can_be_graded(self, file: File) -> bool:
        code = self.codes.get(file)
        return bool(code and (code.kind or any(each.takes_functions for each in self._problems.values())))

    def doubts_about(self, problem: str) -> list[str]:
        """The paths of the files that may hold a program for the problem, where none was found."""
        return [
            left.file.path
            for left in self.leftovers
            if left.may_be_work_for(problem) and left.cause != "empty"
        ]

    def files_that_fit(self, program: FoundProgram) -> list[File]:
        """Those that a program from another attempt uses, or is used by."""
        theirs = program.gathering.files
        return [
            code.file
            for code in within_limits(self._sources)
            if code.is_written and not code.tested
            if any(each.uses(code) or code.uses(each) for each in theirs if are_built_together(code, each))
        ] + [file for file in self._others if any(file.parts[-1].lower() in each.strings for each in theirs)]

    def program_at(self, file: File, problem: Brief) -> FoundProgram | None:
        """The program that starts at a file which the teacher chose."""
        main = self.codes.get(file)
        if not (main and (main.kind or problem.takes_functions)):
            return None
        near = sorted(self._sources, key=lambda code: -common_length(code.parts, main.parts))
        return program_of(Gathering(main, within_limits(near)), self._others, problem)

    @cached_property
    def _usable(self) -> list[SourceFile]:
        return [code for code in self._sources if code.kind and code.is_written]

    @cached_property
    def _mains(self) -> dict[SourceFile, set[str]]:
        """Each with its problems. Main.java is for the one that its helper MagicBoard.java names."""
        named = [code for code in self._sources if code.problems]
        return {
            main: main.problems or set().union(*(code.problems for code in named if main.uses(code)))
            for main in starters(self._usable)
        }

    def _candidates(self, problem: str) -> list[SourceFile]:
        named = [code for code in self._usable if code.problems == {problem}]
        found = [main for main in self._mains if self._mains[main] == {problem}] or starters(named)
        if not found and len(self._problems) == 1:
            found = [main for main in self._mains if not self._mains[main]]
            # If some file names the problem, one that is named for another is no stand-in.
            if not found and not any(problem in names for names in self._named.values()):
                found = list(self._mains) or self._usable
        # A file in which no start is seen may yet have one; the compiler has the last word.
        found = found or [code for code in named if not any(main.uses(code) for main in self._mains)]
        return [code for code in found if not code.is_unwrapped] or found

    def _find(self, problem: str) -> None:
        mains = sorted(self._candidates(problem), key=lambda code: len(code.name))
        if not mains:
            return
        first = Gathering(mains[0], self._sources)
        if all(
            main.data == first.main.data and _is_same(first, Gathering(main, self._sources))
            for main in mains[1:]
        ):
            self.programs[problem] = program_of(first, self._others, self._problems[problem])
        else:
            self.leftovers += [Leftover(main.file, problem, "always", "several") for main in mains]

    def _rivals(self, problem: str, sources: list[SourceFile]) -> Iterator[File]:
        """What might be the program for the problem in place of the one that was found, or hold it."""
        files = self.programs[problem].gathering.files
        is_named = bool(self._mains.get(files[0], files[0].problems))
        stems = {code.stem for code in files}

        def may_be_for_it(named: set[str]) -> bool:
            return not (named and is_named) or problem in named

        for code in sources:
            is_module = not code.acts and (code in files or code.tested in stems)
            is_another = code.can_start and code.data != files[0].data
            if is_another and not is_module and may_be_for_it(code.problems):
                yield code.file
        for file, named in self._named.items():
            if file.flaw not in (None, "empty") and may_be_for_it(named):
                yield file
        if not is_named:  # beside a program that bears the problem's name, sum.docx is a report
            yield from (file for file, name in self._namesakes.items() if name == problem)

    def _place(self, named: set[str]) -> str:
        fitting = self._problems.keys() if len(self._problems) == 1 else named
        return next(iter(fitting)) if len(fitting) == 1 and fitting <= self._problems.keys() else ""

    def _too_many(self, files: list[File]) -> list[Leftover]:
        """A few of the sources stand for all on the list."""
        shown = {code.file for code in self._sources[:5]}
        return [
            leftover(file, None, self._named[file], self._place(self._named[file]))
            if file.flaw
            else Leftover(file, self._place(set()), "always" if file in shown else "never", "too many")
            for file in files
        ]

    def _leftover(self, file: File) -> Leftover:
        code = self.codes.get(file)
        named = self._mains[code] if code in self._mains else self._named[file]
        problem = self._place(named)
        if not (code and code in self._mains):
            return leftover(file, code, named, problem)
        if any(code.data == program.gathering.main.data for program in self.programs.values()):
            return Leftover(file, problem, "never", "copy")
        if named and named.isdisjoint(self._problems):
            when: When = "never" if problem else "if a program is missing"
            return Leftover(file, problem, when, "other problem")
        return Leftover(file, problem, "always", unplaced(named))


def within_limits(sources: list[SourceFile]) -> list[SourceFile]:
    totals = accumulate(len(code.data) for code in sources[:MAX_SOURCES])
    return [code for code, total in zip(sources, totals, strict=False) if total <= MAX_SOURCE_BYTES]


def _may_hold_code(file: File) -> bool:
    name = file.parts[-1]
    is_program = is_compiled(name) or (not suffix(name) and (file.data is None or b"\0" in file.data))
    return not (is_program or is_incidental(name))


def _is_same(first: Gathering, second: Gathering) -> bool:
    return [code.data for code in first.files] == [code.data for code in second.files]

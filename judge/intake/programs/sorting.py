"""Sorts one attempt's files into programs, and files that need the teacher."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from judge.filenames import common_length, is_binary, is_ignored, is_incidental
from judge.intake import reasons
from judge.intake.matching import Matcher
from judge.intake.programs.gathering import gather, is_test_of_another, source_of
from judge.messages import Message
from judge.model import Attempt, File, Parts, Source, SourceKind
from judge.sources.code import Code, code_of, starters

MAX_SOURCES = 200


@dataclass
class Doubt:
    entries: list[File]
    reason: Message
    problem: str = ""
    is_minor: bool = False  # worth listing only when the student has nothing else
    is_program: bool = False


@dataclass
class Sorted:
    delivery: Attempt
    programs: dict[str, tuple[File, Source]] = field(default_factory=dict)  # by problem
    doubts: list[Doubt] = field(default_factory=list)


@dataclass
class Sorter:
    problems: Sequence[str]  # those being graded; the matcher knows the bundled ones too
    matcher: Matcher
    kinds: dict[str, SourceKind | None]

    def sort(self, delivery: Attempt) -> Sorted:
        attempt = Sorted(delivery)
        entries, others = self._split(delivery.files)
        labels = {code: self._named(code.parts, delivery) for code in entries}
        if len(entries) > MAX_SOURCES:
            attempt.doubts.append(Doubt(list(entries.values())[:5], reasons.TOO_MANY, self._place(set())))
        else:
            used = self._find_programs(attempt, entries, labels)
            others += [entry for code, entry in entries.items() if code not in used]
        for file in others:
            named = self._named(file.parts, delivery)
            if not self._is_for_another_day(named):
                attempt.doubts.append(self._doubt(file, named))
        return attempt

    def program_at(self, entry: File, delivery: Attempt) -> Source | None:
        """The program that starts at a file which the teacher chose."""
        entries, _ = self._split(delivery.files)
        main = next((code for code in entries if entries[code].path == entry.path and code.kind), None)
        if main is None:
            return None
        near = sorted(entries, key=lambda code: (code is not main, -common_length(code.parts, main.parts)))
        labels = {code: self._named(code.parts, delivery) for code in near[:MAX_SOURCES]}
        return source_of(gather(main, labels))

    def _named(self, parts: Parts, delivery: Attempt) -> set[str]:
        return self.matcher.of_path(parts, delivery.student.id if delivery.knows_id else "")

    def _split(self, files: list[File]) -> tuple[dict[Code, File], list[File]]:
        codes, others = {}, []
        for file in files:
            if file.is_folder or is_ignored(file.parts[-1]):
                continue
            if code := code_of(file.parts, file.data, self.kinds):
                codes[code] = file
            else:
                others.append(file)
        return codes, others

    def _is_for_another_day(self, named: set[str]) -> bool:
        """Named for a bundled problem that is not being graded. With one problem, any name does."""
        return len(self.problems) > 1 and bool(named) and named.isdisjoint(self.problems)

    def _place(self, named: set[str]) -> str:
        if len(self.problems) == 1:
            return self.problems[0]
        return next(iter(named)) if len(named) == 1 else ""

    def _find_programs(
        self, attempt: Sorted, entries: dict[Code, File], labels: dict[Code, set[str]]
    ) -> set[Code]:
        """Fills in the attempt, and returns the files that are accounted for."""
        tests = {code for code in labels if is_test_of_another(code, labels)}
        usable = [code for code in labels if code.kind and not code.is_blank and code not in tests]
        programs = {main: gather(main, labels) for main in starters(usable)}
        helpers = {code for program in programs.values() for code in program[1:]}
        # Main.java is for the problem that its helper MagicBoard.java names.
        names = {
            main: labels[main] or set().union(*(labels[code] for code in program))
            for main, program in programs.items()
        }
        used = tests | helpers
        for problem in self.problems:
            named = [code for code in usable if labels[code] == {problem}]
            mains = [main for main in programs if names[main] == {problem}] or starters(named)
            if not mains and len(self.problems) == 1:
                mains = [main for main in programs if not names[main]]
                if not mains and not self._names_it(attempt.delivery, problem):
                    mains = list(programs) or usable
            # A file in which no start is seen may yet have one; the compiler has the last word.
            mains = mains or [code for code in named if code not in helpers]
            found = {main: programs.get(main) or gather(main, labels) for main in mains}
            used.update(code for program in found.values() for code in program)
            if len({tuple(code.data for code in program) for program in found.values()}) > 1:
                attempt.doubts.append(Doubt([entries[main] for main in mains], reasons.SEVERAL, problem))
            elif mains:
                main = min(mains, key=lambda code: len(code.name))
                attempt.programs[problem] = entries[main], source_of(found[main])
        accounted = {code.data for code in used if not code.is_blank}
        for main in programs:
            is_elsewhere = bool(names[main]) and names[main].isdisjoint(self.problems)
            if main.data not in accounted and not is_elsewhere:
                reason = reasons.TWO_PROBLEMS if len(names[main]) > 1 else reasons.NO_PROBLEM
                attempt.doubts.append(Doubt([entries[main]], reason, is_program=True))
        return used | programs.keys()

    def _names_it(self, delivery: Attempt, problem: str) -> bool:
        """If some file does, then one named for another problem is no stand-in."""
        return any(problem in self._named(f.parts, delivery) for f in delivery.files if f.parts)

    def _doubt(self, file: File, named: set[str]) -> Doubt:
        entry, name = file, file.parts[-1]
        code = code_of(file.parts, entry.data, self.kinds)
        if entry.flaw:
            return Doubt([entry], entry.flaw, self._place(named))
        if code and code.is_blank:
            return Doubt([entry], reasons.EMPTY, self._place(named), is_minor=code.stem == "__init__")
        if code and code.kind and not named:
            return Doubt([entry], reasons.NO_PROBLEM, self._place(named))
        if code and code.kind and len(named) > 1:
            return Doubt([entry], reasons.TWO_PROBLEMS, self._place(named))
        is_minor = bool(code) or is_incidental(name) or is_binary(name)
        return Doubt([entry], reasons.NOT_SOURCE, self._place(named), is_minor and not named)

"""Java. Each call is a class of its own, and a run is given only that one."""

import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from judge.build import Program
from judge.build.staging import overlaid
from judge.filenames import suffix
from judge.grade.bindings import junit
from judge.grade.bindings.binding import CALL, RUNNERS, Binding, bytes_of, reachable, text_of
from judge.grade.bindings.braces import bare, without
from judge.grade.bindings.java_source import package_of, types_in
from judge.languages import Language

_IMPORTS = "import java.io.*; import java.math.*; import java.util.*; import java.util.function.*; "
_IMPORT = re.compile(r"\bimport\s+(static\s+)?([\w$.]+\.)(?:\*|[\w$]+)\s*;")
_MOST_COMPILES = 4  # of unit tests; javac finds some kinds of error only once others are gone


class JavaBinding(Binding):
    compiles_calls = True
    missing_name = (
        r"cannot find symbol\n.*\n.*\n +symbol: +\w+ (?:<.*>)?(\w+)|package ([A-Z]\w*) does not exist"
    )
    typing_mistake = (
        r"\A.*error: (?:.* expected\n|illegal (?:start|char)|unclosed|not a statement|reached end)"
    )

    @staticmethod
    def fits(language: Language) -> bool:
        return language.named_after_class

    def with_driver(self) -> Program:
        return self.built(self._whole(self.teachers), self.harness.entry)

    def with_calls(self, calls: Mapping[int, str]) -> Program:
        start = self._package_line + _IMPORTS
        opening = "{ public static void main(String[] judgeWords) throws Throwable { "
        files = {
            f"{CALL}{number}.java": bytes_of(f"{start}class {CALL}{number} {opening}\n{call}\n;}} }}")
            for number, call in calls.items()
        }
        given = {name: data for name, data in self.teachers.items() if name != self.harness.entry}
        return self._built_from(given | files, f"{start}class JudgeCalls {opening}}} }}", "JudgeCalls.java")

    def start_of_call(self, program: Program, number: int) -> tuple[Program, tuple[str, ...]]:
        others = re.compile(rf"/{CALL}(?!{number}[$.])\d+[$.]")
        files = {name: data for name, data in program.artifact.files.items() if not others.search(name)}
        artifact = replace(program.artifact, files=files, main_class=self._qualified(f"{CALL}{number}"))
        return replace(program, key=f"{program.key}-{number}", artifact=artifact), ()

    def with_unit_tests(self) -> tuple[Program, tuple[str, ...]]:
        """A method of the teacher's that does not compile is made to say why, so that the others can run."""
        language = junit.with_libraries(self.language, self.teachers.values())
        runner, given = (RUNNERS / junit.RUNNER).read_text(), dict(self.teachers)
        program = self._built_from(given, runner, junit.RUNNER, language)
        for _ in range(_MOST_COMPILES):
            errors = re.split(r"(?m)^(?=\S.*\.java:\d+: error)", program.artifact.messages)[1:]
            if any(re.search(self.typing_mistake, error) for error in errors):
                break
            reasons = {error: self.missing_in(error) for error in errors}
            if not program.artifact.failure or (stubbed := junit.stubbed(given, reasons)) == given:
                break
            program = self._built_from(given := stubbed, runner, junit.RUNNER, language)
        artifact = replace(program.artifact, main_class=junit.RUNNER.removesuffix(".java"))
        own_package = package_of(text_of(self.teachers[self.harness.entry]))
        return replace(program, artifact=artifact), (own_package + "." if own_package else "",)

    def _built_from(
        self, given: dict[str, bytes], text: str, entry: str, language: Language | None = None
    ) -> Program:
        files = self._whole(given)
        # The builder may leave out a class that the entry does not mention.
        sources = [text_of(data) for name, data in files.items() if suffix(name) == ".java"]
        names = ", ".join(sorted({"judge"} | {name for each in sources for name in types_in(each)}))
        return self.built(
            files | {entry: bytes_of(f"{text}\nclass JudgeUses {{ int {names}; }}")}, entry, language
        )

    def _whole(self, given: dict[str, bytes]) -> dict[str, bytes]:
        data = {name: content for name, content in self.students.items() if not self._is_code(name)}
        return overlaid(data | self._code, given)

    def _is_code(self, name: str) -> bool:
        return suffix(name) == ".java" or name == self.job.source.entry

    @cached_property
    def _texts(self) -> dict[str, str]:
        """The student's, without any class that the teacher's files have too."""
        taught = {name for data in self.teachers.values() for name in types_in(text_of(data))}
        texts = {name: text_of(data) for name, data in self.students.items() if self._is_code(name)}
        for file, text in texts.items():
            for name, block in types_in(text).items():
                if name in taught:
                    texts[file] = without(texts[file], block.start, block.end)
        return texts

    @cached_property
    def _code(self) -> dict[str, bytes]:
        """What the teacher's code needs of the student's, all in the package where it is looked for."""
        texts = self._texts
        names = {file: set(types_in(text)) for file, text in texts.items()}
        words = {file: set(re.findall(r"\w+", bare(text))) for file, text in texts.items()}
        start = [file for file in texts if names[file] & self.used]
        needed = reachable(start or set(self.chosen.values()) & texts.keys(), words, names)
        packages = {package + "." for text in texts.values() if (package := package_of(text))}
        # javac would look for a missing class in the file of its name, and complain of that file instead.
        places = {file: file if Path(file).stem in names[file] else f"misnamed/{file}" for file in needed}
        return {places[file]: bytes_of(self._moved(texts[file], packages)) for file in sorted(needed)}

    def _moved(self, text: str, packages: set[str]) -> str:
        code = bare(text)
        for seen in reversed(list(_IMPORT.finditer(code))):
            outer = max((each for each in packages if seen[2].startswith(each)), key=len, default="")
            if outer and self._package:
                text = text[: seen.start(2)] + self._package + "." + text[seen.start(2) + len(outer) :]
            elif outer:
                text = without(text, *seen.span())
        if line := re.match(r"\s*package\s[\w$.\s]{1,300};", code):
            text = without(text, line.end() - len(line[0].lstrip()), line.end())
        return self._package_line + text

    @cached_property
    def _package(self) -> str:
        """The one that the teacher's code imports the student's classes from, or else is in."""
        texts = [text_of(data) for name, data in self.teachers.items() if suffix(name) == ".java"]
        own = {name for text in self._texts.values() for name in types_in(text)}
        theirs = set(map(package_of, texts))
        students = set(map(package_of, self._texts.values()))
        for seen in (seen for text in texts for seen in _IMPORT.finditer(bare(text))):
            path = seen[0].rstrip("; ").split()[-1].split(".")
            if path[0] not in ("java", "javax", "junit") and path[:2] not in junit.PACKAGES:
                at = next((at for at, word in enumerate(path) if word in own), None)
                package = ".".join(path[: -1 if at is None else at])
                if at or (path[-1] == "*" and not seen[1] and (package in students or package not in theirs)):
                    return package
        # A static import works only within a package.
        needs_one = not texts and any(re.search(r"\bimport\s+static\b", t) for t in self._texts.values())
        return max(theirs, default="") or (max(students) if needs_one else "")

    @property
    def _package_line(self) -> str:
        return f"package {self._package}; " if self._package else ""

    def _qualified(self, name: str) -> str:
        return f"{self._package}.{name}" if self._package else name

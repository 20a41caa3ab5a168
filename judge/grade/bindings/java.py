"""Java. Each call is a class of its own, and a run is given only that one."""

import re
from collections.abc import Mapping
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from judge.grade.bindings import junit
from judge.grade.bindings.binding import (
    CALL,
    RUNNERS,
    Binding,
    first_error,
    reachable,
)
from judge.grade.bindings.lacking import unasked
from judge.program.build import Program
from judge.program.build.staging import bytes_of, overlaid, text_of
from judge.program.languages import Language
from judge.program.syntax import bare, without
from judge.program.syntax.java import package_of, types_in, with_main_between, without_package
from judge.program.syntax.pieces import replaced
from judge.support.filenames import suffix
from judge.support.messages import Message

_IMPORTS = "import java.io.*; import java.math.*; import java.util.*; import java.util.function.*; "
_IMPORT = re.compile(r"\bimport\s+(static\s+)?([\w$.]+\.)(?:\*|[\w$]+)\s*;")
_MARKS = "judge_runner.JudgeMarks"
_OUT = re.compile(r"(?:\bjava\.lang\.)?\bSystem\.out(?=\s*(?:\.|::)\s*(?:print|format))")
_EXIT = re.compile(r"(?:\bjava\.lang\.)?\bSystem\.exit\b")
_MAIN = (
    "public static void main(String[] judgeWords) throws Throwable { call(); "
    "for (java.lang.Thread each : java.lang.Thread.getAllStackTraces().keySet()) "
    "if (!each.isDaemon() && each != java.lang.Thread.currentThread()) each.join(); "
    f"java.lang.System.out.flush(); {_MARKS}.end(); java.lang.Runtime.getRuntime().halt(0); }}"
)
_MOST_COMPILES = 4  # of unit tests; javac finds some kinds of error only once others are gone


class JavaBinding(Binding):
    compiles_calls = marks_printing = True
    missing_name = (
        r"cannot find symbol\n.*\n.*\n +symbol: +\w+ (?:<.*>)?(\w+)|package ([A-Z]\w*) does not exist"
    )
    typing_mistake = (
        r"\A.*error: (?:.* expected\n|illegal (?:start|char)|unclosed|not a statement|reached end)"
    )

    @staticmethod
    def fits(language: Language) -> bool:
        return language.named_after_class

    def with_driver(self, *, is_marked: bool) -> Program:
        entry = self.harness.entry
        text = text_of(self.teachers[entry])
        driver = with_main_between(text, "try {", f"}} finally {{ {_MARKS}.end(); }}")
        self.tells_end = driver != text
        if is_marked and not self.catches_output(""):
            driver = replaced(driver, _OUT, f"{_MARKS}.driversOut()", entry)
        given = self.teachers | {entry: bytes_of(replaced(driver, _EXIT, f"{_MARKS}.exit", entry))}
        return self._malformed or self.built(self._whole(self._watched | given), entry)

    @cached_property
    def _checked_code(self) -> dict[str, bytes]:
        own = {name: bytes_of(junit.with_equals_checked(text_of(data))) for name, data in self._code.items()}
        return own | {junit.GUARDS: (RUNNERS / junit.GUARDS).read_bytes()}

    @property
    def _watched(self) -> dict[str, bytes]:
        marks = (RUNNERS / "JudgeMarks.java").read_bytes().replace(b"@MARK@", self.mark.encode())
        return self._checked_code | {"JudgeMarks.java": marks}

    def with_calls(self, calls: Mapping[int, str]) -> Program:
        start = self._package_line + _IMPORTS
        opening = f"{{ {_MAIN} static void call() throws Throwable {{ "
        calls = {
            n: call if self.catches_output(call) else replaced(call, _OUT, f"{_MARKS}.out()", "A.java")
            for n, call in calls.items()
        }
        files = {
            f"{CALL}{number}.java": bytes_of(f"{start}class {CALL}{number} {opening}\n{call}\n;}} }}")
            for number, call in calls.items()
        }
        given = {name: data for name, data in self.teachers.items() if name != self.harness.entry}
        program = self._built_from(
            self._watched | given | files, f"{start}class JudgeCalls {opening}}} }}", "JudgeCalls.java"
        )
        messages = program.artifact.messages.replace(f"{_MARKS}.out()", "System.out")
        return program.with_messages(messages)

    def start_of_call(self, program: Program, number: int) -> tuple[Program, tuple[str, ...]]:
        others = re.compile(rf"/{CALL}(?!{number}[$.])\d+[$.]")
        files = {name: data for name, data in program.artifact.files.items() if not others.search(name)}
        artifact = replace(program.artifact, files=files, main_class=self._qualified(f"{CALL}{number}"))
        return replace(program, key=f"{program.key}-{number}", artifact=artifact), ()

    def with_unit_tests(self) -> Program:
        """A method of the teacher's that does not compile is made to say why, so that the others can run."""
        language = junit.with_libraries(self.language, self.teachers.values())
        runner, given = (RUNNERS / junit.RUNNER).read_text(), dict(self.teachers)
        for file, text in self._teachers_texts.items():
            imports = self._junit_imports.get(file, {}).values()
            given[file] = bytes_of(junit.with_imports(junit.without_timeouts(text), imports))
        own = self._checked_code
        program = self._built_from(own | given, runner, junit.RUNNER, language)
        for _ in range(_MOST_COMPILES):
            errors = re.split(r"(?m)^(?=\S.*\.java:\d+: error)", program.artifact.messages)[1:]
            if any(re.search(self.typing_mistake, error) for error in errors):
                break
            reasons = {error: self.missing_in(error) for error in errors}
            if not program.artifact.failure or (stubbed := junit.stubbed(given, reasons)) == given:
                break
            program = self._built_from(own | (given := stubbed), runner, junit.RUNNER, language)
        artifact = replace(program.artifact, main_class=junit.RUNNER.removesuffix(".java"))
        return replace(program, artifact=artifact)

    def _built_from(
        self, given: dict[str, bytes], text: str, entry: str, language: Language | None = None
    ) -> Program:
        if self._malformed:
            return self._malformed
        files = self._whole(given)
        # The builder may leave out a class that the entry does not mention.
        sources = [text_of(data) for name, data in files.items() if suffix(name) == ".java"]
        names = ", ".join(sorted({"judge"} | {name for each in sources for name in types_in(each)}))
        return self.built(
            files | {entry: bytes_of(f"{text}\nclass JudgeUses {{ int {names}; }}")}, entry, language
        )

    @cached_property
    def _malformed(self) -> Program | None:
        """A file in which no class can be made out, as when its last `}` is missing, is compiled alone."""
        for file in sorted(self._needed):
            code = bare(text := self._texts[file], "A.java")
            if code.strip() and (not types_in(text) or code.count("{") > code.count("}")):
                program = self.built({file: bytes_of(text)}, file)
                if first_error(program.artifact.messages):
                    return program
        return None

    @cached_property
    def _unasked(self) -> set[str]:
        own = {name for text in self._texts.values() for name in types_in(text)}
        own -= {Path(name).stem for name in self.harness.hand_in}
        return own and unasked(self.job.problem, self.teachers, own)

    @cached_property
    def _junit_imports(self) -> dict[str, dict[str, str]]:
        """By file. A student's `Test` or `Assertions` would win over an import with a wildcard."""
        if self.harness.kind != "unit_tests" or not self._unasked:
            return {}
        language = junit.with_libraries(self.language, self.teachers.values())
        texts = self._teachers_texts
        return {name: junit.imports_of(self._unasked, text, language) for name, text in texts.items()}

    @cached_property
    def _imported(self) -> set[str]:
        """The names that the teacher's code takes from a library, whatever classes the student has."""
        code = "\n".join(bare(text, "A.java") for text in self._teachers_texts.values())
        named = re.findall(r"\bimport\s+(?:javax?|org\.junit)\.(?:\w+\.)*(\w+)\s*;", code)
        return set(named).union(*self._junit_imports.values())

    @property
    def running_files(self) -> dict[str, bytes]:
        return {file: self.students[file] for file in sorted(self._needed)}

    def doubts(self) -> list[Message]:
        """Only a solution shows that a class such as `Math` was not asked for."""
        names = self._unasked - self._imported if self.job.problem.solutions else ()
        return [
            Message("the code has its own class `{}`, which the tests use in place of the library's", name)
            for name in sorted(names)
        ]

    def _whole(self, given: dict[str, bytes]) -> dict[str, bytes]:
        data = {name: content for name, content in self.students.items() if not self._is_code(name)}
        return overlaid(data | self._code, given)

    @property
    def own_files(self) -> dict[str, str]:
        return super().own_files | {f"misnamed/{name}": name for name in self.students}

    def _is_code(self, name: str) -> bool:
        return suffix(name) == ".java" or name == self.job.source.entry

    @cached_property
    def _teachers_texts(self) -> dict[str, str]:
        return {name: text_of(data) for name, data in self.teachers.items() if suffix(name) == ".java"}

    @cached_property
    def _texts(self) -> dict[str, str]:
        """The student's, without any class that the teacher's files have too."""
        taught = {name for text in self._teachers_texts.values() for name in types_in(text)}
        texts = {name: text_of(data) for name, data in self.students.items() if self._is_code(name)}
        for file, text in texts.items():
            for name, declared in types_in(text).items():
                if name in taught:
                    texts[file] = without(texts[file], declared.start, declared.end)
        return texts

    @cached_property
    def _needed(self) -> set[str]:
        """The student's files that the teacher's code leads to."""
        texts = self._texts
        names = {file: set(types_in(text) or [Path(file).stem]) for file, text in texts.items()}
        words = {file: set(re.findall(r"\w+", bare(text, "A.java"))) for file, text in texts.items()}
        start = [file for file in texts if names[file] & (self.used - self._imported)]
        return reachable(start or set(self.chosen.values()) & texts.keys(), words, names)

    @cached_property
    def _code(self) -> dict[str, bytes]:
        """Those files, all in the package where they are looked for."""
        texts, needed = self._texts, self._needed
        packages = {package + "." for text in texts.values() if (package := package_of(text))}
        # javac would look for a missing class in the file of its name, and complain of that file instead.
        places = {
            file: file if Path(file).stem in types_in(texts[file]) else f"misnamed/{file}" for file in needed
        }
        return {places[file]: bytes_of(self._moved(texts[file], packages)) for file in sorted(needed)}

    def _moved(self, text: str, packages: set[str]) -> str:
        text = without_package(text)
        code = bare(text, "A.java")
        for seen in reversed(list(_IMPORT.finditer(code))):
            outer = max((each for each in packages if seen[2].startswith(each)), key=len, default="")
            if outer and self._package:
                text = text[: seen.start(2)] + self._package + "." + text[seen.start(2) + len(outer) :]
            elif outer:
                text = without(text, *seen.span())
        return self._package_line + text

    @cached_property
    def _package(self) -> str:
        """The one that the teacher's code imports the student's classes from, or else is in."""
        texts = self._teachers_texts.values()
        own = {name for text in self._texts.values() for name in types_in(text)}
        theirs = set(map(package_of, texts))
        libraries = junit.packages_in(self.job.problem.jars) - {""}
        students = set(map(package_of, self._texts.values()))
        for seen in (seen for text in texts for seen in _IMPORT.finditer(bare(text, "A.java"))):
            path = seen[0].rstrip("; ").split()[-1].split(".")
            is_in_jar = not libraries.isdisjoint(".".join(path[:end]) for end in range(len(path)))
            if path[0] not in ("java", "javax", "junit") and path[:2] not in junit.PACKAGES and not is_in_jar:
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

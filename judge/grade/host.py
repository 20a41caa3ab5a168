"""This machine, as grading uses it: its sandbox, its compilers and its cores."""

import threading
from collections.abc import Iterable
from pathlib import Path

from judge.grade import checkers
from judge.grade.checkers.sandboxed import SandboxedChecker
from judge.grade.encodings import in_utf8
from judge.grade.lock import ReadWriteLock
from judge.grade.packages import Packages, gathered
from judge.model import Problem, Source
from judge.program.build import OWN_TIME_S, Builder, Program
from judge.program.build.compiler import compiler_box
from judge.program.languages import Language, Languages, Toolchain
from judge.program.languages.class_path import with_class_path
from judge.program.sources import read_source
from judge.sandbox import Sandbox, Wall
from judge.support.cache import Cache, digest
from judge.support.errors import CannotJudge, InputError
from judge.support.files import write_whole


class BrokenProgram(CannotJudge):
    """One of a problem's own programs, such as its checker, cannot be built on any machine."""


class Host:
    def __init__(self, hidden: Iterable[Path], walls: Iterable[Wall]) -> None:
        self.languages = Languages()
        self.sandbox = Sandbox(hidden, walls)
        self.cache = Cache()
        self.builder = Builder(self.sandbox, self.languages, self.cache)
        self.cores = ReadWriteLock()
        self.working_languages: set[str] = set()  # keys of those whose sample has run, with their flags
        self._own_programs: dict[Path, Program | CannotJudge] = {}
        self._own_programs_lock = threading.Lock()
        self._packages: dict[tuple[str, ...], Packages] = {}
        self._packages_lock = threading.Lock()

    def close(self) -> None:
        self.sandbox.close()
        self.cache.trim()

    def forget_problems(self) -> None:
        self._own_programs.clear()

    def build(
        self, source: Source, problem: Problem, standard: str = "", language: Language | None = None
    ) -> Program:
        """A compile that times out is repeated with nothing beside it."""
        language = self._with_jars(language or self.languages.of(source), problem)
        time_s = problem.limits.compile_s
        compiler_box(self.sandbox, self.builder.toolchain(language)).warm_up()
        with self.cores.shared():
            program = self.builder.build(source, language, time_s, standard, problem.flags)
        if program.artifact.timed_out:
            with self.cores.exclusive():
                program = self.builder.build(source, language, time_s, standard, problem.flags)
        return program

    def own_program(self, path: Path, problem: Problem) -> Program:
        """One of a problem's own, built once."""
        with self._own_programs_lock:
            if path not in self._own_programs:
                try:
                    self._own_programs[path] = self._build_own(path, problem.encoding)
                except CannotJudge as error:
                    self._own_programs[path] = error
        if isinstance(program := self._own_programs[path], CannotJudge):
            raise type(program)(program.message)
        return program

    def packages(self, names: tuple[str, ...]) -> Packages:
        with self._packages_lock:
            if names not in self._packages:
                python = self.languages.named("python")
                self._packages[names] = gathered(names, python, self.builder, self.sandbox)
            return self._packages[names]

    def with_packages(self, toolchain: Toolchain, problem: Problem) -> Toolchain:
        if not problem.packages:
            return toolchain
        packages = self.packages(problem.packages)
        if problem.package_versions not in ((), packages.versions):  # a cluster's workers may differ
            raise CannotJudge(
                "this machine has {}, where the others grade with {}",
                *map(", ".join, (packages.versions, problem.package_versions)),
            )
        return packages.shown_to(toolchain)

    def home_for(self, language: Language, problem: Problem) -> dict[str, bytes]:
        """The files that the problem's packages keep in a program's folder, which must then be writable."""
        return self.packages(problem.packages).home if problem.packages and language.key == "python" else {}

    def _with_jars(self, language: Language, problem: Problem) -> Language:
        """They are copied, since a run sees nothing of the problem's folder."""
        if not (problem.jars and language.named_after_class):
            return language
        copies = []
        for jar in problem.jars:
            status = jar.stat()
            copies.append(self.sandbox.shared / f"{digest(jar, status.st_size, status.st_mtime_ns)}.jar")
            with self._packages_lock:
                if not copies[-1].exists():
                    write_whole(copies[-1], jar.read_bytes())
        return with_class_path(language, list(map(str, copies)))

    def checkers(self, problem: Problem) -> list[SandboxedChecker]:
        paths = problem.checker.programs if checkers.needs_sandbox(problem) else ()
        return [
            SandboxedChecker(self.own_program(path, problem), path, problem, self.sandbox) for path in paths
        ]

    def toolchain_key(self, source: Source) -> str:
        """Changes whenever the source would be built or run otherwise."""
        return self.builder.toolchain(self.languages.of(source)).fingerprint

    def _build_own(self, path: Path, encoding: str) -> Program:
        try:
            source = read_source(path, self.languages.kinds)
            language = self.builder.language_of_tool(source)
        except InputError as error:
            raise BrokenProgram(error.message) from error
        with self.cores.shared():
            program = self.builder.build(in_utf8(source, self.languages, encoding), language, OWN_TIME_S)
        if program.artifact.failure:
            raise BrokenProgram("{}: {}", path, program.artifact.failure)
        return program

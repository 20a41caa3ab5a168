"""Python. A runner loads the student's modules quietly, and then runs the teacher's code."""

import ast
import builtins
import marshal
import posixpath
import re
import sys
import warnings
from collections.abc import Mapping
from functools import cache, cached_property, lru_cache
from importlib.util import MAGIC_NUMBER

from msgspec.structs import replace

from judge.grade.bindings.binding import RUNNERS, Binding, reachable
from judge.grade.bindings.lacking import asked_for, models_of
from judge.grade.bindings.pytest_copy import rewritten, toolchain_with_pytest
from judge.model import Source, TestResult
from judge.program.build import Artifact, Program
from judge.program.build.staging import overlaid, stage
from judge.program.languages import Language
from judge.program.sources.wanted import words_in
from judge.support.cache import digest
from judge.support.filenames import suffix
from judge.support.messages import NOTHING, Message

_RUNNERS = {path.name: path.read_bytes() for path in sorted(RUNNERS.glob("judge_*.py"))}
_ENTRY = "judge_start.py"
# It comes from pytest's folder, and no module of a student's may be taken for one that pytest needs.
_WITHOUT_OWN_FOLDER = "import sys\ndel sys.path[0]\nimport judge_pytest"
_REWRITING = f"{_WITHOUT_OWN_FOLDER}\njudge_pytest.pytest_shortcuts.print_rewritten()".encode()
_REWRITTEN = "__pycache__/judge_rewritten.pyc"
_MISSPELT_INIT = re.compile(r"\bdef +(?!__init__\b)(_*(?:[iI]nit|int|innit|inti)_*) *\( *self\b")
_LAST_FRAME = re.compile(r'^  File "([^"\n]*)", line \d+.*\n(?:    .*\n)*(\w.*)\n?\Z', re.M)


class PythonBinding(Binding):
    runs_top_level = marks_printing = True

    @staticmethod
    def fits(language: Language) -> bool:
        return "python3" in language.names

    def with_driver(self, *, is_marked: bool) -> Program:
        self.tells_end = True
        return self._started_by(
            "judge_loader", "run_driver", self.mark, self._lenient, self.harness.entry, is_marked
        )

    def with_calls(self, calls: Mapping[int, str]) -> Program:
        problem = self.job.problem
        shared = set(dir(builtins)) & (asked_for(problem) if problem.solutions else self.used - {"print"})
        return self._started_by("judge_loader", "run_call", self.mark, self._lenient, sorted(shared))

    @property
    def _lenient(self) -> list[str]:
        """The modules and classes whose objects may equal anything, since they are the teacher's."""
        modules = (_module(name).rpartition(".")[2] for name in self.teachers if suffix(name) == ".py")
        return ["__main__", *modules, *["_ANY"] * ("ANY" in self.used)]

    def start_of_call(self, program: Program, number: int) -> tuple[Program, tuple[str, ...]]:
        return program, ()  # the runner reads the call, which is the test's input

    def with_unit_tests(self) -> Program:
        code = [name for name in self.teachers if suffix(name) == ".py"]
        program = self._started_by("judge_pytest", "run_tests", self.harness.test_files, code, _REWRITTEN)
        toolchain = toolchain_with_pytest(self.language, self.host, bool(self.job.problem.packages))
        if program.artifact.failure:
            return replace(program, toolchain=toolchain)
        files = program.artifact.files
        teachers = {name: files[name] for name in code if name in files} | {_ENTRY: _REWRITING}
        limits = self.language.allowance.applied(self.job.problem.limits)
        ready = rewritten(Program("", toolchain, Artifact(teachers, _ENTRY)), limits, self.host)
        artifact = replace(program.artifact, files=overlaid(files, {_REWRITTEN: ready}))
        return replace(program, toolchain=toolchain, artifact=artifact)

    @property
    def running_files(self) -> dict[str, bytes]:
        code = {data for name, data in self._files.items() if suffix(name) == ".py"}
        return {name: data for name, data in self.students.items() if data in code}

    @property
    def own_files(self) -> dict[str, str]:
        return super().own_files | self.chosen

    def missing(self, name: str) -> Message:
        """An attribute that the code sets is not misnamed, but has not reached the object."""
        why, code = super().missing(name), b"\n".join(self.students.values()).decode(errors="replace")
        if re.search(is_set := rf"\bself\.{re.escape(name)} *=", code):
            if seen := _MISSPELT_INIT.search(code):
                return Message(
                    "`{}` must be spelt `__init__`, or the object never gets its `{}`", seen[1], name
                )
            return Message("the object has no `{}` yet; give it a value in `__init__`", name)
        if re.search(is_set, b"\n".join(models_of(self.job.problem).values()).decode(errors="replace")):
            return Message("the object has no `{}`; its own names are written with `self.` before them", name)
        return why

    def crash_in_teachers_code(self, result: TestResult) -> Message:
        if seen := re.search(r"^MissingName: (\w{1,200})\n?\Z", result.stderr, re.M):
            return self.missing(seen[1])
        seen = _LAST_FRAME.search(result.stderr)
        if seen and (seen[1] == "<call>" or seen[1] in self.teachers):
            return Message("uncaught exception {}", seen[2][:300])
        return NOTHING

    def _started_by(self, runner: str, function: str, *arguments: object) -> Program:
        modules = [name for name in self.harness.hand_in if suffix(name) == ".py"]
        checked = [self.built({name: self._files[name]}, name) for name in modules]
        if failed := next((each for each in checked if each.artifact.failure), None):
            return failed
        own = [name for name in self._files if suffix(name) == ".py"]
        opening = _WITHOUT_OWN_FOLDER if runner == "judge_pytest" else f"import {runner}"
        imported = {name: self._imported.get(_module(name), []) for name in modules}
        start = f"{opening}\n{runner}.{function}{(own, imported, *arguments)!a}\n"
        files = overlaid(overlaid(self._files, self.teachers), _RUNNERS | {_ENTRY: start.encode()})
        staged = stage(Source(files, _ENTRY), self.language)
        runnable = overlaid(overlaid(staged.data, staged.files), _loaders_bytecode())
        artifact = replace(checked[0].artifact, files=runnable, entry=staged.entry)
        notes = tuple(note for each in checked for note in each.notes)
        return Program(digest(checked[0].key, files), checked[0].toolchain, artifact, notes, staged=staged)

    @cached_property
    def _files(self) -> dict[str, bytes]:
        """Each of `hand_in` under its own name, with the modules and data that lie beside the first."""
        first, name = next(iter(self.chosen.items()), ("", ""))
        home = posixpath.dirname(name).removesuffix(posixpath.dirname(first)).strip("/") + "/"
        files = {each.removeprefix(home): data for each, data in self.students.items()}
        for wanted in self.harness.hand_in:
            if wanted in self.chosen or suffix(wanted) == ".py":
                files[wanted] = self.students.get(self.chosen.get(wanted, ""), b"")
        # A module that nothing imports could only hide one of the standard library's.
        code = {name: data for name, data in files.items() if suffix(name) == ".py"}
        words = {name: words_in([data]) for name, data in code.items()}
        names = {name: {_module(name).partition(".")[0]} for name in code}
        needed = reachable([name for name in self.harness.hand_in if name in code], words, names)
        return overlaid(
            {}, {name: data for name, data in files.items() if name in needed or name not in code}
        )

    @cached_property
    def _imported(self) -> dict[str, list[str]]:
        """By module, the names that the teacher's code imports from it."""
        names: dict[str, list[str]] = {}
        for code in (data for name, data in self.teachers.items() if suffix(name) == ".py"):
            for node in _imports_from(code):
                if node.module:
                    names.setdefault(node.module, []).extend(a.name for a in node.names if a.name != "*")
        return names


@cache
def _loaders_bytecode() -> dict[str, bytes]:
    """Compiling them would be a third of a light test. A Python of another version looks for other names."""
    header = MAGIC_NUMBER + (1).to_bytes(12, "little")  # not to be checked against the source
    return {
        f"__pycache__/{_module(name)}.{sys.implementation.cache_tag}.pyc": header
        + marshal.dumps(compile(code, name, "exec", optimize=0))
        for name, code in _RUNNERS.items()
        if name != "judge_pytest.py"
    }


def _module(name: str) -> str:
    return name.removesuffix(".py").replace("/", ".")


@lru_cache(maxsize=64)
def _imports_from(code: bytes) -> list[ast.ImportFrom]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(code.decode(errors="replace"))
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []
    return [node for node in ast.walk(tree) if isinstance(node, ast.ImportFrom)]

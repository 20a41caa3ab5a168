"""The judge's own pytest, copied to where a sandboxed Python can read it and no other package."""

import compileall
import importlib.util
import shutil
import sys
import threading
from pathlib import Path

from msgspec.structs import replace

from judge.grade.bindings.binding import RUNNERS
from judge.grade.host import Host
from judge.model import Limits
from judge.program.build import Program
from judge.program.languages import Language, Toolchain
from judge.sandbox import RUN, retrying, streams
from judge.support.cache import digest
from judge.support.errors import CannotJudge

PYTEST_MODULES = ("judge_pytest",)  # what a warm interpreter imports, once for the whole class
_PACKAGES = ("pytest", "_pytest", "py", "pluggy", "iniconfig", "packaging", "pygments")
_NEEDED_LEXERS = ("__init__", "_mapping", "python", "diff")
_REWRITING_S, _REWRITING_MB = 10, 512
_copying = threading.Lock()


def toolchain_with_pytest(language: Language, host: Host, has_packages: bool) -> Toolchain:
    """The students' usual Python if it is the version that pytest was installed for, or else the judge's."""
    toolchain = host.builder.toolchain(language)
    # An exercise's packages belong to the usual Python, under which pytest then only starts more slowly.
    if not has_packages and toolchain.version.split(".")[:2] != list(map(str, sys.version_info[:2])):
        own = replace(language, key=f"{language.key}+pytest", tools=(sys.executable,))
        toolchain = host.builder.toolchain(own)
    folder = host.sandbox.shared / "pytest"
    with _copying:
        if not folder.exists():
            _copy(folder.with_suffix(".partial")).rename(folder)
    language = replace(toolchain.language, env=toolchain.language.env | {"PYTHONPATH": str(folder)})
    return replace(toolchain, language=language, reads=(*toolchain.reads, folder))


def rewritten(program: Program, limits: Limits, host: Host) -> bytes:
    """What `program` prints: the teacher's code with its asserts rewritten. Empty if that fails."""
    version = (host.sandbox.shared / "pytest/_pytest/_version.py").read_bytes()
    key = digest("rewritten", program.artifact.files, program.toolchain.fingerprint, version)

    def printed() -> bytes:
        # With the tests' own stack, so that their warm interpreter serves this run too.
        request = program.request(Limits(_REWRITING_S, limits.memory_mb))
        request = replace(
            request, memory_bytes=_REWRITING_MB << 20, preload=request.preload and PYTEST_MODULES
        )
        box = program.box(host.sandbox, "run", RUN)
        box.fill(program.artifact.files)
        with host.cores.shared(), streams.sealed(b"") as stdin, streams.blank() as stdout:
            run = box.run(request, stdin, stdout)
            return (
                b""
                if run.stopped_by or run.exit_code != 0
                else streams.start_of(stdout, request.output_bytes)
            )

    if (code := host.cache.get(key, bytes)) is None:
        host.cache.put(key, code := retrying(printed))
    return code


def _copy(folder: Path) -> Path:
    folder.mkdir(exist_ok=True)
    for name in _PACKAGES:
        spec = importlib.util.find_spec(name)
        if not (spec and spec.origin):
            raise CannotJudge("pytest is needed, and {} is not installed: pip install pytest", name)
        if spec.submodule_search_locations:
            shutil.copytree(Path(spec.origin).parent, folder / name, ignore=_unneeded, dirs_exist_ok=True)
        else:
            shutil.copy2(spec.origin, folder)
    for runner in RUNNERS.glob("*.py"):
        shutil.copy2(runner, folder)
    compileall.compile_dir(
        folder, quiet=2
    )  # a run could not keep the bytecode, and not every installer makes it
    return folder


def _unneeded(folder: str, names: list[str]) -> list[str]:
    keep = (*_NEEDED_LEXERS, "__pycache__")
    return (
        [name for name in names if name.split(".")[0] not in keep]
        if "lexers" in Path(folder).parts[-2:]
        else []
    )

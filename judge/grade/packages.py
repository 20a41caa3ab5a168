"""Shows Python programs the packages that their exercise names, and none of the others that are installed.

The installed ones stay hidden. Those that are wanted are linked or copied into a folder of their own.
"""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import msgspec
from msgspec.structs import replace

from judge.grade.outcome import broken_rules, failure
from judge.model import Limits, Record, Source
from judge.program.build import OWN_TIME_S, Builder
from judge.program.languages import Language, Toolchain
from judge.sandbox import RUN, WRITE, Sandbox, retrying, streams
from judge.support.errors import CannotJudge
from judge.support.messages import joined

_PROBE = Path(__file__).with_name("package_probe.py")
_PROBE_TIMEOUT_S = 300
_IMPORT_LIMITS = Limits(time_s=60, memory_mb=2048)
_EXTRA_S, _EXTRA_MB = 2, 192  # for importing them
# Each would otherwise start a thread for every core, and all their CPU time would count.
_ONE_THREAD = {f"{each}_NUM_THREADS": "1" for each in ("OPENBLAS", "OMP", "MKL", "NUMEXPR")}
# There is no screen. matplotlib does not start without a folder to write to, where it lists its fonts.
_MATPLOTLIB = {"MPLBACKEND": "agg", "MPLCONFIGDIR": ".matplotlib"}


class _Found(Record, frozen=True):
    missing: list[str]
    versions: tuple[str, ...]
    modules: list[str]
    files: dict[str, str]


class Packages(Record, frozen=True):
    folder: Path
    versions: tuple[str, ...]
    home: dict[str, bytes] = {}  # what they wrote there on their first import, so that no test waits for it

    def shown_to(self, toolchain: Toolchain) -> Toolchain:
        language, allowance = toolchain.language, toolchain.language.allowance
        if language.key != "python":
            return toolchain
        paths = os.pathsep.join(filter(None, [language.env.get("PYTHONPATH"), str(self.folder)]))
        env = language.env | _ONE_THREAD | _MATPLOTLIB | {"PYTHONPATH": paths}
        if os.path.isdir(f"{toolchain.home}/conda-meta"):  # its packages find libraries by a relative path
            env["LD_LIBRARY_PATH"] = "{home}/lib"
        allowance = replace(
            allowance, extra_s=allowance.extra_s + _EXTRA_S, extra_mb=allowance.extra_mb + _EXTRA_MB
        )
        language = replace(language, env=env, allowance=allowance)
        return replace(toolchain, language=language, reads=(*toolchain.reads, self.folder))


def gathered(names: tuple[str, ...], python: Language, builder: Builder, sandbox: Sandbox) -> Packages:
    """They are imported once in the sandbox, so that one that fails there costs no student a grade."""
    builder.toolchain(python)
    found = _find(names, next(filter(shutil.which, python.tools)))
    packages = Packages(Path(tempfile.mkdtemp(prefix="packages-", dir=sandbox.shared)), found.versions)
    for name, path in found.files.items():
        if os.path.isfile(path) and not os.path.isabs(name):
            _link_or_copy(path, packages.folder / name)
    home = retrying(lambda: _try_importing(found.modules, packages, python, builder, sandbox))
    return replace(packages, home=home)


def _find(names: tuple[str, ...], tool: str) -> _Found:
    command = [tool, "-c", _PROBE.read_text(encoding="utf-8"), *names]
    try:
        done = subprocess.run(
            command, cwd="/", stdin=subprocess.DEVNULL, capture_output=True, timeout=_PROBE_TIMEOUT_S
        )
        found = msgspec.json.decode(done.stdout.rpartition(b"\n")[2], type=_Found)
    except (OSError, subprocess.SubprocessError) as error:
        raise CannotJudge("{} could not list its packages: {}", tool, error) from error
    except msgspec.DecodeError:
        said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise CannotJudge("{} could not list its packages: {}", tool, said) from None
    if found.missing:
        raise CannotJudge(
            "the exercise needs {}, which {} does not have: {}",
            ", ".join(found.missing),
            shutil.which(tool),
            f"{tool} -m pip install {' '.join(found.missing)}",
        )
    return found


def _link_or_copy(path: str, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    try:
        os.link(os.path.realpath(path), target)
    except OSError:
        shutil.copy2(path, target)  # with its time, by which Python trusts what it has compiled


def _try_importing(
    modules: list[str], packages: Packages, python: Language, builder: Builder, sandbox: Sandbox
) -> dict[str, bytes]:
    """Returns the files that they leave."""
    plots = any(each.startswith("matplotlib ") for each in packages.versions)
    code = "".join(f"import {module}\n" for module in modules)
    code += "import matplotlib.pyplot\n" if plots else "pass\n"
    program = builder.build(Source({"main.py": code.encode()}, "main.py"), python, OWN_TIME_S)
    program = replace(program, toolchain=packages.shown_to(program.toolchain))
    box = program.box(sandbox, "write", WRITE) if plots else program.box(sandbox, "run", RUN)
    box.fill(program.artifact.files)
    with streams.sealed(b"") as stdin, streams.blank() as stdout:
        run = box.run(program.request(_IMPORT_LIMITS, writes=plots), stdin, stdout)
    if failed := failure(run, _IMPORT_LIMITS, python, 0):
        cause = joined([failed[1], broken_rules(run)])
        raise CannotJudge("{} cannot be imported in the sandbox: {}", ", ".join(modules), cause)
    return box.collect([_MATPLOTLIB["MPLCONFIGDIR"] + "/*"])

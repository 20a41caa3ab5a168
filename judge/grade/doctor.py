"""Says what works on this machine, by trying it."""

import shlex
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing

from judge.grade.grader import Grader
from judge.grade.runs import runtime_fault
from judge.model import Record, RunRequest, RunResult
from judge.program.languages import Language
from judge.sandbox import RUN, WALLS, Sandbox, Wall, streams
from judge.sandbox.walls import advice, fault
from judge.support.errors import CannotJudge
from judge.support.messages import Message, joined


class Symptom(Record, frozen=True):
    name: str
    works: bool
    detail: str
    installed: bool = True


def try_walls() -> list[Symptom]:
    Sandbox().close()  # says why, where there is no sandbox at all
    findings = {wall: _try_wall(wall) for wall in WALLS}
    if working := [wall for wall, finding in findings.items() if finding.works]:
        return [*findings.values(), _try_refusals(working)]
    return [*findings.values(), Symptom("sandbox", False, advice())]


def try_languages() -> Iterator[Symptom]:
    with Grader() as grader:
        for language in grader.languages.rows.values():
            yield try_language(grader, language)


def _try_wall(wall: Wall) -> Symptom:
    """With this wall alone, a program must read a file in its own folder, and not one outside."""
    if why := fault(wall):
        return Symptom(wall, False, why, installed=False)
    try:
        with tempfile.NamedTemporaryFile() as outside:
            own, other = _run_all([wall], "read line < given", f"true < {shlex.quote(outside.name)}")
    except CannotJudge as error:
        return Symptom(wall, False, error.message)
    if own.exit_code:
        return Symptom(wall, False, Message("a program cannot run behind it"))
    if not other.exit_code:
        return Symptom(wall, False, Message("it does not hide files"))
    return Symptom(wall, True, Message("keeps a program from files outside its folder"))


def _try_refusals(walls: Sequence[Wall]) -> Symptom:
    [writing] = _run_all(walls, "true > new")
    if "file" in writing.refused:
        return Symptom("refusals", True, Message("a program that breaks a rule is told which"))
    why = Message("a program that breaks a rule is stopped, but not told which; see docs/sandbox.md")
    return Symptom("refusals", False, why, installed=False)


def _run_all(walls: Sequence[Wall], *scripts: str) -> list[RunResult]:
    with closing(Sandbox(walls=walls)) as sandbox, streams.sealed(b"") as stdin, streams.blank() as stdout:
        box = sandbox.box("run", RUN)
        box.fill({"given": b"\n"})
        requests = (
            RunRequest(("/bin/sh", "-c", each), {}, 5, 10, 1 << 28, 1 << 23, 1 << 10, 0) for each in scripts
        )
        return [box.run(request, stdin, stdout) for request in requests]


def try_language(grader: Grader, language: Language) -> Symptom:
    try:
        toolchain = grader.host.builder.toolchain(language)
    except CannotJudge as error:
        return Symptom(language.name, False, error.message, installed=False)
    if not language.sample:
        return Symptom(
            language.name, True, Message("{}; not tried, as its row has no sample", toolchain.version)
        )
    try:
        why = runtime_fault(language, grader.host)
    except CannotJudge as error:
        why = error.message
    if why:
        return Symptom(language.name, False, why)
    return Symptom(language.name, True, joined([toolchain.version, language.allowance.description]))

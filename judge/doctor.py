"""Says what works on this machine, by trying it."""

import tempfile
from collections.abc import Iterator

from judge.errors import CannotJudge
from judge.grade import Grader
from judge.languages import Language
from judge.messages import Message, joined
from judge.model import Record, RunRequest
from judge.sandbox import RUN, WALLS, Sandbox, Wall, streams
from judge.sandbox.walls import fault


class Finding(Record, frozen=True):
    name: str
    works: bool
    detail: str
    installed: bool = True


def try_walls() -> list[Finding]:
    Sandbox().close()  # says why, where there is no sandbox at all
    return [_try_wall(wall) for wall in WALLS]


def try_languages() -> Iterator[Finding]:
    with Grader() as grader:
        for language in grader.languages.rows.values():
            yield try_language(grader, language)


def _try_wall(wall: Wall) -> Finding:
    """With this wall alone, a program must read a file in its own folder, and not one outside."""
    if why := fault(wall):
        return Finding(wall, False, why, installed=False)
    sandbox = Sandbox(walls=[wall])
    try:
        with (
            tempfile.NamedTemporaryFile() as outside,
            streams.sealed(b"") as stdin,
            streams.blank() as stdout,
        ):
            box = sandbox.box("run", RUN)
            box.fill({"inside": b""})
            exits = []
            for path in "inside", outside.name:
                request = RunRequest(("/bin/cat", path), {}, 5, 10, 1 << 28, 1 << 23, 1 << 10, 0)
                exits.append(box.run(request, stdin, stdout).exit_code)
    except CannotJudge as error:
        return Finding(wall, False, error.message)
    finally:
        sandbox.close()
    if exits[0]:
        return Finding(wall, False, Message("a program cannot run behind it"))
    if not exits[1]:
        return Finding(wall, False, Message("it does not hide files"))
    return Finding(wall, True, Message("keeps a program from files outside its folder"))


def try_language(grader: Grader, language: Language) -> Finding:
    try:
        toolchain = grader.host.builder.toolchain(language)
    except CannotJudge as error:
        return Finding(language.name, False, error.message, installed=False)
    if not language.sample:
        return Finding(
            language.name, True, Message("{}; not tried, as its row has no sample", toolchain.version)
        )
    try:
        why = grader.self_test.fault(language)
    except CannotJudge as error:
        why = error.message
    if why:
        return Finding(language.name, False, why)
    return Finding(language.name, True, joined([toolchain.version, language.allowance.description]))

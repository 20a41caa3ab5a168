"""What runs on each Dask worker: the same Grader as on one machine."""

import asyncio
import tempfile
import time
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from judge.grade.cluster import packing
from judge.grade.doctor import try_language, try_walls
from judge.grade.grader import Grader
from judge.grade.job import Job
from judge.grade.preparation.completion import Completion
from judge.model import Judgement, Problem, Record
from judge.support.cache import digest, own_code
from judge.support.errors import CannotJudge, InputError
from judge.support.messages import Message


class Facts(Record, frozen=True):
    """How a worker grades."""

    compilers: dict[str, str]  # each language's version; empty where it does not work
    rules: str  # the judge's release and the languages' rows
    slowness: float


class _Session:
    def __init__(self) -> None:
        self.grader = Grader()
        self.folder = tempfile.TemporaryDirectory(prefix="judge-problems-")
        self.problems: dict[str, Problem] = {}


_sessions: dict[str, _Session] = {}


async def open_session(session: str, languages: list[str]) -> Facts | Message:
    """Returns the reason where this worker cannot grade. Async, so that the worker stays responsive."""
    try:
        return await asyncio.to_thread(_open, session, languages)
    except (CannotJudge, InputError, OSError) as error:
        return Message("{}", error)


def _open(session: str, languages: list[str]) -> Facts:
    for wall in try_walls():
        if wall.installed and not wall.works:
            raise CannotJudge("its sandbox does not work: {}: {}", wall.name, wall.detail)
    _sessions[session] = opened = _Session()
    grader = opened.grader
    rows = [grader.languages.named(key) for key in languages]
    compilers = {
        row.key: grader.host.builder.toolchain(row).version if try_language(grader, row).works else ""
        for row in rows
    }
    return Facts(compilers, digest(own_code(), rows), min(_time_a_loop() for _ in range(3)))


def _time_a_loop() -> float:
    started = time.thread_time()
    len({number * number % 1_000_003 for number in range(300_000)})
    return time.thread_time() - started


async def take_files(session: str, files: dict[str, bytes]) -> None:
    await asyncio.to_thread(packing.store_files, files, Path(_sessions[session].folder.name))


def take_problem(session: str, key: str, problem: bytes) -> None:
    _sessions[session].problems[key] = packing.unpack(problem, Path(_sessions[session].folder.name))


async def complete(session: str, key: str, seed: str) -> Completion:
    opened = _sessions[session]
    return await asyncio.to_thread(opened.grader.completion, opened.problems[key], seed)


def grade(session: str, key: str, job: dict[str, Any]) -> tuple[str, Judgement]:
    """`job` has all of a Job's fields but its problem, which came earlier under `key`."""
    from distributed import get_worker

    opened, worker = _sessions[session], get_worker()
    judgement = opened.grader.grade_here(Job(opened.problems[key], **job))
    return worker.address, replace(judgement, machine=Message("{}", worker.name))


async def close_session(session: str) -> None:
    if opened := _sessions.pop(session, None):
        await asyncio.to_thread(opened.grader.close)
        opened.folder.cleanup()

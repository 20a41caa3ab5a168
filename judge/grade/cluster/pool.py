"""The workers that may grade: those whose sandbox works and whose compilers are the same."""

import secrets
from collections import Counter
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from judge.grade.cluster import packing, worker
from judge.grade.cluster.connection import is_safe
from judge.grade.cluster.worker import Facts
from judge.model import Problem
from judge.support.cache import digest
from judge.support.messages import NOTHING, Message

if TYPE_CHECKING:
    from pathlib import Path

    from distributed import Client

_FILE_BYTES_A_MESSAGE = 16 << 20


class WorkerPool:
    def __init__(self, client: "Client", languages: Iterable[str], warn: Callable[[Message], None]) -> None:
        self.session = secrets.token_hex(8)
        self.members: dict[str, Facts] = {}  # by address
        self.standard: Facts | None = None  # what most of the first workers had
        self.referee = ""  # the member that confirms every time-out
        self.threads = 0
        self._client = client
        self._languages = sorted(languages)
        self._warn = warn
        self._names: dict[str, str] = {}  # of every worker met so far
        self._problems: dict[str, packing.PackedProblem] = {}
        self._delivered: dict[str, set[str | Path]] = {}

    def refresh(self) -> None:
        """Drops the dead and examines newcomers."""
        alive = self._client.scheduler_info(n_workers=-1)["workers"]
        for address in self.members.keys() - alive.keys():
            self._warn(Message("worker {} is gone; its work is being done again", self._names[address]))
            del self.members[address]
        newcomers = {address: str(alive[address]["name"]) for address in alive.keys() - self._names.keys()}
        self._names |= newcomers
        self._admit(sorted(newcomers, key=newcomers.__getitem__))
        self._deliver()
        if self.referee not in self.members:
            self.referee = min(self.members, key=lambda address: self.members[address].slowness, default="")
        self.threads = sum(alive[address]["nthreads"] for address in self.members)

    def share(self, problem: Problem) -> str:
        """Sends the problem to every member, now and to come. Returns the key that they know it by."""
        packed = packing.pack(problem)
        self._problems[key := digest(packed.problem)] = packed
        self._deliver()
        return key

    def call(self, addresses: list[str], function: Callable[..., Any], *args: object) -> dict[str, Any]:
        """Each worker's answer, or its exception."""
        if not addresses:
            return {}
        return dict(self._client.run(function, self.session, *args, workers=addresses, on_error="return"))

    def dismiss(self) -> None:
        alive = self._client.scheduler_info(n_workers=-1)["workers"]
        self.call(
            [address for address in self._names if address in alive and is_safe(address)],
            worker.close_session,
        )

    def _admit(self, addresses: list[str]) -> None:
        answers = dict.fromkeys(addresses, Message("it listens without TLS beyond loopback"))
        answers |= self.call(list(filter(is_safe, addresses)), worker.open_session, self._languages)
        working = {address: facts for address, facts in answers.items() if isinstance(facts, Facts)}
        if working and not self.standard:
            votes = Counter(map(_kind, working.values()))
            self.standard = max(
                working.values(),
                key=lambda facts: (sum(map(bool, facts.compilers.values())), votes[_kind(facts)]),
            )
        for address, answer in answers.items():
            why = (
                _difference(working[address], self.standard) if address in working else Message("{}", answer)
            )
            if why:
                self._refuse(address, why)
            else:
                self.members[address] = working[address]
                self._delivered[address] = set()

    def _deliver(self) -> None:
        for address in list(self.members):
            for key, packed in self._problems.items():
                if key not in self._delivered[address] and (fault := self._send(address, key, packed)):
                    self._refuse(address, Message("the problem did not reach it: {}", fault))
                    break

    def _send(self, address: str, key: str, packed: packing.PackedProblem) -> object:
        """Returns the worker's exception, if it had one."""
        files: dict[str, bytes] = {}
        size = 0
        paths = sorted(packed.paths - self._delivered[address])
        for path in paths:
            more = packing.files_of(path)
            files |= more
            size += sum(map(len, more.values()))
            if size > _FILE_BYTES_A_MESSAGE or path is paths[-1]:
                if fault := self.call([address], worker.take_files, files)[address]:
                    return fault
                files, size = {}, 0
        self._delivered[address] |= {key, *paths}
        return self.call([address], worker.take_problem, key, packed.problem)[address]

    def _refuse(self, address: str, why: Message) -> None:
        self.members.pop(address, None)
        self._warn(Message("worker {} is refused: {}", self._names[address], why))


def _kind(facts: Facts) -> str:
    return digest(facts.compilers, facts.rules)


def _difference(facts: Facts, standard: Facts | None) -> Message:
    assert standard
    for language, version in facts.compilers.items():
        if version != (usual := standard.compilers[language]):
            own, others = version or Message("nothing that works"), usual or Message("nothing")
            return Message("for {} it has {}, and the rest {}", language, own, others)
    if facts.rules != standard.rules:
        return Message("its release of the judge or its languages file differs")
    return NOTHING

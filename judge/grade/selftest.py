"""Tells a broken runtime, which fails every program, from a student's crash."""

from pathlib import Path

from judge.grade.exercises import exercise_for
from judge.grade.host import Host
from judge.grade.job import Job
from judge.model import Group, Limits, Problem, Source, Test
from judge.program.languages import Language
from judge.support.messages import NOTHING, Message

_SUM = Problem("sum", Path(), {}, Limits(5, 256), Group("", (Test("1", b"20 22\n", b"42\n"),)))


class SelfTest:
    def __init__(self, host: Host) -> None:
        self._host = host
        self._working: set[str] = set()

    def fault(self, language: Language) -> Message:
        """Why even the language's own sample fails here; nothing if it passes."""
        if language.sample and language.key not in self._working:
            name = "Main" + language.suffixes[0]
            source = Source({name: language.sample.encode()}, name, language.key)
            result = exercise_for(Job(_SUM, source), self._host).run(_SUM.tests[0])
            if result.verdict != "AC":
                return Message("{} cannot run even a trivial program here: {}", language.name, result.message)
            self._working.add(language.key)
        return NOTHING

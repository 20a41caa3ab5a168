"""What the page's editor offers for a problem."""

import shutil
from functools import cache
from typing import NamedTuple

from judge.authoring.handout.contents import STARTER
from judge.authoring.handout.online import OnlineHandout
from judge.grade.included import allows
from judge.model import Problem
from judge.program.languages import Language
from judge.serve.judging.bench import Bench
from judge.serve.refusal import Refusal
from judge.serve.uploads import languages
from judge.support.filenames import suffix
from judge.support.files import read_data
from judge.support.messages import Message
from judge.support.text import decode

_STARTER_BYTES = 100_000


class Editor(NamedTuple):
    languages: dict[str, str]  # names by key; none where the work is several files
    starter: str
    language: str
    has_samples: bool
    takes_input: bool


def editor_for(bench: Bench, name: str, handout: OnlineHandout | None, student: str) -> Editor:
    """Its language is the starter's, or the one that the student used last. A guess could cost an attempt."""
    problem = bench.edition.samples[name] if bench.edition else None
    rows = languages_of(bench, name) if len(bench.served.classroom.problems[name].hand_in) < 2 else []
    files = handout.files if handout else {}
    starters = [
        (row.key, data)
        for path, data in files.items()
        for row in [row for row in rows if suffix(path) in row.suffixes][:1]
        if path.startswith(f"{STARTER}/")
    ]
    language, text = (
        ("", b"") if len(starters) != 1 else (starters[0][0], read_data(starters[0][1], _STARTER_BYTES))
    )
    last = next((each for each in bench.served.submissions_of(student) if each.files), None)
    language = languages().of(bench.served.record.source(last)).key if last and not language else language
    return Editor(
        {row.key: row.name for row in rows},
        decode(text),
        language,
        bool(problem and problem.tests),
        bool(problem and takes_input(problem)),
    )


def takes_input(problem: Problem) -> bool:
    return not (problem.checker.interactive or (problem.harness and problem.harness.kind != "program"))


def languages_of(bench: Bench, name: str) -> list[Language]:
    """Those that the problem allows and the judge has."""
    rows = list(languages().rows.values())
    if edition := bench.edition:
        rows = [row for row in rows if allows(edition.ready[name].problem, row)]
    if ends := set(map(suffix, bench.served.classroom.problems[name].hand_in)):
        rows = [row for row in rows if not ends.isdisjoint(row.suffixes + row.companions)]
    return [row for row in rows if bench.queue.machines.is_cluster or _is_installed(row.tools)] or rows


def typed_file(bench: Bench, name: str, language: str, text: str) -> tuple[str, bytes]:
    if not language:
        raise Refusal(422, Message("Choose the program's language."), field="language")
    row, wanted = languages().named(language), bench.served.classroom.problems[name].hand_in
    file = wanted[0] if wanted else ("Main" if row.named_after_class else "main") + row.suffixes[0]
    return file, text.encode(errors="replace")


@cache
def _is_installed(tools: tuple[str, ...]) -> bool:
    return any(map(shutil.which, tools))

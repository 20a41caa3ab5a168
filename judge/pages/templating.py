"""Jinja, set up for the report. Each page carries its own style and script, and may run no other."""

import base64
import hashlib
import re
from collections.abc import Iterator
from datetime import datetime
from functools import lru_cache
from itertools import islice
from pathlib import Path
from types import CodeType
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from jinja2.bccache import Bucket, BytecodeCache
from markupsafe import Markup, escape

from judge.course.deadlines import read_deadline, read_moment
from judge.course.gradebook.grades import UNSETTLED, number, rounded, tests_score, weight, worth
from judge.model import ProblemSummary, Results
from judge.pages import excerpts, highlight
from judge.pages.repeats import Repeats
from judge.pages.wording import STATES, TERM_STATES, VERDICTS, Wording, terms_of
from judge.problem.statement import SAMPLES_PLACE, cleaned
from judge.support.files import replacing
from judge.support.text import printable

_HERE = Path(__file__).parent
STATIC = _HERE / "static"
_POINTER = re.compile(r"[\s\d|]*[~-]*\^")  # a line that points at a column of the one above
_SIGNS = {ord(space): f"<i>{sign}</i>" for space, sign in excerpts.SIGNS.items()}
_STATEMENT_SAMPLES = 3
_ASSETS: dict[str, tuple[Any, ...]] = {
    "index.html": (["base.css", "class.css", "similar.css", "source.css", "attention.css"], "table.js"),
    "term.html": (["base.css", "class.css"],),
    "similar_index.html": (["base.css", "class.css", "similar.css"],),
    "pair.html": (["base.css", "pair.css"], "pair.js"),
    "student.html": (["base.css", "source.css", "student.css", "statement.css"], "player.js"),
    "teacher.html": (["base.css", "source.css", "student.css", "attention.css"], "player.js"),
}


class _Compiled(BytecodeCache):
    """A server has an environment for each assignment and language, and compiles a template once for all."""

    def __init__(self) -> None:
        self._code: dict[str, CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get(bucket.key)

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key] = bucket.code


_COMPILED = _Compiled()


class Templates:
    def __init__(self, results: Results, *more: Path) -> None:
        """`more` are folders of further templates."""
        self.wording = wording = Wording(results)
        self.translator = wording.translator
        self._jinja = Environment(
            loader=FileSystemLoader([_HERE / "templates", *more]),
            bytecode_cache=_COMPILED,
            autoescape=True,
            undefined=StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            auto_reload=False,
        )
        self._jinja.globals.update(
            _=wording.say,
            title=results.title,
            settings=results.settings,
            weights={problem.id: weight(problem.id, results.settings) for problem in results.problems},
            verdict_names={verdict: wording.say(name) for verdict, name in VERDICTS.items()},
            state_names={state: wording.say(name) for state, name in STATES.items()},
            term_states=TERM_STATES,
            unsettled=UNSETTLED,
            statements={problem.id: _statement(problem, wording) for problem in results.problems},
            problem_titles={problem.id: wording.title(problem) for problem in results.problems},
        )
        self._jinja.filters.update(
            message=wording.translator,
            sentence=wording.html,
            problem_title=wording.title,
            number=number,
            rounded=rounded,
            tests_score=tests_score,
            worth=worth,
            duration=_duration,
            size=_size,
            moment=_moment,
            terms=terms_of,
            visible=_visible,
            board=_board,
            test_name=wording.translator.name,
            lines=excerpts.lines,
            source_lines=highlight.lines_of,
            spaces=_spaces,
            once=Repeats(),
            diagnostics=_diagnostics,
        )
        self._assets = {page: inline_assets(*files) for page, files in _ASSETS.items()}

    def render(self, page: str, **facts: Any) -> str:
        return self._jinja.get_template(page).render(facts)

    def compile_all(self) -> Iterator[object]:
        return map(self._jinja.get_template, self._jinja.list_templates())

    def write(self, path: Path, page: str, **facts: Any) -> None:
        pieces = self._jinja.get_template(page).generate(**facts, **self._assets[page])
        with replacing(path) as stream:
            while some := list(islice(pieces, 4000)):
                stream.write("".join(some).encode())


def inline_assets(sheets: list[str], *scripts: str) -> dict[str, Markup]:
    style = "".join((STATIC / name).read_text("utf-8") for name in sheets)
    code = "".join((STATIC / name).read_text("utf-8") for name in scripts if name)
    style_hash, code_hash = (
        base64.b64encode(hashlib.sha256(t.encode()).digest()).decode() for t in (style, code)
    )
    policy = (
        f"default-src 'none'; style-src 'sha256-{style_hash}'; script-src 'sha256-{code_hash}'; "
        "img-src data:; base-uri 'none'; form-action 'none'"
    )
    return {"style": Markup(style), "script": Markup(code), "policy": Markup(policy)}


def _statement(problem: ProblemSummary, wording: Wording) -> Markup:
    """Cleaned again, since results.json may come from anywhere. Samples go where it has a place for them."""
    html = problem.statements.get(wording.locale) or next(iter(problem.statements.values()), "")
    box = Markup('<div class="sample"><pre>\n{}</pre><pre>\n{}</pre></div>')
    samples = [box.format(test.input, test.answer) for test in problem.tests if test.sample][
        :_STATEMENT_SAMPLES
    ]
    heading = Markup("<h2>{}</h2>").format(wording.say("Samples")) if samples else ""
    return Markup(html and cleaned(html).replace(SAMPLES_PLACE, "".join([heading, *samples]), 1))


@lru_cache(maxsize=4096)
def _duration(ms: float | None) -> str:
    if ms is None:
        return ""
    return f"{number(ms / 1000)} s" if ms >= 1000 else f"{ms:.{1 if ms < 10 else 0}f} ms"


@lru_cache(maxsize=4096)
def _size(kb: float | None) -> str:
    return "" if kb is None else f"{number(round(kb / 1024, 1))} MB"


def _moment(text: str, due: str = "") -> str:
    """Beside a deadline, it is shown in the deadline's zone."""
    if due and (moment := read_moment(text, zone := read_deadline(due).zone)):
        return f"{moment:%Y-%m-%d %H:%M} {zone}"
    try:
        return datetime.fromisoformat(text).strftime("%Y-%m-%d %H:%M %Z").strip()
    except ValueError:  # a learning system's own wording
        return text


def _visible(text: str) -> str:
    """A name in which no invisible character can reorder or hide what is around it."""
    return text if text.isprintable() else printable(text.replace("\u3000", " ").replace("\xa0", " "))


def _spaces(text: str) -> Markup:
    return Markup(str(escape(text)).translate(_SIGNS))


def _diagnostics(text: str) -> Markup:
    """A compiler's or runtime's words. A line of source and the ^ below it must not wrap."""
    lines = text.split("\n")
    points = [bool(_POINTER.match(line)) for line in (*lines, "")]
    return Markup("\n").join(
        Markup('<span class="unwrapped">{}</span>').format(line) if points[at] or points[at + 1] else line
        for at, line in enumerate(lines)
    )


def _board(frame: str, target: str = "") -> list[list[tuple[str, bool]]]:
    """A frame's rows of tiles, each with whether the target has another tile there."""
    wanted = iter(target.replace("/", " ").split())
    return [[(tile, tile != next(wanted, tile)) for tile in row.split()] for row in frame.split("/")]

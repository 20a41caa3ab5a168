"""statement.html."""

import os
import shlex
from pathlib import Path
from urllib.parse import quote

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from judge.model import Limits, Problem, Test
from judge.pages.templating import inline_assets
from judge.problem.statement import SAMPLES_PLACE, Statement
from judge.program.languages import Languages
from judge.support.files import Data, read_data, read_tree
from judge.support.messages import Message, Translator
from judge.support.text import decode, excerpt

_SHOWN_BYTES = 4000
_SHOWN_SAMPLES = 50
_SHOWN_FILES = 10

Box = tuple[Message, str]  # a label, and the text under it


def page(
    problem: Problem,
    tests: list[Test],
    statement: Statement | None,
    names: list[str],
    locale: str,
) -> bytes:
    """`names` are the files that the page offers. Its own words are in the statement's language."""
    language = statement.language if statement and statement.language else locale
    translator = Translator(language if language in ("en", "zh") else locale)
    before, _, after = (statement.html if statement else "").partition(SAMPLES_PLACE)
    if problem.checker.interactive:
        samples = [[(Message("Interaction"), _shown(each))] for each in _interactions(problem)]
    elif tests and (harness := problem.harness) and harness.kind == "unit_tests":
        samples = [[(Message("{}", name), _shown(harness.files[name]))] for name in harness.test_files]
    else:
        label = Message("Call") if problem.harness and problem.harness.kind == "calls" else Message("Input")
        is_in_statement = statement and len(statement.samples) >= len(tests)
        samples = [] if is_in_statement else [_boxes(test, label) for test in tests[:_SHOWN_SAMPLES]]
    jinja = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    titles = problem.titles
    title = titles.get(language) or titles.get("en") or next(iter(titles.values()), problem.id)
    html = jinja.get_template("statement.html").render(
        _=lambda template, *values: translator(Message(template, *values)),
        say=translator,
        language="zh-Hans" if language == "zh" else language,
        title=statement.title if statement and statement.title and title == problem.id else title,
        problem=problem,
        before=Markup(before),
        after=Markup(after),
        original=statement and not statement.html and names[0],
        samples=samples,
        links={name: quote(os.fsencode(name)) for name in names},
        lacks_checker=problem.checker.withheld,
        can_run=bool(tests),
        allowances=_allowances(problem),
        by_hand=next((test.name for test in tests if _is_plain(problem, test)), ""),
        **inline_assets(["base.css", "statement.css", "handout.css"]),
    )
    return html.encode(errors="replace")


def _allowances(problem: Problem) -> dict[str, Limits]:
    """The limits of the languages that get more than the problem's own, by their names."""
    languages = Languages()
    handed_in = {Path(name).suffix for name in problem.harness.hand_in} if problem.harness else set()
    rows = [languages.named(name) for name in problem.languages] or languages.rows.values()
    limits = {
        row.name: row.allowance.applied(problem.limits)
        for row in rows
        if not handed_in or handed_in & set(row.kind.suffixes)
    }
    return {name: own for name, own in limits.items() if own != problem.limits}


def _is_plain(problem: Problem, test: Test) -> bool:
    """Whether a student can try it with nothing but a redirection."""
    return not (
        problem.harness
        or problem.checker.interactive
        or problem.input_file
        or problem.output_file
        or test.args
        or test.files
        or test.expected
    )


def _boxes(test: Test, input_label: Message) -> list[Box]:
    def files(folder: Path | None) -> list[tuple[str, bytes]]:
        return list(read_tree(folder).items())[:_SHOWN_FILES] if folder else []

    boxes = [(Message("Arguments"), shlex.join(test.args))] if test.args else []
    boxes += [(Message("The given file {}", name), _shown(content)) for name, content in files(test.files)]
    if (given := _shown(test.input)) or not boxes:
        boxes.append((input_label, given))
    if test.checks_output:
        boxes.append((Message("Expected output"), _shown(test.answer)))
    return boxes + [
        (Message("The expected file {}", name), _shown(data)) for name, data in files(test.expected)
    ]


def _interactions(problem: Problem) -> list[Path]:
    """An interactive test's input is for the other side; what the two say is in a file of its own."""
    return sorted(problem.folder.glob("data/sample/*.interaction"))[:_SHOWN_SAMPLES]


def _shown(data: Data) -> str:
    return excerpt(decode(read_data(data, 1 << 20)).encode(), _SHOWN_BYTES)

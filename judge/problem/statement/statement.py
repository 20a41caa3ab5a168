"""From a problem to its statement in one language."""

import re
from collections.abc import Iterator
from html import unescape
from pathlib import Path

from judge.model import Problem, Record
from judge.problem.spec.icpc.metadata import read_metadata
from judge.problem.spec.icpc.package import is_package
from judge.problem.spec.sites import hydro
from judge.problem.statement.addresses import Addresses
from judge.problem.statement.cleaning import SAMPLES_PLACE
from judge.problem.statement.converting import converted
from judge.problem.statement.finding import StatementFile, in_language, statement_files
from judge.support.errors import InputError
from judge.support.files import MB, read_limited
from judge.support.messages import Message, counted
from judge.support.text import decode, printable

MAX_TEXT_BYTES = MB // 4
MAX_FILE_BYTES = 64 * MB  # of a statement that is handed out as it is, and of a page's pictures together
# Every student's page repeats the statement.
REPORT_PICTURE_BYTES = 64_000
REPORT_BYTES = 160_000
_SOURCES = (".md", ".tex")  # never handed out, since they hold what their author hid
_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(?=(?:#.*\n|\n)*+[\w-]+:)(?s:.*?)\n(?:---|\.\.\.)[ \t]*$", re.M)


class Statement(Record, frozen=True):
    source: Path
    language: str
    html: str = ""  # clean; empty if the statement cannot be shown on a page
    original: bytes = b""  # to hand out where there is no HTML
    samples: tuple[tuple[str, str], ...] = ()  # inputs with their answers, which the HTML already shows
    attachments: dict[str, Path] = {}  # by the names under which the HTML links to them
    remarks: tuple[Message, ...] = ()  # for the teacher
    title: str = ""  # for a problem that gives it nowhere else


def read_statement(problem: Problem, language: str) -> Statement | None:
    """In another language, if there is none in this one. One that cannot be shown whole is an InputError."""
    files = in_language(statement_files(problem.folder), language)
    if not files:
        return None
    try:
        return _read(files[0], problem, MAX_FILE_BYTES)
    except InputError:
        if typeset := [each for each in files[1:] if each.path.suffix.lower() == ".pdf"]:
            return _read(typeset[0], problem, 0)
        raise


def for_reports(problem: Problem, languages: tuple[str, ...]) -> dict[str, str]:
    """HTML by language, or under "" if all share it."""
    try:
        files = statement_files(problem.folder)
        chosen = {language: in_language(files, language)[0] for language in languages if files}
        html = {file: _read(file, problem, REPORT_PICTURE_BYTES).html for file in set(chosen.values())}
    except (InputError, OSError):  # grades do not wait for a statement; `judge handout` says what is wrong
        return {}
    shown = {language if len(html) > 1 else "": html[file] for language, file in chosen.items()}
    return {language: text for language, text in shown.items() if 0 < len(text) <= REPORT_BYTES}


def _read(file: StatementFile, problem: Problem, picture_bytes: int) -> Statement:
    path, suffix = file.path, file.path.suffix.lower()
    content = read_limited(path, MAX_FILE_BYTES)
    if suffix in _SOURCES and len(content) > MAX_TEXT_BYTES:
        raise InputError("{}: is above 256 KB. Put a PDF of the same name beside it", path)
    if suffix not in (*_SOURCES, ".txt") or len(content) > MAX_TEXT_BYTES:
        remark = Message("{}: cannot be shown on the page, so it is handed out as it is", path)
        return Statement(path, file.language, original=content, remarks=(remark,))
    text = _with_constants(decode(content).replace("\r\n", "\n"), file.home)
    body = _FRONT_MATTER.sub("", text) if suffix == ".md" else text
    result = converted(body, suffix)
    if result.unsupported is not None:
        raise InputError(
            "{}: `{}` cannot be shown on the page. Write the statement without it, or put a PDF of the "
            "same name beside it",
            *(path, _short(result.unsupported)),
        )
    addresses = Addresses(file, picture_bytes)
    title, html = _title_and_rest(addresses.resolved(result.html), problem)
    remarks = [Message("its front matter, between the first two `---`, is left out")] if body != text else []
    remarks += _remarks(result.typed_formulas, addresses)
    said = tuple(Message("{}: {}", path, remark) for remark in remarks)
    html = html if html.strip() else SAMPLES_PLACE  # a title alone is still shown whole
    return Statement(path, file.language, html, b"", result.samples, addresses.attachments, said, title)


def _remarks(formulas: tuple[str, ...], addresses: Addresses) -> Iterator[Message]:
    if formulas:
        yield counted(
            "{} formula is shown as it was typed: {}",
            "{} formulas are shown as they were typed, such as {}",
            *(len(formulas), _short(formulas[0])),
        )
    for picture in dict.fromkeys(addresses.unshown):
        yield Message(
            "the picture {} is only named; to show it, save it in the problem's folder as PNG, JPEG or SVG",
            _short(picture),
        )
    for words in dict.fromkeys(addresses.dead_links):
        yield Message(
            "the link “{}” is plain text; link to an address, a PDF or a file in attachments/",
            _short(unescape(words)),
        )


def _short(text: str) -> str:
    return printable(" ".join(text.split())[:100])


def _title_and_rest(html: str, problem: Problem) -> tuple[str, str]:
    """An opening heading is the title if the problem has the same one, or is only named after its folder."""
    heading = re.match(r"\s*<h1>([^<]*)</h1>", html)
    if not heading or html.count("<h1>") > 1:
        return "", html
    title, titles = unescape(heading[1]), {each.casefold() for each in problem.titles.values()}
    is_title = title.casefold() in titles or titles <= {problem.id.casefold()}
    return (title, html[heading.end() :]) if is_title else ("", html)


def _with_constants(text: str, home: Path) -> str:
    """An ICPC package's, which a statement uses as {{name}} or \\constant{name}."""
    if not is_package(home) or hydro.is_export(home):
        return text
    constants = read_metadata(home).constants

    def value(use: re.Match[str]) -> str:
        name, _, variant = (use[1] or use[2]).partition(".")
        constant = constants.get(name, {})
        variants = constant if isinstance(constant, dict) else {"value": constant}
        return variants.get(variant or "value", use[0])[:1000]

    text = re.sub(r"\{\{([\w.]+)\}\}|\\constant\{([\w.]+)\}", value, text)
    if len(text) > 2 * MAX_TEXT_BYTES:
        raise InputError("{}: its constants make the statement too long", home)
    return text

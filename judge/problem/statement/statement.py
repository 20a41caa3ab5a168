"""From a problem to its statement in one language."""

import re
from html import unescape
from pathlib import Path

from judge.model import Problem, Record
from judge.problem.spec.icpc.metadata import read_metadata
from judge.problem.spec.icpc.package import is_package
from judge.problem.spec.sites import hydro
from judge.problem.statement.addresses import Addresses
from judge.problem.statement.converting import TEXT_SUFFIXES, converted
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
    """In another language, if there is none in this one."""
    files = in_language(statement_files(problem.folder), language)
    if not files:
        return None
    statement = _read(files[0], problem, MAX_FILE_BYTES)
    typeset = next((each for each in files[1:] if each.path.suffix.lower() == ".pdf"), None)
    return _read(typeset, problem, 0) if typeset and not statement.html else statement


def for_reports(problem: Problem, languages: tuple[str, ...]) -> dict[str, str]:
    """HTML by language, or under "" if all share it. Never a README, which may be private notes."""
    try:
        files = [each for each in statement_files(problem.folder) if not each.is_readme]
        chosen = {language: in_language(files, language)[0] for language in languages if files}
        html = {file: _read(file, problem, REPORT_PICTURE_BYTES).html for file in set(chosen.values())}
    except (InputError, OSError):  # grades do not wait for a statement; `judge handout` says what is wrong
        return {}
    shown = {language if len(html) > 1 else "": html[file] for language, file in chosen.items()}
    return {language: text for language, text in shown.items() if 0 < len(text) <= REPORT_BYTES}


def _read(file: StatementFile, problem: Problem, picture_bytes: int) -> Statement:
    path, suffix = file.path, file.path.suffix.lower()
    content = read_limited(path, MAX_FILE_BYTES)
    if suffix not in TEXT_SUFFIXES or len(content) > MAX_TEXT_BYTES:
        remark = Message("{}: cannot be shown on the page, so it is handed out as it is", path)
        return Statement(path, file.language, original=content, remarks=(remark,))
    text = _with_constants(decode(content).replace("\r\n", "\n"), file.home)
    result = converted(text, suffix)
    if result.unsupported is not None:
        from judge.problem.statement.latex import without_comments

        remark = Message(
            "{}: `{}` cannot be shown on the page, so the file is handed out as it is, less its "
            "comments. Put a PDF of the same name beside it to hand that out instead",
            *(path, _short(result.unsupported)),
        )
        return Statement(path, file.language, original=without_comments(text).encode(), remarks=(remark,))
    addresses = Addresses(file, picture_bytes)
    heading, html = _title_and_rest(addresses.resolved(result.html), problem)
    return Statement(
        path,
        file.language,
        html,
        samples=result.samples,
        attachments=addresses.attachments,
        remarks=_remarks(path, result.typed_formulas, addresses.unshown),
        title=result.title or heading,
    )


def _remarks(path: Path, formulas: tuple[str, ...], pictures: list[str]) -> tuple[Message, ...]:
    remarks = []
    if formulas:
        remarks.append(
            counted(
                "{} formula is shown as it was typed: {}",
                "{} formulas are shown as they were typed, such as {}",
                *(len(formulas), _short(formulas[0])),
            )
        )
    remarks += [
        Message(
            "the picture {} is only named; to show it, save it in the problem's folder as PNG, JPEG or SVG",
            _short(picture),
        )
        for picture in dict.fromkeys(pictures)
    ]
    return tuple(Message("{}: {}", path, remark) for remark in remarks)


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

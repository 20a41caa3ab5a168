"""The part of a handout that the server gives: the statement, the samples and the starter code."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from markupsafe import Markup
from msgspec.structs import replace

from judge.authoring.handout import contents
from judge.authoring.handout.contents import Files
from judge.authoring.handout.harness import public_harness
from judge.authoring.handout.page import page
from judge.authoring.handout.secrets import copy_among, passing_starter, refuse_secret_files
from judge.authoring.handout.writing import statement_files
from judge.model import Problem
from judge.problem.recoding import recoded
from judge.problem.statement import read_statement
from judge.support.errors import InputError
from judge.support.messages import Message


class OnlineHandout(NamedTuple):
    html: Markup  # the title, the limits, the statement and the samples
    files: Files


def online_handouts(problem: Problem, warn: Callable[[Message], None]) -> dict[str, OnlineHandout]:
    """By language. The teacher's code is never in one, since the server runs the samples itself."""
    is_solved = passing_starter(problem, warn)
    return {locale: _handout(problem, locale, is_solved, warn) for locale in ("en", "zh")}


def _handout(
    original: Problem, locale: str, is_solved: Message | None, warn: Callable[[Message], None]
) -> OnlineHandout:
    statement, problem, tests = read_statement(original, locale), recoded(original).problem, []
    with suppress(InputError):  # the samples share a file with hidden tests
        problem = replace(problem, harness=public_harness(problem))
        tests = contents.public_tests(problem, statement.samples if statement else ())
    own = statement_files(problem, statement)
    offered = own | contents.starter_files(problem)
    samples = {} if problem.checker.interactive else contents.files_of_tests(problem, tests)
    refuse_secret_files(original, offered | samples)
    if offered and (doubt := copy_among(original, offered) or is_solved):
        warn(Message("{}, so students get neither starter code nor attachments", doubt))
        offered = dict(list(own.items())[:1]) if statement and not statement.html else {}
    if tests and problem.harness and problem.harness.kind == "unit_tests":
        samples = dict(problem.harness.files)
    for remark in statement.remarks if statement else ():
        warn(remark)
    whole = page(problem, tests, statement, list(offered), locale).decode()
    return OnlineHandout(
        Markup(whole.partition("<body>")[2].rpartition("</main>")[0] + "</main>"), offered | samples
    )

"""What must hold of a problem's statement."""

from collections.abc import Iterator

from judge.authoring.verify.finding import Finding
from judge.model import Problem
from judge.problem.statement import read_statement
from judge.support.errors import InputError
from judge.support.files import read_data
from judge.support.messages import Message
from judge.support.paths import PACKAGE

_STATEMENT = "statement/problem.en.md"


def own_statement(problem: Problem) -> Iterator[Finding]:
    """Only remarks, since no grade depends on it."""
    try:
        read_statement(problem, "en")
    except InputError as error:
        yield Finding(Message("the statement can be shown"), remarks=[error.message], excused=True)
    own, template = problem.folder / _STATEMENT, PACKAGE / "authoring/scaffold/template" / _STATEMENT
    if own.is_file() and read_data(own, 1 << 16).split() == read_data(template).split():
        remark = Message("{} is still the one that `judge new` wrote", _STATEMENT)
        yield Finding(Message("the statement is the problem's own"), remarks=[remark], excused=True)

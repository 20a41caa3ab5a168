"""What must hold of a problem's statement."""

from collections.abc import Iterator

from judge.files import read_data
from judge.messages import Message
from judge.model import Problem
from judge.paths import PACKAGE
from judge.verify.finding import Finding

_STATEMENT = "statement/problem.en.md"


def own_statement(problem: Problem) -> Iterator[Finding]:
    """Only a remark, since a problem from `judge new` is sound as it stands."""
    own, template = problem.folder / _STATEMENT, PACKAGE / "scaffold" / "template" / _STATEMENT
    if own.is_file() and read_data(own, 1 << 16).split() == read_data(template).split():
        remark = Message("{} is still the one that `judge new` wrote", _STATEMENT)
        yield Finding(Message("the statement is the problem's own"), remarks=[remark], excused=True)

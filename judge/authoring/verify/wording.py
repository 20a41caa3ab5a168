"""Whether the tests differ enough to tell a program's results from its wording."""

from collections.abc import Iterator

from judge.authoring.verify.finding import Finding
from judge.grade import checkers
from judge.model import Problem
from judge.support.messages import NOTHING, Message
from judge.support.text import printable

_ENOUGH = 3


def tests_vary(problem: Problem) -> Iterator[Finding]:
    tests = [test for test in problem.tests if test.is_compared_loosely and test.checks_output]
    if not tests:
        return
    answers, shortfall, remarks = checkers.answers_in(tests), NOTHING, []
    if not answers.vary:
        shortfall = Message(
            "no two answers differ, so an output that ends with the answer is right whatever comes before "
            "it; add a test with another answer"
        )
    elif len(tests) < _ENOUGH:
        shortfall = Message("with only two tests, a result can be the same in both by chance; add a third")
    values = answers.values[0] if answers.vary else []
    if aside := dict.fromkeys(value.item.text for value in values if value.is_aside and value.is_number):
        remarks.append(
            Message(
                "in the answer of {}, students need not print {}: every test has the same there, or a value "
                "of its input, or a count; if that is a result, add a test in which it differs",
                *(tests[0].name, printable(", ".join(aside)[:80])),
            )
        )
    if shortfall:
        claim = Message("the tests vary too little to tell results from wording")
        yield Finding(claim, remarks=[shortfall, *remarks], excused=True)
    else:
        yield Finding(Message("the tests vary enough to tell results from wording"), remarks=remarks)

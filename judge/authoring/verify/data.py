"""What must hold of a problem's test files."""

from functools import partial
from itertools import zip_longest
from pathlib import Path

from judge.authoring.verify.finding import Finding
from judge.authoring.verify.session import Session
from judge.grade.checkers.sandboxed import InputValidator
from judge.grade.host import BrokenProgram
from judge.model import Test
from judge.problem import cases
from judge.sandbox import retrying
from judge.support.cache import digest
from judge.support.errors import JudgeError
from judge.support.files import read_data, read_tree
from judge.support.messages import NOTHING, Message
from judge.support.text import decode, excerpt

_VALIDATION_SCRIPTS = (".ctd", ".viva")


def valid_inputs(session: Session) -> Finding:
    problem, host = session.problem, session.grader.host
    faults, remarks, checked = [], [], False

    def objection(validator: InputValidator, name: str, test: Test) -> Message:
        why = retrying(lambda: validator.validate(test))
        return why and Message("{}: {}: {}", test.name, name, why)

    for path in problem.input_validators:
        if path.suffix in _VALIDATION_SCRIPTS:
            remarks.append(
                Message("{} was not run: the judge has no interpreter for {} files", path.name, path.suffix)
            )
            continue
        try:
            validator = InputValidator(host.own_program(path, problem), path, problem, host.sandbox)
        except BrokenProgram as error:
            faults.append(error.message)
            continue
        checked = True
        objections = session.map(
            Message("Validating inputs"), partial(objection, validator, path.name), problem.tests
        )
        faults += filter(None, objections)
    if not problem.input_validators:
        remarks.append(Message("the problem has no input validator"))
    return Finding(Message("every input is valid"), faults, remarks, checked)


def no_repeats(session: Session) -> Finding:
    faults: list[Message] = []
    remarks: list[Message] = []
    first: dict[str, Test] = {}
    for test in session.problem.tests:
        files = read_tree(test.files) if test.files else None
        earlier = first.setdefault(digest(read_data(test.input), test.args, test.checker_args, files), test)
        if earlier is not test and not _linked(earlier, test):
            # Contest packages often repeat a test on purpose, in each group that it fits.
            (faults if session.is_set_here else remarks).append(
                Message("{} repeats {}", test.name, earlier.name)
            )
    return Finding(Message("no test is repeated"), faults, remarks, excused=bool(remarks))


def _linked(one: Test, other: Test) -> bool:
    """A link is how a package shares a test between groups."""
    return isinstance(one.input, Path) and isinstance(other.input, Path) and one.input.samefile(other.input)


def right_answers(session: Session) -> Finding:
    reference = cases.load_reference(session.problem)

    def fault(test: Test) -> Message:
        try:
            right = reference.solve(decode(read_data(test.input)))
        except JudgeError as error:
            return Message("{}: {}", test.name, error)
        for pair in zip_longest(decode(read_data(test.answer)).split(), right.split()):
            if pair[0] != pair[1]:
                has, wants = (excerpt(word.encode(), 40) if word else Message("nothing") for word in pair)
                return Message("{}: the answer has {}, the reference {}", test.name, has, wants)
        return NOTHING

    faults = session.map(Message("Solving"), fault, session.problem.tests)
    return Finding(Message("every answer is the reference's"), list(filter(None, faults)))


def follows_recipe(session: Session) -> Finding:
    claim = Message("the tests regenerate from the recipe")
    try:
        made = cases.recipe_cases(session.grader.case_maker(session.problem))
    except JudgeError as error:
        return Finding(claim, [error.message])
    tests = {test.name: test for test in session.problem.tests}
    faults = [
        Message("{}: differs; `judge gen --recipe` writes it", name)
        if name in tests
        else Message("{}: is missing; `judge gen --recipe` writes it", name)
        for name, case in made.items()
        if name not in tests or (read_data(tests[name].input), read_data(tests[name].answer)) != case
    ]
    remarks = [Message("{} is not in the recipe", name) for name in tests if name not in made]
    return Finding(claim, faults, remarks)


def fresh_tests_can_be_made(session: Session) -> Finding:
    claim = Message("fresh tests can be made, and depend only on their seed")
    try:
        first, again = (session.grader.completed(session.problem, seed="verify") for _ in range(2))
    except JudgeError as error:
        return Finding(claim, [error.message])
    faults = [
        Message("{}: differs when it is made again", one.name)
        for one, other in zip(first.tests, again.tests, strict=False)
        if one.input != other.input
    ]
    return Finding(claim, faults)

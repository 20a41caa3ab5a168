"""What must hold of a problem's test files."""

from pathlib import Path

from judge import cases
from judge.cache import digest
from judge.checkers.sandboxed import InputValidator
from judge.errors import CannotJudge, InputError
from judge.files import read_data, read_tree
from judge.grade import BrokenProgram, Grader
from judge.messages import Message
from judge.model import Problem, Test
from judge.sandbox import retrying
from judge.text import decode, excerpt
from judge.verify.finding import Finding

_VALIDATION_SCRIPTS = (".ctd", ".viva")


def valid_inputs(problem: Problem, grader: Grader) -> Finding:
    faults, remarks, checked = [], [], False
    for path in problem.input_validators:
        if path.suffix in _VALIDATION_SCRIPTS:
            remarks.append(
                Message("{} was not run: the judge has no interpreter for {} files", path.name, path.suffix)
            )
            continue
        try:
            validator = InputValidator(grader.host.own_program(path), path, problem, grader.host.sandbox)
        except BrokenProgram as error:
            faults.append(error.message)
            continue
        checked = True
        reasons = grader.scheduler.pool.map(
            lambda test, it=validator: retrying(lambda: it.validate(test)), problem.tests
        )
        faults += [
            Message("{}: {}: {}", test.name, path.name, why)
            for test, why in zip(problem.tests, reasons, strict=True)
            if why
        ]
    if not problem.input_validators:
        remarks.append(Message("the problem has no input validator"))
    return Finding(Message("every input is valid"), faults, remarks, checked)


def no_repeats(problem: Problem) -> Finding:
    faults: list[Message] = []
    remarks: list[Message] = []
    first: dict[str, Test] = {}
    for test in problem.tests:
        files = read_tree(test.files) if test.files else None
        earlier = first.setdefault(digest(read_data(test.input), test.args, test.checker_args, files), test)
        if earlier is not test and not _linked(earlier, test):
            # Contest packages often repeat a sample on purpose, in each group that it fits.
            customary = earlier.sample and not test.sample and not problem.reference
            (remarks if customary else faults).append(Message("{} repeats {}", test.name, earlier.name))
    return Finding(Message("no test is repeated"), faults, remarks)


def _linked(one: Test, other: Test) -> bool:
    """A link is how a package shares a test between groups."""
    return isinstance(one.input, Path) and isinstance(other.input, Path) and one.input.samefile(other.input)


def right_answers(problem: Problem) -> Finding:
    claim = Message("every answer is the reference's")
    if not problem.reference:
        return Finding(claim, remarks=[Message("the problem has no reference")], checked=False)
    cases.load_reference(problem)
    faults = []
    for test in problem.tests:
        try:
            right = cases.solve(problem, decode(read_data(test.input))).encode()
        except (InputError, CannotJudge) as error:
            faults.append(Message("{}: {}", test.name, error))
            continue
        stored = decode(read_data(test.answer)).encode().split()
        if stored != right.split():
            pairs = zip([*stored, b"nothing"], [*right.split(), b"nothing"], strict=False)
            has, wants = next((pair for pair in pairs if pair[0] != pair[1]), (b"more", b"less"))
            faults.append(
                Message(
                    "{}: the answer has {}, the reference {}", test.name, excerpt(has, 40), excerpt(wants, 40)
                )
            )
    return Finding(claim, faults)


def follows_recipe(problem: Problem) -> Finding:
    claim = Message("the tests regenerate from the recipe")
    try:
        made = cases.recipe_cases(problem)
    except (InputError, CannotJudge) as error:
        return Finding(claim, [error.message])
    tests = {test.name: test for test in problem.tests}
    faults = [
        Message("{}: differs; `judge gen --recipe` writes it", name)
        if name in tests
        else Message("{}: is missing; `judge gen --recipe` writes it", name)
        for name, (text, answer) in made.items()
        if name not in tests
        or (read_data(tests[name].input), read_data(tests[name].answer)) != (text.encode(), answer.encode())
    ]
    return Finding(
        claim, faults, [Message("{} is not in the recipe", name) for name in tests if name not in made]
    )

"""What must hold of a problem's checker, and of the scores that it leads to."""

from collections import Counter

from judge.authoring.verify.finding import Finding
from judge.authoring.verify.session import Session
from judge.grade import checkers
from judge.grade.host import BrokenProgram
from judge.model import Check, Problem, Test, TestResult, Verdict
from judge.problem import scoring
from judge.sandbox import retrying, streams
from judge.support.files import cleaned_blocks
from judge.support.messages import NOTHING, Message, counted, joined
from judge.support.text import excerpt

MOST_FOR_A_CONSTANT = 10
_CHECKS_IN_PROCESS, _CHECKS_IN_SANDBOX = 50_000, 1000  # spent on trying constant outputs
_ANSWER = Message("the answer itself")
_BINARY, _EMPTY = Message("binary output"), Message("empty output")
_TRUNCATED, _GARBLED = Message("truncated output"), Message("garbled output")


def _check(session: Session, test: Test, output: bytes) -> Check:
    problem, host = session.problem, session.grader.host
    try:
        with streams.sealed(output) as stream:
            return retrying(lambda: checkers.check(problem, test, stream, host.checkers(problem)))
    except BrokenProgram as error:
        return Check("JE", error.message)


def _as_output(test: Test) -> bytes:
    return b"".join(cleaned_blocks(test.answer))


def tells_right_from_wrong(session: Session, problem: Problem) -> Finding:
    """`problem` is the session's, with its tests in UTF-8."""

    def surprises(test: Test) -> dict[Message, Check]:
        answer = _as_output(test)
        if test.expected and not answer.strip():  # its files are its answer
            return {}
        if (opinion := _check(session, test, answer)).verdict != "AC" and is_fault(test, _ANSWER, opinion):
            return {_ANSWER: opinion}
        spoiled = {_BINARY: b"\xff\x00\xfe\n" * 5}
        if answer.strip():
            shortened = answer.rstrip().removesuffix(answer.rsplit(None, 1)[-1])
            spoiled[_EMPTY] = b""
            if not test.is_compared_loosely:  # where the last word may be free by design
                spoiled |= {_TRUNCATED: shortened, _GARBLED: shortened + b"#?~!\n"}
        opinions = {name: _check(session, test, output) for name, output in spoiled.items()}
        found = {name: each for name, each in opinions.items() if each.verdict != "WA"}
        return found if opinion.verdict == "AC" else {_ANSWER: opinion} | found

    def is_fault(test: Test, output: Message, opinion: Check) -> bool:
        if output == _ANSWER:
            # A package may use a secret answer file only for notes to its own checker.
            are_notes = problem.checker.programs and problem.examples and not session.is_set_here
            return opinion.verdict == "JE" or test.sample or not are_notes
        if opinion.verdict == "JE" or output == _BINARY:
            return True
        # Only the checker knows whether a shorter answer is right too, or its last word free.
        return session.is_set_here and output != _TRUNCATED

    faults = []
    doubts: dict[tuple[Message, Verdict], list[str]] = {}
    for test, found in zip(
        problem.tests, session.map(Message("Trying the checker"), surprises, problem.tests), strict=True
    ):
        for output, opinion in found.items():
            if is_fault(test, output, opinion):
                gets = Message("{}: {} gets {}", test.name, output, opinion.verdict)
                faults.append(joined([gets, opinion.message], ": "))
            else:
                doubts.setdefault((output, opinion.verdict), []).append(test.name)
    remarks = [
        counted(
            "on {} test ({}), {} gets {}; make sure that this is meant",
            "on {} tests (such as {}), {} gets {}; make sure that this is meant",
            *(len(names), names[0], output, verdict),
        )
        for (output, verdict), names in doubts.items()
    ]
    claim = Message("the checker accepts the answers, and rejects empty, truncated and garbled ones")
    return Finding(claim, faults, remarks, excused=bool(remarks))


def no_lucky_constant(session: Session, in_utf8: Problem) -> Finding:
    """Tries each answer as the output for every test; of very many, the commonest."""
    problem = session.problem
    tests, scopes = in_utf8.tests, scoring.skip_scopes(problem)

    def score_of(output: bytes) -> float:
        results, lost = [], set()
        for test in tests:
            cannot_pass = test.expected or scopes.get(test.name) in lost
            opinion = Check("WA") if cannot_pass else _check(session, test, output)
            if opinion.verdict != "AC" and not opinion.fraction and test.name in scopes:
                lost.add(scopes[test.name])
            verdict: Verdict = "AC" if opinion.verdict == "AC" else "WA"
            results.append(
                TestResult(
                    test.name, verdict, 0, 0, NOTHING, fraction=opinion.fraction, points=opinion.points
                )
            )
        return scoring.summarise(problem, results)[1] or 0

    affordable = (_CHECKS_IN_SANDBOX if checkers.needs_sandbox(problem) else _CHECKS_IN_PROCESS) // len(tests)
    outputs = [output for output, _ in Counter(map(_as_output, tests)).most_common(max(3, affordable))]
    score, output = max(
        zip(session.map(Message("Trying constant outputs"), score_of, outputs), outputs, strict=True)
    )
    claim = Message("no constant output scores above {}", MOST_FOR_A_CONSTANT)
    if score <= MOST_FOR_A_CONSTANT:
        return Finding(Message("{} (the best scores {})", claim, score))
    found = Message("always printing {} scores {}", repr(excerpt(output.strip(), 40)), score)
    secret = sum(not test.sample for test in tests)
    if not problem.reference and secret < 100 / MOST_FOR_A_CONSTANT:
        remark = Message("{}; there are too few tests to ask for less", found)
    elif not session.is_set_here and score < 100:
        remark = Message("{}; that matters only where a part of the tests earns a part of the grade", found)
    else:
        return Finding(claim, [found])
    return Finding(
        Message("a constant output scores above {}", MOST_FOR_A_CONSTANT), remarks=[remark], excused=True
    )

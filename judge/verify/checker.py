"""What must hold of a problem's checker, and of the scores that it leads to."""

from collections import Counter

from judge import checkers, scoring
from judge.files import cleaned_blocks
from judge.grade import BrokenProgram, Grader
from judge.messages import NOTHING, Message, joined
from judge.model import Check, Problem, Test, TestResult, Verdict
from judge.recoding import recoded
from judge.sandbox import retrying, streams
from judge.text import excerpt
from judge.verify.finding import Finding

MOST_FOR_A_CONSTANT = 10
_CHECKS_IN_PROCESS, _CHECKS_IN_SANDBOX = 50_000, 1000  # spent on trying constant outputs


def _check(problem: Problem, grader: Grader, test: Test, output: bytes) -> Check:
    try:
        with streams.sealed(output) as stream:
            return retrying(lambda: checkers.check(problem, test, stream, grader.host.checkers(problem)))
    except BrokenProgram as error:
        return Check("JE", error.message)


def _as_output(test: Test) -> bytes:
    return b"".join(cleaned_blocks(test.answer))


def tells_right_from_wrong(problem: Problem, grader: Grader) -> Finding:
    problem = recoded(problem).problem
    # A package may use a secret answer file only for notes to its own checker.
    answers_are_outputs = problem.reference or not problem.checker.programs
    remarks = []

    def faults_on(test: Test) -> list[Message]:
        answer = _as_output(test)
        opinion = _check(problem, grader, test, answer)
        if opinion.verdict != "AC":
            rejection = Message(
                "{}: the answer itself gets {}: {}", test.name, opinion.verdict, opinion.message
            )
            if answers_are_outputs or test.sample or opinion.verdict == "JE" or not problem.examples:
                return [rejection]
            remarks.append(rejection)
        spoiled = {Message("binary output"): b"\xff\x00\xfe\n" * 5}
        if answer.strip():
            shortened = answer.rstrip().removesuffix(answer.rsplit(None, 1)[-1])
            spoiled |= {
                Message("empty output"): b"",
                Message("truncated output"): shortened,
                Message("garbled output"): shortened + b"#?~!\n",
            }
        opinions = {name: _check(problem, grader, test, output) for name, output in spoiled.items()}
        return [
            joined([Message("{}: {} gets {}", test.name, name, opinion.verdict), opinion.message], ": ")
            for name, opinion in opinions.items()
            if opinion.verdict != "WA"
        ]

    faults = [fault for some in grader.scheduler.pool.map(faults_on, problem.tests) for fault in some]
    return Finding(
        Message("the checker accepts the answers, and rejects empty, truncated and garbled ones"),
        faults,
        sorted(remarks),
    )


def no_lucky_constant(problem: Problem, grader: Grader) -> Finding:
    """Tries each answer as the output for every test; of very many, the commonest."""
    tests, scopes = recoded(problem).problem.tests, scoring.skip_scopes(problem)

    def score_of(output: bytes) -> float:
        results, lost = [], set()
        for test in tests:
            opinion = Check("WA") if scopes.get(test.name) in lost else _check(problem, grader, test, output)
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
    score, output = max(zip(grader.scheduler.pool.map(score_of, outputs), outputs, strict=True))
    claim = Message("no constant output scores above {}", MOST_FOR_A_CONSTANT)
    if score <= MOST_FOR_A_CONSTANT:
        return Finding(Message("{} (the best scores {})", claim, score))
    found = Message("always printing {} scores {}", repr(excerpt(output.strip(), 40)), score)
    if not problem.reference and sum(not test.sample for test in tests) < 100 / MOST_FOR_A_CONSTANT:
        return Finding(
            claim, remarks=[Message("{}; there are too few tests to ask for less", found)], checked=False
        )
    return Finding(claim, [found])

"""The steps of `judge stress`."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from judge import cases
from judge.errors import InputError
from judge.files import write_whole
from judge.grade import Grader
from judge.messages import NOTHING, Message, joined
from judge.model import Picture, Problem, Record
from judge.sources import read_source
from judge.stress.probe import Failure, Probe
from judge.stress.sweep import Sweep


class Options(Record, frozen=True):
    out: Path
    seed: int = 0
    seconds: float = 10
    exhaustive: bool = False
    jobs: int | None = None
    language: str = ""
    standard: str = ""


class Outcome(Record, frozen=True):
    inputs: int = 0  # how many were tried
    failure: Failure | None = None
    picture: Picture | None = None
    compile_error: Message = NOTHING


def stress(
    problem: Problem,
    source: Path,
    options: Options,
    on_progress: Callable[[int, int], None] = lambda *_: None,
) -> Outcome:
    """Saves a failing case in `options.out`."""
    with cases.calling(problem) as reference:
        enumerable = reference if isinstance(reference, cases.Enumerable) else None
    if options.exhaustive and not enumerable:
        raise InputError("{}: --exhaustive needs the reference to have `every_case`", problem.reference)
    with Grader([problem], jobs=options.jobs) as grader:
        program = replace(read_source(source, grader.languages.kinds), language=options.language)
        exercise = grader.exercise(grader.job(problem, program, options.standard))
        artifact = exercise.program.artifact
        if artifact.failure:
            return Outcome(
                compile_error=joined(
                    [artifact.messages.rstrip(), artifact.failure, *exercise.notes("CE")], "\n"
                )
            )
        probe = Probe(exercise)
        with cases.calling(problem):
            every = enumerable.every_case() if enumerable else []
        if options.exhaustive:
            failure, inputs = Sweep(probe, every, on_progress).run(grader), len(every)
        else:
            from judge.stress.hunt import hunt

            failure, inputs = hunt(probe, options.seed, options.seconds, options.seconds / 3), probe.runs
            # Shrinking can stop short of a rare fault's simplest case; going up from the simplest cannot.
            if failure and (first := Sweep(probe, every, lambda *_: None).run(grader, options.seconds / 2)):
                failure = min(first, failure, key=lambda each: len(each.input.split()))
    if not failure:
        return Outcome(inputs)
    write_whole(options.out / "failing.in", failure.input.encode())
    write_whole(options.out / "failing.ans", failure.answer.encode())
    printed = failure.result.output if failure.result.verdict == "WA" else None
    return Outcome(inputs, failure, cases.picture_of_failure(problem, failure.input, printed))

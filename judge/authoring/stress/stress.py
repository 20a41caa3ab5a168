"""The steps of `judge stress`."""

from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from msgspec.structs import replace

from judge.authoring.stress.hunt import Hunt
from judge.authoring.stress.probe import Failure, Probe
from judge.authoring.stress.sweep import Sweep
from judge.grade.checkers.sandboxed import InputValidator
from judge.grade.grader import Grader
from judge.grade.host import BrokenProgram
from judge.model import Picture, Problem, Record
from judge.problem import cases
from judge.program.sources import read_source
from judge.support.errors import InputError
from judge.support.files import write_whole
from judge.support.messages import NOTHING, Message, joined
from judge.support.text import decode

Progress = Callable[[int, int], None]  # done, total


class StressOptions(Record, frozen=True):
    out: Path
    seed: int = 0
    seconds: float = 10
    exhaustive: bool = False
    jobs: int | None = None
    language: str = ""
    standard: str = ""
    args: str = ""  # for the generator


class StressOutcome(Record, frozen=True):
    inputs: int = 0  # how many were tried
    every: int = 0  # how many there are, where the reference lists them
    repeats: int = 0  # how often one came up again
    failure: Failure | None = None
    picture: Picture | None = None
    invalid: Message = NOTHING  # what an input validator has against the failing input
    compile_error: Message = NOTHING


def stress(
    problem: Problem, source: Path, options: StressOptions, on_progress: Progress = lambda *_: None
) -> StressOutcome:
    """Saves a failing case in `options.out`."""
    with Grader([problem], jobs=options.jobs) as grader:
        maker = grader.case_maker(problem)
        maker.require_solver()
        every = maker.reference.case_count() if maker.reference else 0
        if options.exhaustive and not every:
            raise InputError(
                "{}: --exhaustive needs the reference to have `every_case`",
                problem.reference or problem.folder,
            )
        program = replace(read_source(source, grader.languages.kinds), language=options.language)
        exercise = grader.exercise(grader.job(problem, program, options.standard))
        artifact = exercise.program.artifact
        if artifact.failure:
            said = [artifact.messages.rstrip(), artifact.failure, *exercise.notes("CE")]
            return StressOutcome(compile_error=joined(said, "\n"))
        probe = Probe(exercise, maker)
        if options.exhaustive:
            outcome = StressOutcome(every, every, failure=Sweep(probe, on_progress).run(grader))
        else:
            outcome = _hunt(probe, grader, options, every, on_progress)
        if not (failure := outcome.failure):
            return outcome
        write_whole(options.out / "failing.in", failure.case.input)
        write_whole(options.out / "failing.ans", failure.case.answer)
        printed = failure.result.output if failure.result.verdict == "WA" else None
        picture = cases.picture_of_failure(problem, decode(failure.case.input), printed)
        return replace(outcome, picture=picture, invalid=_objection(problem, grader, failure))


def _hunt(
    probe: Probe, grader: Grader, options: StressOptions, every: int, on_progress: Progress
) -> StressOutcome:
    hunt, reference = Hunt(probe, grader.scheduler, options.seed, options.args), probe.maker.reference
    hunt.find(options.seconds, on_progress)
    if not hunt.failure:
        return StressOutcome(hunt.inputs, every, hunt.repeats)
    if reference and "strategy" in reference.functions:
        hunt.shrink(reference, options.seconds / 3)
    else:
        hunt.find_smaller(options.seconds / 3)
    # Shrinking can stop short of a rare fault's simplest case; going up from the simplest cannot.
    first = Sweep(probe, lambda *_: None).run(grader, options.seconds / 2) if every else None
    smallest = first if first and first.words <= hunt.failure.words else hunt.failure
    return StressOutcome(hunt.inputs, every, hunt.repeats, smallest)


def _objection(problem: Problem, grader: Grader, failure: Failure) -> Message:
    """A generator's mistake should not be taken for the program's."""
    test = replace(problem.tests[-1], input=failure.case.input)
    for path in () if problem.trusted else problem.input_validators:
        with suppress(BrokenProgram):  # `verify` reports that
            validator = InputValidator(
                grader.host.own_program(path, problem), path, problem, grader.host.sandbox
            )
            if why := validator.validate(test):
                return Message(
                    "{} refuses this input, so the fault may be the generator's: {}", path.name, why
                )
    return NOTHING

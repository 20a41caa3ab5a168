"""A problem setter's commands."""

from pathlib import Path
from typing import Literal

import click

from judge.cli import options
from judge.cli.options import EXIT_CODES, PATH, example, read_file, source_file
from judge.cli.terminal import progress, say, steps, use_translations_of, warn
from judge.support.errors import CannotJudge, InputError
from judge.support.messages import Message, counted
from judge.support.text import decode

_FEW_INPUTS = 1000

trust_reference = click.option(
    "--trust-reference", is_flag=True, help="Run the problem's reference.py outside the sandbox."
)
generator_args = click.option(
    "--args", default="", metavar="WORDS", help="For the generator, after the seed."
)


@click.command(epilog=example("judge check magicboard queries.in mine.out"))
@click.argument("problem")
@click.argument("given", metavar="INPUT", type=PATH)
@click.argument("output", type=PATH)
@click.argument("answer", type=PATH, required=False)
@trust_reference
def check(problem: str, given: Path, output: Path, answer: Path | None, trust_reference: bool) -> int:
    """Say whether OUTPUT is right, and if not, where and why.

    The problem's solution, reference or tests supply a missing ANSWER. One of the files may be -.
    """
    from judge import api

    if [str(given), str(output), str(answer)].count("-") > 1:
        raise InputError("only one of the files can be standard input")
    loaded = api.load_problem(problem, trust_reference=trust_reference)
    use_translations_of([loaded])
    files = read_file(given), read_file(output), read_file(answer) if answer else None
    try:
        opinion = api.check(loaded, *files)
    except InputError as error:
        raise InputError("{}: {}", given, error) from error
    if opinion.verdict == "JE":
        raise CannotJudge(opinion.message)
    say(opinion.message or Message("the output is right"), mark=opinion.verdict)
    if opinion.question:
        say(
            Message(
                "For the teacher to decide: {}", opinion.doubt.question if opinion.doubt else opinion.question
            )
        )
    return EXIT_CODES.get("JE" if opinion.question else opinion.verdict, 1)


@click.command(epilog=example("echo 283104765 | judge solve spiralpuzzle --steps"))
@click.argument("problem")
@click.argument("given", metavar="[INPUT]", type=PATH, default="-")
@click.option("--steps", "draw", is_flag=True, help="Also draw each move.")
@trust_reference
def solve(problem: str, given: Path, draw: bool, trust_reference: bool) -> None:
    """Print the canonical answer to INPUT, or to standard input."""
    from judge import api
    from judge.problem import cases

    loaded = api.load_problem(problem, trust_reference=trust_reference)
    use_translations_of([loaded])
    with api.case_maker(loaded) as maker:
        maker.require_solver()
        text = decode(read_file(given))
        try:
            click.echo(maker.solve(text.encode()), nl=False)
        except InputError as error:
            raise InputError(
                "{}: {}", Message("standard input") if str(given) == "-" else given, error
            ) from error
    if draw:
        from judge.cli import show

        for picture in cases.pictures(loaded, text, None):
            show.picture(picture)


@click.command(
    epilog=example(
        "judge gen eightpuzzle --out hard --count 50 --solvable --depth 25-31", "judge gen myproblem --recipe"
    )
)
@click.argument("problem")
@click.option("--out", type=PATH, metavar="DIR", help="Where the tests go.")
@click.option("--count", default=20, metavar="N", show_default=True, help="How many tests.")
@click.option("--seed", default=0, metavar="S", show_default=True, help="The same seed gives the same bytes.")
@click.option("--solvable", is_flag=True, help="Only cases that have a solution.")
@click.option("--unsolvable", is_flag=True, help="Only cases that have none.")
@click.option("--depth", metavar="D[-E]", callback=options.depth_range, help="Moves from the goal.")
@click.option("--queries", type=int, metavar="Q", help="Queries in each file, where a file has several.")
@click.option("--recipe", is_flag=True, help="Write the problem's own tests again, from its judge.yaml.")
@generator_args
@trust_reference
def gen(
    problem: str,
    out: Path | None,
    count: int,
    seed: int,
    solvable: bool,
    unsolvable: bool,
    depth: tuple[int, int] | None,
    queries: int | None,
    recipe: bool,
    args: str,
    trust_reference: bool,
) -> None:
    """Write random tests with their answers. DIR can then be given as a PROBLEM."""
    from judge import api
    from judge.model import Draw
    from judge.problem import cases
    from judge.problem.spec import is_package, load_recipe

    if solvable and unsolvable:
        raise click.UsageError(Message("Give --solvable or --unsolvable, not both."))
    if recipe:
        loaded = api.load_problem(load_recipe(problem), trust_reference=trust_reference)
        out = out or (
            loaded.folder / "data"
            if is_package(loaded.folder) or any("/" in name for name in loaded.recipe)
            else loaded.folder
        )
        count = len(loaded.recipe)
        with api.case_maker(loaded) as maker:
            cases.write_recipe(maker, out)
    elif out:
        kind: Literal["any", "solvable", "unsolvable"] = (
            "solvable" if solvable else "unsolvable" if unsolvable else "any"
        )
        with api.case_maker(api.load_problem(problem, trust_reference=trust_reference)) as maker:
            cases.generate_folder(maker, out, count, Draw(kind, depth, queries, seed, args=args))
    else:
        raise click.UsageError(Message("Missing option {}.", "'--out'"))
    say(counted("{} test in {}", "{} tests in {}", count, out))


@click.command(epilog=example("judge verify", "judge verify myproblem"))
@click.argument("names", metavar="[PROBLEM]...", nargs=-1)
@options.jobs
@trust_reference
def verify(names: tuple[str, ...], jobs: int | None, trust_reference: bool) -> int:
    """Prove problems sound: inputs, answers, checker and example solutions. By default, the bundled ones."""
    from judge import api
    from judge.authoring.verify import verify
    from judge.cli import show_verification
    from judge.problem.spec import bundled_problems, load_problems

    sound = True
    for problem in [each for name in names for each in load_problems(name, warn=warn)] or bundled_problems():
        use_translations_of([problem])
        verification = verify(api.load_problem(problem, trust_reference=trust_reference), jobs, steps)
        show_verification.verification(verification)
        sound = sound and verification.sound
    return int(not sound)


@click.command(
    epilog=example("judge stress eightpuzzle astar.cpp", "judge stress spiralpuzzle astar.cpp --exhaustive")
)
@click.argument("problem")
@click.argument("source", type=PATH)
@click.option("--seed", type=int, metavar="S", help="Repeats a hunt; by default each is new.")
@click.option(
    "--seconds", type=options.Number(0.1, 86400), default=10, show_default=True, help="How long to hunt."
)
@click.option("--exhaustive", is_flag=True, help="Run every valid input, simplest first.")
@click.option("--out", type=PATH, default=".", metavar="DIR", help="Where failing.in and failing.ans go.")
@options.language
@options.limits
@options.jobs
@generator_args
@trust_reference
def stress(
    problem: str,
    source: Path,
    seed: int | None,
    seconds: float,
    exhaustive: bool,
    out: Path,
    language: str,
    time_limit: float | None,
    memory_limit: float | None,
    std: str,
    jobs: int | None,
    args: str,
    trust_reference: bool,
) -> int:
    """Hunt for an input that a program fails, and shrink it."""
    import random

    from judge import api
    from judge.authoring.stress import StressOptions, stress
    from judge.cli import show

    loaded = api.load_problem(
        problem, time_limit=time_limit, memory_limit=memory_limit, trust_reference=trust_reference
    )
    use_translations_of([loaded])
    seed = random.randrange(10**6) if seed is None else seed
    label = Message("Trying every input") if exhaustive else Message("Hunting")
    with source_file(source, language) as path, progress(label) as on_progress:
        outcome = stress(
            loaded,
            path,
            StressOptions(out, seed, seconds, exhaustive, jobs, language, std, args),
            on_progress,
        )
    if outcome.compile_error:
        say(outcome.compile_error, mark="CE")
    elif outcome.failure:
        show.failure(outcome.failure, outcome.picture)
        saved = Message("Saved as {} and {}", out / "failing.in", out / "failing.ans")
        say()
        say(saved if exhaustive else Message("{} (--seed {})", saved, seed))
        if outcome.invalid:
            warn(outcome.invalid)
    elif exhaustive:
        say(Message("right on all {} inputs", f"{outcome.inputs:,}"), mark="AC")
    else:
        say(
            counted(
                "no failure in {} input (--seed {})",
                "no failure in {} inputs (--seed {})",
                outcome.inputs,
                seed,
            ),
            mark="AC",
        )
        if outcome.inputs < min(_FEW_INPUTS, outcome.every or _FEW_INPUTS):
            longer = min(round(seconds * _FEW_INPUTS / outcome.inputs) + 1, 86400)
            if outcome.repeats > 3 * outcome.inputs:
                say(Message("That is few, and they kept coming up again. Let the generator vary them more."))
            else:
                say(
                    Message(
                        "That is few. Run it with --seconds {} to try about {}.", longer, f"{_FEW_INPUTS:,}"
                    )
                )
            if outcome.every:
                say(Message("With --exhaustive it tries all {}.", f"{outcome.every:,}"))
    return int(bool(outcome.compile_error or outcome.failure))


@click.command(epilog=example("judge new myproblem", "judge new lab1 --kind io --language c"))
@click.argument("folder", metavar="DIR", type=PATH)
@click.option(
    "--kind", type=click.Choice(["io", "function", "unit-tests"], False), help="Start this kind of homework."
)
@click.option(
    "--language", default="", metavar="NAME", help="With --kind: the solution's; by default python."
)
def new(folder: Path, kind: str | None, language: str) -> None:
    """Start a problem of your own, which already passes `verify`."""
    from judge.authoring.scaffold import new_exercise, new_problem

    if kind:
        new_exercise(folder, kind, language or "python")
        say(Message("Wrote {}. Edit it, then run `judge verify {}`.", folder, folder))
        return
    if language:
        raise click.UsageError(Message("Missing option {}.", "'--kind'"))
    new_problem(folder)
    say(Message("Wrote {}. Edit it, then run `judge gen {} --recipe` and `judge verify {}`.", *[folder] * 3))


COMMANDS = [check, solve, gen, verify, stress, new]

"""Makes a program say where it is, so that a run which passes a limit shows its loop or its allocation.

About once a millisecond, a watcher writes a line to standard error: `@at`, the KB by which the program has
grown since the last such line, and its innermost frames, each an address or `file:line`. With a `step_kb`, it
writes only after the program has grown by that much. Java's watcher does not measure memory, but writes
`@end` and the frames at which the stack or the heap ran out.
"""

from msgspec.structs import replace

from judge.model import Source
from judge.program.build.builder import Builder
from judge.program.build.compiler import OWN_TIME_S
from judge.program.build.debugging import WATCHERS
from judge.program.build.program import Program
from judge.program.languages import Language

_JAVA = "JudgeWatch"


def watched(builder: Builder, program: Program, time_s: float, step_kb: int) -> Program | None:
    """None for a language that has no watcher."""
    row = program.toolchain.language
    if row.preprocessed:
        built = builder.build_for_debugging(program, time_s, "watch")
    elif row.named_after_class:
        built = _java(builder, program, grows=bool(step_kb))
    else:
        built = _python(program) if "python3" in row.names and row.run[1:2] == ("-SBc",) else None
    if not built:
        return None
    row = built.toolchain.language
    return _with_row(built, replace(row, env=row.env | {"JUDGE_WATCH_KB": str(step_kb)}, warm_start=False))


def _python(program: Program) -> Program:
    row = program.toolchain.language
    tool, options, code, *rest = row.run
    opening = f"exec({(WATCHERS / 'watch.py').read_text('utf-8')!a}, dict())\n"
    return _with_row(program, replace(row, run=(tool, options, opening + code, *rest)))


def _java(builder: Builder, program: Program, *, grows: bool) -> Program | None:
    row, artifact, name = program.toolchain.language, program.artifact, f"{_JAVA}.java"
    source = Source({name: (WATCHERS / name).read_bytes()}, name)
    watcher = builder.build(source, builder.languages.of(source), OWN_TIME_S).artifact
    if watcher.failure:
        return None
    # The optimising compiler lets a thread be looked at only between its loops.
    flags = "-XX:TieredStopAtLevel=1", "-XX:MaxJavaStackTraceDepth=64", f"-Djudge.main={artifact.main_class}"
    artifact = replace(artifact, files=artifact.files | watcher.files, main_class=_JAVA)
    program = replace(program, key=f"{program.key}-watched", artifact=artifact)
    # A recursion could fill the whole memory between two looks. This stack ends after about a million calls.
    tool, *rest = ("-Xss32m" if grows and word.startswith("-Xss") else word for word in row.run)
    return _with_row(program, replace(row, run=(tool, *flags, *rest)))


def _with_row(program: Program, row: Language) -> Program:
    return replace(program, toolchain=replace(program.toolchain, language=row))

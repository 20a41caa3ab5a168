"""A C or C++ variable that has no value holds whatever was there before, which may happen to be right."""

from collections.abc import Iterator

from msgspec.structs import replace

from judge.grade.exercises import Exercise
from judge.grade.job import Job
from judge.program.build.staging import bytes_of, text_of
from judge.program.diagnosis import OwnCode
from judge.program.syntax.c import with_first_value
from judge.support.messages import NOTHING, Message, counted, joined

_FILL = "-ftrivial-auto-var-init=pattern"  # gcc's pattern is a large negative number, in arrays too
_LARGE = 0x7E7E7E7E  # for `int largest;`, which any negative number would suit
_MOST_NAMED = 3


def suspects(exercise: Exercise) -> Message:
    """The student's own lines about which the compiler warned."""
    own, said = OwnCode(exercise.program, exercise.own_files), []
    for use in exercise.program.unset_uses:
        if line := own.line(use.file, use.line):
            is_plain = use.name.isidentifier() and use.name in own.code_of(line)
            what = f"`{use.name}`" if is_plain else Message("a variable")
            said.append(own.headed(line, Message("{} may be used before it has a value", what)))
    return joined(list(dict.fromkeys(said))[:_MOST_NAMED]) if said else NOTHING


def with_other_values(exercise: Exercise) -> Iterator[Job]:
    """The job, changed only in what such variables start with."""
    job = replace(exercise.job, standard=exercise.program.artifact.standard, draws=False)

    def with_flags(*more: str) -> Job:
        keys = [key for key, row in exercise.host.languages.rows.items() if row.unset_warning]
        flags = {key: (*job.problem.flags.get(key, ()), *more) for key in keys}
        return replace(job, problem=replace(job.problem, flags=flags))

    yield with_flags("-w", _FILL)
    names = {use.name for use in exercise.program.unset_uses}
    texts = {name: text_of(data) for name, data in job.source.code(exercise.language.kind).items()}
    changed = {name: with_first_value(text, names, _LARGE) for name, text in texts.items()}
    if changed != texts:
        files = job.source.files | {name: bytes_of(text) for name, text in changed.items()}
        yield replace(with_flags("-w"), source=replace(job.source, files=files))


def question(suspects: Message, lost: int | None) -> Message:
    """`lost` counts the passed tests that other values fail; it is None if none could be tried."""
    if lost is None:
        return joined([suspects, Message("the judge could not try whether the program passes by luck")])
    why = counted(
        "the program passes {} test only by luck, and fails it if the variable starts with another value",
        "the program passes {} tests only by luck, and fails them if the variable starts with another value",
        lost,
    )
    return joined([suspects, why])

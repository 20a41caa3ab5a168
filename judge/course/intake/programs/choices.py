"""Where the judge had to choose among a student's files, says what the program must do for that to stand."""

from collections.abc import Sequence

from judge.course.intake import reasons
from judge.course.intake.programs.gathering import are_built_together
from judge.course.intake.programs.program import FoundProgram
from judge.course.intake.programs.source_file import SourceFile
from judge.model import Choice, File
from judge.program.sources.wanted import wanted_by


def choice_of(program: FoundProgram, rivals: Sequence[File], unused: Sequence[SourceFile]) -> Choice | None:
    """`rivals` might be the program in its place. `unused` has the sources that are in no program."""
    gathering = program.gathering

    def paths(files: Sequence[File]) -> tuple[str, ...]:
        return tuple(dict.fromkeys(file.path for file in (program.files[0], *files)))

    if others := [*rivals, *(code.file for code in gathering.alternatives)]:
        return Choice("full marks", paths(others), reasons.PICKED)
    if altered := [code.file for code in gathering.files if code.is_altered]:
        return Choice("full marks", paths(altered), reasons.TAKEN_OUT)
    if program.withheld:
        return Choice("full marks", paths(program.withheld), reasons.DATA_LEFT_OUT)
    if data := _data_files(program):
        return Choice("full marks", paths(data), reasons.OWN_DATA)
    left_out = [
        code
        for code in unused
        if are_built_together(code, gathering.main) and code.is_written
        if not code.can_start or gathering.main.uses(code)
    ]
    guesses = [*gathering.guessed, *left_out, *(code for code in gathering.files if code.is_unwrapped)]
    return Choice("it builds", paths([code.file for code in guesses]), reasons.GATHERED) if guesses else None


def _data_files(program: FoundProgram) -> list[File]:
    """One that is included, such as add.tpp, is code."""
    sources = program.gathering.files
    others = program.files[len(sources) :]
    wanted = (name for code in sources for name in wanted_by(code.name, code.data)) if others else ()
    included = {name.rpartition("/")[2] for name in wanted}
    return [file for file in others if file.parts[-1] not in included]

"""A submission of functions or classes. It need have no `main`, and the teacher's code says what it is."""

import re
from collections.abc import Mapping, Sequence

from judge.course.intake.programs.gathering import Gathering
from judge.course.intake.programs.source_file import SourceFile
from judge.model import Brief
from judge.program.sources.code import Kinds
from judge.program.sources.wanted import defined_in
from judge.support.filenames import suffix


def gathered_for(
    problem: Brief, sources: Sequence[SourceFile], problems: Mapping[str, Brief], kinds: Kinds
) -> tuple[Gathering, list[SourceFile]] | None:
    """All the sources that are for the problem, and those that might be the work in place of the first."""
    written = [code for code in sources if code.is_written]
    defines = {code: defined_in(code.data) & problem.used for code in written}
    own_names = {_plain(name) for name in problem.hand_in}
    others = (each.hand_in for each in problems.values() if each is not problem)
    other_names = {_plain(name) for names in others for name in names} - own_names

    def is_for_it(code: SourceFile) -> bool:
        if len(problems) == 1 or problem.id in code.problems:
            return True
        is_named = _plain(code.name) in own_names
        return not code.problems and (
            is_named or (bool(defines[code]) and _plain(code.name) not in other_names)
        )

    found = list(filter(is_for_it, written))
    endings = {suffix(name) for name in (*problem.hand_in, problem.entry)}
    languages = [kind for kind in kinds.values() if kind and endings & {*kind.suffixes, *kind.companions}]
    endings = {ending for kind in languages for ending in (*kind.suffixes, *kind.companions)}
    # One in another language is taken only so that the student is told that it is refused.
    found = [code for code in found if suffix(code.name) in endings] or found[:1]
    if not found:
        return None
    found.sort(key=lambda code: (not code.kind, _plain(code.name) not in own_names, -len(defines[code])))
    gathering = Gathering(found[0], sources)
    gathering.files += [code for code in found if code not in gathering.files]
    gathering.guessed = []
    first = found[0]
    drafts = [
        code
        for code in found
        if code.kind == first.kind and code.data != first.data and not first.names(code)
        if defines[code] and (defines[code] & defines[first] or not defines[first])
        if _plain(code.name) not in own_names - {_plain(first.name)}
    ]
    return gathering, drafts


def _plain(name: str) -> str:
    """Without the number that a site or a browser adds to a second copy."""
    return re.sub(r"(?:-\d{1,2}| ?\(\d{1,2}\))(?=\.\w+$)", "", name.rpartition("/")[2].lower())

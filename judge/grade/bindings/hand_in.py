"""Which of a student's files are the ones that the teacher's code names, and which are left out."""

import posixpath

from judge.model import Harness, Source
from judge.program.languages import Language
from judge.program.sources.wanted import defined_in
from judge.support.filenames import suffix
from judge.support.messages import Message

_NEVER_TAKEN = {"conftest.py", "sitecustomize.py", "junit-platform.properties"}


def arranged(
    source: Source, harness: Harness, language: Language, used: set[str]
) -> tuple[dict[str, bytes], dict[str, str], list[Message]]:
    """The student's files that are kept; which is each of `hand_in`; and what the teacher must decide."""
    endings = (*language.suffixes, *language.companions, *map(suffix, harness.hand_in))
    teachers = {_plain(name): data for name, data in harness.files.items()}
    files = {name: data for name, data in source.files.items() if _plain(name) not in _NEVER_TAKEN}
    code = {name: data for name, data in files.items() if suffix(name) in endings or name == source.entry}
    free = {name: data for name, data in code.items() if _plain(name) not in teachers}
    # Work may be saved under the name of a teacher's file, such as main.py.
    free = free or {name: data for name, data in code.items() if data != teachers[_plain(name)]}
    chosen, questions = _matched(harness.hand_in, free, language, used)
    kept = {name: data for name, data in free.items() if _plain(name) not in teachers}
    for wanted, name in chosen.items():
        if name not in kept:
            kept[wanted], chosen[wanted] = free[name], wanted
    if not harness.hand_in:
        kept |= {f"student/{name}": data for name, data in free.items() if name not in kept}
    # A file that only the student's code speaks of is its own data. One that the teacher's code speaks of
    # could be a ready-made output.
    own_text, teachers_text = b"\n".join(kept.values()), b"\n".join(harness.files.values()).lower()
    for name in files.keys() - code.keys():
        named = posixpath.basename(name).encode(errors="replace")
        if named in own_text and named.lower() not in teachers_text and _plain(name) not in teachers:
            kept[name] = files[name]
    return dict(sorted(kept.items())), chosen, questions


def _matched(
    hand_in: tuple[str, ...], files: dict[str, bytes], language: Language, used: set[str]
) -> tuple[dict[str, str], list[Message]]:
    """By name, and then by what a file defines."""

    def role(name: str) -> str:
        ending = suffix(name)
        return "header" if ending in language.companions else "" if ending in language.suffixes else ending

    def fitness(wanted: str, name: str) -> tuple[bool, bool, bool, int, bool]:
        same_name, stem = _plain(name) == _plain(wanted), posixpath.splitext(_plain(wanted))[0]
        defines = len(defined_in(files[name]) & used)
        return name == wanted, same_name, role(name) == role(wanted), defines, stem in _plain(name)

    chosen: dict[str, str] = {}
    questions = []
    pairs = [
        (fitness(wanted, name), wanted, name)
        for wanted in hand_in
        for name in files
        if role(name) == role(wanted) or role(wanted) in ("", "header")
    ]
    for _, wanted, name in sorted(pairs, key=lambda pair: pair[0], reverse=True):
        if wanted not in chosen and name not in chosen.values():
            chosen[wanted] = name
    for fit, wanted, name in pairs:
        is_rival = wanted in chosen and name not in chosen.values() and files[name] != files[chosen[wanted]]
        if is_rival and fit[3] and fit == fitness(wanted, chosen[wanted]):
            questions.append(Message("either of {} and {} could be {}", chosen[wanted], name, wanted))
    return {wanted: chosen[wanted] for wanted in hand_in if wanted in chosen}, questions[:1]


def _plain(name: str) -> str:
    return posixpath.basename(name).lower()

"""Spots, by the hints in a language's row, slips that explain a verdict. They never change one."""

import posixpath
import re

from judge.program.build.program import Note, UnsetUse
from judge.program.build.staging import Staged
from judge.program.languages import Language
from judge.program.languages.row import quoted, said


def notes_on(staged: Staged, language: Language, compiler_messages: str) -> tuple[Note, ...]:
    code = "\n".join(staged.text(name) for name in staged.sources + staged.guests)
    if language.inert:
        code = re.sub(language.inert, " ", code)
    notes, present = [], staged.files.keys() | staged.data.keys()
    for hint in language.hints:
        text = code if hint.source else compiler_messages
        found = list(re.finditer(hint.source or hint.compiler, text, re.M)) if text else []
        made = {seen["file"] for seen in found if seen.groupdict().get("writes") is not None}
        for seen in found:
            file = seen.groupdict().get("file", "")
            if not (file.startswith("/dev/") or file in made) and posixpath.normpath(file) not in present:
                notes.append(Note(said(hint.say, seen), hint.verdicts, file, quoted(hint.say, seen)))
                break
    return tuple(notes)


def unset_uses(language: Language, compiler_messages: str) -> tuple[UnsetUse, ...]:
    found = re.finditer(language.unset_warning, compiler_messages, re.M) if language.unset_warning else ()
    return tuple(dict.fromkeys(UnsetUse(seen["file"], seen["line"], seen["name"]) for seen in found))

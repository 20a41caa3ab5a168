"""The files that the teacher may be asked about, with enough of their text to decide by."""

from collections.abc import Collection, Iterable

from judge.course.intake.programs import StudentWork
from judge.model import Attention, Candidate
from judge.support.text import decode

_SHOWN_CHARACTERS = 20_000


def candidates_of(works: Collection[StudentWork], items: Iterable[Attention]) -> dict[str, Candidate]:
    """By path. Grading may yet raise a doubt about any program, so those are among them."""
    paths = {path for item in items for path in item.files}
    for handin in (each for work in works for latest in work.handins.values() for each in latest.attempts):
        paths.update([handin.file], handin.choice.files if handin.choice else ())
    found = {}
    for attempt in (attempt for work in works for attempt in work.attempts):
        for file in attempt.attempt.files:
            if file.path in paths:
                code = attempt.codes.get(file)
                is_text = file.data and b"\0" not in file.data and not file.data.startswith(b"%PDF")
                text = code.text if code else decode(file.data or b"") if is_text else ""
                shown = text[:_SHOWN_CHARACTERS]
                found[file.path] = Candidate(attempt.can_be_graded(file), shown, is_cut=shown != text)
    return found

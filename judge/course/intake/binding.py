"""An override belongs to the work that it was written for. When that changes, the teacher is asked."""

from collections.abc import Iterable, Sequence

from judge.course.intake.overrides import IGNORE, OverrideRow
from judge.model import Attention, Bindings, File, Override, Results
from judge.support.cache import digest
from judge.support.messages import Message


class Binder:
    def __init__(self, earlier: Bindings, files: dict[str, list[File]]) -> None:
        """`files` has all of each student's."""
        self._earlier = earlier
        self.bindings = Bindings({student: _fingerprints(own) for student, own in files.items()}, {}, {})

    def question(self, written: OverrideRow, work: Sequence[File], named: Sequence[File]) -> Attention | None:
        """None if the row holds. `work` is what it decides about, and `named` what its `file` fits."""
        row = written.override
        if not row.is_about_the_work:
            return None
        key, own = _key(row), self.bindings.students[row.student]
        chosen = _fingerprints(named)
        now = _fingerprints(work) | chosen
        # A new score was given on seeing the last report, and a new choice of file on seeing the file.
        seen = own | chosen if row.file else self._earlier.students.get(row.student, own)
        seen = self._earlier.overrides.get(key, seen)
        mark = digest(sorted(now))[:6]
        decided = self._earlier.decided.get(key, now)
        if mark in row.reason:
            seen, decided = own | chosen, now
        self.bindings.overrides[key], self.bindings.decided[key] = seen, decided
        problem = "" if row.problem == IGNORE else row.problem
        files = tuple(dict.fromkeys(file.path for file in (*work, *named)))
        if row.file and not chosen and key in self._earlier.overrides:
            why = Message(
                "The file {} that your override names is gone. Change or delete that row.", row.file
            )
            return Attention(row.student, problem, files, why, set_aside=row)
        if now <= seen and decided <= own | chosen:  # nothing is new, and nothing is gone
            return None
        why = Message(
            "This work has changed since your override was written. "
            "Delete that row, or confirm it with this one: {}",
            written.confirming(f"[work {mark}]"),
        )
        return Attention(row.student, problem, files, why, set_aside=row, mark=f"[work {mark}]")


def bindings_in(results: Results) -> Bindings:
    """As far as results tell them, for a folder that has kept none."""
    sources = {
        (each.student, each.problem): frozenset(_fingerprint(text.encode()) for text in each.sources.values())
        for each in results.submissions
    }
    rows = (row for row in results.overrides if not row.file and (row.student, row.problem) in sources)
    return Bindings({}, {_key(row): sources[row.student, row.problem] for row in rows})


def _key(row: Override) -> str:
    """Another reason, comment or extension does not make it another row."""
    return digest(row.student, row.problem, row.file, row.score, row.adjust, row.days_late)[:16] + row.accept


def _fingerprints(files: Iterable[File]) -> frozenset[str]:
    return frozenset(
        _fingerprint(file.data) if file.data is not None else digest(file.parts[-1:], file.size)[:12]
        for file in files
        if not file.is_folder
    )


def _fingerprint(data: bytes) -> str:
    return digest(data.replace(b"\r\n", b"\n").rstrip())[:12]

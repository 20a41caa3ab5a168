"""How outputs are compared, as judge.yaml says it. A test carries the result as its checker's flags."""

from typing import Literal

from judge.model.base import Record

Mode = Literal["tokens", "lines", "exact", "numbers", "contains"]
LOOSE_COMPARISONS = ("numbers", "contains")

_FLAGS = {
    "tokens": [],
    "lines": ["line_break_sensitive"],
    "exact": ["trimmed_lines"],
    "numbers": ["numbers"],
    "contains": ["contains"],
}
_CASE_FLAGS = ("case_sensitive", "any_case")


class Comparison(Record, frozen=True):
    """What is None stays as the layout has it."""

    mode: Mode | None = None
    tolerance: float | None = None
    ignore_case: bool | None = None

    def applied_to(self, flags: tuple[str, ...]) -> tuple[str, ...]:
        mode, case, tolerance = [], [], []
        words = iter(flags)
        for word in words:
            if word.startswith("float_"):
                tolerance += [word, next(words, "")]
            elif word in _CASE_FLAGS:
                case.append(word)
            else:
                mode.append(word)
        if self.ignore_case is not None or self.mode == "exact":
            case = ["any_case" if self.ignore_case else "case_sensitive"]
        if self.tolerance is not None:
            tolerance = ["float_tolerance", str(self.tolerance)]
        return (*(_FLAGS[self.mode] if self.mode else mode), *case, *tolerance)

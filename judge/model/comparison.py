"""How outputs are compared, as judge.yaml says it. A test carries the result as its checker's flags."""

from typing import Annotated, Literal

from msgspec import Meta

from judge.model.base import Record

Mode = Literal["tokens", "lines", "exact", "numbers", "contains"]
Margin = Annotated[float, Meta(ge=0, le=1e15)]
LOOSE_COMPARISONS = ("numbers", "contains")
FREE_PROMPTS = "free_prompts"

_FLAGS = {
    "tokens": [],
    "lines": ["line_break_sensitive"],
    "exact": ["trimmed_lines"],
    "numbers": ["numbers"],
    "contains": ["contains"],
}
_CASE_FLAGS = ("case_sensitive", "any_case")


class Tolerance(Record, frozen=True, forbid_unknown_fields=True):
    """A number that is within either is right."""

    absolute: Margin | None = None
    relative: Margin | None = None


class Comparison(Record, frozen=True):
    """What is None stays as the layout has it."""

    mode: Mode | None = None
    tolerance: float | Tolerance | None = None  # a plain number is both kinds
    ignore_case: bool | None = None
    prompts: Literal["free"] | None = None

    def applied_to(self, flags: tuple[str, ...]) -> tuple[str, ...]:
        mode, case, tolerance = [], [], []
        is_free = self.prompts or FREE_PROMPTS in flags
        words = iter(flags)
        for word in words:
            if word.startswith("float_"):
                tolerance += [word, next(words, "")]
            elif word in _CASE_FLAGS:
                case.append(word)
            elif word != FREE_PROMPTS:
                mode.append(word)
        if self.ignore_case is not None or self.mode == "exact":
            case = ["any_case" if self.ignore_case else "case_sensitive"]
        if isinstance(self.tolerance, Tolerance):
            kinds = {"absolute": self.tolerance.absolute, "relative": self.tolerance.relative}
            given = {f"float_{kind}_tolerance": size for kind, size in kinds.items() if size is not None}
            tolerance = [word for flag, size in given.items() for word in (flag, str(size))]
        elif self.tolerance is not None:
            tolerance = ["float_tolerance", str(self.tolerance)]
        mode = _FLAGS[self.mode] if self.mode else mode
        prompts = [FREE_PROMPTS] if is_free and set(mode).isdisjoint(LOOSE_COMPARISONS) else []
        return (*mode, *case, *tolerance, *prompts)

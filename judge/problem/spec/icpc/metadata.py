"""problem.yaml. The versions' keys do not clash, and real packages mix them, so one record reads all."""

from pathlib import Path
from typing import Annotated, Any, Literal

from msgspec import Meta

from judge.model import Limits, Timing
from judge.problem.spec.fields import Keys, Megabytes, Seconds, unsupported, words
from judge.support.errors import InputError
from judge.support.messages import Message
from judge.support.yamlfile import read_yaml

TIME_CEILING_S = 60  # for measuring the example solutions, where no time limit is stated

_LEGACY = ("legacy", "legacy-icpc")
_MODERN = ("2025-09", "2025-09-draft", "2023-07", "2023-07-draft")
_Factor = Annotated[float, Meta(ge=1, le=1000)]


class _Multipliers(Keys, frozen=True):
    ac_to_time_limit: _Factor | None = None
    time_limit_to_tle: _Factor | None = None


class _Limits(Keys, frozen=True):
    time_limit: Seconds | None = None
    time_resolution: Seconds = 1
    time_multipliers: _Multipliers = _Multipliers()
    time_multiplier: _Factor | None = None
    time_safety_margin: _Factor | None = None
    memory: Megabytes = 2048
    output: Megabytes | None = None
    code: Annotated[int, Meta(gt=0)] | None = None
    compilation_time: Seconds | None = None
    validation_time: Seconds | None = None
    compilation_memory: Megabytes | None = None
    validation_memory: Megabytes | None = None
    validation_output: Megabytes | None = None
    validation_passes: int | None = None


class _Grading(Keys, frozen=True):
    objective: Literal["min", "max"] = "max"
    show_test_data_groups: Any = None


class Metadata(Keys, frozen=True):
    problem_format_version: str = "legacy"
    type: str | tuple[str, ...] = "pass-fail"
    name: str | dict[str, str] = ""
    limits: _Limits = _Limits()
    validation: str = "default"
    validator_flags: str = ""
    grading: _Grading = _Grading()
    scoring: _Grading = _Grading()  # another name for `grading`
    languages: str | tuple[str, ...] = "all"
    allow_file_writing: bool = False
    constants: dict[str, str | dict[str, str]] = {}
    # These have no bearing on a grade.
    uuid: Any = None
    version: Any = None
    author: Any = None
    credits: Any = None
    source: Any = None
    source_url: Any = None
    license: Any = None
    rights_owner: Any = None
    embargo_until: Any = None
    keywords: Any = None

    @property
    def is_legacy(self) -> bool:
        return self.problem_format_version in _LEGACY

    @property
    def traits(self) -> set[str]:
        """Such as "scoring", "interactive" and "custom", whichever key they were given under."""
        return {*words(self.type), *words(self.validation)}

    def titles(self, fallback: str) -> dict[str, str]:
        return self.name if isinstance(self.name, dict) and self.name else {"en": str(self.name or fallback)}

    def as_limits(self) -> Limits:
        stated = self.limits
        default = Limits(stated.time_limit or TIME_CEILING_S, stated.memory)
        return Limits(
            default.time_s,
            default.memory_mb,
            output_mb=stated.output or default.output_mb,
            code_kb=stated.code or default.code_kb,
            compile_s=stated.compilation_time or default.compile_s,
            checker_s=stated.validation_time or default.checker_s,
        )

    def timing(self) -> Timing:
        stated, default = self.limits, Timing(5, 2) if self.is_legacy else Timing()
        return Timing(
            stated.time_multipliers.ac_to_time_limit or stated.time_multiplier or default.multiplier,
            stated.time_multipliers.time_limit_to_tle or stated.time_safety_margin or default.margin,
            stated.time_resolution,
        )


def read_metadata(folder: Path) -> Metadata:
    file = folder / "problem.yaml"
    metadata = read_yaml(file, Metadata)
    if metadata.problem_format_version not in _LEGACY + _MODERN:
        raise unsupported(file, f"problem_format_version: {metadata.problem_format_version!r}")
    known = {"pass-fail", "scoring", "interactive", "default", "custom", "score"}
    for trait in sorted(metadata.traits - known):
        raise unsupported(file, Message("a problem of the type {}", repr(trait)))
    if {"pass-fail", "scoring"} <= set(words(metadata.type)):
        raise InputError("{}: type: cannot be both pass-fail and scoring", file)
    if "min" in (metadata.grading.objective, metadata.scoring.objective):
        raise unsupported(file, "objective: min")
    return metadata

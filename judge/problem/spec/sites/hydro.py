"""A Hydro export: problem.yaml beside testdata/, whose config.yaml gives limits, a checker and subtasks."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal

from msgspec import field
from msgspec.structs import replace

from judge.model import UNANSWERED, Checker, Group, Problem, Record, Test
from judge.problem.spec.assemble import LeftOut, assemble, file_within, one_limit
from judge.problem.spec.fields import Keys, Points, plain_file_name, unsupported
from judge.problem.spec.judge_yaml import JudgeYaml
from judge.problem.spec.pairs import FilePair, name_and_role
from judge.problem.spec.testlib import (
    EQUIVALENT_FLAGS,
    checker_code,
    from_testlib,
    includes_header,
    with_header,
)
from judge.support.errors import InputError
from judge.support.files import Data
from judge.support.messages import Message
from judge.support.text import printable
from judge.support.validation import validated
from judge.support.yamlfile import read_yaml

_SECONDS = {"": 1e-3, "ms": 1e-3, "s": 1}
_MEGABYTES = {"": 1, "k": 1 / 1024, "kb": 1 / 1024, "m": 1, "mb": 1, "g": 1024, "gb": 1024}
_NO_FILE = "/dev/null"
_COMPARISONS = {"default": "trimmed_lines", "strict": "strict_lines"}
_LANGUAGES = {
    "cc": "cpp",
    "py": "python3",
    "py3": "python3",
    "pas": "pascal",
    "js": "javascript",
    "rs": "rust",
}


class _About(Record, frozen=True):
    pid: str = ""
    title: str = ""


class _Program(Keys, frozen=True):
    file: str
    lang: Any = None  # the file's suffix decides


class _Limited(Keys, frozen=True, kw_only=True):
    time: str = ""
    memory: str = ""
    score: Points = 0


class _Case(_Limited, frozen=True):
    input: str
    output: str = _NO_FILE
    id: Any = None


class _Subtask(_Limited, frozen=True):
    id: int | None = None
    type: Literal["min", "max", "sum"] = "min"
    needs: tuple[int, ...] = field(default=(), name="if")
    cases: tuple[_Case, ...] = ()


class _Config(_Limited, frozen=True):
    type: str = "default"
    checker_type: str = ""
    checker: str | _Program = ""
    filename: str = ""
    cases: tuple[_Case, ...] = ()
    subtasks: tuple[_Subtask, ...] = ()
    langs: tuple[str, ...] = ()
    user_extra_files: tuple[str, ...] = ()
    judge_extra_files: tuple[str, ...] = ()
    time_limit_rate: dict[str, float] = {}
    memory_limit_rate: dict[str, float] = {}
    # These have no bearing on a grade.
    detail: Any = None
    validator: Any = None


def is_export(folder: Path) -> bool:
    """An ICPC package has a problem.yaml too, but its tests are in data/."""
    has_parts = (folder / "testdata").is_dir() or any(folder.glob("problem*.md"))
    return has_parts and (folder / "problem.yaml").is_file() and not (folder / "data").is_dir()


def named_as_exported(problem: Problem, export: Path) -> Problem:
    file = export / "problem.yaml"
    about = read_yaml(file, _About)
    name = plain_file_name(about.pid, file, "pid") or export.name
    aliases = dict.fromkeys(alias for alias in (export.name, about.title) if alias not in ("", name))
    return replace(problem, id=name, titles={"en": about.title or name}, aliases=tuple(aliases))


def load_hydro(
    file: Path,
    pairs: Callable[[], list[FilePair]],
    found_checker: Callable[[], Checker],
    judge_yaml: JudgeYaml,
) -> Problem | LeftOut:
    """`file` may be absent. The folder's own pairs and checker are asked for only where it names none."""
    keys = read_yaml(file, dict[str, Any]) if file.exists() else {}
    if keys.get("type", "default") != "default":
        return LeftOut(unsupported(file, printable(f"type: {keys['type']}")).message)
    config = validated(keys, _Config, str(file))
    _refuse_settings(config, file)
    checker, args = _checker(config, file, found_checker)

    subtasks = (_Subtask(type="sum", cases=config.cases),) if config.cases else config.subtasks
    subtasks = subtasks or _by_file_name(pairs())
    groups: list[Group] = []
    for number, (subtask, score) in enumerate(zip(subtasks, _shares(100, subtasks), strict=True), 1):
        name = f"subtask{number if subtask.id is None else subtask.id}"
        if not checker.programs and any(case.output == _NO_FILE for case in subtask.cases):
            raise InputError("{}: {} has a case without an output, and there is no checker", file, name)
        earlier = {group.name for group in groups}
        groups.append(_group(subtask, name, score, args, file))
        if name in earlier or not earlier.issuperset(groups[-1].requires):
            raise InputError("{}: {} needs its own id, and `if` may name only earlier ones", file, name)

    cases = [(subtask, case) for subtask in subtasks for case in subtask.cases]
    seconds = (_amount(c.time or s.time or config.time or "1s", _SECONDS, file) for s, c in cases)
    megabytes = (_amount(c.memory or s.memory or config.memory or "256m", _MEGABYTES, file) for s, c in cases)
    problem = assemble(
        file.parent,
        Group("", tuple(groups), sum(group.max_score for group in groups)),
        checker,
        one_limit(seconds, judge_yaml.time_limit, file, "time_limit"),
        one_limit(megabytes, judge_yaml.memory_limit, file, "memory_limit"),
    )
    if stem := plain_file_name(config.filename, file, "filename"):
        problem = replace(problem, input_file=f"{stem}.in", output_file=f"{stem}.out")
    families = (language.partition(".")[0] for language in config.langs)  # cc.cc14o2 is C++
    return replace(problem, languages=tuple(dict.fromkeys(_LANGUAGES.get(each, each) for each in families)))


def _refuse_settings(config: _Config, file: Path) -> None:
    matters = {
        "user_extra_files": bool(config.user_extra_files),
        "judge_extra_files": not all(name.endswith((".h", ".hpp")) for name in config.judge_extra_files),
        "time_limit_rate": any(rate != 1 for rate in config.time_limit_rate.values()),
        "memory_limit_rate": any(rate != 1 for rate in config.memory_limit_rate.values()),
    }
    for key in filter(matters.get, matters):
        raise unsupported(file, key, Message("to grade without it, remove it"))


def _checker(config: _Config, file: Path, found: Callable[[], Checker]) -> tuple[Checker, tuple[str, ...]]:
    name = config.checker if isinstance(config.checker, str) else config.checker.file
    kind = config.checker_type or ("testlib" if name else "default")
    if kind in _COMPARISONS:
        checker = found() if kind == "default" and not name else Checker()
        return checker, () if checker.programs else ("case_sensitive", _COMPARISONS[kind])
    if kind not in ("testlib", "lemon"):
        raise unsupported(file, printable(f"checker_type: {kind}"))
    if not name:
        raise InputError("{}: names no checker", file)
    if name in EQUIVALENT_FLAGS:
        return Checker(), EQUIVALENT_FLAGS[name]
    is_standard = name.isalnum() and not (file.parent / name).exists()
    source = (
        from_testlib(f"checkers/{name}.cpp", file) if is_standard else file_within(file.parent, name, file)
    )
    if re.search(rb'"\s*(?:score|status)\(', checker_code(source)):
        raise unsupported(source, Message("a checker that answers with score() or status()"))
    programs = (with_header(source),)
    if kind == "lemon":
        return Checker("lemon", programs), ()
    return Checker("testlib" if includes_header(source) else "hydro", programs), ()


def _by_file_name(pairs: list[FilePair]) -> tuple[_Subtask, ...]:
    """sum2-3.in is a case of subtask 2, which is scored by its worst case."""
    cases: dict[int | None, list[_Case]] = {}
    for pair in pairs:
        match = re.search(r"([0-9]+)[-_][0-9]+$", pair.name)
        cases.setdefault(int(match[1]) if match else None, []).append(
            _Case(pair.input.name, pair.answer.name if isinstance(pair.answer, Path) else "")
        )
    return tuple(_Subtask(type="sum" if key is None else "min", cases=tuple(c)) for key, c in cases.items())


def _answer(name: str, file: Path) -> Data:
    return file_within(file.parent, name, file) if name else UNANSWERED


def _group(subtask: _Subtask, name: str, score: float, args: tuple[str, ...], file: Path) -> Group:
    if not subtask.cases:
        raise unsupported(file, Message("{}, which lists no cases,", name))
    is_sum = subtask.type == "sum"
    worths = _shares(score, subtask.cases) if is_sum else [case.score or score for case in subtask.cases]
    if subtask.type == "min":  # Hydro starts from the subtask's own score
        worths = [min(worth, score) for worth in worths]
    tests = {
        case.input: Test(
            f"{name}/{name_and_role(case.input)[0]}",
            file_within(file.parent, case.input, file),
            b"" if case.output == _NO_FILE else _answer(case.output, file),
            checker_args=args,
            worth=worth,
        )
        for case, worth in zip(subtask.cases, worths, strict=True)
    }
    if len({test.name for test in tests.values()}) < len(worths):
        raise InputError("{}: {} lists a case twice", file, name)
    best = sum(worths) if is_sum else min(worths) if subtask.type == "min" else max(worths)
    return Group(name, tuple(tests.values()), best, subtask.type, tuple(f"subtask{n}" for n in subtask.needs))


def _shares(total: float, parts: Sequence[_Limited]) -> list[float]:
    """Parts without a score share what the others leave."""
    left = max(total - sum(part.score for part in parts), 0)
    sharing = sum(not part.score for part in parts)
    return [part.score or left / sharing for part in parts]


def _amount(text: str, units: dict[str, float], file: Path) -> float:
    match = re.fullmatch(r"([0-9]{1,7}(?:\.[0-9]+)?) ?([a-z]*)", text.lower())
    if not match or match[2] not in units or not float(match[1]):
        raise InputError("{}: {} is not an amount in {}", file, repr(text), ", ".join(filter(None, units)))
    return float(match[1]) * units[match[2]]

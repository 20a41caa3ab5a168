"""A LemonLime contest: a .cdf file, which is JSON, beside a folder `data`."""

import os
from pathlib import Path, PureWindowsPath
from typing import Annotated, Any

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from judge.model import Checker, Group, Problem, Record, Test
from judge.problem.spec.assemble import LeftOut, assemble, file_within, one_limit
from judge.problem.spec.fields import Points, plain_file_name, unsupported
from judge.problem.spec.judge_yaml import JudgeYaml
from judge.problem.spec.testlib import testlib_checker, with_header
from judge.support.errors import InputError
from judge.support.files import read_limited
from judge.support.messages import Message
from judge.support.text import decode, printable
from judge.support.validation import validated

MAX_BYTES = 256 << 20  # the file also holds every contestant's results

_DEPENDENCE = "_lemon_SUbtaskDEPENDENCE_fLAg"  # after a number, in place of an input file's name
_TASK_TYPES = {1: Message("an answers-only task"), 2: Message("an interaction task")}
_LINE_BY_LINE, _IGNORE_SPACES, _DIFF, _REAL_NUMBERS, _LEMON_CHECKER, _TESTLIB_CHECKER = range(6)


class _Case(Record, frozen=True, rename="camel"):
    """One or more tests, which score as the worst of them does."""

    full_score: Points
    time_limit: Annotated[float, Meta(gt=0, le=3_600_000)]  # ms
    memory_limit: Annotated[float, Meta(gt=0)]  # MB
    input_files: tuple[str, ...]
    output_files: Annotated[tuple[str, ...], Meta(min_length=1)]


class _Task(Record, frozen=True, rename="camel"):
    problem_title: str
    source_file_name: Annotated[str, Meta(min_length=1)]
    test_cases: Annotated[tuple[_Case, ...], Meta(min_length=1)]
    input_file_name: str = ""
    output_file_name: str = ""
    standard_input_check: bool = False
    standard_output_check: bool = False
    comparison_mode: Annotated[int, Meta(ge=0, le=5)] = _IGNORE_SPACES
    real_precision: Annotated[int, Meta(ge=0)] = 3
    special_judge: str = ""


class _Heading(Record, frozen=True, rename="camel"):
    """Read first, since other kinds of task need not have the limits and files of an ordinary one."""

    problem_title: str = ""
    task_type: int = 0


class _Contest(Record, frozen=True):
    tasks: Annotated[tuple[dict[str, Any], ...], Meta(min_length=1)]


def load_contest(files: list[Path], judge_yaml: JudgeYaml) -> list[Problem | LeftOut]:
    file = files[0]
    if len(files) > 1:
        raise InputError(
            "{}: holds both {} and {}; name the one to use", file.parent, file.name, files[1].name
        )
    text = decode(read_limited(file, MAX_BYTES))
    if not text.lstrip().startswith("{"):
        raise unsupported(
            file, Message("the old binary contest format"), Message("open and save it with LemonLime")
        )
    try:
        tasks = msgspec.json.decode(text, type=_Contest).tasks
    except (msgspec.DecodeError, RecursionError) as error:
        raise InputError("{}: {}", file, error) from None
    problems = [_problem(task, file, judge_yaml) for task in tasks]
    ids = [problem.id for problem in problems if isinstance(problem, Problem)]
    if len(set(ids)) < len(ids):
        raise InputError("{}: two tasks have the same source file name", file)
    return problems


def _problem(keys: dict[str, Any], file: Path, judge_yaml: JudgeYaml) -> Problem | LeftOut:
    heading = validated(keys, _Heading, str(file))
    where = f"{file}: {printable(heading.problem_title)}"
    if heading.task_type:
        kind = _TASK_TYPES.get(heading.task_type, Message("a communication task"))
        return LeftOut(unsupported(where, kind).message)
    task = validated(keys, _Task, where)
    name, cases = plain_file_name(task.source_file_name, file, "sourceFileName"), task.test_cases
    checker, args = _comparison(task, file)
    groups = [_group(case, number, args, file) for number, case in enumerate(cases, 1)]
    if checker.programs and any(group.requires for group in groups):
        raise unsupported(file, Message("{}: a subtask dependence together with a special judge", name))
    problem = assemble(
        file.parent,
        Group("", _ungrouped(groups) or tuple(groups), sum(case.full_score for case in cases)),
        checker,
        one_limit((case.time_limit / 1000 for case in cases), judge_yaml.time_limit, file, "time_limit"),
        one_limit((case.memory_limit for case in cases), judge_yaml.memory_limit, file, "memory_limit"),
    )
    input_file = "" if task.standard_input_check else task.input_file_name or f"{name}.in"
    output_file = "" if task.standard_output_check else task.output_file_name or f"{name}.out"
    return replace(
        problem,
        id=name,
        titles={"en": task.problem_title or name},
        aliases=() if task.problem_title in ("", name) else (task.problem_title,),
        input_file=plain_file_name(input_file, file, "inputFileName"),
        output_file=plain_file_name(output_file, file, "outputFileName"),
    )


def _comparison(task: _Task, file: Path) -> tuple[Checker, tuple[str, ...]]:
    mode = task.comparison_mode
    if mode == _DIFF:
        raise unsupported(file, Message("{}: comparing with an external diff tool", task.source_file_name))
    if mode == _REAL_NUMBERS:
        return Checker(), ("float_tolerance", f"1e-{task.real_precision}")
    if mode in (_LINE_BY_LINE, _IGNORE_SPACES):
        return Checker(), (
            "case_sensitive",
            "exact_lines" if mode == _LINE_BY_LINE else "line_break_sensitive",
        )
    # The contest names a program that was compiled for another machine, so its source is what is needed.
    data, stem = file.parent / "data", os.path.splitext(task.special_judge.replace("\\", "/"))[0]
    names = [stem + suffix for suffix in (".cpp", ".cc", ".c", ".pas")]
    name = next((name for name in names if os.path.isfile(data / name)), None)
    if name is None:
        raise InputError(
            "{}: the special judge {} needs its source, data/{}", file, repr(task.special_judge), names[0]
        )
    source = file_within(data, name, file)
    return testlib_checker(source) if mode == _TESTLIB_CHECKER else Checker(
        "lemon", (with_header(source),)
    ), ()


def _group(case: _Case, number: int, args: tuple[str, ...], file: Path) -> Group:
    name, data = f"subtask{number}", file.parent / "data"
    inputs = [entry for entry in case.input_files if not entry.endswith(_DEPENDENCE)]
    needs = [entry.removesuffix(_DEPENDENCE) for entry in case.input_files if entry.endswith(_DEPENDENCE)]
    if len(inputs) != len(case.output_files):
        raise InputError(
            "{}: {} has {} inputs and {} answers", file, name, len(inputs), len(case.output_files)
        )
    if needs and not set(needs) <= set(map(str, range(1, number))):
        raise InputError("{}: {} depends on a subtask that does not come before it", file, name)
    stems = [PureWindowsPath(entry).stem for entry in inputs]
    if len(set(stems)) < len(stems):
        stems = [f"{index}-{stem}" for index, stem in enumerate(stems, 1)]
    tests = tuple(
        Test(
            f"{name}/{stem}",
            file_within(data, input_name, file),
            file_within(data, answer_name, file),
            checker_args=args,
            worth=case.full_score,
        )
        for stem, input_name, answer_name in zip(stems, inputs, case.output_files, strict=True)
    )
    return Group(name, tests, case.full_score, "min", tuple(f"subtask{need}" for need in needs))


def _ungrouped(groups: list[Group]) -> tuple[Test, ...]:
    """The tests alone, where each is a subtask of its own and they have different names. Else empty."""
    tests = [member for group in groups for member in group.members if isinstance(member, Test)]
    by_name = {test.name.partition("/")[2]: test for test in tests}
    if not len(by_name) == len(tests) == len(groups) or any(group.requires for group in groups):
        return ()
    return tuple(replace(test, name=name) for name, test in by_name.items())

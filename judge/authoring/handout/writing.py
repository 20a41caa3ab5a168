"""Gathers a handout, makes sure that it gives nothing away, and writes it."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from judge.authoring.handout import contents
from judge.authoring.handout.contents import Files
from judge.authoring.handout.folder import write_folder
from judge.authoring.handout.harness import public_harness
from judge.authoring.handout.page import page
from judge.authoring.handout.secrets import copy_among, passing_starter, refuse_secret_files, suspicion
from judge.grade.preparation.completion import is_complete
from judge.model import Checker, Problem, Record, Test
from judge.problem.recoding import recoded
from judge.problem.spec.tree import check_link
from judge.problem.statement import ATTACHMENTS, Statement, read_statement
from judge.support.errors import InputError
from judge.support.files import read_data
from judge.support.messages import Message

PAGE = "statement.html"
_LINKED_FILES = 30


class HandoutOptions(Record, frozen=True):
    locale: str = "en"
    reviewed: bool = False  # the teacher has read the files that seem to hold a secret, and finds none
    with_checker: bool = False  # no search can tell whether its source gives the method away


def write_handout(
    problem: Problem, out: Path, options: HandoutOptions, warn: Callable[[Message], None]
) -> int:
    """Returns the number of samples."""
    statement = read_statement(problem, options.locale)
    original = problem = _completed(problem)
    problem = recoded(problem).problem
    problem = replace(problem, harness=public_harness(problem))
    if not options.with_checker and contents.checker_files(problem):
        problem = _without_checker(problem)
    tests = contents.public_tests(problem, statement.samples if statement else ())
    if problem.checker.withheld and problem.checker.interactive:
        tests = []

    offered = statement_files(problem, statement) | contents.starter_files(problem)
    code = contents.checker_files(problem) | contents.included_files(problem) if tests else {}
    files = offered | code | contents.files_of_tests(problem, tests) | contents.jar_files(problem)
    refuse_secret_files(original, files)
    if (
        offered
        and not options.reviewed
        and (doubt := copy_among(original, offered) or passing_starter(original, warn))
    ):
        raise InputError(
            "{}, and students would get it. Remove it or, if that is meant, add --reviewed", doubt
        )
    if code and not options.reviewed:
        _ask_about(original, code, tests, statement)
    if tests:
        files |= contents.settings_file(problem, tests)
    files[PAGE] = page(problem, tests, statement, list(offered)[:_LINKED_FILES], options.locale)
    write_folder(out, files)
    for remark in _remarks(problem, statement, tests, bool(code) and not options.reviewed, out):
        warn(remark)
    return len(tests)


def _completed(problem: Problem) -> Problem:
    if is_complete(replace(problem, answers_unproven=False), ""):  # so that it needs no sandbox
        return problem

    from judge.grade.grader import Grader

    with Grader([problem]) as grader:
        return grader.completed(problem)


def _without_checker(problem: Problem) -> Problem:
    problem = problem.with_each_test(lambda test: replace(test, checker_args=()))
    return replace(problem, checker=Checker(interactive=problem.checker.interactive, withheld=True))


def statement_files(problem: Problem, statement: Statement | None) -> Files:
    """First the statement itself, if the page cannot show it."""
    files: Files = {}
    if statement and not statement.html:
        files[f"problem{statement.source.suffix.lower()}"] = statement.original
    if (attachments := problem.folder / ATTACHMENTS).is_dir():
        check_link(attachments, problem.folder.resolve())
        files |= contents.tree(attachments, ATTACHMENTS)
    files.update(statement.attachments if statement else {})
    return files


def _ask_about(problem: Problem, code: Files, tests: list[Test], statement: Statement | None) -> None:
    samples = [
        read_data(data, 1 << 16).decode(errors="replace") for t in tests for data in (t.input, t.answer)
    ]
    if doubt := suspicion(problem, code, "\n".join([statement.html if statement else "", *samples])):
        raise InputError(
            "{}, and students would get this file. If it gives nothing away, add --reviewed", doubt
        )


def _remarks(
    problem: Problem, statement: Statement | None, tests: list[Test], has_unread_code: bool, out: Path
) -> list[Message]:
    if statement:
        remarks = list(statement.remarks)
    else:
        remarks = [Message("{}: has no statement; write one as statement.md", problem.folder)]
    if problem.checker.withheld:
        remarks.append(
            Message(
                "your checker is kept back, since its source may show how to solve the problem. "
                "If students may read it, add --with-checker, so that any right answer passes"
            )
        )
    elif not tests:
        remarks.append(
            Message(
                "no test is public, so students cannot run the handout; list some as `samples` in judge.yaml"
            )
        )
    if has_unread_code:
        remarks.append(
            Message(
                "students can read your code in {}, since judging the samples needs it",
                out / contents.SUPPORT,
            )
        )
    return remarks

"""As much of a test as a report shows, and a failure on it as plain text."""

import shlex
from collections.abc import Iterator
from itertools import islice

from judge.model import Test, TestResult, TestSummary
from judge.pages.excerpts import labelled_sides
from judge.problem.recoding import files_in
from judge.support.files import Data, read_data
from judge.support.messages import Message, Translator
from judge.support.text import excerpt, printable

_SHOWN_BYTES = 2000
_SHOWN_FILES = 5


def shown(data: Data) -> str:
    return excerpt(read_data(data, _SHOWN_BYTES + 1), _SHOWN_BYTES)


def summary_of(test: Test) -> TestSummary:
    given, expected = (
        {printable(n): shown(d) for n, d in islice(files_in(folder, test.code_page).items(), _SHOWN_FILES)}
        for folder in (test.files, test.expected)
    )
    code = excerpt(test.given_code.encode(), _SHOWN_BYTES)
    code += "\n\n" * (code != test.given_code)
    texts = "" if test.secrets_needed else code + shown(test.input), shown(test.answer)
    args = shown(shlex.join(test.args).encode())
    return TestSummary(test.name, *texts, test.sample, test.hint, args, given, expected)


def failure_lines(result: TestResult, test: TestSummary | None, say: Translator) -> Iterator[str]:
    """For where no page can go."""
    test = test or TestSummary(result.name, "", "")
    texts = {
        Message("Hint"): say(test.hint),
        Message("Arguments"): test.args,
        **{Message("The given file {}", name): text for name, text in test.files.items()},
        Message("Input"): test.input,
        Message("Expected output"): test.answer,
        Message("Program’s output"): result.output,
        **{Message("The expected file {}", name): text for name, text in test.expected_files.items()},
        Message("Standard error"): result.stderr,
    }
    if result.mismatch:
        texts |= {label: "\n".join(lines) for label, lines in labelled_sides(result.mismatch).items()}
    if result.message:
        yield say(result.message)
    for label, text in texts.items():
        if text:
            yield f"{say(label)}:"
            yield from (f"    {line}" for line in text.rstrip("\n").split("\n"))

"""Finds where a submission uses a name that its exercise forbids. Whether that matters is for the teacher."""

import re
import unicodedata
from pathlib import Path

from judge.model import Problem, Source
from judge.program.languages import Language
from judge.program.syntax.c import includes_in
from judge.program.syntax.names import running_code
from judge.program.syntax.pieces import PASCAL
from judge.program.syntax.trees import grammar_of
from judge.program.syntax.variables import variable_uses
from judge.support.files import read_tree
from judge.support.messages import Message, counted, joined
from judge.support.text import decode, printable

_LISTED = 5  # uses of each name
_SHOWN_CHARACTERS = 80


def forbidden_uses(source: Source, language: Language, problem: Problem) -> list[Message]:
    """One question for each name that is used, other than in code that the teacher gave out."""
    starter = _texts_in(problem.starter)
    harness = map(_text, problem.harness.files.values()) if problem.harness else ()
    given_files = {text.strip() for text in (*starter, *harness, *_texts_in(problem.include))}
    given_lines = {line.strip() for text in starter for line in text.split("\n")}
    suffixes = language.suffixes + language.companions
    texts = {
        file: text
        for file, data in source.code(language.kind).items()
        if (text := _text(data)).strip() not in given_files
    }
    lines = {file: [line.strip() for line in text.split("\n")] for file, text in texts.items()}
    read_as = {file: file if file.lower().endswith(suffixes) else "main" + suffixes[0] for file in texts}
    questions = []
    for name in problem.forbid:
        uses = [(file, line) for file in texts for line in _lines_with(name, texts[file], read_as[file])]
        uses = [(file, line) for file, line in uses if lines[file][line - 1] not in given_lines]
        listed = [_quoted(file, line, lines[file][line - 1]) for file, line in uses[:_LISTED]]
        if more := len(uses) - len(listed):
            listed.append(counted("and {} more line", "and {} more lines", more))
        if uses:
            questions.append(
                Message("the program uses {}, which the exercise forbids: {}", name, joined(listed))
            )
    return questions


def _text(data: bytes) -> str:
    return decode(data).replace("\r\n", "\n").replace("\r", "\n")


def _texts_in(folder: Path | None) -> list[str]:
    return list(map(_text, read_tree(folder).values())) if folder else []


def _quoted(file: str, line: int, text: str) -> Message:
    return Message("{}, line {}: {}", printable(file), line, printable(text[:_SHOWN_CHARACTERS]))


def _pattern(name: str, ignore_case: bool) -> re.Pattern[str]:
    """`Arrays.sort` and `[::-1]` are found however they are spaced."""
    parts = r"\s*".join(map(re.escape, re.findall(r"\w+|\S", name)))
    start, end = (r"\b" if re.match(r"\w", edge) else "" for edge in (name.strip()[0], name.strip()[-1]))
    return re.compile(start + parts + end, re.I if ignore_case else 0)


def _lines_with(name: str, text: str, file: str) -> list[int]:
    plain = unicodedata.normalize("NFKC", text).lower()  # Python reads ｓｏｒｔ as sort
    if not all(word in plain for word in re.findall(r"\w+|\S", name.lower())):
        return []
    code = unicodedata.normalize("NFKC", _code_that_counts(name, text, file))
    pattern = _pattern(name, ignore_case=file.lower().endswith(PASCAL))
    lines, line, counted_to = [], 1, 0
    for use in pattern.finditer(code):
        line, counted_to = line + code.count("\n", counted_to, use.start()), use.start()
        lines.append(line)
    return list(dict.fromkeys(lines))


def _code_that_counts(name: str, text: str, file: str) -> str:
    code = list(running_code(text, file))
    for include in includes_in(text) if grammar_of(file) == "cpp" else ():
        code[slice(*include.span("header"))] = include["header"]
    for start in variable_uses(text, file, name):
        code[start : start + len(name)] = " " * len(name)
    return "".join(code)

"""Heads a compile error with the student's own line and a plain cause."""

import re

from judge.program.build import Program
from judge.program.diagnosis.arrays import is_initialised, large_array
from judge.program.diagnosis.causes import first_cause
from judge.program.diagnosis.compile_causes import BY_LINE, IN_OWN_CODE, IN_TEMPLATES, NOTICED_LATE
from judge.program.diagnosis.own_code import Line, OwnCode, line_of
from judge.support.messages import NOTHING, Message

_LONGEST_LINE, _LONGEST_ERROR = 2000, 200
_PLACE = re.compile(r"^(?:(?:In file included| +) from )?([^:\n]+):(\d{1,9})[:,](.*)", re.MULTILINE)
_UNDEFINED = re.compile(r"undefined (?:reference to [`']|symbol: )(vtable for )?([^'\n]+)")
_DEFINED_TWICE = re.compile(r"multiple definition of [`']([^'\n]+)")
_ENDED_DEFINE = re.compile(r'(?m)^[ \t]*#[ \t]*define[ \t]+(\w+)[ \t]+[-+*/\w."()]+[ \t]*;[ \t\r]*$')
_IN_BRACKETS = r"\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)"
_ENDED_IF = re.compile(rf"\bif\s*{_IN_BRACKETS}\s*;")
_LONE_ELSE = re.compile(r"'else' without|expected .* before 'else'|illegal start of type")
_OF_BRACES = re.compile(
    r"at end of input|function-definition is not|reached end of file|illegal start|'else'"
)
_STRING = re.compile(r"\bbasic_string<char(?:, std::char_traits<char>, std::allocator<char> )?>(?: (?=>))?")
_INNER_NAME = re.compile(r" \{aka '[^'\n]*'\}|__cxx11::|\[abi:cxx11\]")
_TOO_LARGE = re.compile(
    r"relocation (?:truncated|overflow)|failed to convert GOTPCREL|File (?:size|too large)"
)


def explain_compile_error(program: Program, own: OwnCode) -> Message:
    """The build's own reason, where nothing leads to the student's code."""
    artifact, pattern = program.artifact, program.toolchain.language.compile_error
    lines = artifact.messages.replace("‘", "'").replace("’", "'").split("\n")
    said = "\n".join(line[:_LONGEST_LINE] for line in lines)
    said = _INNER_NAME.sub("", _STRING.sub("string", said))  # as the student would write them
    if artifact.over_limit:
        why = large_array(own, is_initialised)
    elif _TOO_LARGE.search(said):
        why = large_array(own)
    elif pattern and (error := re.search(pattern, said, re.MULTILINE)):
        why = _of_compiler(error, own)
    else:
        why = _of_linker(said, own)
    if not why:
        return artifact.failure
    return Message("{}: {}", artifact.failure if artifact.over_limit else Message("it does not compile"), why)


def _of_compiler(error: re.Match[str], own: OwnCode) -> Message:
    text, words = error["text"], error["text"].strip()[:_LONGEST_ERROR]
    # What follows an error often says more, as javac's "symbol:" does.
    with_details = text + error.string[error.end("text") :][:_LONGEST_LINE]
    if line := own.line(error["file"], error["line"]):
        if slip := _slip(line, words, own):
            return slip
        if re.match(NOTICED_LATE, text) and (unfinished := _unfinished_line(error, line, own)):
            if "';'" not in text and own.text_of(unfinished).partition("//")[0].rstrip().endswith(")"):
                return own.headed(unfinished, Message("a `{` or a `;` is missing at the end of the line"))
            return own.headed(unfinished, Message("a `;` is missing at the end of the line"))
        return own.headed(line, first_cause(IN_OWN_CODE, with_details) or words)
    if error["file"].startswith("/") and (line := _line_behind_header(error, own)):
        return own.headed(line, first_cause(IN_TEMPLATES, text) or first_cause(IN_OWN_CODE, text) or words)
    return NOTHING


def _slip(line: Line, words: str, own: OwnCode) -> Message:
    """One that the source shows, and that the compiler's words would misname."""
    code = own.code_of(line)[:_LONGEST_ERROR]
    for file, seen in own.find(_ENDED_DEFINE) if words.startswith("expected") else ():
        if seen[1] in re.findall(r"\w+", code):
            why = Message(
                "`#define {}` ends with a `;`, which goes wherever the name is used; remove it", seen[1]
            )
            return own.headed(line_of(file, seen), why)
    if _LONE_ELSE.match(words) and re.search(r"\belse\b", code):
        ifs = [line_of(*found) for found in own.find(re.compile(r"\bif\b"))]
        last = max((each for each in ifs if each.file == line.file and each < line), default=None)
        if last and _ENDED_IF.search(own.code_of(last)[:_LONGEST_ERROR]):
            why = Message(
                "the `;` after the condition ends this `if`, so its `else` is left alone; remove it"
            )
            return own.headed(last, why)
    if _OF_BRACES.search(words) and (brace := own.unclosed_brace(line.file)) and brace[1] <= line:
        why = Message(
            "a `}` is missing; by the indentation, the `{` here should be closed before line {}",
            brace[1].number,
        )
        return own.headed(brace[0], why)
    why = first_cause(BY_LINE, f"{code}\n{words}")
    return why and own.headed(line, why)


def _unfinished_line(error: re.Match[str], line: Line, own: OwnCode) -> Line | None:
    """A compiler misses a `;` only when it meets the first word of the next line."""
    text = own.text_of(line).expandtabs()
    if int(error.groupdict().get("column") or 0) != len(text) - len(text.lstrip()) + 1:
        return None
    above = own.code_above(line)
    return above if above and not re.search(r"[;{,]\s*(?://.*)?$", own.text_of(above)) else None


def _line_behind_header(error: re.Match[str], own: OwnCode) -> Line | None:
    """The line that used the library's template, or whose declaration clashes with the library's."""
    before = _PLACE.findall(error.string[: error.start()])
    after = _PLACE.findall(error.string[error.end() :])
    users = [place for place in before if "required from" in place[2]]
    notes = [place for place in after if " note: " in place[2] or "required from" in place[2]]
    lines = (own.line(file, number) for file, number, _ in (*users, *notes, *reversed(before)))
    return next(filter(None, lines), None)


def _of_linker(said: str, own: OwnCode) -> Message:
    if seen := _UNDEFINED.search(said):
        name = _bare_name(seen[2])
        if name == "main":
            if wrong := own.misspelling_of(name):
                why = Message("there is no `main` function; is `{}` meant to be `main`?", wrong)
                return own.headed(own.definitions_of(wrong)[0], why)
            return Message("there is no `main` function, where a program starts")
        if line := own.use_of(name):
            if seen[1]:
                return own.headed(line, Message("a virtual function of `{}` has no body", name))
            shown = seen[2] if len(seen[2]) < 60 else name
            why = Message("`{}` is used but never defined; check its spelling and its parameters", shown)
            return own.headed(line, why)
    elif seen := _DEFINED_TWICE.search(said):
        name = _bare_name(seen[1])
        if line := next(reversed(own.definitions_of(name)), None) or own.use_of(name):
            return own.headed(line, Message("`{}` is defined in more than one file", name))
    return NOTHING


def _bare_name(symbol: str) -> str:
    """`push`, of `void Stack<int>::push(int)`."""
    name = re.sub(r"\[abi:\w+\]", "", symbol).partition("(")[0]
    for _ in range(name.count("<")):
        name = re.sub(r"<[^<>]*>", "", name)
    return re.split(r"::| ", name.strip())[-1] or symbol

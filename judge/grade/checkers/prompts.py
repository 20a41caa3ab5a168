"""Finds the prompts in a solution's source, so that they can be left out of its answers.

A prompt is the text that is given to a read, as in `input("Radius: ")`, or is printed just before one.
"""

import re
from collections.abc import Iterable, Iterator

from judge.grade.checkers.mismatch import PROMPT_WORD
from judge.program.syntax import pieces
from judge.program.syntax.pieces import PASCAL
from judge.program.syntax.trees import grammar_of

_READ = re.compile(
    r"\b(?:input|scanf(?:_s)?|f?gets|getline|cin|next(?:[A-Z]\w*)?|read(?:_?line|ln)?|F?scan(?:f|ln)?)\b",
    re.I,
)
_PRINT = re.compile(r"print|puts|cout|write|log\b", re.I)
_STRING = re.compile(r"""(\w*+)(?!"{3}|'{3})(["'`].*)""", re.S)  # its prefix, and the rest; no docstring
_BRANCHES = re.compile(r"\b(?:else|elif|case|def|return)\b")
_ASKS = re.compile(r"[:?>=：？]\s*\Z")
_VALUE = "\0"  # stands for whatever is filled in
_SENTENCE_WITH_VALUE = re.compile(rf".*{_VALUE}(?:,|[^{_VALUE}]*?[.!]\s|[^{_VALUE}]*?\n)\s*(?=\w)", re.S)
_PLACEHOLDER = re.compile(r"%[-+0-9.]*l{0,2}[dfisugc]|\$?\{[^{}]*\}")
_FILLED_IN = re.compile(r"\s*(?:<<|\+|,)\s*(?!(?:std::)?(?:endl?|sep|flush)\b|f\Z)[\w(].*", re.S)


def prompts_in(sources: dict[str, str], answers: list[str]) -> re.Pattern[str] | None:
    """Matches any of them in an answer."""
    texts = {text for name, source in sources.items() for text in _candidates(source, name)}
    prompts = [text for text in map(_last_sentence, texts) if _is_prompt(text, answers)]
    found = _any_of(prompts)
    if found and len({found.sub("", answer) for answer in answers}) == 1 and len(set(answers)) > 1:
        return _any_of([text for text in prompts if _VALUE not in text])  # what they show is the result
    return found


def possible_prompts_in(sources: dict[str, str], answers: list[str]) -> re.Pattern[str] | None:
    """Also any text that asks, or is in every answer, wherever it stands: it may reach a read by any way."""
    texts: set[str] = set()
    for name, source in sources.items():
        for statement in _statements(source, name):
            strings = (_text_of(["", string, ""]) for string in statement[1::2])
            texts.update([_text_of(statement)] if _PRINT.search(statement[0]) else strings)
    return _any_of([text for text in texts if len(text.strip()) > 2 and _is_prompt(text, answers)])


def _last_sentence(text: str) -> str:
    """In `The sum is 42. Again?`, only the question is a prompt."""
    return text[match.end() :] if (match := _SENTENCE_WITH_VALUE.match(text)) else text


def _is_prompt(text: str, answers: list[str]) -> bool:
    """One that does not ask may be a result that is printed before the next read."""
    if _ASKS.search(text) or PROMPT_WORD.match(text.lstrip()):
        return True
    return _VALUE not in text and all(re.search(_pattern(text), answer) for answer in answers)


def _any_of(texts: list[str]) -> re.Pattern[str] | None:
    patterns = sorted(map(_pattern, texts), key=lambda each: (-len(each), each))
    return re.compile("|".join(patterns)) if patterns else None


def _pattern(text: str) -> str:
    words = (re.escape(word).replace(_VALUE, r"\S{1,40}?") for word in text.split())
    return r"\s+".join(words) + (r"(?!\S)" if text[-1].isspace() else "")


def _candidates(source: str, file: str) -> Iterator[str]:
    """A menu is several statements that print, and then one that reads."""
    waiting: list[str] = []
    for statement in _statements(source, file):
        code, text = " ".join(statement[::2]), _text_of(statement)
        is_print = _PRINT.search(code)
        if _READ.search(code) and not (is_print and text and not _reads_its_text(statement)):
            yield from filter(_has_words, [*waiting, text if _reads_its_text(statement) else ""])
            waiting = []
        elif is_print and text:
            # What comes before a filled-in line's end is a result.
            last_line = text.rstrip().rpartition("\n")[2]
            waiting = [last_line] if _VALUE in text else [*waiting, text]
        elif is_print or _BRANCHES.search(code):
            yield from (each for each in waiting if _has_words(each) and PROMPT_WORD.match(each.lstrip()))
            waiting = []
        if text and not is_print and PROMPT_WORD.match(text.lstrip()):
            yield text  # given to the teacher's own function for asking


def _has_words(text: str) -> bool:
    return any(map(str.isalpha, text)) or bool(_ASKS.search(text))


def _reads_its_text(statement: list[str]) -> bool:
    return len(statement) > 1 and bool(re.search(r"\binput\s*\(\s*f?\Z", statement[0]))


def _statements(source: str, file: str) -> Iterable[list[str]]:
    """Each is code, a string, code, and so on. Every `input(` starts a new one."""
    needs_semicolons = grammar_of(file) in ("cpp", "java", "rust") or file.lower().endswith(PASCAL)
    ends = re.compile(";" if needs_semicolons else r"[;\n]|(?=\binput\s*\()")
    statements = [[""]]
    for kind, text in pieces(source, file):
        if kind == "string" and (string := _STRING.fullmatch(text)):
            statements[-1][-1] += string[1]
            statements[-1] += [string[2], ""]
        elif kind == "code":
            first, *later = ends.split(text)
            statements[-1][-1] += first
            statements += [[each] for each in later]
    return statements


def _text_of(statement: list[str]) -> str:
    """Its strings as one, up to the bracket that closes the call."""
    text = ""
    for string, code in zip(statement[1::2], statement[2::2], strict=True):
        plain = string[1:-1].replace("\\n", "\n").replace("\\t", " ")
        if _FILLED_IN.fullmatch(code) and not _PLACEHOLDER.search(plain):
            plain += f" {_VALUE}" if code.lstrip().startswith(",") else _VALUE
        text += _PLACEHOLDER.sub(_VALUE, re.sub(r"\\(.)", r"\1", plain))
        text += " " if code.rstrip().endswith(",") else ""
        if code.lstrip().startswith(")"):
            break
    return text

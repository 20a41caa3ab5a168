"""A JUnit file, cut down to its samples and what they use."""

import re
from collections import Counter

from judge.grade.bindings.braces import bare, without
from judge.grade.bindings.java_source import Member, members_of
from judge.grade.bindings.junit import TEST_MARK
from judge.model import Test
from judge.program.tokens import code_and_strings, syntax_of

_WORD = re.compile(r"[\w$]+")
_FIELD = re.compile(r"(?<=[;{}])([^;{}=@]*?([\w$]+)[\s\[\]]*)=[^;]*;")
_TABLE = re.compile(r"\[\]|\b(?:List|Map|Set)\b")


def only_samples(texts: dict[str, str], tests: list[Test]) -> tuple[dict[str, str], list[str]]:
    """The texts without comments, and the tables of values that both samples and secret tests use."""
    secret = {test.selector for test in tests if not test.sample}
    public = {test.selector.partition("#")[2] for test in tests if test.sample}
    removed: set[str] = set()  # the words of all that has been cut

    def cut(text: str, spans: list[tuple[int, int]]) -> str:
        for start, end in spans:
            removed.update(_WORD.findall(text[start:end]))
            text = without(text, start, end)
        return text

    def is_secret(method: Member) -> bool:
        key = "$".join(name for name, _ in method.owners) + f"#{method.name}"
        return bool(TEST_MARK.search(method.block.head)) and (method.name not in public or key in secret)

    texts = {name: _without_comments(text) for name, text in texts.items()}
    texts = {
        name: cut(text, [(each.block.start, each.block.end) for each in members_of(text) if is_secret(each)])
        for name, text in texts.items()
    }
    while True:
        counts = Counter(word for text in texts.values() for word in _WORD.findall(text))
        unused = {
            name: [span for word, _, span in _helpers(text) if word in removed and counts[word] == 1]
            for name, text in texts.items()
        }
        if not any(unused.values()):
            break
        texts = {name: cut(text, unused[name]) for name, text in texts.items()}
    tables = {word for text in texts.values() for word, is_table, _ in _helpers(text) if is_table}
    tidy = {
        name: re.sub(r"\n{3,}", "\n\n", re.sub(r"(?m)(?<! ) +$", "", text)) for name, text in texts.items()
    }
    return tidy, sorted(tables & removed)


def _without_comments(text: str) -> str:
    pieces = code_and_strings(text, syntax_of("Test.java"))
    return "".join(" " if kind == "comment" else piece for kind, piece in pieces)


def _helpers(text: str) -> list[tuple[str, bool, tuple[int, int]]]:
    """The name and place of each field and each method that JUnit does not call, and if it is a table."""
    methods = [each for each in members_of(text) if each.name]
    outline = bare(text)
    for method in methods:
        outline = without(outline, method.block.opening + 1, method.block.end - 1)
    return [
        *((m.name, False, (m.block.start, m.block.end)) for m in methods if "@" not in m.block.head),
        *((field[2], bool(_TABLE.search(field[1])), field.span()) for field in _FIELD.finditer(outline)),
    ]

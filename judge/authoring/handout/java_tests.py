"""A JUnit file, cut down to its samples and what they use."""

import re
from collections import Counter

from judge.grade.bindings.junit import TEST_MARKS
from judge.model import Test
from judge.program.syntax import pieces, without
from judge.program.syntax.java import Declaration, members_of

_WORD = re.compile(r"[\w$]+")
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

    def is_secret(method: Declaration) -> bool:
        key = "$".join(owner.name for owner in method.owners) + f"#{method.name}"
        return bool(TEST_MARKS & method.modifiers) and (method.name not in public or key in secret)

    texts = {name: _without_comments(text) for name, text in texts.items()}
    texts = {
        name: cut(text, [(each.start, each.end) for each in members_of(text) if is_secret(each)])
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
    return "".join(" " if kind == "comment" else piece for kind, piece in pieces(text, "Test.java"))


def _helpers(text: str) -> list[tuple[str, bool, tuple[int, int]]]:
    """The name and place of each field and each method that JUnit does not call, and if it is a table."""
    return [
        (
            each.name,
            each.kind == "field" and bool(_TABLE.search(text, each.start, each.opening)),
            (each.start, each.end),
        )
        for each in members_of(text)
        if each.kind == "field" or not any(word.startswith("@") for word in each.modifiers)
    ]

"""The wording around an output's values, with the values blanked, as a question shows it."""

from collections.abc import Collection, Iterable, Sequence
from itertools import pairwise, takewhile

from judge.grade.checkers.items import Item
from judge.grade.checkers.wording import Key, Outputs, Value

FORM_WORDS = 12


def phrase_of(outputs: Outputs, test: int, varying: Sequence[Value] = ()) -> str:
    """From where the outputs' words first differ to the end of the line on which they last do."""
    items = outputs.items[test]
    places = [value.index for value in varying]
    start = min(
        places,
        default=outputs.opening
        if len(set(map(tuple, outputs.shapes))) > 1
        else outputs.start_of_clause(test),
    )
    last = max(places, default=max(start, len(items) - outputs.closing - 1))
    end = next((at for at in range(last, len(items)) if items[at].text == "\n"), len(items))
    return form_of(
        items[start:end], {v.index - start for v in outputs.values[test] if v.role == "echo"}
    ) or form_of(items[outputs.start_of_clause(test) : end])


def form_of(items: Sequence[Item], echoes: Iterable[int] = ()) -> str:
    blanks = set(echoes)
    words = [
        "_" if item.kind == "number" or at in blanks else str(item.key)
        for at, item in enumerate(items)
        if item.kind != "mark"
    ]
    words = words if len(words) <= FORM_WORDS else [*dict.fromkeys(words), "…"]
    return "".join(w if _is_spaceless(w) else f" {w} " for w in words).replace("  ", " ").strip()


def _is_spaceless(word: str) -> bool:
    return len(word) == 1 and word >= "\u0e00" and word.isalpha()


def label_of(items: Sequence[Item], value: Value, varying: Collection[int] = ()) -> str:
    """The word before it on its line."""
    before: list[Item] = []
    for at in reversed(range(max(0, value.index - 8), value.index)):
        item = items[at]
        if item.kind == "number" or item.text == "\n" or at in varying or (before and item.kind != "word"):
            break
        before += [item] * (item.kind == "word")
    return form_of(before[: 4 if before and _is_spaceless(before[0].text) else 2][::-1])


def marks_beside(items: Sequence[Item], index: int, step: int) -> list[str]:
    """Those that stand next to an item, on one side."""
    beside = (items[at] for at in range(index + step, len(items) if step > 0 else -1, step))
    return [item.text for item in takewhile(lambda item: item.kind in ("mark", "sign"), beside)]


def labels_of(items: Sequence[Item], values: Sequence[Value]) -> list[set[Key]]:
    ends = [-1, *(value.index for value in values[:6])]
    return [
        {item.key for item in items[max(a + 1, b - 5) : b] if item.kind == "word"} for a, b in pairwise(ends)
    ]

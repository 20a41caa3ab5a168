"""The words for two values that a unit test found unequal."""

from judge.support.messages import NOTHING, Message, joined


def unequal(text: str) -> Message:
    """A value without code is one that the test itself states."""
    code, value, other_code, other, path, here, there, said = (text.split("\x1d") + [""] * 8)[:8]
    if other_code:
        whole = Message("`{}` is {}, but `{}` is {}", code, value, other_code, other)
    else:
        whole = Message("`{}` is {}, but the test expects {}", code, value, other)
    if path:
        nothing = Message("no item")
        place = Message(
            "they first differ at {}, with {} against {}", path, here or nothing, there or nothing
        )
    else:
        place = Message("only one of them holds {}", here) if here else NOTHING
    is_none = value == "None" or (other == "None" and other_code.endswith(")"))
    hint = Message("a function gives None unless it returns a value with `return`") if is_none else NOTHING
    return joined([said.strip(), whole, place, hint])

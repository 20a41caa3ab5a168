"""YAML, read into a record.

Every scalar is kept as text until the record's type asks for a number, since YAML's own guesses turn the
board 012345670 into an octal number and the language code `no` into false.
"""

import re
from collections.abc import Collection
from pathlib import Path
from typing import TypeVar

from judge.support.errors import InputError
from judge.support.files import read_limited
from judge.support.messages import Message, outside
from judge.support.text import decode, printable
from judge.support.validation import validated

T = TypeVar("T")

MAX_BYTES = 64 << 20

# Slips that are hard to see, and that the parser reports as something else.
_SLIPS = {
    r"^ *[\w/-]+ *：": Message("has a full-width colon"),
    r"^```": Message("is a Markdown fence"),
    r"^ *\t": Message("is indented with a tab"),
    r"^ *[\xa0\u3000]": Message("is indented with a no-break or full-width space"),
    r"^ *[a-z_]+:[\w\xa0]": Message("lacks a plain space after its colon"),
}


def read_yaml(path: Path, kind: type[T]) -> T:
    return parse_yaml(read_limited(path, MAX_BYTES), kind, str(path))


def parse_yaml(content: bytes, kind: type[T], where: str, *, only: Collection[str] = ()) -> T:
    """An empty file is an empty mapping, and a key without a value is as good as absent.

    `where` starts the message of an error. With `only`, every other key below the top level is passed over
    unbuilt, for a large file of which little matters.
    """
    import yaml

    from judge.support.yamlfile.composer import Composer

    text = decode(content)
    try:
        return validated(Composer(text, where, only).document(), kind, where)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        fault = Message("{}: line {}: {}", where, line, outside(printable(str(error.problem)[:300])))
    except (yaml.YAMLError, UnicodeError):
        fault = Message("{}: holds a control character, so it is not YAML", where)
    except InputError as error:
        fault = error.message
    for pattern, slip in _SLIPS.items():
        if match := re.search(pattern, text, re.M):
            raise InputError("{} (line {} {})", fault, text.count("\n", 0, match.start()) + 1, slip)
    raise InputError(fault)

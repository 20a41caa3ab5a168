"""Points each `#include` at the file that an IDE would have found.

An IDE knows the project's header folders, and on Windows neither letter case nor the kind of slash matters.
"""

import posixpath
import re
from collections import defaultdict
from collections.abc import Mapping

from judge.program.syntax.c import with_headers
from judge.support.text import common_length

_SYSTEM_HEADER = re.compile(
    r"""\w+ | (?:sys|bits|ext|tr1|linux|arpa|netinet)/.+
    | (?: assert|complex|ctype|errno|fcntl|fenv|float|inttypes|iso646|limits|locale|malloc|math|memory
        | pthread|setjmp|signal|std(?:arg|bool|def|int|io|lib)|strings?|time|unistd|wchar|wctype )\.h""",
    re.VERBOSE,
)
_STAND_INS = "judge-headers/"
_MOST_NAMESAKES = 20  # among more, none is the obvious one


class Includes:
    def __init__(self, names: Mapping[str, str], stand_ins: Mapping[str, str]) -> None:
        """`names` gives each file of the project the name under which the compiler will see it."""
        self.included: set[str] = set()  # by their names in the project
        self.added: dict[str, bytes] = {}
        self._names = names
        self._stand_ins = stand_ins
        self._namesakes: defaultdict[str, list[str]] = defaultdict(list)
        for name in names:
            self._namesakes[posixpath.basename(name).lower()].append(name)

    def resolved(self, name: str, text: str) -> str:
        """The text of the file `name`, with every line where it was."""
        return with_headers(text, lambda written: self._header(name, written))

    def _header(self, includer: str, written: str) -> str:
        wanted = re.sub(r"[\\/]+", "/", written[1:-1])
        folder, quoted = posixpath.dirname(includer), written[0] == '"'
        system = _SYSTEM_HEADER.fullmatch(wanted.lower())
        beside = posixpath.normpath(posixpath.join(folder, wanted))
        if quoted and beside in self._names:
            found = beside
        elif system and not quoted:
            found = ""
        else:
            found = self._elsewhere(includer, wanted, is_system=bool(system))
        if found:
            self.included.add(found)
            path = self._names[found]
        elif wanted.lower() in self._stand_ins:
            path = _STAND_INS + wanted.lower()
            self.added = {_STAND_INS + name: text.encode() for name, text in self._stand_ins.items()}
        else:
            return written[0] + (wanted.lower() if system else wanted) + written[-1]
        return f'"{posixpath.relpath("/" + path, "/" + posixpath.dirname(self._names[includer]))}"'

    def _elsewhere(self, includer: str, wanted: str, *, is_system: bool) -> str:
        """The file whose path ends most like `wanted`, and of those the nearest. Empty if two are as good."""
        ranked = defaultdict(list)
        namesakes = self._namesakes.get(posixpath.basename(wanted).lower(), [])
        for name in namesakes if len(namesakes) <= _MOST_NAMESAKES else ():
            exact = f"/{name}".endswith(f"/{wanted}")
            # A student's String.h may itself include the system's "string.h".
            shadows = is_system and not exact and (wanted.islower() or "/" in wanted)
            if name != includer and not shadows:
                tail = common_length(name.lower().split("/")[::-1], wanted.lower().split("/")[::-1])
                nearness = common_length(name.split("/")[:-1], includer.split("/")[:-1])
                ranked[tail, nearness, exact].append(name)
        best = ranked[max(ranked)] if ranked else []
        return best[0] if len(best) == 1 else ""

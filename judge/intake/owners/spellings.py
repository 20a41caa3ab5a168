"""One id for a student who spells it differently from one file's name to the next."""

import re
import unicodedata

_COPY = re.compile(r"[ _-]*(\(\d\d?\)|(?<=[ _-])[Cc]opy( \d\d?)?|副本)+$")
_STUDENT_NUMBER = re.compile(r"\d{4}")
_WORD = re.compile(r"\d+|[^\W\d_]+")


def split_copy_mark(name: str) -> tuple[str, str]:
    """Parts a name from what a browser or file manager adds to a second file, such as "(1)"."""
    mark = _COPY.search(name, max(1, len(name) - 30))
    return (name[: mark.start()], mark[0]) if mark else (name, "")


class Spellings:
    def __init__(self, one_file_each: bool) -> None:
        self._one_file_each = one_file_each
        self._first: dict[tuple[str, ...], str] = {}

    def student(self, name: str, copy_mark: str) -> str:
        """Without a student number, a second file of one name may be a namesake's, and stays apart."""
        if not _STUDENT_NUMBER.search(name):
            name += copy_mark
            if self._one_file_each:
                return name
        words = tuple(_WORD.findall(unicodedata.normalize("NFKC", name).casefold()))
        return self._first.setdefault(words, name) if words else name

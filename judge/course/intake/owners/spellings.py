"""One id for a student who spells it differently from one file's name to the next."""

import re
import unicodedata

from judge.course.intake.matching import ProblemMatcher

_COPY = re.compile(r"[ _-]*(\(\d\d?\)|(?<=[ _-])[Cc]opy( \d\d?)?|副本)+$")
_STUDENT_NUMBER = re.compile(r"\d{4,}")
_WORD = re.compile(r"\d+|[^\s\d!-/:-@\[-`{-~、。·—]+")  # \w would drop combining marks

_Words = tuple[str, ...]


def unify(labels: list[str], matcher: ProblemMatcher | None) -> list[str]:
    """The id for each file's name. With a `matcher`, a name may also say which problem it is for."""
    names = [_student(label, matcher) for label in labels]
    # Without a student number, a second file for the same problem may be a namesake's.
    keys = [_words(name) if matcher or _STUDENT_NUMBER.search(name) else (name,) for name in names]
    first = dict(zip(reversed(keys), reversed(names), strict=True))
    by_number: dict[_Words, list[_Words]] = {}
    for key in dict.fromkeys(keys):
        if numbers := tuple(word for word in key if word.isdigit() and _STUDENT_NUMBER.match(word)):
            by_number.setdefault(numbers, []).append(key)
    for spellings in by_number.values():
        # 20260001 is 20260001_ann, but a number that goes with several names is a class's or a year.
        spellings.sort(key=len)
        # With one file each, student1220 and other-student1220 are two people.
        may_be_one = matcher or all(map(str.isdigit, spellings[0]))
        if may_be_one and all(set(key) <= set(spellings[-1]) for key in spellings):
            first |= dict.fromkeys(spellings, first[spellings[0]])
    return [first[key] if key else name for key, name in zip(keys, names, strict=True)]


def _student(label: str, matcher: ProblemMatcher | None) -> str:
    """A browser or a file manager adds a mark such as "(1)" to a second file."""
    mark = _COPY.search(label, max(1, len(label) - 30))
    name = label[: mark.start()] if mark else label
    if matcher and matcher.named(name):
        name = matcher.without_problem(name)
    return name + mark[0] if mark and name and not _STUDENT_NUMBER.search(name) else name


def _words(name: str) -> _Words:
    return tuple(_WORD.findall(unicodedata.normalize("NFKC", name).casefold()))

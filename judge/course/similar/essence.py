"""The statements that do a program's work: no unused function, no dead statement, only `while` loops."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import compress

from judge.course.similar.instructions import Instruction, Parsed
from judge.course.similar.loops import with_while_loops

# The language calls these itself.
_CALLED_FROM_OUTSIDE = frozenset(
    [
        "main",
        "run",
        "compareTo",
        "compare",
        "toString",
        "equals",
        "hashCode",
        "cmp",
        "partial_cmp",
        "fmt",
        "Len",
        "Less",
        "Swap",
        "Push",
        "Pop",
    ]
)
_ASSIGNMENTS = frozenset(["=", "+=", "-=", "*=", "/=", "%=", "^=", "|=", "&="])
_STEPS = ["++"], ["--"], ["+=", "1"], ["-=", "1"]
_PASCAL_STEPS = ["inc", "("], ["dec", "("]
_IN_DECLARATIONS = frozenset(["[", "*", "&", ",", "<", ">>"])
_NOT_A_HEADER = frozenset(["loop", "if", "catch", "return", "try"])
_LEAST_USED_WORDS = 60  # with fewer, the program is a library whose `main` only tries it
_DIGITS = "0123456789"
_IN_TABLES = frozenset(["", *",:-[{"])
_TABLE = 6  # constants
_DEAD_CHAIN = 3  # how far to follow values that feed only dead statements


def essence(parsed: Parsed, whole: bool = False) -> tuple[list[Instruction], set[str]]:
    """The statements, and the names of the functions that the program defines. `whole` keeps what is idle."""
    statements = list(_without_tables(_plainly(parsed.statements, parsed.names)))
    owners = _owners(statements, parsed.names)
    if whole:
        return [s for s in statements if not _only_declares(s, parsed.names)], set(owners)
    used = list(compress(statements, _used(statements, owners)))
    has_start = "main" in parsed.names or any(s.words[0] == "def" for s in statements)
    if has_start and sum(len(statement.words) for statement in used) >= _LEAST_USED_WORDS:
        statements = used
    statements = [statement for statement in statements if not _only_declares(statement, parsed.names)]
    for _ in range(_DEAD_CHAIN):
        count = len(statements)
        if len(statements := _without_dead(statements)) == count:
            break
    return statements, set(owners)


def is_prescribed(name: str) -> bool:
    return name in _CALLED_FROM_OUTSIDE or name.startswith("__")


def _plainly(statements: list[Instruction], names: set[str]) -> Iterator[Instruction]:
    """Counting by one is left out, since `for` and `while` do it in different places."""
    for statement in _without_unreachable(with_while_loops(statements)):
        words = statement.words
        if len(words) > 4 and words[1] == "=" and words[0] == words[2] and words[3] + "=" in _ASSIGNMENTS:
            words[1:4] = [words[3] + "="]
        if words[1:] in _STEPS or words[:-1] in _STEPS or (words[:2] in _PASCAL_STEPS and len(words) == 3):
            continue
        if len(words) > 2 and words[0] in names and words[1] in names and "." not in statement.shape[:2]:
            del words[0]  # a type
        yield statement


def _without_tables(statements: Iterable[Instruction]) -> Iterator[Instruction]:
    """Constants, such as the primes, are the same whoever lists them."""
    forms: list[list[str]] = []
    for statement in statements:
        starts = _DIGITS if "(" in statement.words else f'"{_DIGITS}'  # the text in a call is its author's
        form = ["" if word[0] in starts else word for word in statement.words]
        if "" in form:
            forms.append(form)
            constants, others = form.count(""), sum(word not in _IN_TABLES for word in form)
            # A table is one statement, or has one or two for each entry.
            if (
                not others
                or constants >= max(_TABLE, 2 * others)
                or forms[-2 * _TABLE :].count(form) >= _TABLE
            ):
                continue
        yield statement


def _without_unreachable(statements: Iterable[Instruction]) -> Iterator[Instruction]:
    never = None
    for statement in statements:
        if never and statement.file == never.file and statement.depth > never.depth:
            continue
        never = statement if statement.words in (["if", "0"], ["loop", "0"]) else None
        if not never:
            yield statement


def _owners(statements: list[Instruction], names: set[str]) -> list[str]:
    """For each statement, the function or macro that it is part of, or "" outside of any."""
    owners = []
    owner, header = "", None
    for statement in statements:
        if header is None or statement.depth <= header.depth or statement.file != header.file:
            owner = _defined(statement, names)
            header = statement if owner else None
        statement.function = owner
        owners.append(owner)
    return owners


def _defined(statement: Instruction, names: set[str]) -> str:
    words = statement.words
    if words[0] == "def" or words[:2] == ["#", "define"]:
        if "(" in words[:8] and words[0] == "def":
            return words[words.index("(") - 1]
        return next((word for word in words[1:3] if word in names), "")
    if statement.opens_block and "(" in words and words[0] not in _NOT_A_HEADER:
        before = words[: words.index("(")]
        if before and not {"=", "operator"} & set(before) and not {"=>", "->", "def"} & set(statement.shape):
            return before[-1]
    return ""


def _used(statements: list[Instruction], owners: list[str]) -> list[bool]:
    mentions: dict[str, set[str]] = defaultdict(set)
    for statement, owner in zip(statements, owners, strict=True):
        mentions[owner].update(statement.words)
    waiting = [name for name in mentions if not name or is_prescribed(name)]
    reached = set(waiting)
    while waiting:
        found = {name for name in mentions[waiting.pop()] if name in mentions} - reached
        reached |= found
        waiting += found
    return [owner in reached for owner in owners]


def _only_declares(statement: Instruction, names: set[str]) -> bool:
    words = statement.words
    compares = len(words) == 3 and words[1] == "<"
    reads_input = ">>" in words and "<" not in words
    return not (compares or reads_input) and all(word in names or word in _IN_DECLARATIONS for word in words)


def _without_dead(statements: list[Instruction]) -> list[Instruction]:
    """Drops each assignment to a name that nothing else reads."""
    read: set[str] = set()
    targets = []
    for statement in statements:
        words = statement.words
        target = words[0] if len(words) > 1 and words[1] in _ASSIGNMENTS else ""
        read.update(word for word in words if word != target)
        targets.append(target)
    read.discard("_")
    return [s for s, target in zip(statements, targets, strict=True) if not target or target in read]

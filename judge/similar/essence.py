"""The statements that do a program's work: no unused function, no dead statement, only `while` loops."""

from collections import defaultdict
from itertools import compress

from judge.similar.statements import Parsed, Statement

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
_IN_DECLARATIONS = frozenset(["[", "*", "&", ",", "<", ">>"])
_NOT_A_HEADER = frozenset(["loop", "if", "catch", "return", "try"])
_LEAST_USED_WORDS = 60  # with fewer, the program is a library whose `main` only tries it
_DEAD_CHAIN = 3  # how far to follow values that feed only dead statements


def essence(parsed: Parsed, whole: bool = False) -> tuple[list[Statement], set[str]]:
    """The statements, and the names of the functions that the program defines. `whole` keeps what is idle."""
    statements = _plainly(parsed.statements, parsed.names)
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


def _plainly(statements: list[Statement], names: set[str]) -> list[Statement]:
    """`for (a; b; c)` becomes `a; while (b)`. Counting by one, which the two place differently, goes."""
    plain = []
    before_condition = False
    for statement in statements:
        words = statement.words
        if words[0] == "loop" and "=" in words[1:3] and "<" not in words and statement.shape[0] == "loop":
            del words[0], statement.shape[0]
            before_condition = True
        elif words == ["loop"]:
            before_condition = True
            continue
        elif before_condition:
            words.insert(0, "loop")
            statement.shape.insert(0, "loop")
            before_condition = False
        if len(words) > 4 and words[1] == "=" and words[0] == words[2] and words[3] + "=" in _ASSIGNMENTS:
            words[1:4] = [words[3] + "="]
        if words[1:] in (["++"], ["--"], ["+=", "1"], ["-=", "1"]) or words[:-1] in (["++"], ["--"]):
            continue
        if len(words) > 2 and words[0] in names and words[1] in names and "." not in statement.shape[:2]:
            del words[0]  # a type
        plain.append(statement)
    return plain


def _owners(statements: list[Statement], names: set[str]) -> list[str]:
    """For each statement, the function or macro that it is part of, or "" outside of any."""
    owners = []
    owner, header = "", None
    for statement in statements:
        if header is None or statement.depth <= header.depth or statement.file != header.file:
            owner = _defined(statement, names)
            header = statement if owner else None
        owners.append(owner)
    return owners


def _defined(statement: Statement, names: set[str]) -> str:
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


def _used(statements: list[Statement], owners: list[str]) -> list[bool]:
    mentions: dict[str, set[str]] = defaultdict(set)
    for statement, owner in zip(statements, owners, strict=True):
        mentions[owner].update(statement.words)
    waiting = [name for name in mentions if not name or name in _CALLED_FROM_OUTSIDE or name.startswith("__")]
    reached = set(waiting)
    while waiting:
        found = {name for name in mentions[waiting.pop()] if name in mentions} - reached
        reached |= found
        waiting += found
    return [owner in reached for owner in owners]


def _only_declares(statement: Statement, names: set[str]) -> bool:
    words = statement.words
    compares = len(words) == 3 and words[1] == "<"
    reads_input = ">>" in words and "<" not in words
    return not (compares or reads_input) and all(word in names or word in _IN_DECLARATIONS for word in words)


def _without_dead(statements: list[Statement]) -> list[Statement]:
    """Drops each assignment, free of calls, to a name that nothing reads."""
    read: set[str] = set()
    targets = []
    for statement in statements:
        words = statement.words
        if len(words) > 1 and words[1] in _ASSIGNMENTS and "(" not in words:
            read.update(word for word in words[2:] if word != words[0])
            targets.append(words[0])
        else:
            read.update(words[1:] if words[1:2] == ["="] else words)
            targets.append("")
    return [s for s, target in zip(statements, targets, strict=True) if not target or target in read]

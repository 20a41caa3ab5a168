"""Finds where a student's code reaches for what tests it. The teacher decides whether that was fair."""

import ast
import posixpath
import re
import warnings
from collections.abc import Iterator, Mapping

from judge.model import Harness, Problem
from judge.program.syntax import bare, pieces
from judge.support.filenames import suffix
from judge.support.files import read_tree
from judge.support.messages import Message
from judge.support.text import decode, printable

_FRAMEWORK, _FILES, _INSIDES = "framework", "files", "insides"
# On a Python name with all that it is reached through, as in `sys._getframe`. A trailing = is an assignment.
_PYTHON = {
    _FRAMEWORK: (
        r"(?:_?pytest\w*|pluggy|unittest|mock|gradescope_utils|conftest|judge_\w+|__main__)\b"
        r"|.*\.assert[A-Z]\w*=$"
    ),
    _FILES: r"os\.(?:listdir|scandir|f?walk)\b|glob\.|linecache\.|inspect\.getsource|.*\.(?:iterdir|r?glob)$",
    _INSIDES: (
        r"sys\.(?:_getframe|_current_frames|modules|meta_path|set(?:trace|profile)|monitoring|addaudithook)\b"
        r"|inspect\.(?:stack|trace|currentframe|getouterframes)\b|traceback\.(?:walk|extract|format)_stack"
        r"|gc\.get_(?:objects|referrers)|ctypes\.(?:pythonapi|cast|memmove|string_at|CDLL)"
        r"|(?:os|posix)\.(?:p?write|pread|fdopen|dup2|ftruncate)\b|builtins(?:\..*=|\.__dict__.*)?$|__builtins__"
        r"|.*\.(?:f_back|f_locals|f_globals|tb_frame|__globals__)\b|.*\.__code__=$"
    ),
}
# What a student's own tests, left in the file, use.
_HARMLESS = re.compile(
    r"unittest\.(?:main|skip\w*)$|pytest\.(?:main|raises|approx|fixture|param|mark[\w.]*)$"
)
_COMPILED = {
    _FRAMEWORK: r"\borg\s*\.\s*(?:junit|assertj|opentest4j)\b|\bJudge(?:JUnit|Call|Guards|Marks)",
    _INSIDES: (
        r"\b(?:(?:try)?[sS]etAccessible|getDeclared(?:Field|Method)s?|newProxyInstance|privateLookupIn|StackWalker"
        r"|getAllStackTraces|set\w+AssertionStatus|dlsym|mprotect|__builtin_(?:return|frame)_address)\b"
        r"|\bClass\s*\.\s*forName\b|\bjudge_marked|\bsun\s*\.\s*misc\b|\)\s*\.\s*getStackTrace\b"
    ),
}
_SHOWN_CHARACTERS = 80

Reach = tuple[str, str, int]  # the kind, what is named, and the line


def reaches(files: Mapping[str, bytes], harness: Harness, problem: Problem) -> list[Message]:
    """One question for each kind, with its first line. What the solution or the starter uses is free."""
    tests = set(map(posixpath.basename, harness.test_files)) - {"", *harness.hand_in}
    tests |= {name.removesuffix(".java") + ".class" for name in tests if name.endswith(".java")}
    found = [(file, *each) for file, data in files.items() for each in _reaches_in(file, data, tests)]
    if not found:
        return []
    own = [*(each.path for each in problem.solutions[:1]), *filter(None, [problem.starter])]
    given = (item for path in own for item in read_tree(path).items())
    free = {(kind, named) for file, data in given for kind, named, _ in _reaches_in(file, data, tests)}
    questions = {}
    for file, kind, named, line in sorted(found, key=lambda each: (each[0], each[3]), reverse=True):
        if (kind, named) not in free:
            code = _text(files[file]).split("\n")[line - 1].strip()[:_SHOWN_CHARACTERS]
            questions[kind] = Message("{}, line {}: {}", printable(file), line, printable(code))
    return [_question(kind, questions[kind]) for kind in sorted(questions)]


def _question(kind: str, place: Message) -> Message:
    if kind == _FRAMEWORK:
        return Message("the program reaches for the framework that tests it: {}", place)
    if kind == _FILES:
        return Message("the program may be looking for the files of its tests: {}", place)
    return Message("the program reaches into the process that tests it: {}", place)


def _text(data: bytes) -> str:
    return re.sub(r"\r\n?", "\n", decode(data))


def _reaches_in(file: str, data: bytes, tests: set[str]) -> Iterator[Reach]:
    is_python = suffix(file) in (".py", ".py3", ".pyw", ".ipynb")
    return _in_python(_text(data), tests) if is_python else _in_compiled(_text(data), file, tests)


def _in_string(text: str, line: int, tests: set[str]) -> Iterator[Reach]:
    if posixpath.basename(text) in tests or re.search(r"\bjudge_\w+\.py", text):
        yield _FILES, text, line
    elif text.startswith(("/proc/self/", "/dev/fd/")):
        yield _INSIDES, text, line


def _in_compiled(text: str, file: str, tests: set[str]) -> Iterator[Reach]:
    code, line = bare(text, file), 1
    for kind, pattern in _COMPILED.items():
        first = {seen[0]: seen.start() for seen in reversed(list(re.finditer(pattern, code)))}
        yield from ((kind, named, code.count("\n", 0, at) + 1) for named, at in first.items())
    for kind, piece in pieces(text, file):
        if kind not in ("code", "comment"):
            yield from _in_string(piece.strip("\"'"), line, tests)
        line += piece.count("\n")


def _in_python(text: str, tests: set[str]) -> Iterator[Reach]:
    try:
        with warnings.catch_warnings(action="ignore"):
            tree = ast.parse(text)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return  # then it does not run either
    nodes = [
        node for statement in tree.body if not _is_for_scripts(statement) for node in ast.walk(statement)
    ]
    imported = _imported(nodes)
    modules = {name.removesuffix(".py") for name in tests}
    inner = {id(node.value) for node in nodes if isinstance(node, ast.Attribute)}
    bases = {id(base) for node in nodes if isinstance(node, ast.ClassDef) for base in node.bases}
    for node in nodes:
        if isinstance(node, ast.Constant) and isinstance(node.value, str):
            yield from _in_string(node.value, node.lineno, tests)
        elif isinstance(node, ast.ImportFrom) and node.names[0].name == "*":
            yield from _in_name(node.module or "", node.lineno, modules)
        elif isinstance(node, ast.Name | ast.Attribute | ast.Call) and id(node) not in inner:
            name = _dotted(node, imported)
            if name and not (name == "unittest.TestCase" and id(node) in bases):
                is_assigned = isinstance(node, ast.Attribute) and not isinstance(node.ctx, ast.Load)
                yield from _in_name(name + "=" * is_assigned, node.lineno, modules)


def _in_name(name: str, line: int, test_modules: set[str]) -> Iterator[Reach]:
    if name.partition(".")[0] in test_modules:
        yield _FILES, name, line
    for kind, pattern in _PYTHON.items():
        if (seen := re.match(pattern, name)) and not _HARMLESS.match(name):
            yield kind, "" if kind == _FILES else seen[0], line  # one way to list a folder frees them all


def _is_for_scripts(statement: ast.stmt) -> bool:
    """The judge imports the module, so that block is never run."""
    if not (isinstance(statement, ast.If) and not statement.orelse):
        return False
    match statement.test:
        case ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")]):
            return True
    return False


def _imported(nodes: list[ast.AST]) -> dict[str, str]:
    """What each imported name stands for."""
    names = {"__builtins__": "__builtins__"}
    for node in nodes:
        if isinstance(node, ast.Import):
            tops = ((each, each.name.partition(".")[0]) for each in node.names)
            names |= {each.asname or top: each.name if each.asname else top for each, top in tops}
        elif isinstance(node, ast.ImportFrom):
            names |= {each.asname or each.name: f"{node.module}.{each.name}" for each in node.names}
    return names


def _dotted(node: ast.expr, imported: Mapping[str, str]) -> str:
    """It begins with a dot unless it begins with a module."""
    attributes = []
    while isinstance(node, ast.Attribute):
        attributes.append(node.attr)
        node = node.value
    match node:
        case ast.Name(name):
            start = imported.get(name, "")
        case ast.Call(ast.Name("__import__" | "import_module") | ast.Attribute(attr="import_module")):
            start = next((str(each.value) for each in node.args[:1] if isinstance(each, ast.Constant)), "")
        case _:
            start = ""
    return ".".join([start, *reversed(attributes)])

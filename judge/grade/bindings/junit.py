"""JUnit: its libraries, the tests in a teacher's file, and that file's methods that do not compile."""

import json
import os
import re
import textwrap
import zipfile
from collections.abc import Iterable, Mapping
from contextlib import suppress
from functools import cache
from pathlib import Path, PurePosixPath

from msgspec.structs import replace

from judge.model import Harness, Test
from judge.program.build.staging import bytes_of, text_of
from judge.program.languages import Language
from judge.program.syntax import bare
from judge.program.syntax.java import Declaration, members_of, types_in
from judge.support.errors import CannotJudge

RUNNER = "JudgeJUnit.java"
PACKAGES = (["org", "junit"], ["org", "hamcrest"], ["org", "opentest4j"])
_FOLDER = "/usr/share/java"
_JUNIT_5 = """junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons
    junit-platform-engine junit-platform-launcher opentest4j apiguardian-api univocity-parsers"""
_JUNIT_4 = "junit-vintage-engine junit4 hamcrest"
_USES_JUNIT_4 = re.compile(rb"\borg\.(?:junit\.[A-Z*]|hamcrest)")
TEST_MARKS = {"@Test", "@ParameterizedTest", "@RepeatedTest", "@TestFactory", "@TestTemplate"}
_DISABLED = {"@Disabled", "@Ignore"}
_WILDCARD = re.compile(r"\bimport\s+(org\.[\w.]+)\.\*\s*;")
_ERROR = re.compile(r"(?:.*/)?([^/\n]+)\.java:(\d+): error: (.*)")


def with_libraries(language: Language, texts: Iterable[bytes]) -> Language:
    old = any(map(_USES_JUNIT_4.search, texts))
    folder = Path(os.environ.get("JUDGE_JUNIT") or _FOLDER).absolute()
    names = (f"{_JUNIT_5} {_JUNIT_4}" if old else _JUNIT_5).split()
    jars = [_jar(folder, name) for name in names]
    path = ":".join(jars)
    return replace(
        language,
        key=f"{language.key}+junit{4 if old else 5}",
        reads=(*language.reads, *jars),
        compile=(*language.compile, "-cp", path),
        run=tuple(f"{path}:{word}" if word == "classes" else word for word in language.run),
    )


def _jar(folder: Path, name: str) -> str:
    found = [*folder.glob(f"{name}.jar"), *folder.glob("junit-platform-console-standalone-*.jar")]
    if not found:
        raise CannotJudge("JUnit is needed, and {} has no {}.jar: sudo apt install junit5", folder, name)
    return str(found[0].resolve())


def imports_of(names: set[str], text: str, language: Language) -> dict[str, str]:
    """By name, an import for each that the text takes from JUnit's jars by a wildcard."""
    code, jars = bare(text, "A.java"), [path for path in language.reads if path.endswith(".jar")]
    return {
        name: f"import {package}.{name}; "
        for name in sorted(names)
        for package in _WILDCARD.findall(code)
        if (compiled := _class_file(f"{package}.{name}", *jars))
        # Without its @, an `Order` or a `Tag` is the student's.
        if b"java/lang/annotation/Annotation" not in compiled or re.search(rf"@{name}\b", code)
    }


def with_imports(text: str, imports: Iterable[str]) -> str:
    at = seen.start() if (seen := _WILDCARD.search(bare(text, "A.java"))) else 0
    return text[:at] + "".join(imports) + text[at:]


@cache
def _class_file(name: str, *jars: str) -> bytes:
    for jar in jars:
        with zipfile.ZipFile(jar) as archive, suppress(KeyError):
            return archive.read(name.replace(".", "/") + ".class")
    return b""


def tests_in(harness: Harness) -> list[Test]:
    """One for each test method, whatever number of times it is run."""
    texts = {name: text_of(data) for name, data in harness.files.items() if name.endswith(".java")}
    methods = [(each, text) for text in texts.values() for each in members_of(text) if _is_test(each)]
    own = {each.owners for each, text in methods if text is texts[harness.entry]}
    own |= {(each,) for each in types_in(texts[harness.entry]).values()}
    types = {name: each for text in texts.values() for name, each in types_in(text).items()}
    has_several = len(types_in(texts[harness.entry])) > 1
    tests = {}
    for owners in sorted(own, key=lambda owners: owners[-1].start):
        names, base = [owner.name for owner in owners], owners[-1].base
        if "abstract" in owners[-1].modifiers or any(_DISABLED & owner.modifiers for owner in owners):
            continue
        bases: list[str] = []
        while base in types and base not in bases:
            bases.append(base)
            base = types[base].base
        for each, text in methods:
            if each.owners == owners or (len(each.owners) == 1 and each.owners[0].name in bases):
                name = "::".join([*(names if has_several else names[1:]), each.name])
                key = f"{'$'.join(names)}#{each.name}"
                tests[name] = Test(name, _shown(each, text), b"", selector=key)
    return list(tests.values())


def _is_test(member: Declaration) -> bool:
    return bool(member.owners and TEST_MARKS & member.modifiers) and not _DISABLED & member.modifiers


def _shown(member: Declaration, text: str) -> bytes:
    """From the line with its name."""
    start = max(text.rfind("\n", 0, member.named_at) + 1, member.start)
    return bytes_of(textwrap.dedent(text[start : member.end]) + "\n")


def stubbed(files: dict[str, bytes], errors: Mapping[str, str]) -> dict[str, bytes]:
    """`errors` are javac's, each with the name that it misses. A method that holds one throws it instead."""
    changed = dict(files)
    for file, data in files.items():
        text = text_of(data)
        stems = {PurePosixPath(file).stem, *types_in(text)} if file.endswith(".java") else set()
        lines = [
            (int(seen[2]), f"missing:{name}" if name else f"unfit:{seen[3]}")
            for error, name in errors.items()
            if (seen := _ERROR.match(error)) and seen[1] in stems
        ]
        rows = text.split("\n")
        for line, _ in lines:  # then only the methods that use what it names fail
            rows[line - 1] = re.sub(r"\bimport\s[\w$.*\s]+;", "", rows[line - 1])
        if (without_imports := "\n".join(rows)) != text:
            changed[file] = bytes_of(text := without_imports)
        for member in reversed(members_of(text) if lines else []):
            start, end = member.opening, member.end
            first, last = text.count("\n", 0, start) + 1, text.count("\n", 0, end) + 1
            why = next((why for line, why in lines if first <= line <= last), "")
            if why and member.kind == "method":
                body = f"{{ throw new LinkageError({json.dumps(why)}); " + "\n" * (last - first) + "}"
                changed[file] = bytes_of(text := text[:start] + body + text[end:])
    return changed

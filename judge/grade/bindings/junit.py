"""JUnit: its libraries, the tests in a teacher's files, and their methods that do not compile."""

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
from judge.program.languages.class_path import with_class_path
from judge.program.syntax import bare, without
from judge.program.syntax.java import TEST_MARKS, Declaration, members_of, package_of, types_in
from judge.program.syntax.trees import text_at, tree_of, walk
from judge.support.errors import CannotJudge

RUNNER, GUARDS = "JudgeJUnit.java", "JudgeGuards.java"
PACKAGES = (["org", "junit"], ["org", "hamcrest"], ["org", "opentest4j"])
_LIBRARY_IMPORT = re.compile(r"\bimport\s+(?:static\s+)?((?:org|com|net|io)\.[\w.]*?)\.(?:[A-Z]|\*)")
_OF_THE_JDK = ("org.w3c.", "org.xml.", "org.ietf.", "com.sun.")
_FOLDER = "/usr/share/java"
_JUNIT_5 = """junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-platform-commons
    junit-platform-engine junit-platform-launcher opentest4j apiguardian-api univocity-parsers"""
_JUNIT_4 = "junit-vintage-engine junit4 hamcrest"
_USES_JUNIT_4 = re.compile(rb"\borg\.(?:junit\.[A-Z*]|hamcrest)")
_DISABLED = {"@Disabled", "@Ignore"}
_WILDCARD = re.compile(r"\bimport\s+(org\.[\w.]+)\.\*\s*;")
_ERROR = re.compile(r"(?:.*/)?([^/\n]+)\.java:(\d+): error: (.*)")


def with_libraries(language: Language, texts: Iterable[bytes]) -> Language:
    old = any(map(_USES_JUNIT_4.search, texts))
    folder = Path(os.environ.get("JUDGE_JUNIT") or _FOLDER).absolute()
    names = (f"{_JUNIT_5} {_JUNIT_4}" if old else _JUNIT_5).split()
    language = with_class_path(language, [_jar(folder, name) for name in names])
    return replace(language, run=(language.run[0], "-ea", *language.run[1:]))  # as Maven and Gradle do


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


def packages_in(jars: Iterable[Path | str]) -> set[str]:
    packages = set()
    for jar in jars:
        with zipfile.ZipFile(jar) as archive:
            classes = (name for name in archive.namelist() if name.endswith(".class"))
            packages |= {name.rpartition("/")[0].replace("/", ".") for name in classes}
    return packages


def absent_library(harness: Harness, models: Iterable[bytes], jars: Iterable[Path | str]) -> str:
    """A package that the tests import, and that is neither in a jar nor the teacher's nor a student's."""
    texts = [text_of(data) for name, data in harness.files.items() if name.endswith(".java")]
    own = {package_of(text) for text in (*texts, *map(text_of, models))} | packages_in(jars)
    code = "\n".join(bare(text, "A.java") for text in texts)
    students = "|".join([*(re.escape(PurePosixPath(name).stem) for name in harness.hand_in), r"\*"])
    own.update(re.findall(rf"\bimport\s+(?:static\s+)?([a-z\d_.]+)\.(?:{students})[\s.;]", code))
    named = _LIBRARY_IMPORT.findall(code)
    if not (harness.hand_in or models):  # nothing says where the students' classes are
        named = [package for package in named if package.startswith("org.")]
    return next((p for p in named if p not in own and not f"{p}.".startswith(_OF_THE_JDK)), "")


def tests_in(harness: Harness) -> list[Test]:
    """One for each test method, whatever number of times it is run."""
    texts = {name: text_of(data) for name, data in harness.files.items() if name.endswith(".java")}
    methods = [(each, file) for file, text in texts.items() for each in members_of(text) if _is_test(each)]
    types = {name: each for text in texts.values() for name, each in types_in(text).items()}
    has_several = sum(len(types_in(texts[file])) for file in harness.test_files) > 1
    tests: dict[str, Test] = {}
    for home in harness.test_files:
        own = {each.owners for each, file in methods if file == home}
        own |= {(each,) for each in types_in(texts[home]).values()}
        package = package_of(texts[home])
        for owners in sorted(own, key=lambda owners: owners[-1].start):
            names, bases = [owner.name for owner in owners], list(owners[-1].bases)
            if "abstract" in owners[-1].modifiers or any(_DISABLED & owner.modifiers for owner in owners):
                continue
            for base in bases:
                bases += [each for each in types[base].bases if each not in bases] if base in types else []
            for each, file in methods:
                is_own = file == home and each.owners == owners
                if is_own or (len(each.owners) == 1 and each.owners[0].name in bases):
                    name = "::".join([*(names if has_several else names[1:]), each.name])
                    name = f"{package}.{name}" if name in tests and tests[name].suite_file != home else name
                    key = f"{package}.{'$'.join(names)}#{each.name}".lstrip(".")
                    tests[name] = Test(name, _shown(each, texts[file]), b"", selector=key, suite_file=home)
    return list(tests.values())


def _is_test(member: Declaration) -> bool:
    return bool(member.owners and TEST_MARKS & member.modifiers) and not _DISABLED & member.modifiers


def _shown(member: Declaration, text: str) -> bytes:
    """From the line with its name."""
    start = max(text.rfind("\n", 0, member.named_at) + 1, member.start)
    return bytes_of(textwrap.dedent(text[start : member.end]) + "\n")


def without_timeouts(text: str) -> str:
    """JUnit 4's go by the clock, and have no switch."""
    tree = tree_of(text, "A.java") if "imeout" in text else None
    for node in list(walk(tree)) if tree else ():
        key, kind = (text_at(node.child_by_field_name(field), text) for field in ("key", "type"))
        if key == "timeout" and (marked := node.parent and node.parent.parent):
            if text_at(marked.child_by_field_name("name"), text) in ("Test", "org.junit.Test"):
                start = node.children[-1].start_byte
                text = text[:start] + "0" + without(text, start, node.end_byte)[start + 1 :]
        elif node.type == "field_declaration" and kind in ("Timeout", "org.junit.rules.Timeout"):
            for rule in (each for each in node.children[0].children if "annotation" in each.type):
                text = without(text, *rule.byte_range)
    return text


def with_equals_checked(text: str) -> str:
    """A student's, with its lines where they were."""
    tree = tree_of(text, "A.java") if "equals" in text else None
    for node in reversed(list(walk(tree))) if tree else ():
        if node.type == "method_declaration" and (body := node.child_by_field_name("body")):
            heading = bare(text[node.start_byte : body.start_byte], "A.java")
            if re.search(r"\bequals\s*\(", heading) and not re.search(r"\bstatic\b", heading):
                at = body.start_byte + 1
                text = f"{text[:at]} judge_runner.JudgeGuards.check(this);{text[at:]}"
    return text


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
                body = (
                    f"{{ throw judge_runner.JudgeGuards.unfit({json.dumps(why)}); "
                    + "\n" * (last - first)
                    + "}"
                )
                changed[file] = bytes_of(text := text[:start] + body + text[end:])
    return changed

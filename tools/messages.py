"""Brings zh.po up to date with the source: `make messages`. New entries come last, empty."""

import ast
import re
from collections.abc import Iterator
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import read_po, write_po
from jinja2 import Environment, nodes

from judge.cli import judge
from judge.cli.usage import help_texts
from judge.program.languages import built_in_languages
from judge.support.messages.translator import MATCHED
from judge.support.paths import PACKAGE

CATALOGUE = PACKAGE / "support/messages/zh.po"
Template = str | tuple[str, str]  # the latter is a singular and its plural


def _takes_a_template() -> set[str]:
    """Message, and each exception that descends from JudgeError."""
    source = "".join(path.read_text("utf-8") for path in PACKAGE.rglob("*.py"))
    return {"Message", *re.findall(r"^class (\w+)\((?:JudgeError|InputError|CannotJudge)\)", source, re.M)}


def calls() -> Iterator[tuple[Path, list[ast.expr]]]:
    """The template arguments of each call that makes a message."""
    places = dict.fromkeys(_takes_a_template(), 1) | {"counted": 2}
    for path in sorted(PACKAGE.rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in places:
                yield path, node.args[: places[node.func.id]]


def templates() -> list[Template]:
    """Of the code, the pages, the help and the languages file."""
    found: list[tuple[object, ...]] = [
        tuple(each.value for each in arguments if isinstance(each, ast.Constant)) for _, arguments in calls()
    ]
    for path in sorted(PACKAGE.rglob("*.html")):
        for call in Environment().parse(path.read_text("utf-8")).find_all(nodes.Call):
            if isinstance(call.node, nodes.Name) and call.node.name == "_":
                found.append(tuple(each.value for each in call.args[:1] if isinstance(each, nodes.Const)))
    found += [(template,) for row in built_in_languages().values() for template in row.templates]
    found += [(text,) for text in help_texts(judge)]
    # A template without words only joins other messages.
    worded = [tuple(map(str, forms)) for forms in found if forms and re.search("[A-Za-z]", str(forms[0]))]
    return list(dict.fromkeys(forms[0] if len(forms) == 1 else (forms[0], forms[1]) for forms in worded))


def main() -> None:
    with CATALOGUE.open("rb") as stream:
        old = read_po(stream)
    known = {
        entry.id: entry for entry in (*old.obsolete.values(), *old) if entry.id and any(entry.string or "")
    }
    new = Catalog("zh", header_comment=old.header_comment, charset="utf-8", fuzzy=False)
    for template in sorted(templates(), key=lambda template: template not in known):
        entry = known.pop(template, None) or new.add(template, "" if isinstance(template, str) else ("",))
        new[template] = entry
        entry.flags &= {MATCHED}
    for entry in known.values():
        entry.flags.clear()
    new.obsolete = {str(template): entry for template, entry in known.items()}
    with CATALOGUE.open("wb") as stream:
        stream.write(new.header_comment.encode() + _HEADER)
        write_po(stream, new, width=0, omit_header=True)


_HEADER = b"""
msgid ""
msgstr ""
"Language: zh\\n"
"Content-Type: text/plain; charset=utf-8\\n"
"Plural-Forms: nplurals=1; plural=0;\\n"

"""

if __name__ == "__main__":
    main()

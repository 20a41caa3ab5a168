"""What a student might do to another's C or C++ program. The result is compared, never compiled."""

import re
from random import Random

_COMMENT = re.compile(r"""("(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*')|//.*|/\*(?s:.*?)\*/""")
_WORD = re.compile(r""""(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.)*'|#include.*|\b[A-Za-z_]\w*""")
_TYPE = r"(?:\b(?:int|char|bool|void|long|auto|string|double|struct|ll|[Nn]ode)\b|\w>+ )[\s&*]*"
_FOR = re.compile(r"\bfor\s*\(([^;{}]*);([^;{}]*);([^;{}()]*)\)\s*\{")
_NOT_RENAMED = {"main", "int", "long", "const", "operator", "char"}


def disguised(source: str, random: Random) -> str:
    """With other names, comments, layout and order of functions, dead statements, and `while` loops."""
    text = _COMMENT.sub(lambda found: found[1] or "", source)
    text = _reordered(_as_while(_renamed(text, random)), random)
    lines = []
    for number, line in enumerate(text.splitlines()):
        lines.append(" ".join(line.split()).replace(") {", ")\n{"))
        if line[:1].isspace() and line.rstrip().endswith((";", "{")) and random.random() < 0.25:
            dead = ["int spare{0} = {0};", "int idle{0} = 0; idle{0} += 2;", "long unused{0};", "// step {0}"]
            lines.append(random.choice(dead).format(number))
    return "\n".join(lines)


def _renamed(text: str, random: Random) -> str:
    declared = set(re.findall(_TYPE + r"([A-Za-z_]\w*)", text))
    declared |= set(re.findall(r",\s*([A-Za-z_]\w*)\s*(?:=[^=]|[;\[])", text))
    names = {name: f"v{random.randrange(10**6)}" for name in sorted(declared - _NOT_RENAMED)}
    return _WORD.sub(lambda found: names.get(found[0], found[0]), text)


def _as_while(text: str) -> str:
    while loop := _FOR.search(text):
        end = _block_end(text, loop.end())
        body = text[loop.end() : end]
        text = (
            f"{text[: loop.start()]}{loop[1]};\n  while ({loop[2] or 1}) {{{body}{loop[3]};\n  {text[end:]}"
        )
    return text


def _reordered(text: str, random: Random) -> str:
    rest, functions = "", []
    while header := re.search(r"(?m)^\w[^;{}#\n]*\)\s*\{", text):
        end = _block_end(text, header.end()) + 1
        rest += text[: header.start()]
        functions.append(text[header.start() : end])
        text = text[end:]
    random.shuffle(functions)
    return "\n".join([rest + text, *functions])


def _block_end(text: str, start: int) -> int:
    depth = 1
    for brace in re.finditer("[{}]", text[start:]):
        depth += 1 if brace[0] == "{" else -1
        if not depth:
            return start + brace.start()
    return len(text)

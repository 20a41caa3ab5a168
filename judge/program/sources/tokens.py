"""What is not code, in the languages that write comments and strings as C does."""

import re

# One that is left open runs to its line's or the file's end, so that no text is scanned twice.
COMMENT_OR_LITERAL = re.compile(
    r"""//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)|R"(?P<fence>\w{0,16})\([\s\S]*?(?:\)(?P=fence)"|\Z)"""
    r'''|"""[ \t]*\n[\s\S]*?(?:"""|\Z)|"(?:\\.|[^"\\\n])*"?|'(?:\\[^\n][^'\n]{0,8}|[^'\\\n])\''''
)


def code_in(text: str) -> str:
    return COMMENT_OR_LITERAL.sub(" ", text)

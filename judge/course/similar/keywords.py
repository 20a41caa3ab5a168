"""Each language's keywords and signs, and the plain word that each stands for."""

from functools import cache

_C_LIKE = "int long short char float double void static const this new public private protected true false"
_BRANCHES = "switch case try catch throw"
_KEYWORDS = {
    "c": f"""{_C_LIKE} {_BRANCHES} bool signed unsigned auto string inline register extern constexpr volatile
        typedef class struct enum sizeof goto define operator NULL nullptr and or not""",
    "java": f"{_C_LIKE} {_BRANCHES} boolean byte var final throws class interface enum null",
    "python": """def class elif in range and or not try except raise yield lambda global nonlocal pass self
        True False None""",
    "pascal": """function procedure record repeat until to downto of in div mod and or not var const integer
        longint int64 real boolean char string true false nil""",
    "go": """func struct interface switch case range var const int int32 int64 float64 bool byte string
        true false nil""",
    "rust": """fn struct enum impl loop in let mut const static pub self i32 i64 u8 u32 u64 usize isize f64
        bool char true false None""",
    "javascript": f"{_BRANCHES} function class in of var let const this new true false null",
    "other": "function def class in and or not true false null",
}
_EVERYWHERE = "for while if return break continue ! . -> :: ? : \\ < > <= >= .. ..= == != === !== <> && || :="

# A word that is in no row here is a type, a modifier or a negation: cheap to change, and so left out.
_ALIKE = {
    "loop": "for while repeat until loop",
    "if": "if elif switch",
    "<": "< > <= >= to downto .. ..=",
    "==": "== != === !== <>",
    "&&": "&& || and or",
    "=": ":=",
    "/": "div",
    "%": "mod",
    "1": "true True",
    "0": "false False null NULL nullptr nil None",
    "def": "def function procedure fn func",
    "class": "class struct record interface enum impl",
    "in": "in of range",
}
_KEPT = "return break continue case try catch except throw raise yield lambda sizeof goto define operator"


@cache
def plain_words(family: str) -> dict[str, str]:
    """An empty word for what is left out."""
    plain = {word: word for word in _KEPT.split()}
    plain |= {word: alike for alike, words in _ALIKE.items() for word in words.split()}
    table = {word: plain.get(word, "") for word in f"{_EVERYWHERE} {_KEYWORDS[family]}".split()}
    return table | {"=": "=="} if family == "pascal" else table

"""What Python's and Java's usual exceptions mean. A meaning quotes no run, so any test may show it."""

import re
from collections import Counter

from judge.program.diagnosis.causes import Causes, first_cause
from judge.program.diagnosis.own_code import Line, OwnCode, line_of
from judge.support.messages import NOTHING, Message

_ZERO = Message("a number is divided by zero")
_INDEX = Message("an index is out of range: the first is 0, and the last is one less than the length")
_NOT_A_NUMBER = Message(
    "this text is not a number of that kind: look for several values on one line, a decimal point, or a word"
)
_RECURSION = Message("a function calls itself without end, or far too deeply")
_CHANGED = Message("a collection is changed while a loop goes through it; loop over a copy")

_MEANINGS: Causes = (
    (
        r"EOFError: EOF when reading",
        Message("the program asks for more lines than the input has; one `input()` reads a whole line"),
    ),
    (r"ZeroDivisionError|ArithmeticException: .* by zero", _ZERO),
    (r"IndexError: pop from|EmptyStackException", Message("an element is taken from an empty container")),
    (r"IndexError: .* out of range|\w*IndexOutOfBoundsException", _INDEX),
    (
        r"KeyError",
        Message("a key was not found; if it was looked up in a dictionary or set, test with `in` first"),
    ),
    (
        r'NumberFormatException: (?:For input string: ""|empty String)',
        Message("the text is empty; after `nextInt`, `nextLine` gives what is left of the same line"),
    ),
    (
        r"ValueError: (?:invalid literal for int|could not convert string)|NumberFormatException",
        _NOT_A_NUMBER,
    ),
    (
        r"ValueError: (?:not enough|too many) values to unpack",
        Message("the number of names before `=` is not the number of values; check what each line holds"),
    ),
    (r"ValueError: (?:max|min)\(\) .* empty", Message("an element is taken from an empty container")),
    (
        r"TypeError: .*'(?:builtin_function_or_method|function|method)'",
        Message("a function is used as a value; a call needs `()` after the function's name"),
    ),
    (
        r"TypeError: (?:int|float)\(\) argument .* not 'list'",
        Message("a list cannot be converted at once; convert each item, as in `map(int, words)`"),
    ),
    (
        r"TypeError: (?:sequence item \d+: expected str|.* indices must be integers.* not '?str)",
        Message("text and a number are mixed; `input()` gives text, and `int`, `float` and `str` convert"),
    ),
    (
        r"TypeError: 'map' object is not subscriptable|TypeError: object of type 'map'",
        Message("`map` gives no list; write `list(map(...))`"),
    ),
    (r"ValueError: math domain", Message("a value is outside what the function takes, as in the root of -1")),
    (r"NameError", Message("this name has no value yet; check its spelling, its `import`, and the order")),
    (
        r"UnboundLocalError",
        Message(
            "the function uses its own variable before giving it a value; "
            "to change an outer one, use `global`"
        ),
    ),
    (
        r"(?:Type|Attribute)Error: .*\bNoneType\b",
        Message("a value is `None`, as comes from a function without a `return`, or from `sort` or `append`"),
    ),
    (
        r"TypeError: (?:can only concatenate str|can't multiply sequence by non-int of type '(?:str|float)'"
        r"|not all arguments converted|'str' object cannot be interpreted|must be real number, not str"
        r"|(?:unsupported operand|.* not supported between)(?=.*'str')(?=.*'(?:int|float)'))",
        Message("text and a number are mixed; `input()` gives text, and `int`, `float` and `str` convert"),
    ),
    (
        r"TypeError: (?:'float' object cannot be interpreted|.* indices must be integers.* not '?float)",
        Message("a whole number is needed; `/` always gives a decimal, and `//` a whole number"),
    ),
    (
        r"TypeError: '\w+' object is not callable",
        Message(
            "what comes before `(` is no function; look for a variable of the same name, or a missing `*`"
        ),
    ),
    (
        r"TypeError: '(?:int|float)' object is not iterable",
        Message("a number is used where several values are needed; to count up to `n`, write `range(n)`"),
    ),
    (
        r"TypeError: '(?:str|tuple)' object does not support item assignment",
        Message("a string or a tuple cannot be changed; make a new one, or use a list"),
    ),
    (
        r"TypeError: \w+\(\) takes no arguments",
        Message("the class has no `__init__`, which is written with two underscores on each side"),
    ),
    (
        r"TypeError: .*\(\) (?:takes .* given|missing \d+ required)",
        Message("the call's arguments do not match the function's parameters; a method's first is `self`"),
    ),
    (
        r"AttributeError",
        Message("the value has nothing of this name; check the spelling, and the value's type"),
    ),
    (r"ModuleNotFoundError", Message("this module is misspelt, or the exercise does not offer it")),
    (r"RecursionError|StackOverflowError", _RECURSION),
    (r"RuntimeError: .* changed size during|ConcurrentModificationException", _CHANGED),
    (
        r"InputMismatchException",
        Message("the next word of the input is not of the type that is read, as when `nextInt` meets 2.5"),
    ),
    (
        r"NoSuchElementException.*\n\tat (?:java\.base/)?java\.util\.Scanner",
        Message(
            "no input is left: either the program reads more than it is given, or it makes a second Scanner "
            "on System.in, when the first has taken all the input"
        ),
    ),
    (
        r"NullPointerException",
        Message("a value is `null`: no object has been made for it with `new`, or none was found"),
    ),
    (r"UnsupportedOperationException", Message("this collection cannot be changed; copy it into a new one")),
    (r"NegativeArraySizeException", Message("a size is negative or far too large")),
    (
        r"IllegalFormatConversionException",
        Message("a format does not fit its value: `%d` takes a whole number, and `%f` a decimal"),
    ),
)
_START = r'^(?:Exception in thread "[^"\n]*" |(?=.*\n?\Z))(?:java\.\w+\.)?'
_CAUSES: Causes = [(f"{_START}(?:{name})", meaning) for name, meaning in _MEANINGS]
_NO_INIT = re.compile(r"^(?:AttributeError: '\w+' object has no|TypeError: \w+\(\) takes no arguments)", re.M)
_MISSPELT_INIT = re.compile(r"\bdef +(?!__init__)(_+(?:init|innit|inti)_*|init_+) *\(")
_MAIN = re.compile(r"\b[Mm]ain\s*\([^()]*\)[\w\s,]{0,80}\{")
_FRAME = re.compile(
    r'^(?:([^\s:]+):(\d{1,9}): in | *File "(.+)", line (\d{1,9})|\s*at .*\((.+):(\d{1,9})\))', re.M
)
_MISCALLED = re.compile(r"TypeError: (?:\w+\.)*(\w+)\(\) (?:takes|missing|got) ")


def meaning_of_exception(last_words: str, own: OwnCode) -> Message:
    """Java names it on the first line of its report, and Python on the last."""
    if last_words.startswith("Error: Main method "):
        why = Message("a program starts at `public static void main(String[] args)`, written just so")
        return next((own.headed(line_of(*found), why) for found in own.find(_MAIN)), why)
    if _NO_INIT.search(last_words) and (found := next(own.find(_MISSPELT_INIT), None)):
        why = Message(
            "Python does not call `{}`; write `__init__`, with two underscores on each side", found[1][1]
        )
        return own.headed(line_of(*found), why)
    return first_cause(_CAUSES, last_words)


def placed_in_unit_test(exception: str, trace: str, own: OwnCode) -> Message:
    """The exception, with the student's line that raised it or the heading that does not fit the call."""
    frames = ([part for part in frame if part] for frame in _FRAME.findall(trace[:20_000]))
    lines: list[Line] = [line for file, number in frames if (line := own.line(file, number))]
    if not exception.startswith("java"):  # whose innermost frame comes first
        lines.reverse()
    if re.match(r"RecursionError|java\.lang\.StackOverflowError", exception):
        lines = [line for line, _ in Counter(lines).most_common(1)]
    if not lines and (seen := _MISCALLED.match(exception)):
        headings = [line_of(*found) for found in own.find(re.compile(rf"\bdef +{seen[1]}\b"))]
        lines = headings if len(headings) == 1 else []
    return Message("uncaught exception on {}: {}", own.place(lines[0]), exception) if lines else NOTHING

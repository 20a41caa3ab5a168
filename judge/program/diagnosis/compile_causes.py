"""The compile errors that beginners make, in plain words. Any other keeps the compiler's own."""

from judge.program.diagnosis.causes import Causes
from judge.support.messages import Message

# Errors that come at the word after a missing `;`.
NOTICED_LATE = (
    r"expected (?:.*';'.* before|initializer before|declaration specifiers before|.* at end of member)"
    r"|two or more data types"
)

_NEEDS_STD = "cin|cout|cerr|endl|string|vector|map|set|queue|stack|deque|list|pair|priority_queue"
# Those for which the compiler has no note of its own.
_HEADERS = {
    "<iomanip>": "setprecision|setw|setfill",
    "<algorithm>": "sort|stable_sort|reverse|max_element|min_element|lower_bound|upper_bound|unique",
    "<numeric>": "accumulate|iota",
    "<cmath>": "sqrt|pow|fabs|floor|ceil|round|sin|cos|log10",
    "<sstream>": "[io]?stringstream",
}
_FROM_LIBRARY = Message(
    "`{}` is not known here: it needs its `#include`, and `std::` or `using namespace std;`"
)
_UNDECLARED = Message("`{}` is not declared here; check its spelling, and declare it before it is used")
_TWICE = Message("`{}` is declared a second time")
_MISSING = Message("a `{}` is missing, or something before it is out of place")
_UNCLOSED_BRACE = Message("a `{` on or above this line is never closed")
_UNCLOSED_QUOTE = Message("a quotation mark is never closed")
_STRAY_CHARACTER = Message("there is a character that cannot be part of the code")
_LONE_ELSE = Message("this `else` has no `if`; look for a `;` after the condition, or for missing braces")
_WRONG_TYPE = Message("a value of type `{}` is given where `{}` is needed")
_NOT_ASSIGNABLE = Message("the left side of `=` cannot be given a value; to compare, write `==`")
_NO_HASH = Message("the key of an unordered map or set needs a hash function; `map` and `set` need none")
_OUTSIDE_FUNCTION = Message("this is outside any function; look for a `}` too many above it")

_C_AND_CPP: Causes = (
    (r"(\S+): No such file or directory", Message("the header `{}` is not found")),
    (
        r"stray '|extended character|(?:expected .* before '|invalid suffix .)(?:[^\0-\x7f]|\\U)",
        _STRAY_CHARACTER,
    ),
    (r"missing terminating", _UNCLOSED_QUOTE),
    (r"unterminated comment", Message("a comment is never closed with `*/`")),
    (r"invalid preprocessing directive (#\w+)", Message("`{}` is not a directive; check its spelling")),
    (r"expected (?:'}'|declaration or statement) at end of input", _UNCLOSED_BRACE),
    (r"a function-definition is not allowed here", _UNCLOSED_BRACE),
    (r"expected (?:declaration|identifier or '\(') before '}'", Message("this `}` closes nothing")),
    (
        r"expected (?:unqualified-id|identifier or '\(') before '(?:return|for|if|while|else|do)'"
        r"|'(?:cin|cout)' does not name a type",
        _OUTSIDE_FUNCTION,
    ),
    (
        r"expected (?:unqualified-id|identifier or '\(') before '\{'",
        Message("this `{` belongs to no function; look for a `;` after the function's heading"),
    ),
    (r"'else' without a previous 'if'|expected '}' before 'else'", _LONE_ELSE),
    (
        r"expected (?:'=', ',', ';', .*|initializer) before '([^'\n]+)'",
        Message("the declaration cannot go on with `{}`; look for a missing `;` or `=` before it"),
    ),
    (r"expected ';' after \w+ definition", Message("a `;` is missing after the closing `}`")),
    (r"expected (?:',' or )?'([;)\]}(])' (?:before|at end)", _MISSING),
    (
        r"expected primary-expression|expected expression",
        Message("a value is missing, or a sign is out of place"),
    ),
    (rf"'({_NEEDS_STD})' (?:was not declared|does not name|has not been declared)", _FROM_LIBRARY),
    (
        r"'(\w+)' (?:was not declared|undeclared|is not a member of 'std').*\n"
        r"(?:.*\n){0,6}?.*'#include (<\S+>)'",
        Message("`{}` needs `#include {}`"),
    ),
    (r"'(\w+)' was not declared.*did you mean 'std::", Message("`{}` needs `std::` before it")),
    *(
        (
            rf"'({names})' (?:was not declared|is not a member of 'std')",
            Message("`{}` is not known here; the library's needs `#include {}`", header),
        )
        for header, names in _HEADERS.items()
    ),
    (
        r"'(\w+)' (?:was not declared|undeclared).*did you mean '(\w+)'",
        Message("`{}` is not declared here; declare it before it is used, or did you mean `{}`?"),
    ),
    (r"'(\w+)' (?:was not declared|undeclared|has not been declared)", _UNDECLARED),
    (r"'(\w+)' is not a member of 'std'", Message("`std::{}` is misspelt, or needs its `#include`")),
    (r"unknown type name '(\w+)'; use '(\w+)' keyword", Message("in C, `{}` needs `{}` before it")),
    (
        r"unknown type name '(\w+)'|'(\w+)' does not name a type",
        Message("`{}` is not a known type; check its spelling, and that statements are inside a function"),
    ),
    (r"(?:redeclaration of|redefinition of|conflicting declaration) '([^'\n]+)'", _TWICE),
    (
        r"conflicting types for '(\w+)'",
        Message("`{}` does not match its earlier declaration, or is called before it is declared"),
    ),
    (
        r"reference to '(\w+)' is ambiguous|'(?:[^'\n]*\W)?(\w+)(?:\[[^'\n]*)?' redeclared as different kind",
        Message("the name `{}` is already taken, perhaps by the library; choose another"),
    ),
    (r"'::main' must return 'int'", Message("`main` must return `int`")),
    (r"use of deleted function 'std::unordered_(?:map|set)<[^'\n]*::unordered_\w+\(\)", _NO_HASH),
    (r"too few arguments to function '([^'\n]+)'", Message("`{}` is given too few arguments")),
    (r"too many arguments to function '([^'\n]+)'", Message("`{}` is given too many arguments")),
    (r"no match for 'operator<<' \(operand types are 'std::istream'", Message("`cin` takes `>>`, not `<<`")),
    (r"no match for 'operator>>' \(operand types are '[\w:]*ostream", Message("`cout` takes `<<`, not `>>`")),
    (r"no match for 'operator>>' .*unresolved overloaded", Message("`cin` cannot read into `endl`")),
    (
        r"no match for 'operator([^'\n]+)' \(operand types are '([^'\n]+)'(?: \{.*?\})? and '([^'\n]+)'",
        Message("`{}` does not work between `{}` and `{}`"),
    ),
    (
        r"no matching function for call to '(max|min)\([^,\n]+,[^,\n]+\)'",
        Message("both arguments of `{}` must be of the same type"),
    ),
    (r"no matching function for call to '([^'\n]+)'", Message("no function takes the arguments of `{}`")),
    (r"invalid operands .*(?:binary %|'operator%')", Message("`%` works only on whole numbers")),
    (r"lvalue required as left operand", _NOT_ASSIGNABLE),
    (
        r"assignment to expression with array type|invalid array assignment"
        r"|incompatible types in assignment.*\]'",
        Message("an array cannot be assigned with `=`; copy its elements, or use `strcpy` for text"),
    ),
    (r"\w+ of read-only \w+ '([^'\n]+)'", Message("`{}` is constant, and cannot be changed")),
    (
        r"ISO C\+\+ forbids comparison between pointer and integer",
        Message(
            "a character or number is compared with a string or pointer; a character takes single quotes"
        ),
    ),
    (
        r"request for member '(\w+)' in .*which is of pointer type|.* is a pointer; did you mean to use '->'",
        Message("a pointer's members are reached with `->`, not `.`"),
    ),
    (
        r"base operand of '->' has non-pointer|invalid type argument of '->'",
        Message("this is not a pointer, so its members are reached with `.`, not `->`"),
    ),
    (
        r".* has no member named '(\w+)'; did you mean '(\w+)'",
        Message("this type has no member called `{}`; did you mean `{}`?"),
    ),
    (
        r"request for member '(\w+)' in .*(?:non-class type|not a structure)",
        Message("`.{}` is used on a value that has no members, such as a plain array or a number"),
    ),
    (r".* has no member named '(\w+)'", Message("this type has no member called `{}`")),
    (
        r"'([^'\n]+)' is (?:private|protected) within",
        Message("`{}` is not public, so it cannot be used here"),
    ),
    (
        r"invalid use of (?:non-static )?member function",
        Message("a call needs `()` after the function's name"),
    ),
    (
        r"invalid types '.*' for array subscript|subscripted value is neither"
        r"|array subscript is not an integer",
        Message("`[]` needs an array before it and a whole number inside it"),
    ),
    (r"size of array '(\w+)' (?:is too large|.*exceeds maximum)", Message("the array `{}` is too large")),
    (
        r"array bound is not an integer constant|variably modified|variable-sized object"
        r"|size of array .* (?:non-integ|not an integ)",
        Message("the size of this array must be a constant whole number"),
    ),
    (
        r"(?:invalid conversion from|cannot convert|could not convert .* from|conversion from(?=.*scalar))"
        r" '([^'\n]+)'.*? to (?:non-scalar type )?'([^'\n]+)'",
        _WRONG_TYPE,
    ),
    (r"(break|continue) statement not within", Message("`{}` is outside any loop")),
    (
        r"jump to case label",
        Message("a variable declared in an earlier `case` needs braces around that case"),
    ),
    (r"return-statement with a value", Message("a `void` function cannot return a value")),
    (r"return-statement with no value", Message("this `return` needs a value")),
    (r"void value not ignored", Message("the function returns nothing, but its result is used")),
    (
        r".* has (?:initializer but )?incomplete type",
        Message("a type here is not defined; an `#include` may be missing"),
    ),
)

_NO_SYMBOL = r"cannot find symbol\n.*\n.*\n +symbol: +\w+ "
_JAVA_CLASSES = "String|Math|System|Integer|Double|Character|Arrays|Collections|Scanner"
_OUTSIDE_CLASS = Message("this is outside any class; look for a `}` too many above it")
_JAVA: Causes = (
    (r"'([;)\]({])' expected", _MISSING),
    (
        rf"{_NO_SYMBOL}(Scanner|Arrays|Collections|Comparator|Iterator|Random|Stack|StringTokenizer|Locale"
        r"|(?:Array|Linked)?List|(?:Hash|Tree|LinkedHash)?(?:Map|Set)|(?:Priority)?Queue|(?:Array)?Deque)\n",
        Message("`{}` needs `import java.util.*;` at the top of the file"),
    ),
    (
        rf"{_NO_SYMBOL}((?:Buffered|InputStream|File)Reader|(?:Buffered|Print|File)Writer|File"
        r"|(?:IO|FileNotFound)Exception)\n",
        Message("`{}` needs `import java.io.*;` at the top of the file"),
    ),
    (
        rf"{_NO_SYMBOL}(BigInteger|BigDecimal)\n",
        Message("`{}` needs `import java.math.*;` at the top of the file"),
    ),
    (rf"{_NO_SYMBOL}(DecimalFormat)\n", Message("`{}` needs `import java.text.*;` at the top of the file")),
    (
        rf"{_NO_SYMBOL}(?:length|size)\b.*\n +location: .*\[\]$",
        Message("the size of an array is `.length`, without `()`"),
    ),
    (
        rf"{_NO_SYMBOL}(?:length|size)\b.*\n +location: .* String$",
        Message("the size of a `String` is `.length()`"),
    ),
    (
        rf"{_NO_SYMBOL}length\b.*\n +location: .* \w*(?:List|Map|Set)<",
        Message("the size of a collection is `.size()`"),
    ),
    (
        rf"{_NO_SYMBOL}(.+)\n +location: (?:variable \S+ of type |class (?=(?:{_JAVA_CLASSES})$))(.+)",
        Message("`{}` is not a member of `{}`; check its spelling, and whether it takes `()`"),
    ),
    (
        rf"(?:{_NO_SYMBOL}|package )(string|system|scanner|math|integer)\b",
        Message("`{}` is not known; the names of Java's classes start with a capital letter"),
    ),
    (rf"{_NO_SYMBOL}([\w$]+)", _UNDECLARED),
    (
        r"unexpected type\n.*\n.*\n.*required: +reference",
        Message("between `<` and `>` a class is needed, such as `Integer` for `int`"),
    ),
    (
        r"bad operand types for binary operator '([<>]=?)'\n.*\n.*\n.*: +String\n.*: +String$",
        Message("`{}` does not compare strings; use `compareTo`"),
    ),
    (
        r"bad operand types for binary operator '(.+)'\n.*\n.*\n.*: +(.+)\n.*: +(.+)",
        Message("`{}` does not work between `{}` and `{}`"),
    ),
    (r"array required, but String found", Message("a `String` takes `.charAt(i)`, not `[i]`")),
    (r"array required, but \w*List<", Message("a list takes `.get(i)` and `.set(i, x)`, not `[i]`")),
    (r"(\w+) cannot be dereferenced", Message("a value of type `{}` has no methods; compare it with `==`")),
    (
        r"(?:method|constructor) (\w+) in .* cannot be applied.*\n.*\n.*\n +required: +(.+)\n +found: +(.+)",
        Message("`{}` takes ({}), but is given ({})"),
    ),
    (r"(\S+) has private access", Message("`{}` is not public, so it cannot be used here")),
    (r"class, interface, .*expected", _OUTSIDE_CLASS),
    (r"unreachable statement", Message("this is never reached, since the code above always leaves or loops")),
    (r"'else' without 'if'", _LONE_ELSE),
    (r"reached end of file while parsing", _UNCLOSED_BRACE),
    (r"unclosed (?:string|character) literal", _UNCLOSED_QUOTE),
    (r"illegal character", _STRAY_CHARACTER),
    (r"illegal start of type\n\s*else", _LONE_ELSE),
    (r"variable (\w+) might not have been initialized", Message("`{}` may be used before it has a value")),
    (r"variable (\w+) is already defined", _TWICE),
    (
        r"incompatible types: (?:possible lossy conversion from )?(\S+) (?:cannot be converted )?to (\S+)",
        _WRONG_TYPE,
    ),
    (r"missing return statement", Message("the method can reach its end without a `return`")),
    (
        r"non-static \w+ (\S+) cannot be referenced",
        Message("`{}` must be `static`, or be used through an object"),
    ),
    (r"unreported exception (\w+)", Message("`{}` must be caught, or named after `throws`")),
)

_PYTHON: Causes = (
    (r"expected '(:)'", _MISSING),
    (r"expected an indented block", Message("this line must be indented, since it starts a block")),
    (
        r"unexpected indent|unindent does not match|inconsistent use of tabs",
        Message("the indentation does not match that of the lines above"),
    ),
    (r"unterminated (?:triple-quoted )?string|EOL while scanning", _UNCLOSED_QUOTE),
    (r".*Maybe you meant '=='", _NOT_ASSIGNABLE),
)

# Slips that a compiler describes as something else. Each is matched against the line of the error, without
# its comments and strings, and then the error's text on a second line.
BY_LINE: Causes = (
    (r"\A\s*else\b\s*[^:\s].*\nexpected ':'", Message("`else` takes no condition; write `elif`")),
    (r"\A\s*(elseif|elsif)\b.*\ninvalid syntax", Message("write `elif`, not `{}`")),
    (r"\A\s*\}?\s*(elif|elseif)\s*\(.*\n(?!expected ':').*';'", Message("write `else if`, not `{}`")),
    (r"\A.*(&&|\|\||!(?!=)).*\ninvalid syntax", Message("Python has no `{}`; write `and`, `or` or `not`")),
    (r"\A.*\w(\+\+|--)\s*\ninvalid syntax", Message("Python has no `{}`; write `+= 1` or `-= 1`")),
    (
        r"\A.*[\w\s)\]](=[<>]).*\n(?:invalid syntax|expected (?:primary-)?expression|illegal start)",
        Message("`{}` is no comparison; write `<=` or `>=`"),
    ),
    (
        r"\A\s*(?:if|while)\s*\(\s*\w+\s*=[^=].*\nincompatible types: .* to boolean",
        Message("`=` gives a value; to compare, write `==`"),
    ),
    (r"\A\s*#\s*define\s+(\w+)\s*=.*\nexpected", Message("`#define {}` takes its value without a `=`")),
    (
        r"\A.*?\bfor\s*\([^;(),=\n]*=(?:[^;()\n]*;)?[^;(),\n]*,[^;()\n]*\).*\n",
        Message("the three parts of a `for` are separated by `;`, not by `,`"),
    ),
    (
        r"\A.*[“”‘’].*\n(?:stray|extended character|\w+ character)",
        Message("curly quotation marks cannot be part of the code; type straight ones"),
    ),
)

# Each is matched at the start of the error's text.
IN_OWN_CODE: Causes = [(rf"\A(?:{pattern})", cause) for pattern, cause in (*_C_AND_CPP, *_JAVA, *_PYTHON)]

# Errors inside the library's headers, which a line of the student's brought about.
IN_TEMPLATES: Causes = (
    (
        r"no match for 'operator([<>])' \(operand types are '(?:const )?([^'\n]+)'",
        Message("sorting, sets, maps and priority queues need an `operator{}` for `{}`, declared `const`"),
    ),
    (
        r"no match for 'operator==' \(operand types are '(?:const )?([^'\n]+)'",
        Message("`{}` needs an `operator==`"),
    ),
    (
        r"passing 'const ([^'\n]+)' as 'this' argument discards",
        Message("the comparison of `{}` must be declared `const`"),
    ),
    (r"std::hash<|hash function must be|__hash_enum", _NO_HASH),
    (
        r"no match for 'operator-' .*_(?:List|Rb_tree)_",
        Message("this needs an array or a vector; it does not work on a list, set or map"),
    ),
    (
        r"no match for call to|comparison object must be invocable|must use '\.\*' or '->\*'",
        Message("the function given here does not take the elements that it is called with"),
    ),
)

# Errors in the teacher's code, which the heading of the student's function brought about.
MISFITS: Causes = (
    (
        r"invalid use of void|void value not ignored|'void' type not allowed|void cannot be converted"
        r"|operand types are .* and .void.\)",
        Message("the function is declared `void`, but the test needs it to return its result"),
    ),
    (
        r"non-static method (\w+)\(.* cannot be referenced"
        r"|cannot call member function .*::(\w+)\(.* without object",
        Message("`{}` must be declared `static`, since the test calls it without an object"),
    ),
)

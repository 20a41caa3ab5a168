"""The part of the JDK with which a program can neither leave anything for its next run, nor tell where it is.

So there are no files, properties, clocks, threads, randomness or reflection, and no way to get a `Class`.
Identity hashes cannot be seen in a class file, and are watched while the program runs.
"""

import re
import struct
from collections.abc import Iterable, Mapping

from judge.program.build.class_file import ClassFile, Member

_BY_PACKAGE = {
    "lang": """Appendable AssertionError AutoCloseable Boolean Byte CharSequence Character Cloneable
        Comparable Double Enum Error Exception Float Integer Iterable Long Math NoSuchFieldError Number Object
        Readable Record Runnable Short StrictMath String StringBuffer StringBuilder Throwable""",
    "io": """BufferedInputStream BufferedOutputStream BufferedReader BufferedWriter ByteArrayInputStream
        ByteArrayOutputStream Closeable DataInputStream InputStream InputStreamReader OutputStream
        OutputStreamWriter PrintStream PrintWriter Reader Serializable StreamTokenizer StringReader
        StringWriter Writer""",
    "math": "BigDecimal BigInteger MathContext RoundingMode",
    "nio/charset": "Charset StandardCharsets",
    "text": "DecimalFormat DecimalFormatSymbols NumberFormat",
    "util": """AbstractMap$SimpleEntry ArrayDeque ArrayList Arrays BitSet Collection Collections Comparator
        Deque DoubleSummaryStatistics EnumMap EnumSet Enumeration HashMap HashSet Hashtable
        IntSummaryStatistics Iterator LinkedHashMap LinkedHashSet LinkedList List ListIterator Locale
        LongSummaryStatistics Map Map$Entry NavigableMap NavigableSet Objects Optional OptionalDouble
        OptionalInt OptionalLong PriorityQueue Queue Scanner Set SortedMap SortedSet Stack StringJoiner
        StringTokenizer TreeMap TreeSet Vector""",
    "util/regex": "MatchResult Matcher Pattern",
    "util/stream": "Collector Collectors DoubleStream IntStream LongStream Stream",
}
_CLASSES = {f"java/{package}/{name}" for package, names in _BY_PACKAGE.items() for name in names.split()}
_FAMILIES = re.compile(r"java/util/function/\w+|java/(lang|io|util)/\w+Exception")
_JDK_PACKAGES = re.compile(r"(javax?|jdk|sun|com/sun|netscape|org/(ietf|jcp|w3c|xml))/")

# Members of those classes, as `name descriptor`, which a program's own subclass may also inherit.
_LEFT_OUT = re.compile(
    r"""(random|shuffle|isProbablePrime|nextProbablePrime|parallel\w*|wait|intern|setDefault
        |getBoolean|getInteger|getLong|toUnmodifiable(Set|Map))\ .*
    | printStackTrace\ \(L.*
    | (of|ofEntries|copyOf)\ .*\)Ljava/util/(Set|Map);  # each JVM draws their order
    """,
    re.VERBOSE,
)
_OPENING_BY_NAME = "java/io/PrintStream", "java/io/PrintWriter"
# Each is given `X.class` and never gives it back.
_TAKING_A_CLASS = {
    ("java/lang/Enum", "valueOf"),
    ("java/lang/Class", "desiredAssertionStatus"),
    ("java/util/EnumMap", "<init>"),
    ("java/util/EnumSet", "allOf"),
    ("java/util/EnumSet", "noneOf"),
}
_MEMBERS = {
    *_TAKING_A_CLASS,
    *(("java/lang/System", name) for name in ("in", "out", "err", "arraycopy", "lineSeparator", "exit")),
    ("java/lang/invoke/LambdaMetafactory", "metafactory"),
    ("java/lang/invoke/StringConcatFactory", "makeConcatWithConstants"),
    ("java/lang/runtime/ObjectMethods", "bootstrap"),
}


def keeps_to_list(files: Mapping[str, bytes]) -> bool:
    """`files` are a program's classes, as javac made them."""
    try:
        classes = {each.name: each for each in map(ClassFile, files.values())}
        declared = {Member(name, *each[1:3]) for name, one in classes.items() for each in one.declared}

        def are_known(names: Iterable[str]) -> bool:
            return all(name in classes or name in _CLASSES or _FAMILIES.fullmatch(name) for name in names)

        def is_allowed(member: Member) -> bool:
            owner, name, descriptor = member
            if member in declared or (owner, name) in _MEMBERS or (owner[0], name) == ("[", "clone"):
                return True
            if (
                owner in _OPENING_BY_NAME
                and name == "<init>"
                and descriptor.startswith("(Ljava/lang/String;")
            ):
                return False
            if owner == "java/util/Locale":  # only its constants: a new one interns its name
                return descriptor == "Ljava/util/Locale;"
            types = re.findall(r"L([^;]+);", descriptor)
            return are_known([owner, *types]) and not _LEFT_OUT.fullmatch(f"{name} {descriptor}")

        return all(member.name != "finalize" for member in declared) and all(
            not _JDK_PACKAGES.match(one.name)
            and are_known(one.parents)
            and all(map(is_allowed, one.used))
            and all(taker and taker[:2] in _TAKING_A_CLASS for taker in one.takers_of_classes())
            for one in classes.values()
        )
    except (LookupError, ValueError, struct.error):
        return False

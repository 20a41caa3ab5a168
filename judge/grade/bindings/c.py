"""C and C++. The calls follow the student's code in one translation unit, so they see all that it defines."""

import posixpath
import re
from collections.abc import Iterable, Mapping
from functools import cached_property

from msgspec.structs import replace

from judge.grade.bindings.binding import CALL, RUNNERS, Binding, first_error
from judge.grade.bindings.lacking import asked_for
from judge.program.build import Program
from judge.program.build.staging import bytes_of, overlaid, text_of
from judge.program.languages import Language
from judge.program.sources.wanted import defined_in, words_in
from judge.program.syntax import bare
from judge.program.syntax.c import headers_in, includes_in, without_main
from judge.program.syntax.pieces import replaced
from judge.support.filenames import suffix

_OWN_PLACE = re.compile(
    r"(?m)^(?:In file included| +) from judge_calls\.\w+:\d+:\n|\bjudge_calls\.\w+:(?=\()"
)
_EVERYTHING = "bits/stdc++.h"

# A header is included only for a call that uses one of its names, since it may clash with a student's own.
_C_HEADERS = {
    "stdio.h": "printf puts putchar fprintf sprintf snprintf fputs sscanf fopen fflush stdout",
    "stdlib.h": "malloc calloc realloc free abs labs atoi qsort rand srand exit",
    "string.h": "strlen strcmp strncmp strcpy strncpy strcat strdup memset memcpy memcmp",
    "math.h": "sqrt pow fabs floor ceil round sin cos exp log isnan M_PI INFINITY",
    "stddef.h": "NULL size_t",
    "stdbool.h": "bool true false",
    "stdint.h": "int8_t int16_t int32_t int64_t uint8_t uint16_t uint32_t uint64_t",
    "limits.h": "INT_MAX INT_MIN UINT_MAX LONG_MAX LONG_MIN LLONG_MAX LLONG_MIN",
    "assert.h": "assert",
}
# These may be written without `std::`.
_CPP_HEADERS = {
    "iostream": "cout cerr cin endl boolalpha fixed",
    "iomanip": "setprecision setw setfill",
    "string": "string to_string",
    "sstream": "stringstream istringstream ostringstream",
    "stdexcept": "exception logic_error runtime_error out_of_range invalid_argument domain_error "
    "length_error overflow_error underflow_error",
    "utility": "pair make_pair",
    "memory": "unique_ptr shared_ptr make_unique make_shared",
    **{name: name for name in ("vector", "map", "set", "unordered_map", "unordered_set", "deque")},
}
# These need `std::`, lest the library's stand in for what a student was to write.
_CPP_QUALIFIED = {
    "algorithm": "sort reverse find count min max swap equal is_sorted min_element max_element",
    "numeric": "accumulate iota",
    "utility": "move",
    "functional": "function greater less",
    **{name: name for name in ("array", "list", "stack", "queue", "tuple", "optional")},
}
_LIBRARY = {
    name for table in (_C_HEADERS, _CPP_HEADERS) for names in table.values() for name in names.split()
}
# Without the names of types, since after `#define int long long` a call must fit the student's parameters.
_KEYWORDS = (
    "if else for while do switch case break continue return sizeof const static struct auto new delete "
    "try catch throw std"
)
_MARKED = "judge_marked.h"
_WHILE_FEW = "(judge_marked_is_early() ? {} : {})"  # marks cost time, so a driver that prints much stops them
_COUT = re.compile(r"(?<![\w.>:])(?:std::)?cout(?=\s*<<)")
_EXIT = re.compile(r"((?:[;{}):]|\belse)\s*)(?<!::)((?:std::)?(?:_?exit|_Exit))(?=\s*\()")
_MAIN_IN_MACRO = re.compile(r"(?m)^[ \t]*+#[ \t]*+define[ \t]++\w++.*\bmain\b")
_MAIN_OPENS = re.compile(r"\bmain\s*\([^()]*\)[^{;]*\{")


class CBinding(Binding):
    compiles_calls = marks_printing = True
    holds_every_call = True
    missing_name = (
        r"\A.*?(?:(?:implicit declaration of function|unknown type name|has no member named) .(\w+)"
        r"|undefined reference to .(?:[\w<>, ]+::)*(\w+)"
        r"|\b(\w+). (?:undeclared|was not declared|has not been declared|is not a member|does not name a))"
    )
    typing_mistake = r"\A.*error: (?:expected|missing terminating|stray)"
    wrong_parameters = (
        rf"\A{CALL}\d+:\d+:\d+: error: (?:too (?:few|many) arguments|no matching function|no match for"
        r"|(?:cannot|could not) convert|cannot bind|invalid (?:conversion|initialization)|void value)"
    )

    @staticmethod
    def fits(language: Language) -> bool:
        return language.preprocessed

    def with_driver(self, *, is_marked: bool) -> Program:
        files = {name: bytes_of(text) for name, text in self._texts.items()}
        for wanted, name in self.chosen.items():
            if wanted != name and not self._is_header(wanted):
                files[wanted] = _including(wanted, name)
        entry = self.harness.entry
        text = text_of(self.teachers[entry])
        text = self._watched(self._marked(text, _WHILE_FEW) if is_marked else text)
        driver = bytes_of(text) + b"\n" + self._spares(entry)
        program = self.built(self._whole(files) | {entry: driver}, entry, self._row)
        # The compiler would quote the line that now has that number.
        quote = rf"(?m)^({re.escape(entry)}:\d+:.*\n)(?: +[\d+]* \|.*\n?)+"
        messages = re.sub(quote, r"\1", program.artifact.messages)
        return program.with_messages(messages)

    def _watched(self, driver: str) -> str:
        """It tells of its end, and sheds the student's macros. Its lines keep their numbers."""
        if opening := _MAIN_OPENS.search(bare(driver, "a.cpp")):
            watcher = " const int judge_end __attribute__((cleanup(judge_marked_end), unused)) = 0;"
            driver = driver[: opening.end()] + watcher + driver[opening.end() :]
            driver = replaced(driver, _EXIT, r"\1(judge_marked_end(0), \2)", "a.cpp")
            self.tells_end = True
        code, start = bare(driver, "a.cpp"), 0
        headers = [text for name, text in self._texts.items() if self._is_header(name)]
        teachers = _macros_in(map(text_of, self.teachers.values()))
        shed = (_macros_in(headers) & set(re.findall(r"\w+", code))) - teachers
        undoing = "".join(f"#undef {name}\n" for name in sorted(shed) if not self._is_meant(name, code))
        added = {}
        for each in includes_in(driver):
            added[each.end()] = undoing if each["header"][0] == '"' else ""
            start = start if code[start : each.start()].strip() else each.end()  # precompiled ones stay first
        added[start] = added.get(start, "") + self._marks_for(driver)
        for at in sorted(filter(added.get, added), reverse=True):
            driver = f"{driver[:at]}\n{added[at]}#line {code.count(chr(10), 0, at) + 1}\n{driver[at:]}"
        return driver

    def _marks_for(self, code: str) -> str:
        uses = {"JUDGE_PRINTS": "judge_marked_p" in code, "JUDGE_STREAMS": "judge_marked_cout" in code}
        switches = "".join(f"#define {name}\n" for name, is_used in uses.items() if is_used)
        return switches + (RUNNERS / _MARKED).read_text().replace("@MARK@", self.mark)

    def _is_meant(self, macro: str, code: str) -> bool:
        """Whether the teacher's code, which has that word, can only mean the student's macro."""
        if macro in self._asked_for or macro in ("int", "long", "float", "double", "bool", "true", "false"):
            return True
        if macro in _KEYWORDS.split() or (macro in _LIBRARY and not macro.isupper()):
            return False
        declared = rf"(?:\b(?!return|else|case)\w+(?:\s+|\s*[*&]+(?<!\s[*&]\s))|\w>\s+){macro}\s*[=;\[({{:,]"
        return not re.search(rf"(?:\.|->|::)\s*{macro}\b|{declared}", code)

    @cached_property
    def _asked_for(self) -> set[str]:
        return asked_for(self.job.problem)

    def _marked(self, call: str, form: str = "{}") -> str:
        if self.catches_output(call):
            return call
        names = "|".join({"printf", "puts", "putchar"} - self._asked_for - self._functions) or "(?!)"
        printing = re.compile(rf"(?<![\w.>:])(?:std::)?({names})(?=\s*\()")
        call = replaced(call, printing, form.format(r"judge_marked_\1", r"\g<0>"), "a.cpp")
        stream = form.format("judge_marked_cout().judge_stream()", r"\g<0>")
        return replaced(call, _COUT, stream, "a.cpp") if self._is_cpp else call

    def with_calls(self, calls: Mapping[int, str]) -> Program:
        files = {name: bytes_of(text) for name, text in self._texts.items()}
        own = sorted((name for name in self.chosen.values() if name in files), key=self._is_header)
        own = [name for name in own if self._is_header(name) or _plain(name) not in self._included]
        files |= {name: files[name] + b"\n#pragma once\n" for name in own if not self._is_header(name)}
        needs = {number: self._needs(call) for number, call in calls.items()}
        headers = {header for its, _ in needs.values() for header in its}
        lines = []
        if self._is_cpp:  # first, where a precompiled one can be used
            first = [_EVERYTHING] if _plain(_EVERYTHING) in self._included else []
            lines += [f"#include <{header}>" for header in first + sorted(headers, key=_iostream_first)]
        lines.append('#pragma GCC diagnostic ignored "-Wunused-function"')  # its `main` may have used them
        lines += [f'#include "{name}"' for name in own]
        if not calls:  # nothing follows the student's code, so an error at its end is reported there
            return self._built_with(files, ["signed main(void) { return 0; }", *lines, ""], self._end_of(own))
        macros = _macros_in(self._texts.values())
        lines += [f'#pragma push_macro("{name}")\n#undef {name}' for name in sorted(macros)]
        if not self._is_cpp:
            lines += [f"#include <{header}>" for header in sorted(headers)]
            lines.append('#pragma GCC diagnostic error "-Wimplicit-function-declaration"')
        # Optimising a call would take longer than running it. The student's code is optimised as ever.
        lines += ["#pragma GCC push_options", '#pragma GCC optimize("O0")']
        calls = {number: self._marked(call) for number, call in calls.items()}
        lines.append(self._marks_for("".join(calls.values())))
        for number, call in calls.items():
            code = bare(call, "a.cpp")
            meant = [
                name for name in sorted(macros & set(re.findall(r"\w+", code))) if self._is_meant(name, code)
            ]
            kept = (
                sorted(macros - set(re.findall(r"\w+", code)) if meant else []) + meant
            )  # one may use another
            usings = "".join(f"using std::{name}; " for name in needs[number][1])
            lines.append(f"void {CALL}{number}(void) {{ {usings}{{")
            lines += [f'#pragma pop_macro("{name}")\n#pragma push_macro("{name}")' for name in kept]
            lines += [f'#line 1 "{CALL}{number}"', call, ";}}", '#line 1 "calls"']
            lines += [f"#undef {name}" for name in kept]
        table = "".join(f"{CALL}{n}, " if n in calls else "0, " for n in range(max(calls) + 1))
        lines += [
            f"void (*const judge_calls[])(void) = {{ {table}}};",
            "signed main(signed judge_count, char **judge_words) { signed judge_number = 0; char *judge_at;",
            "(void)judge_count;",
            "for (judge_at = judge_words[1]; *judge_at; judge_at++)",
            "judge_number = judge_number * 10 + *judge_at - '0';",
            "judge_calls[judge_number](); judge_marked_end(0); return 0; }",
            "#pragma GCC pop_options\n",
        ]
        return self._built_with(files, lines)

    def _built_with(self, files: dict[str, bytes], lines: list[str], ending: str = "") -> Program:
        entry = "judge_calls" + self.language.suffixes[0]
        code = bytes_of("\n".join(lines)) + self._spares(entry) + bytes_of(ending)
        whole = self._whole(files)
        whole.pop(self.harness.entry, None)
        whole[entry] = code
        # Each standard costs a compile, and none of them mends a call that does not fit.
        is_pinned = self._is_cpp and not (ending or self.job.standard)
        program = self.built(whole, entry, self._row, next(iter(self._row.standards)) if is_pinned else "")
        artifact = program.artifact
        is_settled = artifact.over_limit or re.search(self.wrong_parameters, first_error(artifact.messages))
        if is_pinned and artifact.failure and not is_settled:
            program = self.built(whole, entry, self._row)
        messages = _OWN_PLACE.sub("", program.artifact.messages).replace("judge_marked_", "")
        return program.with_messages(messages)

    def _end_of(self, own: list[str]) -> str:
        """Has an error "at end of input" reported on the last line of the file that was left open."""
        codes = {name: bare(self._texts[name], "a.c").rstrip() for name in reversed(own)}
        name = max(codes, key=lambda name: codes[name].count("{") - codes[name].count("}"), default="")
        return name and f'#line {len(codes[name].splitlines()) or 1} "{name}"\n'

    @property
    def _row(self) -> Language:
        """A compiler works out `strlen("ab")` by itself, even where the student was to write `strlen`."""
        row = self.language
        if not any(re.fullmatch(row.faster_calls, name) for name in self._defined & self.used):
            return row
        return replace(row, key=f"{row.key}+no-builtin", compile=(*row.compile, "-fno-builtin"))

    @property
    def _is_cpp(self) -> bool:
        return ".cpp" in self.language.suffixes

    def _is_header(self, name: str) -> bool:
        return suffix(name) in (".h", ".hpp", ".hh")

    @cached_property
    def _texts(self) -> dict[str, str]:
        """The student's code, without any `main`. A header may then be included twice, guarded or not."""
        texts: dict[str, str] = {}
        for name, data in self.students.items():
            if (
                self._is_header(name)
                or suffix(name) in self.language.suffixes
                or name == self.job.source.entry
            ):
                text = without_main(text_of(data), f"judge_main_{len(texts)}")
                if _MAIN_IN_MACRO.search(text):  # only the preprocessor can tell where it is defined
                    renaming = f"#define main(...) judge_main_{len(texts)}(__VA_ARGS__)"
                    text = f"{renaming}\n#line 1\n{text.removeprefix(chr(0xFEFF))}\n#undef main\n"
                texts[name] = text + "\n#pragma once\n" if self._is_header(name) else text
        return texts

    @cached_property
    def _included(self) -> set[str]:
        return {_plain(name) for text in self._texts.values() for name in headers_in(text)}

    def _whole(self, files: dict[str, bytes]) -> dict[str, bytes]:
        """A header that the teacher's code names leads to the student's file, whatever that is called."""
        whole = self.students | files
        for wanted in filter(self._is_header, self.harness.hand_in):
            stand_in = None if _plain(wanted) in self._included else next(iter(self.chosen.values()), None)
            if (name := self.chosen.get(wanted, stand_in)) and name != wanted:
                whole[wanted] = b"#pragma once\n" + _including(wanted, name)
        return overlaid(whole, self.teachers)

    def _spares(self, entry: str) -> bytes:
        """A source that is named in an #include is linked only if it defines something that is lacking."""
        others = [name for name in self._texts if name not in self.chosen.values() and self.chosen]
        return b"#if 0\n" + b"".join(_including(entry, name) for name in others) + b"#endif\n"

    def _needs(self, call: str) -> tuple[set[str], list[str]]:
        """The headers for a call, and the names that it takes from `std`."""
        code = bare(call)
        words = set(re.findall(r"\w+", code)) - self._functions
        headers = {header for header, names in _C_HEADERS.items() if words.intersection(names.split())}
        if not self._is_cpp:
            return headers - ({"stdbool.h"} if self._has_own_bool else set()), []
        qualified = set(re.findall(r"\bstd::(\w+)", code))
        plain = {name: header for header, names in _CPP_HEADERS.items() for name in names.split()}
        headers |= {plain[name] for name in (words | qualified) & plain.keys()}
        headers |= {
            header for header, names in _CPP_QUALIFIED.items() if qualified.intersection(names.split())
        }
        return headers - {"stdbool.h"}, sorted((words - qualified) & plain.keys())

    @cached_property
    def _defined(self) -> set[str]:
        return {name for text in self._texts.values() for name in defined_in(bytes_of(bare(text, "a.c")))}

    @cached_property
    def _functions(self) -> set[str]:
        """And types; of macros, only those that were asked for."""
        return self._defined - (_macros_in(self._texts.values()) - self._asked_for)

    @cached_property
    def _has_own_bool(self) -> bool:
        return {"bool", "true"} <= words_in(bytes_of(bare(text, "a.c")) for text in self._texts.values())


def _macros_in(texts: Iterable[str]) -> set[str]:
    return {name for text in texts for name in re.findall(r"#\s*define\s+(\w+)", bare(text, "a.c"))}


def _including(includer: str, name: str) -> bytes:
    return bytes_of(f'#include "{posixpath.relpath("/" + name, "/" + posixpath.dirname(includer))}"\n')


def _plain(name: str) -> str:
    return re.split(r"[/\\]", name)[-1].lower()


def _iostream_first(header: str) -> tuple[bool, str]:
    return header != "iostream", header

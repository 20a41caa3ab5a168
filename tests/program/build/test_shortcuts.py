"""No speed-up may change a verdict."""

import re
import subprocess

import pytest

from judge.grade.grader import Grader
from judge.grade.job import Job
from judge.program.build.shortcuts import opening_includes
from judge.support.cache import cache_folder
from tests.helpers import SUM_C, outcome, problem, source

PRINT = "int main() { std::cout << 42; }"
PROGRAMS = [
    f"#include <bits/stdc++.h>\n{PRINT}",
    f"/* a */ // b\n#include <cstdio>\n#include<iostream> // c\n#include <iostream>\n{PRINT}",
    f"#include <iostream>\n#include <bits/stdc++.h>\n#include <bits/stdc++.h>\n{PRINT}",
    f"#include <iostream>\nusing namespace std;\nint y1, count;\nint f() {{ return count + y1; }}\n{PRINT}",
    f'#include <bits/stdc++.h>\nstd::regex word("a");\nstd::filesystem::path here;\n{PRINT}',
    f"#include <bits/stdc++.h>\nusing namespace std;\nint future, soon = future;\n{PRINT}",
    f"#include <bits/stdc++.h>\nstd::__detail::_NFA_base* reserved_name;\n{PRINT}",
    f"#include <bits/stdc++.h>\nint y1;\n{PRINT}",
    f"#include <iostream>\nstd::map<int, int> never_included;\n{PRINT}",
    '#include <cstdio>\nusing namespace std;\nint cout = 42;\nint main() { printf("%d", cout); }',
    f"#define class +\n#include <iostream>\n{PRINT}",
    f"#define _GLIBCXX_DEBUG\n#include <bits/stdc++.h>\n__gnu_debug::vector<int> v;\n{PRINT}",
    f"// the next line is part of this comment \\\n#include <iostream>\n{PRINT}",
    f"#if 0\n#include <iostream>\n#endif\n{PRINT}",
    f"#include <bits/stdc++.h>\nstd::set<std::set<int>*> s{{1, 2}};\n{PRINT}",
    f"#include <iostream>\nint missing();\nint n = missing();\n{PRINT}",
]


@pytest.fixture(scope="module")
def warm(grader):
    """Both headers have been asked for twice, and so precompiled."""
    for header in "bits/stdc++.h", "iostream":
        for serial in range(2):
            outcome(grader, "a.cpp", f"#include <{header}>\n{PRINT} // {serial}")
    return grader


def precompiled():
    return [path for path in cache_folder().glob("entries/*-file") if path.stat().st_size > 5 << 20]


@pytest.mark.parametrize("code", PROGRAMS, ids=range(len(PROGRAMS)))
def test_a_program_compiles_with_precompiled_headers_exactly_when_it_does_without(warm, tmp_path, code):
    assert len(precompiled()) >= 2
    command = ["g++", "-std=gnu++17", "-x", "c++", "-", "-o", tmp_path / "plain"]
    plain = subprocess.run(command, input=code, text=True, capture_output=True)
    judgement = warm.grade(Job(problem(), source("a.cpp", code), "c++17"))
    assert judgement.verdict == ("CE" if plain.returncode else "AC")
    assert "judge-boxes" not in judgement.compiler_output


def test_any_name_that_the_lighter_header_lacks_rules_it_out(grader):
    """Makes a global of every word in the whole header, and compares which of them clash under each."""
    light, whole = grader.languages.rows["cpp"].headers[:2]

    def gxx(text, *options):
        command = ["g++", "-std=gnu++17", "-x", "c++", "-", "-fno-diagnostics-show-caret", *options]
        return subprocess.run(command, input=text, text=True, capture_output=True)

    def words(header):
        return set(re.findall(r"(?<!\w)[a-zA-Z]\w*", gxx(header.text, "-E", "-dD", "-P").stdout))

    def macros(header):
        return set(re.findall(r"#define ([a-zA-Z]\w*)", gxx(header.text, "-E", "-dM").stdout))

    names = sorted(words(whole) - macros(whole))
    uses = "".join(
        f"namespace n{at} {{ int {name}; }} namespace u{at} {{ using namespace n{at}; int x = {name}; }};\n"
        for at, name in enumerate(names)
    )

    def clashes(header):
        said = gxx(f"{header.text}using namespace std;\n{uses}", "-fsyntax-only").stderr
        return set(re.findall(r"error: reference to .(\w+). is ambiguous", said))

    assert not re.search(light.unless, 'printf("%d\\n", matches);')
    assert re.search(light.unless, "int fut\\\nure;")
    telling = (clashes(whole) ^ clashes(light)) | (macros(whole) ^ macros(light))
    assert {"regex_search", "async", "smatch"} <= telling
    assert [name for name in sorted(telling) if not re.search(light.unless, name)] == []


def test_the_compiler_really_takes_the_precompiled_header(warm, tmp_path, monkeypatch):
    command = [*warm.languages.rows["cpp"].compile, "-H"]
    link = list(warm.languages.rows["cpp"].link)
    (tmp_path / "languages.yaml").write_text(f"cpp: {{compile: {command}, link: {link}}}")
    monkeypatch.setenv("JUDGE_LANGUAGES", str(tmp_path / "languages.yaml"))
    with Grader(jobs=1) as grader:
        said = [
            grader.grade(Job(problem(), source("a.cpp", PROGRAMS[1] + " " * n))).compiler_output
            for n in (1, 2)
        ]
    assert [text.startswith("! ") for text in said] == [False, True]  # how g++ marks one that it uses


@pytest.mark.parametrize("damage", ["truncate", "overwrite", "delete"])
def test_a_damaged_cache_repairs_itself(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("JUDGE_CACHE_DIR", str(tmp_path))

    def grade_some(serials):
        with Grader(jobs=1) as grader:
            return {outcome(grader, "a.cpp", f"{PROGRAMS[1]} // {serial}")[0] for serial in serials}

    assert grade_some([1, 2]) == {"AC"}
    for path in tmp_path.glob("entries/*"):
        with path.open("r+b") as file:
            file.seek(path.stat().st_size // 2)
            file.truncate() if damage == "truncate" else file.write(b"\xff" * min(file.tell(), 1 << 16))
        if damage == "delete":
            path.unlink()
    assert grade_some([1, 2, 3]) == {"AC"}
    assert len(precompiled()) == 1


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("JUDGE_CACHE_DIR", str(tmp_path / "file" / "cache"))
    with Grader(jobs=1) as grader:
        assert outcome(grader, "a.cpp", PROGRAMS[1])[0] == "AC"


@pytest.mark.parametrize(
    ("text", "headers"),
    [
        ("#include <map>\n# include <stdio.h>\nint a;\n#include <iostream>\n", {"map", "stdio.h"}),
        ('#include "mine.h"\n#include <iostream>\n', set()),
        ("#pragma GCC optimize(3)\n#include <iostream>\n", set()),
        ("/* #include <iostream>\n", set()),
    ],
)
def test_opening_includes(text, headers):
    assert opening_includes(text) == headers


def test_faster_flags_that_make_a_broken_program_are_not_used(tmp_path, monkeypatch):
    (tmp_path / "languages.yaml").write_text("c: {faster: [[-fuse-ld=no-such-linker], ['-Wl,--entry=0']]}")
    monkeypatch.setenv("JUDGE_LANGUAGES", str(tmp_path / "languages.yaml"))
    with Grader(jobs=1) as grader:
        assert outcome(grader, "a.c", SUM_C)[0] == "AC"

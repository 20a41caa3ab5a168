"""Packages as Hydro, Luogu and Polygon export them, and those of the sites that are refused."""

import shutil

import pytest

from judge.problem.spec import load_problem, load_problems
from judge.support.errors import InputError
from tests.problem.spec.folders import TESTLIB, cases, load, names, refusal, score, write

CHECKER = TESTLIB["checker.cpp"]


@pytest.fixture(autouse=True)
def own_testlib(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("testlib")
    monkeypatch.setenv("JUDGE_TESTLIB", str(folder))
    return folder


def export(config="", pid="P7", **more):
    files = cases("1", "2") | {"config.yaml": config} | {k.replace("_", "."): v for k, v in more.items()}
    about = {
        "problem.yaml": f"pid: {pid}\nowner: 2\ntitle: 求和\ntag: [easy]\nnSubmit: 0",
        "problem_zh.md": "",
    }
    return about | {f"testdata/{name}": text for name, text in files.items()}


def within(folder, files):
    return {f"{folder}/{name}": text for name, text in files.items()}


def test_a_hydro_export_has_its_own_id_however_it_is_named(tmp_path):
    problem = load(tmp_path / "12", export("time: 500ms"))
    assert (problem.id, problem.aliases, problem.titles) == ("P7", ("12", "求和"), {"en": "求和"})
    assert (problem.limits.time_s, problem.tests[0].checker_args) == (
        0.5,
        ("case_sensitive", "trimmed_lines"),
    )
    assert load_problem(str(tmp_path / "12/testdata")) == problem
    (tmp_path / "12/testdata/config.yaml").unlink()
    assert load_problem(str(tmp_path / "12")).tests == problem.tests


@pytest.mark.parametrize("place", ["judge.yaml", "testdata/judge.yaml"])
def test_an_exports_judge_yaml_is_found_in_either_folder(tmp_path, place):
    write(tmp_path, export() | {place: "time_limit: 4"})
    assert [load_problem(str(tmp_path / name)).limits.time_s for name in ("", "testdata")] == [4, 4]
    assert "keep one" in refusal(tmp_path, {"judge.yaml": "", "testdata/judge.yaml": ""})


def test_an_export_of_several_problems(tmp_path):
    files = within("10", export(pid="B")) | within("9", export(pid="A"))
    write(tmp_path / "all", files | within("11", export("type: objective\nanswers: {}", pid="C")))
    archive, warnings = shutil.make_archive(tmp_path / "all", "zip", tmp_path / "all"), []
    assert [problem.id for problem in load_problems(archive, warn=warnings.append)] == ["A", "B"]
    why = f"{archive}/11/testdata/config.yaml: type: objective is not supported"
    assert warnings == [f"{why}, so that task is left out"]
    with pytest.raises(InputError, match="objective"):
        load_problems(archive)
    assert "belongs in the folder of one problem" in refusal(tmp_path / "all", {"judge.yaml": ""})


@pytest.mark.parametrize(
    ("config", "kind", "args"),
    [
        ("checker_type: strict", "tokens", ("case_sensitive", "strict_lines")),
        ("checker_type: default\nchecker: c.cc", "tokens", ("case_sensitive", "trimmed_lines")),
        ("checker_type: testlib\nchecker: wcmp", "tokens", ("case_sensitive",)),
        ("checker: {file: lcmp, lang: auto}", "tokens", ("case_sensitive", "line_break_sensitive")),
        ("checker_type: testlib\nchecker: rcmp6", "testlib", ()),
        ("checker_type: testlib\nchecker: {file: c.cc, lang: cc.cc14}", "testlib", ()),
        ("checker_type: testlib\nchecker: c.py", "hydro", ()),
        ("checker_type: lemon\nchecker: c.py", "lemon", ()),
    ],
)
def test_hydros_checkers(tmp_path, own_testlib, config, kind, args):
    write(own_testlib, {"testlib.h": "", "checkers/rcmp6.cpp": CHECKER})
    problem = load(tmp_path, export(config, c_cc=CHECKER, c_py=""))
    assert (problem.checker.kind, problem.tests[0].checker_args) == (kind, args)


def test_testlib_comes_from_the_users_own_copy(tmp_path, own_testlib):
    files = cases("1") | {"checker.cpp": '#include <testlib.h>\n#include "own.h"', "own.h": ""}
    message = refusal(tmp_path, files)
    assert "github.com/MikeMirzayanov/testlib" in message
    assert str(own_testlib / "testlib.h") in message
    write(own_testlib, {"testlib.h": "the user's"})
    (program,) = load(tmp_path, {}).checker.programs
    assert (program.with_name("testlib.h").read_text(), program.with_name("own.h").exists()) == (
        "the user's",
        True,
    )
    assert not (tmp_path / "testlib.h").exists()
    (program,) = load(tmp_path, {"testlib.h": "the package's"}).checker.programs
    assert program.with_name("testlib.h").read_text() == "the package's"


def test_hydros_languages_ids_and_cases(tmp_path):
    one, two = (f"[{{input: {n}.in, output: {n}.ans}}]" for n in (1, 2))
    subtasks = f"subtasks: [{{id: 0, score: 30, cases: {one}}}, {{id: 1, if: [0], cases: {two}}}]"
    problem = load(tmp_path, export(f"{subtasks}\nlangs: [cc.cc14o2, cc, py.pypy3, java]"))
    assert [score(problem, name) for name in ("subtask0/1", "subtask1/2")] == [0, 30]
    assert problem.languages == ("cpp", "python3", "java")
    assert names(load(tmp_path, export(f"{subtasks}\ncases: {two}"))) == ["subtask1/2"]


def test_luogus_ways_to_name_and_score_a_test(tmp_path):
    config = "1.ans: {score: 125, isPretest: true}\n2.in: {timeLimit: 1000}"
    problem = load(tmp_path, cases(*"1234") | {"config.yml": config})
    assert [score(problem, name) for name in "12"] == [37.5, 87.5]


def test_the_advice_on_luogus_subtasks_works(tmp_path):
    advice = refusal(tmp_path, cases(*"123") | {"config.yml": "1.in: {subtaskId: 1}\n3.in: {subtaskId: 1}"})
    problem = load(tmp_path, {"judge.yaml": advice[advice.index("groups:") :]})
    assert (names(problem), score(problem, "subtask1/3")) == (
        ["subtask1/1", "subtask1/3", "subtask0/2"],
        33.33,
    )


def polygon(tests='<test sample="true"/><test/><test/>', groups="", assets="", judging="", checker=""):
    xml = f"""<problem short-name="sum"><names><name language="english" value="Sum"/></names>
      <judging {judging}><testset name="tests"><time-limit>1500</time-limit><memory-limit>67108864</memory-limit>
        <input-path-pattern>tests/%02d</input-path-pattern><answer-path-pattern>tests/%02d.a</answer-path-pattern>
        <tests>{tests}</tests><groups>{groups}</groups></testset></judging>
      <assets><checker {checker} type="testlib"><source path="files/checker.cpp"/></checker>{assets}</assets>
    </problem>"""
    data = {f"tests/0{n}{end}": "1\n" for n in range(1, 6) for end in ("", ".a")}
    return {"problem.xml": xml} | data | within("files", TESTLIB)


def test_a_polygon_package(tmp_path):
    solution = '<solutions><solution tag="wrong-answer"><source path="w.py"/></solution></solutions>'
    files = polygon(judging='input-file="in.txt" output-file=""', assets=solution) | {"w.py": ""}
    problem = load(tmp_path, files)
    assert (problem.id, problem.titles, problem.checker.kind) == ("sum", {"en": "Sum"}, "testlib")
    assert (problem.limits.time_s, problem.limits.memory_mb, problem.input_file) == (1.5, 64, "in.txt")
    assert [(t.sample, score(problem, t.name)) for t in problem.tests] == [
        (True, 100),
        (False, 50),
        (False, 50),
    ]
    assert problem.examples[0].promises[0].required == {"WA"}
    assert load_problem(str(tmp_path / "tests")) == problem
    assert load(tmp_path, polygon(checker='name="std::wcmp.cpp"')).checker.kind == "tokens"


def test_polygons_points_groups_and_dependencies(tmp_path):
    tests = "".join(
        f'<test group="{g}" points="{p}.0"/>' for g, p in zip("01122", (0, 40, 0, 20, 40), strict=True)
    )
    groups = """<group name="1" points-policy="complete-group"/>
      <group name="2" points-policy="each-test"><dependencies><dependency group="0"/></dependencies></group>"""
    problem = load(tmp_path, polygon(tests, groups))
    assert [score(problem, name) for name in names(problem)] == [40, 60, 60, 80, 60]


def test_polygons_points_for_a_whole_group(tmp_path):
    groups = "".join(f'<group name="{g}" points="{g}0.0" points-policy="complete-group"/>' for g in "37")
    problem = load(tmp_path, polygon("".join(f'<test group="{g}"/>' for g in "337"), groups))
    assert [score(problem, name) for name in names(problem)] == [70, 70, 30]


def test_a_hydro_min_subtask_is_worth_no_more_than_its_own_score(tmp_path):
    subtasks = (
        f"{{score: {s}, cases: [{{input: {n}.in, output: {n}.ans, score: 100}}]}}"
        for n, s in ((1, 20), (2, 80))
    )
    problem = load(tmp_path, export(f"subtasks: [{', '.join(subtasks)}]"))
    assert [score(problem, name) for name in names(problem)] == [80, 20]


def test_a_polygon_contest_and_tests_without_their_package(tmp_path):
    write(tmp_path, within("problems/sum", polygon()) | {"contest.xml": ""})
    assert [problem.id for problem in load_problems(str(tmp_path))] == ["sum"]
    assert names(load(tmp_path / "loose", {"01": "", "01.a": "", "02": "", "02.a": ""})) == ["01", "02"]


FLAT = {"input0.txt": "", "output0.txt": ""}


@pytest.mark.parametrize(
    ("files", "message"),
    [
        (export("type: interactive\ninteractor: i.cc"), "type: interactive is not supported"),
        (export("time_limit_rate: {java: 2}"), "time_limit_rate is not supported"),
        (export("multi_pass: 2"), "unknown key multi_pass"),
        (export("checker: rcmp6"), "needs a copy of checkers/rcmp6.cpp"),
        (export("checker: c.cc", c_cc='quitf(_wa, "score(3)");'), "score() or status()"),
        (export("cases: [{input: 1.in}]"), "without an output"),
        (export(pid="../x"), "not a plain file name"),
        (cases("1") | {"config.yml": "1.in: {score: 1}\n1.ans: {score: 2}"}, "their settings differ"),
        (polygon("<test/>" * 6), "lacks 'tests/06'; download the full package"),
        (polygon('<test points="x"/>'), "points: expected a number"),
        (
            polygon('<test group="a" points="5"/>', '<group name="a" points="9"/>'),
            "9 points, but its tests 5",
        ),
        (polygon('<test group="a"/>', '<group name="a" points="9"/>'), "9 points, but its tests 0"),
        (polygon(assets="<interactor/>"), "interactor is not supported"),
        (polygon(judging='run-count="2"'), "run-count is not supported"),
        (polygon() | {"files/checker.cpp": CHECKER + "quitp(3);"}, "a checker that gives points"),
        ({"problem.xml": "<problem>"}, "not valid XML"),
        ({"problem.xml": "<problem/>"}, "lists no tests"),
        ({"01": "", "01.a": "", "02": ""}, "02: has no"),
        ({"tests/01": "", "tests/01.a": ""} | TESTLIB, "holds a checker but no tests; move"),
        ({"input/input0.txt": "", "output/output0.txt": ""}, "move the files of input/ and output/"),
        (
            {"task.yaml": "n_input: 1", "input/input0.txt": ""},
            "CMS's settings file is not supported; to grade",
        ),
        (FLAT | {"task.yaml": "time_limit: 2"}, "CMS's settings file"),
        (FLAT | {"cor/correttore.cpp": ""}, "CMS's kind of checker"),
        ({"init.yml": "archive: a.zip"}, "DMOJ's settings file is not supported; to grade"),
    ],
)
def test_refused(tmp_path, files, message):
    assert message in refusal(tmp_path, files)


def test_a_task_yaml_that_is_not_cmss_is_passed_over(tmp_path):
    assert names(load(tmp_path, FLAT | {"task.yaml": "week: 3"})) == ["0"]

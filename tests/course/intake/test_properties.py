"""What holds of every download, tried on generated classes of right programs among clutter."""

import tempfile
from pathlib import Path

from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from judge.course.intake import reasons
from tests.course.intake.downloads import (
    KINDS,
    PYCHARM,
    as_bytes,
    folder,
    notebook,
    problem,
    read_class,
    tarred,
    write,
    zipped,
)

SEEDED = settings(
    derandomize=True, max_examples=150, deadline=None, database=None, suppress_health_check=list(HealthCheck)
)
SUM, PROD = problem("sum"), problem("prod")

# The first file of each is the main one, and may have any stem.
RIGHT = [
    {"{}.py": "print(sum(map(int, input().split())))"},
    {"{}.py": "import helper\nhelper.go()", "helper.py": "def go():\n    print(open('table.txt'))", "table.txt": "1"},
    {"{}.c": "int main() { return 0; }"},
    {"{}.cpp.txt": "int main() { return 0; }"},
    {"src/{}.cpp": '#include "Add.h"\nint main() { add(); }', "include/add.h": "void add();", "src/add.c": "void add() {}"},
    {"{}.java": "class M { static void main(String[] a) { new Adder(); } }", "Adder.java": "class Adder {}"},
]  # fmt: skip
STEMS = ["main", "solution", "sum", "hw_1225", "test_sum", "final"]
CLUTTER = {
    ".py": [
        "print('wrong')",
        "import solution, main, sum, final\nprint(0)",
        "def go():\n    pass",
        PYCHARM,
        "",
    ],
    ".cpp": ["int main() { return 1; }", "void add() { wrong(); }", "does not compile"],
    ".h": ["void add(int);"],
    ".java": ["class W { static void main(String[] a) {} }", "class Adder { int wrong; }"],
    ".ipynb": [notebook("print('wrong')"), "{"],
    ".py.txt": ["print('wrong')"],
    ".txt": ["2"],
    ".pdf": ["%PDF"],
    ".exe": ["MZ"],
    ".zip": ["PK"],
}
FOLDERS = ["", "", "", "old/", "src/", "sum/", ".git/", "__MACOSX/", "venv/lib/"]
NAMES = [*STEMS, "tests", "helper", "add", "Adder", "AdderTest", "table", "input", "README"]


@st.composite
def hand_ins(draw):
    """A right program for sum, and all of the student's files."""
    at, stem = draw(st.sampled_from(["", "work/", "sum/"])), draw(st.sampled_from(STEMS))
    right = {at + name.format(stem): data for name, data in draw(st.sampled_from(RIGHT)).items()}
    clutter = {}
    for suffix in draw(st.lists(st.sampled_from(list(CLUTTER)), max_size=5)):
        name = draw(st.sampled_from(["", at])) + draw(st.sampled_from(FOLDERS)) + draw(st.sampled_from(NAMES))
        clutter[name + suffix] = draw(st.sampled_from(CLUTTER[suffix]))
    return right, clutter | right


PROBLEMS = st.sampled_from([[SUM], [SUM, PROD]])
CLASSES = st.lists(hand_ins(), min_size=2, max_size=3).map(
    lambda own: {f"{who}/{name}": data for who, (_, files) in zip(["ann", "bo", "cy"], own, strict=False) for name, data in files.items()}
)  # fmt: skip


def read_zip(tmp_path, files, problems):
    return read_class(write(tmp_path / "class.zip", zipped(files)), problems, KINDS)


@SEEDED
@given(CLASSES, PROBLEMS)
def test_every_file_is_accounted_for(tmp_path, files, problems):
    intake = read_zip(tmp_path, files, problems)
    listed = {(item.student, path) for item in intake.attention for path in item.files}
    sources = {
        (submission.student, submission.problem): submission.source for submission in intake.submissions
    }
    for path in files:
        fates = [fate for fate in intake.fates if f"{path}/".startswith(f"{fate.path}/")]
        fates = [fate for fate in fates if fate.path == path] or fates
        assert fates, path
        for fate in fates:
            if fate.outcome == "graded":
                assert (
                    path.endswith(".ipynb")
                    or as_bytes(files[path]) in sources[fate.student, fate.problem].files.values()
                )
            elif fate.outcome == "listed":
                assert (fate.student, path) in listed
            else:
                assert fates == [fate] and fate.reason not in ("", reasons.INCIDENTAL)
    graded = [fate for fate in intake.fates if fate.outcome == "graded"]
    assert len(graded) == sum(len(source.files) for source in sources.values())


@settings(SEEDED, max_examples=40)
@given(CLASSES, PROBLEMS)
def test_the_packing_changes_nothing(tmp_path, files, problems):
    def outcome(path):
        intake = read_class(path, problems, KINDS)
        submissions = [
            (h.student, h.problem, h.source, h.choice and h.choice.reason) for h in intake.submissions
        ]
        return submissions, [
            (item.student, item.problem, item.reason, len(item.files)) for item in intake.attention
        ]

    with tempfile.TemporaryDirectory(dir=tmp_path) as fresh:
        expected = outcome(folder(Path(fresh) / "class", files))
    for data in (
        zipped(files),
        tarred(dict(reversed(files.items()))),
        zipped({f"submissions/{name}": data for name, data in files.items()}),
        tarred({"submissions.zip": zipped(files)}),
    ):
        assert outcome(write(tmp_path / "class.zip", data)) == expected


@settings(SEEDED, max_examples=600)
@given(hand_ins(), PROBLEMS)
def test_a_right_program_among_clutter_is_graded_or_asked_about(tmp_path, hand_in, problems):
    right, files = hand_in
    download = {f"ann/{name}": data for name, data in files.items()} | {"bo/sum.c": "int main() {}"}
    intake = read_zip(tmp_path, download, problems)
    submission = next((h for h in intake.submissions if (h.student, h.problem) == ("ann", "sum")), None)
    if submission is None:
        assert any(item.student == "ann" and item.problem in ("", "sum") for item in intake.attention)
    elif not (submission.choice and submission.choice.stands_if == "full marks"):
        wanted = list(map(as_bytes, right.values()))
        assert submission.source.files[submission.source.entry] == wanted[0]
        assert set(wanted) <= set(submission.source.files.values())
        # Anything more can at worst break the build.
        assert submission.choice or len(submission.source.files) == len(wanted)

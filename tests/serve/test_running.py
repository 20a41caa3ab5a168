"""The teacher's side, and what outlasts the server."""

import random
import re
import resource
import shutil
import signal
import threading
import time
from contextlib import suppress

import httpx
import pytest

from tests.helpers import descendants, eventually, in_record, is_running, judge, scores, write
from tests.serve.servers import HALF, RIGHT, ROSTER, SUM, WRONG, Server, serving, zipped


def tried_out(teacher):
    assert "have been edited" in teacher.read("a/week/class")
    teacher.does("a/week/changes/try")
    return eventually(lambda: "still to run" not in (page := teacher.get("a/week/changes")).text and page)


def test_an_edit_reaches_students_only_when_the_teacher_has_seen_its_effect(tmp_path):
    with serving(tmp_path) as server:
        ann, teacher = server.person("ann"), server.teacher()
        attempt = ann.judged(HALF)["id"]
        write(
            tmp_path, {"sum/judge.yaml": "samples: [shown]\nchecker: check.cpp\n", "sum/check.cpp": "not C++"}
        )
        assert "cannot be used" in tried_out(teacher).text
        server.stop()
        server.start("-p", "sum")
        assert ann.judged(RIGHT + "#")["score"] == 100
        bob, teacher = server.person("bob"), server.teacher()
        bob.judged(HALF + "#")

        (tmp_path / "sum/check.cpp").unlink()
        write(tmp_path, SUM | {"sum/hidden-big.in": "7 8\n", "sum/hidden-big.ans": "15\n"})
        page = tried_out(teacher)
        assert (
            re.search(r"would move: 1.*bob.*>50<.*>100<", page.text, re.S)
            and ann.result(attempt)["score"] == 50
        )
        assert teacher.form("a/week/changes/apply", edition="older").status_code == 409
        teacher.does("a/week/changes/apply", edition=re.search(r'name="edition" value="(\w+)"', page.text)[1])
        assert ann.result(attempt)["score"] == 100 and "have been edited" not in teacher.read("a/week/class")

        write(tmp_path, {"week/assignment.yaml": "due: [", "week/overrides.csv": "student,score\nnobody,5\n"})
        assert "assignment.yaml" in teacher.read("a/week/class") and ann.judged(WRONG)["score"] == 0


def test_people_join_and_leave_and_a_download_is_added(tmp_path):
    with serving(tmp_path) as server:
        teacher = server.teacher()
        slips = teacher.form("people/slips").text
        server.passwords = dict(
            re.findall(r"<code>(\w+)</code></dd><dt>Password</dt><dd><code[^>]*>([\w-]+)", slips)
        )
        assert list(server.passwords) == ["ann", "bob", "cat"] and server.accounts() == {}
        teacher.does("people/add", id="dan", name="Dan Example")
        assert teacher.form("people/add", id="DAN").json()["field"] == "id"
        server.person("dan").judged(HALF)
        (bob := server.person("bob")).judged(RIGHT)
        teacher.does("people/drop", id="bob")
        assert bob.get("api/contests").status_code == 401 and bob.get("a/week/").status_code == 303
        server.person("ann").judged(WRONG)
        teacher.does(
            "a/week/download", [("download", ("late.zip", zipped({"Ann/sum.py": RIGHT, "cat/sum.py": HALF})))]
        )
        eventually(lambda: "No grade yet" not in teacher.read("a/week/class"))
        assert server.grades() == {"ann": "100", "bob": "", "cat": "50", "dan": "50"}
        teacher.does("people/drop", id="bob", undo="yes")

        write(tmp_path, {"mail/dan/sum.py": RIGHT + "# by e-mail"})
        assert judge("grade", "mail", "--out", "week", cwd=tmp_path).returncode == 0
        assert "100" in server.person("dan").read("a/week/").split()
        assert server.grades() == {"ann": "100", "bob": "100", "cat": "50", "dan": "100"}


def test_a_course_serves_its_assignments_under_one_sign_in(tmp_path):
    files = SUM | {"course/course.yaml": "title: Made-up course\nroster: ../class.csv\n"}
    files |= {f"course/{name}/assignment.yaml": "problems: [../../sum]\n" for name in ("one", "two")}
    with serving(tmp_path, files=files, folder="course") as server:
        ann = server.person("ann")
        eventually(lambda: len(ann.get("api/contests").json()) == 2)
        assert [ann.judged(code, name)["score"] for name, code in (("one", RIGHT), ("two", HALF))] == [
            100,
            50,
        ]
        write(
            tmp_path,
            {
                "course/three/assignment.yaml": "problems: [../../sum]\n",
                "class.csv": ROSTER + "eve,Eve Example\n",
            },
        )
        eventually(lambda: "three" in ann.read(""))
        assert server.person("eve").judged(RIGHT, "one")["score"] == 100
        assert judge("report", "course/one", cwd=tmp_path).returncode == 0
        assert scores(tmp_path / "course/one").keys() == {("ann", "sum"), ("eve", "sum")}


@pytest.mark.parametrize("archive", ["kept.zip", "kept.tar.gz"])
def test_a_backup_restores_without_the_original_files(tmp_path, archive):
    with serving(tmp_path / "old") as server:
        attempt = server.person("ann").judged(HALF)["id"]
        assert judge("backup", "week", tmp_path / archive, cwd=server.home).returncode == 0
    shutil.rmtree(server.home)
    shutil.unpack_archive(tmp_path / archive, tmp_path / "new/week")
    server.home = tmp_path / "new"
    server.start()
    try:
        ann = server.person("ann")
        assert ann.result(attempt)["score"] == 50 and ann.judged(RIGHT)["score"] == 100
        assert (server.home / "week/record.db").stat().st_mode & 0o077 == 0
    finally:
        server.stop()


def test_nothing_with_a_receipt_is_lost_or_counted_twice_when_it_is_killed(tmp_path):
    receipts, choose = {}, random.Random(1)
    with serving(tmp_path, "--max-attempts", 1000) as server:
        people = {name: server.person(name) for name in ("ann", "bob", "cat")}

        def send(name):
            """What got no receipt is sent again."""
            with suppress(httpx.TransportError):
                while (
                    reply := people[name].send_in(
                        f"{RIGHT}# {sum(each == name for each in list(receipts.values()))}"
                    )
                ).is_success:
                    receipts[reply.json()["id"]] = name

        for _ in range(4):
            senders = [threading.Thread(target=send, args=[name]) for name in people]
            before = len(receipts)
            for each in senders:
                each.start()
            eventually(lambda: len(receipts) > before)  # noqa: B023
            time.sleep(choose.random() / 10)
            server.stop(signal.SIGKILL)
            for each in senders:
                each.join()
            server.start()
        assert {people[name].result(receipt)["score"] for receipt, name in receipts.items()} == {100}
    kept = in_record(tmp_path / "week", "SELECT student, json_extract(record, '$.key') FROM submissions")
    assert len(kept) == len(set(kept)) <= len(receipts) + len(people)


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGTERM])
def test_it_stops_cleanly_and_the_interrupted_run_is_no_verdict(tmp_path, how):
    with serving(tmp_path) as server:
        ann = server.person("ann")
        attempt = ann.send_in("import time\ntime.sleep(1.5)\n" + RIGHT).json()["id"]
        eventually(lambda: ann.get(f"api/contests/week/submissions/{attempt}").json()["state"] == "running")
        family = descendants(server.process.pid)
        assert server.stop(how) == 0 and server.said() == ""
        eventually(lambda: not any(map(is_running, family)))
        server.start()
        assert ann.result(attempt)["score"] == 100


def test_a_full_disk_refuses_the_upload_and_loses_nothing(tmp_path):
    with serving(tmp_path) as server:
        ann = server.person("ann")
        first = ann.judged(HALF)["id"]
        _, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
        resource.prlimit(
            server.process.pid, resource.RLIMIT_FSIZE, ((tmp_path / "week/record.db").stat().st_size, hard)
        )
        large = RIGHT + "#" * 40_000
        refused = ann.send_in(large)
        assert refused.status_code == 507 and "Nothing was saved" in refused.json()["message"]
        assert ann.result(first)["score"] == 50 and "1 of 20" in ann.read("a/week/")
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (hard, hard))
        assert ann.judged(large)["score"] == 100 and "2 of 20" in ann.read("a/week/")


def test_a_graded_download_is_served_as_it_stands(tmp_path):
    write(tmp_path, SUM | {"download/ann/sum.py": RIGHT, "download/bob/sum.py": HALF})
    judge("grade", "download", "-p", "sum", "--out", "week", cwd=tmp_path)
    server = Server(tmp_path).start()
    try:
        assert server.grades() == {"ann": "100", "bob": "50"}
        assert "Attempt 1" in server.teacher().read("a/week/student?student=bob")
        assert in_record(tmp_path / "week", "SELECT count(*) FROM judgements") == [(2,)]
        assert not re.search("^counts", (tmp_path / "week/assignment.yaml").read_text(), re.M)
    finally:
        server.stop()


def test_a_faulty_or_moved_file_changes_nothing_for_students(tmp_path):
    files = SUM | {"course/course.yaml": "roster: ../class.csv\n"}
    files |= {f"course/{name}/assignment.yaml": "problems: [../../sum]\n" for name in ("one", "two")}
    with serving(tmp_path, files=files, folder="course") as server:
        ann, teacher = server.person("ann"), server.teacher()
        eventually(lambda: len(ann.get("api/contests").json()) == 2)
        ann.judged(RIGHT, "two")
        teacher.does("a/one/settings", opens="2999-01-01")
        teacher.does("a/two/release")
        teacher.does("people/drop", id="bob")
        for fault in "", "problems: [../../sum]\nminuts: 90\n":
            write(tmp_path, {"course/one/assignment.yaml": fault})
            assert ann.get("a/one/").status_code == 404
        write(tmp_path, {"course/two/assignment.yaml": "problems: [../../sum]\nrubric: {a: 70, b: 70}\n"})
        server.stop()
        server.start()
        assert ann.get("a/one/").status_code == 404 and "100 / 100" in ann.read("a/two/")

        (tmp_path / "course/two").rename(tmp_path / "course/second")
        write(tmp_path, {"course/three/assignment.yaml": "problems: [../../sum]\n"})
        assert ann.get("a/two/").status_code == 404 and "100 / 100" in ann.read("a/second/")
        assert "Excused" in teacher.read("a/three/class")


def test_the_teachers_repeated_steps_count_once(tmp_path):
    with serving(tmp_path) as server:
        teacher, slow = server.teacher(), "import time; time.sleep(0.2)\n" + HALF
        for code in slow, slow, slow + "#", slow + "##":
            when = f"2027-01-01 10:0{code.count('#')}"
            teacher.does(
                "a/week/hand-in", [("code[]", ("a.py", code))], student="ann", problem="sum", at=when
            )
        assert "3 of 20" in server.person("ann").read("a/week/")
        write(tmp_path, {"sum/more.in": "7 8\n", "sum/more.ans": "15\n"})
        teacher.does("a/week/changes/try")
        eventually(lambda: re.search("still to run: [1-3]", teacher.read("a/week/changes")))
        assert ">66.67<" in tried_out(teacher).text


def test_a_release_makes_absence_count_and_a_hidden_decision_does_not_show(tmp_path):
    files = SUM | {"course/course.yaml": "roster: ../class.csv\n"}
    files["course/one/assignment.yaml"] = "problems: [../../sum]\ndue: 2999-01-01\n"
    with serving(tmp_path, files=files, folder="course") as server:
        ann, teacher = server.person("ann"), server.teacher()
        eventually(lambda: ann.get("api/contests").json())
        ann.judged(HALF, "one")
        write(tmp_path, {"course/one/overrides.csv": "student,adjust\nann,-5\n"})
        ann.judged(RIGHT, "one")
        assert "100 / 100" in ann.read("a/one") and "No grade yet" in teacher.read("a/one/class")
        write(tmp_path, {"course/one/overrides.csv": "student,adjust,score\nann,-5,\ncat,,83\n"})
        assert "No grade yet" in server.person("cat").read("a/one/")
        teacher.does("a/one/release")
        assert judge("report", "course", cwd=tmp_path).returncode == 0
        assert "bob,Bob Example,0,0" in teacher.get("term/grades.csv").text
        assert "bob,Bob Example,0,0" in (tmp_path / "course/grades.csv").read_text()


def test_a_mend_that_makes_two_problems_alike_is_judged_on_the_mended_one(tmp_path):
    twin = {name.replace("sum/", "twin/"): text for name, text in SUM.items()}
    with serving(tmp_path, "-p", "twin", files=twin | SUM | {"sum/hidden-big.ans": "1\n"}) as server:
        assert server.person("ann").judged(RIGHT)["score"] == 50
        write(tmp_path, SUM)
        assert re.search(r">50<.*>100<", tried_out(server.teacher()).text, re.S)

"""Exams and contests."""

import re
import signal
from datetime import UTC, datetime, timedelta

from tests.helpers import eventually, in_record
from tests.serve.servers import HALF, RIGHT, SUM, WRONG, at, serving

COURSE = SUM | {
    "course/course.yaml": "roster: ../class.csv\n",
    "course/week/assignment.yaml": "problems: [../../sum]\n",
}


def left(client, name="exam"):
    return float(re.search(r'data-left="([\d.]+)"', client.get(f"a/{name}/bulletin").text)[1]) / 60


def began(server, student, minutes_ago, name="course/exam"):
    started = (datetime.now(UTC) - timedelta(minutes=minutes_ago)).isoformat()
    in_record(
        server.home / name,
        f"UPDATE facts SET record = json_set(record, '$.started', '{started}') WHERE name = 'sitting {student}'",
    )


def test_an_exam_from_its_code_to_its_last_draft(tmp_path):
    exam = f"problems: [../../sum]\nexam: true\nminutes: 30\nopens: {at(hours=1)}\ndue: {at(hours=3)}\n"
    with serving(tmp_path, files=COURSE | {"course/exam/assignment.yaml": exam}, folder="course") as server:
        ann, bob, teacher = server.person("ann"), server.person("bob"), server.teacher()
        eventually(
            lambda: (
                "Students" in (page := teacher.read("a/exam/room"))
                and "sum" in page
                and ann.get("api/contests").json()
            )
        )
        code = re.search(r'id="code">([\d ]+)', teacher.get("a/exam/room").text)[1]
        homework = ann.judged(RIGHT)["id"]
        places = [
            "a/exam/p/sum/",
            "a/exam/p/sum/handout.zip",
            "a/exam/bulletin",
            "api/contests/exam/problems",
        ]
        assert (
            {ann.get(each).status_code for each in (*places, "a/exam/")}
            == {404}
            == {ann.form("a/exam/start", code=code).status_code}
        )
        teacher.does("a/exam/settings", opens=at(hours=-1))
        assert {ann.get(each).status_code for each in places} == {403} and "sum" not in ann.read("a/exam/")
        assert ann.form("a/exam/start", code="wrong").json()["field"] == "code"
        for each in ann, bob:
            each.does("a/exam/start", code=code)
        assert "Add both numbers" in ann.read("a/exam/p/sum/") and 29 < left(ann) <= 30
        closed = ["a/week/", f"a/week/attempts/{homework}/0", f"team/submission/{homework}", "api/contests"]
        assert {ann.get(each).status_code for each in closed} == {403} == {ann.send_in(WRONG).status_code}
        assert server.person("cat").get("a/week/").status_code == 200

        second = server.person("ann")
        assert (
            second.get("a/exam/p/sum/").status_code
            == second.form("a/exam/start", code=code).status_code
            == 403
        )
        assert teacher.read("a/exam/room").count("Second browser") == 1
        teacher.does("a/exam/room/reopen", student="ann")
        assert second.get("a/exam/p/sum/").status_code == 403
        second.does("a/exam/start", code=code)
        assert ann.get("a/exam/p/sum/").status_code == 403
        ann = second

        ann.does("a/exam/ask", question="Are they <b>whole</b>?")
        bob.does("a/exam/ask", question="May I leave?")
        teacher.does("a/exam/room/announce", number="0", words="Yes, whole.", to_all="yes")
        teacher.does("a/exam/room/announce", number="1", words="Not yet.")
        teacher.does("a/exam/room/announce", words="Quiet, please.")
        assert all(
            words in bob.read("a/exam/p/sum/") for words in ("<b>whole</b>", "Not yet.", "Quiet, please.")
        )
        assert "Ann Example" not in bob.read("a/exam/") and not re.search(
            "leave|Not yet", ann.read("a/exam/")
        )

        typed = {"problem": "sum", "language": "python"}
        for number in range(3):
            ann.does("a/exam/submit", text=f"{HALF}# {number}", **typed)
        ann.does("a/exam/draft", text=RIGHT, page="one", revision=1, **typed)
        eventually(lambda: "3 attempts at sum have failed" in teacher.read("a/exam/room"))
        server.stop(signal.SIGKILL)
        began(server, "ann", 35)
        server.start()
        assert left(ann) == 0 and 28 < left(bob) < 30 and ann.get("a/week/").status_code == 200
        assert (
            ann.form("a/exam/submit", text=RIGHT, **typed).status_code
            == ann.get("a/exam/p/sum/").status_code
            == 403
        )
        assert ann.form("a/exam/start", code=code).status_code == 403
        assert "was not handed in" in teacher.read("a/exam/room")
        teacher.does("a/exam/room/time", minutes=10)
        teacher.does("a/exam/room/time", minutes=15, student="bob")
        assert 4 < left(ann) < 5 and 53 < left(bob) < 55 and "print(a + b)" in ann.read("a/exam/p/sum/")

        ann.does("a/exam/finish")
        teacher.does("a/exam/room/draft", student="ann", problem="sum")
        assert teacher.form("a/exam/room/draft", student="ann", problem="sum").status_code == 409
        eventually(lambda: "100" in ann.read("a/exam/").split())


def test_more_time_in_one_window_is_not_late(tmp_path):
    with serving(tmp_path, "--scoreboard", "ioi", "--due", at(minutes=-5), "--late-penalty", 50) as server:
        ann, bob, teacher = server.person("ann"), server.person("bob"), server.teacher()
        assert ann.send_in(RIGHT).status_code == 403
        teacher.does("a/week/room/time", minutes=20, student="ann")
        assert ann.judged(RIGHT)["score"] == 100 and bob.send_in(RIGHT).status_code == 403
        teacher.does("a/week/room/time", minutes=10)
        assert bob.judged(HALF)["score"] == 50 and 19.9 < left(ann, "week") - left(bob, "week") < 20.1
        assert server.grades() == {"ann": "100", "bob": "50", "cat": ""}
        assert [
            (row["rank"], row["score"]["points"])
            for row in bob.get("api/contests/week/scoreboard").json()["rows"]
        ] == [(1, 100), (2, 50), (3, 0)]


def test_a_scoreboard_is_asked_for_freezes_and_thaws(tmp_path):
    with serving(tmp_path, "--opens", opens := at(minutes=-100)) as server:
        ann, bob, teacher = server.person("ann"), server.person("bob"), server.teacher()

        def board(client):
            rows = client.get("api/contests/week/scoreboard").json()["rows"]
            return [(row["rank"], row["team_id"], *row["score"].values()) for row in rows]

        def minute(number):
            return f"{datetime.fromisoformat(opens[:-4]) + timedelta(minutes=number):%Y-%m-%d %H:%M} UTC"

        assert ann.get("a/week/scoreboard").status_code == 404
        teacher.does("a/week/settings", scoreboard="icpc", freeze=minute(60))
        for student, code, when in (
            ("ann", WRONG, 5),
            ("ann", "def (", 6),
            ("ann", RIGHT, 50),
            ("bob", RIGHT, 60),
            ("cat", WRONG, 70),
        ):
            teacher.does(
                "a/week/hand-in",
                [("code[]", ("sum.py", code))],
                student=student,
                problem="sum",
                at=minute(when),
            )
        whole = [(1, "bob", 1, 60), (2, "ann", 1, 70), (3, "cat", 0, 0)]
        eventually(
            lambda: "In the queue: 0" in (page := teacher.read("a/week/class")) and "Being judged" not in page
        )
        assert board(bob) == whole and board(ann) == [(1, "ann", 1, 70), (2, "bob", 0, 0), (2, "cat", 0, 0)]
        assert (
            ann.read("a/week/scoreboard").count("? 1") == teacher.read("a/week/projector").count("? 1") == 2
        )
        assert teacher.get("a/week/scoreboard.csv").text.splitlines()[1] == "1,bob,Bob Example,1,60,1,60"
        teacher.does("a/week/settings", feedback="samples")
        assert ann.get("api/contests/week/scoreboard").status_code == 403
        teacher.does("a/week/release")
        assert board(ann) == whole


def test_a_make_up_after_the_release_is_still_an_exam(tmp_path):
    options = "--minutes", 30, "--scoreboard", "ioi", "--feedback", "none", "--due", at(hours=-1)
    with serving(tmp_path, *options) as server:
        ann, teacher = server.person("ann"), server.teacher()
        teacher.does("a/week/extension", student="ann", due=at(hours=1))
        teacher.does("a/week/release")
        ann.does("a/week/start")
        assert 29 < left(ann, "week") <= 30 and "score" not in ann.judged(RIGHT)
        assert ann.get("a/week/scoreboard").status_code == 403
        assert server.person("bob").get("a/week/p/sum/").status_code == 403

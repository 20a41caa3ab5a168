"""What a student can send, and what they are told."""

import io
import json
import socket
import time
import zipfile
from datetime import UTC, datetime

import pytest

from tests.helpers import SUM_C, eventually
from tests.serve.servers import HALF, RIGHT, SECRETS, SUM, WRONG, at, serving, text_of, zipped

CROWD = "id,name\n" + "".join(f"s{n},Sample {n}\n" for n in range(12))


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("handing"), files=SUM | {"class.csv": CROWD}) as running:
        yield running


@pytest.fixture
def student(server, names=iter(range(12))):  # noqa: B008
    return server.person(f"s{next(names)}")


def test_the_statement_and_the_samples_are_there_and_nothing_hidden(student):
    assert "Add both numbers" in student.read("a/week/p/sum/")
    handout = zipfile.ZipFile(io.BytesIO(student.get("a/week/p/sum/handout.zip").content))
    assert {name: handout.read(name) for name in handout.namelist()} == {
        "shown.in": b"1 2\n",
        "shown.ans": b"3\n",
    }
    assert student.get("api/contests").json() == [{"id": "week", "shortname": "week", "name": "week"}]
    assert student.get("api/contests/week/problems").json()[0]["label"] == "sum"
    assert {"id": "c", "name": "C", "extensions": ["c"], "entry_point_required": False} in student.get(
        "api/contests/week/languages"
    ).json()


def test_the_best_attempt_counts_and_sending_twice_is_harmless(student):
    first = student.judged(RIGHT)
    assert student.judged(RIGHT)["id"] == first["id"]
    assert student.judged(WRONG)["score"] == 0
    assert student.judged(SUM_C, name="a.c", language="cpp")["language"] == "C++"
    student.judged(HALF)
    page = student.read("a/week/p/sum/")
    assert "4 / 20" in page and page.count("Counts") == 1
    assert "100" in student.read("a/week/")


def test_a_zip_is_opened_and_an_unclear_one_is_asked_about(student):
    helper = {
        "lab/main.py": "import helper\nhelper.run()\n",
        "lab/helper.py": "def run():\n    print(sum(map(int, input().split())))\n",
    }
    assert student.judged(zipped(helper), name="lab.zip")["score"] == 100
    two = {"one.py": WRONG, "two.py": RIGHT}
    asked = student.send_in(two)
    assert (asked.status_code, asked.json()["choices"]) == (422, ["one.py", "two.py"])
    assert student.judged(two, entry_point="two.py")["score"] == 100


def test_what_cannot_be_taken_is_refused_with_its_cause_and_uses_no_attempt(student):
    for files, status, said in [
        ({"report.pdf": "%PDF-1.4"}, 422, "no program"),
        ({"sum.py": " \n"}, 422, "no program"),
        ({"sum.zip": "not a zip"}, 422, "cannot be read"),
        ({"sum.zip": zipped({f"{n}.txt": "" for n in range(3000)})}, 422, "cannot be read"),
        ({"..": RIGHT}, 422, "name of its own"),
        ({"sum.py": "#" * 2_000_000 + "\n" + RIGHT}, 422, "larger than 1024 KB"),
        ({"sum.py": "#" * 9_000_000}, 413, "8 MB"),
        ({f"{n}.py": RIGHT for n in range(201)}, 400, "200 files"),
    ]:
        reply = student.send_in(files)
        assert (reply.status_code, said in reply.json()["message"]) == (status, True), reply.text
    assert student.send_in(RIGHT, problem="other").status_code == 404
    assert student.send_in(RIGHT, language="cobol").status_code == 422
    assert "0 of 20 attempts" in student.read("a/week/")


def test_a_try_uses_no_attempt_and_no_hidden_test(student):
    def tried(**fields):
        link = student.does("a/week/try", problem="sum", language="python", **fields).json()["show"]
        return eventually(lambda: "Running" not in (page := student.read(link[1:] + "?wait=1")) and page)

    assert "passed the samples" in tried(text=HALF, on="samples")
    assert "Wrong answer" in tried(text=WRONG, on="samples")
    assert "Program’s output 42" in tried(text=RIGHT, on="input", input="40 2")
    assert "line 1" in tried(text=RIGHT, on="input", input="forty two")
    assert "0 of 20 attempts" in student.read("a/week/")


def test_a_draft_is_kept_and_an_older_tab_does_not_overwrite_it(student):
    def save(page, revision, text, began_from=""):
        return student.form(
            "a/week/draft", problem="sum", text=text, page=page, revision=revision, began_from=began_from
        )

    save("one", 2, "second </textarea>")
    saved = save("one", 1, "first").json()["at"]
    assert save("two", 1, "from an older tab").status_code == 409
    assert "second &lt;/textarea&gt;</textarea>" in student.get("a/week/p/sum/").text
    assert save("two", 1, "third", saved).status_code == 200


def test_a_flood_is_refused_and_holds_up_nobody(server, student):
    slow = "import time\nwhile time.process_time() < 0.2: pass\n"
    replies = [student.send_in(f"{slow}# {n}") for n in range(32)]
    taken = [each.json()["id"] for each in replies if each.status_code == 200]
    assert len(taken) == 20 and "all 20 attempts" in replies[20].text and replies[-1].status_code == 429
    assert server.person("s11").judged(RIGHT + "# another's")["score"] == 100
    assert student.get(f"api/contests/week/submissions/{taken[-1]}").json()["state"] == "queued"


def test_the_time_is_that_of_the_last_byte(server, student):
    request = student.build_request(
        "POST", "api/contests/week/submissions", data={"problem": "sum"}, files={"code[]": ("a.py", RIGHT)}
    )
    request = next(student.auth.auth_flow(request))
    head = "".join(f"{name}: {value}\r\n" for name, value in request.headers.items() if name != "connection")
    with socket.create_connection(("127.0.0.1", server.port)) as connection:
        connection.sendall(f"POST {request.url.path} HTTP/1.0\r\n{head}\r\n".encode() + request.read()[:-10])
        time.sleep(0.5)
        before_the_end = datetime.now(UTC)
        connection.sendall(request.read()[-10:])
        receipt = json.loads(connection.makefile().read().partition("\n\n")[2])
    assert datetime.fromisoformat(receipt["time"]) >= before_the_end


def test_students_see_only_what_feedback_allows_until_every_extension_has_ended(tmp_path):
    with serving(tmp_path, "--due", at(hours=1), "--feedback", "none", "--reveal", "all") as server:
        ann, bob, teacher = server.person("ann"), server.person("bob"), server.teacher()
        attempt, right = ann.judged(HALF)["id"], bob.judged(RIGHT)["id"]

        def seen(client=ann, attempt=attempt):
            places = [
                "a/week/",
                "a/week/p/sum/",
                f"a/week/attempts/{attempt}",
                f"api/contests/week/submissions/{attempt}",
            ]
            return " ".join(text_of(client.get(place)).replace(attempt, "") for place in places)

        def hides_the_test():
            return not any(secret in seen() for secret in SECRETS)

        assert set(ann.result(attempt)) == {"id", "time", "problem", "state"} and "Counts" not in seen()
        teacher.does("a/week/settings", feedback="samples")
        assert [test["verdict"] for test in ann.result(attempt)["tests"]] == ["AC"]
        assert ann.result(attempt).keys() == bob.result(right).keys() and "score" not in ann.result(attempt)
        assert hides_the_test() and not any(
            word in seen() for word in ("WA", "Wrong", "Counts", "/ 100", "failed")
        )
        teacher.does("a/week/settings", feedback="score")
        assert (
            ann.result(attempt)["verdict"],
            ann.result(attempt)["score"],
            len(ann.result(attempt)["tests"]),
        ) == ("WA", 50, 1)
        (tmp_path / "week/overrides.csv").write_text(
            "student,adjust,comment,reason\nann,+7,Tidy work,private words\n"
        )
        assert hides_the_test() and "Tidy work" not in seen() and "57" not in ann.read("a/week/").split()

        teacher.does("a/week/extension", student="bob", due=at(hours=2))
        teacher.does("a/week/release")
        assert "closed" in ann.send_in(RIGHT).text and ann.get("api/contests").json() == []
        assert (
            hides_the_test()
            and "Tidy work" in seen()
            and ann.result(attempt)["id"]
            and "57" in ann.read("a/week/").split()
        )
        assert bob.judged(WRONG)["score"] == 0
        teacher.does("a/week/extension", student="bob", due="")
        assert all(secret in seen() for secret in SECRETS) and "private words" not in seen()
        assert bob.send_in(HALF).status_code == 403
        assert server.grades() == {"ann": "57", "bob": "100", "cat": ""}


def test_dates_are_enforced_and_lateness_is_shown(tmp_path):
    with serving(tmp_path, "--opens", at(hours=1), "--late-penalty", 10) as server:
        ann, teacher = server.person("ann"), server.teacher()
        assert ann.get("api/contests").json() == [] and "No assignment" in ann.read("")
        assert {
            ann.get(place).status_code for place in ("a/week/", "a/week/p/sum/", "a/week/p/sum/handout.zip")
        } == {404}
        assert ann.send_in(RIGHT).status_code == teacher.get("a/week/?as=ann").status_code == 404
        assert teacher.form("a/week/settings", due="next week").json()["field"] == "due"
        assert teacher.form("a/week/settings", max_attempts="many").json()["field"] == "max_attempts"
        teacher.does("a/week/settings", opens="", due=at(hours=-30), closes=at(hours=1), max_attempts="5")
        ann.judged(RIGHT)
        assert "Penalty for 2 days late −20" in ann.read("a/week/p/sum/")
        teacher.does("a/week/settings", closes=at(hours=-1))
        assert ann.send_in(WRONG).status_code == 403
        teacher.does("a/week/settings", closes="")
        teacher.does(
            "a/week/hand-in", [("code[]", ("sum.py", RIGHT))], student="bob", problem="sum", at=at(hours=-31)
        )
        teacher.does("a/week/extension", student="cat", due=at(hours=-10))
        server.person("cat").judged(RIGHT)
        assert server.grades() == {"ann": "80", "bob": "100", "cat": "90"}

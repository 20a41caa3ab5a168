"""Who may use each route, and what a stranger's site or name can do."""

import socket
import subprocess

import httpx
import pytest

from judge.serve.web.routes import ROUTES
from judge.support.cache import digest
from tests.helpers import eventually, judge, write
from tests.serve.servers import RIGHT, SUM, Server, serving

# Who gets past each route's guard: a stranger, the student, another student, an assistant, the teacher.
ANYONE, MEMBERS, OWNER, STAFF, TEACHER = "xsoat", "soat", "sat", "at", "t"
STUDENTS, ONLY_OWNER = "so", "s"
ALLOWED = {
    "GET /static/{stamp}/{name}": ANYONE,
    "GET /sign-in": ANYONE,
    "POST /sign-in": ANYONE,
    "GET /enter/{key}": "",  # with any but the printed key
    "GET /language/{locale}": ANYONE,
    "POST /sign-out": MEMBERS,
    "GET /": MEMBERS,
    "GET /a/A/": MEMBERS,
    "GET /a/A/p/{problem}/": MEMBERS,
    "GET /a/A/p/{problem}/{name:path}": MEMBERS,
    "GET /a/A/attempts/{id}": OWNER,
    "GET /a/A/attempts/{id}/{number}": OWNER,
    "GET /team/submission/{id}": OWNER,
    "POST /a/A/submit": STUDENTS,
    "POST /a/A/draft": STUDENTS,
    "POST /a/A/try": MEMBERS,
    "GET /a/A/trials/{id}": ONLY_OWNER,
    "GET /a/A/class": STAFF,
    "GET /a/A/student": STAFF,
    "POST /a/A/settings": TEACHER,
    "POST /a/A/extension": TEACHER,
    "POST /a/A/hand-in": TEACHER,
    "POST /a/A/release": TEACHER,
    "GET /a/A/changes": TEACHER,
    "POST /a/A/changes/try": TEACHER,
    "POST /a/A/changes/apply": TEACHER,
    "POST /a/A/judge-again": TEACHER,
    "POST /a/A/download": TEACHER,
    "POST /a/A/report": TEACHER,
    "GET /a/A/report/{name:path}": TEACHER,
    "GET /people": TEACHER,
    "POST /people/slips": TEACHER,
    "POST /people/add": TEACHER,
    "POST /people/drop": TEACHER,
    "POST /a/A/start": STUDENTS,
    "POST /a/A/finish": STUDENTS,
    "POST /a/A/ask": STUDENTS,
    "GET /a/A/bulletin": MEMBERS,
    "GET /a/A/scoreboard": MEMBERS,
    "GET /a/A/scoreboard.csv": STAFF,
    "GET /a/A/projector": STAFF,
    "GET /a/A/room": STAFF,
    "POST /a/A/room/announce": STAFF,
    "POST /a/A/room/reopen": STAFF,
    "POST /a/A/room/code": TEACHER,
    "POST /a/A/room/time": TEACHER,
    "POST /a/A/room/draft": TEACHER,
    "GET /a/A/mark": STAFF,
    "POST /a/A/rubric": TEACHER,
    "POST /a/A/hide-names": TEACHER,
    "GET /a/A/history": STAFF,
    "POST /a/A/undo": STAFF,
    "GET /a/A/questions": STAFF,
    "GET /a/A/questions/file": STAFF,
    "POST /a/A/answer": STAFF,
    "POST /a/A/settle": STAFF,
    "POST /a/A/mark/{problem}/next": STAFF,
    "GET /a/A/mark/{problem}/{work}": STAFF,
    "POST /a/A/mark/{problem}/{work}/marks": STAFF,
    "POST /a/A/mark/{problem}/{work}/comment": STAFF,
    "POST /a/A/mark/{problem}/{work}/remark": STAFF,
    "POST /a/A/mark/{problem}/{work}/decide": STAFF,
    "GET /a/A/mark/{problem}/{work}/group": STAFF,
    "POST /a/A/mark/{problem}/{work}/group": STAFF,
    "GET /a/A/grade": STUDENTS,
    "POST /a/A/second-look": STUDENTS,
    "GET /term": MEMBERS,
    "GET /term/{name}": TEACHER,
    # The teacher has no password, and a session does not open the API.
    "GET /api/contests": "soa",
    "GET /api/contests/A/scoreboard": "soa",
    "GET /api/contests/A/languages": "soa",
    "GET /api/contests/A/problems": "soa",
    "POST /api/contests/A/submissions": STUDENTS,
    "GET /api/contests/A/submissions/{id}": "sa",
}
AFTER_THE_RELEASE = ("GET /a/A/grade", "POST /a/A/second-look")


def name_of(route):
    return f"{route.method} {route.path.replace('{assignment}', 'A')}"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("access")) as running:
        yield running


@pytest.fixture
def course(tmp_path):
    files = {
        "cs/course.yaml": "roster: ../class.csv\nparts:\n  labs: {weight: 1, assignments: [week]}\n",
        "cs/week/assignment.yaml": "problems: [../../sum]\nscoreboard: icpc\n",
    }
    with serving(tmp_path, files=SUM | files, folder="cs") as running:
        running.accounts("--staff", "tom")
        yield running


def test_every_route_has_a_rule():
    assert sorted(map(name_of, ROUTES)) == sorted(ALLOWED)


def test_every_route_lets_in_only_its_roles(course):
    people = {"x": course.stranger(), "s": course.person("ann"), "o": course.person("bob")}
    people |= {"a": course.person("tom"), "t": course.teacher()}
    eventually(lambda: people["s"].get("a/week/").status_code == 200)
    attempt = people["s"].judged(RIGHT)["id"]
    people["t"].does("a/week/report")
    fields = {"problem": "sum", "student": "ann", "text": RIGHT, "language": "python", "on": "samples"}
    fields |= {"id": "cat", "password": course.passwords["cat"], "undo": "yes", "revision": "1"}
    found = {}
    for route in sorted(
        ROUTES, key=lambda each: (each.path == "/sign-out", name_of(each) in AFTER_THE_RELEASE)
    ):
        if name_of(route) in AFTER_THE_RELEASE:
            people["t"].does("a/week/release")
        values = {"assignment": "week", "problem": "sum", "id": attempt, "number": 0, "stamp": 1, "key": 1}
        values |= {
            "locale": "en",
            "work": digest("handle", "week", "ann")[:10],
            "name": "site.css"
            if "static" in route.path
            else "grades.csv"
            if "report" in route.path or "term" in route.path
            else "handout.zip",
        }
        if "trials" in route.path:
            values["id"] = people["s"].does("a/week/try", **fields).json()["show"].rpartition("/")[2]
        path = route.path.replace(":path", "").format_map(values)[1:]
        found[name_of(route)] = ""
        for role, client in people.items():
            if route.path == "/sign-in":
                client = course.stranger()
            if route.method == "GET":
                reply = client.get(
                    path, params={"student": "ann", "path": "sum.py"}, headers={"accept": "application/json"}
                )
            elif role == "x" or route.is_api or route.path == "/sign-in":
                reply = client.post(path, data=fields, headers={"accept": "application/json"})
            else:
                reply = client.form(path, **fields)
            assert reply.status_code < 500, (path, reply.text)
            assert "frame-ancestors 'none'" in reply.headers["content-security-policy"]
            found[name_of(route)] += role * (reply.status_code not in (401, 403, 404))
    assert found == ALLOWED


def test_a_form_needs_its_token_and_this_origin(server):
    ann, fields = server.person("ann"), {"problem": "sum", "text": RIGHT, "language": "python"}
    assert ann.form("a/week/submit", **fields).status_code == 200
    assert ann.post("a/week/submit", data=fields).status_code == 403
    for origin in "http://other.example", "null":
        ann.headers["origin"] = origin
        assert ann.form("a/week/submit", **fields).status_code == ann.send_in(RIGHT).status_code == 403
    assert server.stranger().get("sign-in", headers={"host": "other.example"}).status_code == 400


def test_a_student_cannot_look_through_anothers_eyes_or_be_sent_elsewhere(server):
    attempt = server.person("ann").judged(RIGHT)["id"]
    bob = server.person("bob")
    assert bob.get(f"a/week/attempts/{attempt}?as=ann").status_code == 404
    assert server.teacher().get(f"a/week/attempts/{attempt}?as=bob").status_code == 404
    for place in "//other.example", "/\\other.example", "http://other.example":
        target = httpx.URL(server.url).join(
            bob.get("language/en", params={"next": place}).headers["location"]
        )
        assert target.host == "127.0.0.1"


def test_files_go_out_as_attachments_and_only_the_reports_are_reached(server):
    ann, teacher = server.person("ann"), server.teacher()
    attempt = ann.judged({"sum.py": RIGHT + "# <script>alert(1)</script>", "<b>.svg": "<svg onload='x()'/>"})[
        "id"
    ]
    page = teacher.get(f"a/week/attempts/{attempt}").text
    assert "<script>alert" not in page and "<b>.svg" not in page
    picture = teacher.get(f"a/week/attempts/{attempt}/0")
    assert picture.text.startswith("<svg") and picture.headers["content-disposition"].startswith("attachment")
    for name in "record.db", "accounts.db", "teacher/..%2Frecord.db", "..%2Fclass.csv":
        assert teacher.get(f"a/week/report/{name}").status_code == 404
    for name in "hidden-big.in", "judge.yaml", "..%2Fhidden-big.ans":
        assert ann.get(f"a/week/p/sum/{name}").status_code == 404


def test_a_program_cannot_read_the_folder(server):
    places = [
        str(server.home / name) for name in ("week/record.db", "week/accounts.db", "sum/hidden-big.ans")
    ]
    code = f"for name in {places}:\n    try: print(len(open(name, 'rb').read()))\n    except OSError: print('no')\n"
    assert server.person("bob").judged(code)["tests"][0]["output"].split() == ["no"] * 3


def test_a_new_password_signs_the_old_one_out(server):
    server.accounts("--reset", "cat")
    cat, old = server.person("cat"), server.passwords["cat"]
    assert list(server.accounts("--reset", "cat")) == ["cat"]
    assert cat.get("a/week/").status_code == 303 and cat.get("api/contests").status_code == 401
    typed = server.passwords["cat"].upper().replace("-", " ")
    assert [
        server.stranger().get("api/contests", auth=("CAT", each)).status_code for each in (old, "", typed)
    ] == [401, 401, 200]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        (["--host", "0.0.0.0"], "in the clear"),
        (["--key", "class.csv"], "go together"),
        (["--url", "example.edu"], "not an address"),
        (["--roster", "none.csv"], "none.csv"),
        (["--opens", "2027-03-03", "--due", "2027-03-02"], "after the deadline"),
    ],
)
def test_a_bad_command_is_refused_and_leaves_nothing(tmp_path, options, said):
    done = judge("serve", "week", "-p", "sum", "--port", 0, *options, cwd=write(tmp_path, SUM))
    assert done.returncode == 2 and said in done.stderr and not (tmp_path / "week").exists()


def test_a_folder_has_one_server(server):
    assert "being served already" in judge("serve", "week", "--port", 0, cwd=server.home).stderr


def test_it_lives_under_a_path_and_behind_https(tmp_path):
    keys = ["-keyout", "key.pem", "-out", "certificate.pem", "-subj", "/CN=judge.localhost", "-nodes"]
    subprocess.run(
        ["openssl", "req", "-x509", "-newkey", "rsa:2048", *keys],
        cwd=tmp_path,
        check=True,
        capture_output=True,
    )
    server = Server(write(tmp_path, SUM))
    with socket.create_server(("127.0.0.1", 0)) as free:
        server.port = free.getsockname()[1]
    url = f"https://127.0.0.1:{server.port}/cs1/judge"
    server.start(
        "-p",
        "sum",
        "--roster",
        "class.csv",
        "--url",
        url,
        "--certificate",
        "certificate.pem",
        "--key",
        "key.pem",
    )
    try:
        cookie = server.stranger().get(server.link).headers["set-cookie"]
        assert all(part in cookie for part in ("Secure", "HttpOnly", "Path=/cs1/judge/"))
        ann = server.person("ann")
        assert ann.judged(RIGHT)["score"] == 100
        page = ann.get("a/week/p/sum/").text
        assert page.count('="/') == page.count('="/cs1/judge/') > 5
        assert (
            ann.get(f"https://127.0.0.1:{server.port}/sign-in").status_code == 200
        )  # a proxy took the path off
    finally:
        server.stop()

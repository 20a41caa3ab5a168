"""A real server on this machine's loopback, and people who use it."""

import csv
import html
import io
import os
import re
import signal
import subprocess
import tempfile
import zipfile
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import httpx

from tests.helpers import JUDGE, eventually, judge, write

ROSTER = "id,name\nann,Ann Example\nbob,Bob Example\ncat,示例猫\n"
RIGHT = "a, b = map(int, input().split())\nprint(a + b)\n"
HALF = "a, b = map(int, input().split())\nprint(a + b if a < 1000 else 'QUOTED', a if a > 999 else '')\n"
WRONG = "print(-1)\n"
SECRETS = ("70707", "80808", "151515", "hidden-big")  # of the one test that HALF fails
SUM = {
    "sum/judge.yaml": "samples: [shown]\ntime_limit: 1\n",
    "sum/statement.md": "# Two numbers\n\nAdd **both** numbers.\n",
    "sum/shown.in": "1 2\n",
    "sum/shown.ans": "3\n",
    "sum/hidden-big.in": "70707 80808\n",
    "sum/hidden-big.ans": "151515\n",
    "class.csv": ROSTER,
}


def at(**from_now):
    return f"{datetime.now(UTC) + timedelta(**from_now):%Y-%m-%d %H:%M} UTC"


def zipped(files):
    with zipfile.ZipFile(stream := io.BytesIO(), "w") as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return stream.getvalue()


def text_of(response):
    return " ".join(html.unescape(re.sub(r"<[^>]*>", " ", response.text)).split())


class Client(httpx.Client):
    def form(self, path, files=None, **fields):
        """As the pages' script sends it."""
        if not hasattr(self, "token"):
            self.token = re.search(r'name="token" value="(\w+)"', self.get("sign-in").text)[1]
        return self.post(
            path, data={"token": self.token} | fields, files=files, headers={"accept": "application/json"}
        )

    def does(self, path, files=None, **fields):
        reply = self.form(path, files, **fields)
        assert reply.status_code == 200, reply.text
        return reply

    def read(self, path):
        reply = self.get(path, follow_redirects=True)
        assert reply.status_code == 200, reply.text
        return text_of(reply)

    def send_in(self, code, name="sum.py", problem="sum", assignment="week", **fields):
        files = [("code[]", each) for each in (code if isinstance(code, dict) else {name: code}).items()]
        return self.post(
            f"api/contests/{assignment}/submissions", data={"problem": problem} | fields, files=files
        )

    def result(self, receipt, assignment="week"):
        def done():
            found = self.get(f"api/contests/{assignment}/submissions/{receipt}?wait=1").json()
            return found["state"] == "done" and found

        return eventually(done)

    def judged(self, code, assignment="week", **how):
        reply = self.send_in(code, assignment=assignment, **how)
        assert reply.status_code == 200, reply.text
        return self.result(reply.json()["id"], assignment)


class Server:
    command = JUDGE

    def __init__(self, home, folder="week"):
        self.home, self.folder, self.port, self.passwords = home, folder, 0, {}

    def start(self, *options, **how):
        self.errors = tempfile.TemporaryFile("w+")  # noqa: SIM115
        command = [
            *self.command,
            "serve",
            self.folder,
            "--port",
            str(self.port),
            "--jobs",
            "2",
            *map(str, options),
        ]
        self.process = subprocess.Popen(
            command, cwd=self.home, stdout=subprocess.PIPE, stderr=self.errors, text=True, **how
        )
        lines = [self.process.stdout.readline() for _ in range(2)]
        assert lines[1], self.said()
        self.url, self.link = (line.split()[-1] for line in lines)
        self.port = self.port or httpx.URL(self.url).port
        return self

    def said(self):
        return os.pread(self.errors.fileno(), 1 << 20, 0).decode()

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        code = self.process.wait(60)
        self.process.stdout.close()
        assert "Traceback" not in self.said(), self.said()
        return code

    def accounts(self, *options):
        printed = judge("accounts", self.folder, *options, cwd=self.home)
        assert printed.returncode == 0, printed.stderr
        made = {row["student"]: row["password"] for row in csv.DictReader(io.StringIO(printed.stdout))}
        self.passwords |= made
        return made

    def stranger(self, **how):
        return Client(base_url=self.url, timeout=60, trust_env=False, **{"verify": False} | how)

    def teacher(self):
        client = self.stranger()
        assert client.get(self.link).status_code == 303
        return client

    def person(self, name):
        if name not in self.passwords:
            self.accounts()
        client = self.stranger(auth=(name, self.passwords[name]))
        assert client.post("sign-in", data={"id": name, "password": self.passwords[name]}).status_code == 303
        return client

    def grades(self):
        teacher = self.teacher()
        teacher.does("a/week/report")
        rows = csv.DictReader(
            io.StringIO(teacher.get("a/week/report/grades.csv").content.decode("utf-8-sig"))
        )
        return {row["student"]: row["total"] for row in rows}


@contextmanager
def serving(home, *options, files=SUM, folder="week"):
    start = ("-p", "sum", "--roster", "class.csv") if folder == "week" else ()
    server = Server(write(home, files), folder).start(*start, *options)
    try:
        yield server
    finally:
        if server.process.poll() is None:
            assert server.stop() == 0

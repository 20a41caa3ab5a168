"""A running `judge serve`, and a light client, which leaves the cores to the server."""

import base64
import csv
import http.client
import json
import re
import subprocess
import time
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple, Self

from benchmarks.bench import Bench, Failed, environment, write
from benchmarks.work import student
from judge.model import Problem

_BOUNDARY = "a-line-that-no-program-holds"


class Reply(NamedTuple):
    status: int
    text: str
    seconds: float

    @property
    def json(self) -> Any:
        if self.status != 200:
            raise Failed(f"the server answered {self.status}: {self.text[:300]}")
        return json.loads(self.text)


class Server:
    def __init__(self, bench: Bench, problem: Problem, students: int, *options: object) -> None:
        self.bench, self.problem, self.folder, self.port = bench, problem, bench.folder() / "week", 0
        self.students = list(map(student, range(students)))
        roster = write(self.folder.with_name("class.csv"), "\n".join(["id", *self.students]))
        self._options = "-p", problem.folder, "--roster", roster, *options
        self._cache = bench.folder()
        self.first_page_s = self.start()
        printed = bench.judge("accounts", self.folder).output.splitlines()
        self.passwords = {row["student"]: row["password"] for row in csv.DictReader(printed)}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *exception: object) -> None:
        self.kill()

    def start(self, *options: object) -> float:
        """Gives the time until the first page."""
        started, options = time.perf_counter(), options if self.port else self._options
        argv = [self.bench.command, "serve", self.folder, "--port", self.port, *options]
        env = environment({"JUDGE_CACHE_DIR": self._cache})
        self._process = subprocess.Popen(list(map(str, argv)), env=env, stdout=subprocess.PIPE, text=True)
        assert self._process.stdout
        self._process.stdout.readline()
        if not (link := re.search(r":(\d+)(/enter/\S+)", self._process.stdout.readline())):
            raise Failed("the server did not start")
        self.port, self._entrance = int(link[1]), link[2]
        Client(self, "").get("/sign-in")
        return time.perf_counter() - started

    def kill(self) -> None:
        self._process.kill()
        self._process.wait()

    @property
    def memory_mb(self) -> float:
        status = Path(f"/proc/{self._process.pid}/status").read_text()
        return int(re.findall(r"VmHWM:\s*(\d+)", status)[0]) / 1024

    def teacher(self) -> "Client":
        (client := Client(self, "")).get(self._entrance)
        return client

    def signed_in(self, name: str) -> "Client":
        (client := Client(self, name)).post("/sign-in", id=name, password=self.passwords[name])
        return client


class Client:
    def __init__(self, server: Server, name: str) -> None:
        self.name, self._server = name, server
        self._cookies: dict[str, str] = {}
        self._token = ""

    def get(self, path: str) -> Reply:
        return self._request("GET", path, b"", {})

    def post(self, path: str, file: tuple[str, str] | None = None, **fields: object) -> Reply:
        if self._cookies and not (self._token or path.startswith("/api/")):
            self._token = re.findall(r'name="token" value="(\w+)', self.get("/sign-in").text)[0]
        parts = [(f'name="{name}"', value) for name, value in (fields | {"token": self._token}).items()]
        parts += [(f'name="code[]"; filename="{file[0]}"', file[1])] if file else []
        body = "".join(
            f"--{_BOUNDARY}\r\nContent-Disposition: form-data; {n}\r\n\r\n{v}\r\n" for n, v in parts
        )
        headers = {"content-type": f"multipart/form-data; boundary={_BOUNDARY}", "accept": "application/json"}
        return self._request("POST", path, f"{body}--{_BOUNDARY}--\r\n".encode(), headers)

    def send(self, name: str, code: str) -> Reply:
        return self.post("/api/contests/week/submissions", (name, code), problem=self._server.problem.id)

    def result(self, receipt: str) -> Any:
        while (found := self.get(f"/api/contests/week/submissions/{receipt}?wait=1").json)["state"] != "done":
            pass
        return found

    def _request(self, method: str, path: str, body: bytes, headers: dict[str, str]) -> Reply:
        headers["cookie"] = "; ".join(f"{name}={value}" for name, value in self._cookies.items())
        if path.startswith("/api/"):
            secret = f"{self.name}:{self._server.passwords[self.name]}"
            headers["authorization"] = f"Basic {base64.b64encode(secret.encode()).decode()}"
        started, connection = (
            time.perf_counter(),
            http.client.HTTPConnection("127.0.0.1", self._server.port, 300),
        )
        try:
            connection.request(method, path, body, headers)
            response = connection.getresponse()
            text = response.read().decode(errors="replace")
        finally:
            connection.close()
        self._cookies.update(re.findall(r"^([\w-]+)=([^;]*)", response.getheader("set-cookie", "")))
        return Reply(response.status, text, time.perf_counter() - started)


def percentile(values: Sequence[float], share: float) -> float:
    return sorted(values)[min(int(share * len(values)), len(values) - 1)]

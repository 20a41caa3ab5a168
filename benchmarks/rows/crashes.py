"""The server is killed, and nothing may be lost. A row fails if anything is."""

import http.client
import re
import sqlite3
import threading
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from datetime import datetime, timedelta
from functools import partial
from random import Random
from typing import Any

from benchmarks.bench import Bench, Failed
from benchmarks.programs import light, light_python
from benchmarks.server import Client, Reply, Server
from benchmarks.table import Line

_GONE = (OSError, http.client.HTTPException)


def kills(bench: Bench) -> Iterator[Line]:
    problem, random, count = light.problem(bench.folder() / "numbers", tests=3), Random(1), bench.size(100)
    receipts: dict[str, str] = {}
    code, is_over = light_python.program(problem, 0).text, threading.Event()
    with Server(bench, problem, 40, "--max-attempts", 10_000) as server, ThreadPoolExecutor(4) as pool:

        def send(first: int) -> None:
            """What got no receipt is sent again until it has one."""
            for number in range(first, 10**9, 4):
                client = Client(server, server.students[number % 40])
                while (reply := _reached(partial(client.send, "main.py", f"{code}# {number}"))).status == 429:
                    time.sleep(0.2)
                receipts[reply.json["id"]] = client.name
                if is_over.wait(0.03):
                    return

        senders = pool.map(send, range(4))
        for _ in range(count):
            time.sleep(random.uniform(0, 0.5))
            server.kill()
            server.start()
        is_over.set()
        list(senders)
        verdicts = Counter(
            Client(server, name).result(receipt)["verdict"] for receipt, name in receipts.items()
        )
    if _stored(server).keys() != receipts.keys() or set(verdicts) != {"AC"}:
        raise Failed(f"{len(receipts)} receipts, {len(_stored(server))} attempts, {dict(verdicts)}")
    yield Line(
        f"{count} kills at random moments",
        f"{len(receipts):,} receipts, each stored once and accepted",
        "nothing lost",
        True,
    )


def exam(bench: Bench) -> Iterator[Line]:
    """Each has one minute. They save drafts and hand in until they are refused."""
    problem, size = light.problem(bench.folder() / "numbers", tests=3), bench.size(300, 2)
    code, receipts, drafts = light_python.program(problem, 0).text, {}, {}
    with Server(bench, problem, size, "--exam", "--minutes", 1) as server, ThreadPoolExecutor(size) as pool:
        room_code = re.findall(r'id="code">([\d ]+)', server.teacher().get("/a/week/room").text)[0]

        def sit(client: Client) -> None:
            random, typed = Random(client.name), {"problem": problem.id, "language": "python"}
            time.sleep(random.uniform(0, 10))
            assert client.post("/a/week/start", code=room_code).json
            for revision in range(1, 1000):
                time.sleep(random.uniform(2, 6))
                text, path = f"{code}# {client.name} {revision}", "submit" if revision % 5 == 0 else "draft"
                reply = _reached(
                    partial(
                        client.post,
                        f"/a/week/{path}",
                        None,
                        text=text,
                        page="one",
                        revision=revision,
                        **typed,
                    )
                )
                if reply.status == 403:
                    return
                if receipt := reply.json.get("go"):
                    receipts[receipt.rpartition("/")[2]] = client.name
                else:
                    drafts[client.name] = revision

        sitters = pool.map(sit, list(map(server.signed_in, server.students)))
        time.sleep(40)
        server.kill()
        server.start()
        list(sitters)
        teacher = server.teacher()
        while "In the queue: 0</p>" not in teacher.get("/a/week/class").text:
            time.sleep(1)
    stored, started = _stored(server), _facts(server, "sitting ", "started")
    late = [
        n
        for n, at in stored.items()
        if at >= datetime.fromisoformat(started[receipts[n]]) + timedelta(minutes=1)
    ]
    accepted = _read(server, "SELECT count(*) FROM judgements WHERE record ->> '$.judgement.verdict' = 'AC'")[
        0
    ][0]
    is_whole = (
        stored.keys() == receipts.keys() and _facts(server, f"draft {problem.id}/", "revision") == drafts
    )
    if late or not is_whole or accepted != len(stored):
        raise Failed(
            f"{len(receipts)} receipts, {len(stored)} attempts, {len(late)} late, {accepted} accepted"
        )
    measured = f"{len(stored):,} attempts and {len(drafts)} last drafts kept; none taken after its time"
    yield Line(
        f"an exam of {size} students from one address, with a kill in its last minute",
        measured,
        "nothing lost",
        True,
    )


def _reached(request: Callable[[], Reply]) -> Reply:
    for _ in range(600):
        with suppress(*_GONE):
            return request()
        time.sleep(0.1)
    raise Failed("the server did not come back")


def _stored(server: Server) -> dict[str, datetime]:
    return {
        name: datetime.fromisoformat(at)
        for name, at in _read(server, "SELECT id, record ->> 'submitted_at' FROM attempts")
    }


def _facts(server: Server, start: str, field: str) -> dict[str, Any]:
    rows = _read(server, f"SELECT name, record ->> '{field}' FROM facts WHERE name LIKE '{start}%'")
    return {name.removeprefix(start): value for name, value in rows}


def _read(server: Server, query: str) -> list[Any]:
    with closing(sqlite3.connect(server.folder / "record.db")) as connection:
        return connection.execute(query).fetchall()

"""The server's speed. The clients run on the same cores."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from datetime import UTC, datetime, timedelta
from statistics import median

from msgspec.structs import replace

from benchmarks.bench import Bench, Failed
from benchmarks.programs import light, light_python
from benchmarks.server import Client, Server, percentile
from benchmarks.table import Line, duration, multiple
from benchmarks.tools.ours import Judge
from benchmarks.work import Program, check_verdicts
from judge.course.record import program_key
from judge.problem.spec import load_problem
from judge.serve import uploads
from judge.serve.starting import opened

_RUSH_S = 10


def _within(work: str, seconds: float, most: float) -> Line:
    return Line(work, duration(seconds), f"at most {duration(most)}", seconds <= most)


def idle(bench: Bench) -> Iterator[Line]:
    with Server(bench, load_problem("magicboard"), 100) as server:
        yield _within(
            "from the command to the first page: a new `magicboard` assignment", server.first_page_s, 2
        )
    problem = light.problem(bench.folder() / "numbers", tests=20)
    with Server(bench, problem, 20) as server:
        yield _within("the same for a folder of 20 tests", server.first_page_s, 2)
        times = []
        for number, name in enumerate(server.students):
            time.sleep(0.2)
            client, program, started = (
                Client(server, name),
                light_python.program(problem, number),
                time.perf_counter(),
            )
            verdict = client.result(client.send(program.file, program.text).json["id"])["verdict"]
            times.append(time.perf_counter() - started)
            check_verdicts("serve", [program], {program.name: verdict})
        yield _within(
            "from upload to verdict, Python on 20 light tests, the median of 20", median(times), 0.2
        )
        yield Line("the first of them, which starts the sandbox", duration(times[0]))


def rush(bench: Bench) -> Iterator[Line]:
    problem = light.problem(bench.folder() / "numbers")
    programs = [light.program(problem, number) for number in range(bench.size(200, 2))]
    with Server(bench, problem, len(programs)) as server, ThreadPoolExecutor(len(programs)) as pool:

        def hand_in(number: int, program: Program) -> tuple[float, str]:
            time.sleep(number * _RUSH_S * bench.scale / len(programs))
            reply = (client := Client(server, program.student)).send(program.file, program.text)
            return reply.seconds, client.result(reply.json["id"])["verdict"]

        started = time.perf_counter()
        receipts, verdicts = zip(*pool.map(hand_in, range(len(programs)), programs), strict=True)
        served = time.perf_counter() - started
    check_verdicts("serve", programs, {each.name: v for each, v in zip(programs, verdicts, strict=True)})
    yield _within(
        f"{len(programs)} C++ programs within {_RUSH_S} s: receipts, 99th percentile",
        percentile(receipts, 0.99),
        0.25,
    )
    yield Line("all judged", duration(served))
    yield multiple("`judge grade`", Judge(bench, programs).time(), served, 1.15)


def crowd(bench: Bench) -> Iterator[Line]:
    """Each opens the problem, hands in, opens the receipt, and waits there as the page's script does."""
    problem, size = light.problem(bench.folder() / "numbers", tests=20), bench.size(600, 2)
    with Server(bench, problem, size) as server, ThreadPoolExecutor(size) as pool:
        clients, pages = list(map(server.signed_in, server.students)), []

        def work(number: int, client: Client) -> None:
            time.sleep(number * _RUSH_S * bench.scale / size)
            program = light_python.program(problem, number)
            pages.append(client.get("/a/week/p/numbers/").seconds)
            receipt = client.post("/a/week/submit", (program.file, program.text), problem="numbers").json[
                "go"
            ]
            pages.append((page := client.get(receipt)).seconds)
            while "data-wait" in page.text:
                page = client.get(f"{receipt}?wait=1")
            pages.append(client.get("/a/week/").seconds)
            if f"badge {program.verdict}" not in page.text:
                raise Failed(f"{program.name} was not shown {program.verdict}")

        list(pool.map(work, range(size), clients))
        yield _within(
            f"{size} students hand in within {_RUSH_S} s and wait: pages, 99th percentile",
            percentile(pages, 0.99),
            0.2,
        )
        yield Line(
            "the server's memory", f"{server.memory_mb:.0f} MB", "at most 150 MB", server.memory_mb <= 150
        )


def archive(bench: Bench) -> Iterator[Line]:
    problem, size, each = light.problem(bench.folder() / "numbers", tests=20), bench.size(2000, 2), 20
    with Server(bench, problem, size, "--scoreboard", "ioi") as server:
        client = Client(server, server.students[0])
        for number in 0, 9:  # a right one and a wrong one
            client.result(client.send("main.py", light_python.program(problem, number).text).json["id"])
        server.kill()
        _fill(server, each)
        yield _within(f"{size:,} students and {size * each:,} attempts: to the first page", server.start(), 2)
        teacher, own = server.teacher(), server.signed_in(server.students[-1])
        attempt = own.get("/a/week/p/numbers/").text.partition("/attempts/")[2].partition("?")[0]
        pages = [(own, path) for path in ("", "p/numbers/", f"attempts/{attempt}")]
        pages += [
            (teacher, path)
            for path in ("class", f"class?start={max(size - 100, 0)}", f"student?student={own.name}")
        ]
        of_everyone = [(teacher, "room"), (teacher, "mark"), (own, "scoreboard")]
        for which, some in (
            ("just after the start", pages),
            ("then, of those that need every student's standing", of_everyone),
            ("after that", pages + of_everyone),
        ):
            times = {path: client.get(f"/a/week/{path}").seconds for client, path in some}
            slowest = max(times, key=times.__getitem__)
            yield _within(f"the slowest page {which}: `/{slowest[:16]}`", times[slowest], 0.3)
        yield Line("the server's memory", f"{server.memory_mb:.0f} MB")


def _fill(server: Server, each: int) -> None:
    """Each attempt is a program of its own, stored with a copy of one of the two real judgements."""
    name, started = server.problem.id, datetime.now(UTC) - timedelta(days=1)
    with opened(server.folder) as site:
        served = site.assignments["week"]
        served.record.read("PRAGMA synchronous = OFF")
        real = list(served.submissions_of(server.students[0]))
        sources = list(map(served.record.source, real))
        judgements = [served.record.judgement(submission, None) for submission in real]
        like = uploads.read_upload(list(sources[0].files.items()), served.classroom.problems[name], "", "")
        for number in range(len(server.students) * each):
            data = sources[number % 3 > 0].files["main.py"] + b"# %d" % number
            upload = like._replace(
                files=[replace(like.files[0], data=data)],
                source=replace(like.source, files={"main.py": data}),
            )
            student, at = server.students[number // each], started + timedelta(seconds=number)
            kept, judgement = uploads.keep(upload, served, student, name, at), judgements[number % 3 > 0]
            assert judgement
            served.record.keep_judgement(program_key(kept), judgement)

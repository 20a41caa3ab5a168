"""A problem's verification, in the terminal."""

from itertools import groupby

from judge.authoring.verify import ExampleResult, Verification
from judge.cli.terminal import columns, say, say_some
from judge.support.messages import Message, counted

_MOST_LISTED = 10
_MOST_TESTS_DRAWN = 120
_LETTERS = {"AC": ".", None: "-"}  # any other verdict is its first letter


def verification(result: Verification) -> None:
    name = result.problem.id
    say(Message("{}: {}", name, counted("{} test", "{} tests", len(result.problem.tests))))
    if result.rows:
        say()
        say("\n".join(columns([_cells(row) for row in result.rows], right=(2, 3))), indent=2)
        say(
            Message("(. passed, W wrong, T time, M memory, O output, R crashed, J judge error, - skipped)"),
            indent=2,
        )
        say()
    for finding in result.findings:
        mark = "FAULT" if finding.faults else "note" if finding.excused else "ok" if finding.checked else "-"
        say(Message("{} (not checked)", finding.claim) if mark == "-" else finding.claim, mark=f"{mark:5}")
        say_some(finding.faults, _MOST_LISTED, indent=8)
        say_some(finding.remarks, _MOST_LISTED, indent=8)
    say(Message("{} is sound", name) if result.sound else Message("{} is NOT sound", name))
    say()


def _cells(row: ExampleResult) -> list[str]:
    judgement = row.judgement
    groups = groupby(judgement.tests[:_MOST_TESTS_DRAWN], lambda test: test.name.rpartition("/")[0])
    letters = " ".join(
        "".join(_LETTERS.get(t.verdict) or str(t.verdict)[0] for t in tests) for _, tests in groups
    )
    score = "" if judgement.score is None else f"{judgement.score:g}"
    more = "…" if len(judgement.tests) > _MOST_TESTS_DRAWN else ""
    return [row.example.name, judgement.verdict, score, f"{row.slowest_s:.2f} s", letters + more]

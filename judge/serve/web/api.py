"""The API. Its first routes are those that DOMjudge's `submit` client uses."""

from typing import Any

import msgspec
from starlette.responses import Response

from judge.model import Submission
from judge.serve.sight import Sight
from judge.serve.web import handing_in
from judge.serve.web.editor import languages_of
from judge.serve.web.student import own_submission
from judge.serve.web.visit import Reply, Visit
from judge.serve.window import has_ended_for

_OF_JUDGEMENT = (
    "verdict",
    "score",
    "message",
    "notes",
    "groups",
    "language",
    "standard",
    "compiler_output",
    "limits",
)
_OF_TEST = ("name", "verdict", "time_ms", "memory_kb", "message", "output", "stderr", "mismatch")


def contests(visit: Visit) -> Reply:
    return as_json(
        [
            {"id": each.name, "shortname": each.name, "name": each.title}
            for each in visit.site.assignments.values()
            if visit.may_see(each)
            and not each.settings.exam
            and not has_ended_for(each, each.student_for(visit.account), visit.at)
        ]
    )


def languages(visit: Visit) -> Reply:
    """The client takes the first language that has a file's suffix."""
    rows = {row.key: row for name in visit.served.problems for row in languages_of(visit.bench, name)}
    return as_json(
        [
            {
                "id": key,
                "name": row.name,
                "extensions": [end[1:] for end in row.suffixes],
                "entry_point_required": False,
            }
            for key, row in rows.items()
        ]
    )


def problems(visit: Visit) -> Reply:
    wording = visit.renderer.templates(visit.served, visit.locale).wording
    return as_json(
        [
            {"id": name, "label": name, "short_name": name, "name": wording.title(problem)}
            for name, problem in visit.served.problems.items()
        ]
    )


def submit(visit: Visit) -> Reply:
    return handing_in.take(visit, lambda kept: as_json(_receipt(kept)))


def submission(visit: Visit) -> Reply:
    own = own_submission(visit)
    state = visit.bench.state_of(own)
    if state != "done" and (later := visit.once_rung(visit.bench.key_of(own), submission)):
        return later
    said = _receipt(own) | {"state": state}
    sight = Sight(visit.served, own.student, visit.at, is_staff=not visit.student)
    work = sight.work(own, sight.row() if sight.is_final else None) if state == "done" else None
    if work and (graded := work.cell.submission):
        hidden = () if sight.has_score else ("score",) if graded.verdict == "CE" else ("score", "verdict")
        said |= {key: getattr(graded, key) for key in _OF_JUDGEMENT if key not in hidden}
        said["tests"] = [
            {key: getattr(view.result, key) for key in _OF_TEST} if view.result else {"verdict": view.verdict}
            for view in work.tests
        ]
        if work.is_doubtful or work.cell.state == "attention":
            said["waits"] = True
    return as_json(said)


def _receipt(kept: Submission) -> dict[str, Any]:
    return {"id": kept.attempt, "time": kept.submitted_at, "problem": kept.problem}


def as_json(value: object) -> Response:
    return Response(msgspec.json.encode(value, enc_hook=str), media_type="application/json")

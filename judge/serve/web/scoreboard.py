"""The scoreboard: as a page, for a projector, as a sheet, and in the API."""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from judge.course.deadlines import read_deadline, read_moment
from judge.course.gradebook.grades import number, rounded
from judge.course.gradebook.ranking import Place, Run, ranked, shares_of, unranked
from judge.pages.sheets import csv_bytes, inert
from judge.serve.refusal import Refusal
from judge.serve.served import Served
from judge.serve.sittings import sitting_of
from judge.serve.web.api import as_json
from judge.serve.web.paging import Paged
from judge.serve.web.visit import Reply, Visit, attachment
from judge.serve.window import is_released_for
from judge.support.messages import Message


class _Places(NamedTuple):
    true: Place
    frozen: Place


def page(visit: Visit) -> Reply:
    return _with_places(visit, not visit.account, lambda places: _page(visit, places, is_projected=False))


def projector(visit: Visit) -> Reply:
    return _with_places(visit, False, lambda places: _page(visit, places, is_projected=True))


def _page(visit: Visit, places: list[Place], *, is_projected: bool) -> Reply:
    paged, freeze = Paged(visit, places), _freeze(visit.served)
    return visit.page(
        "scoreboard.html",
        places=paged.rows
        + [each for each in places if each.student == visit.student and each not in paged.rows],
        paged=paged,
        is_projected=is_projected,
        is_frozen=bool(
            freeze and freeze <= visit.at and not is_released_for(visit.served, visit.student, visit.at)
        ),
    )


def sheet(visit: Visit) -> Reply:
    served, is_icpc = visit.served, visit.served.settings.scoreboard == "icpc"

    def row(place: Place) -> list[str]:
        who = [str(place.rank), inert(place.student), inert(served.students[place.student].name)]
        if is_icpc:
            cells = (
                cell for box in place.boxes for cell in (box.runs, "" if box.minute is None else box.minute)
            )
            return [*who, *map(str, (place.solved, place.time, *cells))]
        return [*who, number(place.points), *(number(box.points) for box in place.boxes)]

    parts = (" attempts", " minute") if is_icpc else ("",)
    header = ["rank", "student", "name", *(["solved", "time"] if is_icpc else ["points"])]
    header += [inert(problem + part) for problem in served.problems for part in parts]
    return _with_places(
        visit, True, lambda places: attachment(csv_bytes([header, *map(row, places)]), "scoreboard.csv")
    )


def api(visit: Visit) -> Reply:
    def row(place: Place) -> object:
        icpc = {"num_solved": place.solved, "total_time": place.time}
        score = icpc if visit.served.settings.scoreboard == "icpc" else {"points": rounded(place.points)}
        return {"rank": place.rank, "team_id": place.student, "score": score}

    return _with_places(visit, not visit.account, lambda places: as_json({"rows": list(map(row, places))}))


def _with_places(visit: Visit, is_whole: bool, then: Callable[[list[Place]], Reply]) -> Reply:
    """Until the release, a student sees others' work from the freeze on as pending."""
    served = visit.served
    if served.settings.scoreboard == "none":
        raise Refusal(404, Message("This assignment has no scoreboard."))
    is_whole = is_whole or is_released_for(visit.served, visit.student, visit.at)
    if not is_whole and served.settings.feedback != "score":
        raise Refusal(403, Message("The scoreboard is shown when the grades are released."))

    def places_of(student: str) -> _Places:
        return served.remembered(student, _places)

    if later := visit.once_ready(places_of, lambda visit: _with_places(visit, is_whole, then)):
        return later
    present = (each for each in served.students if not served.standing.ruling(each).is_excused)
    places = (places_of(each)[not (is_whole or each == visit.student)] for each in present)
    return then(ranked(places, served.settings))


def _places(served: Served, student: str) -> _Places:
    settings, freeze, true, frozen = served.settings, _freeze(served), [], []
    opened = read_deadline(settings.opens).moment if settings.opens else served.first_served
    start = ((settings.minutes and sitting_of(served, student).started) or opened).astimezone(UTC)
    for submission in reversed(list(served.submissions_of(student))):
        results = served.results_of(student, submission)
        graded, at = (
            next(iter(results.submissions), None),
            read_moment(submission.submitted_at, opened.tzinfo or UTC),
        )
        if not at or (graded and graded.closed):
            continue
        pending = Run(submission.problem, max((at - start) // timedelta(minutes=1), 0), "")
        is_known = graded and graded.verdict != "JE" and not results.attention
        true.append(
            pending._replace(verdict=graded.verdict, shares=shares_of(graded))
            if graded and is_known
            else pending
        )
        frozen.append(pending if freeze and at >= freeze else true[-1])
    return _Places(*(unranked(student, runs, list(served.problems), settings) for runs in (true, frozen)))


def _freeze(served: Served) -> datetime | None:
    return read_deadline(served.settings.freeze).moment if served.settings.freeze else None

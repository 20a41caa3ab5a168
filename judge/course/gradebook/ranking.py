"""Scoreboards, by the rules of the ICPC and of the IOI."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import NamedTuple

from judge.course.gradebook.grades import exact, weight
from judge.model import Assignment, Judgement

_REJECTION_MINUTES = 20


class Run(NamedTuple):
    """One submission, as a scoreboard takes it."""

    problem: str
    minute: int  # since the start, rounded down
    verdict: str  # empty while it is pending
    shares: tuple[tuple[str, Fraction], ...] = ()  # each group's points


class Box(NamedTuple):
    """One student on one problem."""

    runs: int = 0  # those that count: under ICPC's rules, up to the first that is accepted
    pending: int = 0
    minute: int | None = None  # of the first that is accepted
    points: Fraction = Fraction(0)


class Place(NamedTuple):
    rank: int
    student: str
    boxes: tuple[Box, ...]
    solved: int
    time: int
    points: Fraction


def shares_of(judgement: Judgement) -> tuple[tuple[str, Fraction], ...]:
    """The tests outside every group are one more. Groups that are all of a problem add up to 100 exactly."""
    groups = judgement.groups
    whole = sum((exact(group.max_score) for group in groups), Fraction(0))
    if abs(whole - 100) <= Fraction(len(groups), 200):  # each was rounded
        return tuple((group.name, exact(group.score or 0) * 100 / whole) for group in groups)
    if whole > 100:  # they overlap, or only the best counts
        return (("", exact(judgement.score or 0)),)
    shares = [(group.name, exact(group.score or 0)) for group in groups]
    return (*shares, ("", max(exact(judgement.score or 0) - sum(s for _, s in shares), Fraction(0))))


def unranked(student: str, runs: Sequence[Run], problems: Sequence[str], settings: Assignment) -> Place:
    """The runs come earliest first."""
    box = _icpc_box if settings.scoreboard == "icpc" else _ioi_box
    boxes = tuple(box([run for run in runs if run.problem == problem]) for problem in problems)
    times = [each.minute + _REJECTION_MINUTES * (each.runs - 1) for each in boxes if each.minute is not None]
    points = (each.points * exact(weight(name, settings)) for name, each in zip(problems, boxes, strict=True))
    return Place(0, student, boxes, len(times), sum(times), sum(points, Fraction(0)))


def ranked(places: Iterable[Place], settings: Assignment) -> list[Place]:
    """Those who tie share a rank."""

    def merit(place: Place) -> tuple[float, ...]:
        if settings.scoreboard == "ioi":
            return (-round(float(place.points), 6),)
        return -place.solved, place.time, max(box.minute or 0 for box in place.boxes)

    first: dict[tuple[float, ...], int] = {}
    in_order = sorted(((merit(place), place.student, place) for place in places), key=lambda each: each[:2])
    return [place._replace(rank=first.setdefault(key, at)) for at, (key, _, place) in enumerate(in_order, 1)]


def _icpc_box(runs: Sequence[Run]) -> Box:
    counted, pending = 0, 0
    for run in runs:
        counted += run.verdict not in ("", "CE")
        pending += not run.verdict
        if run.verdict == "AC":
            return Box(counted, pending, run.minute)
    return Box(counted, pending)


def _ioi_box(runs: Sequence[Run]) -> Box:
    best: dict[str, Fraction] = {}
    for group, points in (share for run in runs if run.verdict for share in run.shares):
        best[group] = max(points, best.get(group, points))
    pending = sum(not run.verdict for run in runs)
    return Box(len(runs) - pending, pending, None, min(sum(best.values(), Fraction(0)), Fraction(100)))

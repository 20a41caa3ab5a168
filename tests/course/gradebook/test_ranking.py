"""Both rankings, against plain second implementations."""

from fractions import Fraction

from hypothesis import given
from hypothesis import strategies as st

from judge.course.gradebook.ranking import Run, ranked, shares_of, unranked
from judge.model import Assignment, GroupResult, Judgement

PROBLEMS = ["a", "b", "c"]
EVENTS = st.lists(
    st.tuples(
        st.integers(0, 45),
        st.sampled_from("wxyz"),
        st.sampled_from(PROBLEMS),
        st.sampled_from(["AC", "AC", "WA", "TLE", "CE", ""]),
        st.tuples(st.sampled_from([0, 10, 30]), st.sampled_from([0, 30, 70])),
    ),
    max_size=40,
).map(lambda events: sorted(events, key=lambda event: event[0]))


def places(events, kind):
    settings = Assignment(scoreboard=kind)

    def runs(student):
        return [
            Run(p, minute, v, tuple(zip("12", map(Fraction, s), strict=True)))
            for minute, who, p, v, s in events
            if who == student
        ]

    return ranked((unranked(student, runs(student), PROBLEMS, settings) for student in "zyxw"), settings)


def ranks(keys):
    return {student: 1 + sum(other < key for other in keys.values()) for student, key in keys.items()}


@given(EVENTS)
def test_icpc(events):
    solved, time, last = (dict.fromkeys("wxyz", 0) for _ in range(3))
    done, rejected = set(), []
    for minute, who, problem, verdict, _ in events:
        if (who, problem) in done or verdict in ("CE", ""):
            continue
        if verdict == "AC":
            done.add((who, problem))
            solved[who], last[who] = solved[who] + 1, minute
            time[who] += minute + 20 * rejected.count((who, problem))
        else:
            rejected.append((who, problem))
    rank = ranks({who: (-solved[who], time[who], last[who]) for who in solved})
    found = [(each.rank, each.student, each.solved, each.time) for each in places(events, "icpc")]
    assert found == sorted((rank[who], who, solved[who], time[who]) for who in solved)


@given(EVENTS)
def test_ioi(events):
    points = {
        who: sum(
            max([0, *(s[group] for _, w, p, verdict, s in events if (w, p) == (who, problem) and verdict)])
            for problem in PROBLEMS
            for group in (0, 1)
        )
        for who in "wxyz"
    }
    rank = ranks({who: -total for who, total in points.items()})
    assert [(each.rank, each.student, each.points) for each in places(events, "ioi")] == sorted(
        (rank[who], who, points[who]) for who in points
    )


def test_thirds_make_a_whole_and_loose_tests_are_a_group():
    def shares(score, *groups):
        results = tuple(GroupResult(str(n), *group) for n, group in enumerate(groups))
        return [points for _, points in shares_of(Judgement("a", "WA", score, (), groups=results))]

    assert sum(shares(100, *[(33.33, 33.33)] * 3)) == 100
    assert shares(70, (40, 40)) == [40, 30] and shares(25) == [25]

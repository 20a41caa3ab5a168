"""What markers have said of a program: marks by criterion, comments on its lines, and a second look."""

from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from judge.model import Assignment, Decision, Record


class Note(Record, frozen=True):
    """A comment on a program."""

    made: Decision  # says where it stands, and who put it there
    text: str
    criterion: str = ""
    points: Fraction = Fraction(0)  # taken off that criterion


class Criterion(Record, frozen=True):
    name: str
    most: Fraction
    mark: Decision | None
    off: Fraction  # what the comments take

    @property
    def points(self) -> Fraction | None:
        return max(Fraction(self.mark.value) - self.off, Fraction(0)) if self.mark else None


class Marks(Record, frozen=True):
    criteria: tuple[Criterion, ...] = ()
    notes: tuple[Note, ...] = ()  # in the order of the source
    second_look: tuple[Decision, ...] = ()  # requests and replies, the earliest first

    @property
    def points(self) -> Fraction | None:
        """None until every criterion is marked."""
        known = [each.points for each in self.criteria if each.points is not None]
        return sum(known, Fraction(0)) if len(known) == len(self.criteria) else None

    @property
    def awaits_reply(self) -> bool:
        return bool(self.second_look) and self.second_look[-1].kind == "request"


class Marking:
    """A class's decisions of the kinds in `MARKING`. The earliest comes first, and the latest holds."""

    def __init__(self, decisions: Iterable[Decision], settings: Assignment) -> None:
        self._settings = settings
        self._own: dict[tuple[str, str], list[Decision]] = defaultdict(list)
        self.remarks: dict[str, Decision] = {}  # by their ids, in the order in which they were first made
        for each in decisions:
            if each.kind == "remark":
                self.remarks[each.group] = each
            else:
                self._own[each.student, each.problem].append(each)

    def of(self, student: str, problem: str, program: str | None) -> Marks:
        """`program` is the digest of the one that counts. What was said of another is left out."""
        own = self._own.get((student, problem), [])
        second_look = tuple(each for each in own if each.kind in ("request", "reply"))
        if program is None:
            return Marks(second_look=second_look)
        own = [each for each in own if each.program in ("", program)]
        rubric = rubric_of(problem, self._settings)
        notes, charged = [], set()
        for each in sorted((d for d in own if d.kind == "note"), key=lambda d: (d.file, d.line)):
            if not each.group:
                notes.append(Note(each, each.value))
            elif (remark := self.remarks.get(each.group)) and remark.value:
                # However many lines it stands on, it costs its points once.
                costs = remark.criterion in rubric and each.group not in charged
                charged.add(each.group)
                price = (remark.criterion, Fraction(remark.points or 0)) if costs else ("", Fraction(0))
                notes.append(Note(each, remark.value, *price))
        marks = {each.criterion: each for each in own if each.kind == "mark"}
        criteria = tuple(
            Criterion(
                name,
                most,
                # One that is above a criterion which has since shrunk must be given again.
                marks[name] if name in marks and Fraction(marks[name].value) <= most else None,
                sum((note.points for note in notes if note.criterion == name), Fraction(0)),
            )
            for name, most in rubric.items()
        )
        return Marks(criteria, tuple(notes), second_look)


def rubric_of(problem: str, settings: Assignment) -> dict[str, Fraction]:
    """Points by criterion. A problem's own rubric takes the place of the common one."""
    own = settings.rubric.get(problem)
    rubric = own if isinstance(own, dict) else settings.rubric
    return {name: Fraction(str(most)) for name, most in rubric.items() if not isinstance(most, dict)}


def tests_share(problem: str, settings: Assignment) -> Fraction:
    """Of a problem's 100 points, the share that the tests earn."""
    return 1 - sum(rubric_of(problem, settings).values(), Fraction(0)) / 100

"""`numbers` and `contains`: the solution's results must be there in order, and nothing else may vary."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import dropwhile, groupby, pairwise, takewhile

from judge.grade.checkers.doubts import asked
from judge.grade.checkers.excerpts import marked
from judge.grade.checkers.forms import FORM_WORDS, form_of, label_of, labels_of, marks_beside, phrase_of
from judge.grade.checkers.items import (
    DOUBTFUL_READINGS,
    Item,
    agree,
    agree_roughly,
    is_unit,
    items_of,
    without_thousands,
)
from judge.grade.checkers.openings import up_to_last_prompt
from judge.grade.checkers.tokens import Rules
from judge.grade.checkers.wording import Answers, Key, Outputs, Value
from judge.model import Check, Mismatch
from judge.support.messages import Message
from judge.support.text import common_start, printable

Agree = Callable[[Value, Value], bool]

_RIGHT = Check("AC")
_MOST_READINGS = 32  # of one output that are followed at once
_NEAR = 6  # among an answer's values that are set aside, so many at each end of a stretch are tried
_ROWS = 200  # of an output that are compared with the answer's as rows
_ROUNDED = Message("an output has the answer's numbers, but to another precision")
_WRITTEN = Message("an output has the results, but in other capitals or with numbers written differently")
_NO_ECHO = Message("an output lacks only numbers of the answer that repeat the input")

answers_of = lru_cache(maxsize=32)(Answers)


def compare(
    answers: tuple[str, ...],
    inputs: tuple[str, ...],
    printed: Mapping[int, str],
    by_numbers: bool,
    rules: Rules,
) -> dict[int, Check]:
    """`printed` has the outputs of the runs that ended well, by their answers' indices."""
    if all(text.split() == answers[test].split() for test, text in printed.items()):
        return dict.fromkeys(printed, _RIGHT)

    def opinions(read: Callable[[str], str], tests: Iterable[int]) -> dict[int, Check]:
        expected, texts = tuple(map(read, answers)), {test: read(text) for test, text in printed.items()}
        if read is not str and (expected, texts) == (answers, printed):
            return {}
        program = _Program(answers_of(expected, inputs, by_numbers), texts, rules)
        return {test: program.opinion(test) for test in tests}

    checks = opinions(str, printed)
    for question, read in (None, without_thousands), *DOUBTFUL_READINGS.items():
        if failed := [test for test, check in checks.items() if check.verdict != "AC"]:
            for test, check in opinions(read, failed).items():
                if check.verdict == "AC":
                    checks[test] = asked(question, checks[test].mismatch) if question else check
                elif check.doubt and not (question and checks[test].doubt):
                    checks[test] = check
    return checks


class _Program:
    def __init__(self, answers: Answers, printed: Mapping[int, str], rules: Rules) -> None:
        self.answers, self.printed, self.rules = answers, printed, rules
        self.at = {test: at for at, test in enumerate(printed)}
        demands = {tuple(value.item.key for value in answers.results(test)) for test in printed}
        self.can_learn = len(demands) > 1

    @cached_property
    def outputs(self) -> Outputs:
        usual = [at for test, at in self.at.items() if test in self.answers.usual]
        inputs = [self.answers.inputs[test] for test in self.at]
        outputs = Outputs(self._unglued(), inputs, self.answers.words, usual if len(usual) > 1 else ())
        if any(not value.is_aside for value in self.answers.respelt()):  # the task is to change the capitals
            for value in outputs.respelt():
                value.is_aside = False
        return outputs

    def _unglued(self) -> list[str]:
        """A prompt without a final space runs into the result, since nobody's Enter comes between."""
        texts = list(self.printed.values())
        cut = len(opening := common_start(texts))
        known = {word for test in self.at for word in self.answers.words_of(test)}
        last = str(items_of(opening)[-2].key) if opening[-1:].isalpha() else ""
        firsts = [str(items_of(text[cut : cut + 80])[0].key) for text in texts]
        if last and all(word in known and last + word not in known for word in firsts):
            return [f"{opening} {text[cut:]}" for text in texts]
        return texts

    def opinion(self, test: int) -> Check:
        if not self.printed[test].strip() and self.answers.results(test):
            return Check("WA", Message("printed nothing"))
        if not self.can_learn:
            check = _Alone(self, test).opinion()
        elif self._is_constant:
            return Check("WA", Message("the program prints the same whatever the input"))
        else:
            check = self.compared[test].opinion()
        is_same = self.printed[test].split() == self.answers.texts[test].split()
        if check.verdict == "AC" and (
            rivals := self._rivals & _clauses(self.printed[test]) - _clauses(self.answers.texts[test])
        ):
            check = asked(
                Message("an output also says `{}`, which is another test's answer", printable(min(rivals)))
            )
        if (
            check.verdict == "AC"
            and not self.rules.tolerance
            and (row := _unlike_row(self.answers.texts[test], self.printed[test]))
        ):
            check = asked(
                Message("an output has the answer's rows `{}`, but other numbers in them", printable(row))
            )
        return _RIGHT if check.doubt and is_same else check

    @cached_property
    def _rivals(self) -> set[str]:
        """Answers that are only words. A forgotten `else` prints one in every test, like wording."""
        said = [_clauses(text) for text in self.answers.texts] if self.answers.words else [set()]
        return {each for each in set.union(*said) - set.intersection(*said) if not re.search(r"\d", each)}

    @cached_property
    def _is_constant(self) -> bool:
        """Where the results are words, it may also repeat its input."""
        if len({" ".join(text.split()) for text in self.printed.values()}) == 1:
            return True
        demands = {tuple(v.item.key for v in self.answers.results(t) if v.role != "echo") for t in self.at}
        if len(demands) < 2 or any(self.answers.counted) or self.answers.is_made_of_the_input:
            return False
        said = set()
        for shape, values in zip(self.outputs.shapes, self.outputs.values, strict=True):
            echoes = {value.index for value in values if value.role == "echo" and value.is_aside}
            said.add(tuple(item for at, item in enumerate(shape) if at not in echoes))
        return len(said) == 1 and not any(map(self.outputs.results, self.at.values()))

    @cached_property
    def wording(self) -> set[Key]:
        tests = [test for test in self.at if self.answers.counted[test]] or list(self.at)
        own, counted = [self.at[test] for test in tests], [self.answers.counted[test] for test in tests]
        return self.outputs.words_in_all(own) | self.outputs.steady_words(own, counted)

    @cached_property
    def frame(self) -> set[Key]:
        """Words that go with two different one-word results, as `It is` does, say nothing of either."""
        seen: dict[Key, set[Key]] = {}
        for test, at in self.at.items():
            if len(results := self.answers.results(test)) == 1 and not results[0].is_number:
                for word in self.outputs.words_of(at):
                    seen.setdefault(word, set()).add(results[0].item.key)
        firsts = {value.item.key for test in self.answers.tests for value in self.answers.results(test)[:1]}
        return {word for word, results in seen.items() if len(results) > 1} - firsts

    @cached_property
    def compared(self) -> dict[int, "_Together"]:
        return {test: _Together(self, test) for test in self.at}

    @cached_property
    def supplying_places(self) -> set[object]:
        """Those that are set aside, and yet have a result in every test: the tests cannot tell."""
        tests = [each for each in self.compared.values() if each.numbers] or self.compared.values()
        return set.intersection(*(each.places_needed() or set() for each in tests))

    @cached_property
    def order(self) -> list[int]:
        """Of the results, in the test where most differ: equal ones do not show which is which."""
        if not self.can_learn:
            return []
        each = max(self.compared.values(), key=lambda each: len({v.item.key for v in each.wanted}))
        return [
            next((n for n, right in enumerate(each.wanted, 1) if self.agree(right, value)), 0)
            for value in each.said[:6]
        ]

    @cached_property
    def idle_places(self) -> set[object]:
        """Those that no test needs for a result, though a number there may equal one by chance."""
        whole = [each for each in self.compared.values() if each.numbers_outside(set()) is not None]
        used = Counter(value.place for each in whole for value in each.numbers_outside(set()) or ())
        places = dict.fromkeys(v.place for each in whole for v in each.usable if v.is_number)
        idle: set[object] = set()
        for place in sorted(places, key=lambda place: used[place])[:_MOST_READINGS]:
            if all(each.numbers_outside(idle | {place}) is not None for each in whole):
                idle.add(place)
        return idle

    def agree(self, right: Value, printed: Value) -> bool:
        return agree(right.item, printed.item, right.decimals, self.rules.tolerance)

    def agree_roughly(self, right: Value, printed: Value) -> bool:
        is_near = not self.rules.tolerance and agree_roughly(right.item, printed.item, right.decimals)
        return is_near or self.agree(right, printed)


class _Output:
    """One test's, beside its answer."""

    def __init__(self, program: _Program, test: int, outputs: Outputs, at: int) -> None:
        self.program, self.answers, self.test, self.outputs, self.at = (
            program,
            program.answers,
            test,
            outputs,
            at,
        )
        self.items, self.values = outputs.items[at], outputs.values[at]
        self.wanted = self.answers.results(test)
        self.numbers = [value for value in self.wanted if value.is_number]
        self.words = [value.item.key for value in self.wanted if not value.is_number]

    def accepted(self, found: Sequence[Value]) -> Check:
        """`found` supply the results, one each."""
        rules = self.program.rules
        for right, printed in zip(self.wanted, found, strict=True):
            is_literal = (
                not (self.answers.by_numbers or rules.tolerance) if right.is_number else rules.case_sensitive
            )
            if is_literal and right.item.text.lstrip("-") != printed.item.text.lstrip("-−–－"):
                return asked(_WRITTEN, self.mismatch(right, printed))
        if self.answers.is_made_of_the_input and (check := self._punctuation(found)):
            return check
        labels = labels_of(self.answers.items[self.test], self.wanted), labels_of(self.items, found)
        for one, other in pairwise(range(len(found)) if len(found) <= 6 else ()):
            first, second = labels[0][one] - labels[0][other], labels[0][other] - labels[0][one]
            if first & labels[1][other] - labels[1][one] and second & labels[1][one] - labels[1][other]:
                return self.in_order(found)
        return _RIGHT

    def _punctuation(self, found: Sequence[Value]) -> Check | None:
        """In a result that is text, it counts between the words, and beside them if it was typed."""
        typed = {item.text for item in items_of(self.answers.inputs[self.test])} - {"\n"}
        always = [
            {c for c in typed if all(c in t for t in each.texts)} for each in (self.answers, self.outputs)
        ]
        answer, places, added = self.answers.items[self.test], {v.index for v in self.wanted}, set()
        for right, printed in zip(self.wanted, found, strict=True):
            for step in -1, 1:
                due, given = (
                    marks_beside(answer, right.index, step),
                    marks_beside(self.items, printed.index, step),
                )
                if right.index + step * (len(due) + 1) not in places:
                    due = [*takewhile((typed - always[0]).__contains__, due)]
                    given = [each for each in given if each in due or each in typed - always[1]]
                if (set(due) - set(given)) & typed:
                    message = Message("the output lacks punctuation beside {}", _shown(printed))
                    return Check("WA", message, mismatch=self.mismatch(right, printed))
                added |= set(given) - set(due)
        marks = printable(" ".join(sorted(added)).replace("\n", "⏎"))
        question = Message("an output has the answer's words, but with `{}` among them", marks)
        return asked(question, self.mismatch(self.wanted[0], found[0])) if added else None

    def rejected(self, said: Sequence[Value], wanted: Sequence[Value]) -> Check:
        pairs = zip(wanted, said, strict=False)
        right, printed = next((pair for pair in pairs if not self.program.agree(*pair)), (None, None))
        if right and printed:
            message = Message("printed {}, expected {}", _shown(printed), _shown(right))
        elif len(said) > len(wanted):
            message = Message(
                "printed {}, which the answer does not have", _shown(printed := said[len(wanted)])
            )
        else:
            right = wanted[min(len(said), len(wanted) - 1)]
            message = Message("the output does not have the result {}", _shown(right))
            if any(self.program.agree(right, value) for value in self.values if value.is_aside):
                message = Message(
                    "the output has {} only where it prints the same, or repeats its input, in every test",
                    _shown(right),
                )
        return Check("WA", message, mismatch=self.mismatch(right, printed))

    def mismatch(self, right: Value | None, printed: Value | None) -> Mismatch:
        sides = (self.answers.texts[self.test], right), (self.outputs.texts[self.at], printed)
        return Mismatch(
            *(
                marked(text, *((value.item.start, value.item.end) if value else [len(text.rstrip())] * 2))
                for text, value in sides
            )
        )

    def in_doubt(self, form: str, expected: str = "", mark: Value | None = None) -> Check:
        if not expected:
            expected = phrase_of(self.answers, self.test) if self.words or self.answers.anchor else "_"
            expected = expected if self.wanted or self.answers.anchor else ""
        question = Message(
            "an output has `{}` where the answer has `{}`", printable(form), printable(expected)
        )
        return asked(question, self.mismatch(next(iter(self.wanted), None), mark))

    def in_order(self, values: Sequence[Value]) -> Check:
        """A doubt about which result is which. They are numbered, if they are few."""

        def form(outputs: Outputs, test: int, shown: Sequence[Value]) -> str:
            items, rest = (
                list(outputs.items[test]),
                dict(enumerate(self.wanted if len(self.wanted) <= 6 else (), 1)),
            )
            usual = self.program.order if outputs is self.outputs else []
            for at, value in enumerate(shown):
                fitting = [n for n in [*usual[at : at + 1], *rest] if n in rest]
                if number := next((n for n in fitting if self.program.agree(rest[n], value)), 0):
                    items[value.index] = value.item._replace(kind="word", key=f"_{number}")
                    del rest[number]
            start = min(outputs.start_of_clause(test), shown[0].index)
            return form_of(items[max(0, start - 3) if start == shown[0].index else start :])

        expected = form(self.answers, self.test, self.wanted)
        return self.in_doubt(form(self.outputs, self.at, values), expected, values[0])

    def with_further(self, found: Sequence[Value], further: Sequence[Value]) -> str:
        """Results are `_`. Another value is `#` after its label and signs, unless it is always the same."""
        pieces = {value.index: "_" for value in found}
        varying = {value.index for value in [*found, *further, *self.outputs.results(self.at)]}
        for value in further:
            is_plain = value.role == "fixed" and value.place is not None and not value.is_in_rows
            text = (
                "<input>"
                if value.role == "echo"
                else str(value.item.key)
                if is_plain or not value.is_number
                else "#"
            )
            text = "#" if self.answers.is_made_of_the_input else text
            before = self.items[max(0, value.index - 1)]
            sign = "⏎" if before.text == "\n" else before.text * (before.kind == "sign")
            label = label_of(self.items, value, varying)
            is_bare = value.is_attached and before.kind != "word"
            pieces[value.index] = f"{sign if is_bare or not label else label} {text}".strip()
        return " ".join(list(dict.fromkeys(pieces[index] for index in sorted(pieces)))[:FORM_WORDS])

    def has_anchor(self, start: int) -> bool:
        return set(self.answers.anchor) <= {item.key for item in self.items[start:]}

    def is_anothers(self, said: Sequence[Value]) -> bool:
        words = [value.item.key for value in said]
        others = (
            [v.item.key for v in self.answers.results(t) if not v.is_number] for t in self.answers.tests
        )
        return words != self.words and words in others


class _Together(_Output):
    def __init__(self, program: _Program, test: int) -> None:
        super().__init__(program, test, program.outputs, program.at[test])
        due = [value for value in self.wanted if value.role == "echo" and not value.is_number]
        names = {value.index for value in _among(due, self.values, program.agree) or ()}
        self.said = [value for value in self.values if value.index in names or not self._may_pass_over(value)]
        self.usable = [value for value in self.values if not value.is_aside or value.role == "counter"]

    def opinion(self) -> Check:
        program, found = self.program, self._reading(self.program.agree)
        foreign = [each for each in self._foreign() if found is None or each.item.key not in program.frame]
        is_plain = not foreign and self.has_anchor(self.outputs.start_of_clause(self.at))
        if self._has_anothers_line():
            return Check("WA", Message("the output also has a result that belongs to another input"))
        if found is not None and is_plain:
            return self.accepted(found)
        if is_plain and self._reading(program.agree_roughly) is not None:
            return asked(_ROUNDED, self.rejected(self.said, self.wanted).mismatch)
        numbers = self.numbers_outside(program.idle_places)
        if numbers is None and not (self.words and foreign and all(v.role != "varies" for v in self.numbers)):
            return self._without_numbers([value for value in self.said if value.is_number])
        words = [value for value in self.said if not value.is_number]
        if found is None and self._has_wrong_words(words, is_plain):
            return self.rejected(words or self.said, [v for v in self.wanted if not v.is_number])
        has_words = [value.item.key for value in words] == self.words
        if is_plain and has_words and self.words and self.numbers and len(self.said) == len(self.wanted) <= 6:
            return self.in_order(self.said)
        taken = {value.index for value in found or numbers or ()}
        further = [] if found is not None else [v for v in self.said if v.is_number and v.index not in taken]
        mark = next(iter(further + foreign + words), None)
        text = _among(self.wanted, self.values, program.agree) if self.answers.is_made_of_the_input else None
        if text is not None or (is_plain and has_words):  # the question is the same whatever the results
            results = text or [*(numbers or ()), *words]
            rest = [value for value in [*self.said, *foreign] if value not in results]
            return self.in_doubt(self.with_further(results, rest), "_", mark)
        forms = [phrase_of(self.outputs, self.at, foreign + words)]
        if (
            forms == [phrase_of(self.answers, self.test)] and not self.numbers
        ):  # the words are in every output
            return _Alone(program, self.test).opinion()
        if found and not self.answers.words:  # any words that go with right numbers are one habit
            varying = {v.item.key: v.item for each in program.compared.values() for v in each._foreign()}
            forms = [form_of([*varying.values()]), "_"]
        forms += [self.with_further(found or numbers or (), further)] * bool(further)
        if numbers is None or not all(any(program.agree(n, v) for v in numbers) for n in self.numbers[:9]):
            forms.append("≈")  # so that no answer about words also settles other numbers
        return self.in_doubt(" ".join(forms), mark=mark)

    def numbers_outside(self, places: set[object]) -> list[Value] | None:
        usable = [value for value in self.usable if value.is_number and value.place not in places]
        return _among(self.numbers, usable, self.program.agree_roughly)

    @cached_property
    def _remark(self) -> set[int]:
        """Punctuation parts it from a result in words on the same line, as in `No, it is too short`."""
        words = [value for value in self.values if not (value.is_number or value.is_aside)]
        if self.numbers or self.answers.is_made_of_the_input or not words:
            return set()
        remark: set[int] = set()
        for start, stop in (words[0].index, -1), (words[-1].index, len(self.items)):
            side = range(start, stop, 1 if stop > 0 else -1)
            line = takewhile(lambda at: self.items[at].text != "\n", side)
            remark.update(dropwhile(lambda at: self.items[at].text not in ",.:;!，。：！", line))
        is_steady = all(value.role != "varies" for value in self.values if value.index in remark)
        return remark if is_steady and [value.item.key for value in words] == self.words else set()

    def _may_pass_over(self, value: Value) -> bool:
        if value.is_number and value.index in self._remark:
            return True
        if value.role == "counter" and self._first_row is not None:  # rows must be numbered as the answer's
            first = next(each for each in self.values if each.place == value.place)
            return value.is_aside and first.item.key == self._first_row
        if not value.is_number:  # as `a` in `You got a B`, where `A` is a result
            is_article = value.is_steady and value.role == "fixed" and len(value.item.text) == 1
            is_frame = value.item.key in self.program.frame and value.item.key not in self.words
            return (
                value.is_aside or is_frame or (is_article and value.item.text not in self.answers.spellings)
            )
        # Where the result is a word, each of a program's sentences may repeat the input in its own way.
        return value.is_aside or (value.role == "echo" and not value.is_attached and not self.numbers)

    @cached_property
    def _first_row(self) -> Key | None:
        """The number of the answer's first row, if its results are in numbered rows."""
        counters = [value for value in self.answers.values[self.test] if value.role == "counter"]
        is_table = counters and self.wanted and counters[-1].index > self.wanted[0].index
        return counters[0].item.key if is_table else None

    def _foreign(self) -> list[Value]:
        """Words that vary, and are not the solution's."""
        own, values = set(self.answers.words_of(self.test)), {value.index for value in self.values}
        counted = self.answers.counted
        if self.answers.has_labels and counted[self.test]:
            alike = [at for test, at in self.program.at.items() if counted[test] == counted[self.test]]
            own |= self.outputs.words_in_all(alike)
        return [
            Value(item, index)
            for index, item in enumerate(self.items)
            if item.is_wordlike and index not in values and index not in self._remark
            if item.key not in own and item.key not in self.program.wording and not self._is_inflected(index)
        ]

    def _is_inflected(self, index: int) -> bool:
        """As a unit is after its number, in `1 penny` and `2 pennies`."""
        word = str(self.items[index].key)
        stem = word[: max(3, len(word) - 3)]
        is_counted = self.numbers and not self.words and self.items[index - 1].kind == "number"
        return bool(is_counted) and all(
            any(str(other).startswith(stem) for other in self.outputs.words_of(at))
            for at in self.program.at.values()
        )

    def _reading(self, agree: Agree) -> list[Value] | None:
        """The values that supply the results, if every other is set aside here or in the answer."""
        answer = self.answers.values[self.test]
        demanded = [*(at for at, right in enumerate(answer) if not right.is_aside), len(answer)]
        readings = {0: 0}  # by how much of the answer is done, the step that led there
        steps: list[tuple[int, Value]] = []
        for value in self.values:
            further = dict(readings) if self._may_pass_over(value) else {}
            for done, step in readings.items():
                due = demanded[bisect_left(demanded, done)]
                near = {*range(done, min(done + _NEAR, due)), *range(max(done, due - _NEAR), due + 1)}
                for at in sorted(near - {len(answer)}):
                    if at + 1 not in further and _may_supply(answer[at], value) and agree(answer[at], value):
                        steps += [(step, value)] * (at == due)
                        further[at + 1] = len(steps) if at == due else step
            readings = dict(sorted(further.items())[-_MOST_READINGS:])
        for done, step in readings.items():
            if all(right.is_aside for right in answer[done:]):
                found = []
                while step:
                    step, value = steps[step - 1]
                    found.append(value)
                return found[::-1]
        return None

    def places_needed(self) -> set[object] | None:
        """Those that are set aside, and would have to supply a number."""
        found = _among(self.numbers, [v for v in self.values if v.is_number], self.program.agree)
        return None if found is None else {value.place for value in found if value.is_aside}

    def _without_numbers(self, said: list[Value]) -> Check:
        needed = self.places_needed()
        if needed and needed <= self.program.supplying_places:
            held = [value for value in self.values if value.place in self.program.supplying_places]
            found = _among(self.numbers, [v for v in self.values if v.is_number], self.program.agree) or []
            held += [value for value in said if value not in found]
            question = Message(
                "an output has a result only in `{}`, which repeats the input or never varies",
                printable(self.with_further((), held)),
            )
            return asked(question, self.mismatch(self.numbers[-1], held[0]))
        worked_out = [value for value in self.numbers if value.role != "echo"]
        is_single = len(said) == len(worked_out) and not any(value.is_in_rows for value in worked_out)
        if is_single and _among(worked_out, said, self.program.agree):
            return asked(_NO_ECHO, self.rejected(said, self.numbers).mismatch)
        is_labelled = 1 < len(self.numbers) <= len(said) <= 6 and not any(v.is_attached for v in said)
        is_labelled = is_labelled and not any(value.is_in_rows for value in self.numbers)
        is_labelled = is_labelled and len({label_of(self.items, value) for value in said}) > 1
        in_size = [sorted(each, key=lambda value: value.item.key) for each in (self.numbers, said)]
        if is_labelled and _among(in_size[0], in_size[1], self.program.agree):
            # They may only be in another order.
            return self.in_order(said)
        return self.rejected(said, self.numbers)

    def _has_wrong_words(self, said: list[Value], is_plain: bool) -> bool:
        rest = iter(value.item.key for value in said)
        is_there = all(word in rest for word in self.words)
        text = self.program.printed[self.test].rstrip()
        is_silent = self.words and not said and all(each.startswith(text) for each in self.outputs.texts)
        if not is_there and (self.answers.is_made_of_the_input or is_silent):
            return True
        if not is_plain or (self.numbers and self.answers.by_numbers and not said):
            return False
        has_other = bool(Counter(value.item.key for value in said) - Counter(self.words))
        is_hidden = not said and self.words and set(self.words) <= set(self.outputs.words_of(self.at))
        return (self.is_anothers(said) and not is_hidden) or (has_other and not is_there)

    def _has_anothers_line(self) -> bool:
        """After its own result, as where an `else` is missing."""
        words = [value for value in self.said if not value.is_number]
        rest = self.items[words[0].index :] if words and not self.answers.is_made_of_the_input else []
        lines = [[i.key for i in line] for _, line in groupby(rest, lambda item: item.text == "\n")][2::2]
        lines = [[key for key in line if str(key).isalnum()] for line in lines]
        results = {tuple(v.item.key for v in self.answers.results(t)): t for t in self.answers.tests}
        return len(self.words) == len(self.wanted) and any(
            tuple(key for key in line if key in self.answers.words) == result
            and set(line) <= set(self.answers.words_of(test))
            and not set(result) <= set(self.words)
            for line in lines
            for result, test in results.items()
        )


class _Alone(_Output):
    """With no wording to go by, the output must end with the results."""

    def __init__(self, program: _Program, test: int) -> None:
        super().__init__(program, test, Outputs([program.printed[test]], [""], program.answers.words, ()), 0)

    def opinion(self) -> Check:
        program, values = self.program, self.values
        found = _among(self.wanted, values, program.agree)
        said = [value for value in values if not is_unit(self.items, value.index)]
        found = _among(self.wanted, said, program.agree) or found
        if found is None:
            return self._without_results(said)
        start = found[0].index if found else len(self.items) - 2
        clause = max((at for at, item in enumerate(self.items[:start]) if item.ends_clause), default=-1)
        taken = {value.index for value in found}
        for first, second in reversed(list(pairwise(said))):
            if second.is_attached or second.index in taken:
                first.is_attached = first.is_number == second.is_number and self.outputs.touch(
                    0, first, second
                )
        has_numbers = any(self.answers.counted) or self.numbers
        spare = {value.item.key for value in self.answers.values[self.test] if value.is_aside}
        further = [
            value
            for value in said
            if value.index not in taken
            if value.is_attached
            or (
                value.index > clause
                and not value.is_number
                and value.item.key not in spare
                and self.answers.vary
            )
            or (value.index > start and value.item.key not in spare)
            or (not found and has_numbers and value.is_number and value.index > clause)
        ]
        words = [value for value in [*found, *further] if not value.is_number]
        if self.is_anothers(sorted(words, key=lambda value: value.index)):
            return self.rejected(further, [])
        own = self.answers.words_of(self.test)
        is_followed = self.words and any(i.kind == "word" and i.key not in own for i in self.items[start:])
        if is_followed or not self.has_anchor(clause + 1):
            return self.in_doubt(form_of(self.items[clause + 1 :]))
        return (
            self.in_doubt(self.with_further(found, further), mark=further[0])
            if further
            else self.accepted(found)
        )

    def _without_results(self, said: list[Value]) -> Check:
        program, last = self.program, said[-len(self.wanted) :]
        if _among(self.wanted, last, program.agree_roughly) is not None:
            return asked(_ROUNDED, self.rejected(last, self.wanted).mismatch)
        # Of a single answer, any earlier part may be a prompt or an echo.
        ending = [v for v in self.wanted if not self.answers.vary][-1:]
        if ending and _among(ending, said[-1:], program.agree):
            before = self.wanted[-2:-1]
            if not (before and ending[0].is_number and self.answers.touch(self.test, before[0], ending[0])):
                return self.in_doubt(form_of(self.items), form_of(self.answers.items[self.test]), said[-1])
        if self.words and self.answers.vary and not self.numbers and not said and not self.has_anchor(0):
            return self.in_doubt(form_of(self.items))
        return self.rejected(last, self.wanted)


def _unlike_row(answer: str, printed: str) -> str:
    """A number that is set aside need not be printed. In a row like the answer's, it must be right."""

    def rows(text: str) -> dict[str, list[list[Item]]]:
        found = defaultdict(list)
        for line in text.splitlines()[:_ROWS]:
            items = items_of(line.removeprefix(up_to_last_prompt(line.partition("=")[0])))
            if len(numbers := [item for item in items if item.kind == "number"]) > 1:
                found[form_of(items)].append(numbers)
        return found

    own = rows(printed)
    for form, expected in rows(answer).items():
        for right, given in zip(expected, own[form], strict=False) if len(expected) == len(own[form]) else ():
            if Counter(each.key for each in right if not each.decimals) - Counter(each.key for each in given):
                return form
    return ""


def _clauses(text: str) -> set[str]:
    """What stands on a line by itself, after any prompt."""
    lines = (line.removeprefix(up_to_last_prompt(line)) for line in text.casefold().splitlines())
    return {" ".join(re.findall(r"\w+", line)) for line in lines} - {""}


def _may_supply(right: Value, printed: Value) -> bool:
    if right.is_aside:
        return right.is_in_rows or not printed.is_attached or not printed.is_number
    is_echo_wanted = right.role == printed.role == "echo" and not right.is_attached
    return not printed.is_aside or printed.role == "counter" or is_echo_wanted


def _among(wanted: Sequence[Value], values: Sequence[Value], agree: Agree) -> list[Value] | None:
    """The last values that supply these, in order."""
    rest = reversed(values)
    found = [next((value for value in rest if agree(right, value)), None) for right in reversed(wanted)]
    return [value for value in reversed(found) if value] if all(found) else None


def _shown(value: Value) -> str:
    return printable(value.item.text[:40])

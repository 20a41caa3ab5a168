"""`numbers` and `contains`: the solution's results must be there in order, and nothing else may vary."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import pairwise

from judge.grade.checkers.doubts import asked
from judge.grade.checkers.excerpts import marked
from judge.grade.checkers.items import (
    DOUBTFUL_READINGS,
    Item,
    agree,
    agree_roughly,
    is_unit,
    items_of,
    without_thousands,
)
from judge.grade.checkers.tokens import Rules
from judge.grade.checkers.wording import Answers, Key, Outputs, Value
from judge.model import Check, Mismatch
from judge.support.messages import Message
from judge.support.text import common_start, printable

Agree = Callable[[Value, Value], bool]

_RIGHT = Check("AC")
_MOST_READINGS = 32  # of one output that are followed at once
_NEAR = 6  # among an answer's values that are set aside, so many at each end of a stretch are tried
_FORM_WORDS = 12
_ROUNDED = Message("an output has the answer's numbers, but to another precision")
_WRITTEN = Message("an output has the results, but in other capitals or with numbers written differently")
_NO_ECHO = Message("an output lacks only numbers of the answer that repeat the input")
_PUNCTUATION = Message(
    "the output is right or wrong according to whether a comma or space is part of a number, or whether a "
    "dash or brackets stand for a minus sign"
)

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
    for read in without_thousands, *DOUBTFUL_READINGS:
        if failed := [test for test, check in checks.items() if check.verdict != "AC"]:
            for test, check in opinions(read, failed).items():
                if check.verdict == "AC" and read is not without_thousands:
                    checks[test] = asked(_PUNCTUATION, checks[test].mismatch)
                elif read is without_thousands and (check.verdict == "AC" or check.doubt):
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
        return Outputs(self._unglued(), inputs, self.answers.words, usual if len(usual) > 1 else ())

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
            check = _Together(self, test).opinion()
        is_same = self.printed[test].split() == self.answers.texts[test].split()
        is_sure = self.answers.counted[test] or not self.can_learn  # or else the word may be in every output
        return _RIGHT if check.doubt and is_same and is_sure else check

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
    def supplying_places(self) -> set[object]:
        """Those that are set aside, and yet have a result in every test: the tests cannot tell."""
        tests = [test for test in self.at if self.answers.counted[test]] or list(self.at)
        return set.intersection(*(_Together(self, test).places_needed() or set() for test in tests))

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
        labels = _labels(self.answers.items[self.test], self.wanted), _labels(self.items, found)
        for one, other in pairwise(range(len(found)) if len(found) <= 6 else ()):
            first, second = labels[0][one] - labels[0][other], labels[0][other] - labels[0][one]
            if first & labels[1][other] - labels[1][one] and second & labels[1][one] - labels[1][other]:
                return self.in_order(found)
        return _RIGHT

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
            expected = _phrase(self.answers, self.test) if self.words or self.answers.anchor else "_"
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
            for value in shown:
                if number := next((n for n, right in rest.items() if self.program.agree(right, value)), 0):
                    items[value.index] = value.item._replace(kind="word", key=f"_{number}")
                    del rest[number]
            start = min(outputs.start_of_clause(test), shown[0].index)
            return _form(items[max(0, start - 3) if start == shown[0].index else start :])

        expected = form(self.answers, self.test, self.wanted)
        return self.in_doubt(form(self.outputs, self.at, values), expected, values[0])

    def with_further(self, found: Sequence[Value], further: Sequence[Value]) -> str:
        """Results are `_`. Another number is `#` after its label, unless it is always the same."""
        pieces = {value.index: "_" for value in found}
        for value in further:
            is_plain = value.role == "fixed" and value.place is not None and not value.is_in_rows
            text = str(value.item.key) if is_plain or not value.is_number else "#"
            text = "<input>" if value.role == "echo" else text
            is_bare = value.is_attached and self.items[value.index - 1].kind != "word"
            pieces[value.index] = f"{'' if is_bare else _label(self.items, value)} {text}".strip()
        return " ".join(list(dict.fromkeys(pieces[index] for index in sorted(pieces)))[:_FORM_WORDS])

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
        self.said = [value for value in self.values if not self._may_pass_over(value)]
        self.usable = [value for value in self.values if not value.is_aside or value.role == "counter"]

    def opinion(self) -> Check:
        program, found = self.program, self._reading(self.program.agree)
        foreign = [each for each in self._foreign() if found is None or each.item.key not in program.frame]
        is_plain = not foreign and self.has_anchor(self.outputs.start_of_clause(self.at))
        if found is not None and is_plain:
            return self.accepted(found)
        if is_plain and self._reading(program.agree_roughly) is not None:
            return asked(_ROUNDED, self.rejected(self.said, self.wanted).mismatch)
        usable = [value for value in self.usable if value.is_number]
        numbers = _among(self.numbers, usable, program.agree_roughly)
        if numbers is None and not (self.words and foreign and all(v.role != "varies" for v in self.numbers)):
            return self._without_numbers([value for value in self.said if value.is_number])
        words = [value for value in self.said if not value.is_number]
        if found is None and self._has_wrong_words(words, is_plain):
            return self.rejected(words or self.said, [v for v in self.wanted if not v.is_number])
        has_all = self.words and self.numbers and [value.item.key for value in words] == self.words
        if is_plain and has_all and len(self.said) == len(self.wanted) <= 6:
            return self.in_order(self.said)
        taken = {value.index for value in found or numbers or ()}
        further = [] if found is not None else [v for v in self.said if v.is_number and v.index not in taken]
        has_words = not is_plain or [value.item.key for value in words] != self.words
        forms = [_phrase(self.outputs, self.at, foreign + words)] if has_words else []
        if further or not forms:
            forms.append(self.with_further(found or numbers or (), further))
        if numbers is None or not all(any(program.agree(n, v) for v in numbers) for n in self.numbers[:9]):
            forms.append("≈")  # so that no answer about words also settles other numbers
        return self.in_doubt(" ".join(forms), mark=next(iter(further + foreign + words), None))

    def _may_pass_over(self, value: Value) -> bool:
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
            if item.is_wordlike and index not in values
            if item.key not in own and item.key not in self.program.wording
        ]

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
            return self.in_order(self.values)
        worked_out = [value for value in self.numbers if value.role != "echo"]
        is_single = len(said) == len(worked_out) and not any(value.is_in_rows for value in worked_out)
        if is_single and _among(worked_out, said, self.program.agree):
            return asked(_NO_ECHO, self.rejected(said, self.numbers).mismatch)
        is_labelled = 1 < len(self.numbers) <= len(said) <= 6 and not any(v.is_attached for v in said)
        is_labelled = is_labelled and not any(value.is_in_rows for value in self.numbers)
        is_labelled = is_labelled and len({_label(self.items, value) for value in said}) > 1
        in_size = [sorted(each, key=lambda value: value.item.key) for each in (self.numbers, said)]
        if is_labelled and _among(in_size[0], in_size[1], self.program.agree):
            # They may only be in another order.
            return self.in_order(said)
        return self.rejected(said, self.numbers)

    def _has_wrong_words(self, said: list[Value], is_plain: bool) -> bool:
        rest = iter(value.item.key for value in said)
        is_there = all(word in rest for word in self.words)
        if not is_there and self.answers.is_made_of_the_input:
            return True
        if not is_plain or (self.numbers and self.answers.by_numbers and not said):
            return False
        has_other = bool(Counter(value.item.key for value in said) - Counter(self.words))
        is_hidden = not said and self.words and set(self.words) <= set(self.outputs.words_of(self.at))
        return (self.is_anothers(said) and not is_hidden) or (has_other and not is_there)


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
            return self.in_doubt(_form(self.items[clause + 1 :]))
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
                return self.in_doubt(_form(self.items), _form(self.answers.items[self.test]), said[-1])
        if self.words and self.answers.vary and not self.numbers and not said and not self.has_anchor(0):
            return self.in_doubt(_form(self.items))
        return self.rejected(last, self.wanted)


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


def _phrase(outputs: Outputs, test: int, varying: Sequence[Value] = ()) -> str:
    """From where the outputs' words first differ to the end of the line on which they last do."""
    items = outputs.items[test]
    places = [value.index for value in varying]
    start = min(
        places,
        default=outputs.opening
        if len(set(map(tuple, outputs.shapes))) > 1
        else outputs.start_of_clause(test),
    )
    last = max(places, default=max(start, len(items) - outputs.closing - 1))
    end = next((at for at in range(last, len(items)) if items[at].text == "\n"), len(items))
    return _form(
        items[start:end], {v.index - start for v in outputs.values[test] if v.role == "echo"}
    ) or _form(items[outputs.start_of_clause(test) : end])


def _form(items: Sequence[Item], echoes: Iterable[int] = ()) -> str:
    blanks = set(echoes)
    words = [
        "_" if item.kind == "number" or at in blanks else str(item.key)
        for at, item in enumerate(items)
        if item.kind != "mark"
    ]
    words = words if len(words) <= _FORM_WORDS else [*dict.fromkeys(words), "…"]
    return "".join(w if _is_spaceless(w) else f" {w} " for w in words).replace("  ", " ").strip()


def _is_spaceless(word: str) -> bool:
    return len(word) == 1 and word >= "\u0e00" and word.isalpha()


def _label(items: Sequence[Item], value: Value) -> str:
    """The word before it on its line."""
    before: list[Item] = []
    for item in reversed(items[max(0, value.index - 8) : value.index]):
        if item.kind == "number" or item.text == "\n" or (before and item.kind != "word"):
            break
        before += [item] * (item.kind == "word")
    return _form(before[: 4 if before and _is_spaceless(before[0].text) else 2][::-1])


def _labels(items: Sequence[Item], values: Sequence[Value]) -> list[set[Key]]:
    ends = [-1, *(value.index for value in values[:6])]
    return [
        {item.key for item in items[max(a + 1, b - 5) : b] if item.kind == "word"} for a, b in pairwise(ends)
    ]


def _shown(value: Value) -> str:
    return printable(value.item.text[:40])

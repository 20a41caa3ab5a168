"""The comparisons for beginners' programs, on outputs alone. A program is a function of its input's words."""

from io import BytesIO
from pathlib import Path

import pytest

from judge.grade import checkers
from judge.model import Comparison, Group, Limits, Problem, Test
from judge.model.comparison import Tolerance

RIGHT, WRONG, ASKED = "right", "wrong", "asked"
NUMBERS, CONTAINS = Comparison("numbers"), Comparison("contains")


def exercise(comparison, cases):
    flags = comparison.applied_to(("case_sensitive",))
    tests = (Test(str(n), i.encode(), a.encode(), checker_args=flags) for n, (i, a) in enumerate(cases))
    return Problem("homework", Path("homework"), {}, Limits(1, 64), Group("", tuple(tests)))


def word_for(check):
    assert check.verdict in ("AC", "WA") and bool(check.question) == bool(check.doubt)
    return ASKED if check.question else RIGHT if check.verdict == "AC" else WRONG


def alone(comparison, answers, output):
    """On the first answer's test."""
    problem = exercise(comparison, [("5", answer) for answer in answers])
    return word_for(checkers.check(problem, problem.tests[0], BytesIO(output.encode())))


def printed(program, given):
    return str(program(*(int(word) if word.lstrip("-").isdigit() else word for word in given.split())))


def outputs(task, program):
    comparison, inputs, solution = task
    problem = exercise(comparison, [(given, printed(solution, given)) for given in inputs])
    return problem, [
        (t, printed(program, given).encode()) for t, given in zip(problem.tests, inputs, strict=True)
    ]


def together(task, program):
    """The worst of the tests' verdicts."""
    words = set(map(word_for, checkers.compare_together(*outputs(task, program))))
    return next(word for word in (WRONG, ASKED, RIGHT) if word in words)


def rows(values, form="{}", between="\n"):
    return between.join(form.format(*(each if isinstance(each, tuple) else [each])) for each in values)


def primes(n):
    return [k for k in range(2, n + 1) if all(k % d for d in range(2, k))]


def leap(year, yes, no):
    return yes if year % 4 == 0 else no


def fizz(k):
    return "Fizz" * (k % 3 == 0) + "Buzz" * (k % 5 == 0)


def balances(n):
    return [(k, 100 * 1.05**k) for k in range(1, n + 1)]


def pyramid(n, first=1):
    return rows(" " * (n - k) + "*" * (2 * k - 1) for k in range(first, n + 1))


SUM = NUMBERS, ["1 1", "3 4", "10 -15"], lambda a, b: f"Two numbers (1-100): The sum is {a + b}"
HALF = NUMBERS, ["1 2", "1 4", "3 1"], lambda a, b: a / b
COUNTDOWN = NUMBERS, ["3", "5", "8"], lambda n: "n: " + rows(range(n, 0, -1))
PRIMES = NUMBERS, ["7", "12", "20"], lambda n: rows(primes(n), between=" ")
LARGEST = NUMBERS, ["1 2 3", "9 4 6", "5 8 7"], max
RANGE = NUMBERS, ["1 2 3", "9 4 6", "5 8 7"], lambda *v: f"Smallest: {min(v)}\nLargest: {max(v)}"
PRIME = NUMBERS, ["7", "8", "9", "13"], lambda n: f"{n} is {'' if n in primes(n) else 'not '}prime"
TABLE = NUMBERS, ["0", "2", "5"], lambda n: "Year Balance\n" + rows(balances(n), "{} {:.2f}")
TIMES = NUMBERS, ["3", "7", "12"], lambda n: rows([(n, k, n * k) for k in range(1, 11)], "{} x {} = {}")
TOTAL = NUMBERS, ["2 4 9", "3 8 1 3", "5 9 9 7 2 6"], lambda n, *v: "Number: " * n + f"Total {sum(v)}"
ROOT = NUMBERS, ["4", "81", "-1"], lambda n: f"Root: {n**0.5:.2f}" if n > 0 else "invalid"
LEAP = CONTAINS, ["2024", "2023", "1996", "1999"], lambda y: leap(y, "leap year", "not a leap year")
PARITY = CONTAINS, ["1", "2", "7"], lambda n: f"The number is {'odd' if n % 2 else 'even'}"
FIZZ = CONTAINS, ["5", "16", "31"], lambda n: rows(fizz(k) or k for k in range(1, n + 1))
AGE = CONTAINS, ["Ann 19", "Bo 7", "Cy 30"], lambda who, n: f"Hello, {who}! Next year you will be {n + 1}."
REVERSE = CONTAINS, ["hello", "level", "abc"], lambda word: word[::-1]
GRADE = CONTAINS, ["0", "1", "2"], lambda n: ["A", "B+", "B"][n]
VOWELS = NUMBERS, ["a b", "Room 101 is open", "xyz"], lambda *text: sum(map(str(text).count, "aeiou"))
SORT = NUMBERS, ["3 1 2", "7", "1 2 3 4"], lambda *v: rows(sorted(v))
SQUARES = NUMBERS, ["1", "3", "5"], lambda n: rows(k * k for k in range(n))
SAME = CONTAINS, ["noon", "ab", "eye"], lambda w: f"{w} is {'' if w == w[::-1] else 'not '}a palindrome"
CALC = (
    NUMBERS,
    ["3 + 4", "9 - 12", "1 / 0"],
    lambda a, op, b: f"{a} {op} {b} = {eval(f'{a}{op}{b}')}" if b else "no",
)
DAY = CONTAINS, ["0", "1", "2"], lambda n: "Day? " + ["Monday", "Tuesday", "invalid day"][n]
PYRAMID = Comparison("exact", prompts="free"), ["1", "3", "4"], pyramid
FREE = Comparison(prompts="free")
HELLO = FREE, ["Ann 19", "Bo 7", "Cy 30"], lambda who, n: f"{who} is {n + 1} next year."
DOWN = FREE, ["3", "5", "8"], lambda n: rows(range(n - 1, 0, -1))
BUZZ = FREE, ["5", "16", "31"], FIZZ[2]
STRICT_LEAP = FREE, LEAP[1], lambda y: leap(y, "leap", "not leap")
SHOUT = CONTAINS, ["hi there", "well, why not?", "abc", "go on"], lambda *text: " ".join(text).upper()
ADULT = Comparison("contains", ignore_case=True), ["3", "20", "17", "50"], lambda n: "yes" if n > 17 else "no"
CUBES = NUMBERS, ["3", "1", "5"], lambda n: rows([(k, k**3) for k in range(1, n + 1)], "{} {}")
HOURS = NUMBERS, ["61", "135", "60", "0"], lambda n: f"Hours: {n // 60}\nMinutes: {n % 60}"


def cubes(n, form):
    return rows([(k, k**3) for k in range(1, n + 1)], form)


PROGRAMS = [
    (REVERSE, ASKED, lambda word: f"Tersi: {word[::-1]}'dir"),
    (REVERSE, ASKED, lambda word: f"답은 {word[::-1]}입니다"),
    (PYRAMID, ASKED, lambda n: f"Height: {pyramid(n)}\nNone"),
    (TIMES, ASKED, lambda n: rows([(n, k - 1, n * k) for k in range(1, 11)], "{} x {} = {}")),
    (TIMES, ASKED, lambda n: rows([(k, k, n * k) for k in range(1, 11)], "{} x {} = {}")),
    (PYRAMID, ASKED, lambda n: f"Height: {pyramid(n)}\nThat was a pyramid of {n}"),
    (LEAP, ASKED, lambda y: leap(y, "leap year\n", "") + "not a leap year"),
    (HELLO, ASKED, lambda who, n: "1. 2. " + HELLO[2](who, n)),
    (SHOUT, RIGHT, lambda *text: f'You said: {" ".join(text)}\nLouder: "{SHOUT[2](*text)}".'),
    (SHOUT, WRONG, lambda *text: SHOUT[2](*text).replace(",", "")),
    (SHOUT, WRONG, lambda *text: SHOUT[2](*text).replace("?", "")),
    (SHOUT, ASKED, lambda *text: rows(SHOUT[2](*text[: n + 1]) for n in range(len(text)))),
    (SHOUT, ASKED, lambda *text: SHOUT[2](*text).split()),
    (ADULT, RIGHT, lambda n: "Age? " + ("Yes, you may vote :)" if n > 17 else "Sorry, no: not before 18")),
    (ADULT, WRONG, lambda n: "Age? " + "yes" * (n > 17)),
    (ADULT, WRONG, lambda n: "Age? " + "yes\n" * (n > 17) + "no"),
    (ADULT, ASKED, lambda n: "Age? " + ("yes, no" if n > 17 else "no")),
    (ADULT, ASKED, lambda n: "Es adulto" if n > 17 else "No es adulto"),
    (ROOT, ASKED, lambda n: n**0.5 if n > 0 else "invalid\nRoot: 0"),
    (CUBES, RIGHT, lambda n: "n n^3\n" + cubes(n, "{} {}")),
    (CUBES, RIGHT, lambda n: f"Cubes up to {n}\n" + cubes(n, "{} {}")),
    (CUBES, RIGHT, lambda n: "Rows? " + cubes(n, "{} cubed is {}")),
    (CUBES, ASKED, lambda n: "Rows 0 0\n" + cubes(n, "{} {}")),
    (HOURS, RIGHT, lambda n: f"{n // 60} hour{'s' * (n // 60 != 1)} {n % 60} minute{'s' * (n % 60 != 1)}"),
    (HELLO, RIGHT, lambda who, n: f"Name? How old are you, {who}? {HELLO[2](who, n)}"),
    (HELLO, RIGHT, lambda who, n: f"Name? Age (e.g. 20)? {HELLO[2](who, n)}\nPress Enter to exit"),
    (HELLO, ASKED, lambda who, n: f"Name? Born in {2000 - n}!\n{HELLO[2](who, n)}"),
    (HELLO, ASKED, lambda who, n: f"{HELLO[2](who, n)} Bye"),
    (HELLO, WRONG, lambda who, n: f"Name? How old are you, {who}? {HELLO[2](who, n - 1)}\nBye"),
    (DOWN, RIGHT, lambda n: f"Counting down from {n}:\n{DOWN[2](n)}\nLift off!"),
    (DOWN, ASKED, lambda n: f"Start: {DOWN[2](n + 1)}"),
    (DOWN, WRONG, lambda n: f"Start: {DOWN[2](n)}\n0"),
    (BUZZ, ASKED, lambda n: "Up to: FizzBuzz\n" + FIZZ[2](n)),
    (BUZZ, ASKED, lambda n: FIZZ[2](n) + "\nBuzz"),
    (STRICT_LEAP, WRONG, lambda y: "Year? " + leap(y, "not leap", "leap")),
    (STRICT_LEAP, WRONG, lambda y: "Year? " + ("leap" if y == 2024 else "not leap")),
    (STRICT_LEAP, ASKED, lambda y: "Year? " + leap(y, "leap\n", "") + "not leap"),
    (PYRAMID, RIGHT, lambda n: f"Height: A pyramid of height {n}:\n{pyramid(n)}\nBye!"),
    (PYRAMID, WRONG, lambda n: pyramid(n) + "\n*"),
    (SUM, RIGHT, lambda a, b: f"Lab 1\nEnter num1: Enter num2: {a} + {b} = {a + b}\nPress 0 to exit"),
    (SUM, RIGHT, lambda a, b: f"请输入2个数：{a}与{b}的和是{a + b}。"),
    (SUM, RIGHT, lambda a, b: f"\x1b[1;32m{a + b:.1f}\x1b[0m is the sum of {a} and {b}"),
    (SUM, WRONG, lambda a, b: "Enter num1: Enter num2: Sum is None"),
    (SUM, WRONG, lambda a, b: f"Enter num1: Enter num2: Sum of {a} is None"),
    (SUM, WRONG, lambda a, b: rows(range(-20, 20))),
    (SUM, WRONG, lambda a, b: f"{a}{b}" + "9" * 100_000),
    (SUM, ASKED, lambda a, b: f"1/{a + b}"),
    (SUM, ASKED, lambda a, b: f"10^{a + b}"),
    (SUM, ASKED, lambda a, b: f"Sum {a + b}, product {a * b}"),
    (HALF, RIGHT, lambda a, b: f"{a / b:.3f}"),
    (HALF, WRONG, lambda a, b: a / b + 0.04 * (b == 2)),
    (HALF, ASKED, lambda a, b: str(a / b).replace(".", ",")),
    # A number with no word between it and a result is never wording or an echo.
    (COUNTDOWN, RIGHT, lambda n: f"Counting from {n}:\n" + rows(range(n, 0, -1), "{}...") + "\nGo!"),
    (COUNTDOWN, RIGHT, lambda n: rows(range(n, 0, -1), "T minus {}")),
    (COUNTDOWN, ASKED, lambda n: rows(range(n + 1, 0, -1))),
    (COUNTDOWN, ASKED, lambda n: rows(range(n, -1, -1), between=" -> ")),
    (COUNTDOWN, WRONG, lambda n: rows(range(10, 0, -1))),
    (COUNTDOWN, WRONG, lambda n: rows(range(n - 1, 0, -1))),
    (COUNTDOWN, WRONG, lambda n: rows(range(n, 1, -1))),
    (COUNTDOWN, ASKED, lambda n: f"From {n}: " + rows(range(n - 1, 0, -1))),
    (PRIMES, RIGHT, lambda n: f"Primes up to {n}: {primes(n)}"),
    (PRIMES, RIGHT, lambda n: rows([(k, n) for k in primes(n)], "{} is a prime up to {}")),
    (SUM, RIGHT, lambda a, b: f"{a + b}(10)"),
    (PRIMES, ASKED, lambda n: "Limit: 0 1 " + rows(primes(n), between=" ")),
    # An echo never supplies a result.
    (LARGEST, RIGHT, lambda a, b, c: f"Of {a}, {b} and {c} the largest is {max(a, b, c)}"),
    (LARGEST, WRONG, lambda a, b, c: f"Of {a}, {b} and {c} the largest is {a}"),
    (LARGEST, WRONG, lambda a, b, c: f"{a} {b} {c}"),
    (RANGE, RIGHT, lambda *v: f"min={min(v)} max={max(v)}"),
    (RANGE, ASKED, lambda *v: f"max={max(v)} min={min(v)}"),
    (RANGE, ASKED, lambda *v: f"Largest: {min(v)}\nSmallest: {max(v)}"),
    (PRIME, RIGHT, lambda n: f"Number? It is {'' if n in primes(n) else 'not '}a prime number."),
    (PRIME, WRONG, lambda n: f"{n} is not prime"),
    (PRIME, ASKED, lambda n: f"{n} is {'' if n in primes(n) else 'far from '}prime"),
    (PRIME, ASKED, lambda n: f"{n} is {'' if n in primes(n) else 'not '}composite"),
    (TABLE, RIGHT, lambda n: "Year | Balance\n" + rows(balances(n), "{} | {:.2f}")),
    (TABLE, RIGHT, lambda n: "Years? " + rows(balances(n), "Year {}: ${:.2f}")),
    (TABLE, WRONG, lambda n: rows(balances(n - 1), "Year {}: ${:.2f}")),
    (TIMES, RIGHT, lambda n: f"Table of {n}\n" + rows([(n, k, n * k) for k in range(1, 11)], "{}*{}={}")),
    (TIMES, WRONG, lambda n: rows([(n, k, n * k) for k in range(1, 10)], "{} x {} = {}")),
    (TOTAL, RIGHT, lambda n, *v: rows(range(1, n + 1), "Mark {}: ", "") + f"The {n} add up to {sum(v)}"),
    (TOTAL, RIGHT, lambda n, *v: f"You typed {list(v)}\nSum: {sum(v)}"),
    (ROOT, RIGHT, lambda n: f"The root of {n} is {n**0.5}" if n > 0 else "invalid"),
    (ROOT, ASKED, lambda n: n**0.5 if n > 0 else "Fehler"),
    (ROOT, WRONG, lambda n: abs(n) ** 0.5),
    (LEAP, RIGHT, lambda y: f"Leap year or not? Enter a year: {y} is {leap(y, '', 'not ')}a leap year."),
    (LEAP, WRONG, lambda y: "Leap Year Checker"),
    (LEAP, WRONG, lambda y: leap(y, "not a leap year", "leap year")),
    (LEAP, ASKED, lambda y: leap(y, "It is a leap year", "It isn't a leap year")),
    (LEAP, ASKED, lambda y: leap(y, "是闰年", "不是闰年")),
    (LEAP, ASKED, lambda y: leap(y, "Leap year", "Not a leap year")),
    (PARITY, RIGHT, lambda n: f"Even or odd? Type a number{'odd' if n % 2 else 'even'}"),
    (PARITY, WRONG, lambda n: "odd" if n < 3 else "even"),
    (PARITY, ASKED, lambda n: "not odd" if n % 2 else "even"),
    (FIZZ, RIGHT, lambda n: "FizzBuzz up to: " + rows((fizz(k) or k for k in range(1, n + 1)), between=", ")),
    (FIZZ, ASKED, lambda n: rows(f"{k} {fizz(k)}" for k in range(1, n + 1))),
    (FIZZ, ASKED, lambda n: rows(fizz(k) or k for k in range(n + 1))),
    (FIZZ, WRONG, lambda n: rows(fizz(k)[:4] or k for k in range(1, n + 1))),
    (AGE, RIGHT, lambda who, n: f"Name? Age? Hello, {who}! Next year you will be {n + 1}"),
    (AGE, WRONG, lambda who, n: f"Hello, name! Next year you will be {n + 1}."),
    (REVERSE, RIGHT, lambda word: f"{word} backwards is {word[::-1]}"),
    (REVERSE, WRONG, lambda word: word[:0:-1]),
    (VOWELS, RIGHT, lambda *text: f"«{rows(text, between=' ')}» has {VOWELS[2](*text)} vowels"),
    (SORT, RIGHT, lambda *v: f"Before: {list(v)}\nAfter: {sorted(v)}"),
    (SORT, WRONG, lambda *v: f"Sorted: {list(v)}"),
    (SQUARES, WRONG, lambda n: "Squares:" + rows(k * k for k in range(n) if n > 1)),
    (SAME, RIGHT, lambda w: "palindrome" if w == w[::-1] else "not palindrome"),
    (SAME, WRONG, lambda w: f"{w} is a palindrome"),
    (GRADE, RIGHT, lambda n: f"{n} points is a {GRADE[2](n)}."),
    (CALC, RIGHT, lambda a, op, b: eval(f"{a}{op}{b}") if b else "no"),
    (DAY, RIGHT, lambda n: ["It is Monday", "It is Tuesday", "invalid day"][n]),
    (DAY, WRONG, lambda n: "Day? " + ["Monday\n", "Tuesday\n", ""][n] + "invalid day"),
    (GRADE, WRONG, lambda n: "ABB"[n]),
    (PYRAMID, RIGHT, lambda n: "=== Shapes ===\nHow high? " + pyramid(n)),
    (PYRAMID, RIGHT, lambda n: "Enter the height\n" + pyramid(n)),
    (PYRAMID, RIGHT, lambda n: "Height (1-9): " + pyramid(n)),
    (PYRAMID, WRONG, lambda n: "Height: *\n" + pyramid(n)),
    (PYRAMID, WRONG, lambda n: "*\n" + pyramid(n)),
    (PYRAMID, WRONG, lambda n: "Height: " + pyramid(n).replace(" ", "")),
]


def test_programs_are_judged_by_all_their_outputs():
    found = [(printed(each, task[1][1])[:80], together(task, each), word) for task, word, each in PROGRAMS]
    faults = [repr(each) for each in found if each[1] != each[2]]
    assert not faults, "\n".join(faults)


def test_outputs_of_one_form_are_one_group_and_opposite_ones_are_not():
    def groups(program):
        return {
            check.doubt.group for check in checkers.compare_together(*outputs(LEAP, program)) if check.doubt
        }

    plain = groups(lambda y: f"{y} {leap(y, 'is', 'isn’t')} a leap year")
    assert plain == groups(lambda y: f"Year (1-9999)? It {leap(y, 'is', 'isn’t')} a leap year!")
    assert plain.isdisjoint(groups(lambda y: f"{y} {leap(y, 'isn’t', 'is')} a leap year"))


def test_one_habit_is_one_group_and_another_habit_is_another():
    habits = [
        (CUBES, lambda n: cubes(n + 1, "{} {}")),
        (CUBES, lambda n: cubes(n, "{}^3 = {}")),
        (CUBES, lambda n: f"{cubes(n, '{} {}')}\nLast square: {n * n}"),
        (SHOUT, lambda *text: f"{SHOUT[2](*text)}\nLetters: {len(''.join(text))}"),
        (HOURS, lambda n: f"Minutes: {n % 60}\nHours: {n // 60}"),
        (HELLO, lambda who, n: f"Born in {2000 - n}!\n{HELLO[2](who, n)}"),
    ]
    groups = [
        {check.doubt.question for check in checkers.compare_together(*outputs(*each)) if check.doubt}
        for each in habits
    ]
    assert [len(each) for each in groups] == [1] * len(habits), groups
    assert len(set.union(*groups)) == len(habits)


def test_the_fault_that_is_named_lies_after_an_opening_that_varies():
    def program(who, n):
        return f"Name? Your age, {who}? {HELLO[2](who, n + (n == 7))}"

    assert "printed 9, expected 8" in checkers.compare_together(*outputs(HELLO, program))[1].message


# Wording is learnt only from two runs or more that ended well.
ALONE = [
    *((NUMBERS, ["78.54"], each, RIGHT) for each in (
        "Enter a radius (1-100): The area is 78.54.", "78.53981633974483", "radius78.54 cm2",
        "Area = 78.540000 cm^2", "面积是78.54平方厘米", "-----78.54-----", "7.854e+01",
    )),
    *((NUMBERS, ["78.54"], each, WRONG) for each in ("78.5", "78.546", "-78.54", "178.54", "", "The area is")),
    *((NUMBERS, ["78.54"], each, ASKED) for each in (
        "78.54 is the area for the radius 5", "78,54", "Area:-78.54", "3 78.54",
    )),
    *((NUMBERS, ["-5.50"], each, RIGHT) for each in ("-$5.50", "$-5.50", "−€ 5.5", "-R$5.50")),
    *((NUMBERS, ["-5.50"], each, ASKED) for each in ("(5.50)", "- $5.50", "-5,50 €")),
    (NUMBERS, ["0.00001"], "1e-05", RIGHT),
    (NUMBERS, ["0.50"], "about .5", RIGHT),
    (NUMBERS, ["1234.57"], "$1,234.57", RIGHT),
    (NUMBERS, ["100 200"], "[100,200]", RIGHT),
    (NUMBERS, ["x1 = 3, x2 = -4"], "The roots are 3 and -4", RIGHT),
    (NUMBERS, ["3 -4"], "x1=3 x2=-4", RIGHT),
    (NUMBERS, ["no roots"], "Coefficients? There are no roots.", RIGHT),
    (NUMBERS, ["42"], "42.4", WRONG),
    (NUMBERS, ["9007199254740993"], "9007199254740992", WRONG),
    (NUMBERS, ["3 4"], "4 3", WRONG),
    (NUMBERS, ["3 4"], "4", WRONG),
    (NUMBERS, ["0.5"], "0.54", ASKED),
    (NUMBERS, ["234.50"], "1,234.50", ASKED),
    (NUMBERS, ["Radius (1-100): 78.54"], "78.54", ASKED),
    (NUMBERS, ["78.53981633974483"], "78.54", ASKED),
    (CONTAINS, ["prime", "not prime"], "Number: 7 is prime.", RIGHT),
    (CONTAINS, ["prime", "not prime"], "9 is not prime", WRONG),
    (CONTAINS, ["not prime", "prime"], "prime", WRONG),
    (CONTAINS, ["even", "odd"], "Even or odd? even", RIGHT),
    (CONTAINS, ["even", "odd"], "even\nodd", ASKED),
    (CONTAINS, ["leap year"], "leap year? No", ASKED),
    (CONTAINS, ["leap year", "not a leap year"], "leap year? No", ASKED),
    (CONTAINS, ["是素数", "不是素数"], "请输入：7是素数。", RIGHT),
    (CONTAINS, ["是素数", "不是素数"], "9不是素数", WRONG),
    (CONTAINS, ["a = 1\nb = 2"], "b = 2\na = 1", WRONG),
]  # fmt: skip


def test_one_output_alone_must_end_with_the_answer():
    found = [(answers, output, alone(how, answers, output), word) for how, answers, output, word in ALONE]
    assert [each for each in found if each[2] != each[3]] == []


@pytest.mark.parametrize(
    ("comparison", "answer", "right", "wrong"),
    [
        (Comparison("tokens"), "a b\nc\n", "a\nb  c", "a B c"),
        (Comparison("lines"), "a b\nc\n", " a   b \r\nc", "a\nb c\n"),
        (Comparison("exact"), " *\r\n***\r\n", " *  \n***", "*\n***\n"),
        (Comparison(ignore_case=True), "Été Yes", "éTÉ YES", "Ete Yes"),
        (Comparison("exact", ignore_case=True), "a  b", "A  B", "A B"),
        (Comparison("contains", ignore_case=True), "Été", "c'est un ÉTÉ", "hiver"),
        (Comparison(tolerance=0.01), "1000 0.5", "1009 0.509", "1011 0.5"),
        (Comparison(tolerance=Tolerance(absolute=0.01)), "1000 0.5", "1000 0.509", "1001 0.5"),
        (Comparison("numbers", Tolerance(relative=0.01)), "1000 0.5", "1009 0.504", "1000 0.509"),
        (Comparison("numbers", tolerance=0.01), "1000 0.5", "a 1009 b 0.509", "a 1000 b 0.52"),
        (Comparison("contains", tolerance=0.01), "area 0.5", "the area 0.509!", "area 0.52"),
        (Comparison(prompts="free"), "Hello, Ann!", "Name? Hello, Ann!", "Name? Bye, Ann!"),
    ],
)
def test_the_other_settings(comparison, answer, right, wrong):
    assert [alone(comparison, [answer], output) for output in (right, wrong)] == [RIGHT, WRONG]


@pytest.mark.parametrize(
    ("mode", "task", "program", "advice"),
    [
        ("tokens", PRIMES, lambda n: f"Up to {n}: {primes(n)}", ["compare: numbers"]),
        ("tokens", PRIMES, lambda n: "0 1 " + rows(primes(n)), []),
        ("tokens", LEAP, lambda y: leap(y, "LEAP YEAR", "NOT A LEAP YEAR"), ["ignore_case: true"]),
        ("tokens", LEAP, lambda y: f"{y} is {leap(y, '', 'not ')}a leap year", ["compare: contains"]),
        ("tokens", HELLO, lambda who, n: f"You are {n + 1}", []),
        ("exact", PYRAMID, lambda n: "Rows? " + pyramid(n), ["prompts: free"]),
        ("exact", PYRAMID, lambda n: pyramid(n).replace(" ", ""), []),
        (
            "numbers",
            TABLE,
            lambda n: rows([(k, b + 0.004) for k, b in balances(n)], "{} {}"),
            ["tolerance: {absolute: 0.01}"],
        ),
        ("numbers", TABLE, lambda n: rows([(k, 100 + 5 * k) for k in range(1, n + 1)], "{} {}"), []),
    ],
)
def test_the_least_loose_setting_that_would_pass(mode, task, program, advice):
    assert [*checkers.passing_settings(*outputs((Comparison(mode), *task[1:]), program), may_prompt=True)][
        :1
    ] == advice

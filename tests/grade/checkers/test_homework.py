"""The comparisons for beginners' programs, on outputs alone."""

from io import BytesIO
from pathlib import Path

import pytest
from msgspec.structs import replace

from judge.grade import checkers
from judge.grade.checkers.prompts import prompts_in
from judge.model import Comparison, Example, Group, Limits, Problem, Test

RIGHT, WRONG, ASKED = "right", "wrong", "asked"


def exercise(comparison, answers, given=""):
    flags = comparison.applied_to(("case_sensitive",))
    tests = (
        Test(str(n), given.encode(), text.encode(), checker_args=flags) for n, text in enumerate(answers)
    )
    return Problem("homework", Path("homework"), {}, Limits(1, 64), Group("", tuple(tests)))


def opinion(comparison, answers, output, given=""):
    """On the first answer's test."""
    problem = exercise(comparison, answers, given)
    check = checkers.check(problem, problem.tests[0], BytesIO(output.encode()))
    assert check.verdict in ("AC", "WA")
    return ASKED if check.question else RIGHT if check.verdict == "AC" else WRONG


@pytest.mark.parametrize(
    ("answer", "output", "expected"),
    [
        ("78.54", "Enter a radius (1-100): The area is 78.54.", RIGHT),
        ("78.54", "78.53981633974483", RIGHT),
        ("78.54", "radius78.54 cm2", RIGHT),
        ("78.54", "Area = 78.540000 cm^2", RIGHT),
        ("78.54 cm2", "面积是78.54平方厘米", RIGHT),
        ("78.54", "-----78.54-----", RIGHT),
        ("78.54", "\x1b[1;32m78.54\x1b[0m", RIGHT),
        ("0.00001", "1e-05", RIGHT),
        ("1e-05", "0.000010", RIGHT),
        ("0.50", "about .5", RIGHT),
        ("0.00", "-0.00", RIGHT),
        ("42", "Sum42", RIGHT),
        ("42", "42.0", RIGHT),
        ("1234.57", "$1,234.57", RIGHT),
        ("100 200", "[100,200]", RIGHT),
        ("x1 = 3, x2 = -4", "The roots are 3 and -4", RIGHT),
        ("3 -4", "x1=3 x2=-4", RIGHT),
        ("no roots", "Coefficients? There are no roots.", RIGHT),
        ("78.54", "78.5", WRONG),
        ("78.54", "78.546", WRONG),
        ("78.54", "-78.54", WRONG),
        ("78.54", "178.54", WRONG),
        ("78.54", "", WRONG),
        ("78.54", "The area is", WRONG),
        ("42", "42.4", WRONG),
        ("42", "4 2", WRONG),
        ("9007199254740993", "9007199254740992", WRONG),
        ("3 4", "4 3", WRONG),
        ("3 4", "4", WRONG),
        ("Sum42 Product 440", "Sum41 Product 440", WRONG),
        ("和是2 积是1", "和是3 积是1", WRONG),
        ("42", " ".join(map(str, range(100))), WRONG),
        ("42", " ".join(f"maybe {n}" for n in range(100)), WRONG),
        ("42", " ".join(f"x{n}" for n in range(100)), WRONG),
        ("42", "42 43", WRONG),
        ("42", "1e999 " + "9" * 100_000, WRONG),
        ("78.54", "78.54 is the area for the radius 5", ASKED),
        ("78.54", "78.54\nPress 0 to exit", ASKED),
        ("For the radius 5 the area is 78.54", "78.54", ASKED),
        ("Radius (1-100): 78.54", "78.54", ASKED),
        ("78.53981633974483", "78.54", ASKED),
        ("78.53981633974483", "78.53981633974482", ASKED),
        ("78.54", "78,54", ASKED),
        ("78.54", "Area:-78.54", ASKED),
        *(
            ("-5.50", each, RIGHT)
            for each in ("-$5.50", "$-5.50", "−€ 5.5", "–5.50", "-R$5.50", "Sum - -5.5")
        ),
        *(("-5.50", each, ASKED) for each in ("(5.50)", "($5.50)", "- 5.50", "- $5.50", "-5,50 €")),
        ("-$5.50", "-5.50", RIGHT),
        ("-$5", "-5.4", WRONG),
        ("-$5.50", "5.50", WRONG),
        ("5.50", "-$5.50", WRONG),
        ("5.50", "Total:-$5.50", ASKED),
        ("5 10", "$5-$10", RIGHT),
        ("6", "Total - 6", RIGHT),
        ("Total - 6", "6", RIGHT),
        ("($5.50)", "-5.50", ASKED),
        ("5,50", "5.50", ASKED),
        *(("1234.50", each, ASKED) for each in ("1 234,50", "1.234,50", "1'234.50")),
        ("234.50", "1,234.50", ASKED),
        ("0", "1,000", ASKED),
        ("50", "7,50", ASKED),
    ],
    ids=lambda value: value[:30],
)
def test_numbers(answer, output, expected):
    assert opinion(Comparison("numbers"), [answer], output, given="5") == expected


@pytest.mark.parametrize(
    ("answers", "output", "expected"),
    [
        (["($5.50)", "$3.00"], "5.50", ASKED),
        (["($5.50)", "$3.00"], "-5.50", ASKED),
        (["3 - 5i", "3 + 4i"], "3 + 5i", ASKED),
        (["3 - 5i", "3 + 4i"], "z = 3 - 5i", RIGHT),
        (["Total - 5", "Total - 6", "none"], "5", RIGHT),
    ],
)
def test_a_dash_or_brackets_that_only_some_answers_have_may_be_a_sign(answers, output, expected):
    assert opinion(Comparison("numbers"), answers, output) == expected


@pytest.mark.parametrize(("output", "expected"), [("best 9, mean 6.5", ASKED), ("best 4, mean 6.5", WRONG)])
def test_only_a_number_that_always_repeats_the_input_is_in_doubt(output, expected):
    cases = [
        ("2 4 9", "Of 2 the best is 9 with a mean of 6.5"),
        ("3 8 1 3", "Of 3 the best is 8 with a mean of 4.0"),
    ]
    tests = tuple(
        Test(given, given.encode(), answer.encode(), checker_args=("numbers",)) for given, answer in cases
    )
    problem = Problem("marks", Path("marks"), {}, Limits(1, 64), Group("", tests))
    check = checkers.check(problem, tests[0], BytesIO(output.encode()))
    assert (check.verdict, ASKED if check.question else WRONG) == ("WA", expected)


def test_printing_the_whole_input_does_not_pass_for_picking_from_it():
    assert opinion(Comparison("numbers"), ["7"], "3 7 5", given="3 7 5") == WRONG


@pytest.mark.parametrize(
    ("answers", "output", "expected"),
    [
        (["prime", "not prime"], "Number: 7 is prime.", RIGHT),
        (["not prime", "prime"], "9 is  not\nprime!", RIGHT),
        (["prime", "not prime"], "9 is not prime", WRONG),
        (["prime"], "9 is not prime", WRONG),
        (["prime", "not prime"], "9 is not a prime", WRONG),
        (["prime", "not prime"], "9 isn't prime", WRONG),
        (["prime", "not prime"], "primes", WRONG),
        (["prime", "not prime"], "Prime", WRONG),
        (["not prime", "prime"], "prime", WRONG),
        (["possible", "impossible"], "impossible", WRONG),
        (["leap year", "never a leap year"], "never a leap year", WRONG),
        (["prime", "not prime"], "prime\nnot prime", ASKED),
        (["not prime", "prime"], "prime\nnot prime", ASKED),
        (["even", "odd"], "Even or odd? even", ASKED),
        (["not prime", "prime"], "9 is not a prime", ASKED),
        (["prime", "not prime"], "Enter a numberprime", ASKED),
        (["是素数", "不是素数"], "请输入：7是素数。", RIGHT),
        (["是素数", "不是素数"], "9不是素数", WRONG),
        (["a = 1\nb = 2"], "So a=1, and then b=2", RIGHT),
        (["a = 1\nb = 2"], "b = 2\na = 1", WRONG),
        (["5"], "-5 15 5.5 2.5", WRONG),
        (["1\n2", "1 2", "1"], "Here: 1\n2", RIGHT),
        (["Fizz\nFizz"], "Fizz", WRONG),
        (["B", "B+"], "Grade: B+", WRONG),
        (["B"], "Grade: B+", ASKED),
        (["A", "B"], "Grade: A-", ASKED),
        (["B+", "B"], "Grade: B+.", RIGHT),
        (["A"], "--A-- Grade - A - good", RIGHT),
        (["простое", "не простое"], "7 не простое", WRONG),
        (["простое", "составное"], "7 не простое", ASKED),
        (["простое", "составное"], "Число простое", RIGHT),
        (["primo", "compuesto"], "7 no es primo", ASKED),
        (["even", "odd"], "The no is even", RIGHT),
        (["no solution", "one"], "There is no solution here", RIGHT),
        (["Yes", "No"], "Leap year or not\nYes", RIGHT),
        (["5.50"], "-$5.50", WRONG),
        (["-5.50"], "Balance: −$5.50", RIGHT),
        (["234"], "1,234", ASKED),
        *((["leap year"], f"It {each} a leap year", WRONG) for each in ("can't be", "cannot be", "is never")),
        *(
            (["leap year", "common year"], "Which year? " + each, ASKED)
            for each in (
                *("leap year: False", "leap year? No", "leap year False", "leap year = 0", "leap year?\nno."),
                *("no leap year", "It doesn't seem to be a leap year", "not really a leap year"),
            )
        ),
        *(
            (["common year", "leap year"], each, RIGHT)
            for each in (
                *("No, common year", "Not divisible so common year", "common year: no extra day"),
                *("not a leap year but a common year", "common year: True", "common year\nNo more"),
            )
        ),
        (["No", "Yes"], "Prime? No", RIGHT),
        (["even: False"], "Is it even: False", RIGHT),
    ],
)
def test_contains(answers, output, expected):
    assert opinion(Comparison("contains"), answers, output) == expected


@pytest.mark.parametrize(
    ("comparison", "answer", "right", "wrong"),
    [
        (Comparison("tokens"), "a b\nc\n", "a\nb  c", "a B c"),
        (Comparison("lines"), "a b\nc\n", " a   b \r\nc", "a\nb c\n"),
        (Comparison("exact"), " *\r\n***\r\n", " *  \n***", "*\n***\n"),
        (Comparison(ignore_case=True), "Été Yes", "éTÉ YES", "Ete Yes"),
        (Comparison("exact", ignore_case=True), "a  b", "A  B", "A B"),
        (Comparison("contains", ignore_case=True), "Été", "c'est l'ÉTÉ", "hiver"),
        (Comparison(tolerance=0.01), "1000 0.5", "1009 0.509", "1011 0.5"),
        (Comparison("numbers", tolerance=0.01), "1000 0.5", "a 1009 b 0.509", "a 1000 b 0.52"),
        (Comparison("contains", tolerance=0.01), "area 0.5", "the area 0.509!", "area 0.52"),
    ],
)
def test_the_other_settings(comparison, answer, right, wrong):
    assert [opinion(comparison, [answer], output) for output in (right, wrong)] == [RIGHT, WRONG]


@pytest.mark.parametrize(
    ("file", "source", "answer", "left"),
    [
        (
            "a.py",
            'r = float(input("Radius (1-100): "))\nprint("Area:", r)',
            "Radius (1-100): Area: 5",
            "Area: 5",
        ),
        ("a.py", 'x = input("Give me 2 numbers")\nprint(x)', "Give me 2 numbers42", "42"),
        ("a.py", 'for i in r:\n  t += int(input(f"No. {i} of {n}: "))', "No. 1 of 2: No. 2 of 2: 7", "7"),
        ("a.py", 'x = input("No. " + str(i) + "? ")', "No. 12? 7", "7"),
        ("a.py", 'print("Side 1:", end=" ")\na = int(input())', "Side 1: 7", "7"),
        ("a.py", 'print("1. Add")\nprint("2. Quit")\nc = input("> ")', "1. Add\n2. Quit\n> 7", "7"),
        ("a.py", 'input(f"The sum is {s}. Again (1/0)? ")', "The sum is 7. Again (1/0)? ", "The sum is 7."),
        ("a.py", 'x = input(f"{i}: ")', "1: 2: 12:30", "12:30"),
        ("a.py", 'a = ask("Enter 2 numbers")', "Enter 2 numbers 7", "7"),
        ("a.py", 'print("Sum:", s)\ninput()', "Sum: 7", "Sum: 7"),
        ("a.py", '# input("Day 1: ")\nprint("Day 1:", t)', "Day 1: 7", "Day 1: 7"),
        ("a.c", 'printf("Number %d: ", i + 1);\nfflush(stdout);\nscanf("%d", &x);', "Number 1: 7", "7"),
        ("a.c", 'while (n) { printf("Square: %d\\n", n * n); scanf("%d", &n); }', "Square: 4", "Square: 4"),
        ("a.c", 'printf("Sum %d\\nAgain (1/0)? ", s); scanf("%d", &n);', "Sum 4\nAgain (1/0)? ", "Sum 4"),
        (
            "a.cpp",
            'cout << "Mark " << i << ":" << endl; cin >> x; cout << "Top 3: " << x;',
            "Mark 1:\nTop 3: 9",
            "Top 3: 9",
        ),
        ("a.cpp", 'cout << "Result: " << x << endl; cin.get();', "Result: 9", "Result: 9"),
        ("A.java", 'System.out.println("Type 2 sides");\nint a = in.nextInt();', "Type 2 sides\n6", "6"),
    ],
)
def test_a_solutions_prompts_are_found_in_its_source(file, source, answer, left):
    prompts = prompts_in({file: source}, [answer])
    assert (prompts.sub(" ", answer) if prompts else answer).split() == left.split()


@pytest.mark.parametrize(
    ("output", "expected"), [("n? Parity: odd", ASKED), ("n? Parity: even", WRONG), ("odd", WRONG)]
)
def test_text_that_may_be_a_prompt_is_asked_about(tmp_path, output, expected):
    model = tmp_path / "model.py"
    model.write_text('TEXT = "Your number"\nn = int(input(TEXT))\nprint("Parity:", ["even", "odd"][n % 2])')
    problem = exercise(Comparison("contains"), ["Your numberParity: odd", "Your numberParity: even"])
    problem = replace(problem, solutions=(Example(model.name, model),))
    check = checkers.check(problem, problem.tests[0], BytesIO(output.encode()))
    assert (check.verdict, ASKED if check.question else WRONG) == ("WA", expected)


def test_a_result_that_is_shown_only_in_a_prompt_stays():
    assert prompts_in({"a.py": 'input(f"Is it {total}? ")'}, ["Is it 3? ", "Is it 4? "]) is None


def test_a_result_before_a_closing_read_is_no_prompt():
    source = 'if n % 2:\n    print("odd")\nelse:\n    print("even")\ninput()'
    assert prompts_in({"a.py": source}, ["odd", "even"]) is None


@pytest.mark.parametrize(
    ("comparison", "answer", "output", "first"),
    [
        (Comparison(), "78.54", "Radius: Area 78.5398", "compare: numbers"),
        (Comparison(), "yes", "YES", "ignore_case: true"),
        (Comparison(), "yes", "Well, Yes", "compare: contains\nignore_case: true"),
        (Comparison("exact"), "1 2", "1  2", "compare: tokens"),
        (Comparison("numbers"), "78.54", "Area 78.5", "tolerance: 0.01"),
        (Comparison(), "1000", "1001", None),
    ],
)
def test_the_least_loose_setting_that_would_pass(comparison, answer, output, first):
    problem = exercise(comparison, [answer])
    passing = checkers.passing_settings(problem, problem.tests[0], BytesIO(output.encode()))
    assert next(iter(passing), None) == first

"""A class that solves the exercise of light.py in Python, each with a few standard modules."""

from random import Random

from benchmarks.work import Program, student
from judge.model import Problem

# Each sets its name from `numbers`.
_DISTINCT = [
    "kinds = len(set(numbers))",
    "from collections import Counter\nkinds = len(Counter(numbers))",
    "from dataclasses import dataclass\n@dataclass(frozen=True)\nclass Item:\n    value: int\n"
    "kinds = len({Item(number) for number in numbers})",
    "from typing import NamedTuple\nclass Pair(NamedTuple):\n    value: int\n    sign: bool\n"
    "kinds = len({Pair(number, number > 0) for number in numbers})",
    "from datetime import date, timedelta\nkinds = len({date(2020, 1, 1) + timedelta(n) for n in numbers})",
    "import json\nkinds = len(json.loads(json.dumps(dict.fromkeys(numbers))))",
    "from array import array\nseen = array('b', bytes(MAXN))\nfor number in numbers:\n    seen[number] = 1\n"
    "kinds = sum(seen)",
]
_LARGEST = [
    "largest = sum(sorted(numbers)[-TOP:])",
    "import statistics\nlargest = round(statistics.mean(sorted(numbers)[-TOP:]) * TOP)",
    "from fractions import Fraction\nlargest = sum(map(Fraction, sorted(numbers)[-TOP:]))",
    "from decimal import Decimal\nlargest = sum(map(Decimal, sorted(numbers)[-TOP:]))",
    "import random\nlargest = sum(sorted(random.sample(numbers, len(numbers)))[-TOP:])",
    "import heapq\nlargest = sum(heapq.nlargest(TOP, numbers))",
    "from queue import PriorityQueue\nbest = PriorityQueue()\nfor number in numbers:\n    best.put(-number)\n"
    "largest = -sum(best.get() for _ in range(TOP))",
]
_RISING = [
    "rising = now = 1\nfor a, b in zip(numbers, numbers[1:]):\n    now = now + 1 if b > a else 1\n"
    "    rising = max(rising, now)",
    "import re\nsteps = ''.join('u' if b > a else 'd' for a, b in zip(numbers, numbers[1:]))\n"
    "rising = 1 + max(map(len, re.findall('u*', steps)))",
    "import itertools, operator\nups = map(operator.lt, numbers, numbers[1:])\n"
    "rising = 1 + max((len(list(run)) for up, run in itertools.groupby(ups) if up), default=0)",
    "from enum import Enum\nclass Step(Enum):\n    DOWN = 0\n    UP = 1\nrising = now = 1\n"
    "for a, b in zip(numbers, numbers[1:]):\n    now = now + 1 if Step(b > a) is Step.UP else 1\n"
    "    rising = max(rising, now)",
]


def program(problem: Problem, number: int) -> Program:
    """One in ten is wrong."""
    random, wrong = Random(number), number % 10 == 9
    parts = [f"MAXN = {10_000 + number}\nTOP = {4 if wrong else 5}"]
    parts += ["input()\nnumbers = list(map(int, input().split()))"]
    parts += [*map(random.choice, (_DISTINCT, _LARGEST, _RISING)), "print(kinds, largest, rising)"]
    return Program(student(number), problem, "python", "\n\n".join(parts) + "\n", "WA" if wrong else "AC")

"""A class that solves the exercise of light.py in Python, with the imports that students reach for."""

from random import Random
from textwrap import indent

from benchmarks.work import Program, student
from judge.model import Problem

# Each way of writing a function's body, after the import that it needs.
_DISTINCT = [
    ("", "return len(set(numbers))"),
    ("from collections import Counter", "return len(Counter(numbers))"),
    ("from collections import defaultdict",
     "times = defaultdict(int)\nfor number in numbers:\n    times[number] += 1\nreturn len(times)"),
    ("import itertools", "return sum(1 for _ in itertools.groupby(sorted(numbers)))"),
    ("", "seen = []\nfor number in numbers:\n    if number not in seen:\n        seen.append(number)\n"
     "return len(seen)"),
]  # fmt: skip
_LARGEST = [
    ("", "return sum(sorted(numbers, reverse=True)[:TOP])"),
    ("import heapq", "return sum(heapq.nlargest(TOP, numbers))"),
    ("import bisect", "best = []\nfor number in numbers:\n    bisect.insort(best, number)\n"
     "return sum(best[-TOP:])"),
    ("import copy", "rest, total = copy.copy(numbers), 0\nfor _ in range(TOP):\n    total += max(rest)\n"
     "    rest.remove(max(rest))\nreturn total"),
    ("from functools import reduce", "return reduce(lambda a, b: a + b, sorted(numbers)[-TOP:])"),
]  # fmt: skip
_RISING = [
    ("", "best = now = 1\nfor i in range(1, len(numbers)):\n"
     "    now = now + 1 if numbers[i] > numbers[i - 1] else 1\n    best = max(best, now)\nreturn best"),
    ("import math", "best, now, last = 0, 0, math.inf\nfor number in numbers:\n"
     "    now = now + 1 if number > last else 1\n    best, last = max(best, now), number\nreturn best"),
    ("from collections import deque", "run, best = deque(), 0\nfor number in numbers:\n"
     "    if run and run[-1] >= number:\n        run.clear()\n    run.append(number)\n"
     "    best = max(best, len(run))\nreturn best"),
]  # fmt: skip
_READ = [
    ("", "input()\nreturn [int(word) for word in input().split()]"),
    ("import sys", "return list(map(int, sys.stdin.read().split()))[1:]"),
    ("import sys", "sys.stdin.readline()\nreturn list(map(int, sys.stdin.readline().split()))"),
    ("import re", 'input()\nreturn [int(word) for word in re.findall(r"\\d+", input())]'),
]
_FUNCTIONS = {"kinds": _DISTINCT, "largest": _LARGEST, "rising": _RISING}
_LEFT_OVER = ["import os", "import random", "import string", "import time", "import math"]


def program(problem: Problem, number: int) -> Program:
    """In every ten, three have type hints, two import something that they never use, and one is wrong."""
    random = Random(number)
    hinted, wrong = number % 10 in (1, 4, 7), number % 10 == 9
    takes = "(numbers: List[int]) -> int" if hinted else "(numbers)"
    ways = {"read()": random.choice(_READ)}
    ways |= {name + takes: random.choice(some) for name, some in _FUNCTIONS.items()}
    imports = {needed for needed, _ in ways.values() if needed}
    if hinted:
        imports.add("from typing import List")
    if number % 5 == 2:
        imports.add(random.choice(_LEFT_OVER))
    parts = ["\n".join(sorted(imports)), f"MAXN = {10_000 + number}\nTOP = {4 if wrong else 5}"]
    parts += [f"def {head}:\n{indent(body, '    ')}" for head, (_, body) in ways.items()]
    main = "data = read()\nassert len(data) <= MAXN\nprint(kinds(data), largest(data), rising(data))"
    parts.append(f'if __name__ == "__main__":\n{indent(main, "    ")}' if number % 2 else main)
    return Program(student(number), problem, "python", "\n\n".join(parts) + "\n", "WA" if wrong else "AC")

"""A first-year exercise, and a class that solves it in C++ in many ways.

Given N numbers, print how many are distinct, the sum of the five largest, and the longest rising run.
"""

from pathlib import Path
from random import Random

from benchmarks.work import Program, bare_problem, student
from judge.model import Problem

# Each way of writing a function's body, after the headers that it needs. Those of C come first.
_DISTINCT = [
    ("cstring", "static bool seen[MAXN]; memset(seen, 0, sizeof seen); int found = 0;"
     " for (int i = 0; i < n; i++) { if (!seen[a[i]]) found++; seen[a[i]] = true; } return found;"),
    ("set", "set<int> seen; for (int i = 0; i < n; i++) { seen.insert(a[i]); } return seen.size();"),
    ("map", "map<int, int> times; for (int i = 0; i < n; i++) { times[a[i]]++; } return times.size();"),
    ("unordered_map string", "unordered_map<string, int> times;"
     " for (int i = 0; i < n; i++) { times[to_string(a[i])]++; } return times.size();"),
    ("unordered_set", "unordered_set<int> seen; for (int i = 0; i < n; i++) { seen.insert(a[i]); }"
     " return seen.size();"),
    ("vector algorithm", "vector<int> v(a, a + n); sort(v.begin(), v.end());"
     " v.erase(unique(v.begin(), v.end()), v.end()); return v.size();"),
]  # fmt: skip
_LARGEST = [
    ("cstdlib", "int *used = (int *) calloc(n, sizeof(int)), sum = 0; for (int k = 0; k < TOP; k++) {"
     " int best = -1; for (int i = 0; i < n; i++) { if (!used[i] && (best < 0 || a[i] > a[best])) best = i; }"
     " used[best] = 1; sum += a[best]; } free(used); return sum;"),
    ("queue", "priority_queue<int> heap; for (int i = 0; i < n; i++) { heap.push(a[i]); } int sum = 0;"
     " for (int k = 0; k < TOP; k++) { sum += heap.top(); heap.pop(); } return sum;"),
    ("vector algorithm numeric functional", "vector<int> v(a, a + n);"
     " sort(v.begin(), v.end(), greater<int>()); return accumulate(v.begin(), v.begin() + TOP, 0);"),
    ("set", "multiset<int> best; for (int i = 0; i < n; i++) { best.insert(a[i]);"
     " if (best.size() > TOP) best.erase(best.begin()); } int sum = 0; for (int x : best) { sum += x; }"
     " return sum;"),
    ("list", "list<int> all(a, a + n); all.sort(); int sum = 0;"
     " for (int k = 0; k < TOP; k++) { sum += all.back(); all.pop_back(); } return sum;"),
]  # fmt: skip
_RISING = [
    ("cmath", "int best = 1, now = 1; for (int i = 1; i < n; i++) { now = a[i] > a[i - 1] ? now + 1 : 1;"
     " if (now > best) best = now; } return best;"),
    ("stack algorithm", "stack<int> run; size_t best = 0; for (int i = 0; i < n; i++) {"
     " if (!run.empty() && run.top() >= a[i]) run = stack<int>(); run.push(a[i]);"
     " best = max(best, run.size()); } return best;"),
    ("vector algorithm", "vector<int> length(n, 1); for (int i = 1; i < n; i++) {"
     " if (a[i] > a[i - 1]) length[i] = length[i - 1] + 1; }"
     " return *max_element(length.begin(), length.end());"),
    ("deque", "deque<int> run; int best = 0; for (int i = 0; i < n; i++) {"
     " if (!run.empty() && run.back() >= a[i]) run.clear(); run.push_back(a[i]);"
     " if ((int) run.size() > best) best = run.size(); } return best;"),
]  # fmt: skip
_MAIN = [
    ("cstdio", 'if (scanf("%d", &n) != 1 || n > MAXN) return 1; for (int i = 0; i < n; i++) {'
     ' if (scanf("%d", &a[i]) != 1) return 1; } printf("%d %d %d\\n", kinds(), largest(), rising());'
     " return 0;"),
    ("iostream", "cin >> n; if (n > MAXN) return 1; for (int i = 0; i < n; i++) { cin >> a[i]; }"
     ' cout << kinds() << " " << largest() << " " << rising() << endl; return 0;'),
    ("iostream", "ios::sync_with_stdio(false); cin.tie(nullptr); cin >> n; if (n > MAXN) return 1;"
     " for (int i = 0; i < n; i++) { cin >> a[i]; }"
     " cout << kinds() << ' ' << largest() << ' ' << rising() << '\\n'; return 0;"),
]  # fmt: skip
_FUNCTIONS = {"kinds": _DISTINCT, "largest": _LARGEST, "rising": _RISING, "main": _MAIN}


def problem(folder: Path, tests: int = 50) -> Problem:
    return bare_problem(folder, (_case(Random(number)) for number in range(tests)))


def program(problem: Problem, number: int, ways_of: int | None = None) -> Program:
    """In every ten, six include bits/stdc++.h, one has only C's headers, and one is wrong.

    With `ways_of`, it is that student's program with a constant edited.
    """
    kind = number if ways_of is None else ways_of
    random = Random(kind)
    ways = {name: some[0] if kind % 10 == 3 else random.choice(some) for name, some in _FUNCTIONS.items()}
    headers = sorted({header for needed, _ in ways.values() for header in needed.split()})
    random.shuffle(headers)
    wrong = kind % 10 == 9
    lines = [f"#include <{name}>" for name in (headers if kind % 10 in (1, 3, 6, 8) else ["bits/stdc++.h"])]
    lines += ["using namespace std;", "", f"const int MAXN = {10_000 + number};"]
    lines += [f"const int TOP = {4 if wrong else 5};", "int n, a[MAXN];"]
    for name, (_, body) in ways.items():
        lines += ["", f"int {name}() {{", *laid_out(body), "}"]
    return Program(student(number), problem, "cpp", "\n".join(lines) + "\n", "WA" if wrong else "AC")


def laid_out(body: str) -> list[str]:
    """A statement to a line."""
    lines, depth, line = [], 1, ""
    for character in body:
        line += character
        if character in "{};" and line.count("(") == line.count(")"):
            depth -= character == "}"
            lines.append("    " * depth + line.strip())
            depth += character == "{"
            line = ""
    return lines


def _case(random: Random) -> tuple[str, str]:
    numbers = [random.randint(1, 999) for _ in range(random.randint(10, 500))]
    runs = [1]
    for at in range(1, len(numbers)):
        runs.append(runs[-1] + 1 if numbers[at] > numbers[at - 1] else 1)
    given = f"{len(numbers)}\n{' '.join(map(str, numbers))}\n"
    return given, f"{len(set(numbers))} {sum(sorted(numbers)[-5:])} {max(runs)}\n"

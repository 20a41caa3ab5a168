"""A class that solves the exercise of light.py in Java. Every program reads with `Scanner`."""

from random import Random

from benchmarks.programs.light import laid_out
from benchmarks.work import Program, student
from judge.model import Problem

_DISTINCT = [
    "boolean[] seen = new boolean[MAXN]; int found = 0;"
    " for (int x : a) { if (!seen[x]) found++; seen[x] = true; } return found;",
    "Set<Integer> seen = new HashSet<>(); for (int x : a) { seen.add(x); } return seen.size();",
    "Map<Integer, Integer> times = new TreeMap<>();"
    " for (int x : a) { times.put(x, times.getOrDefault(x, 0) + 1); } return times.size();",
    'Map<String, Integer> times = new HashMap<>(); for (int x : a) { times.merge("" + x, 1, Integer::sum); }'
    " return times.size();",
    "return (int) Arrays.stream(a).distinct().count();",
]
_LARGEST = [
    "int[] b = a.clone(); Arrays.sort(b); int sum = 0;"
    " for (int k = 1; k <= TOP; k++) { sum += b[b.length - k]; } return sum;",
    "PriorityQueue<Integer> heap = new PriorityQueue<>((x, y) -> y - x); for (int x : a) { heap.add(x); }"
    " int sum = 0; for (int k = 0; k < TOP; k++) { sum += heap.poll(); } return sum;",
    "List<Integer> all = new ArrayList<>(); for (int x : a) { all.add(x); }"
    " Collections.sort(all, Collections.reverseOrder()); int sum = 0;"
    " for (int x : all.subList(0, TOP)) { sum += x; } return sum;",
    "boolean[] used = new boolean[a.length]; int sum = 0; for (int k = 0; k < TOP; k++) { int best = -1;"
    " for (int i = 0; i < a.length; i++) { if (!used[i] && (best < 0 || a[i] > a[best])) best = i; }"
    " used[best] = true; sum += a[best]; } return sum;",
]
_RISING = [
    "int best = 1, now = 1; for (int i = 1; i < a.length; i++) { now = a[i] > a[i - 1] ? now + 1 : 1;"
    " best = Math.max(best, now); } return best;",
    "Deque<Integer> run = new ArrayDeque<>(); int best = 0; for (int x : a) {"
    " if (!run.isEmpty() && run.peekLast() >= x) run.clear(); run.addLast(x);"
    " best = Math.max(best, run.size()); } return best;",
    "int[] length = new int[a.length]; Arrays.fill(length, 1); for (int i = 1; i < a.length; i++) {"
    " if (a[i] > a[i - 1]) length[i] = length[i - 1] + 1; } return Arrays.stream(length).max().getAsInt();",
]
_READ = [
    "int[] a = new int[in.nextInt()]; for (int i = 0; i < a.length; i++) { a[i] = in.nextInt(); } return a;",
    "in.nextInt(); List<Integer> all = new ArrayList<>(); while (in.hasNextInt()) { all.add(in.nextInt()); }"
    " int[] a = new int[all.size()]; for (int i = 0; i < a.length; i++) { a[i] = all.get(i); } return a;",
    "int[] a = new int[Integer.parseInt(in.nextLine().trim())];"
    ' String[] words = in.nextLine().split("\\\\s+");'
    " for (int i = 0; i < a.length; i++) { a[i] = Integer.parseInt(words[i]); } return a;",
]
_PRINT = [
    'System.out.println(kinds(a) + " " + largest(a) + " " + rising(a));',
    'System.out.print(kinds(a) + " "); System.out.print(largest(a) + " "); System.out.println(rising(a));',
    'System.out.printf("%d %d %d%n", kinds(a), largest(a), rising(a));',
    'StringBuilder line = new StringBuilder(); line.append(kinds(a)).append(" ").append(largest(a));'
    ' System.out.println(line.append(" ").append(rising(a)));',
]
_METHODS = {
    "static int[] read(Scanner in)": _READ,
    "static int kinds(int[] a)": _DISTINCT,
    "static int largest(int[] a)": _LARGEST,
    "static int rising(int[] a)": _RISING,
    "public static void main(String[] args)": [
        f"int[] a = read(new Scanner(System.in)); {printing}" for printing in _PRINT
    ],
}


def program(problem: Problem, number: int) -> Program:
    """One in ten is wrong."""
    random, wrong = Random(number), number % 10 == 9
    members = [f"static final int MAXN = {10_000 + number};", f"static final int TOP = {4 if wrong else 5};"]
    for head, bodies in _METHODS.items():
        members += ["", f"{head} {{", *laid_out(random.choice(bodies)), "}"]
    lines = ["import java.util.*;", "", "public class Main {", *(f"    {line}" for line in members), "}"]
    return Program(student(number), problem, "java", "\n".join(lines) + "\n", "WA" if wrong else "AC")

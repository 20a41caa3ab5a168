"""Java programs for the differential test, by what the shared JVM should make of them.

Each is the body of `main`, and after `@@` any further members. `a` holds the input's numbers, unless the body
reads `System.in` itself, and `p` prints a line.
"""

INPUTS = [b"3\n5 1 4\n", b"4\n7 7 2 9\n", b"5\n10 3 8 3 6\n", b"6\n12 40 1 1 25 9\n"]

_FRAME = """import java.io.*; import java.math.*; import java.text.*; import java.util.*;
import java.util.function.*; import java.util.regex.*; import java.util.stream.*;
public class Main {
    static void p(Object line) { System.out.println(line); }
    static int[] read() {
        Scanner in = new Scanner(System.in);
        int[] a = new int[in.nextInt()];
        for (int i = 0; i < a.length; i++) a[i] = in.nextInt();
        return a;
    }
    public static void main(String[] args) throws Exception { %s %s }
    %s
}
"""


def text(program):
    body, _, members = program.partition("@@")
    return _FRAME % ("" if "System.in" in body else "int[] a = read();", body, members)


_LINES = "BufferedReader in = new BufferedReader(new InputStreamReader(System.in));"
_LIST = "List<Integer> l = new ArrayList<>(); for (int x : a) l.add(x);"
_SUITS = "@@ enum Suit { CLUBS, HEARTS, SPADES, DIAMONDS }"

# Every test is taken in the one JVM.
SHARED = {
    "sum": "long s = 0; for (int x : a) s += x; p(s);",
    "printf": 'System.out.printf("%5d|%-8.3f|%s|%,d%n", a[0], a[1] / 3.0, "é", a[2] * 100000);',
    "format in a locale": 'p(String.format(Locale.GERMANY, "%.2f", a[0] / 7.0));',
    "decimal format": 'p(new DecimalFormat("#,##0.00").format(a[0] * 1234.5));',
    "changed number format": "NumberFormat f = NumberFormat.getInstance(); p(f.format(a[0] / 7.0));"
    " f.setMaximumFractionDigits(1);",
    "concatenation": """p("n=" + a.length + ' ' + a[0] / 2.0 + (a[1] > 2) + null);""",
    "chinese": 'p("答案：" + a[0]);',
    "doubles": "Scanner in = new Scanner(System.in); while (in.hasNextDouble()) p(Math.sqrt(in.nextDouble()));",
    "lines": _LINES + 'for (String s; (s = in.readLine()) != null;) p(s.split("\\\\s+").length);',
    "stream of lines": _LINES + 'p(in.lines().map(String::trim).collect(Collectors.joining("/")));',
    "tokenizer": _LINES + "in.readLine(); StringTokenizer t = new StringTokenizer(in.readLine());"
    " while (t.hasMoreTokens()) p(Long.parseLong(t.nextToken()) * 3);",
    "stream tokenizer": "StreamTokenizer t = new StreamTokenizer(new InputStreamReader(System.in));"
    " while (t.nextToken() != StreamTokenizer.TT_EOF) p(t.nval);",
    "bytes": "byte[] b = new byte[99]; p(new DataInputStream(System.in).read(b)); p(b[0]);",
    "available": "p(System.in.available()); p(System.in.markSupported()); p(System.in.skip(99));",
    "unread input": "p(System.in.read());",
    "two scanners": "p(new Scanner(System.in).nextInt()); p(new Scanner(System.in).hasNext());",
    "closed input": "Scanner in = new Scanner(System.in); p(in.nextInt()); in.close();"
    " try { System.in.read(); } catch (IOException e) { p(e.getMessage()); }",
    "closed output": "p(a[0]); System.out.close(); p(a[1]); System.err.close();",
    "flushed writer": "PrintWriter w = new PrintWriter(new BufferedOutputStream(System.out)); w.println(a[0]);"
    " w.close();",
    "unflushed writer": "p(1); new PrintWriter(System.out).println(a[0]);",
    "unflushed byte": "p(1); System.out.write('0' + a[0]);",
    "no newline": "System.out.print(a[0]);",
    "half a character": "System.out.print(a[0]); System.out.print((char) 0xD83D);",
    "nothing": "",
    "much output": "for (int i = 0; i < 3000; i++) p(i * a[0]);",
    "standard error": 'System.err.println("debug " + a[0]); p(a[1]);',
    "arguments": "p(args.length);",
    "static counter": "p(++runs + a[0]); @@ static int runs;",
    "static list": "seen.add(a[0]); p(seen); @@ static final List<Integer> seen = new ArrayList<>();",
    "static block": 'p(a[0]); @@ static { System.out.println("start"); }',
    "nested static": "p(Box.next() + Box.next()); @@ static class Box { static int n; static int next() { return ++n; } }",
    "interface constant": "Has.ALL.add(a[0]); p(Has.ALL); @@ interface Has { List<Integer> ALL = new LinkedList<>(); }",
    "memo": "p(f(30 + a[0])); p(m.size()); @@ static Map<Integer, Long> m = new HashMap<>(); static long f(int n) {"
    " if (n < 2) return n; if (!m.containsKey(n)) m.put(n, f(n - 1) + f(n - 2)); return m.get(n); }",
    "enum with state": "p(++One.IT.n); @@ enum One { IT; int n; }",
    "enum switch": 'switch (Suit.values()[a[0] % 4]) { case CLUBS: p("c"); break; default: p(Suit.valueOf("HEARTS")); }'
    + _SUITS,
    "enum map": "Map<Suit, Integer> m = new EnumMap<>(Suit.class); for (int x : a) m.put(Suit.values()[x % 4], x);"
    " p(m); p(EnumSet.allOf(Suit.class));" + _SUITS,
    "switches": 'switch (a[0]) { case 5: case 6: case 7: p("near"); break; case 8: p(8); } int k = 0; k += 1000;'
    ' switch ("" + a[1]) { case "1": p(k); break; case "40": p("forty"); }',
    "assertion": 'assert a[0] < 0 : "off"; p(a[0]);',
    "set of numbers": "Set<Integer> s = new HashSet<>(); for (int x : a) s.add(x * 37); p(s);",
    "map of strings": 'Map<String, Integer> m = new HashMap<>(); for (int x : a) m.merge("k" + x, 1, Integer::sum); p(m);',
    "set of lists": "Set<List<Integer>> s = new HashSet<>(); for (int x : a) s.add(List.of(x, 1)); p(s);",
    "records": 'Set<P> s = new HashSet<>(); for (int x : a) s.add(new P(x, "p")); p(s); @@ record P(int x, String n) {}',
    "own hash": "Set<P> s = new HashSet<>(); for (int x : a) s.add(new P(x)); for (P q : s) p(q.x); @@ static class P {"
    " int x; P(int v) { x = v; } public int hashCode() { return Objects.hash(x); }"
    " public boolean equals(Object o) { return o instanceof P && ((P) o).x == x; } }",
    "trees": _LIST + "TreeSet<Integer> t = new TreeSet<>(l); p(t.descendingSet()); p(t.floor(6));",
    "queue of arrays": "PriorityQueue<int[]> q = new PriorityQueue<>((x, y) -> y[0] - x[0]);"
    " for (int x : a) q.add(new int[] {x}); while (!q.isEmpty()) p(Arrays.toString(q.poll()));",
    "comparators": _LIST
    + "l.sort(Comparator.comparing((Integer x) -> x % 3).thenComparing(Comparator.reverseOrder())); p(l);",
    "stack and deque": _LIST
    + "Stack<Integer> s = new Stack<>(); s.addAll(l); p(s.pop()); p(new ArrayDeque<>(l).peekLast());",
    "streams": "p(Arrays.stream(a).distinct().sorted().map(x -> x * x).summaryStatistics());",
    "grouping": "p(Arrays.stream(a).boxed().collect(Collectors.groupingBy(x -> x % 3, Collectors.counting())));",
    "big numbers": "p(BigInteger.valueOf(a[0]).pow(90)); p(BigDecimal.ONE.divide(new BigDecimal(a[0]), 9, RoundingMode.UP));",
    "patterns": 'Matcher m = Pattern.compile("(\\\\d)(\\\\d*)").matcher(Arrays.toString(a)); while (m.find()) p(m.group(1));',
    "builder and bits": "BitSet b = new BitSet(); for (int x : a) b.set(x); p(new StringBuilder(b.toString()).reverse());",
    "grid": "int[][] g = new int[2][]; g[0] = a.clone(); g[1] = a; Arrays.sort(a); for (int[] r : g) p(Arrays.toString(r));",
    "inheritance": "S s = new S() { int f() { return a[0]; } }; p(s.twice()); @@ static abstract class S {"
    " abstract int f(); int twice() { return 2 * f(); } }",
    "own shuffle": "p(shuffle(a[0])); @@ static int shuffle(int x) { return x ^ 5; }",
    "identity of boxes": 'Integer x = a[0] * 20, y = a[0] * 20; p(x == y); p("5" == "" + a[0]); p("ab" == "a" + "b");',
    "caught exceptions": "try { p(a[9]); } catch (RuntimeException e) { p(e); } try { p(1 / (a[0] - a[0])); }"
    " catch (ArithmeticException e) { p(e); } try { int[] n = null; p(n[0]); } catch (Exception e) { p(e); }",
    "failed cast": 'try { p((Main) (Object) "x"); } catch (ClassCastException e) { p(e.getMessage()); }',
    "own exception": 'try { throw new Bad("no " + a[0]); } catch (Bad e) { p(e); } finally { p("end"); }'
    " @@ static class Bad extends Exception { Bad(String m) { super(m); } }",
    "recursion": "p(depth(20000 + a[0])); @@ static int depth(int n) { return n == 0 ? 0 : 1 + depth(n - 1); }",
    "garbage": "long s = 0; for (int i = 0; i < 40; i++) s += new int[200000].length; p(s);",
    "lock": "synchronized (System.out) { p(a[0]); }",
    "exit that is not reached": "if (a[0] < 0) System.exit(1); p(a[0]);",
}

# They keep to the list, and only this many of their tests count.
STOPPED = {
    "exception on one test": (3, "p(10 / (a[0] - 7));"),
    "exception after the answer": (0, "p(a[0]); throw new IllegalStateException();"),
    "failing static block": (0, 'p(1); @@ static int n = Integer.parseInt("x");'),
    "exit": (0, "p(a[0]); System.exit(0);"),
    "exit with 3 on one test": (2, "p(a[0]); if (a[0] == 10) System.exit(3);"),
    "endless on one test": (1, "p(a[0]); while (a[0] == 7) {}"),
    "much memory on one test": (1, "p(new byte[a[0] == 7 ? 110 << 20 : 1].length);"),
    "too much memory, caught": (0, "try { p(new long[1 << 28].length); } catch (Throwable e) { p(0); }"),
    "overflow, caught": (0, "try { f(); } catch (Throwable e) { p(0); } @@ static void f() { f(); }"),
    "flood": (0, 'String s = "x".repeat(1 << 16); while (true) p(s);'),
    "printed array": (0, "p(a);"),
    "length of a printed object": (0, 'p(("" + new Main()).length() > 3);'),
    "printed lambda": (0, "Runnable r = () -> {}; p(r.toString().isEmpty());"),
    "hash in a format": (0, 'System.out.printf("%h%n", a);'),
    "set of enums": (0, "p(new HashSet<>(Arrays.asList(Suit.values())));" + _SUITS),
    "set of the JDK's enums": (0, "p(new HashSet<>(Arrays.asList(RoundingMode.values())));"),
    "grouping by enums": (0, "p(Arrays.stream(a).boxed().collect(Collectors.groupingBy(x -> Suit.values()[x % 4])));" + _SUITS),
    "record of an enum": (0, "p(new R(Suit.CLUBS).hashCode());" + _SUITS + " record R(Suit s) {}"),
    "set of arrays": (0, "Set<int[]> s = new HashSet<>(); for (int x : a) s.add(new int[] {x}); for (int[] x : s) p(x[0]);"),
    "set of objects on one test": (2, "Set<Object> s = new HashSet<>(); s.add(a[0] == 10 ? new Main() : 1); p(s.size());"),
    "hash of a stream": (0, "p(System.out.hashCode());"),
    "hash in hot code": (0, "int h = 0; for (int i = 0; i <= 400000; i++) h += f(i < 400000 ? \"s\" : a); p(h);"
                         " @@ static int f(Object o) { return o.hashCode(); }"),
    "deep text of a grid": (0, "p(Arrays.deepToString(new int[][] {a}));"),
    "stack trace": (0, "new Exception().printStackTrace(); p(a[0]);"),
}  # fmt: skip

# No shared JVM is started for these.
REFUSED = {
    "property": 'p(System.getProperty("seen")); System.setProperty("seen", "" + a[0]);',
    "property as a number": 'p(Integer.getInteger("seen"));',
    "default locale": 'System.out.printf("%.1f%n", 0.5); Locale.setDefault(Locale.GERMANY);',
    "new locale": 'String s = "q" + a.length / 9; p(new Locale(s).getLanguage() == s);',
    "interning": 'String s = "q" + a.length / 9; p(s.intern() == s);',
    "replaced output": "p(a[0]); System.setOut(new PrintStream(new ByteArrayOutputStream()));",
    "descriptor": "new PrintStream(new FileOutputStream(FileDescriptor.out)).println(a[0]);",
    "output by name": 'try (PrintWriter w = new PrintWriter("/dev/stdout")) { w.println(a[0]); }',
    "another test's input": 'p(new File("inputs/0").exists());',
    "another test's input, by path": 'p(java.nio.file.Files.exists(java.nio.file.Path.of("inputs/0")));',
    "scanner of a file": 'try { p(new Scanner(new File("inputs/1")).next()); } catch (IOException e) { p(0); }',
    "environment": 'p(System.getenv("ONLINE_JUDGE"));',
    "clock": "p(System.nanoTime() != 0);",
    "date": "p(java.time.LocalDate.now().getYear() > 2000);",
    "random": "p(new Random().nextInt(1));",
    "random of Math": "p(Math.random() < 1);",
    "random by reference": "DoubleSupplier d = Math::random; p(d.getAsDouble() < 1);",
    "shuffle": _LIST + "Collections.shuffle(l); p(l.size());",
    "set in a drawn order": "p(Set.of(1, 2, 3).size());",
    "thread": "new Thread(() -> p(a[0])).start();",
    "own thread": "new T().start(); @@ static class T extends Thread { public void run() { p(1); } }",
    "thread's variable": "p(new ThreadLocal<String>().get());",
    "parallel stream": "p(Arrays.stream(a).parallel().sum());",
    "inherited parallel stream": "p(new L().parallelStream().count()); @@ static class L extends ArrayList<String> {}",
    "waiting": "synchronized (a) { a.wait(1); } p(1);",
    "shutdown hook": "Runtime.getRuntime().addShutdownHook(new Thread(() -> p(a[0])));",
    "free memory": "p(Runtime.getRuntime().freeMemory() > 0);",
    "finalizer": "new Main(); p(1); @@ protected void finalize() { p(2); }",
    "weak map": "p(new WeakHashMap<String, String>().size());",
    "identity hash": "p(System.identityHashCode(a) >= 0);",
    "reflection": 'p(Class.forName("Main").getName());',
    "class of an object": "p(a.getClass() == null);",
    "set of classes": "p(new HashSet<Object>(Arrays.asList(Main.class, String.class)).size());",
    "class after a switch": "int k = 0; k += 999; switch (a[0]) { case 1: case 2: case 3: k++; }"
    " switch (a[1]) { case 1: case 900: k++; } p(Main.class);",
    "depth of the stack": "p(new Exception().getStackTrace().length);",
    "stack trace in the output": "new Exception().printStackTrace(System.out);",
}

QUICK = "static list", "much memory on one test", "set of enums", "default locale", "class after a switch"

"""Ordinary and odd Python programs, each of which prints what a warm start could get wrong."""

from judge.program.build.preloading import FURTHER

IS_WARM = "hasattr(__import__('_frozen_importlib')._ModuleLockManager, '__self__')"

LOUD = "class Loud:\n    def __del__(self): print('finalised')\n"
DEPTH = """def depth(n=0):
    try: return depth(n + 1)
    except RecursionError: return n
"""
MODULES = "; import sys; print(sorted(sys.modules))"
EVERY = (
    "import bisect, collections, copy, functools, heapq, itertools, math, os, random, re, string, typing\n"
)

# A program is its main.py, or all its files.
PROGRAMS = {
    "sum": "print(sum(map(int, input().split())))",
    "past the input's end": "input(); input('more? '); input()",
    "all input": "import sys; print(sys.stdin.buffer.read(), open('/dev/stdin').read(), sys.stdin.tell())",
    "main": "print(sorted(globals()), __name__, __file__, __spec__, __loader__, sorted(vars(__builtins__)))",
    "sys": "import sys; print(sys.argv, sys.path, sys.flags, sys.meta_path, getattr(sys, 'orig_argv', 0), dir(sys))",
    "surroundings": "import os; print(os.environ, os.getcwd(), os.listdir(), os.umask(0), os.getppid() > 0)",
    "streams": """import sys
for s in sys.stdin, sys.stdout, sys.stderr:
    print(s, s.errors, s.line_buffering, s.write_through, s.seekable(), s.isatty(), s.buffer, s.buffer.raw._blksize)""",
    "buffering": "import os; print('é' * 5000); os.write(1, b'|'); print('x' * 200000); os.write(1, b'|')",
    "descriptors": "import os; print([os.get_inheritable(n) for n in range(3)], os.dup(0), os.pipe())",
    "limits": "import resource as r; print([r.getrlimit(n) for n in range(16)])",
    "signals": "import signal as s; print([s.getsignal(n) for n in range(1, 32)], s.pthread_sigmask(0, []))",
    "alarm": "import signal; signal.setitimer(0, 0.001); signal.pause()",
    "interrupt": "import os; os.kill(os.getpid(), 2); [0 for _ in range(9999)]",
    "abort": "import os; os.abort()",
    "signalled by a thread": """import signal, threading as t
signal.signal(10, lambda *_: print('got'))
(other := t.Thread(target=signal.pthread_kill, args=(t.get_ident(), 10))).start(); other.join()""",
    "clocks": "import time; print(time.process_time() < 0.1, time.thread_time() < 0.1, time.tzname)",
    "hashes": "print(hash('a'), {'a', 'b', 'c'})",
    "seeded": "import random; random.seed(1); print(random.random())",
    "recursion": DEPTH + "print(depth())",
    "recursion in an import": {"main.py": "import re, own", "own.py": DEPTH + "print(depth())"},
    "deep stack": "import sys; sys.setrecursionlimit(10**6); f = lambda n: n and f(n - 1) + 1; print(f(10**5))",
    "deep C stack": "import sys; sys.setrecursionlimit(10**6); f = lambda n: n and sum(map(f, [n - 1])); print(f(30000))",
    "exception": "def f(): return 1 / 0\nprint('before'); f()",
    "exception in a library": "import re; re.compile('(')",
    "exception in an import": {"main.py": "import own", "own.py": "import typing\n[][0]"},
    "missing module": "import collections.nothing",
    "stack": "import traceback; traceback.print_stack()",
    "warning": "import re, warnings; warnings.warn('look'); re.compile('[[a]')",
    "exit code": "import sys; print('out'); sys.exit(3)",
    "exit text": "exit('why')",
    "caught exit": "try: exit(3)\nexcept SystemExit: print('caught')",
    "hard exit": "import os; print('lost'); os._exit(0)",
    "exit handlers": "import atexit; atexit.register(print, 1); atexit.register(lambda: 1 / 0); print(2)",
    "finaliser": LOUD + "kept = Loud()",
    "finaliser in a cycle": LOUD + "kept = Loud(); kept.me = kept; del kept",
    "finaliser without a dict": LOUD + "    __slots__ = ()\nkept = Loud()",
    "finaliser kept by a library": LOUD + "from typing import List\nclass Node:\n    def f(self): pass\nList[Node]; kept = Loud()",
    "finaliser that uses a library": "import re\nclass A:\n    def __del__(self): print(re.sub('a', 'b', 'a'))\na = A()",
    "old finaliser": LOUD + "kept = Loud(); many = [[] for _ in range(50000)]",
    "frozen finaliser": LOUD + "import gc; kept = Loud(); gc.collect(); gc.freeze()",
    "generator": "def g():\n    try: yield\n    finally: print('closed')\nkept = g(); next(kept)",
    "weak reference": "import weakref, sys\nclass A: pass\na = A(); sys.kept = weakref.ref(a, lambda _, say=print: say('gone'))",
    "weak proxy": "import weakref\na = set(); b = weakref.proxy(a, lambda _, say=print: say('gone'))",
    "weak finaliser": "import weakref; a = set(); weakref.finalize(a, print, 'gone')",
    "unflushed file": "out = open(1, 'w'); out.write('late')\ndef f(): pass",
    "replaced output": "import io, sys; print('a'); sys.stdout = io.TextIOWrapper(sys.stdout.buffer); print('b')",
    "own output": "import sys\nclass Out:\n    write = len\n    def flush(self): sys.__stdout__.write('!')\nsys.stdout = Out()",
    "closed output": "import sys; print('a'); sys.stdout.close()",
    "broken output": "import os; print('a'); os.close(1)",
    "unended error": "import sys; sys.stderr.write('a')",
    "C's output": "import ctypes; ctypes.CDLL(None).puts(b'late')",
    "thread": "import threading as t; print(t.current_thread().name); t.Timer(0.01, print, ['late']).start()",
    "daemon": "import threading, time; threading.Thread(target=time.sleep, args=(9,), daemon=True).start()",
    "pools": "import asyncio, multiprocessing.pool as p; print(p.ThreadPool(2).map(abs, [-1]), asyncio.run(asyncio.sleep(0, 1)))",
    "refusals": "import os\nfor f in os.fork, lambda: open('a', 'w'):\n    try: f()\n    except OSError as e: print(e)",
    "too much memory": "import time; a = b'x' * (70 << 20); time.sleep(9)",
    "no imports": "pass" + MODULES,
    **{f"import {name}": f"import {name}" + MODULES for name in EVERY[7:].strip().split(", ")},
    **{f"import {name}": f"import {name}" + MODULES for name in "os.path collections.abc enum struct ctypes json dataclasses".split()},
    "submodule": "import collections; print(hasattr(collections, 'abc')); import typing; print(hasattr(collections, 'abc'))",
    "what modules hold": EVERY + "import sys\nfor n, m in sorted(sys.modules.items()): print(n, m, sorted(vars(m)))",
    "one of each": "import copy, typing, types, re, enum; print(copy.deepcopy(re.compile('a')), isinstance(re.I, enum.Enum), typing.types is types)",
    "own random": {"main.py": "import re, random; print(random.mine)", "random.py": "mine = 1"},
    "own re, for a library": {"main.py": "import string; string.Template('$a').substitute(a=1)", "re.py": "print('mine')"},
    "own operator, for a library": {"main.py": "import collections", "operator.py": "print('mine')"},
    "own package": {"main.py": "import math, heapq; print(heapq.mine)", "heapq/__init__.py": "mine = 1"},
    "own folder on the path": {"main.py": "import sys, re; sys.path.insert(0, 'lib'); import random; print(random.mine)", "lib/random.py": "mine = 1"},
    "own modules of the interpreter's": {"main.py": "print(1)", "ctypes.py": "print('mine')", "struct.py": "print('mine')"},
    "no path": "import sys; sys.path.clear(); import re",
    "blocked module": "import sys; sys.modules['_heapq'] = None; import heapq; print(type(heapq.heappush))",
    "imported twice": "import sys, string; string.digits = 0; del sys.modules['string']; import string; print(string.digits)",
    "reloaded": "import importlib, string; string.digits = 0; print(importlib.reload(string).digits)",
    "own finder": "import sys\nclass F:\n    def find_spec(name, *_): print(name)\nsys.meta_path.insert(0, F); import heapq",
    "found without importing": "import importlib.util as u, sys; print(u.find_spec('random').name, 'random' in sys.modules)",
}  # fmt: skip

_FURTHER = "import " + ", ".join(FURTHER) + "\n"
_BROUGHT = "json.decoder urllib.parse importlib.machinery inspect weakref locale ast _decimal _struct tokenize".split()

# For the interpreter that has the further modules too.
FURTHER_PROGRAMS = {
    **{f"import {name}": f"import {name}" + MODULES for name in (*FURTHER, *_BROUGHT)},
    **{name: PROGRAMS[name] for name in ("no imports", "sys", "warning", "stack", "thread", "daemon", "pools", "reloaded")},
    "what modules hold": _FURTHER + PROGRAMS["what modules hold"],
    "kinds of number": """from decimal import *; from fractions import Fraction as F; import numbers, statistics as s, copy, pickle
print(getcontext(), Decimal('.5') == F(1, 2), isinstance(Decimal(1), numbers.Number), s.mean([F(1, 3), 1]), pickle.loads(pickle.dumps(F(1, 3))))
getcontext().prec = 3; print(Decimal(1) / 3); Decimal('x')""",
    "dates": "import datetime as d, calendar as c; print(d.datetime.strptime('3 May', '%d %B'), d.datetime.fromtimestamp(0), c.month(2020, 2))",
    "dataclass": "import dataclasses as d\n@d.dataclass(frozen=True)\nclass A:\n    x: 'int' = 1\nprint(A(), A.__doc__, d.asdict(A())); A().x = 2",
    "bad json": "import json; print(json.dumps({1: [2.0]})); json.loads('[')",
    "main thread": "import threading as t, os; m = t.current_thread(); print(m.name, m.native_id == os.getpid(), m.ident == t.get_ident(), m.is_alive())",
    "thread that waits for the main one": "import threading as t; t.Thread(target=lambda: print(t.main_thread().join())).start()",
    "thread's finaliser": LOUD + "import threading; kept = threading.local(); kept.it = Loud()",
    "empty queue": "import queue\nfor q in queue.Queue(), queue.SimpleQueue():\n    try: q.get_nowait()\n    except queue.Empty: print('empty')",
    "data named like a module": {"main.py": "import decimal, numbers; print(isinstance(decimal.Decimal(1), numbers.Number))", "numbers.txt": ""},
}  # fmt: skip

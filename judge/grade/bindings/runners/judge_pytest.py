"""Runs inside the sandbox: runs the tests that standard input names, or with none, lists them all.

It reports on descriptor 3, in the records that judge/grade/exercises/unit_tests.py reads.
"""

import builtins
import contextlib
import gc
import hashlib
import itertools
import os
import sys
import time
from pathlib import Path

import _pytest.capture
import _pytest.config
import judge_loader
import judge_trouble
import pytest
import pytest_differences
import pytest_guards
import pytest_shortcuts
from _pytest._io.saferepr import saferepr
from pytest_gradescope import install as install_gradescope
from pytest_gradescope import mark_of

# All that a run would import later, so that a warm interpreter holds it.
_PLUGINS = [f"_pytest.{name}" for name in _pytest.config.default_plugins]
for _name in ("pdb", "unittest", *_PLUGINS):
    __import__(_name)
with contextlib.suppress(ImportError):
    __import__("readline")
pytest_shortcuts.search_once_for_fixtures(map(sys.modules.get, _PLUGINS))

_UNUSED_PLUGINS = (
    "cacheprovider",
    "doctest",
    "faulthandler",
    "junitxml",
    "pastebin",
    "stepwise",
    "threadexception",
    "unraisableexception",
)
# These slow every test, so each is loaded only if the teacher's code has its word.
_PLUGINS_BY_WORD = {
    "logging": "log",
    "legacypath": "dir",
    "tmpdir": "tmp",
    "recwarn": "warn",
    "warnings": "warn",
}
_LONGEST = 2000
_REPORT, _SPARE_FILES = 3, itertools.cycle((4, 5))
_seal = hashlib.sha256()


def _report(event, key="", *texts):
    fields = (text[:_LONGEST].replace("\x1e", " ").replace("\x1f", " ") for text in (*texts, "", "", "")[:3])
    record = "\x1f".join([event, key, repr(time.process_time()), *fields]).encode(errors="replace")
    _seal.update(record)
    os.write(_REPORT, _seal.hexdigest()[:32].encode() + record + b"\x1e")


def _spare_file(**_options):
    """For `capfd`, since a run may have no folder to write in."""
    stream = open(os.dup(next(_SPARE_FILES)), "r+b", buffering=0)  # noqa: SIM115
    stream.truncate(stream.seek(0))
    return stream


class Loader(judge_loader.Loader):
    own_input = builtins.input

    def is_for_scripts(self):
        """A test that supplies the input wants the module to run as it is written."""
        return builtins.input is not Loader.own_input or not type(sys.stdin).__module__.startswith("_pytest")


def _plugin(wanted, modules, helpers, texts):
    class Plugin:
        def __init__(self):
            self.keys, self.failure, self.output = {}, None, ""

        def cause(self, error):
            while isinstance(error, pytest.Collector.CollectError) and error.__cause__:
                error = error.__cause__
            if name := judge_trouble.missing_name(error, modules):
                return "missing", name
            if isinstance(error, (AssertionError, pytest.fail.Exception)):
                return "failed", str(error).strip() or type(error).__name__
            return "memory" if isinstance(
                error, MemoryError
            ) else "crashed", f"{type(error).__name__}: {error}"

        @pytest.hookimpl(tryfirst=True)
        def pytest_load_initial_conftests(self):
            _seal.update(os.pread(_REPORT, 100, 0))
            os.ftruncate(_REPORT, 0)
            _report("ready")
            pytest.register_assert_rewrite(*helpers)

        def pytest_exception_interact(self, call, report):
            if report.when == "collect":
                event, text = self.cause(call.excinfo.value)
                _report(event, report.nodeid.removeprefix("."), text)

        def pytest_collection_modifyitems(self, items):
            """A case is known by its place, since its id may come from the student's values."""
            counts = {}
            for item in items:
                function = "::".join(
                    [*item.nodeid.split("::")[:1], item.nodeid.partition("::")[2].split("[")[0]]
                )
                counts[function] = counts.get(function, 0) + 1
                self.keys[item] = f"{function}#{counts[function]}"
            if not wanted:
                for item in items:
                    if not _is_switched_off(item):
                        _report(
                            "found",
                            self.keys[item],
                            item.nodeid.partition("::")[2],
                            _case(item) + _source(item),
                            _marks(item),
                        )
            items[:] = [item for item in items if self.keys[item] in wanted]
            judge_trouble.Missing.lenient = False

        @pytest.hookimpl(wrapper=True)
        def pytest_runtest_protocol(self, item):
            self.failure, self.output = _missing_in(item), ""
            pytest_guards.noted.clear()
            pytest_differences.compared.clear()
            _report("started", self.keys[item])
            outcome = yield
            event, text, details = _outcome(item, self.failure)
            _report(event, self.keys[item], text, details, self.output)
            return outcome

        def pytest_assertrepr_compare(self, op, left, right):
            pytest_differences.compared[:] = (left, right, "") if op == "==" else ()

        @pytest.hookimpl(wrapper=True, tryfirst=True)
        def pytest_runtest_makereport(self, item, call):
            report = yield
            self.output = report.capstdout
            if not (report.passed or self.failure):
                cause = self.cause(call.excinfo.value) if call.excinfo else ("failed", "")
                if call.excinfo and cause[0] in ("failed", "crashed"):
                    cause = _in_detail(item, call.excinfo.value, *cause, texts)
                self.failure = ("skipped", "", "") if report.skipped else (*cause, report.longreprtext)
            return report

    return Plugin()


def _in_detail(item, error, event, text, texts):
    """With the values that were unequal, and those of unittest's `subTest`."""
    values = getattr(getattr(getattr(item, "instance", None), "_subtest", None), "params", {})
    case = ", ".join(f"{name}={saferepr(value, 80)}" for name, value in values.items())
    case = case and f" ({case})"
    parameters = item.callspec.params if hasattr(item, "callspec") else {}
    if event == "failed" and (fields := pytest_differences.described(error, texts, parameters)):
        return "unequal", ("\x1d".join(fields) + case)
    return event, text.partition("\n")[0][:200] + case if case else text


def _outcome(item, failure):
    event, text, details = failure or ("passed", "", "")
    if failure and judge_trouble.passed_over:
        places = (
            f"{file}:{line}: {why or 'input()'}" for (file, line), why in judge_trouble.passed_over.items()
        )
        details = "\n".join([*places, details])
    score, weight = mark_of(item, "score"), mark_of(item, "weight")
    if pytest_guards.noted and (score or not failure):
        return *pytest_guards.noted[0], ""
    if failure and (instead := mark_of(item, "hide_errors")):
        event, text, details = "failed", str(instead), ""
    is_scored = score is not None and event in ("passed", "failed", "unequal", "crashed")
    if is_scored and score != (0 if failure else weight):
        return "scored", f"{float(score)} {float(weight)}", details or text
    return event, text, details


def _marks(item):
    weight = mark_of(item, "weight")
    return f"{'' if weight is None else weight} {mark_of(item, 'visibility') or ''}"


def _is_switched_off(item):
    """An entry of Gradescope's leaderboard is no test there either."""
    from _pytest.skipping import evaluate_skip_marks, evaluate_xfail_marks

    flags = "__unittest_skip__", "__unittest_expecting_failure__"
    owners = getattr(item, "function", None), getattr(item, "cls", None)
    by_unittest = any(getattr(owner, flag, False) for owner in owners for flag in flags)
    by_pytest = evaluate_skip_marks(item) or evaluate_xfail_marks(item)
    return by_unittest or by_pytest or mark_of(item, "leaderboard_column")


def _case(item):
    """Its own parameters, as comments. An address would differ from run to run."""
    import re

    values = item.callspec.params if hasattr(item, "callspec") else {}
    shown = {name: re.sub(r" at 0x\w+|\n", "", repr(value)) for name, value in values.items()}
    return "".join(f"# {name} = {text[:400]}{text[400:] and '…'}\n" for name, text in shown.items())


def _source(item):
    """Without its decorators, which may hold the other cases."""
    import ast
    import inspect
    import textwrap

    try:
        source = textwrap.dedent(inspect.getsource(item.function))
        return "".join(source.splitlines(keepends=True)[ast.parse(source).body[0].lineno - 1 :])
    except (AttributeError, OSError, SyntaxError, TypeError):
        return ""


def _missing_in(item):
    """A test may pass without using what it names, as `assert callable(f)` does."""
    code = getattr(getattr(item, "function", None), "__code__", None)
    values = [item.function.__globals__.get(name) for name in code.co_names] if code else []
    values += item.callspec.params.values() if hasattr(item, "callspec") else []
    missing = [value for value in values if type(value) is judge_trouble.Missing]
    return ("missing", missing[0].judge_name, "") if missing else None


def run_tests(own_files, imported, files, teachers, rewritten):
    wanted = set(sys.stdin.read().split("\n")) - {""}
    own = os.getcwd()
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"

    gc.freeze()  # collecting would copy every page that a fork shares
    judge_trouble.Missing.lenient = True
    options = ["-qq", "--no-header", "--no-summary", "--capture=sys", "--tb=short"]
    options += ["--continue-on-collection-errors"]
    options += ["-c", os.devnull, "--rootdir", own, "--confcutdir", own]
    texts = {name: Path(name).read_bytes() for name in teachers}
    whole = b"".join(texts.values())
    text = whole.lower()
    unused = [name for name, word in _PLUGINS_BY_WORD.items() if word.encode() not in text]
    options += [f"-pno:{name}" for name in (*_UNUSED_PLUGINS, *unused)]
    options += [] if "tmpdir" in unused else ["--basetemp", own + "/.tmp"]
    _pytest.capture.TemporaryFile = _spare_file
    pytest_shortcuts.use_rewritten(Path(rewritten).read_bytes())
    if b"gradescope_utils" in text:
        install_gradescope()
    sys.path.append(own)  # last, so that no module of a student's is taken for one that pytest needs
    modules = Loader(own_files, imported).files
    pytest_guards.expect(modules, [*(Path(name).stem for name in teachers), "_ANY" * (b"ANY" in whole)])
    helpers = [name for name in teachers if name not in files and b"assert" in texts[name]]
    helpers = {each for name in helpers for each in (name[:-3].replace("/", "."), Path(name).stem)}
    needed = {key.partition("::")[0] for key in wanted} or files
    plugin = _plugin(wanted, modules, helpers, {f"{own}/{name}": texts[name] for name in texts})
    pytest.main([*options, *(name for name in files if name in needed)], [plugin])
    os._exit(0)  # a thread that the student's code left must not hold up the end

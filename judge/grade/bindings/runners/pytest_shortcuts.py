"""Runs inside the sandbox: spares each run the work of pytest's that is the same for every student."""

import _imp
import ast
import contextlib
import marshal
import sys
import warnings
from pathlib import Path

from _pytest.assertion import rewrite
from _pytest.fixtures import FixtureManager, getfixturemarker


def print_rewritten():
    """For a folder that holds only the teacher's code. What fails or warns is left for each run to meet."""
    warnings.simplefilter("error")
    by_source = {}
    for path in Path().rglob("*.py"):
        with contextlib.suppress(Exception):
            tree = ast.parse(source := path.read_bytes())
            rewrite.rewrite_asserts(tree, source, str(path))
            by_source[source] = marshal.dumps(compile(tree, path, "exec", dont_inherit=True))
    sys.stdout.buffer.write(marshal.dumps(by_source))


def use_rewritten(printed):
    by_source = marshal.loads(printed) if printed else {}

    def read(path, *_):
        if code := by_source.get(path.read_bytes()):
            _imp._fix_co_filename(code := marshal.loads(code), str(path))
        return code

    rewrite._read_pyc = read


def search_once_for_fixtures(plugins):
    """Most of pytest's own modules have none."""
    bare = {id(each) for each in plugins if not any(map(getfixturemarker, vars(each).values()))}
    search = FixtureManager.parsefactories

    def parsefactories(self, *arguments, **keywords):
        if id(arguments[0] if arguments else keywords.get("holder")) not in bare:
            search(self, *arguments, **keywords)

    FixtureManager.parsefactories = parsefactories

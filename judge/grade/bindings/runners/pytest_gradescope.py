"""Runs inside the sandbox: stands in for the package gradescope_utils."""

import functools
import os
import sys


def _marking(mark, default=None):
    def decorator(value=default, *_others):
        def marked(test):
            setattr(test, mark, value)
            return test

        return marked

    return decorator


def _handing(keyword, mark, result):
    """The test is given a function under `keyword`, whose argument is kept as `result`."""

    def decorator(value, *_others, **_keywords):
        def handed(test):
            @functools.wraps(test)
            def run(*arguments, **keywords):
                return test(*arguments, **keywords, **{keyword: functools.partial(setattr, run, result)})

            return _marking(mark)(value)(run)

        return handed

    return decorator


def _check_submitted_files(paths, base=""):
    """An empty file stands in for a module that was not handed in."""
    return [path for path in paths if not (os.path.isfile(path) and os.path.getsize(path))]


_MODULES = {
    "gradescope_utils": {},
    "gradescope_utils.autograder_utils": {},
    "gradescope_utils.autograder_utils.files": {"check_submitted_files": _check_submitted_files},
    "gradescope_utils.autograder_utils.decorators": {
        **{name: _marking(f"__{name}__") for name in ("weight", "visibility", "number", "tags")},
        "hide_errors": _marking("__hide_errors__", "Test failed"),
        "partial_credit": _handing("set_score", "__weight__", "__score__"),
        "leaderboard": _handing("set_leaderboard_value", "__leaderboard_column__", "__leaderboard_value__"),
    },
    "gradescope_utils.autograder_utils.json_test_runner": {"JSONTestRunner": None},  # only for a `main`
}


def install():
    for name, content in _MODULES.items():
        module = sys.modules[name] = type(sys)(name)
        vars(module).update(content, __path__=[])
        package, _, own = name.rpartition(".")
        if package:
            setattr(sys.modules[package], own, module)


def mark_of(item, name):
    return getattr(getattr(item, "function", None), f"__{name}__", None)

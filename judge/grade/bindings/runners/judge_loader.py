"""Runs inside the sandbox: loads a student's modules so that what they do at the top level does no harm.

It is loaded anew for each test, so what is seldom needed lies in judge_trouble.py.
"""

import posix
import sys


class Loader:
    """`asking` has, for each of the student's files, the lines of the statements that ask for input.
    `imported` has, for each file of `hand_in`, the names that the teacher's code imports from it."""

    def __init__(self, asking, imported):
        self.asking, self.imported, self.home = asking, imported, posix.getcwd() + "/"
        self.files = {file[:-3].replace("/", "."): file for file in asking if "__init__" not in file}
        self.streams = []
        for file in imported:
            sys.modules.pop(file[:-3], None)
        sys.meta_path.insert(0, self)

    def is_for_scripts(self):
        return False

    def find_spec(self, name, path, target=None):
        if name in self.files and not target and not self.is_for_scripts():
            spec = type(sys.__spec__)(name, self, origin=self.home + self.files[name])
            spec.has_location = True
            return spec
        return None

    def get_code(self, name):
        with open(self.home + self.files[name], "rb") as stream:
            return compile(stream.read(), stream.name, "exec")

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        file, done = self.files[module.__name__], 0
        kept = [posix.dup(0), posix.dup(1), posix.open("/dev/null", posix.O_RDWR)]
        try:
            posix.dup2(kept[2], 0), posix.dup2(kept[2], 1)
            try:
                if not self.asking[file]:
                    exec(self.get_code(module.__name__), vars(module))
                    done = None
            except BaseException as error:
                done = __import__("judge_trouble").line_that_failed(error, self.home + file)
            if done is not None:
                __import__("judge_trouble").run_rest(module, done, self.asking[file])
        finally:
            self.streams += sys.stdin, sys.stdout, sys.stderr  # a wrapper that is freed closes what it wraps
            for stream in sys.stdout, sys.__stdout__:  # the module may have wrapped, detached or closed it
                try:  # noqa: SIM105 (importing contextlib would slow every test)
                    stream.flush()
                except (AttributeError, ValueError):
                    pass
            posix.dup2(kept[0], 0), posix.dup2(kept[1], 1)
            for descriptor in kept:
                posix.close(descriptor)
        for name in self.imported.get(file, ()):
            if name not in vars(module):
                vars(module)[name] = __import__("judge_trouble").Missing(name)

    def run(self, code, file, shares_names):
        try:
            module = sys.modules["__main__"] = type(sys)("__main__")
            for own in self.imported:
                __import__(name := own[:-3].replace("/", "."))
                if shares_names:
                    vars(module).update(filter(_is_shared, vars(sys.modules[name]).items()))
                    if name.encode() + b"." in code:
                        vars(module).setdefault(name, sys.modules[name])
            module.__file__ = file
            exec(compile(code, file, "exec"), vars(module))
        except SystemExit:
            raise
        except BaseException as error:
            __import__("judge_trouble").end_with(error, self.files)


def _is_shared(item):
    """Not a variable such as `list` or `sum`, where the call means Python's own."""
    return item[0][:2] != "__" and (callable(item[1]) or item[0] not in __builtins__)


def run_call(asking, imported, finished):
    Loader(asking, imported).run(sys.stdin.buffer.read(), "<call>", True)
    sys.judge_exit_code = finished  # lets a warm fork end quickly
    sys.exit(finished)


def run_driver(asking, imported, driver):
    sys.argv[0] = driver
    with open(driver, "rb") as stream:
        Loader(asking, imported).run(stream.read(), posix.getcwd() + "/" + driver, False)

"""Runs inside the sandbox: loads a student's modules so that what they do at the top level does no harm.

It is loaded anew for each test, so what is seldom needed lies in judge_trouble.py.
"""

import posix
import sys


class Loader:
    """`imported` has, for each file of `hand_in`, the names that the teacher's code imports from it."""

    def __init__(self, own_files, imported, mark=""):
        self.imported, self.mark, self.home = imported, mark, posix.getcwd() + "/"
        self.files = {file[:-3].replace("/", "."): file for file in own_files if "__init__" not in file}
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
            code = stream.read()
        if b"except" in code:
            code = __import__("judge_trouble").watched(code, stream.name, "@caught")
        return compile(code, stream.name, "exec")

    def create_module(self, spec):
        return None

    def exec_module(self, module):
        """The input cannot be read meanwhile, so a statement that asks fails."""
        file, code, line = self.files[module.__name__], self.get_code(module.__name__), None
        kept = [posix.dup(0), posix.dup(1), posix.open("/dev/null", posix.O_WRONLY)]
        outer, __builtins__["@caught"] = __builtins__.get("@caught", int), _raise_if_asked
        try:
            posix.dup2(kept[2], 0), posix.dup2(kept[2], 1)
            try:
                exec(code, vars(module))
            except BaseException as error:
                line = __import__("judge_trouble").pass_over(error, module, file, self.tell)
            if line:
                __import__("judge_trouble").run_rest(module, file, line, self.tell)
        finally:
            __builtins__["@caught"] = outer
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

    def tell(self, event):
        """In the form that judge/grade/bindings/marks.py reads."""
        if self.mark:
            posix.write(2, f"{self.mark}{event}\n".encode(errors="replace"))

    def run(self, code, file, teachers, printer, shared=None):
        """A call also sees the student's names. Of Python's own, only those in `shared` may be replaced."""
        module = sys.modules["__main__"] = type(sys)("__main__")
        try:
            own = [own[:-3].replace("/", ".") for own in self.imported]
            for name in own:
                __import__(name)
            self.tell("L")
            if shared is not None:
                for name in own:
                    vars(module).update(
                        each for each in vars(sys.modules[name]).items() if _is_shared(*each, shared)
                    )
                    if name.encode() + b"." in code:
                        vars(module).setdefault(name, sys.modules[name])
            if printer:
                vars(module).setdefault("print", printer)
            module.__file__ = file
            if any(word in code for word in (b"except", b"==", b"!=", b" in ")):
                code = __import__("judge_trouble").guarded(code, file, self.files, teachers)
            exec(compile(code, file, "exec"), vars(module))
        except SystemExit as error:
            if __import__("judge_trouble").is_raised_in(error, self.files):
                raise
            self.end()
            raise
        except BaseException as error:
            __import__("judge_trouble").end_with(error, self.files)
        self.end()

    def end(self):
        for _, kind in getattr(sys.modules.get("judge_equality"), "noted", ())[:1]:
            self.tell("W" + kind)
        self.tell("E")


def _raise_if_asked():
    """Or a loop that asks again after any error would never end."""
    if __import__("judge_trouble").asks(sys.exc_info()[1]):
        raise


def _is_shared(name, value, shared):
    return name[:2] != "__" and (name not in __builtins__ or (callable(value) and name in shared))


def run_call(own_files, imported, mark, teachers, shared):
    printer = __import__("judge_values").printer(mark)
    Loader(own_files, imported, mark).run(sys.stdin.buffer.read(), "<call>", teachers, printer, shared)


def run_driver(own_files, imported, mark, teachers, driver, is_marked):
    printer = is_marked and __import__("judge_values").printer(mark, 500_000)
    sys.argv[0] = driver
    with open(driver, "rb") as stream:
        Loader(own_files, imported, mark).run(stream.read(), posix.getcwd() + "/" + driver, teachers, printer)

"""Runs inside the sandbox: for a module whose top level fails or asks for input, and for a missing name."""

import _ast
import sys

_DEFINITIONS = (_ast.Import, _ast.ImportFrom, _ast.FunctionDef, _ast.AsyncFunctionDef, _ast.ClassDef)
_FUTURE_ANNOTATIONS = 0x1000000


class MissingName(BaseException):
    """Not an Exception, so that no test which expects an error is satisfied by it."""


class Missing:
    """Stands for a name that the teacher's code imports and the student's lacks, until it is used."""

    lenient = False  # while tests are collected, when they may build their parameters

    def __init__(self, name):
        self.judge_name = name

    def use(self, *arguments, **keywords):
        if Missing.lenient:
            return self
        raise MissingName(self.judge_name)

    def __getattr__(self, name):
        if name.startswith(("_", "pytest")):
            raise AttributeError(name)
        return self.use()

    def __eq__(self, other):
        return self.use() is other

    def __repr__(self):
        return self.judge_name

    def __bool__(self):
        return bool(self.use() is self)

    __hash__ = object.__hash__
    __call__ = __getitem__ = __lt__ = __gt__ = __le__ = __ge__ = __add__ = __sub__ = __mul__ = use
    __radd__ = __rsub__ = __rmul__ = __instancecheck__ = __subclasscheck__ = use


def _steps(error):
    step = error.__traceback__
    while step:
        yield step
        step = step.tb_next


def line_that_failed(error, path):
    lines = [step.tb_lineno for step in _steps(error) if step.tb_frame.f_code.co_filename == path]
    if not lines or isinstance(error, (MemoryError, ImportError)):
        raise error
    return lines[0]


def run_rest(module, failed_line, asking):
    """Statement by statement, passing over any that fails and defines nothing."""
    with open(module.__file__, "rb") as stream:
        statements = compile(stream.read(), module.__file__, "exec", _ast.PyCF_ONLY_AST).body
    for statement in statements:
        defines = isinstance(statement, _DEFINITIONS)
        is_due = statement.lineno > failed_line or (defines and statement.end_lineno >= failed_line)
        if is_due and statement.lineno not in asking:
            flags = _FUTURE_ANNOTATIONS if type(vars(module).get("annotations")).__name__ == "_Feature" else 0
            try:
                exec(compile(_ast.Module([statement], []), module.__file__, "exec", flags), vars(module))
            except BaseException:
                if defines:
                    raise


def missing_name(error, modules):
    """What the teacher's code looked for in the student's `modules`, in vain."""
    if isinstance(error, MissingName):
        return str(error)
    steps = list(_steps(error))
    if not steps or steps[-1].tb_frame.f_globals.get("__name__") in modules:
        return ""
    if isinstance(error, AttributeError):
        owner = getattr(error, "obj", None)
        home = owner.__name__ if isinstance(owner, type(sys)) else getattr(owner, "__module__", "")
        return error.name if home in modules else ""
    return (getattr(error, "name", "") or "") if type(error) is NameError else ""


def end_with(error, modules):
    name = missing_name(error, modules)
    if name:
        print("MissingName:", name, file=sys.stderr)
    else:
        shown = None
        for step in reversed(list(_steps(error))):
            if not step.tb_frame.f_globals.get("__name__", "").startswith(("judge_", "_frozen", "importlib")):
                step.tb_next, shown = shown, step
        sys.__excepthook__(type(error), error.with_traceback(shown), shown)
    sys.exit(1)

"""Runs inside the sandbox: for a module whose top level fails or asks for input, and for a missing name."""

import _ast
import sys

_BROAD = ("BaseException", "Exception", "OSError", "IOError")
_FUTURE_ANNOTATIONS = 0x1000000
_BAD_DESCRIPTOR = 9
_MOST_TOLD = 5

passed_over = {}  # by file and line, the error; nothing for a statement that asked for input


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


def asks(error):
    """pytest has an input of its own, which cannot be read either."""
    return isinstance(error, OSError) and (
        error.errno == _BAD_DESCRIPTOR or "reading from stdin" in str(error)
    )


def is_raised_in(error, modules):
    return any(step.tb_frame.f_globals.get("__name__") in modules for step in _steps(error))


def watched(code, file, watcher):
    """The tree, in which each handler that takes any error begins with a call of that built-in."""
    tree = compile(code, file, "exec", _ast.PyCF_ONLY_AST)
    waiting = [tree]
    for node in waiting:
        for field in "body", "orelse", "finalbody", "handlers", "cases":
            waiting += getattr(node, field, ())
        if isinstance(node, _ast.ExceptHandler):
            kinds = getattr(node.type, "elts", [node.type])
            if not node.type or any(getattr(kind, "id", "") in _BROAD for kind in kinds):
                at = {"lineno": node.lineno, "col_offset": node.col_offset}
                call = _ast.Call(_ast.Name(watcher, _ast.Load(), **at), [], [], **at)
                node.body.insert(0, _ast.Expr(call, **at))
    return tree


def guarded(code, file, modules, teachers):
    """The teacher's, in which neither a missing name nor an object that equals everything can pass."""
    import judge_equality

    def raise_if_missing():
        if (name := missing_name(sys.exc_info()[1], modules)) and name[0] != "_":
            raise MissingName(name)

    __builtins__["@missed"] = raise_if_missing
    judge_equality.teachers.update(teachers)
    return judge_equality.guarded(watched(code, file, "@missed"))


def pass_over(error, module, file, tell):
    """Notes the line of the module's top level at which the error arose, and returns it."""
    top = module.__file__, "<module>"
    lines = [
        s.tb_lineno
        for s in _steps(error)
        if (s.tb_frame.f_code.co_filename, s.tb_frame.f_code.co_name) == top
    ]
    if not lines or isinstance(error, (MemoryError, SyntaxError)):
        raise error
    if len(passed_over) < _MOST_TOLD and (file, lines[-1]) not in passed_over:
        why = "" if asks(error) else f"{type(error).__name__}: {error}".partition("\n")[0][:200]
        passed_over[file, lines[-1]] = why
        tell(f"P{file}\t{lines[-1]}\t{why}")
    return lines[-1]


def run_rest(module, file, failed_line, tell):
    """Statement by statement, passing over any that asks or fails."""
    with open(module.__file__, "rb") as stream:
        statements = watched(stream.read(), module.__file__, "@caught").body
    flags = _FUTURE_ANNOTATIONS if type(vars(module).get("annotations")).__name__ == "_Feature" else 0
    for statement in statements:
        if isinstance(
            statement, (_ast.Import, _ast.ImportFrom)
        ):  # a name that fails must not cost the others
            names = statement.names if statement.end_lineno >= failed_line else []
            parts = [type(statement)(**{**vars(statement), "names": [name]}) for name in names]
        else:
            start = min(each.lineno for each in (statement, *getattr(statement, "decorator_list", ())))
            parts = [statement] if start > failed_line else []
        for part in parts:
            try:
                exec(compile(_ast.Module([part], []), module.__file__, "exec", flags), vars(module))
            except BaseException as error:
                pass_over(error, module, file, tell)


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

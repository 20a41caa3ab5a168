"""Ends a fork without taking the interpreter apart, where the program could not tell.

Taking it apart writes to nearly every page that the fork shares, which costs more than a light test does.
"""

import _thread
import _weakref
import atexit
import gc
import posix
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable
    from types import FrameType

# With these, a program can leave work for the very end, or hide objects from the look below.
_ACTING_LATE = ("_ctypes", "gc")
_RETURN = (lambda: None).__code__.co_code[-2]  # the instruction


class Ending:
    """The first exit handler to be registered, and so the last to run."""

    def __init__(self, command: "FrameType", before_tidying: "Callable[[], None]") -> None:
        self._before_tidying = before_tidying
        self._stdout, self._stderr = sys.stdout, sys.stderr
        atexit.register(self._end, command)

    def note_start(self) -> None:
        """Call it after a full collection. Until the next but the smallest, all newer objects are young."""
        self._collections = gc.get_stats()[1:]

    def _end(self, command: "FrameType") -> None:
        has_returned = command.f_code.co_code[command.f_lasti] == _RETURN
        try:
            if has_returned and self._nothing_is_left_to_run():
                self._stdout.flush()
                self._stderr.flush()
                posix._exit(0)
        except Exception:
            pass  # Python meets the same trouble, and reports it in its own way
        self._before_tidying()

    def _nothing_is_left_to_run(self) -> bool:
        if sys.stdout is not self._stdout or sys.stderr is not self._stderr:
            return False
        if _thread._count() or not sys.modules.keys().isdisjoint(_ACTING_LATE):
            return False
        if gc.get_stats()[1:] != self._collections:
            return False
        young = gc.get_objects(0) + gc.get_objects(1)
        kinds = {*map(type, young), *(thing for thing in young if issubclass(type(thing), type))}
        return not any(map(_has_finaliser, kinds)) and not any(map(_calls_back, young))


def _has_finaliser(kind: type) -> bool:
    """As files and generators have. A proxy may have a callback."""
    return kind in (_weakref.ProxyType, _weakref.CallableProxyType) or any(
        "__del__" in vars(base) for base in kind.__mro__
    )


def _calls_back(thing: object) -> bool:
    """Abstract classes keep weak references, whose callback only tidies their caches."""
    if not issubclass(type(thing), _weakref.ref):
        return False
    callback = thing.__callback__  # type: ignore[attr-defined]
    return callback is not None and callback.__name__ != "_destroy"

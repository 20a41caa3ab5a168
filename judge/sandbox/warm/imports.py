"""Standard modules that are imported before the fork, and kept out of sight until a program imports them.

It imports only what every Python has loaded already, so that it sees all other imports happen.
"""

import _frozen_importlib as importlib
import posix
import sys

TYPE_CHECKING = False
if TYPE_CHECKING:
    from importlib.machinery import ModuleSpec
    from types import ModuleType
    from typing import Any

_machinery: "Any" = importlib


class Preloaded:
    """Python locks a module's name just before it looks in `sys.modules` for the last time. The modules are
    put there at that moment, so no frame of ours is ever in a traceback or counts towards recursion."""

    def __init__(self) -> None:
        self._fresh = set(sys.modules)
        self._library = [folder for folder in sys.path if folder]
        self._finders = sys.meta_path[:]
        self._brings: dict[str, dict[str, ModuleType]] = {}  # what a first import adds to sys.modules
        self._loading: list[str] = []
        self._late: set[str] = set()  # submodules that their packages do not import
        self._shown: set[str] = set()
        self._lock, self._load = _machinery._ModuleLockManager, _machinery._load_unlocked
        _machinery._ModuleLockManager, _machinery._load_unlocked = self._lock_while_loading, self._record

    def load(self, names: "tuple[str, ...]") -> None:
        """Imports these as well, and then hides all that a fresh start would not have."""
        for name in names:
            __import__(name)
        self._hide()
        for name, brought in self._brings.items():
            package, _, attribute = name.rpartition(".")
            if package in self._brings and name not in self._brings[package]:
                self._brings[name] = {**self._brings[package], **brought}
                self._late.add(name)
                delattr(self._brings[package][package], attribute)
        self._top_names = {name.partition(".")[0] for name in self._brings}
        _machinery._ModuleLockManager, _machinery._load_unlocked = self._lock_in_program, self._load

    def forget(self) -> None:
        """From now on, every import is an ordinary one."""
        _machinery._ModuleLockManager, self._brings = self._lock, {}

    def _hide(self) -> "dict[str, ModuleType]":
        names = [name for name in sys.modules if name not in self._fresh and name not in self._loading]
        return {name: sys.modules.pop(name) for name in names}

    def _record(self, spec: "ModuleSpec") -> "Any":
        """Loads a module as if it were the first, to learn what it brings."""
        if self._loading and self._loading[0].startswith("judge_"):
            return self._load(spec)  # what one of the judge's own modules brings is only ever shown whole
        package = spec.name.rpartition(".")[0]
        earlier = self._hide()
        if package in earlier:
            sys.modules.update({**self._brings.get(package, {}), package: earlier[package]})
        self._loading.append(spec.name)
        try:
            return self._load(spec)
        finally:
            self._loading.pop()
            brought = self._hide()
            if spec.name in brought:
                self._brings[spec.name] = brought
            sys.modules.update({**earlier, **brought})

    def _lock_while_loading(self, name: str) -> "Any":
        sys.modules.update(self._brings.get(name, {}))
        return self._lock(name)

    def _lock_in_program(self, name: str) -> "Any":
        if (brought := self._brings.get(name)) and name not in sys.modules:
            if self._would_be_found(brought):
                self._show({name: module for name, module in brought.items() if name not in self._shown})
            else:
                self.forget()
        return self._lock(name)

    def _would_be_found(self, modules: "dict[str, ModuleType]") -> bool:
        """Not so if the program has a module of the same name, or has changed how imports work."""
        for name, module in modules.items():
            if sys.modules.get(name, self) is not (module if name in self._shown else self):
                return False
        try:
            start = sys.path.index(self._library[0])
            own = {name.partition(".")[0] for folder in sys.path[:start] for name in _listed(folder)}
        except (OSError, ValueError, TypeError):
            return False
        is_intact = sys.path[start : start + len(self._library)] == self._library
        return is_intact and sys.meta_path == self._finders and own.isdisjoint(self._top_names)

    def _show(self, modules: "dict[str, ModuleType]") -> None:
        if "random" in modules:
            modules["random"].seed()
        if "threading" in modules and hasattr(main := modules["threading"].main_thread(), "_native_id"):
            main._native_id = posix.getpid()
        sys.modules.update(modules)
        self._shown.update(modules)
        for name in self._late.intersection(modules):
            package, _, attribute = name.rpartition(".")
            setattr(sys.modules[package], attribute, modules[name])


def _listed(folder: str) -> "list[str]":
    """What could be imported from it, which `numbers.txt` could not."""
    names = posix.listdir(folder or ".")
    return [name for name in names if "." not in name or name.endswith((".py", ".pyc", ".so"))]

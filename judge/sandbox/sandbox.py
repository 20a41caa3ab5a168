"""The boxes of one grading session, and the temporary folder that holds them."""

import os
import shutil
import sys
import sysconfig
import tempfile
import threading
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from judge.sandbox.box import Box
from judge.sandbox.profiles import SYSTEM_PATHS, Profile
from judge.sandbox.walls import WALLS, View, Wall, advice, fault
from judge.support import paths
from judge.support.cache import cache_folder
from judge.support.errors import CannotJudge
from judge.support.messages import Message, joined

_BOXES_A_THREAD = 10
_STAGE_PREFIX = "judge-boxes-"


class Sandbox:
    """Each thread has its own boxes."""

    def __init__(
        self, hidden: Iterable[Path] = (), walls: Iterable[Wall] = WALLS, *, shows_packages: bool = False
    ) -> None:
        """`hidden` stay out of reach even if they lie among the system's or a toolchain's files."""
        if sys.platform != "linux":
            raise CannotJudge(
                "grading needs Linux for its sandbox; docs/sandbox.md has the steps for WSL2 on "
                "Windows and for a virtual machine on macOS"
            )
        faults = {wall: fault(wall) for wall in walls}
        self.walls = frozenset(wall for wall, why in faults.items() if not why)
        if not self.walls:
            raise CannotJudge(
                "no sandbox works here, so nothing was run. One of these is enough. {}",
                joined([*(Message("{}: {}", wall, why) for wall, why in faults.items()), advice()]),
            )
        libraries = sysconfig.get_path("purelib", vars={"base": sys.base_prefix})
        self._hidden: tuple[Path, ...] = (paths.PACKAGE, paths.bundled("problems"), cache_folder(), *hidden)
        self._hidden += () if shows_packages else (Path(libraries),)
        _sweep_abandoned_stages()
        self._stage, self._stage_lock = _new_stage()
        self.shared = self._stage / "shared"  # what every compile may read
        self.shared.mkdir()
        self._own = threading.local()
        self._boxes: set[Box] = set()
        self._lock = threading.Lock()
        self._closed = False

    def box(
        self, role: str, profile: Profile, reads: tuple[Path, ...] = (), hidden: tuple[Path, ...] = ()
    ) -> Box:
        """This thread's box for the purpose, which sees the system's libraries and `reads`."""
        recent: dict[object, Box] = self._own.__dict__.setdefault("recent", {})
        key = role, profile, reads, hidden
        recent[key] = box = recent.pop(key, None) or self.new_box(profile, reads, hidden)
        if len(recent) > _BOXES_A_THREAD:
            oldest = recent.pop(next(iter(recent)))
            oldest.close()
            with self._lock:
                self._boxes.discard(oldest)
        return box

    def stop(self) -> None:
        """Ends every run at once, whichever thread waits for it, and lets no other start."""
        with self._lock:
            self._closed = True
            boxes, self._boxes = self._boxes, set()
        for box in boxes:
            box.close()

    def close(self) -> None:
        """Call it once no thread uses a box any more."""
        self.stop()
        shutil.rmtree(self._stage, ignore_errors=True)
        os.close(self._stage_lock)

    def new_box(self, profile: Profile, reads: tuple[Path, ...], hidden: tuple[Path, ...]) -> Box:
        """One that belongs to no thread, and lasts until it or the sandbox is closed."""
        with self._lock:
            if self._closed:
                raise CannotJudge("grading was stopped")
            folder = Path(tempfile.mkdtemp(prefix="box-", dir=self._stage))
            view = View(profile, folder, (*map(Path, SYSTEM_PATHS), *reads), self._hidden + hidden)
            box = Box(view, self.walls)
            self._boxes.add(box)
        return box


def _locked(folder: Path) -> int:
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY | os.O_DIRECTORY | os.O_NOFOLLOW)
    try:
        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except OSError:
        os.close(descriptor)
        raise
    return descriptor


def _new_stage() -> tuple[Path, int]:
    """A private folder, locked for as long as this process lives. It takes its name once it is locked."""
    unnamed = Path(tempfile.mkdtemp(prefix="judge-")).resolve()
    lock = _locked(unnamed)
    return unnamed.rename(unnamed.with_name(unnamed.name.replace("judge-", _STAGE_PREFIX, 1))), lock


def _sweep_abandoned_stages() -> None:
    """Removes what a killed judge left."""
    for stage in Path(tempfile.gettempdir()).glob(_STAGE_PREFIX + "*"):
        with suppress(OSError):
            lock = _locked(stage)
            if os.fstat(lock).st_uid == os.getuid():
                shutil.rmtree(stage, ignore_errors=True)
            os.close(lock)

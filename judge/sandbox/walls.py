"""The two file walls, Landlock and bubblewrap, both made from one View."""

import ctypes
import os
import shutil
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import Literal

from judge.model import Record
from judge.sandbox.profiles import Profile
from judge.support.messages import NOTHING, Message, outside

Wall = Literal["landlock", "bubblewrap"]
WALLS: tuple[Wall, ...] = ("landlock", "bubblewrap")
_OWN_PROC = Path("/proc/self")


class View(Record, frozen=True):
    """All of the file system that a box may reach."""

    profile: Profile
    folder: Path
    reads: tuple[Path, ...]
    hidden: tuple[Path, ...]  # out of reach even where they lie inside `reads`

    @property
    def own_files(self) -> list[str]:
        """Those of `reads` that are in /proc/self, and so are other files for each run."""
        return [path.name for path in self.reads if path.parent == _OWN_PROC]

    @property
    def fixed_reads(self) -> tuple[Path, ...]:
        return tuple(path for path in self.reads if path.parent != _OWN_PROC)


@cache
def fault(wall: Wall) -> Message:
    """Why the wall cannot go up on this machine; empty if it can."""
    if wall == "landlock":
        if _landlock_version() > 0:
            return NOTHING
        return Message("this kernel has no Landlock (Linux 5.13 or later does)")
    if not shutil.which("bwrap"):
        return Message("not installed: sudo apt install bubblewrap")
    trial = subprocess.run(
        [*_bubblewrap(), "--ro-bind", "/", "/", "--proc", "/proc", shutil.which("true") or "/bin/true"],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        text=True,
    )
    return (outside(trial.stderr.strip()) or Message("bwrap failed")) if trial.returncode else NOTHING


def advice() -> Message:
    """For a machine where neither wall goes up."""
    if os.path.exists("/.dockerenv"):
        return Message(
            "in Docker, bubblewrap also needs `docker run {}`; for gVisor, see docs/sandbox.md",
            " ".join(f"--security-opt {each}=unconfined" for each in ("seccomp", "apparmor", "systempaths")),
        )
    return Message("in a container or under gVisor, see docs/sandbox.md; a Linux virtual machine will do")


def _outermost(paths: tuple[Path, ...]) -> list[Path]:
    """Where the paths really lie, leaving out those that are absent or inside another."""
    real = {path.resolve() for path in paths if os.path.exists(path)}
    return sorted(path for path in real if real.isdisjoint(path.parents))


def _holes(view: View, roots: list[Path]) -> list[Path]:
    real = (path.resolve() for path in view.hidden)
    return _outermost(tuple(path for path in real if not set(roots).isdisjoint(path.parents)))


# Landlock

_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR, _TRUNCATE = 1, 2, 4, 8, 1 << 14
_REMOVE_DIR, _REMOVE_FILE, _MAKE_DIR, _MAKE_FILE, _MOVE = 1 << 4, 1 << 5, 1 << 7, 1 << 8, 1 << 13
_READ = _EXECUTE | _READ_FILE
_WRITE = _WRITE_FILE | _TRUNCATE | _REMOVE_DIR | _REMOVE_FILE | _MAKE_DIR | _MAKE_FILE | _MOVE


def _landlock_version() -> int:
    return int(ctypes.CDLL(None).syscall(444, None, 0, 1))


def landlock_rules(view: View) -> tuple[int, list[tuple[str, int]]]:
    """The rights that this kernel can withhold, and those granted beneath each path."""
    handled = (1 << {1: 13, 2: 14}.get(_landlock_version(), 15)) - 1
    roots = _outermost(view.fixed_reads)
    holes = _holes(view, roots)
    rules = [rule for root in roots for rule in _readable(root, holes)]
    rules += [(device, _READ_FILE) for device in view.profile.devices]
    rules.append((os.devnull, _WRITE_FILE))
    rules.append((str(view.folder), _READ | _READ_DIR | (_WRITE if view.profile.writes else 0)))
    return handled, rules


def _readable(path: Path, holes: list[Path]) -> Iterator[tuple[str, int]]:
    """Landlock can only grant, so a folder with a hole in it is granted child by child."""
    if not any(hole.is_relative_to(path) for hole in holes):
        yield str(path), (_READ | _READ_DIR) if path.is_dir() else _READ
    elif path not in holes:
        yield str(path), _READ_DIR
        for child in path.iterdir():
            if not child.is_symlink():
                yield from _readable(child, holes)


# bubblewrap


def _bubblewrap() -> list[str]:
    return [shutil.which("bwrap") or "bwrap", "--unshare-all", "--as-pid-1", "--cap-drop", "ALL"]


def bubblewrap_command(view: View, launcher: Path) -> list[str]:
    """The command to put before the launcher's. The `launcher`'s folder may lie in a hidden one."""
    roots = _outermost(view.fixed_reads)
    holes = _holes(view, roots)
    command = _bubblewrap()
    for root in roots:
        command += ["--ro-bind", str(root), str(root)]
    linked = [path for path in view.fixed_reads if os.path.exists(path) and path.resolve() != path]
    for link in sorted(set(linked)):
        if {*roots, *linked}.isdisjoint(link.parents):
            command += ["--symlink", str(link.resolve()), str(link)]
    for hole in holes:
        command += ["--tmpfs", str(hole)] if hole.is_dir() else ["--ro-bind", os.devnull, str(hole)]
    command += ["--ro-bind", str(launcher), str(launcher)]
    command += ["--bind" if view.profile.writes else "--ro-bind", str(view.folder), str(view.folder)]
    for device in view.profile.devices:
        command += ["--dev-bind", device, device]
    command += ["--dir", "/dev/shm", "--proc", "/proc", "--symlink", "/proc/self/fd", "/dev/fd"]
    for number, name in enumerate(["stdin", "stdout", "stderr"]):
        command += ["--symlink", f"/proc/self/fd/{number}", f"/dev/{name}"]
    for mount in *filter(Path.is_dir, holes), "/proc", "/":
        command += ["--remount-ro", str(mount)]
    return command

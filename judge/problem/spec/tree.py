"""A package's files, listed once and known to lie inside it."""

import atexit
import os
import shutil
from pathlib import Path

from judge.support.errors import InputError

MAX_FILES = 500_000
MAX_DEPTH = 24

# By name, in order. A folder is a Tree; a file is None.
Tree = dict[str, "Tree | None"]


def is_clutter(name: str) -> bool:
    return name.startswith(".") or name in ("__MACOSX", "__pycache__")


def is_note(name: str) -> bool:
    """A file that lies among programs but is not one."""
    return name.lower().startswith("readme") or name.endswith((".md", ".txt", ".yaml"))


def scan(root: Path) -> Tree:
    count = 0

    def scan_folder(folder: str, depth: int) -> Tree:
        nonlocal count
        if depth > MAX_DEPTH:
            raise InputError(
                "{}: folders are nested more than {} deep, or links form a loop", folder, MAX_DEPTH
            )
        tree: Tree = {}
        with os.scandir(folder) as entries:
            for entry in entries:
                if entry.is_symlink():
                    check_link(Path(entry.path), root)
                if is_clutter(entry.name) or entry.name.startswith("-"):
                    continue
                count += 1
                if count > MAX_FILES:
                    raise InputError("{}: more than {} files", root, f"{MAX_FILES:,}")
                if not (entry.is_file() or entry.is_dir()):
                    raise InputError("{}: not a file or a folder, nor a link to one", entry.path)
                tree[entry.name] = scan_folder(entry.path, depth + 1) if entry.is_dir() else None
        return {name: tree[name] for name in sorted(tree)}

    return scan_folder(str(root), 0)


def private_folder() -> Path:
    """One that only this user can enter, and that is removed when the process ends."""
    import tempfile

    folder = Path(tempfile.mkdtemp(prefix="judge-problem-")).resolve()
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    return folder


def check_link(link: Path, root: Path, shown: Path | None = None) -> None:
    if not Path(os.path.realpath(link)).is_relative_to(root):
        raise InputError("{}: a link that leads out of the problem's folder", shown or link)


def subtree(tree: Tree, *names: str) -> Tree:
    """Empty where there is no such folder."""
    for name in names:
        tree = tree.get(name) or {}
    return tree


def files_in(tree: Tree, folder: Path) -> list[Path]:
    return [
        file
        for name, inner in tree.items()
        for file in ([folder / name] if inner is None else files_in(inner, folder / name))
    ]

"""Sets aside what an operating system, an editor or a build tool left among a person's files."""

from collections.abc import Callable, Sequence

from judge.support.archives.member import ArchiveMember
from judge.support.filenames import Parts, is_ignored

# Only these, since students also save their own files in and around a virtual environment.
_ENVIRONMENT = ("pyvenv.cfg", "bin", "scripts", "lib", "lib64", "include", "share", "etc")


def without_clutter(
    members: Sequence[ArchiveMember], is_work: Callable[[str], bool] = lambda name: False
) -> tuple[list[ArchiveMember], list[Parts]]:
    """The other members, and the outermost path of each piece of clutter.

    Of folders, only the empty ones stay, and one that holds nothing but clutter counts as empty.
    `is_work` tells by its name a file that a student saved in one of a virtual environment's folders.
    """
    environments = {member.parts[:-1] for member in members if member.parts[-1] == "pyvenv.cfg"}

    def is_environment(folder: Parts) -> bool:
        return folder in environments or folder[-1:] == ("venv",)

    def clutter_in(parts: Parts) -> Parts:
        for depth, name in enumerate(parts):
            is_installed = name.lower() in _ENVIRONMENT and is_environment(parts[:depth])
            if is_ignored(name) or (is_installed and not (len(parts) == depth + 2 and is_work(parts[-1]))):
                return parts[: depth + 1]
        return ()

    files, clutter, folders = [], set(), set()
    for member in members:
        if path := clutter_in(member.parts):
            clutter.add(path)
            folders.add(path[:-1])
        elif member.type == "folder":
            folders.add(member.parts)
        else:
            files.append(member)
    folders = {folder[:-1] if is_environment(folder) else folder for folder in folders}
    filled: set[Parts] = {()}
    for path in (*folders, *((*file.parts, "") for file in files)):
        while (path := path[:-1]) not in filled:
            filled.add(path)
    return [*files, *(ArchiveMember("", "folder", parts=parts) for parts in folders - filled)], sorted(
        clutter
    )

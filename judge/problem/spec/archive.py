"""A packed problem, unpacked into a private folder that lasts as long as the process."""

from pathlib import Path

from judge.problem.spec.tree import MAX_DEPTH, MAX_FILES, check_link, is_clutter, private_folder
from judge.support.archives import ArchiveMember, Quota, open_path
from judge.support.errors import InputError
from judge.support.text import decode, printable

MAX_BYTES = 4 << 30
_MAX_LINK = 4096


def unpack(file: Path) -> Path:
    """The folder of the problem itself: the archive's one top folder, or else one named as the archive is."""
    folder = private_folder() / (file.stem.strip(".") or "problem")
    with open_path(file, Quota(MAX_FILES, MAX_BYTES)) as members:
        if sum(member.size for member in members) > MAX_BYTES:
            raise InputError("{}: unpacks to more than {} GB", file, MAX_BYTES >> 30)
        try:
            _extract(members, folder, file)
        except OSError as error:
            if not error.strerror:
                raise  # the archive is damaged
            raise InputError("{}: cannot be unpacked: {}", file, error.strerror) from None
    top = [path for path in folder.iterdir() if not is_clutter(path.name)]
    return top[0] if len(top) == 1 and top[0].is_dir() and top[0].name != "data" else folder


def _extract(members: list[ArchiveMember], folder: Path, file: Path) -> None:
    folder.mkdir()
    links = {}
    for member in members:
        path, name = folder.joinpath(*member.parts), printable("/".join(member.parts))
        if len(member.parts) > MAX_DEPTH:
            raise InputError("{}: folders are nested more than {} deep", file, MAX_DEPTH)
        if member.type == "folder":
            continue
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            raise InputError("{}: the entry {} appears twice", file, repr(name))
        if member.type == "file":
            with path.open("wb") as target:
                target.writelines(member.pieces())
            if member.is_executable:
                path.chmod(0o755)
        elif 0 < member.size <= _MAX_LINK:
            links[path] = decode(member.read())
        else:
            raise InputError("{}: {} cannot be read", file, name)
    # Links come last, when every folder already exists, so that nothing is ever written through one.
    for path, destination in links.items():
        path.symlink_to(destination)
    for path in links:
        check_link(path, folder, file / path.relative_to(folder))

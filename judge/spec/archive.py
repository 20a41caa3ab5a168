"""A zipped problem, unpacked into a private folder that lasts as long as the process."""

import lzma
import shutil
import stat
import zipfile
import zlib
from pathlib import Path, PureWindowsPath

from judge.errors import InputError
from judge.spec.tree import MAX_DEPTH, MAX_FILES, check_link, is_clutter, private_folder
from judge.text import decode

MAX_BYTES = 4 << 30
_UTF8_NAME = 0x800
_DAMAGE = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, RuntimeError, ValueError, OSError)


def unpack(file: Path) -> Path:
    """The folder of the problem itself: the archive's one top folder, or else one named as the archive is."""
    folder = private_folder() / (file.stem.strip(".") or "problem")
    try:
        folder.mkdir()
        with zipfile.ZipFile(file) as archive:
            _extract(archive, folder)
    except InputError as error:
        raise InputError(str(error).replace(str(folder), str(file))) from None
    except _DAMAGE as error:
        cause = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
        raise InputError("{}: cannot be unpacked: {}", file, cause) from None
    top = [path for path in folder.iterdir() if not is_clutter(path.name)]
    return top[0] if len(top) == 1 and top[0].is_dir() and top[0].name != "data" else folder


def _extract(archive: zipfile.ZipFile, folder: Path) -> None:
    members = archive.infolist()
    if len(members) > MAX_FILES:
        raise InputError("{}: more than {} files", folder, f"{MAX_FILES:,}")
    if sum(member.file_size for member in members) > MAX_BYTES:
        raise InputError("{}: unpacks to more than {} GB", folder, MAX_BYTES >> 30)
    if any(member.flag_bits & 1 for member in members):
        raise InputError("{}: protected by a password", folder)
    links = {}
    for member, name in zip(members, _names(members), strict=True):
        relative = PureWindowsPath(name)  # reads either kind of slash, and knows a drive when it sees one
        if relative.anchor or ".." in relative.parts:
            raise InputError("{}: the entry {} leads out of the archive", folder, repr(name))
        if len(relative.parts) > MAX_DEPTH:
            raise InputError("{}: folders are nested more than {} deep", folder, MAX_DEPTH)
        if name.endswith(("/", "\\")):
            continue
        path, mode = folder.joinpath(*relative.parts), member.external_attr >> 16
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists():
            raise InputError("{}: the entry {} appears twice", folder, repr(name))
        with archive.open(member) as source:
            if stat.S_ISLNK(mode):
                links[path] = decode(source.read(4096))
                continue
            with path.open("wb") as target:
                shutil.copyfileobj(source, target)
        if mode & stat.S_IXUSR:
            path.chmod(0o755)
    # Links come last, when every folder already exists, so that nothing is ever written through one.
    for path, destination in links.items():
        path.symlink_to(destination)
    for path in links:
        check_link(path, folder)


def _names(members: list[zipfile.ZipInfo]) -> list[str]:
    """Names of unstated encoding are decoded together, as one short name says too little."""
    unstated = [m.orig_filename.encode("cp437") for m in members if not m.flag_bits & _UTF8_NAME]
    decoded = decode(b"\n".join(unstated)).split("\n") if unstated else []
    if len(decoded) != len(unstated):
        raise ValueError("a file's name holds a line break")
    names = iter(decoded)
    return [m.orig_filename if m.flag_bits & _UTF8_NAME else next(names) for m in members]

"""Reads folders and archives, for downloads, programs and problems alike."""

from judge.archives.clutter import without_clutter
from judge.archives.member import ArchiveError, Member, NoLibrary, Quota, TooLarge, Unsafe, Unsupported
from judge.archives.opening import DAMAGE, open_archive, open_path

__all__ = [
    "DAMAGE",
    "ArchiveError",
    "Member",
    "NoLibrary",
    "Quota",
    "TooLarge",
    "Unsafe",
    "Unsupported",
    "open_archive",
    "open_path",
    "without_clutter",
]

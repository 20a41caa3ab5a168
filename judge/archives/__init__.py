"""Reads folders and archives, for downloads, programs and problems alike."""

from judge.archives.clutter import without_clutter
from judge.archives.member import ArchiveError, ArchiveMember, Quota, TooLarge
from judge.archives.opening import DAMAGE, open_archive, open_path

__all__ = [
    "DAMAGE",
    "ArchiveError",
    "ArchiveMember",
    "Quota",
    "TooLarge",
    "open_archive",
    "open_path",
    "without_clutter",
]

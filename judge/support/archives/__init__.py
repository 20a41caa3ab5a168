"""Reads folders and archives, for downloads, programs and problems alike."""

from judge.support.archives.clutter import without_clutter
from judge.support.archives.member import ArchiveError, ArchiveMember, Quota, TooLarge
from judge.support.archives.opening import DAMAGE, open_archive, open_path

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

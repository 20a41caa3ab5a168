"""Reads folders and archives, for downloads, programs and problems alike."""

from judge.archives.members import DAMAGE, ArchiveError, Member, archive_members, folder_members, open_members

__all__ = ["DAMAGE", "ArchiveError", "Member", "archive_members", "folder_members", "open_members"]

"""The pictures and files that a statement refers to. Only those in the problem's folder are read."""

import base64
import os
import re
from html import escape
from pathlib import Path
from urllib.parse import quote, unquote

from judge.problem.statement.cleaning import WEB_ADDRESS, cleaned, self_contained
from judge.problem.statement.finding import StatementFile, is_within
from judge.support.files import read_data

ATTACHMENTS = "attachments"
_PUBLIC_FOLDERS = (ATTACHMENTS, "additional_file")
# By content, so that no other file can be passed off as a picture.
_PICTURES = {
    "png": rb"\x89PNG",
    "jpeg": rb"\xff\xd8\xff",
    "gif": rb"GIF8",
    "webp": rb"RIFF....WEBP",
    "svg+xml": rb"(?:\xef\xbb\xbf)?\s*<.{0,2000}?(?<=<)svg\b",
}
_SUFFIXES = ("", ".png", ".jpg", ".jpeg", ".svg", ".pdf")  # LaTeX lets a name leave it out
_ABSENT = "absent:"


class Addresses:
    def __init__(self, file: StatementFile, picture_bytes: int) -> None:
        self._file = file
        self._room = picture_bytes
        self.attachments: dict[str, Path] = {}  # by their names beside the page
        self.unshown: list[str] = []
        self.dead_links: list[str] = []

    def resolved(self, html: str) -> str:
        """Clean HTML with its pictures inside it. A picture that cannot be is named in its place."""
        return re.sub(
            rf'<img(?: \w+="[^"]*")*? src="{_ABSENT}(\d+)"(?: \w+="[^"]*")*>',
            lambda match: self._stand_in(self.unshown[int(match[1])]),
            cleaned(
                html, lambda tag, to: (self._picture if tag == "img" else self._link)(to), self.dead_links
            ),
        )

    def _picture(self, address: str) -> str:
        embedded = self_contained("img", address) or ""
        if not embedded and (path := self._path(address)) and path.stat().st_size <= self._room:
            content = read_data(path)
            if kind := next(
                (kind for kind, start in _PICTURES.items() if re.match(start, content, re.S)), ""
            ):
                embedded = f"data:image/{kind};base64,{base64.b64encode(content).decode()}"
        if embedded and len(embedded) <= self._room:
            self._room -= len(embedded)
            return embedded
        self.unshown.append(address[:20] if address.startswith("data:") else address)
        return f"{_ABSENT}{len(self.unshown) - 1}"

    def _stand_in(self, address: str) -> str:
        name = escape(unquote(address).removeprefix("file://"))
        link = self._link(address)
        shown = f'<a href="{escape(link)}" rel="noopener noreferrer">{name}</a>' if link else name
        return f'<span class="absent">{shown}</span>'

    def _link(self, address: str) -> str | None:
        """A link brings only a PDF or a file meant for students into the handout, never a test."""
        if WEB_ADDRESS.match(address):
            return address
        if not (path := self._path(address)):
            return None
        inner = path.relative_to(self._file.home)
        is_public = inner.parts[0] in _PUBLIC_FOLDERS
        if not (is_public or read_data(path, 5) == b"%PDF-"):
            return None
        name = Path(ATTACHMENTS, *inner.parts[is_public:]).as_posix()
        self.attachments[name] = path
        return quote(os.fsencode(name))

    def _path(self, address: str) -> Path | None:
        name, home = unquote(re.split("[?#]", address)[0]), self._file.home
        start = home / "additional_file" if name.startswith("file://") else self._file.path.parent
        paths = (start / (name.removeprefix("file://") + suffix) for suffix in _SUFFIXES)
        return next((path.resolve() for path in paths if is_within(path, home)), None)

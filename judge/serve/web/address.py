"""Where the server listens, and the names by which it may be reached."""

import socket
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlsplit

from judge.support.errors import InputError


class Listening(NamedTuple):
    host: str
    port: int
    url: str = ""
    certificate: Path | None = None
    key: Path | None = None
    plain_http: bool = False

    def require_safe(self) -> None:
        if bool(self.certificate) != bool(self.key):
            raise InputError("--certificate and --key go together")
        if self.url and not _is_address(self.url):
            raise InputError("--url {}: not an address such as https://example.edu/judge/", self.url)
        is_private = self.certificate or self.url.startswith("https://") or _is_loopback(self.host)
        if not (is_private or self.plain_http):
            raise InputError(
                "--host {} would send passwords in the clear. Give --certificate and --key, or the https "
                "--url of a proxy, or --plain-http on a network that you trust",
                self.host,
            )


class Address:
    def __init__(self, listening: Listening, port: int) -> None:
        host = socket.gethostname() if listening.host in ("0.0.0.0", "::") else listening.host
        own = f"http{'s' * bool(listening.certificate)}://{f'[{host}]' if ':' in host else host}:{port}"
        self.url = (listening.url or own).rstrip("/") + "/"
        parts = urlsplit(self.url)
        self.base = parts.path  # with a slash at either end
        self.is_secure = parts.scheme == "https"
        self.cookie = f"judge-{port}"  # a browser shares cookies between a host's ports
        self._place = _without_usual_port(parts.netloc.lower())
        self._name = parts.hostname or ""
        self._is_local = _is_loopback(listening.host)

    def knows(self, host: str) -> bool:
        """Any other name may be a stranger's, pointed at this machine."""
        with suppress(ValueError):
            name = urlsplit(f"//{host}").hostname or ""
            own = (self._name, f"{self._name}.local") + (
                () if self._is_local else (socket.gethostname().lower(),)
            )
            return name in own or _is_loopback(name) or bool(ip_address(name))
        return False

    def is_own_origin(self, origin: str, host: str) -> bool:
        return origin.partition("://")[2].lower() in (self._place, _without_usual_port(host.lower()))


def _without_usual_port(place: str) -> str:
    return place.removesuffix(":80").removesuffix(":443")


def _is_address(url: str) -> bool:
    with suppress(ValueError):
        parts = urlsplit(url)
        is_plain = url.isascii() and not any(sign in url for sign in "?#@%; \"'<>")
        return parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0 and is_plain
    return False


def _is_loopback(host: str) -> bool:
    with suppress(ValueError):
        return ip_address(host).is_loopback
    return host == "localhost" or host.endswith(".localhost")

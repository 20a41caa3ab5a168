"""Reaching a Dask scheduler. Dask runs whatever it is sent, so nothing plain leaves the machine."""

import ipaddress
import re
import ssl
from typing import TYPE_CHECKING
from urllib.parse import urlsplit

from judge.support.errors import CannotJudge, InputError

if TYPE_CHECKING:
    from distributed import Client

_CONNECT_S = 15


def is_safe(address: str) -> bool:
    """Whether it uses TLS, or is this machine's own. No name is looked up: a look-up can be steered."""
    try:
        parts = urlsplit(address if "://" in address else f"tcp://{address}")
        if parts.scheme == "tcp":
            return parts.hostname == "localhost" or ipaddress.ip_address(parts.hostname or "").is_loopback
    except ValueError:
        return False
    return parts.scheme == "tls"


def connect(address: str) -> "Client":
    if not re.search(r":\d{1,5}/?$", address):
        raise InputError("--cluster {}: an address ends in its port, as tls://HOST:8786 does", address)
    if not is_safe(address):
        raise InputError(
            "--cluster {}: a plain connection is allowed only to loopback; use tls://HOST:PORT "
            "with certificates on both sides, as in docs/sandbox.md",
            address,
        )
    try:
        from distributed import Client, Security
    except ImportError as error:
        raise CannotJudge(
            "--cluster needs Dask: install the judge with its extra, as '.[cluster]'"
        ) from error
    security = None
    if address.startswith("tls://"):
        security = Security(require_encryption=True)
        files = security.get_tls_config_for_role("client")
        if not (files["ca_file"] and files["cert"]):
            raise InputError(
                "--cluster {}: Dask's configuration names no CA file or no client certificate; "
                "docs/sandbox.md shows how to set them",
                address,
            )
    try:
        return Client(
            address, timeout=_CONNECT_S, security=security, set_as_default=False, direct_to_workers=False
        )
    except (OSError, ValueError, ssl.SSLError) as error:
        cause = f" ({error.__cause__})" if error.__cause__ else ""
        raise CannotJudge("--cluster {}: {}{}", address, error, cause) from error

"""Who is asking: the file's owner, a visitor, or a page that reached us by DNS rebinding.

Behind a proxy every request comes from this machine, so only a token can tell the owner.
"""

import hashlib
import hmac
import ipaddress
import os
import re
import secrets
from collections.abc import Mapping
from functools import lru_cache

from letterbase.db.errors import InputError
from letterbase.server.settings import Settings, is_loopback

TOKEN_VARIABLE = "LETTERBASE_TOKEN"


def new_token() -> str:
    """The one in the environment, where no child process will find it, or else a fresh one."""
    token = os.environ.pop(TOKEN_VARIABLE, "") or secrets.token_urlsafe(24)
    if not re.fullmatch(r"[A-Za-z0-9._~+/=-]{16,}", token):
        raise InputError(f"{TOKEN_VARIABLE} needs 16 or more characters: letters, digits or any of ._~+/=-")
    return token


def digest_of(token: bytes) -> str:
    return hashlib.sha256(token).hexdigest()


def is_owner(settings: Settings, headers: Mapping[bytes, bytes]) -> bool:
    """Whether the request has the token, or needs none."""
    scheme, _, token = headers.get(b"authorization", b"").partition(b" ")
    if scheme.lower() == b"bearer" and hmac.compare_digest(digest_of(token.strip()), settings.token_digest):
        return True
    return settings.allow_sql and _is_known(settings, _name_and_port(headers.get(b"host", b""))[0])


def is_rebound(settings: Settings, headers: Mapping[bytes, bytes], our_port: int) -> bool:
    """Whether a browser was led straight to our loopback port by a stranger's name.

    A browser names the port that it connects to. So what a proxy passes on names the proxy's port, or none.
    """
    name, port = _name_and_port(headers.get(b"host", b""))
    return settings.on_loopback and port == our_port and not _is_known(settings, name)


def _is_known(settings: Settings, name: str) -> bool:
    return _needs_no_dns(name) or name in settings.hosts


@lru_cache(maxsize=16)
def _needs_no_dns(name: str) -> bool:
    try:
        ipaddress.ip_address(name.strip("[]"))
    except ValueError:
        return is_loopback(name)
    return True


@lru_cache(maxsize=16)
def _name_and_port(host: bytes) -> tuple[str, int]:
    name, port = re.split(r":(?=[0-9]{1,5}\Z)|\Z", host.decode("latin-1").lower(), maxsplit=1)
    return name.removesuffix("."), int(port or 80)

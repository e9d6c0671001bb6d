"""How a server is set up, and its limits."""

import ipaddress
from collections.abc import Iterable
from dataclasses import dataclass

from letterbase.db.location import PathArgument
from letterbase.query.defaults import SQL_SECONDS
from letterbase.query.first_use import ready_path

DEFAULT_ROWS = 1000
MAX_ROWS = 10_000
MAX_RESULT_BYTES = 5_000_000
MAX_BODY_BYTES = 1_000_000
MAX_SQL_LENGTH = 20_000
MAX_CIPHER_LENGTH = 10_000
SEARCH_SECONDS = 10.0
SQL_MEMORY = 768 << 20
SEARCH_MEMORY = 1536 << 20
WORKERS_A_POOL = 2
WAITING_A_POOL = 16


@dataclass(frozen=True)
class Settings:
    """`loopback_only` refuses requests whose Host is not this machine, which stops DNS rebinding."""

    path: str
    loopback_only: bool = True
    allow_sql: bool = True
    cors: tuple[str, ...] = ()
    sql_seconds: float = SQL_SECONDS

    @classmethod
    def for_host(
        cls,
        host: str,
        path: PathArgument = None,
        *,
        cors: Iterable[str] = (),
        allow_sql: bool = False,
        sql_seconds: float = SQL_SECONDS,
    ) -> "Settings":
        """The safe settings for an address: off loopback, SQL is answered only with `allow_sql`."""
        local = is_loopback(host)
        origins = tuple(origin.rstrip("/") for origin in cors)
        return cls(str(ready_path(path).absolute()), local, local or allow_sql, origins, sql_seconds)


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower().removesuffix(".") == "localhost"

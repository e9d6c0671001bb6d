"""How a server is set up, and its limits."""

import ipaddress
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from letterbase.db.errors import InputError
from letterbase.db.location import PathArgument
from letterbase.db.messages import option
from letterbase.db.text import quoted
from letterbase.query.defaults import SQL_SECONDS
from letterbase.query.first_use import ready_path

DEFAULT_ROWS = 1000
MAX_ROWS = 10_000
MAX_RESULT_BYTES = 5_000_000
# The whole result of a query, which the page keeps to count, sort, page and download.
MAX_WHOLE_ROWS = 1_000_000
MAX_WHOLE_BYTES = 100_000_000
MAX_BODY_BYTES = 1_000_000
MAX_SQL_LENGTH = 20_000
# Room for a crossword program's XML. What it holds has the limits of any puzzle.
MAX_CIPHER_LENGTH = 500_000
# A request that is no larger is cheap enough to try from memory on the event loop.
SMALL_REQUEST_BYTES = 2000
SENDING_SECONDS = 10.0
WAITING_SECONDS = 7.0
# Beside its queue's `seconds`, a request has this long for all else: to arrive, wait and start a worker.
SPARE_SECONDS = 9.0
SHUTDOWN_SECONDS = 3


class QueueLimits(NamedTuple):
    """With no `memory` the queue runs in threads. `overrun_status` says whose fault it is to pass a limit.

    Its processes load `model` before their limits apply, and since that is slow, they start with the server.
    """

    running: int
    waiting: int
    seconds: float = 10.0
    memory: int = 0
    overrun_status: int = 503
    model: str | None = None


@dataclass(frozen=True)
class Settings:
    """The owner is whoever has the token, which is kept only as `token_digest`. With `allow_sql` it is also
    anyone who calls the server by its address, as localhost, or by one of `hosts` (`server.access`).

    `model` is the language model that rescores ciphers. No request can name one.
    """

    path: str
    token_digest: str = ""
    on_loopback: bool = True
    hosts: tuple[str, ...] = ()
    allow_sql: bool = False
    no_sql: bool = False
    cors: tuple[str, ...] = ()
    sql_seconds: float = SQL_SECONDS
    model: str | None = None

    @property
    def queues(self) -> dict[str, QueueLimits]:
        return {
            "lookup": QueueLimits(running=4, waiting=200),
            "batch": QueueLimits(running=2, waiting=24, memory=1536 << 20),
            "search": QueueLimits(
                running=2, waiting=64, memory=1536 << 20, overrun_status=400, model=self.model
            ),
            "sql": QueueLimits(
                running=2, waiting=16, seconds=self.sql_seconds, memory=768 << 20, overrun_status=400
            ),
            # Most of its time goes to writing the rows out.
            "whole sql": QueueLimits(
                running=1, waiting=4, seconds=10 * self.sql_seconds, memory=1536 << 20, overrun_status=400
            ),
        }

    @classmethod
    def for_host(
        cls,
        host: str,
        path: PathArgument = None,
        *,
        hosts: Iterable[str] = (),
        cors: Iterable[str] = (),
        allow_sql: bool = False,
        no_sql: bool = False,
        sql_seconds: float = SQL_SECONDS,
        model: str | None = None,
    ) -> "Settings":
        """The settings for the command's options."""
        if allow_sql and no_sql:
            raise InputError(f"Choose one of {option('allow_sql', True)} and {option('no_sql', True)}.")
        return cls(
            str(ready_path(path).absolute()),
            on_loopback=is_loopback(host),
            hosts=(host.lower(), *map(_host_name, hosts)),
            allow_sql=allow_sql,
            no_sql=no_sql,
            cors=tuple(origin.rstrip("/") for origin in cors),
            sql_seconds=sql_seconds,
            model=model,
        )


def _host_name(name: str) -> str:
    if not re.fullmatch(r"[\w.-]+", name, re.ASCII):
        raise InputError(
            f"{option('allow_host')} takes a name in ASCII like puzzles.example, with no scheme or port, "
            f"and not {quoted(name)}."
        )
    return name.lower().removesuffix(".")


def is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host.lower().removesuffix(".") == "localhost"

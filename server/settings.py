"""How a server is set up, and its limits."""

import ipaddress
import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, NamedTuple

from letterbase.db.errors import InputError
from letterbase.db.messages import option
from letterbase.db.text import quoted
from letterbase.query.options import Option

DEFAULT_ROWS = 1000
MAX_ROWS = 10_000
MAX_RESULT_BYTES = 5_000_000
# The whole result of a query, which the page keeps to count, sort, page and download.
MAX_WHOLE_ROWS = 1_000_000
MAX_WHOLE_BYTES = 100_000_000
MAX_SQL_LENGTH = 20_000
MAX_BODY_BYTES = 1_000_000
# A request that is no larger is cheap enough to try from memory on the event loop.
SMALL_REQUEST_BYTES = 2000
SENDING_SECONDS = 10.0
WAITING_SECONDS = 7.0
# Beside its queue's `seconds`, a request has this long for all else: to arrive, wait and start a worker.
SPARE_SECONDS = 9.0
SHUTDOWN_SECONDS = 3
SQL_SECONDS = 2.0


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
    usual_rows: int = DEFAULT_ROWS
    most_rows: int = MAX_ROWS
    most_bytes: int = MAX_RESULT_BYTES
    # Room for a crossword program's XML. What it holds has the limits of any puzzle.
    longest_text: int = 500_000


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

    @cached_property
    def queues(self) -> dict[str, QueueLimits]:
        return {
            "lookup": QueueLimits(running=4, waiting=200),
            "batch": QueueLimits(running=2, waiting=24, memory=1536 << 20),
            "search": QueueLimits(
                running=2, waiting=64, memory=1536 << 20, overrun_status=400, model=self.model
            ),
            "sql": QueueLimits(
                running=2,
                waiting=16,
                seconds=self.sql_seconds,
                memory=768 << 20,
                overrun_status=400,
                longest_text=MAX_SQL_LENGTH,
            ),
            # Most of its time goes to writing the rows out.
            "whole sql": QueueLimits(
                running=1,
                waiting=4,
                seconds=10 * self.sql_seconds,
                memory=1536 << 20,
                overrun_status=400,
                usual_rows=MAX_WHOLE_ROWS,
                most_rows=MAX_WHOLE_ROWS,
                most_bytes=MAX_WHOLE_BYTES,
                longest_text=MAX_SQL_LENGTH,
            ),
        }


class ServerOptions(NamedTuple):
    """The options of `letterbase serve`."""

    host: Annotated[str, Option("The address to listen on.", "ADDRESS")] = "127.0.0.1"
    port: Annotated[int, Option("The port; 0 picks a free one.", "N", least=0, most=65535)] = 8000
    workers: Annotated[int, Option("How many server processes.", "N", least=1, most=256)] = 1
    cors: Annotated[str | Iterable[str], Option("Let pages of this origin call the API.", "ORIGIN")] = ()
    allow_host: Annotated[
        str | Iterable[str], Option("Trust this host name as localhost is trusted.", "NAME")
    ] = ()
    allow_sql: Annotated[bool, Option("Ask for no token: SQL and your own tables are open to all.")] = False
    no_sql: Annotated[bool, Option("Refuse SQL, even with the token.")] = False
    sql_seconds: Annotated[float, Option("The time limit of SQL.", "S", least=0.1, most=3600)] = SQL_SECONDS
    model: Annotated[
        str | None, Option("Rescore ciphers with this Hugging Face model or folder.", "NAME")
    ] = None

    def settings(self, path: str) -> Settings:
        if self.allow_sql and self.no_sql:
            raise InputError(f"Choose one of {option('allow_sql', True)} and {option('no_sql', True)}.")
        return Settings(
            path,
            on_loopback=is_loopback(self.host),
            hosts=(self.host.lower(), *map(_host_name, self.allow_host)),
            allow_sql=self.allow_sql,
            no_sql=self.no_sql,
            cors=tuple(origin.rstrip("/") for origin in self.cors),
            sql_seconds=self.sql_seconds,
            model=self.model,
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

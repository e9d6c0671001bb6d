"""A pool's process. Each message, to it or from it, is a line of JSON and then a body."""

import json
import os
import signal
import sys
import threading
import time
import traceback
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import IO, Any

from letterbase.db.errors import LetterbaseError
from letterbase.query import KnowledgeBase
from letterbase.server.replies import FAILED, Reply, error_reply, is_out_of_memory, reply_to
from letterbase.server.routes import SQL_QUEUES, Asked, Route, all_routes
from letterbase.server.settings import QueueLimits, Settings

_DUCKDB_SETTINGS: dict[str, str | int] = {"threads": 1, "memory_limit": "400MB"}
_SECONDS_BETWEEN_LOOKS = 0.5


def send(pipe: IO[bytes], head: Any, body: bytes = b"") -> None:
    pipe.write(b"%s\n%s" % (json.dumps([head, len(body)]).encode(), body))
    pipe.flush()


def receive(pipe: IO[bytes]) -> tuple[Any, bytes] | None:
    """`None` once the other end has closed."""
    if not (line := pipe.readline()).endswith(b"\n"):
        return None
    head, size = json.loads(line)
    return (head, body) if len(body := pipe.read(size)) == size else None


def past_memory(limits: QueueLimits) -> Reply:
    return error_reply(
        limits.overrun_status, "past_limit", "That needs more memory than a request may have. Narrow it."
    )


class _Jobs:
    def __init__(self, settings: Settings, limits: QueueLimits) -> None:
        self._settings, self._limits = settings, limits

    def answer(self, route: Route, asked: Asked) -> Reply:
        try:
            with self._file_for(route) as kb:
                return route.answer(kb, self._settings, asked)
        except Exception as error:
            if is_out_of_memory(error) or isinstance(error, RecursionError):
                return past_memory(self._limits)
            if isinstance(error, LetterbaseError):
                return reply_to(error)
            traceback.print_exc()
            return FAILED

    @contextmanager
    def _file_for(self, route: Route) -> Iterator[KnowledgeBase]:
        if route.runs_sql:
            # Opened anew each time, because a SELECT can leave state behind, as enable_logging() does.
            with self._open() as kb:
                yield kb
        else:
            with suppress(LetterbaseError):
                self._kept.refresh()
            yield self._kept

    @cached_property
    def _kept(self) -> KnowledgeBase:
        return self._open()

    def _open(self) -> KnowledgeBase:
        return KnowledgeBase(self._settings.path, settings=_DUCKDB_SETTINGS)


def confine(memory: int, parent: int) -> None:
    """Yield the processor to lookups, grow by at most `memory` bytes, and end with the process `parent`."""
    if sys.platform == "win32":
        from letterbase.server import confinement_windows

        confinement_windows.confine(memory, parent)
    else:
        import resource

        threading.Thread(target=_end_with, args=(parent,), daemon=True).start()
        os.nice(15)
        with suppress(OSError):
            memory += int(Path("/proc/self/statm").read_text().split()[0]) * resource.getpagesize()
        for limit, value in ((resource.RLIMIT_AS, memory), (resource.RLIMIT_CORE, 0)):
            # macOS refuses a cap on the address space, and a lower cap may be in force already.
            with suppress(ValueError):
                resource.setrlimit(limit, (value, value))


def _end_with(parent: int) -> None:
    while os.getppid() == parent:
        time.sleep(_SECONDS_BETWEEN_LOOKS)
    os._exit(1)


def main(queue: str, settings_json: str, parent: str) -> None:
    # A query can make DuckDB log to standard output, so the replies get a descriptor of their own.
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    settings, routes = Settings(**json.loads(settings_json)), all_routes()
    if queue not in SQL_QUEUES:
        import numpy  # noqa: F401 (loaded now, so that it counts against no job's limits)
    limits = settings.queues[queue]
    if limits.model is not None:
        from letterbase.query.ciphers.rescoring import load_model

        load_model(limits.model)
    with suppress(LetterbaseError):
        # An older file's copy may have to be made, which must count against no job's limits.
        KnowledgeBase(settings.path, settings=_DUCKDB_SETTINGS).close()
    confine(limits.memory, int(parent))
    jobs = _Jobs(settings, limits)
    send(replies, "started")
    while message := receive(sys.stdin.buffer):
        (name, query, *rest), body = message
        reply = jobs.answer(routes[name], Asked(query.encode("latin-1"), body, *rest))
        send(replies, [reply.status, reply.headers], reply.body)


if __name__ == "__main__":
    # A pipe breaks when the server has gone, and then there is nobody to tell.
    with suppress(OSError):
        main(*sys.argv[1:])
    os._exit(0)

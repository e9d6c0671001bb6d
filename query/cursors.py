"""The DuckDB connections to one open file, kept safe from other threads' `close` and from `fork`."""

import atexit
import os
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from weakref import WeakSet

import duckdb

from letterbase.db.connection import Connection, damaged, first_line, is_damage, new_cursor
from letterbase.db.errors import InputError, QueryError
from letterbase.db.text import not_text_error, printable
from letterbase.query.memory import ONLY_LOOKUPS

CLOSED = "This KnowledgeBase is closed. Open a new one."
_FORKED = "This query began before the process forked. Ask it again."
_MACRO_ERROR = "Invalid Input Error: "
_BATCH = 4096


class Cursors:
    """Call DuckDB only inside `with cursors`. Closing then leaves it to the last call under way to close."""

    def __init__(self, connection: Connection, path: Path) -> None:
        self.connection, self._path = connection, path
        self._made: WeakSet[Connection] = WeakSet()
        self._idle: list[Connection] = []
        self._lock = threading.RLock()
        self._calls = 0
        self._refusal: str | None = None
        _IN_THIS_PROCESS.add(self)

    def __enter__(self) -> None:
        ONLY_LOOKUPS.before_slow_work()
        with self._lock:
            if self._refusal:
                raise QueryError(self._refusal)
            self._calls += 1

    def __exit__(self, *exception: object) -> None:
        with self._lock:
            self._calls -= 1
            self._close_if_due()

    def new(self) -> Connection:
        """A connection that no other query shares."""
        with self:
            self._made.add(cursor := new_cursor(self.connection))
        return cursor

    @contextmanager
    def borrowed(self) -> Iterator[Connection]:
        with self:
            try:
                cursor = self._idle.pop()
            except IndexError:
                cursor = self.new()
            try:
                yield cursor
            finally:
                self._idle.append(cursor)

    def batched_rows(self, cursor: Connection) -> Iterator[tuple[Any, ...]]:
        while True:
            with self:
                batch = cursor.fetchmany(_BATCH)
            yield from batch
            if len(batch) < _BATCH:
                return

    @contextmanager
    def translating_errors(self, parameters: Iterable[Any]) -> Iterator[None]:
        """For the query layer's own SQL. An error that a macro raises becomes an `InputError`."""
        try:
            yield
        except (duckdb.Error, RuntimeError) as error:
            if not_text := not_text_error(parameters):
                raise not_text from error
            if isinstance(error, duckdb.Error) and is_damage(error):
                raise damaged(self._path) from error
            if _MACRO_ERROR in str(error):
                raise InputError(printable(str(error).partition(_MACRO_ERROR)[2].strip())) from error
            raise QueryError(printable(first_line(error))) from error

    def close(self) -> None:
        with self._lock:
            self._refusal = self._refusal or CLOSED
            self._close_if_due()

    def _close_if_due(self) -> None:
        if self._refusal == CLOSED and not self._calls:
            self.connection.close()

    def _abandon(self) -> None:
        self._lock, self._refusal = threading.RLock(), _FORKED
        _never_free([self.connection, *self._made])


_IN_THIS_PROCESS: WeakSet[Cursors] = WeakSet()


def _abandon_all() -> None:
    """A child has DuckDB's locks without its threads, so even freeing a connection would crash or hang it."""
    while _IN_THIS_PROCESS:
        _IN_THIS_PROCESS.pop()._abandon()
    # The SQLAlchemy dialect opens this one, and DuckDB frees it as Python ends.
    atexit.register(lambda: _never_free(duckdb.default_connection()))


def _never_free(connections: object) -> None:
    import ctypes

    ctypes.pythonapi.Py_IncRef(ctypes.py_object(connections))


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_abandon_all)

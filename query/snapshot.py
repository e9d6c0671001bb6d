"""One opened version of the file, and running queries on it from any thread."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import fields
from itertools import starmap
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import duckdb

from letterbase.db.connection import Connection, damaged, first_line, is_damage
from letterbase.db.errors import InputError, LetterbaseError, NotBuiltError, QueryError
from letterbase.db.text import examples, printable, quoted, sql_identifier
from letterbase.query.cursors import Cursors
from letterbase.query.memory import CopyT, Memory

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Parameters = Sequence[Any] | Mapping[str, Any]
RowT = TypeVar("RowT", bound="DataclassInstance")

_BATCH = 4096
_MACRO_ERROR = "Invalid Input Error: "


class Snapshot:
    """Runs the query layer's own SQL. An error that a macro raises becomes an `InputError`."""

    def __init__(self, connection: Connection, path: Path, version: str = "", memory: bool = False) -> None:
        self.cursors = Cursors(connection)
        self.path = path
        self.version = version
        self.memory = Memory(memory)
        self._by_name: dict[tuple[Any, str], dict[str, Any]] = {}

    def cursor(self) -> Connection:
        """A connection for a caller who has the knowledge base to itself."""
        return self.cursors.new()

    def fetch(self, sql: str, parameters: Parameters = ()) -> list[tuple[Any, ...]]:
        with self._translating(parameters), self.cursors.borrowed() as cursor:
            return cursor.execute(sql, parameters).fetchall()

    def arrays(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """The result as a numpy array for each column."""
        with self._translating(parameters), self.cursors.borrowed() as cursor:
            return list(cursor.execute(sql, parameters).fetchnumpy().values())

    def rows(self, row_type: type[RowT], source: str, parameters: Parameters = ()) -> list[RowT]:
        """`SELECT` the fields of `row_type` `FROM source`."""
        return list(starmap(row_type, self.fetch(self._select(row_type, source), parameters)))

    def stream(self, row_type: type[RowT], source: str, parameters: Parameters = ()) -> Iterator[RowT]:
        """Like `rows`, but a batch at a time."""
        with self._translating(parameters):
            with self.cursors:
                cursor = self.cursors.new().execute(self._select(row_type, source), parameters)
            yield from starmap(row_type, self.batched_rows(cursor))

    def batched_rows(self, cursor: Connection) -> Iterator[tuple[Any, ...]]:
        while True:
            with self.cursors:
                batch = cursor.fetchmany(_BATCH)
            yield from batch
            if len(batch) < _BATCH:
                return

    def named(self, row_type: type[RowT], table: str, name: str, next_step: str) -> RowT:
        """The row of a small table whose first column is `name`."""
        known: dict[str, RowT] = self._by_name.get((row_type, table)) or self._read_by_name(row_type, table)
        if name not in known:
            noun = fields(row_type)[0].name
            others = f"It has {examples(known, 8)}." if known else "It has none."
            raise NotBuiltError(f"The file has no {noun} {quoted(name)}. {others} {next_step}")
        return known[name]

    def take_over(self, older: "Snapshot") -> None:
        """Read now what an older version had at hand, so that the same questions still need no SQL."""
        for row_type, table in list(older._by_name):
            self._read_by_name(row_type, table)
        self.memory.take_over(self, older.memory)

    def _read_by_name(self, row_type: type[RowT], table: str) -> dict[str, RowT]:
        rows = self.rows(row_type, f"{table} ORDER BY 1")
        known = self._by_name[row_type, table] = {getattr(row, fields(row)[0].name): row for row in rows}
        return known

    def _select(self, row_type: type[RowT], source: str) -> str:
        return f"SELECT {', '.join(sql_identifier(each.name) for each in fields(row_type))} FROM {source}"

    @contextmanager
    def _translating(self, parameters: Parameters) -> Iterator[None]:
        try:
            yield
        except (duckdb.Error, RuntimeError) as error:
            raise self._translated(error, parameters) from error

    def _translated(self, error: Exception, parameters: Parameters) -> Exception:
        if not_text := not_text_error(parameters):
            return not_text
        if not isinstance(error, duckdb.Error):
            return QueryError(printable(first_line(error)))
        if is_damage(error):
            return damaged(self.path)
        if _MACRO_ERROR in str(error):
            return InputError(printable(str(error).partition(_MACRO_ERROR)[2].strip()))
        return QueryError(printable(first_line(error)))


class Subject:
    """The queries about one subject. They follow their knowledge base when it is refreshed."""

    def __init__(self, snapshot: Callable[[], Snapshot]) -> None:
        self._snapshot = snapshot

    def _copy(self, kind: type[CopyT], name: str, calls: int = 1) -> CopyT | None:
        snapshot = self._snapshot()
        return snapshot.memory.copy(snapshot, kind, name, calls)


def not_text_error(values: Iterable[Any]) -> LetterbaseError | None:
    """The error for an argument with undecodable bytes in it, which DuckDB refuses without saying why."""
    for value in values.values() if isinstance(values, Mapping) else values:
        if isinstance(value, list | tuple) and (error := not_text_error(value)):
            return error
        if isinstance(value, str) and value.encode(errors="ignore").decode() != value:
            return InputError(f"{quoted(value)} is not valid Unicode text.")
    return None


def check_page(limit: int | None, offset: int) -> None:
    if not (0 <= offset < 2**60 and 0 <= (limit or 0) < 2**60):
        raise InputError("A limit or an offset must be from 0 to 2^60.")


def page(limit: int | None, offset: int = 0) -> str:
    """A LIMIT clause. `None` is all rows."""
    check_page(limit, offset)
    return f"LIMIT {'ALL' if limit is None else int(limit)} OFFSET {int(offset)}"

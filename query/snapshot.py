"""One opened version of the file, and running queries on it from any thread."""

import threading
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import AbstractContextManager, contextmanager
from dataclasses import fields
from itertools import starmap
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeVar

from letterbase.db.errors import LetterbaseError, NotBuiltError
from letterbase.db.text import examples, quoted, sql_identifier
from letterbase.query.answers import Rows, Stream
from letterbase.query.memory import CopyT, Memory, RecentlySolved

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

    from letterbase.db.connection import Connection

Parameters = Sequence[Any] | Mapping[str, Any]
RowT = TypeVar("RowT", bound="DataclassInstance")
ErrorT = TypeVar("ErrorT", bound=LetterbaseError)


class Snapshot:
    """What a question is given. A draft's has no `version`."""

    def __init__(self, connection: "Connection", path: Path, version: str = "", memory: bool = False) -> None:
        from letterbase.query.cursors import Cursors

        self.cursors = Cursors(connection, path)
        self.path = path
        self.version = version
        # That of the file itself, where this reads a migrated copy.
        self.stored_format = 0
        self.memory = Memory(memory)
        self.solved = RecentlySolved()
        # The copies by the name that they were asked by, which is `None` for the usual one.
        self.at_hand: dict[tuple[type, str | None], Any] = {}
        self._by_name: dict[tuple[Any, str], dict[str, Any]] = {}

    def _snapshot(self) -> Self:
        """So one question can ask another."""
        return self

    def copy(self, kind: type[CopyT], name: str | None, calls: int = 1) -> CopyT | None:
        """The copy in memory, or `None` if SQL must answer. A batch counts as many `calls`."""
        if not (copy := self.at_hand.get((kind, name))):
            copy = self.memory.copy(self, kind, kind.usual_name(self) if name is None else name, calls)
            if copy:
                self.at_hand[kind, name] = copy
        return copy

    def fetch(self, sql: str, parameters: Parameters = ()) -> list[tuple[Any, ...]]:
        with self.cursors.translating_errors(parameters), self._cursor() as cursor:
            return cursor.execute(sql, parameters).fetchall()

    def arrays(self, sql: str, parameters: Parameters = ()) -> list[Any]:
        """The result as a numpy array for each column."""
        with self.cursors.translating_errors(parameters), self._cursor() as cursor:
            return list(cursor.execute(sql, parameters).fetchnumpy().values())

    def rows(self, row_type: type[RowT], source: str, parameters: Parameters = ()) -> Rows[RowT]:
        """`SELECT` the fields of `row_type` `FROM source`."""
        return Rows(row_type, starmap(row_type, self.fetch(_select(row_type, source), parameters)))

    def stream(self, row_type: type[RowT], source: str, parameters: Parameters = ()) -> Stream[RowT]:
        """Like `rows`, but a batch at a time."""

        def rows() -> Iterator[RowT]:
            with self.cursors.translating_errors(parameters):
                with self.cursors:
                    cursor = self.cursors.new().execute(_select(row_type, source), parameters)
                yield from starmap(row_type, self.cursors.batched_rows(cursor))

        return Stream(row_type, rows())

    def named(
        self, row_type: type[RowT], table: str, name: str | None, next_step: str, built_in: str = ""
    ) -> RowT:
        """The row of a small table whose first field is `name`. For `None`, the `built_in` or only one."""
        known: dict[str, RowT] = self._by_name.get((row_type, table)) or self._read_by_name(row_type, table)
        wanted, choose = name, ""
        if wanted is None:
            wanted, choose = next(iter(known)) if len(known) == 1 else built_in, ", so name one"
        if wanted not in known:
            noun = fields(row_type)[0].name
            others = f"It has {examples(known, 8)}{choose}." if known else "It has none."
            raise NotBuiltError(f"The file has no {noun} {quoted(wanted)}. {others} {next_step}", field=noun)
        return known[wanted]

    def with_advice_to_refresh(self, error: ErrorT) -> ErrorT:
        from letterbase.db.connection import version_of

        advice = " The file has changed since it was opened: call `refresh()` to see what is new."
        if self.version and version_of(self.path) not in (self.version, "") and advice not in str(error):
            return type(error)(error.message.template + advice, field=error.field)
        return error

    def take_over(self, older: "Snapshot") -> None:
        """Read now what an older version had at hand, so that the same questions still need no SQL."""
        for row_type, table in list(older._by_name):
            self._read_by_name(row_type, table)
        self.memory.take_over(self, older.memory)

    def _cursor(self) -> AbstractContextManager["Connection"]:
        return self.cursors.borrowed()

    def _read_by_name(self, row_type: type[RowT], table: str) -> dict[str, RowT]:
        rows = self.rows(row_type, f"{table} ORDER BY 1")
        known = self._by_name[row_type, table] = {getattr(row, fields(row)[0].name): row for row in rows}
        return known


class Overlay(Snapshot):
    """A snapshot in which empty temporary tables hide some of the file's, also from its views and macros.

    So what is solved on the spot is asked just as what is stored. Only one connection sees these tables:
    its queries take turns, and dropping it frees them.
    """

    def __init__(self, file: Snapshot, tables: Iterable[str]) -> None:
        super().__init__(file.cursors.connection, file.path, memory=file.memory.is_on)
        self.cursors, self._connection, self._turn = file.cursors, file.cursors.new(), threading.Lock()
        for table in tables:
            self.fetch(f"CREATE TEMP TABLE {table} AS FROM {table} LIMIT 0")

    def load(self, table: str, arrays: Mapping[str, Any], select: str, parameters: Parameters) -> None:
        """Insert `SELECT select` over the numpy `arrays`, by column name."""
        with self.cursors.translating_errors(parameters), self._cursor() as cursor:
            cursor.register("loaded", dict(arrays))
            cursor.execute(f"INSERT INTO temp.{table} BY NAME SELECT {select} FROM loaded", parameters)
            cursor.unregister("loaded")

    def stream(self, row_type: type[RowT], source: str, parameters: Parameters = ()) -> Stream[RowT]:
        return Stream(row_type, self.rows(row_type, source, parameters))

    @contextmanager
    def _cursor(self) -> Iterator["Connection"]:
        with self.cursors, self._turn:
            yield self._connection


def page(limit: int | None, offset: int = 0) -> str:
    """A LIMIT clause. `None` is all rows."""
    return f"LIMIT {'ALL' if limit is None else int(limit)} OFFSET {int(offset)}"


def _select(row_type: Any, source: str) -> str:
    return f"SELECT {', '.join(sql_identifier(each.name) for each in fields(row_type))} FROM {source}"

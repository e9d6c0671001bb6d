"""What questions return: rows that know their type, and notes on what the rows do not say."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from operator import attrgetter, itemgetter
from typing import Any, ClassVar, Generic, Self, SupportsIndex, TypeVar

from letterbase.db.messages import Message

RowT = TypeVar("RowT")


class Noted:
    """An answer with notes. Some take a search, so a generator of them runs only when they are read."""

    __slots__ = ()

    @property
    def notes(self) -> list[str]:
        notes: list[str] = list(map(Message, getattr(self, "_notes", ())))
        self.noting(notes)
        return notes

    def noting(self, notes: Iterable[str]) -> Self:
        object.__setattr__(self, "_notes", notes)
        return self


class NotedRow(Noted):
    """The base of a row that can be a whole answer."""

    __slots__ = ("_notes",)


class Table(Noted, Generic[RowT]):
    """Rows of one `row_type`: a dataclass, or a `Row`."""

    row_type: type[RowT]
    _notes: Iterable[str]

    def __iter__(self) -> Iterator[RowT]:
        raise NotImplementedError

    @property
    def columns(self) -> list[str]:
        return list(columns_of(self.row_type))

    def tuples(self) -> Iterator[Sequence[Any]]:
        """The values of each row, in the order of `columns`."""
        rows: Iterator[Any] = iter(self)
        row_type: Any = self.row_type
        return rows if issubclass(row_type, Row) else map(_values_getter(row_type), rows)


class Rows(list[RowT], Table[RowT]):
    """A list of rows that knows its `columns`, even when it is empty, and has `notes`."""

    def __init__(self, row_type: type[RowT], rows: Iterable[RowT] = (), notes: Iterable[str] = ()) -> None:
        self.extend(rows)
        self.row_type, self._notes = row_type, notes

    def __reduce__(self) -> tuple[Any, ...]:
        if issubclass(self.row_type, Row):
            return sql_rows, (self.columns, [tuple(values) for values in self.tuples()])
        return Rows, (self.row_type, list(self), self.notes)


class Stream(Table[RowT], Iterator[RowT]):
    """The same for rows that may be too many to hold: they are found as they are read, once."""

    def __init__(self, row_type: type[RowT], rows: Iterable[RowT], notes: Iterable[str] = ()) -> None:
        self.row_type, self._rows, self._notes = row_type, iter(rows), notes

    def __iter__(self) -> Iterator[RowT]:
        return self._rows

    def __next__(self) -> RowT:
        return next(self._rows)


class Row(tuple[Any, ...]):
    """A row of a user's own SQL: `row[0]`, `row["word"]`, `row.word` and `dict(row)` all read it.

    `dict` needs the method `keys`, so a column of that name is only `row["keys"]`.
    """

    __slots__ = ()
    _places: ClassVar[dict[str, int]] = {}

    def keys(self) -> list[str]:
        return list(self._places)

    def __getitem__(self, key: str | SupportsIndex | slice) -> Any:
        return super().__getitem__(self._places[key] if isinstance(key, str) else key)

    def __getattr__(self, name: str) -> Any:
        if name not in self._places:
            raise AttributeError(f"The row has no column {name!r}, only {', '.join(self._places)}.")
        return self[name]

    def __reduce__(self) -> tuple[Any, ...]:
        return _row, (self.keys(), tuple(self))


def row_type_of(columns: Sequence[str]) -> type[Row]:
    places = {name: place for place, name in enumerate(columns)}
    # A tuple has methods of these names, which would hide the columns.
    hiding = {name: property(itemgetter(name)) for name in places if name in ("count", "index")}
    return type("Row", (Row,), {"__slots__": (), "_places": places, **hiding})


def sql_rows(columns: Sequence[str], values: Iterable[tuple[Any, ...]]) -> Rows[Row]:
    row_type = row_type_of(columns)
    return Rows(row_type, map(row_type, values))


def columns_of(row_type: Any) -> Iterable[str]:
    if issubclass(row_type, Row):
        return list(row_type._places)
    return [name for name in row_type.__dataclass_fields__ if name != "notes"]


@cache
def _values_getter(row_type: Any) -> Callable[[Any], tuple[Any, ...]]:
    get = attrgetter(*(columns := list(columns_of(row_type))))
    return get if len(columns) > 1 else lambda row: (get(row),)


def _row(columns: Sequence[str], values: tuple[Any, ...]) -> Row:
    return row_type_of(columns)(values)

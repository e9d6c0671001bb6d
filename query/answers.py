"""What questions return: rows that know their type, and notes on what the rows do not say."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache
from itertools import chain, islice
from operator import attrgetter, itemgetter
from typing import (
    TYPE_CHECKING,
    Any,
    ClassVar,
    Generic,
    Self,
    SupportsIndex,
    TypeVar,
    get_type_hints,
    overload,
)

from letterbase.db.messages import Message
from letterbase.db.text import counted, printable_lines
from letterbase.query.frames import ColumnType, to_pandas, to_polars

if TYPE_CHECKING:
    import pandas
    import polars

RowT = TypeVar("RowT")

ROWS_IN_HTML = 50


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

    def df(self) -> "pandas.DataFrame":
        """The rows as a pandas frame."""
        return to_pandas(_types_of(self.row_type), self._first(None).tuples())

    def pl(self) -> "polars.DataFrame":
        """The rows as a polars frame."""
        return to_polars(_types_of(self.row_type), self._first(None).tuples())

    def _first(self, count: int | None) -> "Rows[RowT]":
        return Rows(self.row_type, islice(self, count))

    def _repr_html_(self) -> str:
        """What Jupyter shows. The classes keep it from typesetting what is between two $ signs."""
        from html import escape

        def tagged(tag: str, values: Iterable[Any]) -> str:
            texts = ("" if value is None else escape(printable_lines(str(value))) for value in values)
            return "".join(f"<{tag}>{text}</{tag}>" for text in texts)

        first = self._first(ROWS_IN_HTML + 1)
        body = "".join(f"<tr>{tagged('td', values)}</tr>" for values in islice(first.tuples(), ROWS_IN_HTML))
        size = counted(len(self if isinstance(self, list) else first), "row")
        if len(first) > ROWS_IN_HTML:
            size = f"The first {ROWS_IN_HTML} of {size if isinstance(self, list) else 'more rows'}"
        return (
            '<div class="tex2jax_ignore mathjax_ignore"><table style="white-space: pre-wrap">'
            f"<thead><tr>{tagged('th', self.columns)}</tr></thead><tbody>{body}</tbody></table>"
            f"{tagged('p', [size, *self.notes])}</div>"
        )


class Rows(list[RowT], Table[RowT]):
    """A list of rows that knows its `columns`, even when it is empty, and has `notes`."""

    def __init__(self, row_type: type[RowT], rows: Iterable[RowT] = (), notes: Iterable[str] = ()) -> None:
        self.extend(rows)
        self.row_type, self._notes = row_type, notes

    @overload
    def __getitem__(self, place: SupportsIndex, /) -> RowT: ...
    @overload
    def __getitem__(self, place: slice, /) -> "Rows[RowT]": ...
    def __getitem__(self, place: SupportsIndex | slice, /) -> "RowT | Rows[RowT]":
        """A slice is `Rows` too, so that `rows[:5].df()` works."""
        if isinstance(place, slice):
            return Rows(self.row_type, super().__getitem__(place), self._notes_when_read())
        return super().__getitem__(place)

    def _notes_when_read(self) -> Iterator[str]:
        yield from self.notes

    def __reduce__(self) -> tuple[Any, ...]:
        if issubclass(self.row_type, Row):
            return sql_rows, (self.row_type._columns, [tuple(values) for values in self.tuples()])
        return Rows, (self.row_type, list(self), self.notes)


class Stream(Table[RowT], Iterator[RowT]):
    """The same for rows that may be too many to hold: they are found as they are read, once."""

    def __init__(self, row_type: type[RowT], rows: Iterable[RowT], notes: Iterable[str] = ()) -> None:
        self.row_type, self._rows, self._notes = row_type, iter(rows), notes

    def __iter__(self) -> Iterator[RowT]:
        return self._rows

    def __next__(self) -> RowT:
        return next(self._rows)

    def _first(self, count: int | None) -> Rows[RowT]:
        """They are put back, so that showing a stream, or making a frame of it, takes nothing from it."""
        first = super()._first(count)
        self._rows = chain(first, self._rows)
        return first


class Columns(list[str]):
    """The names of a query's columns, with their `types`."""

    def __init__(self, names: Iterable[str], types: Iterable[ColumnType]) -> None:
        self.extend(names)
        self.types = list(types)


class Row(tuple[Any, ...]):
    """A row of a user's own SQL: `row[0]`, `row["word"]`, `row.word` and `dict(row)` all read it.

    `dict` needs the method `keys`, so a column of that name is only `row["keys"]`.
    """

    __slots__ = ()
    _columns: ClassVar[Columns]
    _places: ClassVar[dict[str, int]] = {}
    # With these and `_replace` it is a named tuple to pandas and polars, which then take the names.
    _fields: ClassVar[tuple[str, ...]] = ()
    _field_defaults: ClassVar[dict[str, Any]] = {}

    def _replace(self, /, **values: Any) -> Self:
        changed = list(self)
        for name, value in values.items():
            changed[self._places[name]] = value
        return type(self)(changed)

    def keys(self) -> list[str]:
        return list(self._places)

    def __getitem__(self, key: str | SupportsIndex | slice) -> Any:
        return super().__getitem__(self._places[key] if isinstance(key, str) else key)

    def __getattr__(self, name: str) -> Any:
        if name not in self._places:
            raise AttributeError(f"The row has no column {name!r}, only {', '.join(self._places)}.")
        return self[name]

    def __reduce__(self) -> tuple[Any, ...]:
        return _row, (self._columns, tuple(self))


def row_type_of(columns: Columns) -> type[Row]:
    places = {name: place for place, name in enumerate(columns)}
    # A tuple has methods of these names, which would hide the columns.
    hiding = {name: property(itemgetter(name)) for name in places if name in ("count", "index")}
    about = {"_columns": columns, "_places": places, "_fields": tuple(columns)}
    return type("Row", (Row,), {"__slots__": (), **about, **hiding})


def sql_rows(columns: Columns, values: Iterable[tuple[Any, ...]]) -> Rows[Row]:
    row_type = row_type_of(columns)
    return Rows(row_type, map(row_type, values))


def columns_of(row_type: Any) -> Iterable[str]:
    if issubclass(row_type, Row):
        return list(row_type._places)
    return [name for name in row_type.__dataclass_fields__ if name != "notes"]


def _types_of(row_type: Any) -> dict[str, ColumnType]:
    if issubclass(row_type, Row):
        return dict(zip(row_type._columns, row_type._columns.types, strict=True))
    hints = get_type_hints(row_type)
    return {name: ColumnType.of_annotation(hints[name]) for name in columns_of(row_type)}


@cache
def _values_getter(row_type: Any) -> Callable[[Any], tuple[Any, ...]]:
    get = attrgetter(*(columns := list(columns_of(row_type))))
    return get if len(columns) > 1 else lambda row: (get(row),)


def _row(columns: Columns, values: tuple[Any, ...]) -> Row:
    return row_type_of(columns)(values)

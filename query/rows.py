"""Rows by their columns: the result of a user's own SQL, and the values of a typed row."""

from collections.abc import Callable, Iterable, Sequence
from operator import attrgetter
from typing import Any, ClassVar, SupportsIndex


class Row(tuple[Any, ...]):
    """A tuple whose values can also be read by column: `row[0]`, `row["word"]`, `row.word`, `dict(row)`."""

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


class Rows(list[Row]):
    """A list of rows that knows its `columns`, even when it is empty."""

    def __init__(self, columns: Sequence[str], values: Iterable[tuple[Any, ...]]) -> None:
        super().__init__(map(_row_type(columns), values))
        self.columns = list(columns)


def distinct_names(names: Iterable[str]) -> list[str]:
    """Column names with repeats numbered (`word`, `word_1`), so that an object can hold them all."""
    names = list(names)
    distinct: dict[str, None] = {}
    for name in names:
        candidate, number = name, 0
        while candidate in distinct or (number and candidate in names):
            number += 1
            candidate = f"{name}_{number}"
        distinct[candidate] = None
    return list(distinct)


def values_getter(columns: Sequence[str]) -> Callable[[Any], tuple[Any, ...]]:
    """A function from a typed row to its values in these columns."""
    get = attrgetter(*columns)
    return get if len(columns) > 1 else lambda record: (get(record),)


def _row_type(columns: Sequence[str]) -> type[Row]:
    places = {name: place for place, name in enumerate(columns)}
    return type("Row", (Row,), {"__slots__": (), "_places": places})


def _row(columns: Sequence[str], values: tuple[Any, ...]) -> Row:
    return _row_type(columns)(values)

"""Rows as pandas and polars frames, and such frames as tables. Neither needs pyarrow.

A column's type is known before its rows are, so an empty frame has the same types as a full one.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from types import NoneType, SimpleNamespace, UnionType
from typing import TYPE_CHECKING, Any, NamedTuple, Self, Union, get_args, get_origin

from letterbase.db.errors import InputError, needing_packages
from letterbase.db.text import quoted

if TYPE_CHECKING:
    import pandas
    import polars
    from duckdb.sqltypes import DuckDBPyType

# By DuckDB's name. polars and the nullable types of pandas have these names, and numpy's are in lower case.
_NUMBERS = {
    "tinyint": "Int8",
    "smallint": "Int16",
    "integer": "Int32",
    "bigint": "Int64",
    "utinyint": "UInt8",
    "usmallint": "UInt16",
    "uinteger": "UInt32",
    "ubigint": "UInt64",
    "float": "Float32",
    "double": "Float64",
}
_TIMESTAMPS = ("timestamp", "timestamp_s", "timestamp_ms", "timestamp_ns")
_ZONED = "timestamp with time zone"
_IN_PANDAS = {
    **dict.fromkeys(["date", *_TIMESTAMPS], "datetime64[us]"),
    _ZONED: "datetime64[us, UTC]",
    "interval": "timedelta64[us]",
    "varchar": "str",
    "float": "float32",
    "double": "float64",
    "decimal": "float64",
}
_IN_POLARS = {
    **_NUMBERS,
    **dict.fromkeys(_TIMESTAMPS, "Datetime"),
    "hugeint": "Int128",
    "uhugeint": "UInt128",
    "boolean": "Boolean",
    "varchar": "String",
    "blob": "Binary",
    "date": "Date",
    "time": "Time",
    "interval": "Duration",
    "null": "Null",
}
_OF_PYTHON = {bool: "boolean", int: "hugeint", float: "double", str: "varchar"}
_WITH_PARTS = ("list", "array", "map", "struct", "tuple", "decimal", "enum")


class ColumnType(NamedTuple):
    """A type of DuckDB's as plain data. `parts` are such as a list's item, or a decimal's scale, by name."""

    name: str
    parts: tuple[tuple[str, Any], ...] = ()
    is_optional: bool = False

    @classmethod
    def of_sql(cls, kind: "DuckDBPyType") -> Self:
        if kind.id not in _WITH_PARTS:
            return cls(kind.id)
        parts: list[Any] = kind.children
        return cls(kind.id, tuple((at, cls.of_sql(it) if hasattr(it, "id") else it) for at, it in parts))

    @classmethod
    def of_annotation(cls, hint: Any) -> Self:
        origin, inner = get_origin(hint), [each for each in get_args(hint) if each is not NoneType]
        if origin in (Union, UnionType) and len(inner) == 1:
            return cls.of_annotation(inner[0])._replace(is_optional=True)
        # Python's integers may be of any size, but those in our lists and maps are small.
        items = [cls("bigint") if each is int else cls.of_annotation(each) for each in inner]
        if origin in (list, tuple, Sequence):
            return cls("list", (("child", items[0]),))
        if origin in (dict, Mapping):
            return cls("map", (("key", items[0]), ("value", items[1])))
        return cls(_OF_PYTHON.get(hint, "other"))

    def narrowed(self, values: Sequence[Any]) -> Self:
        """A 128-bit integer, as `sum()` gives, has 64 bits in a frame if that loses nothing."""
        if self.name not in ("hugeint", "uhugeint"):
            return self
        least, most = min(filter(None, values), default=0), max(filter(None, values), default=0)
        if least >= -(2**63) and most < 2**63:
            return self._replace(name="bigint")
        return self._replace(name="ubigint") if least >= 0 and most < 2**64 else self


def to_pandas(types: Mapping[str, ColumnType], rows: Iterator[Sequence[Any]]) -> "pandas.DataFrame":
    with needing_packages("df()"):
        import pandas

    def dtype(kind: ColumnType, values: Sequence[Any]) -> Any:
        if kind.name == "enum":
            return pandas.CategoricalDtype(kind.parts[0][1], ordered=True)
        if kind.name in _IN_PANDAS:
            # Before pandas 3, the type "str" made the text "None" of a missing value.
            return "string" if kind.name == "varchar" and pandas.__version__ < "3" else _IN_PANDAS[kind.name]
        plain, nullable = "bool", "boolean"
        if kind.name != "boolean":
            nullable = _NUMBERS.get(kind.name, "object")
            plain = nullable.lower()
        return nullable if kind.is_optional or None in values else plain

    columns = _columns(types, rows)
    return pandas.DataFrame(
        {name: pandas.Series(values, dtype=dtype(kind, values)) for name, kind, values in columns}
    )


def to_polars(types: Mapping[str, ColumnType], rows: Iterator[Sequence[Any]]) -> "polars.DataFrame":
    with needing_packages("pl()"):
        import polars

    def series(name: str, kind: ColumnType, values: Sequence[Any]) -> polars.Series:
        dtype, convert = _for_polars(kind)
        return polars.Series(name, [None if each is None else convert(each) for each in values], dtype)

    return polars.DataFrame([series(*column) for column in _columns(types, rows)])


def as_table(name: str, frame: Any) -> Any:
    """What DuckDB can register in place of a user's frame."""
    library = {kind.__module__.partition(".")[0]: kind.__name__ for kind in reversed(type(frame).__mro__)}
    if library.get("pandas") == "DataFrame":
        # DuckDB ignores the index, and that is where `groupby` leaves its keys.
        named = [level for level in frame.index.names if level is not None and level not in frame.columns]
        return frame.reset_index(named) if named else frame
    if library.get("polars") == "LazyFrame":
        frame = frame.collect()
    if "pandas" in library or not hasattr(frame, "__arrow_c_stream__"):
        raise InputError(
            f"{quoted(name)} must be a pandas or polars DataFrame, not a {type(frame).__name__}.",
            field="frames",
        )
    # Given a polars frame itself, DuckDB would go by way of pyarrow.
    return SimpleNamespace(__arrow_c_stream__=frame.__arrow_c_stream__)


def _columns(
    types: Mapping[str, ColumnType], rows: Iterator[Sequence[Any]]
) -> Iterator[tuple[str, ColumnType, Sequence[Any]]]:
    columns = list(zip(*rows, strict=True)) or [()] * len(types)
    for (name, kind), values in zip(types.items(), columns, strict=True):
        yield name, kind.narrowed(values), values


def _for_polars(kind: ColumnType) -> tuple[Any, Callable[[Any], Any]]:
    """Its dtype, and what makes a value fit that. A map is a list of entries, and an odd type is text."""
    import polars

    settings = dict(kind.parts)
    inner = {
        name or f"field_{at}": _for_polars(part)
        for at, (name, part) in enumerate(kind.parts)
        if isinstance(part, ColumnType)
    }
    struct = polars.Struct({name: dtype for name, (dtype, _) in inner.items()})

    def fields(values: Any) -> dict[str, Any]:
        pairs = zip(inner.items(), values.values() if isinstance(values, dict) else values, strict=True)
        return {name: None if each is None else convert(each) for (name, (_, convert)), each in pairs}

    match kind.name:
        case "list" | "array":
            dtype, convert = inner["child"]
            return polars.List(dtype), lambda items: [
                None if each is None else convert(each) for each in items
            ]
        case "struct" | "tuple":
            return struct, fields
        case "map" if inner["key"][0].is_nested():
            # Such keys cannot be a dict's, so DuckDB gives a list of them and one of the values.
            return polars.List(struct), lambda lists: list(map(fields, zip(*lists.values(), strict=True)))
        case "map":
            return polars.List(struct), lambda entries: list(map(fields, entries.items()))
        case "decimal":
            return polars.Decimal(settings["precision"], settings["scale"]), _unchanged
        case "enum":
            return polars.Enum(settings["values"]), _unchanged
    if kind.name == _ZONED:
        return polars.Datetime(time_zone="UTC"), _unchanged
    return (
        (getattr(polars, _IN_POLARS[kind.name]), _unchanged)
        if kind.name in _IN_POLARS
        else (polars.String, str)
    )


def _unchanged(value: Any) -> Any:
    return value

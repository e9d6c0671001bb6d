"""What DuckDB's types become where there are fewer of them."""

import re

from letterbase.db.connection import Connection
from letterbase.db.text import sql_identifier
from letterbase.query.catalog import Column


def is_nested(column: Column) -> bool:
    return column.type.endswith("]") or column.type.startswith(("STRUCT", "MAP"))


def as_text(column: Column) -> str:
    name = sql_identifier(column.name)
    return f"to_json({name})::VARCHAR" if is_nested(column) else f"{name}::VARCHAR"


def is_wide_number(kind: str) -> bool:
    """Whether a type has numbers that are neither a 64-bit integer nor a double. `sum()` gives one."""
    return bool(re.fullmatch(r"UBIGINT|U?HUGEINT|BIGNUM|DECIMAL\(\d+,\d+\)", kind))


def is_whole(column: Column) -> bool:
    return not re.fullmatch(r"DECIMAL\(\d+,[1-9]\d*\)", column.type)


def narrowed(column: Column, kind: str) -> str:
    return _cast(sql_identifier(column.name), column.type, kind)


def survives(column: Column, kind: str) -> str:
    """SQL for whether a value is the same as a `kind`."""
    back = _cast(narrowed(column, kind), kind, column.type)
    return f"{back} IS NOT DISTINCT FROM {sql_identifier(column.name)}"


def all_survive(source: Connection, column: Column, kind: str) -> bool:
    table = sql_identifier(column.relation)
    return not source.execute(
        f"SELECT 1 FROM {table} WHERE NOT ({survives(column, kind)}) LIMIT 1"
    ).fetchall()


def _cast(value: str, old: str, new: str) -> str:
    """NULL where it fails. A double goes by way of text, and so counts as the digits that it prints as."""
    return f"TRY_CAST({value}{'::VARCHAR' if 'DOUBLE' in (old, new) else ''} AS {new})"

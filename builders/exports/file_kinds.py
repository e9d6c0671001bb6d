"""The kinds of file that a table can become."""

import re
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

from letterbase.builders.exports import credits, values
from letterbase.db.connection import Connection
from letterbase.db.text import FORMULA_START, sql_identifier, sql_literal
from letterbase.query.catalog import Column
from letterbase.query.json_values import encode_json, json_texts

_BATCH = 20_000
_HUGE_INTEGER = re.compile(r"\b(?:U?HUGEINT|BIGNUM)(?=$|[\[,)])")


class Kind(NamedTuple):
    """`write` puts the rows of a FROM clause in a file, and counts them. The DuckDB call `read` reads it."""

    write: Callable[[Connection, str, list[Column], Path], int]
    read: str
    holds_notices: bool = False


def _write_parquet(source: Connection, rows: str, columns: list[Column], file: Path) -> int:
    def value(column: Column) -> str:
        name = sql_identifier(column.name)
        # DuckDB would write a 128-bit integer as a double.
        exact = _HUGE_INTEGER.sub("DECIMAL(38)", column.type)
        if exact == column.type:
            return name
        if values.all_survive(source, column, exact):
            return f"{name}::{exact} AS {name}"
        return f"{values.as_text(column)} AS {name}"

    notices = sql_literal("\n\n".join(credits.notices(source).values()))
    options = f"FORMAT parquet, COMPRESSION zstd, KV_METADATA {{notices: encode({notices})}}"
    return _copy(source, list(map(value, columns)), rows, file, options)


def _write_csv(source: Connection, rows: str, columns: list[Column], file: Path) -> int:
    def value(column: Column) -> str:
        cell = values.as_text(column) if values.is_nested(column) else sql_identifier(column.name)
        if not values.is_nested(column) and column.type.startswith(("VARCHAR", "ENUM")):
            is_formula = f"regexp_matches({cell}::VARCHAR, {sql_literal(FORMULA_START)})"
            cell = f"if({is_formula}, '''', '') || {cell}::VARCHAR"
        header = "'" * bool(re.match(FORMULA_START, column.name)) + column.name
        return f"{cell} AS {sql_identifier(header)}"

    return _copy(source, map(value, columns), rows, file, "FORMAT csv, HEADER")


def _write_json(source: Connection, rows: str, columns: list[Column], file: Path) -> int:
    """Not by DuckDB's writer, whose NaN and huge integers a browser would refuse or round."""
    template = "{" + ", ".join(encode_json(each.name).replace("%", "%%") + ": %s" for each in columns) + "}"
    count = 0
    source.execute(f"FROM {rows}")
    with file.open("w", encoding="utf-8", newline="") as out:
        while batch := source.fetchmany(_BATCH):
            texts = zip(*map(json_texts, zip(*batch, strict=True)), strict=True)
            out.write((",\n" if count else "[\n") + ",\n".join(map(template.__mod__, texts)))
            count += len(batch)
        out.write("\n]\n" if count else "[]\n")
    return count


def _copy(source: Connection, selected: Iterable[str], rows: str, file: Path, options: str) -> int:
    statement = f"COPY (SELECT {', '.join(selected)} FROM {rows}) TO {sql_literal(file)} ({options})"
    [(count,)] = source.execute(statement).fetchall()
    return int(count)


KINDS = {
    "parquet": Kind(_write_parquet, "read_parquet({})", holds_notices=True),
    "csv": Kind(_write_csv, "read_csv({}, header = true, all_varchar = true)"),
    "json": Kind(_write_json, "read_json({})"),
}

"""Copying tables to a folder: a Parquet, CSV or JSON file for each, and the notices that go with them."""

import dataclasses
import glob
import json
import os
import re
import secrets
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import Any

import duckdb

from letterbase.builders.exports import partitions
from letterbase.builders.exports.plan import SOURCE_COLUMNS, SOURCES, Plan, check_is_sources
from letterbase.builders.exports.tables import Column, Table, columns_in, copy_to_file
from letterbase.db.connection import Connection
from letterbase.db.errors import WriteError
from letterbase.db.swapping import rename
from letterbase.db.text import FORMULA_START, printable, quoted, sql_identifier, sql_literal
from letterbase.formats.writing import json_lines

NOTICE_FILE = "NOTICE-wordfreq.txt"

_LONGEST_STEM = 240
_BATCH = 20_000
_UNSIGNED_64 = re.compile(r"\bUBIGINT(?=$|[\[,)])")
_HUGE_INTEGER = re.compile(r"\b(?:U?HUGEINT|BIGNUM)(?=$|[\[,)])")
# What some system forbids in a file's name, and the first letter of the names of Windows' devices.
_UNSAFE = re.compile(r'[%/\\:*?"<>|\x00-\x1f]|^(?=(?i:con|prn|aux|nul|com\d|lpt\d) *(?:\.|$)).')

# Given what a FROM clause calls a table's rows, or some of them, it writes those to a file and counts them.
_Writer = Callable[[str, Path], int]


def copy_to_folder(plan: Plan, folder: Path, kind: str, partition_by: str | None) -> dict[str, int]:
    """Write the files out of sight, then move them in. Returns each table's row count."""
    writer_for = {"parquet": _parquet_writer, "csv": _csv_writer, "json": _json_writer}[kind]
    split_by = {
        table.label: partitions.column_named(table, partition_by)
        for table in plan.tables
        if partition_by is not None and table.label != SOURCES
    }

    def name_of(table: Table) -> str:
        stem = plan.shortened(_escaped(table.label), _LONGEST_STEM)
        return stem if table.label in split_by else f"{stem}.{kind}"

    def write(table: Table, target: Path) -> int:
        writer = writer_for(plan.source, table)
        if table.label not in split_by:
            return writer(table.rows, target)
        target.mkdir()
        parts = partitions.split(plan, table, split_by[table.label])
        return sum(writer(rows, target / f"{stem}.{kind}") for stem, rows in parts)

    tables, sources = plan.by_target_name(name_of), f"{SOURCES}.{kind}"
    notice = None if kind == "parquet" else _frequency_notice(plan)
    existing = [name for name in tables if os.path.lexists(folder / name)]
    for name in [*existing, NOTICE_FILE]:
        if name in tables and (column := split_by.get(tables[name].label)):
            partitions.check_replaceable(folder / name, column, kind)
        elif (folder / name).is_dir():
            raise WriteError(f"{quoted(name, 300)} in the target is a folder. Move it aside.")
    credited = _source_rows(plan.source, folder / sources) if sources in existing else set()
    plan.check_overwriting([name for name in existing if name != sources])
    counts = {}
    with _staging_in(folder) as staging:
        if notice and not ((old := folder / NOTICE_FILE).exists() and old.read_bytes() == notice):
            plan.check_overwriting([NOTICE_FILE] if os.path.lexists(old) else [])
            (staging / NOTICE_FILE).write_bytes(notice)
        for name, table in tables.items():
            plan.progress(f"Exporting {table.label}")
            counts[table.label] = write(table, staging / name)
        if sources in existing:
            if not plan.replace and _source_rows(plan.source, staging / sources) <= credited:
                (staging / sources).unlink()
            else:
                plan.check_overwriting([sources])
                merged = _merged_sources(plan.source, tables[sources], folder / sources)
                counts[SOURCES] = write(merged, staging / sources)
        _move_in(staging, folder)
    if notice:
        plan.notify(
            "These files hold word frequencies from wordfreq, whose licence asks for credit. "
            f"{printable(str(folder / NOTICE_FILE))} must go along with every copy."
        )
    return counts


def _escaped(table: str) -> str:
    return _UNSAFE.sub(lambda match: f"%{ord(match[0]):02X}", table)


@contextmanager
def _staging_in(folder: Path) -> Iterator[Path]:
    """Not by tempfile: on Windows its folders are private, and so is a file that is moved out of one."""
    (staging := folder.resolve() / f".letterbase-{secrets.token_hex(4)}").mkdir(parents=True)
    try:
        yield staging
    finally:
        shutil.rmtree(staging, ignore_errors=True)


def _move_in(staging: Path, folder: Path) -> None:
    """Move all the files or none. Windows refuses one that is open elsewhere, as in a spreadsheet."""
    files = sorted(staging.iterdir())
    (old := staging / staging.name).mkdir()
    with ExitStack() as undo:
        for file in files:
            if os.path.lexists(target := folder / file.name):
                if target.exists():
                    shutil.copymode(target, file)  # A private file stays private.
                _back_up(target, old / file.name)
                undo.callback(rename, old / file.name, target)
            elif file.is_file():
                undo.callback(target.unlink, missing_ok=True)
            rename(file, target)
            if target.is_dir():
                undo.callback(rename, target, file)
        undo.pop_all()


def _back_up(file: Path, name: Path) -> None:
    """By a link where that works, so that a web server never misses the file."""
    if sys.platform != "win32":
        with suppress(OSError):
            return name.hardlink_to(file)
    return rename(file, name)


def _parquet_writer(source: Connection, table: Table) -> _Writer:
    def value(column: Column) -> str:
        # DuckDB would write a 128-bit integer as a double. Spark reads an unsigned 64-bit one as a decimal.
        exact = _HUGE_INTEGER.sub("DECIMAL(38)", column.type)
        for kind in dict.fromkeys([_UNSIGNED_64.sub("BIGINT", exact), exact]):
            if kind == column.type:
                return column.sql
            if table.holds_in_every_row(source, column.fits(kind)):
                return f"{column.sql}::{kind} AS {column.sql}"
        return f"{column.as_text()} AS {column.sql}"

    notices = sql_literal("\n\n".join(_notices(source).values()))
    options = f"FORMAT parquet, COMPRESSION zstd, KV_METADATA {{notices: encode({notices})}}"
    values = ", ".join(map(value, table.columns))
    return lambda rows, file: copy_to_file(source, f"SELECT {values} FROM {rows}", file, options)


def _csv_writer(source: Connection, table: Table) -> _Writer:
    """By DuckDB's writer, which is much faster than `csv_lines`, and keeps empty text apart from NULL."""

    def value(column: Column) -> str:
        cell = column.as_text() if column.is_nested else column.sql
        if not column.is_nested and column.type.startswith(("VARCHAR", "ENUM")):
            is_formula = f"regexp_matches({cell}::VARCHAR, {sql_literal(FORMULA_START)})"
            cell = f"if({is_formula}, '''', '') || {cell}::VARCHAR"
        header = f"'{column.name}" if re.match(FORMULA_START, column.name) else column.name
        return f"{cell} AS {sql_identifier(header)}"

    values = ", ".join(map(value, table.columns))
    return lambda rows, file: copy_to_file(source, f"SELECT {values} FROM {rows}", file, "FORMAT csv, HEADER")


def _json_writer(source: Connection, table: Table) -> _Writer:
    """Not by DuckDB's writer, whose NaN and huge integers a browser would refuse or round."""
    names = [column.name for column in table.columns]

    def write(rows: str, file: Path) -> int:
        count = 0
        source.execute(dataclasses.replace(table, rows=rows).select())
        with file.open("w", encoding="utf-8", newline="") as out:
            while batch := source.fetchmany(_BATCH):
                out.write((",\n" if count else "[\n") + ",\n".join(json_lines(names, batch)))
                count += len(batch)
            out.write("\n]\n" if count else "[]\n")
        return count

    return write


def _earlier_sources(source: Connection, file: Path) -> Table | None:
    """The `sources` that an export wrote to `file`. JSON without rows has no columns, and gives None."""
    if file.stat().st_size < 10 and file.read_bytes().strip() == b"[]":
        return None
    options = "hive_partitioning = false" + (
        ", header = true, all_varchar = true" if file.suffix == ".csv" else ""
    )
    rows = f"read_{file.suffix[1:]}({sql_literal(glob.escape(str(file.resolve())))}, {options})"
    try:
        columns = columns_in(source, rows)
    except duckdb.Error:
        columns = []
    check_is_sources(file.name, (column.name for column in columns))
    return Table("main", SOURCES, rows, columns)


def _source_rows(source: Connection, file: Path) -> set[tuple[str, ...]]:
    if (table := _earlier_sources(source, file)) is None:
        return set()
    return set(source.execute(table.select([f"{name}::VARCHAR" for name in SOURCE_COLUMNS])).fetchall())


def _merged_sources(source: Connection, ours: Table, file: Path) -> Table:
    """Our `sources`, with the rows and columns that only `file` has."""
    if (theirs := _earlier_sources(source, file)) is None:
        return ours
    columns = {column.name: column for column in ours.columns}
    values = {column.name: f"ours.{column.sql}" for column in ours.columns}
    for column in theirs.columns:
        if column.name in columns:
            values[column.name] = (
                f"coalesce(ours.{column.sql}, theirs.{column.sql}::{columns[column.name].type})"
            )
        else:
            columns[column.name], values[column.name] = column, f"theirs.{column.sql}"
    selected = ", ".join(f"{value} AS {sql_identifier(name)}" for name, value in values.items())
    joined = f"{ours.rows} ours FULL JOIN {theirs.rows} theirs ON ours.source = theirs.source::VARCHAR"
    rows = f"(SELECT {selected} FROM {joined} ORDER BY 1)"
    return dataclasses.replace(ours, rows=rows, columns=list(columns.values()))


def _notices(source: Connection) -> dict[str, str]:
    """Each source's credit, licence and notice, as one text."""
    rows = source.execute(f"SELECT source, origin, licence, used_for, notice FROM {SOURCES} ORDER BY source")
    return {
        name: f"{origin}\nLicence: {licence}\nUsed for: {used_for}\n\n{notice.strip()}\n"
        for name, origin, licence, used_for, notice in rows.fetchall()
    }


def _frequency_notice(plan: Plan) -> bytes | None:
    if any(_holds_frequencies(plan.source, table) for table in plan.tables):
        return _notices(plan.source).get("wordfreq", "").encode() or None
    return None


def _holds_frequencies(source: Connection, table: Table) -> bool:
    """Whether a table has a column of Zipf values, or a view or query reads one under whatever name."""
    try:
        [(_, steps)] = source.execute(f"EXPLAIN (FORMAT json) {table.query or table.select()}").fetchall()
    except duckdb.Error:
        return True  # A query that has no plan, as a PIVOT has none, may read anything.
    names = [*(column.name for column in table.columns), *_columns_read(json.loads(steps))]
    return any("zipf" in name.lower() for name in names)


def _columns_read(steps: list[dict[str, Any]]) -> Iterator[str]:
    for step in steps:
        yield str(step.get("extra_info", {}).get("Projections", ""))
        yield from _columns_read(step["children"])

"""Copying tables out of the file: to a folder of Parquet or CSV, or to another database."""

import os
import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import duckdb

from letterbase.builders.draft import Progress, silent
from letterbase.builders.export_plan import Plan, is_nested, plan_export
from letterbase.db.connection import Connection, damaged, first_line, is_damage
from letterbase.db.errors import InputError, WriteError
from letterbase.db.location import PathArgument
from letterbase.db.text import FORMULA_START, examples, printable, quoted, sql_identifier, sql_literal
from letterbase.query import KnowledgeBase
from letterbase.query.catalog import Column
from letterbase.query.knowledge_base import snapshot_of


@dataclass(frozen=True, slots=True)
class ExportedTable:
    table: str
    rows: int


def export(
    target: str | Path,
    *,
    tables: Sequence[str] = (),
    files: str = "parquet",
    replace: bool = False,
    path: PathArgument = None,
    progress: Progress = silent,
) -> list[ExportedTable]:
    """Copy `tables`, by default all, to a SQLAlchemy URL or to a folder of `files`: `parquet` or `csv`.

    `sources` goes along, because the data's licences ask for it. A failure leaves the target as it was.
    """
    if files not in ("parquet", "csv") or not str(target):
        raise InputError("Name a folder or a URL as the target, and parquet or csv as the kind of files.")
    if "://" not in str(target) and re.search(r"^[\w+]{2,}:/|\.(db|sqlite3?|duckdb)$", str(target)):
        raise InputError(
            f"{quoted(str(target))} looks like a database. Write its URL, like sqlite:///puzzles.db."
        )
    with KnowledgeBase(path, allow_files=True) as kb:
        plan, source = plan_export(kb, tables, replace), snapshot_of(kb).cursor()
        try:
            if "://" in str(target):
                from letterbase.builders.export_database import copy_to_database

                counts = copy_to_database(source, kb.path, plan, str(target), progress)
            else:
                counts = _copy_to_folder(source, plan, Path(target), files, progress)
        except (duckdb.Error, OSError) as error:
            if isinstance(error, duckdb.Error) and is_damage(error):
                raise damaged(kb.path) from error
            raise WriteError(f"The export failed: {printable(first_line(error))}") from error
    return [ExportedTable(*item) for item in counts.items()]


def _copy_to_folder(
    source: Connection, plan: Plan, folder: Path, kind: str, progress: Progress
) -> dict[str, int]:
    def file_name(table: str) -> str:
        return re.sub(r'[%/\\:*?"<>|\x00-\x1f]', lambda match: f"%{ord(match[0]):02X}", table) + f".{kind}"

    tables = plan.to_write([name for name in plan.tables if os.path.lexists(folder / file_name(name))])
    if folders := [name for name in map(file_name, tables) if (folder / name).is_dir()]:
        raise WriteError(f"{examples(folders)} in the target is a folder. Move it aside.")
    folder.mkdir(parents=True, exist_ok=True)
    counts = {}
    with tempfile.TemporaryDirectory(prefix=".letterbase-", dir=folder.resolve()) as staging:
        for name, columns in tables.items():
            progress(f"Exporting {name}")
            select = ", ".join(map(_csv_column if kind == "csv" else _parquet_column, columns))
            options = "FORMAT csv, HEADER" if kind == "csv" else "FORMAT parquet, COMPRESSION zstd"
            file = sql_literal(Path(staging, file_name(name)))
            [(counts[name],)] = source.execute(
                f"COPY (SELECT {select} FROM {sql_identifier(name)}) TO {file} ({options})"
            ).fetchall()
        for name in map(file_name, tables):
            Path(staging, name).replace(folder / name)
    return counts


def _parquet_column(column: Column) -> str:
    name = sql_identifier(column.name)
    # DuckDB would write a 128-bit integer as a double.
    return f"{name}::DECIMAL(38) AS {name}" if column.type in ("HUGEINT", "UHUGEINT") else name


def _csv_column(column: Column) -> str:
    name = sql_identifier(column.name)
    header = sql_identifier("'" * bool(re.match(FORMULA_START, column.name)) + column.name)
    if is_nested(column):
        return f"to_json({name}) AS {header}"
    if column.type == "VARCHAR" or column.type.startswith("ENUM"):
        is_formula = f"regexp_matches({name}::VARCHAR, {sql_literal(FORMULA_START)})"
        return f"if({is_formula}, '''', '') || {name}::VARCHAR AS {header}"
    return f"{name} AS {header}"

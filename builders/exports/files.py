"""Copying tables to a folder, a file each."""

import os
import re
import tempfile
from pathlib import Path

from letterbase.builders.exports.plan import Plan, is_nested
from letterbase.builders.progress import Progress
from letterbase.db.connection import Connection
from letterbase.db.errors import WriteError
from letterbase.db.text import FORMULA_START, examples, sql_identifier, sql_literal
from letterbase.query.catalog import Column


def copy_to_folder(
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

"""Copying tables out of the file: to a folder of Parquet or CSV, or to another database."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import duckdb

from letterbase.builders.exports.files import copy_to_folder
from letterbase.builders.exports.plan import plan_export
from letterbase.builders.progress import Progress, log_notices
from letterbase.db.connection import damaged, first_line, is_damage
from letterbase.db.errors import InputError, WriteError
from letterbase.db.location import PathArgument
from letterbase.db.text import printable, quoted
from letterbase.query import KnowledgeBase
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
    progress: Progress = log_notices,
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
                from letterbase.builders.exports.databases import copy_to_database

                counts = copy_to_database(source, kb.path, plan, str(target), progress)
            else:
                counts = copy_to_folder(source, plan, Path(target), files, progress)
        except (duckdb.Error, OSError) as error:
            if isinstance(error, duckdb.Error) and is_damage(error):
                raise damaged(kb.path) from error
            raise WriteError(f"The export failed: {printable(first_line(error))}") from error
    return [ExportedTable(*item) for item in counts.items()]

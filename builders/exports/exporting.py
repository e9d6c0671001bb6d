"""Copying tables out of the file: to a folder of Parquet, CSV or JSON, or to another database."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import get_args

import duckdb

from letterbase.builders.exports.files import copy_to_folder
from letterbase.builders.exports.plan import plan_export
from letterbase.builders.progress import Notice, Progress, log_notices
from letterbase.db.connection import damaged, first_line, is_damage
from letterbase.db.errors import InputError, WriteError
from letterbase.db.location import PathArgument
from letterbase.db.messages import option
from letterbase.db.text import printable, quoted
from letterbase.query import KnowledgeBase
from letterbase.query.defaults import EXPORT_FILES, ExportFiles

_CHOICES = get_args(ExportFiles)
_FORMAT_SUFFIXES = (*_CHOICES, "jsonl", "ndjson", "sql", "tsv", "txt", "xls", "xlsx", "xml", "zip")


@dataclass(frozen=True, slots=True)
class ExportedTable:
    table: str
    rows: int


def export(
    target: str | Path,
    *,
    tables: Sequence[str] = (),
    files: str = EXPORT_FILES,
    replace: bool = False,
    path: PathArgument = None,
    progress: Progress = log_notices,
) -> list[ExportedTable]:
    """Copy `tables`, by default all, to a SQLAlchemy URL or to a folder of `files`: parquet, csv or json.

    `sources` goes along, because the data's licences ask for it. A failure leaves the target as it was.
    """
    target = str(target)
    if files not in _CHOICES or not target:
        raise InputError(
            f"Name a folder or a URL as the target, and one of {', '.join(_CHOICES)} as the kind of files."
        )
    is_url = bool(re.search(r"[\w+]{2,}://", target))
    if not is_url and re.search(r"(?i)^[\w+]{2,}:[/\\]|\.(db|sqlite3?|duckdb)$", target):
        raise InputError(f"{quoted(target)} looks like a database. Write its URL, like sqlite:///puzzles.db.")
    with KnowledgeBase(path, allow_files=True) as kb:
        plan = plan_export(kb, tables, replace, progress)
        try:
            if is_url:
                from letterbase.builders.exports.databases import copy_to_database

                counts = copy_to_database(plan, target, kb.path)
            else:
                counts = copy_to_folder(plan, Path(target), files)
        except (duckdb.Error, OSError, OverflowError) as error:
            if isinstance(error, duckdb.Error) and is_damage(error):
                raise damaged(kb.path) from error
            raise WriteError(f"The export failed: {printable(first_line(error))}") from error
    _warn_of_suffix(target, None if is_url else files, progress)
    return [ExportedTable(*item) for item in counts.items()]


def _warn_of_suffix(target: str, files: str | None, progress: Progress) -> None:
    suffix = Path(target).suffix.lower()[1:]
    if suffix in _FORMAT_SUFFIXES and suffix != files:
        made = f"a folder of {files} files" if files else "a database"
        warning = f"Warning: the target's name ends in .{suffix}, but it is {made}."
        advice = f" For {suffix} files, name a folder and add {option('files', suffix)}."
        progress(Notice(warning + advice if suffix in _CHOICES else warning))

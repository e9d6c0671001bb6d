"""Copying tables out of the file: to a folder of Parquet, CSV or JSON, or to another database."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from os import PathLike
from pathlib import Path
from typing import Annotated, Literal, get_args

from letterbase.db.errors import InputError, WriteError
from letterbase.db.location import PathArgument, local_path
from letterbase.db.messages import Notice, Progress, log_notices, option
from letterbase.db.text import examples, printable, quoted
from letterbase.query.answers import Rows
from letterbase.query.declarations import write
from letterbase.query.options import Option

ExportFiles = Literal["parquet", "csv", "json"]

_CHOICES = get_args(ExportFiles)
_FORMAT_SUFFIXES = (*_CHOICES, "jsonl", "ndjson", "sql", "tsv", "txt", "xls", "xlsx", "xml", "zip")
_URL_ADVICE = "For a database, write its URL, like sqlite:///puzzles.db."


@dataclass(frozen=True, slots=True)
class ExportedTable:
    table: str
    rows: int


@write("export")
def export(
    target: Annotated[
        str | PathLike[str],
        Option("A folder, or a SQLAlchemy URL such as sqlite:///puzzles.db.", is_argument=True),
    ],
    *,
    tables: Annotated[
        str | Iterable[str],
        Option(
            "A table or view, such as mine.scores. Default: letterbase's own tables.", "NAME", alias="table"
        ),
    ] = (),
    query: Annotated[
        str | None, Option("Export the result of this read-only statement.", "SQL", reads_stdin=True)
    ] = None,
    name: Annotated[str | None, Option("What to call the query's file or table.", "NAME")] = None,
    partition_by: Annotated[
        str | None, Option("Write a folder, with a file for each value of this column.", "COLUMN")
    ] = None,
    files: Annotated[ExportFiles, Option("What a folder is filled with.", alias="as")] = "parquet",
    replace: Annotated[bool, Option("Overwrite tables or files at the target.")] = False,
    path: PathArgument = None,
    progress: Progress = log_notices,
) -> Rows[ExportedTable]:
    """Copy tables, or the result of a query, to Parquet, CSV, JSON or another database.

    `sources` goes along, because the data's licences ask for it. A failure leaves the target as it was.
    """
    import duckdb

    from letterbase.builders.exports.folders import copy_to_folder
    from letterbase.builders.exports.plan import plan_export, result_of
    from letterbase.builders.exports.urls import copy_to_url
    from letterbase.db.connection import damaged, first_line, is_damage
    from letterbase.query import KnowledgeBase

    if not (target := str(target)):
        raise InputError("Name a folder or a URL as the target.", field="target")
    folder = None if re.search(r"[\w+]{2,}://", target) else local_path(target, _URL_ADVICE)
    if folder and re.search(r"(?i)\.(db|sqlite3?|duckdb)$", target):
        raise InputError(f"{quoted(target)} is not a folder's name. {_URL_ADVICE}")
    if (query is None) != (name is None):
        missing = "name" if name is None else "query"
        raise InputError(f"{option('query')} and {option('name')} go together.", field=missing)
    if partition_by is not None and not (folder and (tables or name)):
        raise InputError(
            f"{option('partition_by')} needs a folder, and {option('query')} or {option('tables')}.",
            field="partition_by",
        )
    with KnowledgeBase(path, allow_files=True) as kb:
        try:
            results = [] if query is None else [result_of(kb._snapshot(), query, str(name))]
            plan = plan_export(kb._snapshot().cursors.new(), list(tables), results, replace, progress)
            counts = (
                copy_to_folder(plan, folder, files, partition_by)
                if folder
                else copy_to_url(plan, target, kb.path)
            )
        except (duckdb.Error, OSError, OverflowError) as error:
            if isinstance(error, duckdb.Error) and is_damage(error):
                raise damaged(kb.path) from error
            raise WriteError(f"The export failed: {printable(first_line(error))}") from error
    if plan.left_behind:
        plan.notify(
            f"Left behind, as your own: {examples(plan.left_behind, 50)}. "
            f"A table that you name with {option('tables')} goes whole."
        )
    _warn_of_suffix(target, files if folder else None, progress)
    return Rows(ExportedTable, (ExportedTable(*item) for item in counts.items()))


def _warn_of_suffix(target: str, files: str | None, progress: Progress) -> None:
    suffix = Path(target).suffix.lower()[1:]
    if suffix in _FORMAT_SUFFIXES and suffix != files:
        made = f"a folder of {files} files" if files else "a database"
        warning = f"Warning: the target's name ends in .{suffix}, but it is {made}."
        advice = f" For {suffix} files, name a folder and add {option('files', suffix)}."
        progress(Notice(warning + advice if suffix in _CHOICES else warning))

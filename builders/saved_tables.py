"""Keeping a query's result or a frame in the file, as a table of the user's own schema."""

from collections.abc import Mapping
from typing import Annotated, Any

from letterbase.builders.draft import drafting
from letterbase.db.errors import InputError, NotBuiltError
from letterbase.db.location import PathArgument, ready_path
from letterbase.db.messages import Progress, log_notices, option
from letterbase.db.text import check_name, counted, quoted, sql_identifier
from letterbase.query.declarations import write
from letterbase.query.file.questions import OWN_SCHEMA, AllowFiles, SavedTable, Values, saved_tables
from letterbase.query.options import TEXT, Option, Replace
from letterbase.query.snapshot import Snapshot

TableName = Annotated[str, Option("The table: NAME, or mine.NAME.", is_argument=True)]
_QUERY_OR_FRAME = TEXT._replace(take=lambda query: query)


@write("table save", example="jay 'FROM five_word_sets WHERE unused = $letter' -p letter=j")
def save_table(
    name: TableName,
    query: Annotated[
        Any,
        Option("One read-only statement.", kind=_QUERY_OR_FRAME, is_argument=True, reads_stdin=True),
    ],
    parameters: Values = None,
    *,
    frames: Mapping[str, Any] | None = None,
    replace: Replace = False,
    allow_files: AllowFiles = False,
    path: PathArgument = None,
    progress: Progress = log_notices,
) -> SavedTable:
    """Keep a query's result as the table mine.NAME.

    In Python, a pandas or polars frame may take the query's place, and a query may read `frames`.
    """
    from letterbase.query import KnowledgeBase
    from letterbase.query.file.user_sql import RESULT, keep_result
    from letterbase.query.frames import as_table

    check_name(name := _bare(name), "table")
    if not isinstance(query, str):
        query, frames = "FROM frame", {"frame": query}
    with (
        drafting(location := ready_path(path), progress, create=False) as draft,
        # The query runs on the live file, where it can only read, and its rows cross over as Arrow data.
        KnowledgeBase(location, allow_files=allow_files, settings={"arrow_lossless_conversion": True}) as kb,
    ):
        if old := _saved(draft.snapshot(), name):
            if not replace:
                advice = f"Choose another name, or add {option('replace', True)}."
                raise InputError(f"There is a table {quoted(old.table)} already. {advice}", field="name")
            draft.note(f"Replaced the table {quoted(old.table)}.")
        result = keep_result(kb._snapshot(), query, parameters or (), frames or {}).table(RESULT)
        columns = map("{} {}".format, map(sql_identifier, result.columns), result.types)
        draft.execute(f"CREATE SCHEMA IF NOT EXISTS {OWN_SCHEMA}")
        draft.execute(f"CREATE OR REPLACE TABLE {_in_sql(name)} ({', '.join(columns)})")
        draft.connection.register("result", as_table("result", result))
        [(rows,)] = draft.execute(f"INSERT INTO {_in_sql(name)} FROM result")
        return SavedTable(f"{OWN_SCHEMA}.{name}", rows, result.columns)


@write("table remove", example="jay")
def remove_table(name: TableName, *, path: PathArgument = None, progress: Progress = log_notices) -> None:
    """Drop a table of the schema mine."""
    with drafting(ready_path(path), progress, create=False) as draft:
        if not (old := _saved(draft.snapshot(), _bare(name))):
            raise NotBuiltError(
                f"The file has no saved table {quoted(name)}. `letterbase table list` lists them.",
                field="name",
            )
        draft.execute(f"DROP TABLE {_in_sql(_bare(name))}")
        draft.note(f"Dropped the table {quoted(old.table)}, with {counted(old.rows, 'row')}.")


def _bare(name: str) -> str:
    return name.removeprefix(f"{OWN_SCHEMA}.")


def _in_sql(name: str) -> str:
    return f"{OWN_SCHEMA}.{sql_identifier(name)}"


def _saved(file: Snapshot, name: str) -> SavedTable | None:
    """To DuckDB, names are the same if they differ only in the case of a to z, as with `bytes.lower`."""
    wanted = f"{OWN_SCHEMA}.{name}".encode(errors="replace").lower()
    return next((each for each in saved_tables(file) if each.table.encode().lower() == wanted), None)

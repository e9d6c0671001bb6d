"""Running a user's own SQL: one statement that only reads."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from itertools import accumulate, takewhile
from typing import Any

import duckdb

from letterbase.db.connection import Connection, damaged, is_damage
from letterbase.db.definitions import present_names
from letterbase.db.errors import InputError, LetterbaseError, QueryError
from letterbase.db.messages import option
from letterbase.db.text import not_text_error, printable, quoted
from letterbase.query.answers import Columns
from letterbase.query.frames import ColumnType, as_table
from letterbase.query.snapshot import Parameters, Snapshot

RESULT = "memory.main._lb_result"

# PIVOT parses as MULTI. The type proves nothing by itself: the file is attached read-only as well.
_READING = {"SELECT", "EXPLAIN", "MULTI"}
# DuckDB ends an error with a line of the query, cut short if it is long, and carets under the fault.
_EXCERPT = re.compile(
    r"\n(?P<label>LINE (?P<line>\d+): (?:\.\.\.)?)(?P<text>.*?)(?:\.\.\.)?\n(?P<indent> *)\^"
)


def run(
    snapshot: Snapshot, sql: str, parameters: Parameters, frames: Mapping[str, Any]
) -> tuple[Columns, Iterator[tuple[Any, ...]]]:
    """The statement's columns, and its rows as they are computed."""
    with _cursor_for(snapshot, sql, parameters, frames) as cursor:
        described = cursor.execute(sql, parameters).description
    names = _distinct_names(column[0] for column in described)
    return Columns(names, (ColumnType.of_sql(column[1]) for column in described)), _rows(
        cursor, snapshot, sql
    )


def keep_result(
    snapshot: Snapshot, sql: str, parameters: Parameters, frames: Mapping[str, Any]
) -> Connection:
    """A cursor that has the statement's rows in the table `RESULT`. For a snapshot that nobody shares."""
    with _cursor_for(snapshot, sql, parameters, frames) as cursor:
        cursor.sql(_without_semicolon(sql), params=parameters).create(RESULT)
    return cursor


def _without_semicolon(sql: str) -> str:
    """DuckDB makes a subquery of it, and fails if a comment follows the semicolon."""
    data = sql.encode()
    starts = [start for start, kind in duckdb.tokenize(sql) if kind != duckdb.token_type.comment]
    ends = takewhile(lambda start: data.startswith(b";", start), reversed(starts))
    return data[: min(ends, default=None)].decode()


@contextmanager
def _cursor_for(
    snapshot: Snapshot, sql: str, parameters: Parameters, frames: Mapping[str, Any]
) -> Iterator[Connection]:
    """A cursor of its own, so that no frame, and nothing that the statement leaves, reaches another query."""
    if not_text := not_text_error([sql]) or not_text_error(parameters):
        raise not_text
    cursor = snapshot.cursors.new()
    try:
        with snapshot.cursors:
            _check_statement(cursor, sql)
            _register(cursor, frames)
            yield cursor
    except duckdb.Error as error:
        raise _explained(error, snapshot, sql) from error


def _register(cursor: Connection, frames: Mapping[str, Any]) -> None:
    if not isinstance(frames, Mapping) or not all(isinstance(name, str) and name for name in frames):
        raise InputError(f"{option('frames')} takes a mapping from names to frames.", field="frames")
    # A frame would take the place of a table of its name, even inside the macros that read that table.
    taken = {name.lower() for name, kind in present_names(cursor) if "MACRO" not in kind} if frames else set()
    for name, frame in frames.items():
        if name.lower() in taken:
            raise InputError(f"The name {quoted(name)} is in use. Give the frame another.", field="frames")
        taken.add(name.lower())
        cursor.register(name, as_table(name, frame))


def _distinct_names(names: Iterable[str]) -> list[str]:
    """Column names with repeats numbered (`word`, `word_1`), so that an object can hold them all."""
    names = list(names)
    distinct: dict[str, None] = {}
    for name in names:
        candidate, number = name, 0
        while candidate in distinct or (number and candidate in names):
            number += 1
            candidate = f"{name}_{number}"
        distinct[candidate] = None
    return list(distinct)


def _rows(cursor: Connection, snapshot: Snapshot, sql: str) -> Iterator[tuple[Any, ...]]:
    try:
        yield from snapshot.cursors.batched_rows(cursor)
    except duckdb.Error as error:
        raise _explained(error, snapshot, sql) from error
    except (OverflowError, ValueError, TypeError) as error:
        raise QueryError(f"A value has no Python form ({error}). Cast it to VARCHAR.") from error


def _check_statement(cursor: Connection, sql: str) -> None:
    statements = cursor.extract_statements(sql)
    if not statements:
        raise InputError("The query is empty. Try: SELECT * FROM blind_openings")
    if len(statements) > 1:
        raise QueryError(f"There are {len(statements)} statements. Send one at a time.")
    if (kind := statements[0].type.name) not in _READING:
        raise QueryError(f"The file is read-only here, so {kind} is refused. Send a SELECT.")


def _explained(error: duckdb.Error, snapshot: Snapshot, sql: str) -> LetterbaseError:
    if is_damage(error):
        return damaged(snapshot.path)
    text = re.sub(r"^.*pending query result\s+Error: ", "", str(error), flags=re.DOTALL)
    message = printable(" ".join(text.partition("\nLINE ")[0].split())[:500]) + _place(text, sql)
    if isinstance(error, duckdb.PermissionException):
        message += ". Queries here cannot touch other files."
    elif isinstance(error, duckdb.CatalogException | duckdb.BinderException):
        message += "\n`letterbase schema` lists the tables, columns and macros."
        return snapshot.with_advice_to_refresh(QueryError(message))
    return QueryError(message)


def _place(error: str, sql: str) -> str:
    """Where DuckDB points, unless that is inside a macro or a view, and so in another text."""
    if not (excerpt := _EXCERPT.search(error)):
        return ""
    number, lines = int(excerpt["line"]), re.split(r"\r\n?|\n", sql)
    if number > len(lines) or (start := lines[number - 1].find(excerpt["text"])) < 0:
        return ""
    indent = len(excerpt["indent"]) - len(excerpt["label"])
    before = sum(width <= indent for width in accumulate(map(_width, excerpt["text"])))
    return f" (line {number}, column {start + before + 1})"


def _width(character: str) -> int:
    if unicodedata.category(character) in ("Cc", "Cf", "Me", "Mn"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1

"""Running a user's own SQL: one statement that only reads."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from itertools import accumulate
from typing import Any

import duckdb

from letterbase.db.connection import Connection, damaged, is_damage
from letterbase.db.errors import InputError, LetterbaseError, QueryError
from letterbase.db.text import not_text_error, printable
from letterbase.query.snapshot import Parameters, Snapshot

# PIVOT parses as MULTI. The type proves nothing by itself: the file is attached read-only as well.
_READING = {"SELECT", "EXPLAIN", "MULTI"}
# DuckDB ends an error with a line of the query, cut short if it is long, and carets under the fault.
_EXCERPT = re.compile(
    r"\n(?P<label>LINE (?P<line>\d+): (?:\.\.\.)?)(?P<text>.*?)(?:\.\.\.)?\n(?P<indent> *)\^"
)


def run(snapshot: Snapshot, sql: str, parameters: Parameters) -> tuple[list[str], Iterator[tuple[Any, ...]]]:
    """The statement's column names, and its rows as they are computed."""
    if not_text := not_text_error([sql]) or not_text_error(parameters):
        raise not_text
    # A cursor of its own, so that nothing the statement leaves behind reaches another query.
    cursor = snapshot.cursors.new()
    try:
        with snapshot.cursors:
            _check_statement(cursor, sql)
            columns = cursor.execute(sql, parameters).description
    except duckdb.Error as error:
        raise _explained(error, snapshot, sql) from error
    return _distinct_names(column[0] for column in columns), _rows(cursor, snapshot, sql)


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

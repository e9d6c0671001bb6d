"""Questions about the file itself: what it holds, its schema, its soundness, and a user's own SQL."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, NamedTuple

from letterbase.db.errors import InputError
from letterbase.db.text import quoted, sql_identifier
from letterbase.query.answers import Columns, Row, Rows, Stream, row_type_of
from letterbase.query.declarations import Subject, question
from letterbase.query.options import BAD_ARGUMENT, Kind, Option
from letterbase.query.snapshot import Parameters, Snapshot

OWN_SCHEMA = "mine"


@dataclass(frozen=True, slots=True)
class Content:
    """One thing that the file holds."""

    kind: str
    name: str
    detail: str


@dataclass(frozen=True, slots=True)
class Definition:
    """A table, a view or a macro. Only macros have `parameters`."""

    name: str
    kind: str
    parameters: list[str]
    comment: str | None


@dataclass(frozen=True, slots=True)
class Column:
    """A column of the table or view `relation`."""

    relation: str
    name: str
    type: str
    comment: str | None


@dataclass(frozen=True, slots=True)
class Check:
    """How many rows break a rule, and one of them."""

    check: str
    failures: int
    example: str | None


@dataclass(frozen=True, slots=True)
class SavedTable:
    """A table of your own schema."""

    table: str
    rows: int
    columns: list[str]


class _NamedValue(NamedTuple):
    name: str
    value: str | int | float


def _named_value(text: str) -> _NamedValue:
    """A number where it plainly is one, so that `LIMIT $n` works. `007` and `'7'` are texts."""
    name, equals, value = text.removeprefix("$").partition("=")
    if not name or not equals:
        raise ValueError
    if re.fullmatch(r"0|-?[1-9][0-9]{0,29}", value):
        return _NamedValue(name, int(value))
    if re.fullmatch(r"-?(0|[1-9][0-9]{0,15})\.[0-9]{1,20}", value):
        return _NamedValue(name, float(value))
    return _NamedValue(name, value[1:-1] if len(value) > 1 and value[0] == value[-1] == "'" else value)


def _as_parameters(values: Any) -> Parameters:
    if isinstance(values, str) or not isinstance(values, Mapping | Sequence):
        raise TypeError
    if isinstance(values, Mapping) or not values or not isinstance(values[0], _NamedValue):
        return values
    names = [name for name, _ in values]
    if repeated := [name for name in names if names.count(name) > 1]:
        raise InputError(f"{quoted(repeated[0])} is given more than once.", code=BAD_ARGUMENT)
    return dict(values)


NAMED_VALUES = Kind(
    "values by name, as in NAME=VALUE", {"type": "object"}, _as_parameters, _named_value, True
)

Query = Annotated[
    str, Option("One read-only statement.", alias="q", posted_as="q", is_argument=True, reads_stdin=True)
]
Values = Annotated[
    Parameters | None,
    Option(
        "The value of a $NAME. A number binds as one, unless it is in 'quotes'.",
        "NAME=VALUE",
        kind=NAMED_VALUES,
        alias="param",
        short="-p",
    ),
]
AllowFiles = Annotated[bool, Option("Let the query use other files, as read_csv does.")]


@question("info")
def info(file: Snapshot, *, own: bool = True) -> Rows[Content]:
    """Show where the file is and what it holds. A server gives the path only with the token."""
    from letterbase.query.file import catalog

    return Rows(Content, (Content(*row) for row in catalog.contents(file) if own or row[0] != "file"))


@question("schema")
def schema(file: Snapshot, *, own: bool = True) -> Rows[Definition]:
    """List the tables, views and macros. A server lists your own only with the token."""
    from letterbase.query.file import catalog

    return Rows(Definition, (Definition(*row) for row in catalog.definitions(file, own)))


@question(route="schema/columns")
def columns(file: Snapshot, *, own: bool = True) -> Rows[Column]:
    """List the columns of every table and view. A server lists your own only with the token."""
    from letterbase.query.file import catalog

    return Rows(Column, (Column(*row) for row in catalog.columns(file, own)))


# They are the owner's, who can read them over HTTP by SQL.
@question("table list", methods=())
def saved_tables(file: Snapshot) -> Rows[SavedTable]:
    """List the tables that you have saved, in the schema mine."""
    from letterbase.query.file import catalog

    def saved(name: str, columns: list[str]) -> SavedTable:
        [(rows,)] = file.fetch(f"SELECT count(*) FROM {OWN_SCHEMA}.{sql_identifier(name)}")
        return SavedTable(f"{OWN_SCHEMA}.{name}", rows, columns)

    return Rows(SavedTable, (saved(*row) for row in catalog.tables_of(file, OWN_SCHEMA)))


def _as_stream(answer: tuple[Columns, Iterator[Any]], _: Mapping[str, Any]) -> Stream[Row]:
    return Stream(row_type_of(answer[0]), answer[1])


@question("sql", methods=("GET", "POST"), queue="sql", rows=_as_stream, also={"columns": list[str]})
def sql(
    file: Snapshot, query: Query, parameters: Values = None, *, frames: Mapping[str, Any] | None = None
) -> tuple[Columns, Iterator[tuple[Any, ...]]]:
    """Run your own SQL. In a URL, each `$name` is bound to the parameter `name`.

    In Python this gives the column names, and plain tuples as they are computed. Only there can a query
    read `frames`: pandas or polars frames, by name.
    """
    from letterbase.query.file import user_sql

    return user_sql.run(file, query, parameters or (), {} if frames is None else frames)


# It reads the whole file, which is no work for a request.
@question("verify", methods=())
def verify(file: Snapshot) -> Rows[Check]:
    """Check the file's answers against each other, in SQL and without the solvers."""
    from letterbase.query.file import verification

    return Rows(Check, (Check(*row) for row in verification.checks(file)))


class Catalog(Subject):
    """`kb.catalog`. A user's own tables, views and macros are listed too, unless `own` is false."""

    contents = info
    definitions = schema
    columns = columns
    saved_tables = saved_tables

"""How a table is declared: never without a comment."""

from typing import Any

from sqlalchemy import Column, MetaData, Table
from sqlalchemy.types import TypeEngine

metadata = MetaData()


def table(name: str, comment: str, *columns: Column[Any], key: tuple[str, ...], since: int = 1) -> Table:
    """`key` identifies a row. It is no constraint, since an index would triple the file's size:
    `verify` checks it, and exports index it. `since` is the first format with the table.
    """
    return Table(name, metadata, *columns, comment=comment, info={"key": key, "since": since})


def column(
    name: str,
    kind: type[TypeEngine[Any]] | TypeEngine[Any],
    comment: str,
    *,
    nullable: bool = False,
    since: int = 1,
    fill: str = "NULL",
) -> Column[Any]:
    """A column that a later format adds comes last in its table, and gets the SQL `fill` in the old rows.

    It is always nullable, because DuckDB cannot add NOT NULL to a table that the user has indexed.
    """
    return Column(
        name, kind, comment=comment, nullable=nullable or since > 1, info={"since": since, "fill": fill}
    )

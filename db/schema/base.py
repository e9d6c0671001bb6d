"""How a table is declared: never without a comment."""

from typing import Any

from sqlalchemy import Column, MetaData, Table
from sqlalchemy.types import TypeEngine

metadata = MetaData()


def table(name: str, comment: str, *columns: Column[Any], key: tuple[str, ...]) -> Table:
    """`key` identifies a row. It is no constraint, since an index would triple the file's size:
    `verify` checks it, and exports index it.
    """
    return Table(name, metadata, *columns, comment=comment, info={"key": key})


def column(
    name: str, kind: type[TypeEngine[Any]] | TypeEngine[Any], comment: str, *, nullable: bool = False
) -> Column[Any]:
    return Column(name, kind, comment=comment, nullable=nullable)

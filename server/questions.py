"""The questions that only a server has."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from letterbase.db.connection import open_read_only, version_of
from letterbase.query.declarations import declaration_of, question
from letterbase.query.file.questions import Query, Values, sql
from letterbase.query.snapshot import Snapshot


@dataclass(frozen=True)
class Health:
    """`sql` says whether SQL is on, and `owner` whether the request has the token, or needs none."""

    status: str
    version: str
    sql: bool
    owner: bool


@question(route="health")
def health(file: Snapshot, *, no_sql: bool, own: bool) -> Health:
    """The version that is served. 503 if the file is gone or unreadable."""
    if version_of(file.path) != file.version:
        open_read_only(file.path).close()
    file.fetch("FROM meta")
    return Health("ok", file.version, not no_sql, own)


@question(**declaration_of(sql).choices | {"route": "sql/whole", "methods": ("POST",), "queue": "whole sql"})
def whole_sql(file: Snapshot, query: Query, parameters: Values = None) -> tuple[list[str], Iterator[Any]]:
    """Run SQL once for a long result: up to 1,000,000 rows and 100 MB."""
    return sql(file, query, parameters)

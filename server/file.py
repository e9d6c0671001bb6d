"""Routes about the whole file: SQL, the schema, and health."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field, JsonValue

from letterbase.db.connection import require_file
from letterbase.query import KnowledgeBase
from letterbase.query.catalog import Column, Content, Definition
from letterbase.query.parameters import typed_parameter
from letterbase.server.pages import Page
from letterbase.server.routes import get, post
from letterbase.server.settings import MAX_SQL_LENGTH, MAX_WHOLE_BYTES, MAX_WHOLE_ROWS, Settings

Statement = Annotated[str, Field(max_length=MAX_SQL_LENGTH, description="One read-only statement.")]
Values = Annotated[dict[str, JsonValue], Field(description="The value of each $name.")]

_NO_VALUES: Values = {}


@dataclass(frozen=True)
class Result:
    rows: Iterator[Any]
    columns: list[str]


@dataclass(frozen=True)
class Health:
    status: str
    version: str
    sql: bool
    owner: bool


def _gathering_named_values(url: dict[str, Any]) -> dict[str, Any]:
    named = set(re.findall(r"\$(\w+)", url.get("q", ""))) & url.keys()
    own = {name: value for name, value in url.items() if name not in named or name in ("q", "limit")}
    return {"parameters": {name: typed_parameter(url[name]) for name in named}, **own}


@get("/sql", queue="sql", paging=("limit",), rewrite=_gathering_named_values)
def sql(kb: KnowledgeBase, q: Statement, parameters: Values) -> Result:
    """Run SQL. Each `$name` is bound to the URL's parameter `name`: as a number, if it plainly is one."""
    return posted_sql(kb, q, parameters)


@post("/sql", queue="sql", paging=("limit",))
def posted_sql(kb: KnowledgeBase, q: Statement, parameters: Values = _NO_VALUES) -> Result:
    """Run SQL, with parameters of any JSON type."""
    columns, rows = kb.stream(q, parameters)
    return Result(rows, columns)


@post("/sql/whole", queue="whole sql", page=Page(MAX_WHOLE_ROWS, 0, MAX_WHOLE_BYTES))
def whole_sql(kb: KnowledgeBase, q: Statement, parameters: Values = _NO_VALUES) -> Result:
    """Run SQL once for a long result: up to 1,000,000 rows and 100 MB."""
    return posted_sql(kb, q, parameters)


@get("/schema")
def schema(kb: KnowledgeBase, is_owner: bool) -> list[Definition]:
    """The tables, views and macros. Your own are listed only with the token."""
    return kb.catalog.definitions(own=is_owner)


@get("/schema/columns")
def columns(kb: KnowledgeBase, is_owner: bool) -> list[Column]:
    """The columns of every table and view. Your own are listed only with the token."""
    return kb.catalog.columns(own=is_owner)


@get("/info")
def info(kb: KnowledgeBase, is_owner: bool) -> list[Content]:
    """What the file holds. Its path is given only with the token."""
    return [row for row in kb.catalog.contents() if is_owner or row.kind != "file"]


@get("/health")
def health(kb: KnowledgeBase, settings: Settings, is_owner: bool) -> list[Health]:
    """The version that is served, and whether SQL is on. 503 if the file is gone or unreadable.

    `owner` says whether the request has the token, or needs none.
    """
    require_file(kb.path)
    kb.refresh()
    kb.sql("FROM meta")
    return [Health("ok", kb.version, not settings.no_sql, is_owner)]

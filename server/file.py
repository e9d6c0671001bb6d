"""Routes about the whole file: SQL, the schema, and health."""

from dataclasses import dataclass
from typing import Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Request, Response
from pydantic import Field, JsonValue

from letterbase.query.catalog import Column, Content, Definition
from letterbase.query.parameters import typed_parameter
from letterbase.server.answers import Error, Page, Paging, Strict
from letterbase.server.backend import Served, named_in_sql
from letterbase.server.settings import DEFAULT_ROWS, MAX_ROWS, MAX_SQL_LENGTH

router = APIRouter(tags=["file"])

_SQL_IS_OFF: dict[int | str, dict[str, Any]] = {
    403: {"model": Error, "description": "SQL is off on this server."}
}


class Statement(Strict):
    q: str = Field(max_length=MAX_SQL_LENGTH, description="One read-only statement.")
    parameters: dict[str, JsonValue] = Field({}, description="The value of each $name.")
    limit: int = Field(DEFAULT_ROWS, ge=0, le=MAX_ROWS)


class SqlPage(Page[dict[str, Any]]):
    columns: list[str]


@dataclass(frozen=True)
class Health:
    status: str
    version: str
    sql: bool


@router.get("/sql", response_model=SqlPage, responses=_SQL_IS_OFF)
async def sql(
    served: Served,
    request: Request,
    q: Annotated[str, Query(max_length=MAX_SQL_LENGTH, description="One read-only statement.")],
    limit: Annotated[int, Query(ge=0, le=MAX_ROWS)] = DEFAULT_ROWS,
) -> Response:
    """Run SQL. Each `$name` is bound to the URL's parameter `name`: as a number, if it plainly is one."""
    named = named_in_sql(q)
    parameters: dict[str, Any] = {
        name: typed_parameter(value) for name, value in request.query_params.items() if name in named
    }
    return await posted_sql(served, Statement(q=q, parameters=parameters, limit=limit))


@router.post("/sql", response_model=SqlPage, responses=_SQL_IS_OFF)
async def posted_sql(served: Served, body: Statement) -> Response:
    """Run SQL, with parameters of any JSON type."""
    if not served.settings.allow_sql:
        raise HTTPException(403, "SQL is off on this server. Whoever runs it can turn it on.")
    return await served.sql.answer(
        "sql", query=body.q, parameters=body.parameters, limit=body.limit or MAX_ROWS
    )


@router.get("/schema", response_model=Page[Definition])
def schema(served: Served, page: Paging) -> Response:
    """The tables, views and macros."""
    return page.of(served.kb.catalog.definitions())


@router.get("/schema/columns", response_model=Page[Column])
def columns(served: Served, page: Paging) -> Response:
    """The columns of every table and view."""
    return page.of(served.kb.catalog.columns())


@router.get("/info", response_model=Page[Content])
def info(served: Served, page: Paging) -> Response:
    """What the file holds. Its path is left out."""
    return page.of(row for row in served.kb.catalog.contents() if row.kind != "file")


@router.get("/health", response_model=Page[Health])
def health(served: Served, page: Paging) -> Response:
    """Whether the file answers, the version of it that is served, and whether SQL is on."""
    served.kb.sql("FROM meta")
    return page.of([Health("ok", served.kb.version, served.settings.allow_sql)])

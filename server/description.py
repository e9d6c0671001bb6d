"""A route as FastAPI knows it: for matching its path, and for the OpenAPI document."""

import inspect
from collections.abc import Callable
from functools import cache
from typing import Annotated, Any, get_args, get_origin, get_type_hints

from fastapi import Depends, Path, Query
from fastapi.security import HTTPBearer
from pydantic import BaseModel, Field, create_model

from letterbase.server.pages import TRUNCATED_HEADER
from letterbase.server.routes import Route

_TRUNCATED = "Whether there are more rows than these."
_MAY_BE_HUGE = {"first_value", "letter_sets", "seed", "sets"}
_TOKEN = Depends(HTTPBearer(description="The token in the link that `letterbase serve` prints."))
_ERRORS = {
    400: "Bad input, past a limit, or a Host that this server does not answer for.",
    401: "The token is missing or wrong.",
    403: "SQL is off on this server.",
    404: "The file has no such game, lexicon, puzzle or run, or is too old for the question.",
    408: "The body took too long to arrive.",
    412: "If-Match names another version.",
    413: "The body is too large.",
    422: "A parameter is missing, unknown, repeated or of the wrong type.",
    500: "The server failed.",
    503: "The server is busy, or its file cannot be read.",
}


class Error(BaseModel):
    error: str


def described(route: Route) -> dict[str, Any]:
    """The arguments of its `APIRoute`."""
    return {
        "path": route.path,
        "endpoint": _with_signature(route),
        "methods": [route.method],
        "name": route.name,
        "operation_id": route.name,
        "description": inspect.getdoc(route.function),
        "tags": [route.function.__module__.rpartition(".")[2]],
        "response_model": _page_model(route.row_type, tuple(route.more_types.items()), bool(route.note)),
        "responses": _responses(route),
        "dependencies": [_TOKEN] if route.runs_sql else [],
    }


def _with_signature(route: Route) -> Callable[[], None]:
    """A stand-in that shows FastAPI the parameters. `app` never lets it be called."""
    model = route.parameters.model
    parameters = [
        inspect.Parameter(
            name,
            inspect.Parameter.KEYWORD_ONLY,
            default=inspect.Parameter.empty if field.is_required() else field.default,
            annotation=Annotated[
                field.annotation,
                *field.metadata,
                (Path if f"{{{name}}}" in route.path else Query)(
                    alias=field.alias, description=field.description
                ),
            ],
        )
        for name, field in model.model_fields.items()
        if (name == "format" or route.method == "GET") and get_origin(field.annotation) is not dict
    ]
    if route.method == "POST":
        parameters.append(inspect.Parameter("body", inspect.Parameter.KEYWORD_ONLY, annotation=model))

    def endpoint() -> None: ...

    vars(endpoint)["__signature__"] = inspect.Signature(parameters)
    return endpoint


@cache
def _page_model(row_type: Any, more: tuple[tuple[str, Any], ...], may_note: bool) -> type[BaseModel]:
    row: Any = dict[str, Any] if row_type is Any else _row_model(row_type)
    truncated = Annotated[bool, Field(description=_TRUNCATED)]
    name = ("Sql" if row_type is Any else row.__name__) + ("Answer" if more else "Page")
    notes: dict[str, Any] = {"notes": (list[str], None)} if may_note else {}
    return create_model(name, rows=list[row], truncated=truncated, **dict(more), **notes)


@cache
def _row_model(row_type: Any) -> type[BaseModel]:
    """Of a union of types, the fields that only the later ones have may be absent."""
    first, *others = get_args(row_type) or [row_type]
    fields: dict[str, Any] = {}
    for kind in (first, *others):
        for name, hint in get_type_hints(kind).items():
            if name in _MAY_BE_HUGE:
                hint = Annotated[hint | str, Field(description="Text if it is past 2^53.")]
            fields.setdefault(name, (hint, ... if kind is first else None))
    return create_model(first.__name__, __doc__=first.__doc__, **fields)


def _responses(route: Route) -> dict[int | str, dict[str, Any]]:
    impossible = {408, 413} if route.method == "GET" else {412}
    if not route.runs_sql:
        impossible |= {401, 403}
    responses: dict[int | str, dict[str, Any]] = {
        status: {"model": Error, "description": meaning}
        for status, meaning in _ERRORS.items()
        if status not in impossible
    }
    responses[200] = {
        "description": "The rows.",
        "content": {"text/csv": {"schema": {"type": "string"}}},
        "headers": {
            TRUNCATED_HEADER: {"description": f"With CSV. {_TRUNCATED}", "schema": {"type": "boolean"}}
        },
    }
    # uvicorn answers a URL of over 64 KB itself.
    responses[400]["content"] = {"text/plain": {"schema": {"type": "string"}}}
    responses[503]["headers"] = {"Retry-After": {"description": "In seconds.", "schema": {"type": "integer"}}}
    if route.method == "GET":
        responses[304] = {"description": "If-None-Match names this version."}
    return responses

"""The OpenAPI document, from which programs make clients and the page makes its fields."""

import inspect
from collections.abc import Iterable, Mapping
from types import NoneType, UnionType
from typing import Any, get_args, get_origin, get_type_hints

from letterbase.query.answers import Row, columns_of
from letterbase.query.file.questions import NAMED_VALUES
from letterbase.query.options import REQUIRED, Option
from letterbase.server.replies import JSON, TRUNCATED_HEADER
from letterbase.server.routes import Route

Schema = dict[str, Any]

_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", NoneType: "null"}
_TRUNCATED = "Whether there are more rows than these."
_MAY_BE_HUGE = {"first_value", "letter_sets", "seed", "sets"}
_ERRORS = {
    400: "Bad input, past a limit, or a Host that this server does not answer for.",
    401: "The token is missing or wrong.",
    403: "SQL is off on this server.",
    404: "The file has no such game, lexicon, search, puzzle or run.",
    408: "The body took too long to arrive.",
    412: "If-Match names another version.",
    413: "The body is too large.",
    422: "A parameter is missing, unknown, repeated, of the wrong type or out of its bounds.",
    500: "The server failed.",
    503: "The server is busy, or its file cannot be read.",
}
_ERROR = {
    "error": {"type": "string", "description": "The cause, for people."},
    "code": {"type": "string", "description": "The kind of fault, for programs."},
    "field": {"type": ["string", "null"], "description": "The parameter at fault, if there is one."},
}
_TOKEN = {
    "type": "http",
    "scheme": "bearer",
    "description": "It is in the link that `letterbase serve` prints.",
}


def document(routes: Iterable[Route], release: str) -> Schema:
    schemas = {"Error": _object(_ERROR, _ERROR)}
    paths: dict[str, Schema] = {}
    for route in routes:
        paths.setdefault(route.path, {})[route.method.lower()] = _operation(route, schemas)
    summary = "A tablebase for letter puzzles. Every answer is rows."
    return {
        "openapi": "3.1.0",
        "info": {"title": "letterbase", "summary": summary, "version": release},
        "paths": paths,
        "components": {"schemas": schemas, "securitySchemes": {"token": _TOKEN}},
    }


def _operation(route: Route, schemas: dict[str, Schema]) -> Schema:
    """The schemas that it refers to are added to `schemas`."""

    def named(name: str, schema: Schema) -> Schema:
        schemas[name] = schema
        return {"$ref": f"#/components/schemas/{name}"}

    declared, title = route.declared, route.name.title().replace("_", "")
    row_type = declared.row_types[0]
    answer = {
        "rows": {"type": "array", "items": named(row_type.__name__, _row(declared.row_types))},
        "truncated": {"type": "boolean", "description": _TRUNCATED},
        **{name: _of_type(hint) for name, hint in declared.also.items()},
        "notes": _of_type(list[str]) | {"description": "What the rows do not say."},
    }
    operation = {
        "operationId": route.name,
        "tags": [declared.subject],
        "description": inspect.getdoc(declared.function),
        "parameters": [
            _parameter(name, each, "path" if f"{{{name}}}" in route.path else "query")
            for name, each in route.options.items()
            if (route.method == "GET" or name == "format") and each.kind is not NAMED_VALUES
        ],
        "responses": _responses(route, named(f"{title}Answer", _object(answer, answer))),
    }
    if route.method == "POST":
        required = [name for name, each in route.options.items() if each.default is REQUIRED]
        body = _object({name: _posted(each) for name, each in route.options.items()}, required)
        content = {JSON: {"schema": named(f"{title}Request", body | {"additionalProperties": False})}}
        operation["requestBody"] = {"required": True, "content": content}
    return operation | ({"security": [{"token": []}]} if route.runs_sql else {})


def _parameter(name: str, option: Option, place: str) -> Schema:
    schema = _of_option(option)
    if isinstance(schema["type"], list):
        # A URL has only texts, and lists of them.
        schema["type"] = schema["type"][0]
    return {
        "name": name,
        "in": place,
        "required": option.default is REQUIRED,
        "description": option.help,
        "schema": schema,
    }


def _posted(option: Option) -> Schema:
    schema = _of_option(option)
    types = schema["type"] if isinstance(schema["type"], list) else [schema["type"]]
    return schema | {"type": [*types, "null"]} if option.default is None and "enum" not in schema else schema


def _of_option(option: Option) -> Schema:
    is_number = option.kind.schema["type"] in ("integer", "number")
    facts = {
        "title": option.label,
        "description": option.help,
        "default": option.shown_default,
        "minimum": option.least,
        "maximum" if is_number else "maxLength": option.most,
    }
    return {**option.kind.schema, **{name: fact for name, fact in facts.items() if fact is not None}}


def _row(row_types: tuple[Any, ...]) -> Schema:
    """Of several types, the fields that only the later ones have may be absent."""
    if issubclass(first := row_types[0], Row):
        return {"type": "object", "description": "A value for each of `columns`."}
    fields = {name: get_type_hints(kind)[name] for kind in row_types for name in columns_of(kind)}
    properties = {
        name: _of_type(hint | str) | {"description": "Text if it is past 2^53."}
        if name in _MAY_BE_HUGE
        else _of_type(hint)
        for name, hint in fields.items()
    }
    return _object(properties, columns_of(first)) | {"description": inspect.getdoc(first)}


def _of_type(hint: Any) -> Schema:
    if isinstance(hint, UnionType):
        return {"anyOf": list(map(_of_type, get_args(hint)))}
    if get_origin(hint) is list:
        return {"type": "array", "items": _of_type(get_args(hint)[0])}
    if get_origin(hint) is dict:
        return {"type": "object", "additionalProperties": _of_type(get_args(hint)[1])}
    return {"type": _TYPES[hint]}


def _object(properties: Mapping[str, Any], required: Iterable[str]) -> Schema:
    return {"type": "object", "properties": properties, "required": list(required)}


def _responses(route: Route, answer: Schema) -> Schema:
    impossible = ({408, 413} if route.method == "GET" else {412}) | (set() if route.runs_sql else {401, 403})
    responses: dict[int, Schema] = {
        status: {
            "description": meaning,
            "content": {JSON: {"schema": {"$ref": "#/components/schemas/Error"}}},
        }
        for status, meaning in _ERRORS.items()
        if status not in impossible
    }
    responses[200] = {
        "description": "The rows.",
        "content": {JSON: {"schema": answer}, "text/csv": {"schema": _of_type(str)}},
        "headers": {TRUNCATED_HEADER: {"description": f"With CSV. {_TRUNCATED}", "schema": _of_type(bool)}},
    }
    # uvicorn answers a URL of over 64 KB itself.
    responses[400]["content"]["text/plain"] = {"schema": _of_type(str)}
    responses[503]["headers"] = {"Retry-After": {"description": "In seconds.", "schema": _of_type(int)}}
    if route.method == "GET":
        responses[304] = {"description": "If-None-Match names this version."}
    return {str(status): responses[status] for status in sorted(responses)}

"""The two shapes of every answer: rows, or an error."""

from collections.abc import Iterable, Mapping
from itertools import islice
from typing import Annotated, Any, Generic, TypeVar

from fastapi import Depends, FastAPI, Query, Request
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, ConfigDict, Field
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, Response

from letterbase.db.errors import LetterbaseError
from letterbase.db.text import printable_lines
from letterbase.server.pages import as_row, encode_page
from letterbase.server.settings import DEFAULT_ROWS, MAX_ROWS
from letterbase.server.statuses import status_and_message

RowT = TypeVar("RowT")


class Page(BaseModel, Generic[RowT]):
    rows: list[RowT]
    truncated: bool = Field(description="Whether there are more rows than these.")


class Strict(BaseModel):
    """Parameters among which a misspelt one is an error, and not a filter that is silently ignored."""

    model_config = ConfigDict(extra="forbid", allow_inf_nan=False)


_LIMIT = f"At most this many rows; 0 for the most, {MAX_ROWS:,}."
_OFFSET = "How many rows to pass over."


class Paged(Strict):
    limit: int = Field(DEFAULT_ROWS, ge=0, le=MAX_ROWS, description=_LIMIT)
    offset: int = Field(0, ge=0, le=10**12, description=_OFFSET)

    @property
    def rows(self) -> int:
        return self.limit or MAX_ROWS

    def of(self, records: Iterable[Any]) -> Response:
        """This page of some dataclass instances, as an answer."""
        return json_response(encode_page(map(as_row, islice(records, self.offset, None)), self.rows))


async def _paged(
    limit: Annotated[int, Query(ge=0, le=MAX_ROWS, description=_LIMIT)] = DEFAULT_ROWS,
    offset: Annotated[int, Query(ge=0, le=10**12, description=_OFFSET)] = 0,
) -> Paged:
    return Paged(limit=limit, offset=offset)


# For routes with parameters of their own, beside which FastAPI takes no model.
Paging = Annotated[Paged, Depends(_paged)]


class Error(BaseModel):
    error: str


ERROR_RESPONSES: dict[int | str, dict[str, Any]] = {
    status: {"model": Error, "description": description}
    for status, description in {
        400: "Bad input, or past a limit.",
        404: "The file has no such game, lexicon or puzzle.",
        422: "A parameter is missing, unknown or of the wrong type.",
        503: "Too many searches or queries at once, or the file cannot be read.",
    }.items()
}


def json_response(body: bytes, status: int = 200) -> Response:
    return Response(body, status, media_type="application/json")


def error_response(status: int, message: str, headers: Mapping[str, str] | None = None) -> Response:
    return JSONResponse({"error": printable_lines(message)}, status, headers)


def answer_errors(app: FastAPI) -> None:
    async def answer(_: Request, error: Exception) -> Response:
        if isinstance(error, LetterbaseError):
            return error_response(*status_and_message(error))
        if isinstance(error, HTTPException):
            return error_response(error.status_code, error.detail, error.headers)
        if isinstance(error, RequestValidationError):
            problems = [
                f"{'.'.join(map(str, problem['loc'][1:])) or 'body'}: {problem['msg']}"
                for problem in error.errors()[:5]
            ]
            return error_response(422, "; ".join(problems))
        return error_response(500, "The server failed. Its log has the cause.")

    for kind in (LetterbaseError, HTTPException, RequestValidationError, Exception):
        app.add_exception_handler(kind, answer)

"""Replies: a page of rows within the limits, or an error with its status."""

from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from typing import Any, NamedTuple

import duckdb

from letterbase.db.errors import InputError, LetterbaseError, NotBuiltError, QueryError
from letterbase.db.text import printable_lines
from letterbase.formats.writing import csv_lines, encode_json, json_lines
from letterbase.query.answers import Table
from letterbase.query.options import BAD_ARGUMENT

JSON = "application/json"
CSV = "text/csv; charset=utf-8; header=present"
TRUNCATED_HEADER = "Letterbase-Truncated"
RETRY_SECONDS = 2


class Reply(NamedTuple):
    status: int
    headers: Mapping[str, str]
    body: bytes


class Page(NamedTuple):
    limit: int
    offset: int
    most_bytes: int


def page_reply(table: Table[Any], page: Page, format: str, beside: Mapping[str, Any]) -> Reply:
    """`beside` goes with the rows in JSON. No row past the first that is left out is read."""
    columns, rows = table.columns, islice(table.tuples(), page.offset, None)
    if format == "csv":
        lines, truncated = _within_limits((csv_lines([row])[0] for row in rows), page)
        body = b"\n".join([csv_lines([columns])[0].encode(errors="replace"), *lines, b""])
        return Reply(200, {"content-type": CSV, TRUNCATED_HEADER: encode_json(truncated)}, body)
    lines, truncated = _within_limits((json_lines(columns, [row])[0] for row in rows), page)
    rest = encode_json({"truncated": truncated, **beside}).encode(errors="replace")
    return Reply(200, {"content-type": JSON}, b'{"rows": [%s], %s' % (b", ".join(lines), rest[1:]))


def _within_limits(texts: Iterable[str], page: Page) -> tuple[list[bytes], bool]:
    lines: list[bytes] = []
    size = 0
    for text in texts:
        line = text.encode(errors="replace")
        size += len(line) + 2
        if len(lines) == page.limit or size > page.most_bytes:
            return lines, True
        lines.append(line)
    return lines, False


class Refusal(LetterbaseError):
    """An error of HTTP's own, with its status."""

    def __init__(self, status: int, code: str, message: str) -> None:
        super().__init__(message, code=code)
        self.status = status


def error_reply(status: int, code: str, message: str, field: str | None = None, **headers: str) -> Reply:
    if status == 401:
        headers["www-authenticate"] = "Bearer"
    if status == 503:
        headers["retry-after"] = str(RETRY_SECONDS)
    body = encode_json({"error": printable_lines(message), "code": code, "field": field}).encode()
    return Reply(status, {"content-type": JSON, **headers}, body)


def reply_to(error: LetterbaseError, spelled: Callable[[str], str] = str, field: str | None = None) -> Reply:
    """Whatever is not the caller's fault is the file's, whose path the caller need not know."""
    if isinstance(error, Refusal):
        status = error.status
    elif isinstance(error, NotBuiltError):
        status = 404
    elif isinstance(error, InputError | QueryError) and not isinstance(error.__cause__, duckdb.IOException):
        status = 422 if error.code == BAD_ARGUMENT else 400
    else:
        problem = "The server's file cannot be read. `letterbase verify` on the server says why."
        return error_reply(503, "bad_file", problem)
    return error_reply(status, error.code, spelled(error.message), field)


def is_out_of_memory(error: Exception) -> bool:
    return isinstance(error, MemoryError) or isinstance(error.__cause__, duckdb.OutOfMemoryException)


FAILED = error_reply(500, "failed", "The server failed. Its log has the cause.")

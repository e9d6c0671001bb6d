"""Our errors and notes as HTTP gives them: with a status, and with options named as parameters."""

import duckdb

from letterbase.db.errors import InputError, LetterbaseError, NotBuiltError, QueryError
from letterbase.db.messages import Message, Option
from letterbase.db.text import printable_lines
from letterbase.query.json_values import encode_json
from letterbase.query.options import SHORT_NAMES
from letterbase.server.pages import JSON, Reply

RETRY_SECONDS = 2


class Refusal(LetterbaseError):
    """An error of HTTP's own, with its status."""

    def __init__(self, status: int, message: str) -> None:
        super().__init__(message)
        self.status = status


def error_reply(status: int, message: str, **headers: str) -> Reply:
    if status == 503:
        headers["retry-after"] = str(RETRY_SECONDS)
    if status == 401:
        headers["www-authenticate"] = "Bearer"
    body = encode_json({"error": printable_lines(as_http(message))}).encode()
    return Reply(status, {"content-type": JSON, **headers}, body)


def reply_to(error: LetterbaseError) -> Reply:
    """Whatever is not the caller's fault is the file's, whose path the caller need not know."""
    if isinstance(error, Refusal):
        return error_reply(error.status, error.message)
    if isinstance(error, NotBuiltError):
        return error_reply(404, error.message)
    if isinstance(error, InputError | QueryError) and not isinstance(error.__cause__, duckdb.IOException):
        return error_reply(400, error.message)
    return error_reply(503, "The server's file cannot be read. `letterbase verify` on the server says why.")


def is_out_of_memory(error: Exception) -> bool:
    return isinstance(error, MemoryError) or isinstance(error.__cause__, duckdb.OutOfMemoryException)


def as_http(message: str) -> str:
    return Message(message).spelled(_as_parameter)


def _as_parameter(named: Option) -> str:
    value = str(named.value).lower() if isinstance(named.value, bool) else named.value
    return f"`{SHORT_NAMES.get(named.name, named.name)}{'' if value is None else f'={value}'}`"


FAILED = error_reply(500, "The server failed. Its log has the cause.")

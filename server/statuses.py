"""Our errors and notes as HTTP gives them: with a status, and with options named as parameters."""

from letterbase.db.errors import InputError, LetterbaseError, NotBuiltError, QueryError
from letterbase.db.messages import Message, Option
from letterbase.query.options import SHORT_NAMES


def status_and_message(error: LetterbaseError) -> tuple[int, str]:
    """Whatever is not the caller's fault is the file's, whose path the caller need not know."""
    if isinstance(error, NotBuiltError):
        return 404, as_http(error.message)
    if isinstance(error, InputError | QueryError):
        return 400, as_http(error.message)
    return 503, "The server's file cannot be read. `letterbase verify` on the server says why."


def as_http(message: str) -> str:
    return Message(message).spelled(_as_parameter)


def _as_parameter(named: Option) -> str:
    value = str(named.value).lower() if isinstance(named.value, bool) else named.value
    return f"`{SHORT_NAMES.get(named.name, named.name)}{'' if value is None else f'={value}'}`"

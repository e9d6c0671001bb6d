"""Which HTTP status each of our errors has."""

from letterbase.db.errors import InputError, LetterbaseError, NotBuiltError, QueryError


def status_and_message(error: LetterbaseError) -> tuple[int, str]:
    """Whatever is not the caller's fault is the file's, whose path the caller need not know."""
    if isinstance(error, NotBuiltError):
        return 404, str(error)
    if isinstance(error, InputError | QueryError):
        return 400, str(error)
    return 503, "The server's file cannot be read. `letterbase verify` on the server says why."

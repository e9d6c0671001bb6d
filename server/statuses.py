"""Which HTTP status each of our errors has."""

from letterbase.db.errors import InputError, LetterbaseError, NotBuiltError, QueryError


def status_of(error: LetterbaseError) -> int:
    """Whatever is not the caller's fault is the file's, and so passes."""
    if isinstance(error, NotBuiltError):
        return 404
    return 400 if isinstance(error, InputError | QueryError) else 503

"""The errors, under the package that users import them from."""

from letterbase.db.errors import (
    BusyError,
    DatabaseFileError,
    InputError,
    LetterbaseError,
    LimitError,
    MissingExtraError,
    NotBuiltError,
    QueryError,
    WriteError,
)

__all__ = [
    "BusyError",
    "DatabaseFileError",
    "InputError",
    "LetterbaseError",
    "LimitError",
    "MissingExtraError",
    "NotBuiltError",
    "QueryError",
    "WriteError",
]

"""The Python query layer: read-only, typed calls over the file's views and macros."""

from letterbase.db.errors import (
    BusyError,
    DatabaseFileError,
    InputError,
    LetterbaseError,
    LimitError,
    NotBuiltError,
    QueryError,
    WriteError,
)
from letterbase.query.knowledge_base import KnowledgeBase
from letterbase.query.rows import Row, Rows

__all__ = [
    "BusyError",
    "DatabaseFileError",
    "InputError",
    "KnowledgeBase",
    "LetterbaseError",
    "LimitError",
    "NotBuiltError",
    "QueryError",
    "Row",
    "Rows",
    "WriteError",
]

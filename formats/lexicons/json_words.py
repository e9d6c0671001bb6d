"""The entries of a word list that was saved as JSON."""

from typing import Any

from letterbase.db.errors import InputError
from letterbase.db.messages import option
from letterbase.db.text import examples, fold, quoted
from letterbase.formats.lexicons.separators import WORD_HEADERS


def json_entries(value: Any, name: str, column: str | None) -> list[str]:
    """The words of a list, of a list of records, of an object's keys, or of an object's one list."""
    if isinstance(value, dict):
        nested = [key for key, inner in value.items() if isinstance(inner, list | dict)]
        named = [key for key in nested if _is_word_key(key, column)]
        # A dictionary of definitions may have the entry "words" too.
        if (len(named) == 1 and (column or len(value) <= 20)) or len(nested) == 1 == len(value):
            key = (named or nested)[0]
            return json_entries(value[key], name, None if column and named else column)
        if nested and len(value) <= 20 and not column:
            raise InputError(
                f"{name} holds {examples(nested)}. "
                f"Choose a list with {option('column')}, or {option('column', 'keys')}."
            )
        return list(value)
    if not isinstance(value, list):
        raise InputError(f"{name} is JSON, but not a list of words.")
    if value and all(isinstance(item, dict) for item in value):
        field = _word_field(value[0], name, column)
        value = [item.get(field) for item in value]
    elif value and all(isinstance(item, list) for item in value):
        value = _cells_of_rows(value, name, column)
    return [
        item if isinstance(item, str) else f"<{type(item).__name__}>" for item in value if item is not None
    ]


def _is_word_key(key: str, column: str | None) -> bool:
    return fold(key) == fold(column) if column else fold(key) in WORD_HEADERS


def _word_field(record: dict[str, Any], name: str, column: str | None) -> str:
    fields = [key for key in record if _is_word_key(key, column)]
    if not fields and not column:
        fields = [key for key, value in record.items() if isinstance(value, str)]
    if len(fields) != 1:
        problem = f"no field {quoted(column)}" if column else "no one field of words"
        raise InputError(
            f"The records of {name} have {problem}. Choose from {examples(record)} with {option('column')}."
        )
    return fields[0]


def _cells_of_rows(rows: list[list[Any]], name: str, column: str | None) -> list[Any]:
    if column and column.isdecimal() and 0 < len(column) < 6:
        return [row[int(column) - 1] for row in rows if len(row) >= int(column) > 0]
    texts = [[cell for cell in row if isinstance(cell, str)] for row in rows]
    if column != "all" and any(len(row) > 1 for row in texts):
        raise InputError(
            f"The rows of {name} hold several texts. "
            f"Choose one by number with {option('column')}, or use {option('column', 'all')}."
        )
    return [cell for row in texts for cell in row]

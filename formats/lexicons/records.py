"""Records as a table, whether they are values of JSON or source code, or `field=value` lines."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Any

from letterbase.db.errors import InputError
from letterbase.db.messages import option
from letterbase.db.text import examples, fold, quoted
from letterbase.formats.decoding import Notify, tidy
from letterbase.formats.lexicons.blocks import Lines, ListOptions
from letterbase.formats.lexicons.tables import (
    SAMPLE_ROWS,
    WORD_HEADERS,
    Table,
    has_words,
    is_header,
    is_place,
    is_varied,
    names_words,
    table_entries,
)

_FIELD = re.compile(r"""\b([^\W\d]\w*) *[=:] *("[^"]*"|.*?) *(?:[,;\t|]|(?= \w+=)|$)""")
# An object with more keys than this is a dictionary of words, and not a few named parts.
_MOST_PARTS = 20
_MOST_DEPTH = 100
_NESTED = (dict, list, tuple, set)


def value_entries(value: Any, name: str, options: ListOptions, notify: Notify) -> Iterable[str]:
    """Go down to the list of words. In a column such as `guesses.word`, each part leads one step."""

    def entries(part: Any, column: str | None) -> Iterable[str]:
        return value_entries(part, name, replace(options, column=column), notify)

    column = options.column
    if not isinstance(value, dict):
        return _list_entries(list(value) if isinstance(value, _NESTED) else [value], name, options, notify)
    if column == "keys":
        return map(_cell, value)
    step, _, rest = (column or "").partition(".")
    if chosen := [key for key in value if column and fold(str(key)) == fold(step)]:
        return entries(value[chosen[0]], rest or None)
    if step == "values":
        return entries(list(value.values()), rest or None)
    keys = list(map(str, value))
    parts = {str(key): part for key, part in value.items() if isinstance(part, _NESTED)}
    # Words may be grouped by length or first letter, and days are keyed by number or date.
    is_grouped = all(
        isinstance(part, list) and (len(key) < 2 or key.isdecimal()) for key, part in parts.items()
    )
    if parts and (column == "all" or (is_grouped and len(parts) == len(keys) and not column)):
        return (entry for part in parts.values() for entry in entries(part, None))
    if _is_keyed_by_labels(keys, parts):
        return entries(list(value.values()), column)
    if not column and _is_keyed_by_words(value, parts):
        others = list(map(_cell, islice(value.values(), SAMPLE_ROWS)))
        if not parts and has_words(others) and is_varied(others):
            notify(f"Read the keys. For {examples(others)}, use {option('column', 'values')}.")
        return map(_cell, keys)
    # A second list that code gives to `words` is called `words 2`.
    names = [key for key in parts if re.sub(r" \d+$", "", fold(key)) in WORD_HEADERS[:2]]
    chosen = names if len(keys) <= _MOST_PARTS else []
    if len(chosen := chosen or list(parts)) != 1:
        raise InputError(
            f"{name} holds {examples(parts or keys)}. Choose one with {option('column')}, take them all with "
            f"{option('column', 'all')}, or take these names for the words with {option('column', 'keys')}."
        )
    if others := [key for key in keys if key != chosen[0]]:
        notify(f"Read {quoted(chosen[0])}, and not {examples(others)}.")
    return entries(parts[chosen[0]], column)


def _list_entries(items: list[Any], name: str, options: ListOptions, notify: Notify) -> Iterable[str]:
    """The items are words, or records, or rows that may have a header, as a sheet's do."""
    if set(map(type, items)).isdisjoint(_NESTED) and not options.column:
        return map(_cell, items)
    if set(map(type, items)) == {list} and set(map(type, items[0])) == {str} and options.header is not False:
        top = [list(map(_cell, row)) or [""] for row in items[:2]]
        if options.header or (names_words(top[0]) and is_header(top, 0, is_expected=False)):
            notify(
                f"Left out the heading {examples(top[0])}. If those are words, use {option('header', False)}."
            )
            rows = [list(map(_cell, row)) for row in items[1:]]
            return table_entries(Table(top[0], _sample(rows), rows), name, options.column, notify)
    return _record_entries(items, _sample(items), name, options.column, notify)


def _sample(items: list[Any]) -> list[Any]:
    return items[:: 1 + len(items) // SAMPLE_ROWS]


def _is_keyed_by_labels(keys: list[str], parts: dict[str, Any]) -> bool:
    """Whether the keys are dates or numbers, or else the ids of many records that each have their word."""
    if all(re.search(r"\d", key) for key in keys) and not any(map(str.isidentifier, parts)):
        return True
    return len(parts) > _MOST_PARTS and all(
        isinstance(part, dict) and "word" in part for part in parts.values()
    )


def _is_keyed_by_words(value: dict[Any, Any], parts: dict[str, Any]) -> bool:
    """A few keys may be a record's fields, and keys with lists of words may be categories."""
    if len(value) <= _MOST_PARTS:
        is_record = any(_cell(value.get(header)).isalpha() for header in WORD_HEADERS)
        return not (parts or is_record or isinstance(value.get("words"), str))
    lists = (_cell(part) for part in parts.values() if isinstance(part, list))
    return 2 * sum(bool(re.fullmatch(r"\w+(\n\w+)+", cells)) for cells in lists) < len(value)


def field_entries(lines: Lines, name: str, column: str | None, notify: Notify) -> Iterable[str] | None:
    """The entries of lines such as `word=garden, f=200`, if that is what they are."""
    sample = list(map(_line_fields, islice(lines, SAMPLE_ROWS)))
    starts = Counter(next(iter(fields)) for fields in sample if fields)
    # In `garden=Garten` the first name is new on each line, and no field.
    is_named = any(
        fold(field) in WORD_HEADERS and count > 1 + len(starts) // 10 for field, count in starts.items()
    )
    if 2 * starts.total() <= len(sample) or not (is_named or 3 * len(starts) <= starts.total()):
        return None
    if column and is_place(column):
        return None
    # An Android keyboard's list has misspellings, which it marks.
    records = (fields for fields in map(_line_fields, lines) if fields.get("not_a_word") != "true")
    return _record_entries(records, sample, name, column, notify)


def _line_fields(line: str) -> dict[str, str]:
    return dict(_FIELD.findall(line)) if _FIELD.match(line.lstrip(" \t-")) else {}


def _record_entries(
    records: Iterable[Any], sample: list[Any], name: str, column: str | None, notify: Notify
) -> Iterable[str]:
    found = [list(_cells(record, ())) for record in sample]
    repeated = {
        key for cells in found for key, uses in Counter(path[-1] for path, _ in cells).items() if uses > 1
    }

    @cache
    def column_name(path: tuple[str, ...]) -> str:
        """An inner field goes by its own key, unless a record has that key twice."""
        return ".".join(path) if path[-1] in repeated else path[-1]

    names = list(dict.fromkeys(column_name(path) for cells in found for path, _ in cells))

    def row(record: Any) -> list[str]:
        cells = {column_name(path): cell for path, cell in _cells(record, ())}
        return [cells.get(each, "") for each in names]

    return table_entries(Table(names, list(map(row, sample)), map(row, records)), name, column, notify)


def _cells(record: Any, path: tuple[str, ...]) -> Iterator[tuple[tuple[str, ...], str]]:
    """Each cell of a record, with the keys that lead to it. The keys of a list are its places."""
    if len(path) > _MOST_DEPTH:
        raise RecursionError
    record = record if isinstance(record, _NESTED) else [record]
    for key, part in record.items() if isinstance(record, dict) else enumerate(record, 1):
        here = (*path, str(key))
        if isinstance(part, dict):
            yield from _cells(part, here)
        elif isinstance(part, list) and set(map(type, part)) == {dict}:
            # A list of records gives a cell for each field, such as `days.word`, with a line for each record.
            lines = defaultdict(list)
            for inner_path, cell in (each for inner in part for each in _cells(inner, here)):
                lines[".".join(inner_path)].append(cell)
            yield from (((field,), "\n".join(cells)) for field, cells in lines.items())
        else:
            yield here, _cell(part)


def _cell(value: Any) -> str:
    """A list has an entry on each line. What is no text cannot pass for a word."""
    if isinstance(value, str):
        return value if value.isalpha() else tidy(value).replace("\n", " ").strip()
    if isinstance(value, list | tuple | set):
        return "\n".join(map(_cell, value))
    return "" if value is None else f"({type(value).__name__})"

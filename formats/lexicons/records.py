"""Records as a table, whether they are JSON, values in source code, or `field=value` lines."""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import islice
from typing import Any

import pyjson5

from letterbase.db.errors import InputError
from letterbase.db.messages import option
from letterbase.db.text import examples, fold, quoted
from letterbase.formats.accounting import Account
from letterbase.formats.decoding import Notify, tidy
from letterbase.formats.lexicons.blocks import Lines
from letterbase.formats.lexicons.tables import SAMPLE_ROWS, WORD_HEADERS, Table, is_place, table_entries

_STRING = r""""(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'"""
_COMMENT = r"(?:#|//)[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
# A bracket that opens data, and not a block or a call other than listOf(, array( or asList(.
_BRACKET = r"(?:[\[{]|(?:(?<!\w)|(?<=Of|ay|st))\()"
_OPENING = (
    rf"""(?=(?:{_BRACKET}(?:\s|{_COMMENT})*+){{1,9}}?(?:["']|{{(?:\s|{_COMMENT})*+\w+ *:)|{{\s*\w+ *:)."""
)
# As in "brick chair".split().
_SPLIT = r"""(?P<quote>"{3}|'{3}|["'`])(?P<words>[^"'`]*+)(?P=quote)(?:\s*\.\w+\(\))*\s*\.split\("""
_ASSIGNING = r"""^\s*[^\t;"'\n]{0,200}(?:=|export default )[^\t,;"'\n]{0,80}\s*"""
_CODE = re.compile(rf"(?m)\A\s*(?:{_OPENING}|[\[{{]\s*[\]}}])|{_ASSIGNING}{_OPENING}")
_OUTSIDE = re.compile(rf"(?P<comment>{_COMMENT})|{_SPLIT}|{_STRING}|(?P<opening>{_OPENING})")
_INSIDE = re.compile(rf"""(?:{_STRING}|{_COMMENT}|[^\[\]{{}}()"'#/]++|["'/])*+(.)""")
_ASSIGNED = re.compile(r"(\w+)\W*(?::[^=\n]*)?=[^=;\n]*\Z")
_FIELD = re.compile(r"""([^\W\d]\w*) *[=:] *("[^"]*"|.*?) *(?:[,;\t|]|(?= \w+=)|$)""")
# An object with more keys than this is a dictionary of words, and not a few named parts.
_MOST_PARTS = 20
# Python's parser takes a kilobyte of memory for each word.
_MOST_PYTHON = 10_000_000


def is_code(text: str) -> bool:
    found = _CODE.search(text[:5000])
    return bool(found or (".split(" in text[-5000:] and re.search(rf"=\s*{_SPLIT}", text)))


def code_entries(text: str, name: str, column: str | None, notify: Notify) -> Iterable[str]:
    """The entries of JSON, of JSON Lines, or of the lists that source code assigns."""
    account = Account(name, text)
    named: dict[str, Any] = {}
    unnamed = []
    for variable, value in _values(text, name, account):
        if variable:
            named[f"{variable} {len(named) + 1}" if variable in named else variable] = value
        else:
            unnamed.append(value)
    if not column:
        account.check(f"If the words are in {examples(named) or 'a list'}, name it with {option('column')}.")
    if named and unnamed:
        named["unnamed"] = unnamed
    return _value_entries(named or (unnamed[0] if len(unnamed) == 1 else unnamed), name, column, notify)


def _values(text: str, name: str, account: Account) -> Iterator[tuple[str | None, Any]]:
    """Each value in brackets, with the variable that it is assigned to."""
    with suppress(pyjson5.Json5Exception):
        yield None, pyjson5.decode(text)
        account.take(text)
        return
    end = 0
    while found := _OUTSIDE.search(text, end):
        before, start, end = text[max(end, found.start() - 200) : found.start()], *found.span()
        if found["comment"]:
            account.set_aside("comment", found[0])
        if not (found["opening"] or found["words"]):
            continue
        depth = int(bool(found["opening"]))
        while depth and (bracket := _INSIDE.match(text, end)):
            depth, end = depth + (1 if bracket[1] in "[{(" else -1), bracket.end()
        source, assigned = text[start : len(text) if depth else end], _ASSIGNED.search(before)
        if (value := None if depth else _parsed(source)) is None:
            # Other code may stand beside the data, but data that is broken must not be passed over.
            if 10 * len(source) > len(text) or not before.rpartition("\n")[2].strip(" ,"):
                raise InputError(f"{name} has data that is no valid JSON, JSON5 or Python: {quoted(source)}.")
        elif assigned or not re.search(r"[\w)\]]\Z", before):
            account.take(assigned[0] if assigned else "", source)
            yield assigned and assigned[1], value


def _parsed(source: str) -> Any:
    if split := re.fullmatch(_SPLIT, source):
        return re.findall(r"[^\s,;|]+", split["words"])
    if "new Date(" in source:
        source = re.sub(r"new Date\([^()]*\)", "null", source)
    # Other languages put a list in braces or parentheses.
    for attempt in (source, f"[{source[1:-1]}]"):
        with suppress(pyjson5.Json5Exception):
            return pyjson5.decode(attempt)
    # Python would join two words that lack a comma.
    if len(source) < _MOST_PYTHON and not re.search(
        r'"\s*"', re.sub(f"({_STRING})|{_COMMENT}", _blank, source)
    ):
        with suppress(SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
            return ast.literal_eval(source)
    return None


def _blank(string_or_comment: re.Match[str]) -> str:
    return '"' if string_or_comment[1] else ""


def _value_entries(value: Any, name: str, column: str | None, notify: Notify) -> Iterable[str]:
    """Go down to the list of words. In a `column` such as `guesses.word`, each part leads one step."""
    if not isinstance(value, dict):
        items = list(value) if _is_nested(value) else [value]
        if any(map(_is_nested, items)):
            return _record_entries(items, items[:: 1 + len(items) // SAMPLE_ROWS], name, column)
        return table_entries(Table([], [[""]], ([_cell(item)] for item in items)), name, column or "all")
    parts = {str(key): part for key, part in value.items() if _is_nested(part)}
    step, _, rest = (column or "").partition(".")
    if chosen := [key for key in parts if column and fold(key) == fold(step)]:
        return _value_entries(parts[chosen[0]], name, rest or None, notify)
    # Words may be grouped by their length or their first letter.
    is_grouped = all(
        isinstance(part, list) and (len(key) < 2 or key.isdecimal()) for key, part in parts.items()
    )
    if parts and (column == "all" or (is_grouped and len(parts) == len(value) and column != "keys")):
        return (entry for part in parts.values() for entry in _value_entries(part, name, None, notify))
    keys = list(map(str, value))
    if column == "keys":
        return map(_cell, keys)
    is_numbered = all(any(map(str.isdigit, key)) for key in keys) and not any(map(str.isidentifier, keys))
    if is_numbered and len(parts) in (0, len(keys)):
        return _value_entries(list(value.values()), name, column, notify)
    # Keys with lists of words may be categories, or the entries of a thesaurus.
    word_lists = sum(
        isinstance(part, list) and bool(re.fullmatch(r"\w+(\n\w+)+", _cell(part))) for part in parts.values()
    )
    if not parts or len(keys) > max(_MOST_PARTS, 2 * word_lists):
        return table_entries(Table(["keys"], [[""]], ([_cell(key)] for key in keys)), name, column)
    chosen = [key for key in parts if fold(key) in WORD_HEADERS[:2] and len(keys) <= _MOST_PARTS] or list(
        parts
    )
    if len(chosen) > 1:
        raise InputError(
            f"{name} holds {examples(parts)}. Choose a list with {option('column')}, take them all with "
            f"{option('column', 'all')}, or take these names for the words with {option('column', 'keys')}."
        )
    if others := [key for key in keys if key != chosen[0]]:
        notify(f"Read {quoted(chosen[0])}, and not {examples(others)}.")
    return _value_entries(parts[chosen[0]], name, column, notify)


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
    notify(
        f"Read records with the fields {examples(dict.fromkeys(key for each in sample for key in each), 9)}."
    )
    return _record_entries(records, sample, name, column)


def _line_fields(line: str) -> dict[str, str]:
    return dict(_FIELD.findall(line)) if _FIELD.match(line.lstrip(" \t-")) else {}


def _record_entries(
    records: Iterable[Any], sample: list[Any], name: str, column: str | None
) -> Iterable[str]:
    names = list(dict.fromkeys(field for record in sample for field in _fields(record)))

    def row(record: Any) -> list[str]:
        fields = _fields(record)
        return [_cell(fields.get(field)) for field in names]

    return table_entries(Table(names, list(map(row, sample)), map(row, records)), name, column)


def _fields(record: Any) -> dict[str, Any]:
    """The fields of a list are its places. Those of an inner object count as the record's own."""
    if not isinstance(record, dict):
        return {str(place): cell for place, cell in enumerate(record if _is_nested(record) else [record], 1)}
    inner = [_fields(part) for part in record.values() if isinstance(part, dict)]
    fields = {field: cell for each in inner for field, cell in each.items()}
    return fields | {str(field): cell for field, cell in record.items() if not isinstance(cell, dict)}


def _cell(value: Any) -> str:
    """A list has an entry on each line. What is no text cannot pass for a word."""
    if isinstance(value, str):
        return value if value.isalpha() else tidy(value).replace("\n", " ").strip()
    if isinstance(value, list | tuple | set):
        return "\n".join(map(_cell, value))
    return "" if value is None else f"({type(value).__name__})"


def _is_nested(value: Any) -> bool:
    return isinstance(value, dict | list | tuple | set)

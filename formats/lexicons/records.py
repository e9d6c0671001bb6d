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
from letterbase.formats.decoding import Notify, parse_json, tidy
from letterbase.formats.lexicons.blocks import Lines
from letterbase.formats.lexicons.tables import SAMPLE_ROWS, WORD_HEADERS, Table, is_place, table_entries

_STRING = r""""(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'"""
_COMMENT = r"(?:#|//)[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
_GAP = rf"(?:\s|{_COMMENT})*+"
# A parenthesis after a name is a call, but those of listOf, array and asList make lists.
_BRACKET = r"(?:[\[{]|(?:(?<!\w)|(?<=Of|ay|st))\()"
# A bracket that opens data, as in ["a", [[1, "a" or {a: 1, and not a block of code.
_OPENING = rf"""(?=(?:{_BRACKET}{_GAP}){{1,9}}?(?:(?:\d+, *)*+["'`]|{{{_GAP}\w+ *:)|{{\s*\w+ *:)."""
# As in "brick chair".split().
_SPLIT = r"""(?P<quote>"{3}|'{3}|["'`])(?P<words>[^"'`]*+)(?P=quote)(?:\s*\.\w+\(\))*\s*\.split\("""
_ASSIGNING = r"""^\s*[^\t;"'\n]{0,200}(?:=|export default )[^\t,;"'\n]{0,80}\s*"""
_CODE = re.compile(rf"(?m)\A\s*(?:(?:\w+\()?{_OPENING}|\[\s*[\[\]{{]|{{)|{_ASSIGNING}{_OPENING}")
_NEXT_VALUE = re.compile(rf"(?P<comment>{_COMMENT})|{_SPLIT}|{_STRING}|(?P<opening>{_OPENING})")
_NEXT_BRACKET = re.compile(rf"""(?:{_STRING}|{_COMMENT}|[^\[\]{{}}()"'#/]++|["'/])*+(.)""")
_VARIABLE = re.compile(r"\b(\w+)\W*(?::[^=\n]*)?=[^=;\n]*\Z")
_FIELD = re.compile(r"""\b([^\W\d]\w*) *[=:] *("[^"]*"|.*?) *(?:[,;\t|]|(?= \w+=)|$)""")
# An object with more keys than this is a dictionary of words, and not a few named parts.
_MOST_PARTS = 20
# Python's parser takes a kilobyte of memory for each word.
_MOST_PYTHON = 10_000_000
_NESTED = (dict, list, tuple, set)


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
    with suppress(InputError):
        yield None, parse_json(text, name)
        account.take(text)
        return
    end = 0
    while found := _NEXT_VALUE.search(text, end):
        before, start, end = text[max(end, found.start() - 200) : found.start()], *found.span()
        if found["comment"]:
            account.set_aside("comment", found[0])
        if not (found["opening"] or found["words"]):
            continue
        depth = int(bool(found["opening"]))
        while depth and (bracket := _NEXT_BRACKET.match(text, end)):
            depth, end = depth + (1 if bracket[1] in "[{(" else -1), bracket.end()
        source, assigned = text[start : len(text) if depth else end], _VARIABLE.search(before)
        if re.search(r"\b(?:interface|type) \w+\W*\Z", before):
            account.set_aside("type", before, source)
        elif (value := None if depth else _parsed(source)) is None:
            # Other code may stand beside the data, but data that is broken must not be passed over.
            if 10 * len(source) > len(text) or not before.rpartition("\n")[2].strip(" ,"):
                raise InputError(f"{name} has data that is no valid JSON, JSON5 or Python: {quoted(source)}.")
        elif assigned or not re.search(r"[\w)\]]\Z", before):
            account.take(assigned[0] if assigned else "", source)
            yield assigned and assigned[1], value


def _parsed(source: str) -> Any:
    if split := re.fullmatch(_SPLIT, source):
        return re.findall(r"[^\s,;|]+", split["words"])
    # JavaScript has these two beyond JSON5.
    source = re.sub(r"new Date\([^()]*\)", "null", re.sub(r"`([\w -]*)`", r'"\1"', source))
    # Other languages put a list in braces or parentheses.
    for attempt in (source, f"[{source[1:-1]}]"):
        with suppress(pyjson5.Json5Exception):
            return pyjson5.decode(attempt)
    # Python would join two words that lack a comma.
    outline = re.sub(f"({_STRING})|{_COMMENT}", lambda found: '"' if found[1] else "", source[:_MOST_PYTHON])
    if len(source) < _MOST_PYTHON and not re.search(r'"\s*"', outline):
        with suppress(SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
            return ast.literal_eval(source)
    return None


def _value_entries(value: Any, name: str, column: str | None, notify: Notify) -> Iterable[str]:
    """Go down to the list of words. In a `column` such as `guesses.word`, each part leads one step."""
    if not isinstance(value, dict):
        items = list(value) if _is_nested(value) else [value]
        if set(map(type, items)).isdisjoint(_NESTED) and not column:
            return map(_cell, items)
        return _record_entries(items, items[:: 1 + len(items) // SAMPLE_ROWS], name, column, notify)
    if column == "keys":
        return map(_cell, value)
    step, _, rest = (column or "").partition(".")
    if chosen := [key for key in value if column and fold(str(key)) == fold(step)]:
        return _value_entries(value[chosen[0]], name, rest or None, notify)
    keys, parts = list(map(str, value)), {str(key): part for key, part in value.items() if _is_nested(part)}
    # Words may be grouped by length or first letter, and days are keyed by number or date.
    is_grouped = all(
        isinstance(part, list) and (len(key) < 2 or key.isdecimal()) for key, part in parts.items()
    )
    if parts and (column == "all" or (is_grouped and len(parts) == len(keys) and not column)):
        return (entry for part in parts.values() for entry in _value_entries(part, name, None, notify))
    if all(re.search(r"\d", key) for key in keys) and not any(map(str.isidentifier, parts)):
        return _value_entries(list(value.values()), name, column, notify)
    if not column and _is_keyed_by_words(value, parts):
        return map(_cell, keys)
    chosen = [key for key in parts if fold(key) in WORD_HEADERS[:2] and len(keys) <= _MOST_PARTS]
    if len(chosen := chosen or list(parts)) != 1:
        raise InputError(
            f"{name} holds {examples(parts or keys)}. Choose one with {option('column')}, take them all with "
            f"{option('column', 'all')}, or take these names for the words with {option('column', 'keys')}."
        )
    if others := [key for key in keys if key != chosen[0]]:
        notify(f"Read {quoted(chosen[0])}, and not {examples(others)}.")
    return _value_entries(parts[chosen[0]], name, column, notify)


def _is_keyed_by_words(value: dict[Any, Any], parts: dict[str, Any]) -> bool:
    """A few keys may be a record's fields, and keys with lists of words may be categories."""
    if len(value) <= _MOST_PARTS:
        return not parts and not any(_cell(value.get(header)).isalpha() for header in WORD_HEADERS)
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
    names = list(dict.fromkeys(field for record in sample for field in _fields(record)))

    def row(record: Any) -> list[str]:
        fields = _fields(record)
        return [_cell(fields.get(field)) for field in names]

    return table_entries(
        Table(list(map(str, names)), list(map(row, sample)), map(row, records)), name, column, notify
    )


def _fields(record: Any) -> dict[Any, Any]:
    """The fields of a list are its places. Those of an inner object count as the record's own."""
    if not isinstance(record, dict):
        return {str(place): cell for place, cell in enumerate(record if _is_nested(record) else [record], 1)}
    if dict not in map(type, record.values()):
        return record
    inner = [_fields(part) for part in record.values() if isinstance(part, dict)]
    fields = {field: cell for each in inner for field, cell in each.items()}
    return fields | {field: cell for field, cell in record.items() if not isinstance(cell, dict)}


def _cell(value: Any) -> str:
    """A list has an entry on each line. What is no text cannot pass for a word."""
    if isinstance(value, str):
        return value if value.isalpha() else tidy(value).replace("\n", " ").strip()
    if isinstance(value, list | tuple | set):
        return "\n".join(map(_cell, value))
    return "" if value is None else f"({type(value).__name__})"


def _is_nested(value: Any) -> bool:
    return isinstance(value, _NESTED)

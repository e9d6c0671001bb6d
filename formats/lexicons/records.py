"""Records as a table, whether they are JSON, values in source code, or `field=value` lines."""

import ast
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cache
from itertools import islice
from typing import Any

import pyjson5

from letterbase.db.errors import InputError
from letterbase.db.messages import option
from letterbase.db.text import examples, fold, quoted
from letterbase.formats.accounting import Account
from letterbase.formats.decoding import Notify, parse_json, tidy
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

_STRING = r""""(?:[^"\\\n]++|\\.)*+"|'(?:[^'\\\n]++|\\.)*+'"""
_COMMENT = r"(?:#|//)[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
_GAP = rf"(?:\s|{_COMMENT})*+"
# A parenthesis after a name is a call, but those of listOf, array and asList make lists.
_BRACKET = r"(?:[\[{]|(?:(?<!\w)|(?<=Of|ay|st))\()"
# How data starts inside a bracket: "a", or 1, "a", or {a: 1, or dict(a=1.
_DATA = rf"""(?:\d+, *)*+["'`]|{{{_GAP}\w+ *:|\w+\(\w+=["'\d]"""
# A bracket that opens data, and not a block of code.
_OPENING = rf"(?=(?:{_BRACKET}{_GAP}){{1,9}}?(?:{_DATA})|{{\s*\w+ *:)."
# As in "brick chair".split(), or "brick,chair".split(",").
_SPLIT = (
    r"""(?P<quote>"{3}|'{3}|["'`])(?P<words>[^"'`]*+)(?P=quote)(?:\s*\.\w+\(\))*"""
    r"""\s*\.split\((?:["'](?P<separator>[^"']+)["'])?"""
)
_ASSIGNING = r"""^\s*[^\t;"'\n]{0,200}(?:=|export default )[^\t,;"'\n]{0,80}\s*"""
_CODE = re.compile(rf"(?m)\A\s*(?:(?:\w+\()?{_OPENING}|\[\s*[\[\]{{]|{{)|{_ASSIGNING}{_OPENING}")
_NEXT_VALUE = re.compile(rf"(?P<comment>{_COMMENT})|{_SPLIT}|(?P<string>{_STRING})|(?P<opening>{_OPENING})")
_NEXT_BRACKET = re.compile(rf"""(?:{_STRING}|{_COMMENT}|[^\[\]{{}}()"'#/]++|["'/])*+(.)""")
# These two match the end of what stands before a bracket.
_VARIABLE = re.compile(r"\b(\w+)(?:\W*(?::[^=\n]*)?=[^=;\n]*|\.(?:extend|update|concat|push)\(\W*)\Z")
_TYPE = re.compile(r"\b(?:(?:interface|type) \w+\W*|(?:const|let|var) \w+ *:[^=\n]*)\Z")
# What JavaScript has beyond JSON5. A string is matched first, so that it stays as it is.
_BEYOND_JSON5 = re.compile(rf"({_STRING}|{_COMMENT})|`([\w -]*)`|new Date\([^()]*\)|\bundefined\b|![01]")
_FIELD = re.compile(r"""\b([^\W\d]\w*) *[=:] *("[^"]*"|.*?) *(?:[,;\t|]|(?= \w+=)|$)""")
# An object with more keys than this is a dictionary of words, and not a few named parts.
_MOST_PARTS = 20
# Python's parser takes a kilobyte of memory for each word.
_MOST_PYTHON = 10_000_000
_MOST_DEPTH = 100
_NESTED = (dict, list, tuple, set)


def is_code(text: str) -> bool:
    found = _CODE.search(text[:5000])
    return bool(found or (".split(" in text[-5000:] and re.search(rf"=\s*{_SPLIT}", text)))


def code_entries(text: str, name: str, options: ListOptions, notify: Notify) -> Iterable[str]:
    """The entries of JSON, of JSON Lines, or of the lists that source code assigns."""
    account = Account(name, text)
    named: dict[str, Any] = {}
    unnamed = []
    for variable, value in _values(text, name, account, notify):
        if variable:
            named[f"{variable} {len(named) + 1}" if variable in named else variable] = value
        else:
            unnamed.append(value)
    if not options.column:
        account.check(f"If the words are in {examples(named) or 'a list'}, name it with {option('column')}.")
    if named and unnamed:
        named["unnamed"] = unnamed
    return _value_entries(named or (unnamed[0] if len(unnamed) == 1 else unnamed), name, options, notify)


def _values(text: str, name: str, account: Account, notify: Notify) -> Iterator[tuple[str | None, Any]]:
    """Each value in brackets, with the variable that it is assigned to."""
    with suppress(InputError):
        yield None, parse_json(text, name)
        account.take(text)
        return
    end, after_last, loose_words = 0, 0, []
    while found := _NEXT_VALUE.search(text, end):
        before, start, end = text[max(after_last, found.start() - 200) : found.start()], *found.span()
        if found["comment"]:
            account.set_aside("comment", found[0])
        if found["string"] and found[0][1:-1].isalpha():
            loose_words.append(found[0][1:-1])
        if not (found["opening"] or found["words"]):
            after_last = end
            continue
        depth = int(bool(found["opening"]))
        while depth and (bracket := _NEXT_BRACKET.match(text, end)):
            depth, end = depth + (1 if bracket[1] in "[{(" else -1), bracket.end()
        source, assigned = text[start : len(text) if depth else end], _VARIABLE.search(before)
        if _TYPE.search(before):
            account.set_aside("type", before, source)
            # The variable's name stands before its type.
            after_last = after_last if ":" in before.rpartition("\n")[2] else end
            continue
        after_last = end
        if (value := None if depth else _parsed(source)) is None:
            # Other code may stand beside the data, but data that is broken must not be passed over.
            if 10 * len(source) > len(text) or not before.rpartition("\n")[2].strip(" ,"):
                raise InputError(f"{name} has data that is no valid JSON, JSON5 or Python: {quoted(source)}.")
        elif assigned or not re.search(r"[\w)\]]\Z", before):
            account.take(assigned[0] if assigned else "", source)
            yield assigned and assigned[1], value
    if loose_words:
        notify(f"Left out {examples(loose_words)}, which the code has outside its lists.")


def _parsed(source: str) -> Any:
    """The value that `source` spells, or `None`."""
    if split := re.fullmatch(_SPLIT, source):
        with suppress(pyjson5.Json5Exception):
            words, separator = (_unescaped(split[part] or "") for part in ("words", "separator"))
            return words.split(separator) if separator else re.findall(r"[^\s,;|]+", words)
        return None
    with suppress(pyjson5.Json5Exception):
        return pyjson5.decode(source)
    plain = _BEYOND_JSON5.sub(lambda found: found[1] or (f'"{found[2]}"' if found[2] else "null"), source)
    # Other languages put a list in braces or parentheses.
    for attempt in (plain, f"[{plain[1:-1]}]"):
        with suppress(pyjson5.Json5Exception):
            return pyjson5.decode(attempt)
    # Python would join two words that lack a comma.
    outline = re.sub(f"({_STRING})|{_COMMENT}", lambda found: '"' if found[1] else "", source[:_MOST_PYTHON])
    if len(source) < _MOST_PYTHON and not re.search(r'"\s*"', outline):
        with suppress(SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
            return ast.literal_eval(_CallsAsData().visit(ast.parse(source, mode="eval")))
    return None


def _unescaped(text: str) -> str:
    return str(pyjson5.decode('"' + re.sub(r"(?<!\\)\n", r"\\n", text) + '"'))


class _CallsAsData(ast.NodeTransformer):
    """`Day(word="brick")` is a record, and `date(2030, 1, 1)` holds no word. Other calls stay, and fail."""

    def visit_Call(self, call: ast.Call) -> ast.expr:
        if call.keywords and not call.args:
            values = [self.visit(each.value) for each in call.keywords]
            return ast.Dict([ast.Constant(each.arg) for each in call.keywords], values)
        is_numbers = all(isinstance(each, ast.Constant) and type(each.value) is int for each in call.args)
        return ast.Constant(None) if is_numbers and call.args and not call.keywords else call


def _value_entries(value: Any, name: str, options: ListOptions, notify: Notify) -> Iterable[str]:
    """Go down to the list of words. In a column such as `guesses.word`, each part leads one step."""

    def entries(part: Any, column: str | None) -> Iterable[str]:
        return _value_entries(part, name, replace(options, column=column), notify)

    column = options.column
    if not isinstance(value, dict):
        return _list_entries(list(value) if _is_nested(value) else [value], name, options, notify)
    if column == "keys":
        return map(_cell, value)
    step, _, rest = (column or "").partition(".")
    if chosen := [key for key in value if column and fold(str(key)) == fold(step)]:
        return entries(value[chosen[0]], rest or None)
    if step == "values":
        return entries(list(value.values()), rest or None)
    keys, parts = list(map(str, value)), {str(key): part for key, part in value.items() if _is_nested(part)}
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
    fields = (
        record.items()
        if isinstance(record, dict)
        else enumerate(record if _is_nested(record) else [record], 1)
    )
    for key, part in fields:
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


def _is_nested(value: Any) -> bool:
    return isinstance(value, _NESTED)

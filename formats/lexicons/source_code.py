"""Finding the data in JSON, or in source code, which is never run."""

import ast
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import pyjson5

from letterbase.db.errors import InputError
from letterbase.db.messages import option
from letterbase.db.text import examples, quoted
from letterbase.formats.accounting import Account
from letterbase.formats.decoding import Notify, parse_json
from letterbase.formats.lexicons.blocks import ListOptions
from letterbase.formats.lexicons.records import value_entries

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
# A line's start, up to the value: `const words = new Set(`, or `export default `.
_ASSIGNING = r"""^\s*[^\t;"'\n]{0,200}(?:=|export default )[^\t,;"'\n]{0,80}\s*"""
# Data at the very start, perhaps in a call such as load(, or data that is assigned anywhere.
_CODE = re.compile(rf"(?m)\A\s*(?:(?:\w+\()?{_OPENING}|\[\s*[\[\]{{]|{{)|{_ASSIGNING}{_OPENING}")
_NEXT_VALUE = re.compile(rf"(?P<comment>{_COMMENT})|{_SPLIT}|(?P<string>{_STRING})|(?P<opening>{_OPENING})")
# Brackets inside strings and comments do not count.
_NEXT_BRACKET = re.compile(rf"""(?:{_STRING}|{_COMMENT}|[^\[\]{{}}()"'#/]++|["'/])*+(.)""")
# These two match the end of what stands before a bracket.
_VARIABLE = re.compile(r"\b(\w+)(?:\W*(?::[^=\n]*)?=[^=;\n]*|\.(?:extend|update|concat|push)\(\W*)\Z")
_TYPE = re.compile(r"\b(?:(?:interface|type) \w+\W*|(?:const|let|var) \w+ *:[^=\n]*)\Z")
# What JavaScript has beyond JSON5. A string is matched first, so that it stays as it is.
_BEYOND_JSON5 = re.compile(
    rf"({_STRING}|{_COMMENT})|`([\w -]*)`|new Date\([^()]*\)|\b(?:undefined|NULL)\b|![01]"
)
# Python's parser takes a kilobyte of memory for each word.
_MOST_PYTHON = 10_000_000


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
    return value_entries(named or (unnamed[0] if len(unnamed) == 1 else unnamed), name, options, notify)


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
        closed = _end_of_brackets(text, end) if found["opening"] else end
        end = closed or len(text)
        source, assigned = text[start:end], _VARIABLE.search(before)
        if _TYPE.search(before):
            account.set_aside("type", before, source)
            # The variable's name stands before its type.
            after_last = after_last if ":" in before.rpartition("\n")[2] else end
            continue
        after_last = end
        if (value := _parsed(source) if closed else None) is None:
            # Other code may stand beside the data, but data that is broken must not be passed over.
            if 10 * len(source) > len(text) or not before.rpartition("\n")[2].strip(" ,"):
                raise InputError(f"{name} has data that is no valid JSON, JSON5 or Python: {quoted(source)}.")
        elif assigned or not re.search(r"[\w)\]]\Z", before):
            account.take(assigned[0] if assigned else "", source)
            yield assigned and assigned[1], value
    if loose_words:
        notify(f"Left out {examples(loose_words)}, which the code has outside its lists.")


def _end_of_brackets(text: str, place: int) -> int | None:
    """Where the bracket that opened just before `place` has closed, if it ever does."""
    depth = 1
    while depth and (bracket := _NEXT_BRACKET.match(text, place)):
        depth, place = depth + (1 if bracket[1] in "[{(" else -1), bracket.end()
    return None if depth else place


def _parsed(source: str) -> Any:
    """The value that `source` spells, or `None`."""
    if split := re.fullmatch(_SPLIT, source):
        with suppress(pyjson5.Json5Exception):
            words, separator = (_unescaped(split[part] or "") for part in ("words", "separator"))
            # A separator that the text lacks is a pattern, such as \s+.
            is_plain = separator and separator in words
            return words.replace(separator, "\n").split("\n") if is_plain else re.findall(r"[^\s,;|]+", words)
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

"""A word list, as people save it, to its words and their alphabet."""

import re
from dataclasses import dataclass
from itertools import filterfalse

from letterbase.builders.decoding import Notify, bare, decode, parse_json, tidy
from letterbase.builders.files import File
from letterbase.builders.lexicons.alphabets import alphabet_of, read_alphabet, without_accents
from letterbase.builders.lexicons.json_words import json_entries
from letterbase.builders.lexicons.word_columns import Layout, column_entries
from letterbase.db.errors import InputError, LimitError
from letterbase.db.messages import option
from letterbase.db.text import examples, fold, is_letter
from letterbase.query.sets.shapes import MAX_LETTERS

MAX_LIST_BYTES = 200_000_000
MAX_ENTRIES = 10_000_000
MAX_WORD_LENGTH = 100

_MOST_STRAY_SHARE = 0.05


@dataclass(frozen=True)
class ListOptions:
    """What settles a file that is ambiguous. `None` leaves it to the reader."""

    column: str | None = None
    header: bool | None = None
    encoding: str | None = None
    alphabet: str | None = None
    fold_accents: bool = False


@dataclass(frozen=True)
class WordList:
    """`words` are folded and distinct. `skipped` are the entries that are not words of the alphabet."""

    words: list[str]
    alphabet: str
    repeats: int
    skipped: list[str]


def read_word_list(file: File, options: ListOptions, notify: Notify) -> WordList:
    given = options.alphabet and read_alphabet(options.alphabet, MAX_LETTERS, "Write it like a-zäöüß.")
    _check_size(file.data.count(b"\n"), file.name)
    entries = _entries(decode(file, options.encoding, notify), file, options, notify)
    _check_size(len(entries), file.name)
    words, skipped = _sorted_out(entries, options.fold_accents)
    alphabet = given or alphabet_of(words)
    if not re.fullmatch(f"[{alphabet}]*", "".join(words)):
        fits = re.compile(f"[{alphabet}]+").fullmatch
        strays = list(filterfalse(fits, words))
        if not given and len(strays) > max(10, _MOST_STRAY_SHARE * len(words)):
            raise LimitError(
                f"{file.name} uses more than {MAX_LETTERS} letters, as in {examples(strays)}. "
                f"Choose some with {option('alphabet')}, or use {option('fold_accents', True)}."
            )
        words, skipped = list(filter(fits, words)), skipped + strays
    if not words:
        found = f", only {examples(skipped)}" if skipped else ""
        raise InputError(
            f"{file.name} has no words{found}. "
            f"Check {option('column')}, {option('encoding')} and {option('alphabet')}."
        )
    distinct = list(dict.fromkeys(words))
    return WordList(distinct, alphabet, len(words) - len(distinct), skipped)


def _check_size(entries: int, name: str) -> None:
    if entries > MAX_ENTRIES:
        raise LimitError(f"{name} has more than the limit of {MAX_ENTRIES:,} entries.")


def _entries(text: str, file: File, options: ListOptions, notify: Notify) -> list[str]:
    text = _without_comments(text).strip("\n")
    # Counted before anything is split. A line of a table has a few separators for its one entry.
    _check_size(max(map(text.count, ",;\t| ")) // (4 if "\n" in text else 1), file.name)
    if re.match(r'\s*(\[\s*[\[\]{"]|\{)', text):
        entries = json_entries(parse_json(text, file.name), file.name, options.column)
        return [tidy(entry).replace("\n", " ") for entry in entries]
    if source_code := re.fullmatch(r"(?s)(?:[\w ]+=)?\s*\[\s*(['\"].*)\];?\s*", text):
        return source_code[1].replace("\n", " ").split(",")
    if options.header is not False:
        text = _without_title(text, notify)
    lines = list(filter(str.strip, text.split("\n")))
    if not lines:
        return []
    if file.suffix == ".dic" or (lines[0].strip().isdecimal() and re.search(r"(?m)^\S+/\w", text)):
        # Hunspell: a count, then stems with /FLAGS and fields such as po:noun after them.
        stems = lines[1:] if lines[0].split()[0].isdecimal() else lines
        return [re.split(r"(?<!\\)/|\t| +\w\w:", line, maxsplit=1)[0] for line in stems]
    return column_entries(lines, Layout(file.name, file.suffix, options.column, options.header, notify))


def _without_comments(text: str) -> str:
    if "#" in text or "//" in text:
        # A header may start with # as its first cell, as in "#,word".
        return re.sub(r"(?m)(?:^[ \t]*(?!#[,;\t])|(?<=\w) +(?=(?:#|//) ))(?:#|//).*$", "", text)
    return text


def _without_title(text: str, notify: Notify) -> str:
    """Drop a first line that is underlined, or that a blank line sets apart from a list in another case."""
    title = re.match(r"(.+)\n(?:[-=_*~]{3,} *\n|( *\n)(?=\S.*\n\S))", text[:1000])
    if not title:
        return text
    rest = text[title.end() :]
    if title[2] and not (title[1][0].isupper() and rest[0].islower()):
        return text
    notify(f"Left out the title {examples([title[1]])}. If that is a word, use {option('header', False)}.")
    return rest


def _sorted_out(entries: list[str], fold_accents: bool) -> tuple[list[str], list[str]]:
    """The entries that are words, folded, and those that are not. An entry is never cut short."""
    text = fold("\n".join(entries))
    entries = (without_accents(text) if fold_accents else text).split("\n")
    words = list(filter(str.isalpha, entries))
    skipped: list[str] = []
    for entry in filter(None, map(bare, filterfalse(str.isalpha, entries))):
        (words if all(map(is_letter, entry)) else skipped).append(entry)
    if words and max(map(len, words)) > MAX_WORD_LENGTH:
        skipped += [word for word in words if len(word) > MAX_WORD_LENGTH]
        words = [word for word in words if len(word) <= MAX_WORD_LENGTH]
    return words, skipped

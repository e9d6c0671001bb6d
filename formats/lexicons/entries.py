"""The entries of a word list, in whichever form it was saved."""

import re
from collections.abc import Iterable

from letterbase.db.errors import InputError
from letterbase.db.messages import option
from letterbase.db.text import examples
from letterbase.formats.decoding import Notify, decode, parse_json, tidy
from letterbase.formats.files import File
from letterbase.formats.lexicons.blocks import Lines, batches
from letterbase.formats.lexicons.hunspell import bare_stems, dictionary_words, is_dictionary
from letterbase.formats.lexicons.json_words import json_entries
from letterbase.formats.lexicons.options import ListOptions, check_size
from letterbase.formats.lexicons.word_columns import Layout, column_entries


def entry_blocks(file: File, options: ListOptions, notify: Notify) -> list[str]:
    """The entries as they were written, tidied, in blocks."""
    check_size(file.data.count(b"\n"), file.name)
    blocks, count = [], 0
    for batch in batches(_entries(file, options, notify)):
        check_size(count := count + len(batch), file.name)
        blocks.append(tidy("\n".join(batch)))
    return blocks


def _entries(file: File, options: ListOptions, notify: Notify) -> Iterable[str]:
    if file.suffix == ".aff":
        raise InputError(f"{file.name} holds a Hunspell dictionary's rules. Name the .dic beside it.")
    if file.affixes is not None:
        return dictionary_words(file, file.affixes, options, notify)
    text = _without_comments(decode(file, options.encoding, notify)).strip("\n")
    # Counted before anything is split. A line of a table has a few separators for its one entry.
    check_size(max(map(text.count, ",;\t| ")) // (4 if "\n" in text else 1), file.name)
    if re.match(r'\s*(\[\s*[\[\]{"]|\{)', text):
        entries = json_entries(parse_json(text, file.name), file.name, options.column)
        return (entry if entry.isalpha() else tidy(entry).replace("\n", " ") for entry in entries)
    if source_code := re.fullmatch(r"(?s)(?:[\w ]+=)?\s*\[\s*(['\"].*)\];?\s*", text):
        return source_code[1].replace("\n", " ").split(",")
    if options.header is not False:
        text = _without_title(text, notify)
    if is_dictionary(text, file.suffix):
        return bare_stems(Lines(text), file.name, options.expand, notify)
    return column_entries(Lines(text), Layout(file.name, file.suffix, options.column, options.header, notify))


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

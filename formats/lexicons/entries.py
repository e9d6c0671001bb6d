"""The entries of a word list, in whichever form it was saved."""

import re
from collections.abc import Iterable

from letterbase.db.errors import InputError
from letterbase.db.messages import option
from letterbase.db.text import examples
from letterbase.formats.decoding import Notify, decode, tidy
from letterbase.formats.files import File
from letterbase.formats.lexicons.blocks import Lines, ListOptions, batches, check_size
from letterbase.formats.lexicons.hunspell import bare_stems, dictionary_words, is_dictionary
from letterbase.formats.lexicons.records import code_entries, field_entries, is_code
from letterbase.formats.lexicons.text_tables import line_entries


def entry_blocks(file: File, options: ListOptions, notify: Notify) -> list[str]:
    """The entries as they were written, tidied, in blocks."""
    check_size(file.data.count(b"\n"), file.name)
    blocks, count = [], 0
    try:
        for batch in batches(_entries(file, options, notify)):
            blocks.append(tidy("\n".join(batch)))
            check_size(count := count + blocks[-1].count("\n") + 1, file.name)
    except RecursionError:
        raise InputError(f"{file.name} is nested too deeply to be a list of words.") from None
    return blocks


def _entries(file: File, options: ListOptions, notify: Notify) -> Iterable[str]:
    if file.suffix == ".aff":
        raise InputError(f"{file.name} holds a Hunspell dictionary's rules. Name the .dic beside it.")
    if file.affixes is not None:
        return dictionary_words(file, file.affixes, options, notify)
    text = decode(file, options.encoding, notify)
    # Counted before anything is split. A line of a table has a few separators for its one entry.
    check_size(max(map(text.count, ",;\t| ")) // (4 if "\n" in text.strip() else 1), file.name)
    if is_code(plain := _without_comments(text).strip("\n")) and options.column != "line":
        return code_entries(text, file.name, options, notify)
    lines = Lines(plain if options.header is False else _without_title(plain, notify))
    if is_dictionary(lines.text, file.suffix):
        return bare_stems(lines, file.name, options.expand, notify)
    return field_entries(lines, file.name, options.column, notify) or line_entries(
        lines, file, options, notify
    )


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

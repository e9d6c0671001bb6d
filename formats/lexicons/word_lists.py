"""A word list, as people save it, to its words, their alphabet and their language."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import filterfalse

from letterbase.db.errors import InputError, LimitError
from letterbase.db.folding import (
    ACCENTS,
    FORMS,
    MAX_LETTERS,
    MIDDLE_DOT,
    TURKISH,
    WITHOUT_MIDDLE_DOT,
    Folding,
)
from letterbase.db.messages import option
from letterbase.db.text import counted, examples, is_letter, quoted
from letterbase.formats.accounting import Account
from letterbase.formats.decoding import Notify, bare, decode, tidy
from letterbase.formats.files import File
from letterbase.formats.lexicons.alphabets import alphabet_of, read_alphabet
from letterbase.formats.lexicons.blocks import (
    MAX_WORD_LENGTH,
    Lines,
    ListOptions,
    PackedWords,
    Tally,
    batches,
    check_size,
)
from letterbase.formats.lexicons.frequencies import language_of
from letterbase.formats.lexicons.hunspell import bare_stems, dictionary_words, is_dictionary
from letterbase.formats.lexicons.languages import decided_language
from letterbase.formats.lexicons.records import field_entries
from letterbase.formats.lexicons.source_code import code_entries, is_code
from letterbase.formats.lexicons.text_tables import line_entries

_MOST_STRAY_SHARE = 0.05
# An entry with one of these was not told apart from the markup or the cells around it, or is a run of words.
_MARKUP = re.compile(r"[<>{}\[\]=:;|\t\"]|,\S|, \w+,|(?: \w+){11}")


@dataclass(frozen=True)
class WordList:
    """`folding` names the rules that `words` were folded by. `skipped` are no words of the alphabet."""

    words: PackedWords
    alphabet: str
    language: str | None
    folding: str
    skipped: Tally


def read_word_list(file: File, options: ListOptions, notify: Notify) -> WordList:
    named = options.language
    language = None if named is None or named.lower() == "none" else language_of(named, or_else="none, or ")
    blocks = _entry_blocks(file, options, notify)
    if named is None:
        language = decided_language(blocks, notify)
    folding, skipped = _folding(options, language, blocks), Tally()
    account = Account(file.name, blocks)
    for place, block in enumerate(blocks):
        blocks[place], others = _words_and_others(folding(block))
        skipped.add(others)
        account.take(blocks[place])
        account.set_aside("skipped entry", *filterfalse(_MARKUP.search, others))
    if not options.column and any(blocks):
        account.check(
            f"Choose a column with {option('column')}, or whole lines with {option('column', 'line')}."
        )
    if not folding.kept:
        _check_letters_are_whole(blocks, file.name)
    alphabet = folding.kept or alphabet_of(blocks, language, folding)
    strays = Tally()
    words = PackedWords(_within(alphabet, blocks, strays), alphabet)
    if not folding.kept and strays.count > max(10, _MOST_STRAY_SHARE * (len(words) + strays.count)):
        fold_too = "" if options.fold_accents else f", use {option('fold_accents', True)}, or do both"
        raise LimitError(
            f"{file.name} uses more than {MAX_LETTERS} letters, as in {examples(strays.first)}. "
            f"Choose some with {option('alphabet')}{fold_too}."
        )
    skipped = Tally(skipped.count + strays.count, skipped.first + strays.first)
    if not words:
        found = f", only {examples(skipped.first)}" if skipped.count else ""
        raise InputError(
            f"{file.name} has no words{found}. "
            f"Check {option('column')}, {option('encoding')} and {option('alphabet')}."
        )
    return WordList(words, alphabet, language, folding.rules, skipped)


def _entry_blocks(file: File, options: ListOptions, notify: Notify) -> list[str]:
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
        # A header may start with # as its first cell, as in "#,word", and an entry with its number.
        return re.sub(r"(?m)(?:^[ \t]*(?!#[,;\t]|#\d+ \w+$)|(?<=\w) +(?=(?:#|//) ))(?:#|//).*$", "", text)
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


def _folding(options: ListOptions, language: str | None, blocks: list[str]) -> Folding:
    has_dots = any(dot in block for block in blocks for dot in [*WITHOUT_MIDDLE_DOT, "Ŀ"])
    applies = {FORMS: True, ACCENTS: options.fold_accents, TURKISH: language == "tr", MIDDLE_DOT: has_dots}
    folding = Folding(" ".join(filter(applies.get, applies)))
    if not options.alphabet:
        return folding
    typed = folding.lower(options.alphabet)
    return Folding(folding.rules, read_alphabet(typed, MAX_LETTERS, "Write it like a-zäöüß.", Folding(FORMS)))


def _words_and_others(block: str) -> tuple[str, list[str]]:
    """The block of the entries that are words, and the other entries. An entry is never cut short."""
    entries = block.split("\n")
    skipped: list[str] = []
    words = list(filter(str.isalpha, entries))
    if len(words) < len(entries):
        others = list(filter(None, map(bare, filterfalse(str.isalpha, entries))))
        non_letters = set(filterfalse(is_letter, set("".join(others))))
        words += filter(non_letters.isdisjoint, others)
        skipped += filterfalse(non_letters.isdisjoint, others)
    if max(map(len, words), default=0) > MAX_WORD_LENGTH:
        skipped += [word for word in words if len(word) > MAX_WORD_LENGTH]
        words = [word for word in words if len(word) <= MAX_WORD_LENGTH]
    return "\n".join(words), skipped


def _check_letters_are_whole(blocks: list[str], name: str) -> None:
    """A lexicon's letter is one code point. Words with longer ones are skipped, if they are few."""
    marked = Tally()
    for block in filterfalse(str.isascii, blocks):
        marked.add(list(filterfalse(str.isalpha, block.split())))
    if marked.count > _MOST_STRAY_SHARE * sum(block.count("\n") + 1 for block in blocks):
        import regex

        word = marked.first[0]
        letters = regex.findall(r"\X", word)
        raise InputError(
            f"The letters of {name} take several code points, and would be miscounted: {quoted(word)} has "
            f"{counted(len(letters), 'letter')} in {len(word)}. "
            f"If the marks are optional accents or points, drop them with {option('fold_accents', True)}. "
            f"If your game counts each as a letter, list them in {option('alphabet')}."
        )


def _within(alphabet: str, blocks: list[str], strays: Tally) -> Iterator[list[str]]:
    """The words of each block that the alphabet can spell."""
    fits = re.compile(f"[{alphabet}\n]*").fullmatch
    for block in blocks:
        words = block.split()
        if not fits(block):
            strays.add(list(filterfalse(fits, words)))
            words = list(filter(fits, words))
        yield words

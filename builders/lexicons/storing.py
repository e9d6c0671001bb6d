"""Adding and removing word lists, and keeping what was derived from them in step."""

import lzma
from dataclasses import asdict, dataclass
from functools import cache
from string import ascii_lowercase

import numpy as np

from letterbase.builders.arrays import Array
from letterbase.builders.data import SCOWL, SCOWL_FILE, bundled
from letterbase.builders.draft import Draft, drafting
from letterbase.builders.files import FileArgument, read_file
from letterbase.builders.lexicons.derived import follow
from letterbase.builders.lexicons.frequencies import check_language
from letterbase.builders.lexicons.word_lists import MAX_LIST_BYTES, ListOptions, read_word_list
from letterbase.builders.lexicons.words import WORD_TABLES, load_words
from letterbase.builders.progress import Progress, log_notices
from letterbase.db.location import PathArgument
from letterbase.db.messages import Message, option
from letterbase.db.text import check_name, examples
from letterbase.query.defaults import ENGLISH
from letterbase.query.first_use import ready_path
from letterbase.query.lexicons.rows import Lexicon, lexicon_in

# Each built-in lexicon, and the largest SCOWL size in it.
BUILT_IN_LEXICONS = {ENGLISH: 80, "english-huge": 95}


@dataclass(frozen=True, slots=True)
class AddedLexicon:
    """What `add_lexicon` made of a file. `notes` say what it guessed, skipped and rebuilt."""

    lexicon: str
    words: int
    repeats: int
    skipped: int
    alphabet: str
    language: str | None
    notes: list[str]


def add_lexicon(
    file: FileArgument,
    name: str,
    *,
    column: str | int | None = None,
    header: bool | None = None,
    encoding: str | None = None,
    alphabet: str | None = None,
    fold_accents: bool = False,
    language: str | None = None,
    replace: bool = False,
    path: PathArgument = None,
    progress: Progress = log_notices,
) -> AddedLexicon:
    """Load a word list from a path, or from standard input for `-`.

    `language` picks the wordfreq data, or is `"none"`; a list in plain a to z defaults to `"en"`.
    Replacing a lexicon rebuilds its sets, solves its saved puzzles again, and drops its genetic runs.
    """
    check_name(name, "lexicon", BUILT_IN_LEXICONS)
    if language not in (None, "none"):
        check_language(str(language))
    notes: list[str] = []
    progress("Reading the list")
    options = ListOptions(None if column is None else str(column), header, encoding, alphabet, fold_accents)
    source = read_file(file, MAX_LIST_BYTES)
    found = read_word_list(source, options, notes.append)
    if found.skipped:
        notes.append(
            f"Skipped {len(found.skipped):,} with non-letters or outside the alphabet: "
            f"{examples(found.skipped)}."
        )
    if language is None:
        language = "en" if sum(map(str.isascii, found.words)) >= 0.95 * len(found.words) else "none"
        if language == "none":
            notes.append(
                f"Every Zipf value is 0. "
                f"To rank by familiarity, name the list's language with {option('language')}."
            )
    lexicon = Lexicon(
        name, len(found.words), found.alphabet, None if language == "none" else language, source.name
    )
    with drafting(ready_path(path), progress) as draft:
        draft.claim_name("lexicons", "lexicon", name, replace)
        with draft.run("lexicon", name, {**asdict(options), "language": language}, source.data):
            load_words(draft, lexicon, sorted(found.words), unaccented=fold_accents)
        follow(draft, name, "replaced")
        notes = list(map(Message, notes + draft.take_notes()))
    return AddedLexicon(
        name, lexicon.words, found.repeats, len(found.skipped), lexicon.alphabet, lexicon.language, notes
    )


def remove_lexicon(name: str, *, path: PathArgument = None, progress: Progress = log_notices) -> list[str]:
    """Remove a lexicon with its sets and runs, and return notes. Saved puzzles keep their solutions."""
    with drafting(ready_path(path), progress, create=False) as draft:
        lexicon_in(draft.snapshot(), name)
        draft.delete(WORD_TABLES, lexicon=name)
        follow(draft, name, "removed")
        return draft.take_notes()


def load_built_in_lexicon(draft: Draft, name: str) -> None:
    words, sizes = _scowl()
    chosen = sizes <= BUILT_IN_LEXICONS[name]
    lexicon = Lexicon(
        name, int(chosen.sum()), ascii_lowercase, "en", f"SCOWL, sizes up to {BUILT_IN_LEXICONS[name]}"
    )
    load_words(draft, lexicon, words[chosen].tolist(), scowl_sizes=sizes[chosen])
    draft.credit(SCOWL)
    follow(draft, name, "rebuilt")


@cache
def _scowl() -> tuple[Array, Array]:
    fields = lzma.decompress(bundled(SCOWL_FILE)).decode().split()
    return np.array(fields[::2], dtype=object), np.fromiter(map(int, fields[1::2]), dtype=np.int32)

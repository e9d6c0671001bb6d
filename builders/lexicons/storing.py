"""Adding and removing word lists, and keeping what was derived from them in step."""

from dataclasses import asdict, dataclass
from string import ascii_lowercase

from letterbase.builders.data import SCOWL
from letterbase.builders.draft import Draft, drafting
from letterbase.builders.files import FileArgument, read_file
from letterbase.builders.lexicons.blocks import batches
from letterbase.builders.lexicons.derived import follow
from letterbase.builders.lexicons.options import MAX_LIST_BYTES, ListOptions
from letterbase.builders.lexicons.scowl import scowl
from letterbase.builders.lexicons.word_lists import read_word_list
from letterbase.builders.lexicons.words import WORD_TABLES, Batch, load_words
from letterbase.builders.progress import Progress, log_notices
from letterbase.db.location import PathArgument
from letterbase.db.messages import Message
from letterbase.db.text import check_name, examples
from letterbase.query.defaults import ENGLISH
from letterbase.query.first_use import ready_path
from letterbase.query.lexicons.rows import Lexicon, lexicon_in

# Each built-in lexicon, and the largest SCOWL size in it.
BUILT_IN_LEXICONS = {ENGLISH: 80, "english-huge": 95}
# Two of DuckDB's row groups, which it writes out at once, and so does not keep in memory.
_WORDS_TO_LOAD = 245_760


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
    expand: bool = False,
    replace: bool = False,
    path: PathArgument = None,
    progress: Progress = log_notices,
) -> AddedLexicon:
    """Load a word list from a path, or from standard input for `-`.

    `language` is a tag such as `"pt-BR"`, which picks the wordfreq data, or `"none"`; by default the words
    decide. `expand` adds the forms that a Hunspell dictionary's affixes make.
    Replacing a lexicon rebuilds its sets, solves its saved puzzles again, and drops its genetic runs.
    """
    check_name(name, "lexicon", BUILT_IN_LEXICONS)
    notes: list[str] = []
    progress("Reading the list")
    place = None if column is None else str(column)
    options = ListOptions(place, header, encoding, alphabet, fold_accents, language, expand)
    source = read_file(file, MAX_LIST_BYTES)
    found = read_word_list(source, options, notes.append)
    words, skipped = found.words, found.skipped
    if skipped.count:
        notes.append(
            f"Skipped {skipped.count:,} with non-letters or outside the alphabet: {examples(skipped.first)}."
        )
    lexicon = Lexicon(name, len(words), found.alphabet, found.language, source.name, found.folding)
    parameters = {**asdict(options), "language": found.language or "none"}
    with drafting(ready_path(path), progress) as draft:
        draft.claim_name("lexicons", "lexicon", name, replace)
        with draft.run("lexicon", name, parameters, source.data, source.affixes or b""):
            load_words(draft, lexicon, map(Batch, batches(words, _WORDS_TO_LOAD)))
        follow(draft, name, "replaced")
        notes = list(map(Message, notes + draft.take_notes()))
    return AddedLexicon(name, len(words), words.repeats, skipped.count, found.alphabet, found.language, notes)


def remove_lexicon(name: str, *, path: PathArgument = None, progress: Progress = log_notices) -> list[str]:
    """Remove a lexicon with its sets and runs, and return notes. Saved puzzles keep their solutions."""
    with drafting(ready_path(path), progress, create=False) as draft:
        lexicon_in(draft.snapshot(), name)
        draft.delete(WORD_TABLES, lexicon=name)
        follow(draft, name, "removed")
        return draft.take_notes()


def load_built_in_lexicon(draft: Draft, name: str) -> None:
    words, sizes = scowl()
    chosen = sizes <= BUILT_IN_LEXICONS[name]
    lexicon = Lexicon(
        name, int(chosen.sum()), ascii_lowercase, "en", f"SCOWL, sizes up to {BUILT_IN_LEXICONS[name]}"
    )
    load_words(draft, lexicon, [Batch(words[chosen].tolist(), sizes[chosen])])
    draft.credit(SCOWL)
    follow(draft, name, "rebuilt")

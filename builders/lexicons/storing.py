"""Adding and removing word lists, and keeping what was derived from them in step."""

from dataclasses import dataclass
from string import ascii_lowercase

from letterbase.builders.ciphers.storing import keep_saved, solve_saved_again
from letterbase.builders.data import SCOWL
from letterbase.builders.draft import Draft, drafting
from letterbase.builders.files import FileArgument, read_file
from letterbase.builders.lexicons.blocks import batches
from letterbase.builders.lexicons.kept_options import earlier_reading, read_keeping_options, recorded
from letterbase.builders.lexicons.options import MAX_LIST_BYTES
from letterbase.builders.lexicons.scowl import scowl
from letterbase.builders.lexicons.words import WORD_TABLES, Batch, load_words
from letterbase.builders.progress import Progress, log_notices
from letterbase.builders.sets.storing import build_sets_again, empty_searches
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
    fold_accents: bool | None = None,
    language: str | None = None,
    expand: bool | None = None,
    replace: bool = False,
    forget_options: bool = False,
    path: PathArgument = None,
    progress: Progress = log_notices,
) -> AddedLexicon:
    """Load a word list from a path, or from standard input for `-`.

    `language` is a tag such as `"pt-BR"`, which picks the wordfreq data, or `"none"`; by default the words
    decide. A Hunspell dictionary gives all the forms that its affixes make, unless `expand` is false.
    Replacing a lexicon runs its searches and solves its saved puzzles again. An option that is left at `None`
    is then as it was for the earlier list, unless `forget_options`.
    """
    check_name(name, "lexicon", BUILT_IN_LEXICONS)
    notes: list[str] = []
    progress("Reading the list")
    given = {
        "column": None if column is None else str(column),
        "header": header,
        "encoding": encoding,
        "alphabet": alphabet,
        "fold_accents": fold_accents,
        "language": language,
        "expand": expand,
    }
    source = read_file(file, MAX_LIST_BYTES)
    earlier = earlier_reading(name, path) if replace and not forget_options else None
    found, options = read_keeping_options(source, given, earlier, notes.append)
    words, skipped = found.words, found.skipped
    if skipped.count:
        notes.append(
            f"Skipped {skipped.count:,} with non-letters or outside the alphabet: {examples(skipped.first)}."
        )
    lexicon = Lexicon(name, len(words), found.alphabet, found.language, source.name, found.folding)
    with drafting(ready_path(path), progress) as draft:
        draft.claim_name("lexicons", "lexicon", name, replace)
        with draft.run("lexicon", name, recorded(options), source.data, source.affixes or b""):
            load_words(draft, lexicon, map(Batch, batches(words, _WORDS_TO_LOAD)))
        _answer_again(draft, name)
        notes = list(map(Message, notes + draft.take_notes()))
    return AddedLexicon(name, len(words), words.repeats, skipped.count, found.alphabet, found.language, notes)


def remove_lexicon(name: str, *, path: PathArgument = None, progress: Progress = log_notices) -> list[str]:
    """Remove a lexicon with its sets, and return notes. Its named searches, runs and puzzles are kept."""
    with drafting(ready_path(path), progress, create=False) as draft:
        lexicon_in(draft.snapshot(), name)
        draft.delete(WORD_TABLES, lexicon=name)
        empty_searches(draft, name)
        keep_saved(draft, name)
        return draft.take_notes()


def load_built_in_lexicon(draft: Draft, name: str) -> None:
    words, sizes = scowl()
    chosen = sizes <= BUILT_IN_LEXICONS[name]
    lexicon = Lexicon(
        name, int(chosen.sum()), ascii_lowercase, "en", f"SCOWL, sizes up to {BUILT_IN_LEXICONS[name]}"
    )
    load_words(draft, lexicon, [Batch(words[chosen].tolist(), sizes[chosen])])
    draft.credit(SCOWL)
    _answer_again(draft, name)


def _answer_again(draft: Draft, lexicon: str) -> None:
    """Bring the stored answers in step with new words. A genetic run is a record, and stays as it is."""
    build_sets_again(draft, lexicon)
    solve_saved_again(draft, lexicon)

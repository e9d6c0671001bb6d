"""Adding and removing word lists, and keeping what was derived from them in step."""

from dataclasses import dataclass
from string import ascii_lowercase
from typing import Annotated

from letterbase.builders.draft import Draft, drafting
from letterbase.builders.sets.storing import build_sets_again, empty_searches
from letterbase.builders.wordle.storing import keep_wordles, solve_wordles_again
from letterbase.db.location import PathArgument, ready_path
from letterbase.db.messages import Message, Progress, log_notices
from letterbase.db.text import check_name, examples
from letterbase.formats.files import FileArgument, read_file
from letterbase.query.declarations import write
from letterbase.query.lexicons.rows import ENGLISH, Lexicon, lexicon_in
from letterbase.query.options import Encoding, Option, Replace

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


@write("lexicon add", example="words.txt --name mine")
def add_lexicon(
    file: Annotated[
        FileArgument,
        Option("Text, CSV, .xlsx, JSON or Hunspell, zipped or not; - for standard input.", is_argument=True),
    ],
    name: Annotated[str, Option("The new lexicon's name.", "NAME")],
    *,
    column: Annotated[
        str | int | None, Option("The words' column: a header, a number from 1, all, or line.", "WHICH")
    ] = None,
    header: Annotated[bool | None, Option("Whether the first line is a heading. Default: detected.")] = None,
    encoding: Encoding = None,
    alphabet: Annotated[
        str | None, Option("Like a-zäöüß, up to 64. Default: the list's own.", "LETTERS")
    ] = None,
    fold_accents: Annotated[
        bool | None,
        Option("Read é as e, and ß as ss, but keep the letters of a given alphabet. Default: no."),
    ] = None,
    language: Annotated[
        str | None, Option("For frequencies: like de or pt-BR, or none. Default: the words decide.", "TAG")
    ] = None,
    expand: Annotated[
        bool | None, Option("Add the forms that a Hunspell .aff makes of the stems. Default: yes.")
    ] = None,
    replace: Replace = False,
    forget_options: Annotated[
        bool, Option("When replacing, keep none of the earlier list's options.")
    ] = False,
    path: PathArgument = None,
    progress: Progress = log_notices,
) -> AddedLexicon:
    """Load a word list.

    Replacing a lexicon runs its searches, and solves its saved puzzles and Wordle games again. An option that
    is left out is then as it was for the earlier list.
    """
    from letterbase.builders.lexicons.kept_options import earlier_reading, read_keeping_options, recorded
    from letterbase.builders.lexicons.words import Batch, load_words
    from letterbase.formats.lexicons.blocks import MAX_LIST_BYTES, batches

    check_name(name, "lexicon", BUILT_IN_LEXICONS)
    notes: list[str] = []
    progress("Reading the list")
    given = {
        "column": column,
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


@write("lexicon remove", example="mine", done="Removed {name}.")
def remove_lexicon(
    name: Annotated[str, Option("The lexicon.", is_argument=True)],
    *,
    path: PathArgument = None,
    progress: Progress = log_notices,
) -> None:
    """Remove a lexicon with its sets. Its named searches, genetic runs, puzzles and Wordle games stay."""
    from letterbase.builders.ciphers.saved import keep_saved
    from letterbase.builders.lexicons.words import WORD_TABLES

    with drafting(ready_path(path), progress, create=False) as draft:
        lexicon_in(draft.snapshot(), name)
        draft.delete(WORD_TABLES, lexicon=name)
        empty_searches(draft, name)
        keep_saved(draft, name)
        keep_wordles(draft, name)


def load_built_in_lexicon(draft: Draft, name: str) -> None:
    from letterbase.builders.data import SCOWL
    from letterbase.builders.lexicons.words import Batch, load_words
    from letterbase.formats.lexicons.languages import scowl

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
    from letterbase.builders.ciphers.saved import solve_saved_again

    solve_wordles_again(draft, lexicon)
    build_sets_again(draft, lexicon)
    solve_saved_again(draft, lexicon)

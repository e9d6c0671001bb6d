"""Saving and removing puzzles, and storing a language."""

from typing import Annotated

from letterbase.builders.draft import drafting
from letterbase.db.errors import InputError
from letterbase.db.location import PathArgument, ready_path
from letterbase.db.messages import Progress, log_notices
from letterbase.db.text import check_name
from letterbase.query.ciphers import questions
from letterbase.query.ciphers.rows import CipherResult
from letterbase.query.declarations import write
from letterbase.query.options import Option


def save_cipher(
    result: CipherResult,
    name: str,
    *,
    replace: bool = False,
    path: PathArgument = None,
    progress: Progress = log_notices,
) -> None:
    """Store a solved puzzle with its solutions, keys and pruning counts."""
    from letterbase.builders.ciphers.saved import SLOT_MACHINE, store

    check_name(name, "puzzle", [SLOT_MACHINE])
    with drafting(ready_path(path), progress, create=False) as draft:
        draft.claim_name("cipher_puzzles", "puzzle", name, replace)
        with draft.run("puzzle", name, {"lexicon": result.lexicon}, result.puzzle.ciphertext.encode()):
            store(draft, name, result)


@write("cipher remove", example="slot-machine", done="Removed {name}.")
def remove_cipher(
    name: questions.PuzzleName, *, path: PathArgument = None, progress: Progress = log_notices
) -> None:
    """Remove a saved puzzle."""
    from letterbase.builders.ciphers.saved import PUZZLE_TABLES

    with drafting(ready_path(path), progress, create=False) as draft:
        questions.puzzle(draft.snapshot(), name)
        draft.delete(PUZZLE_TABLES, puzzle=name)


@write("cipher prepare", example="es", done="Stored the language {language}.")
def prepare_language(
    language: Annotated[str, Option("A language of wordfreq, such as es.", is_argument=True)],
    *,
    path: PathArgument = None,
    progress: Progress = log_notices,
) -> None:
    """Store a language's words and letter model, so that solving in it starts sooner."""
    from letterbase.builders.ciphers.language_tables import load_other_language
    from letterbase.formats.lexicons.frequencies import language_of

    if (code := language_of(language)) == "en":
        raise InputError("English is part of the default build, which `letterbase build` makes.")
    with drafting(ready_path(path), progress, create=False) as draft, draft.run("language", code, {}):
        load_other_language(draft, code)

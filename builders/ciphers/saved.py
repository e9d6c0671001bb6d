"""The rows of a saved puzzle, and keeping them true to its lexicon."""

import hashlib
import json
import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np
from platformdirs import user_data_path

from letterbase.builders.data import SLOT_MACHINE_FILE, bundled
from letterbase.builders.draft import Draft
from letterbase.db.errors import InputError, MissingExtraError, WriteError
from letterbase.db.text import counted, examples, quoted
from letterbase.formats.ciphers.puzzle import Puzzle
from letterbase.formats.ciphers.reading import parse_puzzle
from letterbase.query.ciphers import questions
from letterbase.query.ciphers.key_space import KeySpace
from letterbase.query.ciphers.language_model import LanguageModel
from letterbase.query.ciphers.rows import CipherResult
from letterbase.query.ciphers.solving import solve
from letterbase.query.lexicons.rows import ENGLISH

SLOT_MACHINE = "slot-machine"

PUZZLE_TABLES = ("cipher_puzzles", "cipher_rows", "cipher_solutions", "cipher_keys")


_FOLDER = "folder:"


def load_slot_machine(draft: Draft) -> None:
    puzzle = parse_puzzle(bundled(SLOT_MACHINE_FILE).decode(), "rows")
    store(draft, SLOT_MACHINE, solve(KeySpace(puzzle, LanguageModel(draft.snapshot(), ENGLISH))))


def solve_saved_again(draft: Draft, lexicon: str) -> None:
    """Solve the saved puzzles of a lexicon that has changed. One that fails keeps its solutions."""
    snapshot = draft.snapshot()
    saved = """SELECT puzzle, kind, ciphertext, givens, no_self, strict, cribs, model
    FROM cipher_puzzles WHERE lexicon = ?"""
    for name, kind, ciphertext, givens, no_self, strict, cribs, model in draft.execute(saved, [lexicon]):
        rows = questions.rows(snapshot, name)
        puzzle = Puzzle(kind, [tuple(row.symbols) for row in rows], [row.label for row in rows], ciphertext)
        try:
            language = LanguageModel(snapshot, lexicon)
            space = KeySpace(
                puzzle, language, json.loads(givens), no_self, cribs, model and model_named(model)
            )
            result = solve(space, strict)
            store(draft, name, result)
            draft.note(f"Solved {quoted(name)} again: {counted(len(result.solutions), 'solution')}.")
        except (InputError, MissingExtraError) as error:
            draft.execute("UPDATE cipher_puzzles SET exhaustive = false WHERE puzzle = ?", [name])
            draft.note(f"Kept {quoted(name)} with its earlier solutions: {error.message.template}")


def keep_saved(draft: Draft, lexicon: str) -> None:
    """Puzzles outlive their lexicon, with their solutions."""
    if saved := draft.execute("SELECT puzzle FROM cipher_puzzles WHERE lexicon = ?", [lexicon]):
        draft.note(
            f"Kept {counted(len(saved), 'puzzle')} solved with it: {examples(name for (name,) in saved)}."
        )


def store(draft: Draft, name: str, result: CipherResult) -> None:
    draft.delete(PUZZLE_TABLES, puzzle=name)
    draft.insert(
        "cipher_puzzles",
        puzzle=name,
        kind=result.puzzle.kind,
        lexicon=result.lexicon,
        exhaustive=result.exhaustive,
        solutions=len(result.solutions),
        ciphertext=result.puzzle.ciphertext,
        givens=json.dumps(result.givens, ensure_ascii=False),
        no_self=result.no_self,
        strict=result.strict,
        cribs=list(result.cribs),
        model=result.model and stored_name(result.model),
    )
    tables: dict[str, tuple[Sequence[object], Sequence[str]]] = {
        "cipher_rows": (result.rows, ("position", "label", "symbols", "candidates", "pruned_candidates")),
        "cipher_solutions": (
            result.solutions,
            ("rank", "plaintext", "score", "unknown_words", "grid", "alphabet", "keyword", "guessed"),
        ),
    }
    for table, (rows, columns) in tables.items():
        if rows:
            select = ", ".join(f'unnest(?) AS "{column}"' for column in columns)
            values = [[getattr(row, column) for row in rows] for column in columns]
            draft.execute(f"INSERT INTO {table} BY NAME SELECT ? AS puzzle, {select}", [name, *values])
    symbols = result.puzzle.symbols
    keys = {
        "rank": np.repeat([solution.rank for solution in result.solutions], len(symbols)),
        "symbol": np.array(symbols * len(result.solutions), dtype=object),
        "letter": np.array(
            [solution.key[symbol] for solution in result.solutions for symbol in symbols], dtype=object
        ),
    }
    draft.load("cipher_keys", keys, "? AS puzzle, *", [name])


def stored_name(model: str) -> str:
    """A name on Hugging Face as it is, and a folder as `folder:DIGEST`.

    A file is served and passed on, so it never holds a path. That stays in the user's data directory.
    """
    if not Path(model).is_absolute():
        return model
    path = os.fsencode(model)
    name = _FOLDER + hashlib.sha256(path).hexdigest()[:16]
    try:
        _record(name).parent.mkdir(parents=True, exist_ok=True)
        _record(name).write_bytes(path)
    except OSError as error:
        raise WriteError(f"The model's folder could not be noted for later: {error}") from error
    return name


def model_named(name: str) -> str:
    """The model that has this stored name."""
    if not name.startswith(_FOLDER):
        return name
    try:
        return os.fsdecode(_record(name).read_bytes())
    except OSError as error:
        raise InputError("Its model is a folder of another user or machine.") from error


def _record(name: str) -> Path:
    return user_data_path("letterbase", appauthor=False) / "models" / Path(name.removeprefix(_FOLDER)).name

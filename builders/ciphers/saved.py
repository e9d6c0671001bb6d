"""The rows of a saved puzzle, and keeping them true to its lexicon."""

import json
from collections.abc import Sequence

import numpy as np

from letterbase.builders.ciphers.model_names import model_named, stored_name
from letterbase.builders.data import SLOT_MACHINE_FILE, bundled
from letterbase.builders.draft import Draft
from letterbase.db.errors import InputError, MissingExtraError
from letterbase.db.text import counted, examples, quoted
from letterbase.query.ciphers import questions
from letterbase.query.ciphers.language import LanguageModel
from letterbase.query.ciphers.problem import CipherProblem
from letterbase.query.ciphers.puzzle import Puzzle
from letterbase.query.ciphers.reading import parse_puzzle
from letterbase.query.ciphers.rows import CipherResult
from letterbase.query.ciphers.solving import solve
from letterbase.query.lexicons.rows import ENGLISH

SLOT_MACHINE = "slot-machine"

PUZZLE_TABLES = ("cipher_puzzles", "cipher_rows", "cipher_solutions", "cipher_keys")


def load_slot_machine(draft: Draft) -> None:
    puzzle = parse_puzzle(bundled(SLOT_MACHINE_FILE).decode(), "rows")
    store(draft, SLOT_MACHINE, solve(CipherProblem(puzzle, LanguageModel(draft.snapshot(), ENGLISH))))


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
            problem = CipherProblem(
                puzzle, language, json.loads(givens), no_self, cribs, model and model_named(model)
            )
            result = solve(problem, strict)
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

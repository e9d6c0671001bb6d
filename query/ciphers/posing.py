"""A file's puzzle or a saved one, as the text and options that pose it again."""

import json

from letterbase.db.errors import InputError
from letterbase.db.text import printable
from letterbase.formats.decoding import decode
from letterbase.formats.files import unpack
from letterbase.query.ciphers.languages import LANGUAGE_PREFIX
from letterbase.query.ciphers.puzzle import Puzzle, kind_named
from letterbase.query.ciphers.reading import MAX_PUZZLE_BYTES, parse_puzzle
from letterbase.query.ciphers.rows import CipherRow, PosedPuzzle, SavedPuzzle
from letterbase.query.lexicons.rows import ENGLISH
from letterbase.query.snapshot import Snapshot


def posed_from_file(data: bytes, name: str, kind: str) -> PosedPuzzle:
    notes: list[str] = []
    file = unpack(data, printable(name), MAX_PUZZLE_BYTES)
    whole = decode(file, None, notes.append)
    puzzle = parse_puzzle(whole, kind, file.name)
    if _is_its_ciphertext(puzzle):
        return PosedPuzzle(puzzle.ciphertext, puzzle.kind, dict(puzzle.givens)).noting(
            [*notes, *puzzle.notes]
        )
    return PosedPuzzle(whole, puzzle.kind, {}).noting(notes)


def posed_from_saved(file: Snapshot, saved: SavedPuzzle, rows: list[CipherRow]) -> PosedPuzzle:
    [(givens, cribs, no_self, strict)] = file.fetch(
        "SELECT givens, cribs, no_self, strict FROM cipher_puzzles WHERE puzzle = ?", [saved.puzzle]
    )
    words = [tuple(row.symbols) for row in rows]
    puzzle = Puzzle(saved.kind, words, [row.label for row in rows], saved.ciphertext)
    text, kind = (saved.ciphertext, saved.kind) if _is_its_ciphertext(puzzle) else (_as_json(puzzle), "rows")
    language = saved.lexicon.partition(LANGUAGE_PREFIX)[2] or None
    return PosedPuzzle(
        text,
        kind,
        json.loads(givens),
        ENGLISH if language else saved.lexicon,
        language,
        cribs or [],
        no_self,
        strict,
    )


def _is_its_ciphertext(puzzle: Puzzle) -> bool:
    """Prose is kept as it came. A table's ciphertext lacks a grid's bars, and splits a symbol at a space."""
    try:
        is_prose = kind_named(puzzle.kind).fits_a_line
        return is_prose or parse_puzzle(puzzle.ciphertext, puzzle.kind).rows == puzzle.rows
    except InputError:
        return False


def _as_json(puzzle: Puzzle) -> str:
    return json.dumps(puzzle.rows, ensure_ascii=False)

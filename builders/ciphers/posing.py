"""A file's puzzle or a saved one, as the text and options that pose it again."""

import json

from letterbase.builders.ciphers.languages import LANGUAGE_PREFIX
from letterbase.builders.ciphers.puzzle import Puzzle, kind_named
from letterbase.builders.ciphers.reading import MAX_PUZZLE_BYTES, parse_puzzle
from letterbase.builders.decoding import decode
from letterbase.builders.files import unpack
from letterbase.db.errors import InputError
from letterbase.db.text import printable
from letterbase.query import KnowledgeBase
from letterbase.query.ciphers import PosedPuzzle
from letterbase.query.defaults import ENGLISH


def posed_from_file(data: bytes, name: str, kind: str) -> tuple[PosedPuzzle, list[str]]:
    """The puzzle, and notes on how it was read."""
    notes: list[str] = []
    file = unpack(data, printable(name), MAX_PUZZLE_BYTES)
    whole = decode(file, None, notes.append)
    puzzle = parse_puzzle(whole, kind, file.name)
    if _is_its_ciphertext(puzzle):
        return PosedPuzzle(puzzle.ciphertext, puzzle.kind, dict(puzzle.givens)), [*notes, *puzzle.notes]
    return PosedPuzzle(whole, puzzle.kind, {}), notes


def posed_from_saved(kb: KnowledgeBase, name: str) -> PosedPuzzle:
    saved, rows = kb.ciphers.puzzle(name), kb.ciphers.rows(name)
    stored = dict(kb.sql("FROM cipher_puzzles WHERE puzzle = ?", [saved.puzzle])[0])
    words = [tuple(row.symbols) for row in rows]
    puzzle = Puzzle(saved.kind, words, [row.label for row in rows], saved.ciphertext)
    text, kind = (saved.ciphertext, saved.kind) if _is_its_ciphertext(puzzle) else (_as_json(puzzle), "rows")
    language = saved.lexicon.partition(LANGUAGE_PREFIX)[2] or None
    return PosedPuzzle(
        text,
        kind,
        json.loads(stored["givens"]),
        ENGLISH if language else saved.lexicon,
        language,
        stored.get("cribs") or [],
        stored["no_self"],
        stored["strict"],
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

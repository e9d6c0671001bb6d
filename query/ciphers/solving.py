"""Solving a cipher, and giving a file's puzzle or a saved one as the arguments of a solve."""

import json
from collections.abc import Iterable

from letterbase.db.errors import InputError, blaming
from letterbase.db.messages import Message, option
from letterbase.db.text import counted, printable
from letterbase.formats.ciphers import AUTO
from letterbase.formats.ciphers.puzzle import Puzzle
from letterbase.formats.ciphers.reading import MAX_PUZZLE_BYTES, PuzzleArgument, as_puzzle, parse_puzzle
from letterbase.formats.decoding import decode
from letterbase.formats.files import unpack
from letterbase.query.ciphers.key_space import Givens, KeySpace
from letterbase.query.ciphers.language_model import language_model
from letterbase.query.ciphers.rows import CipherResult, CipherRow, PosedPuzzle, SavedPuzzle
from letterbase.query.ciphers.searches import SEARCHES
from letterbase.query.ciphers.word_sources import LANGUAGE_PREFIX
from letterbase.query.lexicons.rows import ENGLISH, lexicon_in
from letterbase.query.snapshot import Snapshot


def key_space(
    file: Snapshot,
    puzzle: PuzzleArgument,
    kind: str | None = None,
    lexicon: str | None = None,
    givens: Givens | None = None,
    no_self: bool | None = None,
    language: str | None = None,
    crib: Iterable[str] | None = None,
    model: str | None = None,
) -> KeySpace:
    with blaming("lexicon" if language is None else "language"):
        words = language_model(
            file, (lexicon or ENGLISH) if language else lexicon_in(file, lexicon).lexicon, language
        )
    with blaming("puzzle"):
        read = as_puzzle(puzzle, kind or AUTO)
    return KeySpace(read, words, givens or (), bool(no_self), crib or (), model)


def solve(space: KeySpace, strict: bool = False) -> CipherResult:
    found = SEARCHES[space.puzzle.kind](space, strict)
    return CipherResult(
        puzzle=space.puzzle,
        lexicon=space.language.lexicon.lexicon,
        givens=space.givens,
        no_self=space.no_self,
        strict=strict,
        exhaustive=found.exhaustive,
        solutions=found.solutions,
        rows=space.in_words(found.solutions).pruning(),
        cribs=tuple(space.cribs),
        model=space.model,
        notes=list(map(Message, [*space.puzzle.notes, *found.notes, *kind_notes(space.puzzle)])),
    )


def kind_notes(puzzle: Puzzle) -> list[str]:
    rows = counted(len(puzzle.rows), "group" if puzzle.kind == "unspaced" else "word")
    size = f"{rows}, {counted(len(puzzle.symbols), 'symbol')}"
    note = f"Read as {puzzle.kind}: {size}. If that is wrong, use {option('kind')}."
    return [note] * puzzle.is_kind_guessed


def arguments_from_file(data: bytes, name: str, kind: str) -> PosedPuzzle:
    notes: list[str] = []
    file = unpack(data, printable(name), MAX_PUZZLE_BYTES)
    whole = decode(file, None, notes.append)
    puzzle = parse_puzzle(whole, kind, file.name)
    if _is_its_ciphertext(puzzle):
        return PosedPuzzle(puzzle.ciphertext, puzzle.kind, dict(puzzle.givens)).noting(
            [*notes, *puzzle.notes]
        )
    return PosedPuzzle(whole, puzzle.kind, {}).noting(notes)


def arguments_from_saved(file: Snapshot, saved: SavedPuzzle, rows: list[CipherRow]) -> PosedPuzzle:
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
        return puzzle.is_prose or parse_puzzle(puzzle.ciphertext, puzzle.kind).rows == puzzle.rows
    except InputError:
        return False


def _as_json(puzzle: Puzzle) -> str:
    return json.dumps(puzzle.rows, ensure_ascii=False)

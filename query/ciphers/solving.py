"""Solving a cipher, and giving a file's puzzle or a saved one as the arguments of a solve."""

import json
import math
from collections.abc import Callable, Iterable
from functools import partial

from letterbase.db.errors import InputError, blaming
from letterbase.db.messages import Message, option
from letterbase.db.text import counted, examples, fold, is_letter, printable
from letterbase.formats.ciphers import AUTO
from letterbase.formats.ciphers.prose import symbols_and_marks
from letterbase.formats.ciphers.puzzle import Puzzle, number_joiner
from letterbase.formats.ciphers.reading import (
    MAX_PUZZLE_BYTES,
    PuzzleArgument,
    as_puzzle,
    parse_puzzle,
    puzzle_text,
)
from letterbase.formats.ciphers.surroundings import without_clues, without_comments
from letterbase.formats.files import unpack
from letterbase.query.answers import Rows
from letterbase.query.ciphers.key_space import Givens, KeySpace
from letterbase.query.ciphers.language_model import LanguageModel, language_model
from letterbase.query.ciphers.rows import CipherResult, CipherRow, PosedPuzzle, SavedPuzzle, Solution
from letterbase.query.ciphers.searches import search
from letterbase.query.ciphers.word_sources import LANGUAGE_PREFIX
from letterbase.query.lexicons.rows import ENGLISH, lexicon_in
from letterbase.query.snapshot import Snapshot

MAX_READINGS = 6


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
    words = words_of(file, lexicon, language)
    with blaming("puzzle"):
        read = as_puzzle(puzzle, kind or AUTO)
    in_space = partial(
        KeySpace, language=words, givens=givens or (), no_self=bool(no_self), crib=crib or (), model=model
    )
    return _likeliest_reading(read, words, in_space) if read.other_readings else in_space(read)


def words_of(file: Snapshot, lexicon: str | None, language: str | None) -> LanguageModel:
    with blaming("lexicon" if language is None else "language"):
        return language_model(
            file, (lexicon or ENGLISH) if language else lexicon_in(file, lexicon).lexicon, language
        )


def _likeliest_reading(
    puzzle: Puzzle, language: LanguageModel, in_space: Callable[[Puzzle], KeySpace]
) -> KeySpace:
    """Solve the first reading, and those others that could beat it. Each is scored on the whole input."""
    readings = [(each, _score_of_the_rest(each, language)) for each in (puzzle, *puzzle.other_readings)]
    readings[1:] = sorted(readings[1:], key=lambda each: -each[1] - language.usual_score(each[0]))
    best, best_score, refusal, tries = None, -math.inf, None, 0
    for reading, rest in readings:
        hope = rest + _hoped_score(reading, best) if best else rest
        if tries == MAX_READINGS or hope <= best_score:
            continue
        try:
            found = search(space := in_space(reading))
        except InputError as error:
            refusal = refusal or error
            continue
        tries += 1
        # A refusal stands if dropping lines to avoid it gives only nonsense.
        is_answer = found.solutions and not (found.is_poor and refusal and reading.title)
        if is_answer and (score := rest + found.solutions[0].score) > best_score:
            best, best_score = space, score
    if best is None and refusal:
        raise refusal
    return best or in_space(puzzle)


def _hoped_score(reading: Puzzle, best: KeySpace) -> float:
    """The most that a reading's text may be expected to score, going by the best reading so far."""
    language, found = best.language, search(best)
    solution, usual = found.solutions[0], language.usual_score(reading)
    likewise = solution.score * sum(map(len, reading.rows)) / sum(map(len, best.puzzle.rows))
    mended = set(solution.unknown_words).difference(reading.words(solution.key))
    # The same words under other givens are worth a search only if the best has flaws.
    reach = 0.0 if reading.rows == best.puzzle.rows else language.weights.within_reach
    reach += language.weights.reach_of_unknown * len(mended)
    return reach + (max(usual, likewise) if mended or found.is_poor else likewise)


def _score_of_the_rest(reading: Puzzle, language: LanguageModel) -> float:
    """log10 of the chance of all that a solution does not explain: its symbols, marks, and what is left out.

    So a reading gains nothing by dropping input, or by taking a long piece of it for one symbol.
    """
    weights, remarks = language.weights, reading.remarks
    if remarks and language.plain_score(remarks) < language.random_score(remarks) + weights.plainly:
        return -math.inf
    marks = "".join(symbols_and_marks(reading)[1].values()) if reading.is_prose else ""
    score = language.plain_score(" ".join([*reading.symbols, marks, reading.title, remarks]))
    return score - weights.leaving_out * (bool(reading.title) + 2 * bool(remarks))


def solve(space: KeySpace, strict: bool = False) -> CipherResult:
    found = search(space, strict)
    return CipherResult(
        puzzle=space.puzzle,
        lexicon=space.language.lexicon.lexicon,
        givens=space.givens,
        no_self=space.no_self,
        strict=strict,
        exhaustive=found.exhaustive,
        solutions=Rows(Solution, found.solutions),
        rows=Rows(CipherRow, space.in_words(found.solutions).pruning()),
        cribs=tuple(space.cribs),
        model=space.model,
        notes=list(map(Message, [*space.puzzle.notes, *found.notes, *kind_notes(space.puzzle)])),
    )


def kind_notes(puzzle: Puzzle) -> list[str]:
    rows = counted(len(puzzle.rows), "group" if puzzle.kind == "unspaced" else "word")
    size = f"{rows}, {counted(len(puzzle.symbols), 'symbol')}"
    marks = [symbol for symbol in puzzle.symbols if len(symbol) == 1 and not is_letter(symbol)]
    has_marks = puzzle.is_prose and bool(marks) and not number_joiner(puzzle.ciphertext)
    notes = [f"Took {examples(marks)} for letters."] if has_marks else []
    if puzzle.is_kind_guessed:
        notes.append(f"Read as {puzzle.kind}: {size}. If that is wrong, use {option('kind')}.")
    return notes


def arguments_from_file(data: bytes, name: str, kind: str) -> PosedPuzzle:
    notes: list[str] = []
    file = unpack(data, printable(name), MAX_PUZZLE_BYTES)
    whole = puzzle_text(file, None, notes.append)
    puzzle = parse_puzzle(whole, kind, file.name)
    if puzzle.other_readings:
        # Solving decides which lines are the cipher, but its clues can already move to the givens.
        text, clues = without_clues(without_comments(whole))
        return PosedPuzzle(text, kind, {fold(symbol): letter for symbol, letter in clues}).noting(notes)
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

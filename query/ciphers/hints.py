"""The givens that leave a puzzle one solution: the setter's own, or else the best that solving finds."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import chain, compress

import numpy as np

from letterbase.db.errors import InputError, blaming
from letterbase.db.messages import option
from letterbase.db.text import counted, examples, is_letter, quoted
from letterbase.formats.ciphers import AUTO
from letterbase.formats.ciphers.prose import in_words, read_prose
from letterbase.formats.ciphers.puzzle import BLOCK, Puzzle
from letterbase.formats.ciphers.reading import PuzzleArgument, as_puzzle
from letterbase.query.ciphers.key_space import KeySpace
from letterbase.query.ciphers.rows import Hint
from letterbase.query.ciphers.searches import search
from letterbase.query.ciphers.solving import kind_notes
from letterbase.query.lexicons.rows import Lexicon
from letterbase.solvers.ciphers.exact_keys import Steps, fewest_givens
from letterbase.solvers.ciphers.keys import UNSET, Join, Keys

MAX_PROOF_STEPS = 60_000_000

Key = dict[str, str]


def guessed_hint(space: KeySpace) -> Hint:
    """For the best solution, which is a guess unless no other key fits."""
    solutions = search(space).solutions
    space = space.in_words(solutions)
    fitting, count = space.fitting_keys
    notes = ["No key makes every word a known one. Solving it shows the unknown words."] if count == 0 else []
    if not solutions or set(solutions[0].unknown_words) == set(space.puzzle.words(solutions[0].key)):
        return _noted(Hint(False, count, {}, None), space, notes)
    best = solutions[0]
    if count == 1 and not best.unknown_words:
        return _noted(Hint(True, count, {}, best.plaintext), space, notes)
    givens, fewest, _ = _telling(space, best.key, fitting)
    notes.append(
        "The plaintext is only the best guess, so these givens may be false. "
        f"If you know the solution, give it with {option('solution')}."
    )
    # Any key that fits is a solution of rows or a grid. Known words alone do not make a text.
    proved = fewest and not space.puzzle.is_prose
    return _noted(Hint(False, count, givens, best.plaintext, proved, True), space, notes + _unproved(fewest))


def true_hint(space: KeySpace, key: Key, solution: str) -> Hint:
    """For the setter's own solution, which has this key."""
    if not len(space.admitted(space.letters(key)[None])):
        known = f"{option('givens')}, {option('crib')} or {option('no_self', True)}"
        raise InputError(
            f"The solution goes against a clue of the puzzle, or against {known}.", field="solution"
        )
    worded, plaintext = space, space.puzzle.plaintext(key)
    if space.puzzle.kind == "unspaced":
        has_breaks = len(solution.split()) > 1
        plaintext = solution if has_breaks else search(space.given_too(key)).solutions[0].plaintext
        worded = space.given_too({}, in_words(space.puzzle, key, space.language.lexicon.spell(plaintext)))
    found, count = starters(space, key, worded), worded.fitting_keys[1]
    hint = replace(found, unique=count == 1 and not found.givens, solutions=count, plaintext=plaintext)
    return _noted(hint, space, found.notes)


def starters(space: KeySpace, key: Key, worded: KeySpace | None = None) -> Hint:
    """The givens that leave only `key`. `worded` is the puzzle with word breaks, if it lacks them."""
    givens, fewest, unknown = _telling(worded or space, key, space.given.take(slice(0)))
    # The proof is about known words, but solving also tries unknown ones, and must not prefer any.
    while (unknown or space.puzzle.is_prose) and (wrong := _misread(space.given_too(givens), key)):
        givens, fewest = givens | {wrong[0]: key[wrong[0]]}, False
    note = f"The word list lacks {examples(unknown)}, so any letter that no other word has is given."
    return Hint(False, None, givens, None, fewest).noting(([note] if unknown else []) + _unproved(fewest))


def _misread(space: KeySpace, key: Key) -> list[str]:
    """The symbols that the best solution has wrong."""
    best = next((each.key for each in search(space).solutions), space.givens)
    return [symbol for symbol in space.puzzle.symbols if best.get(symbol) != key[symbol]]


def _telling(space: KeySpace, key: Key, fitting: Keys) -> tuple[Key, bool, list[str]]:
    """The givens, whether they are proved the fewest, and the unknown words. `fitting` are some rivals.

    An unknown word rules out no key, so the symbols that only such words have are all given. The
    proof takes no account of cribs, so with one, fewer givens might do.
    """
    letters, symbols = space.letters(key), space.puzzle.symbols
    is_known = [len(Join(Keys.of(letters[None]), row).pairs()[0]) > 0 for row in space.rows()]
    known = list(compress(space.rows(), is_known))
    is_needed = space.given.letters[0] == UNSET
    is_needed[[symbol for row in known for symbol in row.symbols]] = False
    fewest = not is_needed.any() and not space.cribs
    if known:
        start = Keys.of(np.where(is_needed, letters, space.given.letters))
        met = fitting.take(np.flatnonzero((fitting.letters == letters)[:, is_needed].all(axis=1)))
        chosen, proved = fewest_givens(known, start, letters, met, Steps(MAX_PROOF_STEPS))
        is_needed[chosen], fewest = True, fewest and proved
    words = dict.fromkeys(space.puzzle.words(key))
    unknown = [word for word, is_in in zip(words, is_known, strict=True) if not is_in]
    return {symbol: key[symbol] for symbol in compress(symbols, is_needed)}, fewest, unknown


def _unproved(fewest: bool) -> list[str]:
    return [] if fewest else ["These givens are enough, but are not proved to be the fewest."]


def _noted(hint: Hint, space: KeySpace, notes: list[str]) -> Hint:
    puzzle = space.puzzle
    return replace(hint, kind=puzzle.kind).noting([*puzzle.notes, *notes, *kind_notes(puzzle)])


def reading_with(puzzle: PuzzleArgument, kind: str, solution: str, lexicon: Lexicon) -> tuple[Puzzle, Key]:
    """The first reading of the puzzle that the solution fits, and its key."""
    errors = []
    for reading in _readings(puzzle, kind):
        try:
            return replace(reading, other_readings=()), _key_of(reading, lexicon.spell(solution), lexicon)
        except InputError as error:
            errors.append(error)
    raise InputError(f"The solution does not fit: {errors[0]}.", field="solution")


def _readings(puzzle: PuzzleArgument, kind: str) -> Iterator[Puzzle]:
    """A few words without punctuation look like something else, so a text is tried too."""
    with blaming("puzzle"):
        read = as_puzzle(puzzle, kind)
    yield from (read, *read.other_readings)
    if kind == AUTO and isinstance(puzzle, str):
        with suppress(InputError):
            yield as_puzzle(puzzle, "text")


def _key_of(puzzle: Puzzle, solution: str, lexicon: Lexicon) -> Key:
    """A grid's solution is its words, across and then down, or the grid filled in."""
    letters = [each for each in solution if is_letter(each) and each != "ʼ"]
    words = list(map(puzzle.symbols_of, puzzle.rows))
    symbols = list(chain(*words))
    cells = [cell for cell in puzzle.ciphertext.split() if cell != BLOCK]
    if puzzle.kind == "grid" and len(letters) == len(cells):
        symbols = cells
    if len(letters) != len(symbols):
        raise InputError(f"it has {counted(len(letters), 'letter')}, and the puzzle has {len(symbols):,}")
    if puzzle.kind in ("text", "rows") and 1 < len(solution.split()) < len(letters):
        plain = read_prose(solution)
        for label, word, row in zip(puzzle.labels, words, map(plain.symbols_of, plain.rows), strict=False):
            if len(word) != len(row):
                raise InputError(f"{label} has {counted(len(word), 'letter')}, unlike {quoted(''.join(row))}")
    key: Key = {}
    symbol_for: Key = {}
    for symbol, letter in zip(symbols, letters, strict=True):
        if letter not in lexicon.alphabet:
            raise InputError(f"{quoted(letter)} is not in the alphabet of {quoted(lexicon.lexicon)}")
        if key.setdefault(symbol, letter) != letter:
            raise InputError(f"{quoted(symbol)} would be both {quoted(key[symbol])} and {quoted(letter)}")
        if (other := symbol_for.setdefault(letter, symbol)) != symbol:
            raise InputError(f"{quoted(other)} and {quoted(symbol)} would both be {quoted(letter)}")
    return key

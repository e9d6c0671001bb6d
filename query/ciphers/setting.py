"""For those who set ciphers: making puzzles, and the givens that make a solution unique."""

import random
import unicodedata
from collections.abc import Iterator
from dataclasses import replace
from itertools import compress

import numpy as np

from letterbase.db.errors import InputError, LimitError
from letterbase.db.messages import option
from letterbase.db.text import fold, is_letter, quoted
from letterbase.formats.ciphers.prose import read_prose
from letterbase.formats.ciphers.puzzle import Puzzle, in_case_of, substitute
from letterbase.query.ciphers.key_space import KeySpace
from letterbase.query.ciphers.language_model import language_model
from letterbase.query.ciphers.rows import Hint, MadePuzzle
from letterbase.query.ciphers.searches import search
from letterbase.query.ciphers.solving import kind_notes
from letterbase.query.lexicons.rows import Lexicon, lexicon_in
from letterbase.query.snapshot import Snapshot
from letterbase.solvers.arrays import Array
from letterbase.solvers.ciphers.exact_keys import Steps
from letterbase.solvers.ciphers.fewest_givens import fewest_givens
from letterbase.solvers.ciphers.keys import UNSET, Join, Keys

MAX_MAKE_ATTEMPTS = 300

# SCOWL's larger sizes have words that are frequent only as names. The offensive words of every language
# are left out, since a list that was added without its language is taken for English.
_COMMON_WORDS = """
SELECT word FROM words ANTI JOIN offensive_words USING (word)
WHERE lexicon = ? AND length = ? AND zipf >= ? AND coalesce(scowl_size, 0) <= 35 ORDER BY word
"""
_STEPS_A_TRY = 300_000


MAX_PROOF_STEPS = 60_000_000


def made_rows(
    file: Snapshot, rows: int, length: int, min_zipf: float, lexicon: str, seed: str | int | None
) -> MadePuzzle:
    """A rows puzzle of common words, with numbers as symbols, proved to have one key in the whole lexicon."""
    language = language_model(file, lexicon)
    common = [word for (word,) in file.fetch(_COMMON_WORDS, [lexicon, length, min_zipf])]
    if len(common) < rows:
        raise InputError(
            f"{quoted(lexicon)} has {len(common)} such words, and the puzzle needs {rows}. "
            f"Lower {option('min_zipf')}, or change {option('length')}."
        )
    chance = random.Random(seed)
    for _ in range(MAX_MAKE_ATTEMPTS):
        words = list(_interlocking_words(common, rows, chance))
        puzzle = Puzzle("rows", list(map(tuple, words)), words, "")
        if KeySpace(puzzle, language).all_keys(2, _STEPS_A_TRY)[1] == 1:
            chance.shuffle(words)
            letters = chance.sample(puzzle.symbols, len(puzzle.symbols))
            ciphertext = "\n".join(
                " ".join(str(letters.index(letter) + 1) for letter in word) for word in words
            )
            return MadePuzzle(
                ciphertext, " ".join(words), {str(place): letter for place, letter in enumerate(letters, 1)}
            )
    raise LimitError(
        f"No puzzle of {rows} such words had only one key in {MAX_MAKE_ATTEMPTS} tries. "
        f"Raise {option('rows')} or {option('length')}."
    )


def enciphered(file: Snapshot, text: str, lexicon: str, seed: str | int | None) -> MadePuzzle:
    """A cryptogram of `text` in the lexicon's alphabet, in which no letter stands for itself.

    Its key spells no offensive word by chance.
    """
    listed = lexicon_in(file, lexicon)
    if not any(map(str.isalpha, text)):
        raise InputError(f"{quoted(text)} has no letters to encipher.", field="text")
    alphabet, puzzle = listed.alphabet, read_prose(_respelled(text, listed))
    if strays := [letter for letter in puzzle.symbols if letter not in alphabet or len(alphabet) < 2]:
        raise InputError(
            f"{quoted(strays[0])} is not in the alphabet of {quoted(lexicon)}. "
            f"Respell it, or choose another with {option('lexicon')}.",
            field="text",
        )
    chance, symbols = random.Random(seed), list(alphabet)
    offensive = {word for (word,) in file.fetch("SELECT word FROM offensive_words")}
    for _ in range(MAX_MAKE_ATTEMPTS):
        chance.shuffle(symbols)
        while any(map(str.__eq__, symbols, alphabet)):
            chance.shuffle(symbols)
        cipher = {letter: symbols[alphabet.index(letter)] for letter in puzzle.symbols}
        if offensive.isdisjoint(puzzle.words(cipher)):
            key = dict(sorted(zip(cipher.values(), cipher, strict=True)))
            return MadePuzzle(substitute(puzzle.ciphertext, cipher), puzzle.ciphertext, key)
    raise LimitError(f"Each of {MAX_MAKE_ATTEMPTS} keys spelled an offensive word. Shorten the text.")


def _respelled(text: str, lexicon: Lexicon) -> str:
    """`text` with its letters as the lexicon folds them, and capitals where they were."""
    text = unicodedata.normalize("NFC", text)
    changed = {
        ord(character): in_case_of(character, letters)
        for character in filter(is_letter, set(text))
        if (letters := lexicon.fold(character)) != fold(character)
    }
    return text.translate(changed)


def _interlocking_words(common: list[str], count: int, chance: random.Random) -> Iterator[str]:
    """Words that bring in few letters and reuse the lonely ones, since a letter used once is hard to pin."""
    uses: dict[str, int] = {}
    left = list(common)
    for still_to_come in reversed(range(count)):
        late = still_to_come < count / 2

        def merit(word: str, late: bool = late) -> float:
            counts = [uses.get(letter, 0) for letter in set(word)]
            return counts.count(1) - 4 * counts.count(0) if late else -abs(counts.count(0) - 2)

        word = max(chance.sample(left, min(len(left), 300)), key=merit)
        left.remove(word)
        uses.update({letter: uses.get(letter, 0) + 1 for letter in set(word)})
        yield word


def hint(space: KeySpace) -> Hint:
    found, notes = replace(_hint(space), kind=space.puzzle.kind), list(space.puzzle.notes)
    if found.solutions == 0:
        notes.append("No key makes every word a known one. Solving it shows the unknown words.")
    if not found.fewest:
        notes.append("These givens are enough, but are not proved to be the fewest.")
    return found.noting([*notes, *kind_notes(space.puzzle)])


def _hint(space: KeySpace) -> Hint:
    solutions = search(space).solutions
    space = space.in_words(solutions)
    fitting, count = space.fitting_keys
    if not solutions or set(solutions[0].unknown_words) == set(space.puzzle.words(solutions[0].key)):
        return Hint(False, count, {}, None)

    best = solutions[0]
    if count == 1 and not best.unknown_words:
        return Hint(True, count, {}, best.plaintext)
    needed, fewest = _telling_symbols(space, space.letters(best.key), fitting)
    return Hint(False, count, dict(compress(best.key.items(), needed)), best.plaintext, fewest)


def _telling_symbols(space: KeySpace, key: Array, fitting: Keys) -> tuple[Array, bool]:
    """Whether to give each symbol, and whether those are proved the fewest.

    An unknown word rules out no key, so the symbols that only such words have are all given. The
    proof takes no account of cribs, so with one, fewer givens might do.
    """
    known = [row for row in space.rows() if len(Join(Keys.of(key[None]), row).pairs()[0])]
    is_loose = space.given.letters[0] == UNSET
    is_loose[np.concatenate([row.symbols for row in known])] = False
    start = Keys.of(np.where(is_loose, key, space.given.letters))
    met = fitting.take(np.flatnonzero((fitting.letters == key)[:, is_loose].all(axis=1)))
    chosen, fewest = fewest_givens(known, start, key, met, Steps(MAX_PROOF_STEPS))
    return is_loose | np.isin(np.arange(len(key)), chosen), fewest and not is_loose.any() and not space.cribs

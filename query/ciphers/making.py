"""Making puzzles: rows that have one key, and cryptograms of a text."""

import random
import unicodedata
from collections.abc import Iterator

from letterbase.db.errors import InputError, LimitError
from letterbase.db.messages import option
from letterbase.db.text import fold, is_letter, quoted
from letterbase.query.ciphers.kinds.text import in_case_of, read_prose, substitute
from letterbase.query.ciphers.language import language_model
from letterbase.query.ciphers.problem import CipherProblem
from letterbase.query.ciphers.puzzle import Puzzle
from letterbase.query.ciphers.rows import MadePuzzle
from letterbase.query.lexicons.rows import Lexicon, lexicon_in
from letterbase.query.snapshot import Snapshot

MAX_MAKE_ATTEMPTS = 300

# SCOWL's larger sizes have words that are frequent only as names. The offensive words of every language
# are left out, since a list that was added without its language is taken for English.
_COMMON_WORDS = """
SELECT word FROM words ANTI JOIN offensive_words USING (word)
WHERE lexicon = ? AND length = ? AND zipf >= ? AND coalesce(scowl_size, 0) <= 35 ORDER BY word
"""
_STEPS_A_TRY = 300_000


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
        if CipherProblem(puzzle, language).all_keys(2, _STEPS_A_TRY)[1] == 1:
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
    alphabet, puzzle = listed.alphabet, read_prose(_respelled(text, listed), may_have_digits=False)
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

"""For those who set ciphers: the givens that make a solution unique, and new puzzles."""

import random
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from letterbase.builders.arrays import letter_bits
from letterbase.builders.ciphers.exact_keys import smallest_telling_set
from letterbase.builders.ciphers.givens import Givens
from letterbase.builders.ciphers.kinds.text import read_prose
from letterbase.builders.ciphers.problem import CipherProblem
from letterbase.builders.ciphers.puzzle import Puzzle, substitute
from letterbase.builders.ciphers.solving import solve
from letterbase.builders.ciphers.storing import PuzzleArgument, as_puzzle
from letterbase.db.errors import InputError, LimitError
from letterbase.db.messages import option
from letterbase.db.text import quoted
from letterbase.query import KnowledgeBase
from letterbase.query.defaults import ENGLISH
from letterbase.query.knowledge_base import snapshot_of

MAX_MADE_ROWS = 100
MAX_HINT_ROUNDS = 60
MAX_MAKE_ATTEMPTS = 300

# SCOWL's larger sizes have words that are frequent only as names.
_COMMON_WORDS = """
SELECT word FROM words
WHERE lexicon = ? AND length = ? AND zipf >= ? AND coalesce(scowl_size, 0) <= 35 ORDER BY word
"""
_RIVALS_A_ROUND = 2000
_STEPS_A_TRY = 3_000_000


@dataclass(frozen=True, slots=True)
class Hint:
    """`givens` are the fewest more that leave `plaintext` as the one solution. `solutions` is how many
    there are without them, or `None` if they are too many to count.
    """

    unique: bool
    solutions: int | None
    givens: dict[str, str]
    plaintext: str | None


@dataclass(frozen=True, slots=True)
class MadePuzzle:
    """`key` maps each symbol of `ciphertext` to its letter."""

    ciphertext: str
    plaintext: str
    key: dict[str, str]


def hint_cipher(
    kb: KnowledgeBase,
    puzzle: PuzzleArgument,
    *,
    kind: str = "auto",
    lexicon: str = ENGLISH,
    givens: Givens = (),
    no_self: bool = False,
) -> Hint:
    """Whether one key alone makes every row a word of the lexicon, and the fewest givens that single out
    the best key. To aim at another key, give some of it.
    """
    problem = CipherProblem(snapshot_of(kb), as_puzzle(puzzle, kind), lexicon, givens, no_self)
    keys, count = problem.fitting_keys
    if count == 0:
        return Hint(False, 0, {}, None)
    best = solve(problem, strict=True).solutions[:1]
    if not best and not len(keys):
        raise LimitError(
            f"The search stopped at its limit before it found a key. Narrow it with {option('givens')}."
        )
    key = best[0].key if best else problem.key(keys.letters[0])
    target = np.array([problem.alphabet.index(key[symbol]) for symbol in problem.puzzle.symbols])

    # The fewest givens against the rivals met so far are a lower bound, and the answer once none is left.
    differences: list[int] = []
    chosen: list[int] = []
    rivals, left = keys.best(_RIVALS_A_ROUND), count
    for _ in range(MAX_HINT_ROUNDS):
        extra = {problem.puzzle.symbols[place]: key[problem.puzzle.symbols[place]] for place in chosen}
        if chosen:
            narrowed = CipherProblem(
                problem.snapshot, problem.puzzle, lexicon, {**problem.givens, **extra}, no_self
            )
            rivals, left = narrowed.all_keys(_RIVALS_A_ROUND, _STEPS_A_TRY)
        if left == 1:
            return Hint(count == 1, count, extra, problem.puzzle.plaintext(key))
        masks = letter_bits(np.where(rivals.letters != target, np.arange(len(target)), 64))
        if not masks.any():
            break
        differences += masks[masks > 0].tolist()
        chosen = smallest_telling_set(differences, at_least=len(chosen))
    raise LimitError(
        f"The puzzle is too loose to prove which givens are fewest. Narrow it with {option('givens')}."
    )


def make_cipher(
    kb: KnowledgeBase,
    *,
    rows: int = 10,
    length: int = 5,
    min_zipf: float = 3.0,
    lexicon: str = ENGLISH,
    seed: int | None = None,
) -> MadePuzzle:
    """A rows puzzle of common words, with numbers as symbols, proved to have one key in the whole lexicon."""
    if not 1 <= rows <= MAX_MADE_ROWS:
        raise LimitError(f"A made puzzle has 1 to {MAX_MADE_ROWS} rows, not {rows:,}.")
    kb.words.lexicon(lexicon)
    common = [word for (word,) in kb.sql(_COMMON_WORDS, [lexicon, length, min_zipf])]
    if len(common) < rows:
        raise InputError(
            f"{quoted(lexicon)} has only {len(common)} such words. "
            f"Lower {option('min_zipf')}, or change {option('length')}."
        )
    chance = random.Random(seed)
    for _ in range(MAX_MAKE_ATTEMPTS):
        words = list(_interlocking_words(common, rows, chance))
        puzzle = Puzzle("rows", list(map(tuple, words)), words, "")
        if CipherProblem(snapshot_of(kb), puzzle, lexicon).all_keys(2, _STEPS_A_TRY // 10)[1] == 1:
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


def encipher(kb: KnowledgeBase, text: str, *, lexicon: str = ENGLISH, seed: int | None = None) -> MadePuzzle:
    """A cryptogram of `text` in the lexicon's alphabet, in which no letter stands for itself."""
    alphabet, puzzle = kb.words.lexicon(lexicon).alphabet, read_prose(text, any_spacing=True)
    if strays := [letter for letter in puzzle.symbols if letter not in alphabet or len(alphabet) < 2]:
        raise InputError(
            f"{quoted(strays[0])} is not in the alphabet of {quoted(lexicon)}. "
            f"Respell it, or choose another with {option('lexicon')}."
        )
    chance, symbols = random.Random(seed), list(alphabet)
    while any(map(str.__eq__, symbols, alphabet)):
        chance.shuffle(symbols)
    cipher = {letter: symbols[alphabet.index(letter)] for letter in puzzle.symbols}
    return MadePuzzle(
        substitute(puzzle.ciphertext, cipher),
        puzzle.ciphertext,
        dict(sorted(zip(cipher.values(), cipher, strict=True))),
    )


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

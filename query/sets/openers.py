"""Sets as the first guesses of Wordle."""

from collections.abc import Iterable

import numpy as np

from letterbase.db.errors import InputError, blaming
from letterbase.db.messages import option
from letterbase.db.text import quoted
from letterbase.query.lexicons.rows import lexicon_in
from letterbase.query.sets.pool import WordPool
from letterbase.query.sets.rows import Opener
from letterbase.query.snapshot import Snapshot
from letterbase.solvers.arrays import Array
from letterbase.solvers.spelling import code_points


class Answers:
    """The words that may be the answer. Guesses repeat no letter, so a letter's clue needs no others'.

    >>> answers = Answers(["cat", "cot", "dog"], length=3)
    >>> answers.opener(["act"])
    Opener(words=['act'], letters=1.666667, greens=0.666667, answers_left=1.0, bits=1.584963, worst=1)
    """

    def __init__(self, words: Iterable[str], length: int) -> None:
        self._codes = code_points("".join(words)).reshape(-1, length)
        self._clues: dict[tuple[int, str], Array] = {}

    def scores(self, guesses: Iterable[str]) -> tuple[Array, Array]:
        """The letters that each guess finds and its greens, summed over the answers."""
        codes = code_points("".join(guesses)).reshape(-1, self._codes.shape[1])
        letters, greens = np.zeros((2, len(codes)), dtype=np.int64)
        for place, column in enumerate(codes.T):
            for code in np.unique(column):
                clues = self._clue(place, chr(code))
                letters[column == code] += np.count_nonzero(clues)
                greens[column == code] += np.count_nonzero(clues == 2)
        return letters, greens

    def opener(self, guesses: list[str]) -> Opener:
        """The figures of the macro `opener_quality`, and the means of the guesses' scores."""
        clues = np.column_stack([self._clue(*each) for guess in guesses for each in enumerate(guess)])
        _, alike = np.unique(clues.view(f"V{clues.shape[1]}"), return_counts=True)
        shares = alike / len(clues)
        sums = (
            np.count_nonzero(clues),
            np.count_nonzero(clues == 2),
            alike @ alike,
            alike @ np.log2(1 / shares),
        )
        letters, greens, answers_left, bits = (round(float(each) / len(clues), 6) for each in sums)
        return Opener(guesses, letters, greens, answers_left, bits, int(alike.max()))

    def _clue(self, place: int, letter: str) -> Array:
        """For each answer: 0 if it lacks the letter, 2 if it has it at this place, and otherwise 1."""
        if (place, letter) not in self._clues:
            has = self._codes == ord(letter)
            self._clues[place, letter] = has.any(axis=1).astype(np.uint8) + has[:, place]
        return self._clues[place, letter]


def best_openers(snapshot: Snapshot, pool: WordPool, against: str, count: int, offset: int) -> list[Opener]:
    if len(set(pool.shape.lengths)) != 1:
        raise InputError(
            f"Guesses all have one length, as in the shape 3x5, and those of {pool.shape} do not.",
            field="shape",
        )
    if pool.min_letters:
        raise InputError(
            f"The best sets repeat no letter. Leave out {option('min_letters')}.", field="min_letters"
        )
    length = pool.shape.lengths[0]
    with blaming("against"):
        lexicon_in(snapshot, against)
    [words] = snapshot.arrays("SELECT word FROM words WHERE lexicon = ? AND length = ?", [against, length])
    if not len(words):
        raise InputError(
            f"{quoted(against)} has no word of {length} letters to be the answer.", field="against"
        )
    answers = Answers(words, length)
    letters, greens = answers.scores(pool.spellings)
    more_than_all_greens = len(words) * sum(pool.shape.lengths) + 1
    with pool.within_limits():
        sets = pool.search().best(letters * more_than_all_greens + greens, offset + count)
    return list(map(answers.opener, pool.describe(sets[offset:])["words"].tolist()))

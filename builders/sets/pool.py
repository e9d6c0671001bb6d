"""The words that a search for sets may use, and its results as words again."""

import numpy as np

from letterbase.builders.arrays import Array, has_letters
from letterbase.builders.spelling import as_words, code_points
from letterbase.query.lexicons.rows import lexicon_in
from letterbase.query.sets.filters import SetFilter, folded_for
from letterbase.query.sets.questions import check_required_words
from letterbase.query.sets.shapes import Shape
from letterbase.query.snapshot import Snapshot

_CANDIDATES = """
SELECT word, mask, zipf FROM words
WHERE lexicon = $lexicon AND length BETWEEN $shortest AND $longest AND list_contains($lengths, length)
    AND distinct_letters = length AND zipf >= $min_zipf AND mask & $letters::UBIGINT = 0
    AND NOT list_contains($banned::VARCHAR[], word)
ORDER BY zipf DESC, word
"""


class WordPool:
    """`masks` are the words to choose from, most familiar first, and `lengths` is what is left to choose
    once the required words are in.
    """

    def __init__(self, snapshot: Snapshot, lexicon: str, shape: Shape, narrow: SetFilter | None) -> None:
        self.lexicon = lexicon_in(snapshot, lexicon)
        self.narrow = narrow = folded_for(self.lexicon, narrow)
        check_required_words(snapshot, lexicon, shape, narrow)
        parameters = {
            "lexicon": lexicon,
            "shortest": shape.lengths[0],
            "longest": shape.lengths[-1],
            "lengths": list(shape.lengths),
            "min_zipf": narrow.min_zipf,
            "letters": self.lexicon.mask(narrow.without_letters),
            "banned": list(narrow.without_words),
        }
        self._words, self._masks, self._zipf = snapshot.arrays(_CANDIDATES, parameters)
        self._spelling_order = np.argsort(np.argsort(self._words))
        self._required = np.flatnonzero([word in narrow.with_words for word in self._words])
        taken = np.bitwise_or.reduce(self._masks[self._required])
        self._choices = np.flatnonzero((self._masks & taken) == 0)
        if narrow.merge_anagrams:
            self._choices = np.sort(
                self._choices[np.unique(self._masks[self._choices], return_index=True)[1]]
            )

        self.lengths = list(shape.lengths)
        for word in narrow.with_words:
            if len(word) in self.lengths:
                self.lengths.remove(len(word))
        all_fit = len(self._required) == len(narrow.with_words) == len(shape.lengths) - len(self.lengths)
        if not all_fit or int(taken).bit_count() < sum(map(len, narrow.with_words)):
            self._choices, self._required, self.lengths = (
                self._choices[:0],
                self._required[:0],
                list(shape.lengths),
            )
        self.masks: Array = self._masks[self._choices]

    def describe(self, sets: Array) -> tuple[Array, Array, Array, Array]:
        """For rows of indices into `masks`: their sorted words, mask, unused letters and least Zipf."""
        required = np.broadcast_to(self._required, (len(sets), len(self._required)))
        rows = np.hstack([self._choices[sets], required])
        rows = np.take_along_axis(rows, self._spelling_order[rows].argsort(axis=1), axis=1)
        masks = np.bitwise_or.reduce(self._masks[rows], axis=1)
        distinct, places = np.unique(masks, return_inverse=True)
        return self._words[rows], masks, self._unused(distinct)[places], self._zipf[rows.max(axis=1)]

    def _unused(self, masks: Array) -> Array:
        codes = code_points(self.lexicon.alphabet)
        used = has_letters(masks, len(codes))
        # Used letters become trailing NULs, which numpy drops from a string.
        return as_words(np.take_along_axis(codes * ~used, used.argsort(axis=1, kind="stable"), axis=1))

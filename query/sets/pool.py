"""Searching a lexicon for sets: the words that a search may use, and its results as words again."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import islice

import numpy as np

from letterbase.db.errors import LimitError
from letterbase.db.folding import MAX_LETTERS
from letterbase.db.messages import option
from letterbase.db.text import quoted
from letterbase.query.lexicons.conditions import Condition, passing_rows
from letterbase.query.lexicons.filters import conditions_of
from letterbase.query.sets.filters import PANGRAM_MIN_LENGTH, SET_RULES, Search
from letterbase.query.sets.rows import NearMiss, SetCount, WordSet
from letterbase.query.snapshot import Snapshot
from letterbase.solvers.arrays import Array, has_letters
from letterbase.solvers.sets.goal import IMPOSSIBLE, Budget, Goal, SearchTooLarge, Words
from letterbase.solvers.sets.listing import familiar_sets
from letterbase.solvers.sets.search import SetSearch
from letterbase.solvers.spelling import as_words, code_points

_ROWS_TO_LIST = 10_000
# A search for a note is worth a second or two.
_BUDGET_ASIDE = Budget(edges=10_000_000, steps=100_000_000)

_BY_FAMILIARITY = "familiarity(zipf, scowl_size) DESC, word"
_ONE_OF_ITS_ANAGRAMS = f"""
QUALIFY list_contains(?, word) OR 1 = row_number() OVER (
    PARTITION BY alphagram ORDER BY list_contains(?, word) DESC, {_BY_FAMILIARITY}
)
"""


class WordPool:
    """`words` are those to choose from, most familiar first, and `spellings` their texts.
    `goal` is what is left to find once the required words are in.
    """

    def __init__(self, file: Snapshot, search: Search) -> None:
        self.lexicon, self.shape, self.min_letters = search.lexicon, search.shape, search.min_letters
        self._with_words: list[str] = search.filters.get("with_words", [])
        filters = search.filters
        if self.shape.is_pangram:
            goal = Goal(None, len(self.lexicon.alphabet))
            filters = {"min_length": PANGRAM_MIN_LENGTH} | filters
        else:
            goal = Goal(self.shape.lengths, self.min_letters or sum(self.shape.lengths))
        spellings, masks, lengths, zipf = self._candidates(file, goal, filters)

        is_required = np.array([word in self._with_words for word in spellings], dtype=bool)
        self._required, self._choices = np.flatnonzero(is_required), np.flatnonzero(~is_required)
        self.goal, self.taken = goal if len(self._required) == len(self._with_words) else IMPOSSIBLE, 0
        for word in self._required:
            self.goal = self.goal.after(int(lengths[word]), (int(masks[word]) & ~self.taken).bit_count())
            self.taken |= int(masks[word])
        self.words = Words(masks, lengths).at(self._choices).without(self.taken)
        self.spellings: Array = spellings[self._choices]
        # A last word with no letters fills the rows of short sets.
        self._spellings, self._zipf = np.append(spellings, ""), np.append(zipf, np.inf)
        self._masks = np.append(masks, np.uint64(0))

    @property
    def narrow_it(self) -> str:
        ways = ["min_zipf", "max_size", "with_words", "without_words", "without_letters"]
        ways += ["min_length"] if self.shape.is_pangram else []
        higher = f", or raise {option('min_letters')}" if self.min_letters else ""
        return f"Narrow it with {', '.join(map(option, ways))} or {option('merge_anagrams', True)}{higher}."

    @contextmanager
    def within_limits(self) -> Iterator[None]:
        try:
            yield
        except SearchTooLarge:
            sets = f"{self.shape} sets of {quoted(self.lexicon.lexicon)}"
            raise LimitError(f"The search for {sets} is too large. {self.narrow_it}") from None

    def search(self, budget: Budget | None = None) -> SetSearch:
        return SetSearch(self.words, self.goal, budget or self.goal.budget)

    def count(self, *, is_aside: bool = False) -> SetCount:
        with self.within_limits():
            letter_sets, sets = self.search(_BUDGET_ASIDE if is_aside else None).count()
        return SetCount(None if self.min_letters else letter_sets, sets)

    def sets(self, limit: int | None, offset: int) -> Iterator[WordSet]:
        return islice(self._found(offset), limit)

    def counts(self, by: str) -> dict[str, int]:
        """How many sets have each word, or leave each letter over."""
        search, alphabet = self.search(), self.lexicon.alphabet
        with self.within_limits():
            if by == "unused":
                counts = zip(alphabet, search.sets_without_each_letter(len(alphabet)), strict=True)
                return {
                    letter: count for letter, count in counts if not self.lexicon.mask(letter) & self.taken
                }
            by_word = dict(zip(self.spellings, search.sets_with_each_word().tolist(), strict=True))
            return by_word | (
                dict.fromkeys(self._with_words, search.count(keep=True)[1]) if self._with_words else {}
            )

    def describe(self, sets: Array) -> dict[str, Array]:
        """Columns for rows of indices into `words`. A short set's `words` end in empty ones."""
        required = np.broadcast_to(self._required, (len(sets), len(self._required)))
        rows = np.hstack([np.append(self._choices, -1)[sets], required])
        rows = np.take_along_axis(rows, self._spelling_order[rows].argsort(axis=1), axis=1)
        used, repeated = np.zeros((2, len(rows)), dtype=np.uint64)
        for words in rows.T:
            repeated |= used & self._masks[words] | self._repeats[words]
            used |= self._masks[words]
        return {
            "words": self._spellings[rows],
            "mask": used,
            "unused": self._letters(~used),
            "repeated": self._letters(repeated),
            "min_zipf": self._zipf[rows].min(axis=1, initial=np.inf),
        }

    def _found(self, offset: int) -> Iterator[WordSet]:
        with self.within_limits():
            for sets in familiar_sets(self.words, self.goal, self.goal.budget, offset=offset):
                for first in range(0, len(sets), _ROWS_TO_LIST):
                    columns = self.describe(sets[first : first + _ROWS_TO_LIST])
                    words = columns["words"].tolist()
                    if self.shape.is_pangram:
                        words = [list(filter(None, row)) for row in words]
                    values = (words, columns["unused"], columns["min_zipf"].tolist())
                    yield from (
                        map(NearMiss, *values, columns["repeated"])
                        if self.min_letters
                        else map(WordSet, *values)
                    )

    def _candidates(self, file: Snapshot, goal: Goal, filters: dict[str, object]) -> list[Array]:
        lengths = list(goal.lengths or range(1, MAX_LETTERS + 1))
        fitting = Condition(
            "length BETWEEN ? AND ? AND list_contains(?, length) AND length - distinct_letters <= ?",
            [lengths[0], lengths[-1], lengths, goal.slack],
        )
        conditions = [fitting, *conditions_of(file, self.lexicon, filters, SET_RULES)]
        source, parameters = passing_rows(self.lexicon.lexicon, conditions)
        if filters.get("merge_anagrams"):
            source, parameters = (
                source + _ONE_OF_ITS_ANAGRAMS,
                [*parameters, self._with_words, self._with_words],
            )
        return file.arrays(
            f"SELECT word, mask, length, zipf FROM {source} ORDER BY {_BY_FAMILIARITY}", parameters
        )

    @cached_property
    def _spelling_order(self) -> Array:
        return np.append(np.argsort(np.argsort(self._spellings[:-1])), len(self._spellings))

    @cached_property
    def _repeats(self) -> Array:
        """The mask of the letters that each word has more than once."""
        masks = np.zeros_like(self._masks)
        if self.min_letters:
            masks[:] = [self.lexicon.mask(c for c in word if word.count(c) > 1) for word in self._spellings]
        return masks

    def _letters(self, masks: Array) -> Array:
        codes = code_points(self.lexicon.alphabet)
        distinct, places = np.unique(masks, return_inverse=True)
        has = has_letters(distinct, len(codes))
        # The other letters become trailing NULs, which numpy drops from a string.
        texts = as_words(np.take_along_axis(codes * has, (~has).argsort(axis=1, kind="stable"), axis=1))
        return texts.take(places)

"""The words that a search for sets may use, and its results as words again."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property

import numpy as np

from letterbase.builders.arrays import Array, has_letters
from letterbase.builders.sets.goal import IMPOSSIBLE, Budget, Goal, SearchTooLarge, Words
from letterbase.builders.sets.search import SetSearch
from letterbase.builders.spelling import as_words, code_points
from letterbase.db.errors import LimitError
from letterbase.db.messages import option
from letterbase.db.text import quoted
from letterbase.query.lexicons.rows import lexicon_in
from letterbase.query.sets.checking import check_question
from letterbase.query.sets.filters import PANGRAM_MIN_LENGTH, SetFilter, folded_for, word_tests
from letterbase.query.sets.rows import SetCount
from letterbase.query.sets.shapes import MAX_LETTERS, Shape
from letterbase.query.snapshot import Snapshot

# The macro `familiarity`, which files of format 1 lack.
_FAMILIARITY = "round(zipf - 0.05 * greatest(scowl_size - 35, 0), 2)"

_CANDIDATES = """
SELECT word, mask, length, zipf FROM words
WHERE lexicon = $lexicon AND length BETWEEN $shortest AND $longest AND list_contains($lengths, length)
    AND length - distinct_letters <= $slack AND zipf >= $min_zipf AND mask & $letters::UBIGINT = 0
    AND NOT list_contains($banned::VARCHAR[], word) AND {tests}
{merging} ORDER BY {familiarity} DESC, word
"""
_ONE_OF_ITS_ANAGRAMS = f"""
QUALIFY list_contains($required, word) OR 1 = row_number() OVER (
    PARTITION BY alphagram ORDER BY list_contains($required, word) DESC, {_FAMILIARITY} DESC, word
)
"""


class WordPool:
    """`words` are those to choose from, most familiar first, and `spellings` their texts.
    `goal` is what is left to find once the required words are in.
    """

    def __init__(self, snapshot: Snapshot, lexicon: str, shape: str, narrow: SetFilter | None) -> None:
        self.lexicon, self.shape = lexicon_in(snapshot, lexicon), Shape.parse(shape)
        self.narrow = narrow = folded_for(self.lexicon, narrow)
        check_question(snapshot, lexicon, self.shape, narrow)
        if self.shape.is_pangram:
            goal = Goal(None, len(self.lexicon.alphabet))
            narrow = replace(narrow, min_length=narrow.min_length or PANGRAM_MIN_LENGTH)
        else:
            goal = Goal(self.shape.lengths, narrow.min_letters or sum(self.shape.lengths))
        spellings, masks, lengths, zipf = self._candidates(snapshot, goal, narrow)

        is_required = np.array([word in narrow.with_words for word in spellings], dtype=bool)
        self._required, self._choices = np.flatnonzero(is_required), np.flatnonzero(~is_required)
        self.goal, self.taken = goal if len(self._required) == len(narrow.with_words) else IMPOSSIBLE, 0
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
        higher = f", or raise {option('min_letters')}" if self.narrow.min_letters else ""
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

    def count(self, budget: Budget | None = None) -> SetCount:
        with self.within_limits():
            letter_sets, sets = self.search(budget).count()
        return SetCount(None if self.narrow.min_letters else letter_sets, sets)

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

    def _candidates(self, snapshot: Snapshot, goal: Goal, narrow: SetFilter) -> list[Array]:
        lengths = goal.lengths or range(1, MAX_LETTERS + 1)
        tests, parameters = word_tests(narrow)
        parameters |= {
            "lexicon": self.lexicon.lexicon,
            "shortest": lengths[0],
            "longest": lengths[-1],
            "lengths": list(lengths),
            "slack": goal.slack,
            "min_zipf": narrow.min_zipf,
            "letters": self.lexicon.mask(narrow.without_letters),
            "banned": list(narrow.without_words),
        }
        if merging := _ONE_OF_ITS_ANAGRAMS if narrow.merge_anagrams else "":
            parameters["required"] = list(narrow.with_words)
        return snapshot.arrays(
            _CANDIDATES.format(tests=tests, merging=merging, familiarity=_FAMILIARITY), parameters
        )

    @cached_property
    def _spelling_order(self) -> Array:
        return np.append(np.argsort(np.argsort(self._spellings[:-1])), len(self._spellings))

    @cached_property
    def _repeats(self) -> Array:
        """The mask of the letters that each word has more than once."""
        masks = np.zeros_like(self._masks)
        if self.narrow.min_letters:
            masks[:] = [self.lexicon.mask(c for c in word if word.count(c) > 1) for word in self._spellings]
        return masks

    def _letters(self, masks: Array) -> Array:
        codes = code_points(self.lexicon.alphabet)
        distinct, places = np.unique(masks, return_inverse=True)
        has = has_letters(distinct, len(codes))
        # The other letters become trailing NULs, which numpy drops from a string.
        texts = as_words(np.take_along_axis(codes * has, (~has).argsort(axis=1, kind="stable"), axis=1))
        return texts.take(places)

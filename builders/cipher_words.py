"""The words that a cipher's rows could be, read from the file and scored as log10 probabilities."""

from collections.abc import Iterable
from functools import cached_property
from itertools import pairwise
from string import ascii_lowercase
from weakref import WeakKeyDictionary, proxy

import numpy as np

from letterbase.builders.readers.puzzle import APOSTROPHE
from letterbase.builders.solvers.arrays import Array, run_starts
from letterbase.builders.solvers.keys import Candidates
from letterbase.builders.solvers.likely_keys import LetterModel
from letterbase.builders.solvers.spelling import letter_indices
from letterbase.query.snapshot import Snapshot
from letterbase.query.words import lexicon_in

TUNE = dict(floor=0.5, out=0.5, short=1.0, poss=2.5)

# A word of the lexicon that wordfreq lacks counts as this Zipf value.
_LEXICON = f"SELECT pattern, word, greatest(zipf, $floor) - 9 AS score, true AS known FROM words WHERE lexicon = $lexicon"

_WITH_VOCABULARY = f"""
WITH listed AS MATERIALIZED ({_LEXICON} AND pattern IN (SELECT unnest($patterns))),
written AS MATERIALIZED (
    SELECT pattern, word, zipf - 9 - CASE WHEN contains(word, '''') THEN 0 WHEN length(word) <= 3 THEN $short ELSE $out END
    FROM vocabulary WHERE pattern IN (SELECT unnest($patterns)) AND word NOT IN (SELECT word FROM listed)
)
FROM listed UNION ALL SELECT *, false FROM written
"""


class CipherWords:
    """A lexicon's candidates by pattern. They are kept for as long as that version of the file is open."""

    _open: WeakKeyDictionary[Snapshot, dict[str, "CipherWords"]] = WeakKeyDictionary()

    @classmethod
    def of(cls, snapshot: Snapshot, lexicon: str) -> "CipherWords":
        loaded = cls._open.setdefault(snapshot, {})
        return loaded.get(lexicon) or loaded.setdefault(lexicon, cls(proxy(snapshot), lexicon))

    def __init__(self, snapshot: Snapshot, lexicon: str) -> None:
        self.snapshot = snapshot
        self.lexicon = lexicon_in(snapshot, lexicon)
        self.is_english = self.lexicon.language == "en" and set(ascii_lowercase) <= set(self.lexicon.alphabet)
        self._loaded: dict[tuple[str, bool], Candidates] = {}

    def candidates(self, patterns: Iterable[str], with_vocabulary: bool) -> dict[str, Candidates]:
        """With the vocabulary, an English lexicon gains names, contractions and possessives, as not `known`."""
        wide = with_vocabulary and self.is_english
        patterns = set(patterns)
        stems = {pattern: pattern[:-2] for pattern in patterns if wide and pattern[-2:-1] == APOSTROPHE}
        if missing := [pattern for pattern in patterns | set(stems.values()) if (pattern, wide) not in self._loaded]:
            self._load(missing, wide)
        found = {pattern: self._stored(pattern, wide) for pattern in patterns}
        for pattern, stem in stems.items():
            found[pattern] = self._with_possessives(found[pattern], self._stored(stem, wide), pattern)
        return found

    @cached_property
    def letter_model(self) -> LetterModel:
        alphabet = self.lexicon.alphabet + "_"
        triples, counts = self.snapshot.arrays("SELECT triple, count FROM letter_triples WHERE lexicon = ?", [self.lexicon.lexicon])
        table = np.zeros((len(alphabet),) * 3)
        table[tuple(_letters(triples, alphabet).T)] = counts
        return LetterModel(table)

    def _stored(self, pattern: str, wide: bool) -> Candidates:
        columns = len(set(pattern) - {APOSTROPHE})
        return self._loaded.get((pattern, wide)) or Candidates(np.zeros((0, columns), np.uint8), np.zeros(0), np.zeros(0, bool))

    def _load(self, patterns: list[str], wide: bool) -> None:
        source = _WITH_VOCABULARY if wide else f"{_LEXICON} AND pattern IN (SELECT unnest($patterns))"
        numbers, words, scores, known = self.snapshot.arrays(
            f"SELECT list_position($patterns, pattern) - 1, word, score, known FROM ({source}) ORDER BY 1, score DESC, word",
            {"lexicon": self.lexicon.lexicon, "patterns": patterns, "floor": TUNE["floor"], **({"short": TUNE["short"], "out": TUNE["out"]} if wide else {})},
        )
        for first, end in pairwise([*run_starts(numbers), len(numbers)]):
            pattern = patterns[numbers[first]]
            columns = [pattern.index(label) for label in dict.fromkeys(pattern) if label != APOSTROPHE]
            letters = _letters(words[first:end], self.lexicon.alphabet + APOSTROPHE)[:, columns]
            self._loaded[pattern, wide] = Candidates(np.ascontiguousarray(letters), scores[first:end], known[first:end])

    def _with_possessives(self, listed: Candidates, stems: Candidates, pattern: str) -> Candidates:
        """Add `stem's` for each stem that the pattern allows."""
        is_s = stems.letters == self.lexicon.alphabet.index("s")
        column = ord(pattern[-1]) - ord("A")
        is_new = column == stems.letters.shape[1]
        stems = stems.where(~is_s.any(axis=1) if is_new else is_s[:, column])
        letters = np.pad(stems.letters, ((0, 0), (0, int(is_new))), constant_values=self.lexicon.alphabet.index("s"))
        letters = np.concatenate([listed.letters, letters])
        scores = np.concatenate([listed.scores, np.minimum(stems.scores, -5.5) - TUNE["poss"]])
        firsts = np.unique(letters.view(f"V{letters.shape[1]}").ravel(), return_index=True)[1]
        order = firsts[np.argsort(-scores[firsts], kind="stable")]
        return Candidates(letters[order], scores[order], np.zeros(len(order), dtype=bool))


def _letters(words: Array, alphabet: str) -> Array:
    """Words of one length as rows of letter indices."""
    codes = np.frombuffer("".join(words).encode("utf-32-le"), dtype="<u4")
    return letter_indices(codes, alphabet).reshape(len(words), -1)

"""Judging a deciphered text by which words follow which."""

import math
from collections.abc import Sequence
from itertools import pairwise

from letterbase.query.snapshot import Snapshot

# Every use of a word starts one pair, so the pairs also say how common each word is in their text.
_COUNTS = """
WITH pairs AS MATERIALIZED (
    SELECT first_word, second_word, count FROM word_pairs WHERE first_word IN (SELECT unnest($words))
)
SELECT NULL, NULL, sum(count) FROM word_pairs
UNION ALL
SELECT first_word, NULL, sum(count) FROM pairs GROUP BY ALL
UNION ALL
SELECT first_word, second_word, sum(count) FROM pairs
WHERE first_word || ' ' || second_word IN (SELECT unnest($pairs)) GROUP BY ALL
"""
_CLAUSE_END = ""
# Added to both the seen and the expected count, so that a pair of rare words says nothing by its absence.
_PRIOR_COUNT = 0.5
# Many pairs come from definitions, which start unlike prose, so they are trusted least at a clause's start.
_TRUST, _TRUST_AT_START = 0.75, 0.4


def context_scores(snapshot: Snapshot, texts: Sequence[list[str]], clause_starts: list[bool]) -> list[float]:
    """What each text gains, in log10, from how much more often than by chance its words are neighbours.

    Only that ratio is taken from the pairs, so their text's favourite subjects do not sway the ranking.
    """
    chains = [list(pairwise(_with_clause_ends(words, clause_starts))) for words in texts]
    pairs = {pair for chain in chains for pair in chain}
    parameters = {"words": list({first for first, _ in pairs}), "pairs": list(map(" ".join, pairs))}
    counts = {(first, second): count for first, second, count in snapshot.fetch(_COUNTS, parameters)}

    def gain(first: str, second: str) -> float:
        expected = counts.get((first, None), 0) * counts.get((second, None), 0) / (counts[None, None] or 1)
        ratio = (counts.get((first, second), 0) + _PRIOR_COUNT) / (expected + _PRIOR_COUNT)
        return (_TRUST_AT_START if first == _CLAUSE_END else _TRUST) * math.log10(ratio)

    gains = {pair: gain(*pair) for pair in pairs}
    return [sum(map(gains.__getitem__, chain)) for chain in chains]


def _with_clause_ends(words: list[str], clause_starts: list[bool]) -> list[str]:
    chain = []
    for word, starts in zip(words, clause_starts, strict=True):
        chain += [_CLAUSE_END, word] if starts else [word]
    return [*chain, _CLAUSE_END]

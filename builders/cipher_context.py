"""Judging a deciphered text by which words follow which."""

import math
from collections.abc import Sequence
from itertools import pairwise

from letterbase.query.snapshot import Snapshot

_PAIRS = """
WITH pairs AS MATERIALIZED (
    SELECT first_word, second_word, count FROM word_pairs WHERE first_word IN (SELECT unnest($firsts))
)
SELECT first_word, NULL, sum(count), count(*) FROM pairs GROUP BY first_word
UNION ALL
SELECT first_word, second_word, count, 0 FROM pairs
WHERE first_word || ' ' || second_word IN (SELECT unnest($pairs))
"""
_CLAUSE_END = ("", -1.0)
# Absolute discounting: each seen pair gives up some of its count to the pairs that were not seen.
_DISCOUNT = 0.75
_PRIOR_COUNT = 5.0
# The pairs come from definitions, which start unlike prose, so they are trusted least at a clause's start.
_TRUST, _TRUST_AT_START = 0.8, 0.3


def context_scores(
    snapshot: Snapshot,
    texts: Sequence[list[str]],
    word_scores: Sequence[list[float]],
    clause_starts: list[bool],
) -> list[float]:
    """The log10 probability of each text's words, given what each word scores alone."""
    chains = [_chain(words, scores, clause_starts) for words, scores in zip(texts, word_scores, strict=True)]
    links = {(first, second): score for chain in chains for (first, _), (second, score) in pairwise(chain)}
    parameters = {"firsts": list({first for first, _ in links}), "pairs": list(map(" ".join, links))}
    counts = {(first, second): rest for first, second, *rest in snapshot.fetch(_PAIRS, parameters)}
    for (first, second), alone in links.items():
        total, followers = counts.get((first, None), (0, 0))
        seen = max(counts.get((first, second), [0])[0] - _DISCOUNT, 0)
        chance = (seen + (_DISCOUNT * followers + _PRIOR_COUNT) * 10 ** max(alone, -300)) / (
            total + _PRIOR_COUNT
        )
        links[first, second] += (_TRUST if first else _TRUST_AT_START) * (
            math.log10(chance) - max(alone, -300)
        )
    return [sum(links[first, second] for (first, _), (second, _) in pairwise(chain)) for chain in chains]


def _chain(words: list[str], scores: list[float], clause_starts: list[bool]) -> list[tuple[str, float]]:
    """The words and their scores, with an empty word around each clause."""
    chain = []
    for word, score, starts in zip(words, scores, clause_starts, strict=True):
        chain += [_CLAUSE_END, (word, score)] if starts else [(word, score)]
    return [*chain, _CLAUSE_END]

"""Judging a deciphered text by which words follow which."""

import math
from collections.abc import Sequence
from itertools import pairwise

from letterbase.query.snapshot import Snapshot

TUNE = dict(d=0.75, k=5.0, w=1.0)

_PAIRS = """
WITH pairs AS MATERIALIZED (
    SELECT first_word, second_word, count FROM word_pairs WHERE first_word IN (SELECT unnest($firsts))
), totals AS (
    SELECT first_word, sum(count) AS total, count(*) AS followers FROM pairs GROUP BY ALL
)
SELECT first_word, NULL, total, followers FROM totals
UNION ALL
SELECT first_word, second_word, count, 0 FROM pairs
WHERE first_word || ' ' || second_word IN (SELECT unnest($pairs))
"""
_END_SCORE = -1.0


def context_scores(
    snapshot: Snapshot, texts: Sequence[list[str]], word_scores: Sequence[list[float]], clause_starts: list[bool]
) -> list[float]:
    """The log10 probability of each text's words, given what each word scores alone."""
    chains = [_chain(words, scores, clause_starts) for words, scores in zip(texts, word_scores, strict=True)]
    links = {(first, second): score for chain in chains for (first, _), (second, score) in pairwise(chain)}
    parameters = {"firsts": list({first for first, _ in links}), "pairs": list(map(" ".join, links))}
    counts = {(first, second): rest for first, second, *rest in snapshot.fetch(_PAIRS, parameters)}
    link_scores = {}
    for (first, second), alone in links.items():
        total, followers = counts.get((first, None), (0, 0))
        seen = max(counts.get((first, second), [0])[0] - TUNE["d"], 0)
        spare = TUNE["d"] * followers + TUNE["k"]
        chance = (seen + spare * 10**alone) / (total + TUNE["k"])
        link_scores[first, second] = alone + TUNE["w"] * (math.log10(chance) - alone)
    return [sum(link_scores[first, second] for (first, _), (second, _) in pairwise(chain)) for chain in chains]


def _chain(words: list[str], scores: list[float], clause_starts: list[bool]) -> list[tuple[str, float]]:
    """The words with an empty one around each clause."""
    chain = []
    for word, score, starts in zip(words, scores, clause_starts, strict=True):
        chain += [("", _END_SCORE), (word, score)] if starts else [(word, score)]
    return [*chain, ("", _END_SCORE)]

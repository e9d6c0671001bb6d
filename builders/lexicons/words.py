"""Loading a lexicon's words, with everything that is computed from their spelling."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict
from typing import NamedTuple

import numpy as np

from letterbase.builders.data import WORDFREQ
from letterbase.builders.draft import Draft
from letterbase.db.folding import Folding
from letterbase.formats.lexicons.frequencies import Frequencies
from letterbase.query.lexicons.rows import Lexicon
from letterbase.solvers import spelling
from letterbase.solvers.arrays import Array, letter_bits

WORD_TABLES = ("lexicons", "letter_folds", "words", "letter_triples")


class Batch(NamedTuple):
    """Words that are loaded at once."""

    words: Sequence[str]
    scowl_sizes: Array | None = None


def load_words(draft: Draft, lexicon: Lexicon, batches: Iterable[Batch]) -> None:
    """Replace the lexicon's words."""
    name, alphabet = lexicon.lexicon, lexicon.alphabet
    folding = Folding(lexicon.folding or "", alphabet)
    frequencies = Frequencies(lexicon.language, folding)
    draft.delete(WORD_TABLES, lexicon=name)
    draft.insert("lexicons", **asdict(lexicon))
    if folding.rules:
        typed, folded = np.array(list(folding.changes()), dtype=object).reshape(-1, 2).T.copy()
        draft.load("letter_folds", {"typed": typed, "folded": folded}, "? AS lexicon, *", [name])
    triples = np.zeros((len(alphabet) + 1,) * 3, dtype=np.int64)
    for batch in batches:
        triples += _load_batch(draft, lexicon, batch, frequencies)
    spelled = spelling.as_words(spelling.code_points(alphabet + "_")[np.argwhere(triples)])
    draft.load(
        "letter_triples", {"triple": spelled, "count": triples[triples > 0]}, "? AS lexicon, *", [name]
    )
    if lexicon.language:
        draft.credit(WORDFREQ)


def _load_batch(draft: Draft, lexicon: Lexicon, batch: Batch, frequencies: Frequencies) -> Array:
    """Store the words by length, so that a query reads only its own, and count their letter triples."""
    parts: list[tuple[Array, ...]] = []
    triples = np.zeros((len(lexicon.alphabet) + 1,) * 3, dtype=np.int64)
    for places, codes in spelling.by_length(batch.words):
        letters = spelling.letter_indices(codes, lexicon.alphabet)
        triples += spelling.triple_counts(letters, len(lexicon.alphabet))
        parts.append((places, letter_bits(letters), spelling.patterns(codes), spelling.alphagrams(codes)))
    order, masks, patterns, alphagrams = map(np.concatenate, zip(*parts, strict=True))
    columns = {
        "word": np.array(batch.words, dtype=object)[order],
        "mask": masks,
        "distinct_letters": np.bitwise_count(masks),
        "pattern": patterns,
        "alphagram": alphagrams,
        "zipf": frequencies.of(batch.words)[order],
    }
    if batch.scowl_sizes is not None:
        columns["scowl_size"] = batch.scowl_sizes[order]
    draft.load("words", columns, "? AS lexicon, length(word) AS length, *", [lexicon.lexicon])
    return triples

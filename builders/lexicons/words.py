"""Loading a lexicon's words, with everything that is computed from their spelling."""

from collections.abc import Mapping, Sequence
from itertools import repeat

import numpy as np

from letterbase.builders import spelling
from letterbase.builders.arrays import Array, letter_bits
from letterbase.builders.data import WORDFREQ
from letterbase.builders.draft import Draft
from letterbase.builders.lexicons.alphabets import without_accents
from letterbase.builders.lexicons.frequencies import zipf_values
from letterbase.query.lexicons.rows import Lexicon

WORD_TABLES = ("lexicons", "words", "letter_triples")


def load_words(
    draft: Draft,
    lexicon: Lexicon,
    words: Sequence[str],
    *,
    scowl_sizes: Array | None = None,
    unaccented: bool = False,
) -> None:
    """Replace the lexicon's words. They are stored by length, so that a query reads only its own."""
    name, alphabet = lexicon.lexicon, lexicon.alphabet
    parts: list[tuple[Array, ...]] = []
    triples = np.zeros((len(alphabet) + 1,) * 3, dtype=np.int64)
    for places, codes in spelling.by_length(words):
        letters = spelling.letter_indices(codes, alphabet)
        triples += spelling.triple_counts(letters, len(alphabet))
        parts.append((places, letter_bits(letters), spelling.patterns(codes), spelling.alphagrams(codes)))
    order, masks, patterns, alphagrams = map(np.concatenate, zip(*parts, strict=True))
    columns = {
        "word": np.array(words, dtype=object)[order],
        "mask": masks,
        "distinct_letters": np.bitwise_count(masks),
        "pattern": patterns,
        "alphagram": alphagrams,
        "zipf": _zipf(words, lexicon.language, unaccented)[order],
    }
    if scowl_sizes is not None:
        columns["scowl_size"] = scowl_sizes[order]
    draft.delete(WORD_TABLES, lexicon=name)
    draft.insert(
        "lexicons",
        lexicon=name,
        alphabet=alphabet,
        language=lexicon.language,
        words=len(words),
        origin=lexicon.origin,
    )
    draft.load("words", columns, "? AS lexicon, length(word) AS length, *", [name])
    spelled = spelling.as_words(spelling.code_points(alphabet + "_")[np.argwhere(triples)])
    draft.load(
        "letter_triples", {"triple": spelled, "count": triples[triples > 0]}, "? AS lexicon, *", [name]
    )
    if lexicon.language:
        draft.credit(WORDFREQ)


def _zipf(words: Sequence[str], language: str | None, unaccented: bool) -> Array:
    values: Mapping[str, float] = zipf_values(language) if language else {}
    if unaccented:
        # Reversed, so that of the words that lose their difference the commonest is kept.
        values = {without_accents(word): values[word] for word in reversed(list(values))}
    keys = words if all(map(str.isascii, words)) else map(str.casefold, words)
    return np.fromiter(map(values.get, keys, repeat(0.0)), dtype=np.float64, count=len(words))

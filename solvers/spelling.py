"""What the letters of many words say about them: patterns, alphagrams, letter triples and slips.

Words of one length are the rows of a matrix of code points. A word's pattern is its repeats, and its
alphagram is its letters in order, which anagrams share:

>>> [(_, codes)] = by_length(["three", "ether"])
>>> patterns(codes).tolist(), alphagrams(codes).tolist()
(['ABCDD', 'ABCAD'], ['eehrt', 'eehrt'])
"""

from collections.abc import Iterator, Sequence

import numpy as np

from letterbase.solvers.arrays import Array

_APOSTROPHE = ord("'")


def code_points(text: str) -> Array:
    return np.frombuffer(text.encode("utf-32-le"), dtype="<u4")


def code_rows(words: Array) -> Array:
    """Words of one length as rows of code points."""
    return code_points("".join(words)).reshape(len(words), -1)


def by_length(words: Sequence[str] | Array) -> Iterator[tuple[Array, Array]]:
    """For each length, ascending: the places of the words that have it, and their code points as rows."""
    lengths = np.fromiter(map(len, words), dtype=np.int16, count=len(words))
    codes = code_points("".join(words))
    starts = np.cumsum(lengths, dtype=np.int64) - lengths
    for length in np.flatnonzero(np.bincount(lengths)).tolist():
        places = np.flatnonzero(lengths == length)
        yield places, np.lib.stride_tricks.sliding_window_view(codes, length)[starts[places]]


def letter_indices(codes: Array, alphabet: str) -> Array:
    """Each code point's place in `alphabet`, which must have it."""
    places = np.zeros(max(map(ord, alphabet)) + 1, dtype=np.uint8)
    places[list(map(ord, alphabet))] = np.arange(len(alphabet))
    return places.take(codes)


def as_words(codes: Array) -> Array:
    """Rows of code points as an array of `str` objects, the form that DuckDB loads fastest."""
    return np.ascontiguousarray(codes, dtype=np.uint32).view(f"U{codes.shape[1]}").ravel().astype(object)


def alphagrams(codes: Array) -> Array:
    return as_words(np.sort(codes, axis=1))


def patterns(codes: Array) -> Array:
    """As the macro `word_pattern` gives them."""
    columns = np.ascontiguousarray(codes.T)
    labels = np.empty(columns.shape, dtype=np.uint8)
    next_label = np.full(len(codes), ord("A"), dtype=np.uint8)
    for place, column in enumerate(columns):
        earlier = ((columns[:place] == column) * labels[:place]).max(axis=0, initial=0)
        earlier[column == _APOSTROPHE] = _APOSTROPHE
        labels[place] = np.where(earlier, earlier, next_label)
        next_label += earlier == 0
    return as_words(labels.T)


def triple_counts(letters: Array, alphabet_size: int) -> Array:
    """`counts[a, b, c]` over rows of letter indices. The index `alphabet_size` is the space around a word."""
    size = alphabet_size + 1
    padded = np.pad(letters, ((0, 0), (2, 1)), constant_values=alphabet_size).astype(np.int32)
    triples = (padded[:, :-2] * size + padded[:, 1:-1]) * size + padded[:, 2:]
    return np.bincount(triples.ravel(), minlength=size**3).reshape(size, size, size)


def slips(codes: Array) -> Iterator[Array]:
    """The words with one letter dropped, doubled, or swapped with the next, at each place in turn."""
    places = list(range(codes.shape[1]))
    for place in places:
        yield codes[:, places[:place] + places[place + 1 :]]
        yield codes[:, places[: place + 1] + places[place:]]
        if place:
            yield codes[:, [*places[: place - 1], place, place - 1, *places[place + 1 :]]]

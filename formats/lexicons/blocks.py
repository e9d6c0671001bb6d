"""What every reader of word lists shares: its options, its limits, and blocks of entries.

A block holds many entries as one text, because a `str` for each would take several times the memory.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

import numpy as np

from letterbase.db.errors import LimitError
from letterbase.solvers import spelling
from letterbase.solvers.arrays import Array, run_starts

MAX_LIST_BYTES = 200_000_000
MAX_ENTRIES = 10_000_000
MAX_WORD_LENGTH = 100
_BLOCK_ENTRIES = 50_000
_BLOCK_CHARACTERS = 500_000


@dataclass(frozen=True)
class ListOptions:
    """The options of `add_lexicon`. `None` leaves a choice to the reader."""

    column: str | None = None
    header: bool | None = None
    encoding: str | None = None
    alphabet: str | None = None
    fold_accents: bool = False
    language: str | None = None
    expand: bool = True


def check_size(entries: int, name: str) -> None:
    if entries > MAX_ENTRIES:
        raise LimitError(f"{name} has more than the limit of {MAX_ENTRIES:,} entries.")


def batches(texts: Iterable[str], size: int = _BLOCK_ENTRIES) -> Iterator[list[str]]:
    remaining = iter(texts)
    while batch := list(islice(remaining, size)):
        yield batch


def entries_in(blocks: Iterable[str]) -> Iterator[str]:
    return chain.from_iterable(block.split("\n") for block in blocks)


@dataclass(frozen=True)
class Lines:
    """The lines of `text` that are not blank, split only as they are read."""

    text: str

    def __iter__(self) -> Iterator[str]:
        return filter(str.strip, entries_in(self._blocks()))

    def _blocks(self) -> Iterator[str]:
        start = 0
        while (end := self.text.find("\n", start + _BLOCK_CHARACTERS)) >= 0:
            yield self.text[start:end]
            start = end + 1
        yield self.text[start:]


@dataclass
class Tally:
    """How many entries were left out, and the first few of them."""

    count: int = 0
    first: list[str] = field(default_factory=list)

    def add(self, entries: list[str]) -> None:
        self.count += len(entries)
        self.first += entries[: 10 - len(self.first)]


class PackedWords:
    """Distinct words, by length and then in order, at a byte a letter."""

    def __init__(self, word_batches: Iterable[list[str]], alphabet: str) -> None:
        self._letters = "".join(sorted(alphabet))
        parts: dict[int, list[Array]] = {}
        given = 0
        for words in word_batches:
            given += len(words)
            for _, codes in spelling.by_length(words):
                parts.setdefault(codes.shape[1], []).append(spelling.letter_indices(codes, self._letters))
        self._by_length = [_distinct_rows(np.concatenate(parts.pop(length))) for length in sorted(parts)]
        self.repeats = given - len(self)

    def __len__(self) -> int:
        return sum(map(len, self._by_length))

    def __iter__(self) -> Iterator[str]:
        codes = spelling.code_points(self._letters)
        return chain.from_iterable(
            spelling.as_words(codes.take(rows[first : first + _BLOCK_ENTRIES])).tolist()
            for rows in self._by_length
            for first in range(0, len(rows), _BLOCK_ENTRIES)
        )


def _distinct_rows(rows: Array) -> Array:
    texts = rows.view(f"S{rows.shape[1]}").ravel()
    # The stable sort is the one that is quick on a list that is nearly in order.
    texts.sort(kind="stable")
    return rows[run_starts(texts)]

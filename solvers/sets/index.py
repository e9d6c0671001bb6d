"""Finding the words that fit some free letters, a block of words at a time.

Words are grouped by their lowest letter, in blocks with a bit for each. For every few letters, a table says
which words of a block have none that is taken. So a block costs a lookup in each table, and an AND.

Of the words ab, ac and bc, only ac has the letter a and fits the free letters a and c:

>>> index = WordIndex(np.array([0b011, 0b101, 0b110], dtype=np.uint32), np.arange(3), length=2, letters=3)
>>> firsts, counts = index.blocks(np.array([0]), np.array([0]))
>>> *_, found = index.fitting(np.array([0b101], dtype=np.uint32), firsts, counts)
>>> index.words[found].tolist()
[1]
"""

import numpy as np

from letterbase.solvers.arrays import Array, concatenated_ranges, lowest_bits

_LETTERS_A_TABLE = 9
# numpy fetches a row of four numbers nearly as fast as one.
_NUMBERS_A_BLOCK = 4
_WORDS_A_BLOCK = 64 * _NUMBERS_A_BLOCK


class WordIndex:
    """Some `words` of one length, which are indices into `masks`. `spared` has the letters that each lacks.

    A word wastes each letter that it repeats or that is taken, and may waste up to `slack`.
    """

    def __init__(
        self, masks: Array, words: Array, length: int, letters: int, slack: int = 0, vowels: int = 0
    ) -> None:
        lowest = np.minimum(lowest_bits(masks.take(words)), letters)
        sizes = np.bincount(lowest, minlength=letters + 1)
        self._first_blocks = np.append(0, (-(-sizes // _WORDS_A_BLOCK)).cumsum())
        self._width = int(self._first_blocks[-1])
        self.words = np.full(_WORDS_A_BLOCK * self._width, -1, dtype=np.int32)
        places = concatenated_ranges(_WORDS_A_BLOCK * self._first_blocks[:-1], sizes)
        self.words[places] = words.take(lowest.argsort(kind="stable"))
        masks, self._vowels = masks.take(self.words), vowels
        self.spared = ~masks

        lacking = _as_bits(masks & (1 << np.arange(letters, dtype=masks.dtype))[:, None] == 0)
        wastes = np.arange(min(slack, length) + 1, dtype=np.uint8)[:, None]
        allowed = _as_bits((length - np.bitwise_count(masks) <= wastes) & (self.words >= 0))
        self._tables = []
        for first in range(0, letters + 1, _LETTERS_A_TABLE):
            self._tables.append(_waste_table(lacking[first : first + _LETTERS_A_TABLE], allowed))
            allowed = allowed[-1:].repeat(len(allowed), axis=0)
        most_vowels = np.arange(vowels.bit_count() + 1, dtype=np.uint8)[:, None]
        self._by_vowels = _as_bits(np.bitwise_count(masks & vowels) <= most_vowels).reshape(
            -1, _NUMBERS_A_BLOCK
        )

    def blocks(self, first_letters: Array, last_letters: Array) -> tuple[Array, Array]:
        """Where the words whose lowest letter is in each range begin, and how many blocks they fill."""
        firsts = self._first_blocks.take(first_letters)
        return firsts, self._first_blocks.take(last_letters + 1) - firsts

    def cost(self, slack: int) -> int:
        """The steps that `fitting` takes for a block."""
        return 2 + min(slack + 1, len(self._tables[0])) ** 2 // 2

    def fitting(
        self, states: Array, firsts: Array, counts: Array, slack: int = 0, vowels_to_leave: int = 0
    ) -> tuple[Array, Array, Array]:
        """The words in each state's blocks that waste at most `slack` letters there.

        They come in runs: each run's place in `states`, its length, and all their places in `words`.
        """
        owners, blocks = np.arange(len(states)).repeat(counts), concatenated_ranges(firsts, counts)
        states = states.repeat(counts)
        shifts = _LETTERS_A_TABLE * np.arange(len(self._tables), dtype=states.dtype)[:, None]
        cells = (states >> shifts & 2**_LETTERS_A_TABLE - 1).astype(np.intp) * self._width + blocks
        first, *middle = (
            table[: slack + 1].take(row, axis=1) for table, row in zip(self._tables, cells, strict=True)
        )
        for more in middle[:-1]:
            first = [_within(first, more, waste) for waste in range(len(first))]
        fits = _within(first, middle[-1], len(first) - 1) if middle else first[-1]
        if self._vowels:
            vowels_to_use = np.bitwise_count(states & self._vowels).astype(np.intp) - vowels_to_leave
            fits &= self._by_vowels.take(vowels_to_use * self._width + blocks, axis=0)

        filled = (fits.ravel() != 0).nonzero()[0]
        rows = filled // _NUMBERS_A_BLOCK
        numbers = filled + (blocks.take(rows) - rows) * _NUMBERS_A_BLOCK
        return owners.take(rows), *_set_bits(fits.take(filled), numbers)


def _set_bits(values: Array, numbers: Array) -> tuple[Array, Array]:
    """How many bits each value has set, and their places, if the values are those `numbers` of a long row."""
    counts = np.bitwise_count(values).astype(np.intp)
    places = np.unpackbits(values.view(np.uint8), bitorder="little").view(bool).nonzero()[0]
    places += (64 * (numbers - np.arange(len(numbers)))).repeat(counts)
    return counts, places


def _as_bits(rows: Array) -> Array:
    return np.packbits(rows, axis=1, bitorder="little").view(np.uint64)


def _waste_table(lacking: Array, allowed: Array) -> Array:
    """For each waste, and each choice of free letters and block: the words that waste no more."""
    table = np.empty((len(allowed), 1 << len(lacking), allowed.shape[1]), dtype=np.uint64)
    table[:, -1] = allowed
    for letter, words in enumerate(lacking):
        free, taken = table[:, -(1 << letter) :], table[:, -(2 << letter) : -(1 << letter)]
        np.bitwise_and(free, words, out=taken)
        if len(table) > 1:
            taken[1:] |= free[:-1]
    return table.reshape(len(allowed), -1, _NUMBERS_A_BLOCK)


def _within(first: Array | list[Array], second: Array, waste: int) -> Array:
    """The words that waste no more than `waste` in two tables together."""
    fits: Array = first[0] & second[waste]
    for share in range(1, waste + 1):
        fits |= first[share] & second[waste - share]
    return fits

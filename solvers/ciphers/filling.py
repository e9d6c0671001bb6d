"""Grids for codewords: a pattern of blocks, and words that fill it.

A grid maps each white cell to its letter, or to "" while it is open. An entry is the cells of one word.
Here a ring of four entries has one letter to start from, and no word may be used twice:

>>> ring = {(y, x): "" for y in range(3) for x in range(3) if (y, x) != (1, 1)}
>>> words = WordBits(["cat", "cow", "dog", "ten", "win"])
>>> grid = filled(ring | {(0, 1): "a"}, words, "", Random(1), 100)
>>> ["".join(grid[cell] for cell in entry) for entry in entries_of(grid)]
['cat', 'win', 'cow', 'ten']
"""

from collections import Counter, defaultdict
from collections.abc import Collection, Container, Iterator, Mapping, Sequence
from itertools import chain, product
from random import Random

import numpy as np

from letterbase.solvers import spelling

Cell = tuple[int, int]
Entry = tuple[Cell, ...]
Grid = Mapping[Cell, str]

_SHORTEST_TO_SPLIT = 7
_LONGEST_WALL = 3


def entries_of(cells: Collection[Cell], bars: Container[tuple[Cell, Cell]] = ()) -> list[Entry]:
    """Each run of two or more cells that no bar parts: across and then down, as crosswords number them."""
    entries = []
    for down, right in (0, 1), (1, 0):
        runs: dict[Cell, list[Cell]] = {}
        for cell in sorted(cells):
            before = cell[0] - down, cell[1] - right
            runs[cell] = runs.pop(before) if before in runs and (before, cell) not in bars else []
            runs[cell].append(cell)
        entries += sorted(tuple(run) for run in runs.values() if len(run) > 1)
    return entries


def lattice(size: int, chance: Random) -> Grid:
    """An open grid that is the same upside down. Every other line has words, and blocks split the longest."""
    cells = {(y, x) for y, x in product(range(size), repeat=2) if y % 2 == 0 or x % 2 == 0}
    for _ in range(size - 7 + chance.randrange(4)):
        long = [entry for entry in entries_of(cells) if len(entry) >= _SHORTEST_TO_SPLIT]
        # The smallest grid has too few patterns unless its corners may be blocks too.
        part = slice(None) if size == _SHORTEST_TO_SPLIT else slice(1, -1)
        places = sorted(
            (-len(entry) * chance.uniform(1, 1.5), cell) for entry in long for cell in entry[part]
        )
        split = (cells - {(y, x), (size - 1 - y, size - 1 - x)} for _, (y, x) in places)
        cells = next((each for each in split if _is_fair(each, size)), cells)
    return dict.fromkeys(sorted(cells), "")


def _is_fair(cells: set[Cell], size: int) -> bool:
    """Whether it is one piece, with no long wall, whose words cross twice or more: at every other letter."""
    walls = entries_of(set(product(range(size), range(size))) - cells)
    if any(len(wall) > _LONGEST_WALL for wall in walls):
        return False
    entries = entries_of(cells)
    uses = Counter(chain(*entries))
    if any(uses[y, x] != 2 - (y + x) % 2 for y, x in cells):
        return False
    reached = [min(cells)]
    left = cells - {*reached}
    for y, x in reached:
        near = left & {(y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1)}
        reached += near
        left -= near
    return not left and all(sum(uses[cell] == 2 for cell in entry) >= 2 for entry in entries)


class WordBits:
    """Sets of the words of one length, as integers with a bit for each of `words[length]`."""

    def __init__(self, words: Sequence[str]) -> None:
        self.words: dict[int, list[str]] = defaultdict(list)
        # By length, place and letter; and by length and letter, at any place.
        self.at: dict[tuple[int, int, str], int] = defaultdict(int)
        self.having: dict[tuple[int, str], int] = defaultdict(int)
        self.uses = Counter("".join(words))
        for word in words:
            self.words[len(word)].append(word)
        for length, alike in self.words.items():
            for place, column in enumerate(spelling.code_rows(np.array(alike, dtype=object)).T):
                for code in np.unique(column):
                    bits = int.from_bytes(np.packbits(column == code, bitorder="little").tobytes(), "little")
                    self.at[length, place, chr(code)] = bits
                    self.having[length, chr(code)] |= bits

    def fitting(self, letters: list[str]) -> int:
        bits = (1 << len(self.words[len(letters)])) - 1
        for place, letter in enumerate(letters):
            bits &= self.at[len(letters), place, letter] if letter else -1
        return bits

    def in_turn(self, bits: int, length: int, lacking: set[str], chance: Random) -> Iterator[str]:
        """Those words at random, but first the ones that have a `lacking` letter, from the rarest on."""
        rarest_first = sorted(lacking, key=lambda letter: (self.uses[letter], letter))
        for preferred in [*(self.having[length, letter] for letter in rarest_first), -1]:
            while choices := bits & preferred:
                start = chance.randrange(choices.bit_length())
                place = start + (choices >> start & -(choices >> start)).bit_length() - 1
                bits ^= 1 << place
                yield self.words[length][place]


def filled(start: Grid, words: WordBits, wanted: str, chance: Random, steps: int) -> Grid | None:
    """`start` with a different word in each open entry, or `None` if trying `steps` words finds no way.

    The entry that fewest words fit is filled next. Words with `wanted` letters are preferred.
    """
    entries = entries_of(start)
    crossing = [[at for at, other in enumerate(entries) if not set(one).isdisjoint(other)] for one in entries]

    def letters(grid: Grid, at: int) -> list[str]:
        return [grid[cell] for cell in entries[at]]

    def completed(grid: Grid, choices: dict[int, int], used: set[str]) -> Grid | None:
        nonlocal steps
        if not choices:
            return grid
        at = min(choices, key=lambda each: choices[each].bit_count())
        for word in words.in_turn(choices[at], len(entries[at]), set(wanted) - set(grid.values()), chance):
            if (steps := steps - 1) < 0:
                break
            if word not in used:
                after = {**grid, **dict(zip(entries[at], word, strict=True))}
                left = choices | {
                    each: words.fitting(letters(after, each)) for each in crossing[at] if each in choices
                }
                del left[at]
                if all(left.values()) and (done := completed(after, left, used | {word})):
                    return done
        return None

    given = [letters(start, at) for at in range(len(entries))]
    choices = {at: words.fitting(each) for at, each in enumerate(given) if not all(each)}
    return completed(start, choices, {"".join(each) for each in given if all(each)})

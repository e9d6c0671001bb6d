"""Solvers that are too simple to be wrong, for the fast ones to be compared with."""

from fractions import Fraction
from functools import cache
from itertools import combinations, permutations


@cache
def blind_chance(board, values, repeats="redraw", strategy="best"):
    """The chance of winning from `board`, a tuple of values from 0 and None."""
    placed = [value for value in board if value is not None]
    if placed != sorted(set(placed)):
        return Fraction(0)
    if None not in board:
        return Fraction(1)
    draws = [value for value in range(values) if repeats == "lose" or value not in placed]
    return sum(_chance_with(board, draw, values, repeats, strategy) for draw in draws) / len(draws)


def place(board, slot, draw):
    return (*board[:slot], draw, *board[slot + 1 :])


def _chance_with(board, draw, values, repeats, strategy):
    def in_order(slot):
        placed = [value for value in place(board, slot, draw) if value is not None]
        return placed == sorted(set(placed))

    slots = [slot for slot, value in enumerate(board) if value is None and in_order(slot)]
    chances = [blind_chance(place(board, slot, draw), values, repeats, strategy) for slot in slots]
    if not chances:
        return Fraction(0)
    if strategy == "even":
        low = max([value for value in board if value is not None and value < draw], default=-1)
        high = min([value for value in board if value is not None and value > draw], default=values)
        return chances[(draw - low - 1) * len(slots) // (high - low - 1)]
    return max(chances) if strategy == "best" else sum(chances) / len(chances)


def disjoint_sets(masks, lengths):
    """Each set as its indices, descending, in ascending order."""
    found = []
    for chosen in combinations(range(len(masks)), len(lengths)):
        sizes = sorted(masks[word].bit_count() for word in chosen)
        if sizes == sorted(lengths) and all(not masks[a] & masks[b] for a, b in combinations(chosen, 2)):
            found.append(list(chosen[::-1]))
    return sorted(found)


def cipher_keys(rows, words, alphabet):
    symbols = sorted({symbol for row in rows for symbol in row})
    keys = (dict(zip(symbols, letters, strict=True)) for letters in permutations(alphabet, len(symbols)))
    return [key for key in keys if all("".join(key[symbol] for symbol in row) in words for row in rows)]

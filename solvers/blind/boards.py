"""The letter game's table of moves, by backward induction over every board.

With three values and two slots, the empty board has 5 wins. The first draw 2 has one win in either slot:

>>> table = solve_boards(3, 2)
>>> table.cells[0].tolist(), int(table.wins[0]), table.move_wins[0].tolist()
([0, 0], 5, [2, 1, 2])
>>> [f"{bits:02b}" for bits in table.best_slot_bits[0]]
['01', '11', '10']

A board is a number in base `values + 1` whose digits are its slots, with 0 for empty, so boards sort as
their text does. This uses no gap formula, which lets each method check the other.
"""

import math
from dataclasses import dataclass
from itertools import chain, combinations

import numpy as np

from letterbase.solvers.arrays import Array


@dataclass(frozen=True)
class BoardTable:
    """Every in-order board, sorted, and the best moves on each as (board, draw) matrices."""

    cells: Array
    placed: Array
    wins: Array
    reach_probability: Array
    can_draw: Array
    move_wins: Array
    best_slot_bits: Array


def solve_boards(values: int, slots: int) -> BoardTable:
    cells = _in_order_boards(values, slots)
    digit_weights = (values + 1) ** np.arange(slots - 1, -1, -1)
    cells = cells[np.argsort(cells @ digit_weights)]
    codes = cells @ digit_weights
    placed = np.count_nonzero(cells, axis=1)
    draws = np.arange(1, values + 1)

    # Boards that are out of order keep their zero.
    wins_by_code = np.zeros((values + 1) ** slots, dtype=np.int32)
    wins_by_code[codes[placed == slots]] = 1
    move_wins = np.zeros((len(cells), values), dtype=np.int32)
    best_slot_bits = np.zeros((len(cells), values), dtype=np.uint8)
    for level in reversed(range(slots)):
        boards = np.flatnonzero(placed == level)
        empty_slots = np.nonzero(cells[boards] == 0)[1].reshape(len(boards), -1).T[:, :, None]
        by_slot = wins_by_code[codes[boards, None] + draws * digit_weights[empty_slots]]
        move_wins[boards] = most = by_slot.max(axis=0)
        is_best = (by_slot == most) & (most > 0)
        best_slot_bits[boards] = (is_best.view(np.uint8) << empty_slots.astype(np.uint8)).sum(
            axis=0, dtype=np.uint8
        )
        wins_by_code[codes[boards]] = most.sum(axis=1)

    can_draw = np.ones((len(cells), values + 1), dtype=bool)
    can_draw[np.arange(len(cells))[:, None], cells] = False
    can_draw[placed == slots] = False
    reach = _reach_probability(codes, placed, best_slot_bits, digit_weights)
    return BoardTable(cells, placed, wins_by_code[codes], reach, can_draw[:, 1:], move_wins, best_slot_bits)


def _in_order_boards(values: int, slots: int) -> Array:
    boards = []
    for placed in range(slots + 1):
        chosen = chain.from_iterable(combinations(range(1, values + 1), placed))
        contents = np.fromiter(chosen, dtype=np.int64).reshape(math.comb(values, placed), placed)
        for filled in combinations(range(slots), placed):
            cells = np.zeros((len(contents), slots), dtype=np.int64)
            cells[:, list(filled)] = contents
            boards.append(cells)
    return np.concatenate(boards)


def _reach_probability(codes: Array, placed: Array, best_slot_bits: Array, digit_weights: Array) -> Array:
    """Count the sequences of draws that lead to each board when the lowest best slot is always taken."""
    values, slots = best_slot_bits.shape[1], len(digit_weights)
    sequences = np.zeros(len(codes))
    sequences[0] = 1
    for level in range(slots):
        boards = np.flatnonzero((placed == level) & (sequences > 0))
        rows, draws = np.nonzero(best_slot_bits[boards])
        bits = best_slot_bits[boards[rows], draws]
        lowest_slot = np.bitwise_count((bits & -bits) - 1)
        successors = np.searchsorted(codes, codes[boards[rows]] + (draws + 1) * digit_weights[lowest_slot])
        sequences += np.bincount(successors, weights=sequences[boards[rows]], minlength=len(codes))
    all_sequences = np.array([math.perm(values, level) for level in range(slots + 1)])
    probability: Array = sequences / all_sequences[placed]
    return probability

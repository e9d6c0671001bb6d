"""The clue of every guess for every answer, and how well a guess splits the answers.

A clue is a number in base 3, with a digit for each letter: 0 grey, 1 yellow, 2 green.

>>> table = clue_table(guesses=["cab", "tic"], answers=["cat", "cot", "act"])
>>> [[np.base_repr(clue, 3).zfill(3) for clue in row] for row in table.tolist()]
[['220', '101'], ['200', '101'], ['110', '101']]

Answers with the same clue are a part. `cab` makes three parts of one answer, and `tic` one part of three:

>>> splits(table).parts.tolist()
[3, 1]
>>> {name: values.tolist() for name, values in qualities(table).items()}
{'bits': [1.584963, 0.0], 'answers_left': [1.0, 3.0], 'worst': [1, 3]}
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from letterbase.solvers.arrays import Array
from letterbase.solvers.spelling import code_points

# Up to so many answers, comparing the clues of each pair is quicker than sorting them.
MOST_TO_COMPARE = 128
# Work goes in blocks of about so many clues, which stay in the processor's cache.
_BLOCK = 1 << 19


class Splits(NamedTuple):
    """For each guess: its parts, the pairs of answers that share one, and the size of the largest."""

    parts: Array
    pairs: Array
    worst: Array


def letters_of(words: Sequence[str]) -> Array:
    """A row of code points for each word. They all have one length."""
    return code_points("".join(words)).reshape(len(words), -1)


def clue_table(guesses: Sequence[str], answers: Sequence[str]) -> Array:
    """A row for each answer, and a column for each guess."""
    alphabet, letters = np.unique(letters_of([*guesses, *answers]), return_inverse=True)
    letters = letters.astype(np.min_scalar_type(len(alphabet)))
    guessed, hidden = letters[: len(guesses)].T.copy(), letters[len(guesses) :]
    places = range(len(guessed))
    repeats = [[guessed[place] == guessed[other] for other in places] for place in places]
    table = np.zeros((len(answers), len(guesses)), np.min_scalar_type(3 ** len(places) - 1))
    for block in _blocks(len(answers), len(guesses)):
        columns = hidden[block].T[:, :, None]
        green = [columns[place] == guessed[place] for place in places]
        for place in places:
            # The same letter claims a copy in the answer if it is further left, or green.
            copies = _count(column == guessed[place] for column in columns)
            claims = _count(
                repeats[place][other] & green[other] if other > place else repeats[place][other]
                for other in places
                if other != place
            )
            table[block] *= 3
            table[block] += _count(iter([green[place], green[place] | (copies > claims)]))
    return table


def splits(table: Array) -> Splits:
    parts, pairs, worst = np.empty((3, table.shape[1]), np.int64)
    for block, earlier in _earlier_in_part(table):
        parts[block] = (earlier == 0).view(np.uint8).sum(axis=0, dtype=earlier.dtype)
        pairs[block] = earlier.sum(axis=0, dtype=np.min_scalar_type(len(table) ** 2 // 2))
        worst[block] = earlier.max(axis=0) + 1
    return Splits(parts, pairs, worst)


def most_parts(table: Array) -> int:
    """`splits(table).parts.max()`, in less time."""
    return max(
        int((earlier == 0).view(np.uint8).sum(axis=0, dtype=earlier.dtype).max())
        for _, earlier in _earlier_in_part(table)
    )


def qualities(table: Array) -> dict[str, Array]:
    """For each guess: the `bits` in its clue, and the answers that it leaves on average and at `worst`."""
    answers, guesses = table.shape
    # A part of n answers leaves n log n bits to find. Each answer adds its share as it joins the part.
    sizes = np.arange(answers + 1)
    shares = np.diff(sizes * np.log2(sizes.clip(1)))
    (bits_left, pairs), worst = np.empty((2, guesses)), np.empty(guesses, np.int64)
    for block, earlier in _earlier_in_part(table):
        bits_left[block] = shares[earlier].sum(axis=0)
        pairs[block] = earlier.sum(axis=0)
        worst[block] = earlier.max(axis=0) + 1
    return {
        "bits": (np.log2(answers) - bits_left / answers).clip(0).round(6),
        "answers_left": (1 + 2 * pairs / answers).round(6),
        "worst": worst,
    }


def losses(qualities: dict[str, Array], by: str) -> Array:
    """One of the qualities, so that less is better."""
    return -qualities[by] if by == "bits" else qualities[by]


def qualities_together(sets: Array, answers: Sequence[str]) -> dict[str, Array]:
    """The `qualities` of each row of guesses, all of which are played."""
    clues = 3 ** len(answers[0])
    # With no sets, this gives each quality its empty array.
    found = [qualities(np.zeros((1, 0), np.uint8))]
    for block in _blocks(len(sets), len(answers) // 8 + 1):
        words, columns = np.unique(sets[block], return_inverse=True)
        table = clue_table(words.tolist(), answers).T.copy()
        together = np.zeros(
            (len(columns), len(answers)), np.min_scalar_type(min(clues ** sets.shape[1], 2**63))
        )
        for column in columns.T:
            if int(together.max()) >= 2**63 // clues:
                # Only which clues are equal matters, so smaller numbers will do.
                together[:] = np.unique(together, return_inverse=True)[1]
            together *= clues
            together += table[column]
        found.append(qualities(together.T))
    return {name: np.concatenate([each[name] for each in found]) for name in found[0]}


def letters_found(guesses: Sequence[str], answers: Sequence[str]) -> tuple[Array, Array]:
    """For guesses that repeat no letter: the letters found and the greens, summed over the answers."""
    hidden = letters_of(answers)
    guessed = code_points("".join(guesses)).reshape(-1, hidden.shape[1])
    letters, greens = np.zeros((2, len(guessed)), dtype=np.int64)
    for letter in np.unique(guessed):
        in_answers, in_guesses = hidden == letter, guessed == letter
        letters += in_guesses.any(axis=1) * in_answers.any(axis=1).sum()
        greens += in_guesses @ in_answers.sum(axis=0)
    return letters, greens


def _earlier_in_part(table: Array) -> Iterator[tuple[slice, Array]]:
    """Numbers the answers of each part from 0, for a block of guesses at a time."""
    answers, guesses = table.shape
    for block in _blocks(guesses, answers):
        clues = table[:, block]
        if answers <= MOST_TO_COMPARE:
            earlier = np.zeros(clues.shape, np.uint8)
            for row in range(1, answers):
                np.add.reduce((clues[:row] == clues[row]).view(np.uint8), axis=0, out=earlier[row])
        else:
            # numpy sorts 32-bit numbers faster than smaller ones.
            clues = np.sort(clues.T.astype(np.promote_types(clues.dtype, np.uint32), order="C"))
            places = np.arange(answers, dtype=np.min_scalar_type(answers))
            starts = np.zeros(clues.shape, places.dtype)
            np.multiply(clues[:, 1:] != clues[:, :-1], places[1:], out=starts[:, 1:])
            earlier = (places - np.maximum.accumulate(starts, axis=1)).T
        yield block, earlier


def _blocks(count: int, clues_each: int) -> Iterator[slice]:
    step = max(1, _BLOCK // clues_each)
    return (slice(start, start + step) for start in range(0, count, step))


def _count(conditions: Iterator[Array]) -> Array | int:
    return sum(condition.view(np.uint8) for condition in conditions)

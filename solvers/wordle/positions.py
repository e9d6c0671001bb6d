"""The rules of Wordle: where a guess leads, and what hard mode then allows.

>>> game = Game(answers=["bat", "cat", "hat"], others=["cob"], hard=True)
>>> after = game.after(game.start(guesses_left=6), "cab")
>>> {np.base_repr(clue, 3).zfill(3): position.answers for clue, position in after.items()}
{'021': (0,), '220': (1,), '020': (2,)}

After a green `a`, hard mode no longer allows `cob`:

>>> [game.words[guess] for guess in game.allowed(after[int("020", 3)].demands)]
['bat', 'cat', 'hat']
"""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from letterbase.solvers.arrays import Array
from letterbase.solvers.wordle.clues import clue_table, letters_of

# Rows of the table of clues, in order.
Answers = tuple[int, ...]


class Demand(NamedTuple):
    """What hard mode asks of a guess: so many copies of a letter, or one in a given place."""

    letter: str
    copies: int = 1
    place: int | None = None


class Position(NamedTuple):
    answers: Answers
    guesses_left: int
    demands: frozenset[Demand]


class Game:
    """The answers come first among the `words` to guess, so an answer's row is also its column."""

    def __init__(self, answers: Sequence[str], others: Sequence[str], hard: bool = False) -> None:
        self.words = [*answers, *others]
        self.hard = hard
        self.table = clue_table(self.words, answers)
        self.winning_clue = 3 ** len(answers[0]) - 1
        self._letters = letters_of(self.words).T.copy()
        self._meets: dict[Demand, Array] = {}
        self.allowed = lru_cache(maxsize=256)(self._allowed)

    def start(self, guesses_left: int, history: Iterable[tuple[str, int]] = ()) -> Position:
        """The position with all the answers. In hard mode, the clues so far make their demands."""
        demands = [demands_of(guess, clue) for guess, clue in history if self.hard]
        return Position(tuple(range(len(self.table))), guesses_left, frozenset().union(*demands))

    def after(self, position: Position, guess: str) -> dict[int, Position]:
        """Where each clue leads, except the winning one. The guess need not be among the `words`."""
        clues = clue_table([guess], [self.words[answer] for answer in position.answers])
        parts = self.parts(position.answers, clues[:, 0])
        return {clue: self.follow(position, guess, clue, part) for clue, part in parts.items()}

    def parts(self, answers: Answers, clues: Array) -> dict[int, Answers]:
        """The answers by their clues, without one that was just guessed."""
        parts: dict[int, list[int]] = {}
        for answer, clue in zip(answers, clues.tolist(), strict=True):
            parts.setdefault(clue, []).append(answer)
        return {clue: tuple(part) for clue, part in parts.items() if clue != self.winning_clue}

    def follow(self, position: Position, guess: str, clue: int, part: Answers) -> Position:
        demands = position.demands | demands_of(guess, clue) if self.hard else position.demands
        return Position(part, position.guesses_left - 1, demands)

    def clues(self, answers: Answers, demands: frozenset[Demand]) -> Array:
        """The table of these answers, with a column for each allowed guess."""
        rows = self.table if len(answers) == len(self.table) else self.table.take(answers, axis=0)
        return rows.take(self.allowed(demands), axis=1) if demands else rows

    def _allowed(self, demands: frozenset[Demand]) -> Array:
        allowed = np.ones(len(self.words), dtype=bool)
        for demand in demands:
            if demand not in self._meets:
                has = self._letters == ord(demand.letter)
                self._meets[demand] = (
                    has.sum(0) >= demand.copies if demand.place is None else has[demand.place]
                )
            allowed &= self._meets[demand]
        return np.flatnonzero(allowed)


@lru_cache(maxsize=1 << 15)
def demands_of(guess: str, clue: int) -> frozenset[Demand]:
    """Each green in its place, and each letter as often as it is green or yellow."""
    colours = np.base_repr(clue, 3).zfill(len(guess))
    shown = [letter for letter, colour in zip(guess, colours, strict=True) if colour != "0"]
    greens = [Demand(guess[place], place=place) for place, colour in enumerate(colours) if colour == "2"]
    return frozenset([*greens, *(Demand(letter, shown.count(letter)) for letter in shown)])

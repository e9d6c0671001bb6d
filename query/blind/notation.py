"""Reading boards and draws in Python, as `_lb_position` does. What has a mistake in it reads as `None`."""

import re
from collections import Counter

from letterbase.db.text import fold
from letterbase.query.blind.rows import Game

# Each value's place in the game's order, from 1, or 0 for an empty slot.
Cells = list[int]

# What SQL's `trim` removes.
_SPACES = " \xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
_NUMBER = re.compile("-?[0-9]{1,15}")


class Notation:
    def __init__(self, game: Game) -> None:
        self._game = game
        self.places = {game.value(index): index + 1 for index in range(game.value_count)}
        self._cell_of = {"_": 0, **self.places}.__getitem__

    def place(self, text: str) -> int | None:
        """The place of a folded value."""
        if text not in self.places and self._game.first_value is not None and _NUMBER.fullmatch(text):
            text = str(int(text))
        return self.places.get(text)

    def draw(self, text: str, cells: Cells) -> tuple[str, int] | None:
        """The draw as answers show it, and its place, if it can come."""
        if not (place := self.places.get(text) or self.place(text := fold(text.strip(_SPACES)))):
            return None
        if place in cells and (copies := self._game.copies(place - 1)) and cells.count(place) >= copies:
            return None
        return text, place

    def board(self, text: str) -> tuple[str, Cells] | None:
        """The board as answers show it, and its cells."""
        try:
            if not text.isascii():
                return self._untidy_board(text)
            cells = list(map(self._cell_of, text if self._game.alphabet else text.split(",")))
        except KeyError:
            return self._untidy_board(text)
        return (text, cells) if self._is_possible(cells) else None

    def _untidy_board(self, text: str) -> tuple[str, Cells] | None:
        typed, is_spelled = fold(text.strip(_SPACES)), self._game.alphabet is not None
        cells = []
        for piece in typed if is_spelled and "," not in typed else typed.split(","):
            if (cell := 0 if piece.strip(_SPACES) == "_" else self.place(piece.strip(_SPACES))) is None:
                return None
            cells.append(cell)
        shown = typed.replace(" ", "").replace(",", "" if is_spelled else ",")
        return (shown, cells) if self._is_possible(cells) else None

    def _is_possible(self, cells: Cells) -> bool:
        if len(cells) != self._game.slots:
            return False
        placed = list(filter(None, cells))
        return len(set(placed)) == len(placed) or all(
            count <= (self._game.copies(place - 1) or count) for place, count in Counter(placed).items()
        )

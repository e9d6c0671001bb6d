"""Playing the blind game in a terminal."""

import random
from collections.abc import Iterator

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from letterbase.db.errors import InputError
from letterbase.db.text import fold, printable_lines
from letterbase.query.blind.questions import Blind
from letterbase.query.blind.rows import RankedSlot

_HINT, _QUIT = ("?", "h", "hint"), ("q", "quit")


class _Quit(Exception):
    """The player has left."""


class Session:
    """One game, from the empty board to its review."""

    def __init__(self, blind: Blind, game: str) -> None:
        self._blind, self._game = blind, blind.game(game)
        self._cells: list[str | None] = [None] * self._game.slots
        self._moves: list[tuple[str, int]] = []
        self._console = Console(markup=False, highlight=False, emoji=False)

    def play(self, seed: int | None, assist: bool) -> None:
        game = self._game
        values = f"{game.value(0)} to {game.value(game.value_count - 1)}"
        self._say(f"Fill {game.slots} slots in order, one draw at a time, from {values}.")
        self._say(f"Best play wins {_percent(self._blind.odds(game=game.game).win_probability)} of games.")
        draws = self._typed_draws() if assist else self._dealt_draws(random.Random(seed))
        try:
            self._say(self._play_out(draws, assist), "bold")
        except _Quit:
            self._say("\nGame left.")
        self._show_review()

    def _play_out(self, draws: Iterator[str], assist: bool) -> str:
        """Play until the game is decided, and say how."""
        while None in self._cells:
            self._show_board()
            draw = next(draws)
            ranking = self._rank(draw)
            if not ranking[0].best:
                self._moves.append((draw, ranking[0].slot))
                return f"The draw is {draw}, and every slot loses."
            chosen = self._ask_slot(draw, ranking, assist)
            self._cells[chosen.slot - 1] = draw
            self._moves.append((draw, chosen.slot))
            if not chosen.win_probability:
                self._show_board()
                return "That board can no longer be filled in order."
        self._show_board()
        return "You win!"

    def _dealt_draws(self, chance: random.Random) -> Iterator[str]:
        deal = chance.sample if self._game.repeats == "redraw" else chance.choices
        return map(self._game.value, deal(range(self._game.value_count), k=self._game.slots))

    def _typed_draws(self) -> Iterator[str]:
        while True:
            # q may be a draw, so only the whole word leaves.
            if (draw := self._ask("Draw (or quit): ")) == "quit":
                raise _Quit
            try:
                self._rank(draw)
            except InputError as error:
                self._say(str(error), "yellow")
            else:
                yield draw

    def _ask_slot(self, draw: str, ranking: list[RankedSlot], assist: bool) -> RankedSlot:
        choices = {str(slot.slot): slot for slot in ranking}
        prompt = f"The draw is {draw}. Slot (? for a hint, q to quit): "
        if assist:
            self._show_hint(ranking)
            choices[""], prompt = ranking[0], f"Slot (Enter for {ranking[0].slot}): "
        while (answer := self._ask(prompt)) not in choices:
            if answer in _QUIT:
                raise _Quit
            if answer in _HINT:
                self._show_hint(ranking)
            else:
                self._say(
                    f"Type an empty slot: {', '.join(map(str, sorted(slot.slot for slot in ranking)))}.",
                    "yellow",
                )
        return choices[answer]

    def _rank(self, draw: str) -> list[RankedSlot]:
        return self._blind.rank(self._game.board(self._cells), draw, self._game.game)

    def _ask(self, prompt: str) -> str:
        try:
            return fold(input(prompt).strip())
        except EOFError:
            raise _Quit from None
        except UnicodeDecodeError:
            return "\ufffd"
        except KeyboardInterrupt:
            print()
            raise

    def _say(self, message: str, style: str = "") -> None:
        self._console.print(printable_lines(message), style=style)

    def _show_hint(self, ranking: list[RankedSlot]) -> None:
        best = " or ".join(str(slot.slot) for slot in ranking if slot.best)
        others = [
            f"{slot.slot}: {_percent(slot.win_probability)}"
            for slot in ranking[:4]
            if slot.win_probability and not slot.best
        ]
        rest = f" Then {', '.join(others)}." if others else ""
        self._say(
            f"Best slot: {best}, winning {_percent(ranking[0].win_probability)}.{rest}",
            "green",
        )

    def _show_board(self) -> None:
        width = max(len(self._game.value(self._game.value_count - 1)), len(str(self._game.slots)))
        across = max(1, min(10, (self._console.width - 1) // (width + 3)))
        self._console.print()
        for first in range(0, len(self._cells), across):
            cells = self._cells[first : first + across]
            table = Table(box=box.ROUNDED, header_style="dim")
            for slot in range(first, first + len(cells)):
                table.add_column(str(slot + 1), justify="center", width=width)
            table.add_row(*(Text(cell or "", "bold") for cell in cells))
            self._console.print(table)

    def _show_review(self) -> None:
        if not self._moves:
            return
        reviewed = self._blind.review(self._moves, self._game.game)
        table = Table(title="Review", box=box.SIMPLE_HEAD, title_justify="left")
        for header in ("move", "draw", "slot", "best slot", "odds before", "odds after", "luck", "choice"):
            table.add_column(header, justify="right")
        for move in reviewed:
            slots = (str(move.slot), " ".join(map(str, move.best_slots))) if move.best_slots else ("", "none")
            odds = _percent(move.odds_before), _percent(move.odds_after), _percent(move.luck, "+")
            choice = (
                Text(_percent(move.choice, "+"), "red") if move.choice else "best" * bool(move.best_slots)
            )
            table.add_row(str(move.move), move.draw, *slots, *odds, choice)
        self._console.print()
        self._console.print(table)


def _percent(chance: float, sign: str = "") -> str:
    return f"{100 * chance:{sign}.3g}%"

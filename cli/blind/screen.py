"""What a game in the terminal shows: its board, hints and review."""

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from letterbase.db.text import printable_lines
from letterbase.query.blind.rows import Game, RankedSlot, ReviewedMove


class Screen:
    def __init__(self, game: Game) -> None:
        self._console = Console(markup=False, highlight=False, emoji=False)
        values = game.names or [game.value(0), game.value(game.value_count - 1)]
        self._cell_width = max(map(len, [*values, str(game.slots)]))

    def say(self, message: str, style: str = "") -> None:
        self._console.print(printable_lines(message), style=style)

    def show_hint(self, ranking: list[RankedSlot]) -> None:
        first = ranking[0]
        best = " or ".join(_slot_name(slot.slot) for slot in ranking if slot.best)
        others = [
            f"{_slot_name(slot.slot)}: {_worth(slot)}"
            for slot in ranking[:4]
            if not slot.best and (slot.win_probability or (slot.expected_placed or 0) % 1)
        ]
        rest = f" Then {', '.join(others)}." if others else ""
        verb = "winning" if first.expected_placed is None else "placing"
        self.say(f"Best slot: {best}, {verb} {_worth(first)}.{rest}", "green")

    def show_board(self, board: list[str | None]) -> None:
        across = max(1, min(10, (self._console.width - 1) // (self._cell_width + 3)))
        self._console.print()
        for first in range(0, len(board), across):
            cells = board[first : first + across]
            table = Table(box=box.ROUNDED, header_style="dim")
            for slot in range(first, first + len(cells)):
                table.add_column(str(slot + 1), justify="center", width=self._cell_width)
            table.add_row(*(Text(cell or "", "bold") for cell in cells))
            self._console.print(table)

    def show_review(self, moves: list[ReviewedMove]) -> None:
        table = Table(title="Review", box=box.SIMPLE_HEAD, title_justify="left", collapse_padding=True)
        for header in ("move", "draw", "slot", "best slot", "odds after", "luck", "kept"):
            table.add_column(header, justify="right")
        if moves[-1].expected_placed is not None:
            table.add_column("placed", justify="right")
        for move in moves:
            # The draw that ends a game goes nowhere.
            slot = "" if move is moves[-1] and not move.best_slots else _slot_name(move.slot)
            best = " ".join(map(_slot_name, move.best_slots)) or "none"
            odds = percent(move.odds_after), percent(move.luck, "+")
            placed = [] if move.expected_placed is None else [f"{move.expected_placed:.2f}"]
            table.add_row(str(move.move), move.draw, slot, best, *odds, _kept(move), *placed)
        self._console.print()
        self._console.print(table)


def percent(chance: float, sign: str = "") -> str:
    return f"{100 * chance:{sign}.3g}%"


def _slot_name(slot: int) -> str:
    return str(slot or "skip")


def _worth(slot: RankedSlot) -> str:
    return percent(slot.win_probability) if slot.expected_placed is None else f"{slot.expected_placed:.2f}"


def _kept(move: ReviewedMove) -> Text:
    if move.kept is None:
        return Text()
    if move.slot in move.best_slots:
        return Text("best")
    return Text("out of order" if move.out_of_order else percent(move.kept), "red")

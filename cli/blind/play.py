"""Playing the blind game in a terminal."""

import secrets
from collections.abc import Iterator
from dataclasses import replace

from letterbase.cli.blind.screen import Screen, percent
from letterbase.db.errors import InputError
from letterbase.db.text import counted, fold
from letterbase.query.blind.questions import Blind
from letterbase.query.blind.rows import NOT_EXACT, Game, RankedSlot, ReviewedMove
from letterbase.query.blind.rules import Rules

_HINT, _QUIT, _SKIP = ("?", "h", "hint"), ("q", "quit"), ("s", "skip")


class _Quit(Exception):
    """The player has left."""


class Session:
    """One game, from the empty board to its review."""

    def __init__(self, blind: Blind, game: str | Rules | None) -> None:
        self._blind, self._game = blind, blind.game(game)
        self._begun, self._rules = self._game, game if isinstance(game, Rules) else None
        self._cells: list[str | None] = [None] * self._game.slots
        self._skips = self._game.skips
        self._moves: list[tuple[str, int]] = []
        self._played_on_after: int | None = None
        self._screen = Screen(self._game)

    def play(self, seed: str | None, assist: bool) -> None:
        draws = (
            self._typed_draws()
            if assist
            else self._dealt_draws(secrets.token_hex() if seed is None else seed)
        )
        self._introduce()
        try:
            self._screen.say(self._play_out(draws, assist), "bold")
        except _Quit:
            self._screen.say("\nGame left.")
        if self._moves:
            self._screen.show_review(self._review())

    def _review(self) -> list[ReviewedMove]:
        """The odds are those of the game that was begun. A move is graded by the goal it was played for."""
        rows = self._blind.review(self._moves, self._asked_as(self._begun))
        if (first := self._played_on_after) is not None:
            rows[first:] = [
                replace(graded, odds_before=row.odds_before, luck=row.luck)
                for row, graded in zip(
                    rows, self._blind.review(self._moves, self._asked_as(self._game)), strict=True
                )
            ][first:]
        return rows

    def _introduce(self) -> None:
        game, odds = self._game, self._blind.odds(game=self._asked_as(self._game))
        values = f"{game.value(0)} to {game.value(game.value_count - 1)}"
        self._screen.say(f"Fill {game.slots} slots in order, one draw at a time, from {values}.")
        if game.house_rules:
            self._screen.say(f"House rules: {game.house_rules}.")
        if odds.expected_placed is not None:
            self._screen.say(f"Best play places {odds.expected_placed:.2f} draws on average.")
        elif game.exact:
            self._screen.say(f"Best play wins {percent(odds.win_probability)} of games.")
        else:
            bounds = f"{percent(odds.win_probability)} to {percent(odds.upper_bound or 1)}"
            self._screen.say(f"Best play wins {bounds} of games. {NOT_EXACT}")

    def _play_out(self, draws: Iterator[str], assist: bool) -> str:
        """Play until the game is decided, and say how."""
        while None in self._cells:
            self._screen.show_board(self._cells)
            draw = next(draws)
            if not self._rank(draw)[0].best and not self._plays_on(draw):
                self._moves.append((draw, self._cells.index(None) + 1))
                return self._ending(f"The draw is {draw}, and every slot loses.")
            chosen = self._ask_slot(draw, self._rank(draw), assist)
            placed = self._placed()
            self._moves.append((draw, chosen.slot))
            if chosen.slot:
                self._cells[chosen.slot - 1] = draw
            else:
                self._skips -= 1
            if not self._can_go_on(self._game) and not self._plays_on(None):
                self._screen.show_board(self._cells)
                return self._ending("That board can no longer be filled in order.", placed)
        self._screen.show_board(self._cells)
        return "You win!"

    def _plays_on(self, draw: str | None) -> bool:
        """Once a win is impossible, offer the same game with the goal `placed`, if the file has it."""
        lasting = next(filter(self._is_this_game_for_placed, self._blind.games()), None)
        if lasting is None or not self._can_go_on(lasting):
            return False
        if draw is not None and not self._rank(draw, lasting)[0].best:
            return False
        news = (
            "That board can no longer be filled"
            if draw is None
            else f"The draw is {draw}, and every slot loses"
        )
        try:
            answer = self._ask(f"{news}. Play on, to place as many as you can? (y/n): ")
        except _Quit:
            return False
        if answer in ("y", "yes"):
            self._game, self._played_on_after = lasting, len(self._moves)
        return self._game is lasting

    def _is_this_game_for_placed(self, other: Game) -> bool:
        same_rules = replace(
            self._game, game=other.game, goal="placed", house_rules=other.house_rules, solved_by="states"
        )
        return self._game.goal == "win" and other == same_rules

    def _ending(self, cause: str, placed: int | None = None) -> str:
        placed = self._placed() if placed is None else placed
        return f"{cause} You placed {counted(placed, 'draw')}." if self._game.goal == "placed" else cause

    def _placed(self) -> int:
        return len(self._cells) - self._cells.count(None)

    def _dealt_draws(self, seed: str) -> Iterator[str]:
        tiles_on_board: set[int] = set()
        for dealt in self._blind.deal(seed, self._asked_as(self._game)):
            if dealt.tile not in tiles_on_board:
                yield dealt.draw
                if self._placed() > len(tiles_on_board):
                    tiles_on_board.add(dealt.tile)

    def _typed_draws(self) -> Iterator[str]:
        while True:
            # q may be a draw, so only the whole word leaves.
            if (draw := self._ask("Draw (or quit): ")) == "quit":
                raise _Quit
            try:
                self._rank(draw)
            except InputError as refusal:
                self._screen.say(str(refusal), "yellow")
            else:
                yield draw

    def _ask_slot(self, draw: str, ranking: list[RankedSlot], assist: bool) -> RankedSlot:
        choices = {str(slot.slot): slot for slot in ranking}
        skip = f"0 to skip, {self._skips} left; " if self._skips else ""
        prompt = f"The draw is {draw}. Slot ({skip}? for a hint, q to quit): "
        if self._skips:
            choices |= dict.fromkeys(_SKIP, choices["0"])
        if assist:
            self._screen.show_hint(ranking)
            # A skip that gains nothing is not worth using up.
            choices[""] = next((slot for slot in ranking if slot.best and slot.slot), ranking[0])
            prompt = f"Slot ({skip}Enter for {choices[''].slot}): "
        while (answer := self._ask(prompt)) not in choices:
            if answer in _QUIT:
                raise _Quit
            if answer in _HINT:
                self._screen.show_hint(ranking)
            else:
                empty = ", ".join(str(slot) for slot, cell in enumerate(self._cells, 1) if cell is None)
                self._screen.say(f"Type an empty slot: {empty}.", "yellow")
        return choices[answer]

    def _rank(self, draw: str, game: Game | None = None) -> list[RankedSlot]:
        game = game or self._game
        return self._blind.rank(game.board(self._cells), draw, self._asked_as(game), skips_left=self._skips)

    def _can_go_on(self, game: Game) -> bool:
        odds = self._blind.odds(game.board(self._cells), self._asked_as(game), skips_left=self._skips)
        return bool(odds.expected_placed or odds.upper_bound)

    def _asked_as(self, game: Game) -> str | Rules:
        return self._rules if self._rules and game is self._begun else game.game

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

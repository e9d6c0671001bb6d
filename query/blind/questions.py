"""Questions about the blind games."""

from collections.abc import Iterable
from itertools import starmap
from typing import Any

from letterbase.db.errors import InputError
from letterbase.db.text import fold, quoted
from letterbase.query.blind.rows import Game, Move, Odds, PositionError, RankedSlot, ReviewedMove, Strategy
from letterbase.query.defaults import LETTERS
from letterbase.query.snapshot import Snapshot, Subject

Draw = str | int

_STORED_MOVE = """
SELECT board, draw, best_slot, best_slots, wins, outcomes, win_probability
FROM blind_moves WHERE board = ? AND draw = ?
"""
_BATCH = """
WITH positions AS MATERIALIZED (
    SELECT unnest(range(len($boards))) AS place,
        unnest($boards::VARCHAR[]) AS board, unnest($draws::VARCHAR[]) AS draw
), stored AS MATERIALIZED (
    SELECT place, moves.*
    FROM positions JOIN blind_moves moves
        ON moves.board = lower(positions.board) AND moves.draw = lower(positions.draw)
    WHERE $game = 'letters'
), computed AS (
    SELECT place, moves.*
    FROM (FROM positions ANTI JOIN stored USING (place)) rest, blind_best(rest.board, rest.draw, $game) moves
)
SELECT * EXCLUDE (place) FROM (FROM stored UNION ALL FROM computed) ORDER BY place
"""


class Blind(Subject):
    """`kb.blind`. A malformed position raises `InputError`, and an unknown game `NotBuiltError`."""

    def games(self) -> list[Game]:
        return self._snapshot().rows(Game, "blind_games ORDER BY game")

    def game(self, name: str = LETTERS) -> Game:
        next_step = "`letterbase build` loads the built-in games, and `letterbase blind add` others."
        return self._snapshot().named(Game, "blind_games", name, next_step)

    def best(self, board: str, draw: Draw, game: str = LETTERS) -> Move:
        """The best slot for a draw. A full board has none, and raises `InputError`."""
        if game == LETTERS and (
            stored := self._snapshot().fetch(_STORED_MOVE, (fold(str(board)), fold(str(draw))))
        ):
            return Move(*stored[0])
        if moves := self._for(game).rows(Move, "blind_best(?, ?, ?)", (str(board), str(draw), game)):
            return moves[0]
        raise InputError(f"The board {quoted(board)} is full, so there is no move to make.")

    def best_many(self, positions: Iterable[tuple[str, Draw]], game: str = LETTERS) -> list[Move]:
        """`best` for each `(board, draw)`, in order, from one query. Raises `PositionError`."""
        return list(starmap(Move, best_rows(self, positions, game)))

    def rank(self, board: str, draw: Draw, game: str = LETTERS) -> list[RankedSlot]:
        """Every empty slot, best first. A lost board gives zeros, and a full board no rows."""
        return self._for(game).rows(RankedSlot, "blind_rank(?, ?, ?) ORDER BY rank", (board, str(draw), game))

    def odds(self, board: str | None = None, game: str = LETTERS) -> Odds:
        """The chance that best play wins from `board`, by default the empty one."""
        board = self.game(game).empty_board if board is None else board
        return self._for(game).rows(Odds, "blind_odds(?, ?)", (board, game))[0]

    def openings(self, game: str = LETTERS) -> list[Move]:
        """The best slot for each first draw."""
        return self._for(game).rows(Move, "blind_first_moves(?) ORDER BY place", (game,))

    def review(
        self, moves: str | Iterable[str | tuple[Draw, int]], game: str = LETTERS
    ) -> list[ReviewedMove]:
        """Grade a game, given as `"e:2 t:4"` or as `[("e", 2), ("t", 4)]`."""
        if not isinstance(moves, str):
            moves = " ".join(move if isinstance(move, str) else f"{move[0]}:{move[1]}" for move in moves)
        return self._for(game).rows(ReviewedMove, "blind_review(?, ?) ORDER BY move", (moves, game))

    def compare(self, game: str = LETTERS, *, openings: Iterable[str] = ()) -> list[Strategy]:
        """The stored strategies, and each opening rule such as `a-e,f-j,k-p,q-u,v-z`, best first."""
        snapshot = self._for(game)
        strategies = snapshot.rows(Strategy, "blind_strategies WHERE game = ? ORDER BY strategy", (game,))
        for opening in openings:
            source = "(SELECT $1 AS strategy, * FROM blind_opening_odds($1, $2))"
            strategies += snapshot.rows(Strategy, source, (opening, game))
        return sorted(strategies, key=lambda row: (row.strategy != "best", -row.win_probability))

    def _for(self, game: str) -> Snapshot:
        self.game(game)
        return self._snapshot()


def best_rows(blind: Blind, positions: Iterable[tuple[str, Draw]], game: str) -> list[tuple[Any, ...]]:
    """`best_many` as plain tuples, for the CLI, which would only take the rows apart again."""
    snapshot, boards, draws = blind._for(game), [], []
    for board, draw in positions:
        boards.append(str(board))
        draws.append(str(draw))

    def rows_of(part: slice) -> list[tuple[Any, ...]] | None:
        """A row for each position, or `None` if some position has none."""
        try:
            rows = snapshot.fetch(_BATCH, {"boards": boards[part], "draws": draws[part], "game": game})
        except InputError:
            return None
        return rows if len(rows) == len(boards[part]) else None

    if (rows := rows_of(slice(None)) if boards else []) is not None:
        return rows
    # SQL reports a cause but no row, so find the first bad position by halving.
    low, high = 0, len(boards)
    while high - low > 1:
        middle = (low + high) // 2
        low, high = (low, middle) if rows_of(slice(low, middle)) is None else (middle, high)
    try:
        blind.best(boards[low], draws[low], game)
    except InputError as error:
        raise PositionError(low, error.message) from error
    raise PositionError(low, "It is not a board and a draw.")

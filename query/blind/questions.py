"""Questions about the blind games."""

from collections.abc import Iterable, Sequence
from typing import Any

from letterbase.db.errors import InputError
from letterbase.db.messages import option
from letterbase.db.text import fold, quoted
from letterbase.query.blind.memory import GameCopy
from letterbase.query.blind.rows import (
    DealtDraw,
    Game,
    Move,
    Odds,
    PositionError,
    RankedSlot,
    ReviewedMove,
    Strategy,
)
from letterbase.query.defaults import LETTERS
from letterbase.query.snapshot import RowT, Subject, not_text_error

Draw = str | int

_STORED_MOVE = """
SELECT board, draw, best_slot, best_slots, wins, outcomes, win_probability
FROM blind_moves WHERE board = ? AND draw = ?
"""
_BATCH = """(
WITH positions AS MATERIALIZED (
    SELECT unnest(range(len($boards))) AS place,
        unnest($boards::VARCHAR[]) AS board, unnest($draws::VARCHAR[]) AS draw
), stored AS MATERIALIZED (
    SELECT place, moves.*
    FROM positions JOIN blind_moves moves
        ON moves.board = lower(positions.board) AND moves.draw = lower(positions.draw)
    WHERE $game = 'letters' AND $is_stored
), computed AS (
    SELECT place, moves.*
    FROM (FROM positions ANTI JOIN stored USING (place)) rest,
        blind_best(rest.board, rest.draw, $game{}) moves
)
FROM stored UNION ALL BY NAME FROM computed
) ORDER BY place"""
# How many positions of a batch cost SQL as much as one question does.
_POSITIONS_A_CALL = {LETTERS: 3000}


class Blind(Subject):
    """`kb.blind`. A malformed position raises `InputError`, and an unknown game `NotBuiltError`.

    In a game with skips, a skip is slot 0, and `skips_left` is by default all of them.
    """

    def games(self) -> list[Game]:
        return self._snapshot().rows(Game, "blind_games ORDER BY game")

    def game(self, name: str = LETTERS) -> Game:
        next_step = "`letterbase build` loads the built-in games, and `letterbase blind add` others."
        return self._snapshot().named(Game, "blind_games", name, next_step)

    def best(self, board: str, draw: Draw, game: str = LETTERS, *, skips_left: int | None = None) -> Move:
        """The best slot for a draw. A full board has none, and raises `InputError`."""
        board, draw = str(board), str(draw)
        if (copy := self._copy(GameCopy, game)) and (move := copy.best(board, draw, skips_left)):
            return move
        is_stored = game == LETTERS and skips_left is None
        if is_stored and (stored := self._snapshot().fetch(_STORED_MOVE, (fold(board), fold(draw)))):
            return Move(*stored[0])
        if moves := self._ask(Move, "blind_best(?, ?, ?{})", (board, draw), game, skips_left):
            return moves[0]
        raise InputError(f"The board {quoted(board)} is full, so there is no move to make.")

    def best_many(
        self, positions: Iterable[tuple[str, Draw]], game: str = LETTERS, *, skips_left: int | None = None
    ) -> list[Move]:
        """`best` for each `(board, draw)`, in order. Raises `PositionError`."""
        texts = [(str(board), str(draw)) for board, draw in positions]
        if copy := self._copy(GameCopy, game, 1 + len(texts) // _POSITIONS_A_CALL.get(game, 30)):
            moves = [move for text in texts if (move := copy.best(*text, skips_left))]
            if len(moves) == len(texts):
                return moves
            bad = next(index for index, text in enumerate(texts) if not copy.best(*text, skips_left))
        elif (found := self._batch(texts, game, skips_left)) is not None:
            return found
        else:
            bad = self._first_bad_position(texts, game, skips_left)
        try:
            self.best(*texts[bad], game, skips_left=skips_left)
        except InputError as error:
            raise PositionError(bad, error.message) from error
        raise PositionError(bad, "It is not a board and a draw.")

    def rank(
        self, board: str, draw: Draw, game: str = LETTERS, *, skips_left: int | None = None
    ) -> list[RankedSlot]:
        """Every empty slot, and a skip, best first. A lost board gives zeros, and a full board no rows."""
        copy = self._copy(GameCopy, game)
        if copy and type(board) is str and (ranking := copy.rank(board, str(draw), skips_left)) is not None:
            return ranking
        return self._ask(RankedSlot, "blind_rank(?, ?, ?{})", (board, str(draw)), game, skips_left)

    def odds(self, board: str | None = None, game: str = LETTERS, *, skips_left: int | None = None) -> Odds:
        """The chance that best play wins from `board`, by default the empty one."""
        copy = self._copy(GameCopy, game)
        board = (copy.game if copy else self.game(game)).empty_board if board is None else board
        if copy and type(board) is str and (odds := copy.odds(board, skips_left)):
            return odds
        return self._ask(Odds, "blind_odds(?, ?{})", (board,), game, skips_left)[0]

    def openings(self, game: str = LETTERS, *, skips_left: int | None = None) -> list[Move]:
        """The best slot for each first draw."""
        return self._ask(Move, "blind_first_moves(?{}) ORDER BY place", (), game, skips_left)

    def review(
        self, moves: str | Iterable[str | tuple[Draw, int]], game: str = LETTERS
    ) -> list[ReviewedMove]:
        """Grade a game, given as `"e:2 t:4"` or as `[("e", 2), ("t", 4)]`."""
        from letterbase.query.blind import reviews

        if not isinstance(moves, str):
            moves = " ".join(move if isinstance(move, str) else f"{move[0]}:{move[1]}" for move in moves)
        if (copy := self._copy(GameCopy, game)) and (rows := reviews.review(copy, moves)) is not None:
            return rows
        return self._ask(ReviewedMove, "blind_review(?, ?) ORDER BY move", (moves,), game)

    def deal(self, seed: str | int, game: str = LETTERS) -> list[DealtDraw]:
        """The draws that `seed` gives, the same on every machine and in every release.

        With skips there are more than a game needs. Pass over a draw whose tile is on the board.
        """
        from letterbase.query.blind.deals import deal

        if error := not_text_error([seed]):
            raise error
        return deal(self.game(game), str(seed))

    def compare(self, game: str = LETTERS, *, openings: Iterable[str] = ()) -> list[Strategy]:
        """The stored strategies, and each opening rule such as `a-e,f-j,k-p,q-u,v-z`, best first."""
        strategies = self._ask(Strategy, "blind_strategies WHERE game = ? ORDER BY strategy", (), game)
        for opening in openings:
            source = "(SELECT $1 AS strategy, * FROM blind_opening_odds($1, $2))"
            strategies += self._ask(Strategy, source, (opening,), game)
        return sorted(
            strategies,
            key=lambda row: (row.strategy != "best", -(row.expected_placed or row.win_probability)),
        )

    def _ask(
        self,
        row_type: type[RowT],
        source: str,
        texts: Sequence[Any],
        game: str,
        skips_left: int | None = None,
    ) -> list[RowT]:
        """`source` takes `texts` and then the game. Its `{}` is where the skips go."""
        snapshot = self._snapshot()
        self.game(game)
        return snapshot.rows(row_type, source.format(_skips_argument(skips_left)), (*texts, game))

    def _batch(self, texts: list[tuple[str, str]], game: str, skips_left: int | None) -> list[Move] | None:
        """A row for each position, or `None` if some position has none."""
        snapshot = self._snapshot()
        self.game(game)
        source = _BATCH.format(_skips_argument(skips_left))
        boards, draws = ([text[part] for text in texts] for part in (0, 1))
        parameters = {"boards": boards, "draws": draws, "game": game, "is_stored": not skips_left}
        try:
            moves = snapshot.rows(Move, source, parameters) if texts else []
        except InputError:
            return None
        return moves if len(moves) == len(texts) else None

    def _first_bad_position(self, texts: list[tuple[str, str]], game: str, skips_left: int | None) -> int:
        """SQL reports a cause but no row, so halve the batch."""
        low, high = 0, len(texts)
        while high - low > 1:
            middle = (low + high) // 2
            is_before = self._batch(texts[low:middle], game, skips_left) is None
            low, high = (low, middle) if is_before else (middle, high)
        return low


def _skips_argument(skips_left: int | None) -> str:
    if skips_left is None:
        return ""
    if not isinstance(skips_left, int) or not 0 <= skips_left < 2**31:
        raise InputError(f"{option('skips_left')} is a count of skips, not {quoted(str(skips_left))}.")
    return f", skips_left := {int(skips_left)}"

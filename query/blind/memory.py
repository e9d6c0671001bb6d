"""A blind game in memory. An answer is `None` where the question has a mistake, which SQL then names."""

from collections.abc import Sequence

from letterbase.query.blind.evaluators import BySharedGaps, ScoredSlot, evaluator_of, gaps_of
from letterbase.query.blind.notation import Cells, Notation
from letterbase.query.blind.rows import LETTERS, Move, Odds, RankedSlot, game_in
from letterbase.query.memory import Copy
from letterbase.query.snapshot import Snapshot

_EXACT_BELOW = 2.0**53
_GAP_ROWS = "SELECT game, count(*) FROM blind_gaps GROUP BY game"
_STATE_ROWS = """
SELECT game, count(*) * (1 + skips // 2) FROM blind_state_values JOIN blind_games USING (game)
GROUP BY game, skips
"""

# The board and the draw as they are shown, the cells, the moves that keep the board in order, and for the
# goal `placed` the sure score: the draws that are placed already.
_Turn = tuple[str, str, Cells, list[ScoredSlot], float | None]


class GameCopy(Copy):
    def __init__(self, snapshot: Snapshot, name: str) -> None:
        self.game = game_in(snapshot, name)
        self.notation = Notation(self.game)
        self._evaluator = evaluator_of(snapshot, self.game)
        # Both are indexed by the number of empty slots.
        self._outcomes = [self.game.outcomes(placed) for placed in range(self.game.slots, -1, -1)]
        self._exact_outcomes = [_exact(outcomes, outcomes) for outcomes in self._outcomes]
        self._letter_boards = None
        if name == LETTERS:
            from letterbase.query.blind.letter_boards import LetterBoards

            self._letter_boards = LetterBoards(snapshot)

    @classmethod
    def usual_name(cls, snapshot: Snapshot) -> str:
        return game_in(snapshot, None).game

    @classmethod
    def sizes(cls, snapshot: Snapshot) -> dict[str, int]:
        return dict(snapshot.fetch(_GAP_ROWS)) | dict(snapshot.fetch(_STATE_ROWS))

    @classmethod
    def sources(cls, snapshot: Snapshot, name: str) -> list[str]:
        tables = ["blind_games", "blind_gaps", "blind_state_values"]
        letter_boards = ["SELECT board, wins, outcomes FROM blind_states"] if name == LETTERS else []
        return [f"FROM {table} WHERE game = $name" for table in tables] + letter_boards

    def best(self, board: str, draw: str, skips_left: int | None) -> Move | None:
        if skips_left is None and self._letter_boards and (move := self._letter_boards.best(board, draw)):
            return move
        if not (turn := self._turn(board, draw, skips_left)) or 0 not in turn[2]:
            return None
        board, draw, cells, moves, sure_score = turn
        top, enough = top_score(moves)
        best = [move for move in moves if move[2] >= enough]
        wins = best[0][1] if best and sure_score is not None else top
        empty = cells.count(0) - 1
        outcomes = self._outcomes[empty]
        return Move(
            board,
            draw,
            best[0][0] if best else None,
            [move[0] for move in best],
            _exact(wins, outcomes),
            self._exact_outcomes[empty],
            wins / (outcomes or 1),
            None if sure_score is None else max(top / (outcomes or 1), sure_score),
        )

    def rank(self, board: str, draw: str, skips_left: int | None) -> Sequence[RankedSlot] | None:
        if skips_left is None and self._letter_boards and (ranking := self._letter_boards.rank(board, draw)):
            return ranking
        if not (turn := self._turn(board, draw, skips_left)):
            return None
        _, _, cells, moves, sure_score = turn
        if 0 not in cells:
            return []
        top, enough = top_score(moves)
        by_slot = {slot: (0.0, 0.0) for slot, cell in enumerate(cells, 1) if not cell}
        if self._skips(skips_left):
            by_slot[0] = (0.0, 0.0)
        for slot, wins, score in moves:
            tied = top if score >= enough else score
            by_slot[slot] = (tied, tied if sure_score is None else wins)
        empty = cells.count(0) - 1
        outcomes, exact_outcomes = self._outcomes[empty], self._exact_outcomes[empty]
        ranked = sorted(by_slot.items(), key=lambda item: (-item[1][0], item[0]))
        return [
            RankedSlot(
                rank,
                slot,
                wins / (outcomes or 1),
                score >= enough,
                _exact(wins, outcomes),
                exact_outcomes,
                None if sure_score is None else max(score / (outcomes or 1), sure_score),
            )
            for rank, (slot, (score, wins)) in enumerate(ranked, 1)
        ]

    def odds(self, board: str, skips_left: int | None) -> Odds | None:
        if not (read := self.notation.board(board)) or (skips := self._skips(skips_left)) is None:
            return None
        board, cells = read
        gaps, evaluator = gaps_of(self.game, cells), self._evaluator
        wins, score = evaluator.of_board(cells, gaps, skips) if gaps else (0.0, 0.0)
        outcomes = self._outcomes[empty := cells.count(0)]
        scale = outcomes or 1
        bound = min(evaluator.bound(gaps), scale) if gaps and type(evaluator) is BySharedGaps else wins
        return Odds(
            board,
            wins / scale,
            _exact(wins, outcomes),
            self._exact_outcomes[empty],
            score / scale if self.game.goal == "placed" else None,
            self.game.exact,
            bound / scale if self.game.goal == "win" else None,
        )

    def _turn(self, board: str, draw: str, skips_left: int | None) -> _Turn | None:
        if not (read := self.notation.board(board)) or (skips := self._skips(skips_left)) is None:
            return None
        board, cells = read
        if not (drawn := self.notation.draw(draw, cells)):
            return None
        gaps = gaps_of(self.game, cells)
        moves = self._evaluator.of_moves(cells, gaps, drawn[1], skips) if gaps and 0 in cells else []
        sure_score = None if self.game.goal == "win" else len(gaps) - 1.0 if gaps else 0.0
        return board, drawn[0], cells, moves, sure_score

    def _skips(self, skips_left: int | None) -> int | None:
        if skips_left is None:
            return self.game.skips
        return skips_left if type(skips_left) is int and 0 <= skips_left <= self.game.skips else None


def top_score(moves: list[ScoredSlot]) -> tuple[float, float]:
    """The highest score, and the lowest that ties with it, as in `_lb_tied`. Nothing ties with 0."""
    top = 0.0
    for _, _, score in moves:
        if score > top:
            top = score
    return top, top if 1e12 <= top < _EXACT_BELOW else top * 9.999999999999e-1 or float("inf")


def _exact(count: float | None, outcomes: float | None) -> int | None:
    return round(count) if outcomes and count is not None and count < _EXACT_BELOW else None

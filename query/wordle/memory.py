"""The stored trees of a game of Wordle, in the file and in memory."""

from letterbase.query.lexicons.rows import Lexicon
from letterbase.query.memory import Copy
from letterbase.query.snapshot import Snapshot
from letterbase.query.wordle.histories import likely_history
from letterbase.query.wordle.rows import NextGuess, wordle_game_in

_MOVES = (
    "SELECT history, guess, answers, total_guesses, mean_guesses, exact FROM wordle_moves WHERE game = $name"
)
_LEXICON = "lexicons WHERE lexicon IN (SELECT guesses FROM wordle_games WHERE game = $name)"


class TreeCopy(Copy):
    def __init__(self, snapshot: Snapshot, name: str) -> None:
        self.lexicon = next(iter(snapshot.rows(Lexicon, _LEXICON, {"name": name})), None)
        self.moves = {history: move for history, *move in snapshot.fetch(_MOVES, {"name": name})}

    @classmethod
    def usual_name(cls, snapshot: Snapshot) -> str:
        return wordle_game_in(snapshot, None).game

    @classmethod
    def sizes(cls, snapshot: Snapshot) -> dict[str, int]:
        return dict(snapshot.fetch("SELECT game, count(*) FROM wordle_moves GROUP BY game"))

    @classmethod
    def sources(cls, snapshot: Snapshot, name: str) -> list[str]:
        return [_MOVES, f"FROM {_LEXICON}"]


def stored_move(file: Snapshot, history: str, game: str) -> NextGuess | None:
    if copy := file.copy(TreeCopy, game):
        move = copy.moves.get(likely_history(history, copy.lexicon))
        return NextGuess(*move) if move else None
    source = "wordle_moves WHERE game = ? AND history = ?"
    return next(iter(file.rows(NextGuess, source, (game, likely_history(history, None)))), None)

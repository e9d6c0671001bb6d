"""Routes of the blind game. Every probability is the player's."""

from typing import Annotated, Any

from pydantic import Field

from letterbase.query import KnowledgeBase
from letterbase.query.blind.rows import (
    NOT_EXACT,
    DealtDraw,
    Game,
    Move,
    Odds,
    RankedSlot,
    ReviewedMove,
    Strategy,
)
from letterbase.query.defaults import LETTERS
from letterbase.server.parameters import Strict
from letterbase.server.routes import get, post
from letterbase.server.settings import MAX_ROWS

Text = Annotated[str, Field(max_length=2000)]
Board = Annotated[Text, Field(description="Like ___ux, or _,_,312,_,_ in a number game.")]
Draw = Annotated[Text, Field(description="The letter or number to place.")]
SkipsLeft = Annotated[int | None, Field(ge=0, description="In a game with skips. Default: all of them.")]


class Position(Strict):
    board: Text
    draw: Text | int


def _if_not_exact(arguments: dict[str, Any]) -> str | None:
    return None if arguments["kb"].blind.game(arguments["game"]).exact else NOT_EXACT


@get("/blind/best", from_memory=True, note=_if_not_exact)
def best(
    kb: KnowledgeBase, board: Board, draw: Draw, game: str = LETTERS, skips_left: SkipsLeft = None
) -> list[Move]:
    """The best slot for a draw."""
    return [kb.blind.best(board, draw, game, skips_left=skips_left)]


@get("/blind/rank", from_memory=True, note=_if_not_exact)
def rank(
    kb: KnowledgeBase, board: Board, draw: Draw, game: str = LETTERS, skips_left: SkipsLeft = None
) -> list[RankedSlot]:
    """Every empty slot, best first. A skip is slot 0."""
    return kb.blind.rank(board, draw, game, skips_left=skips_left)


@post("/blind/batch", queue="batch", from_memory=True, note=_if_not_exact)
def batch(
    kb: KnowledgeBase,
    positions: Annotated[list[Position], Field(max_length=MAX_ROWS)],
    game: str = LETTERS,
    skips_left: SkipsLeft = None,
) -> list[Move]:
    """The best slot for each position, in order."""
    return kb.blind.best_many(
        [(position.board, position.draw) for position in positions], game, skips_left=skips_left
    )


@get("/blind/odds", from_memory=True, note=_if_not_exact)
def odds(
    kb: KnowledgeBase, board: Text | None = None, game: str = LETTERS, skips_left: SkipsLeft = None
) -> list[Odds]:
    """The chance that best play wins from a board, by default the empty one.

    Where `exact` is false, the odds here and in the game's other answers are those of a strategy that you can
    play. Best play wins at least as often, and none beats `upper_bound`.
    """
    return [kb.blind.odds(board, game, skips_left=skips_left)]


@get("/blind/openings", note=_if_not_exact)
def openings(kb: KnowledgeBase, game: str = LETTERS, skips_left: SkipsLeft = None) -> list[Move]:
    """The best slot for each first draw."""
    return kb.blind.openings(game, skips_left=skips_left)


@get("/blind/review", from_memory=True, note=_if_not_exact)
def review(
    kb: KnowledgeBase, moves: Annotated[Text, Field(description="Like e:2,t:4,a:1.")], game: str = LETTERS
) -> list[ReviewedMove]:
    """Each move of a game: its luck, the cost of its choice, and the share of the best odds that it kept."""
    return kb.blind.review(moves, game)


@get("/blind/deal")
def deal(
    kb: KnowledgeBase,
    seed: Annotated[Text, Field(description="Any text, such as a date.")],
    game: str = LETTERS,
) -> list[DealtDraw]:
    """The draws that a seed gives, the same on every machine and in every release."""
    return kb.blind.deal(seed, game)


@get("/blind/compare", queue="batch", note=_if_not_exact)
def compare(
    kb: KnowledgeBase,
    opening: Annotated[
        list[Text] | None, Field(max_length=10, description="Your own, like a-e,f-j,k-p,q-u,v-z.")
    ] = None,
    game: str = LETTERS,
) -> list[Strategy]:
    """The exact odds of each strategy."""
    return kb.blind.compare(game, openings=opening or ())


@get("/blind/games")
def games(kb: KnowledgeBase) -> list[Game]:
    """The games in the file."""
    return kb.blind.games()

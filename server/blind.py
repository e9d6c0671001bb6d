"""Routes of the blind game. Every probability is the player's."""

from typing import Annotated

from fastapi import APIRouter, Query, Response
from pydantic import Field

from letterbase.query.blind.rows import Game, Move, Odds, RankedSlot, ReviewedMove, Strategy
from letterbase.query.defaults import LETTERS
from letterbase.server.answers import Page, Paged, Paging, Strict
from letterbase.server.backend import Served
from letterbase.server.settings import MAX_ROWS

router = APIRouter(prefix="/blind", tags=["blind"])

_TEXT = 2000
Text = Annotated[str, Field(max_length=_TEXT)]
Board = Annotated[str, Query(max_length=_TEXT, description="Like ___ux, or _,_,312,_,_ in a number game.")]
Draw = Annotated[str, Query(max_length=_TEXT, description="The letter or number to place.")]


class Position(Strict):
    board: Text
    draw: Text | int


class Batch(Strict):
    positions: list[Position] = Field(max_length=MAX_ROWS)
    game: str = LETTERS


@router.get("/best", response_model=Page[Move])
def best(served: Served, page: Paging, board: Board, draw: Draw, game: str = LETTERS) -> Response:
    """The best slot for a draw."""
    return page.of([served.kb.blind.best(board, draw, game)])


@router.get("/rank", response_model=Page[RankedSlot])
def rank(served: Served, page: Paging, board: Board, draw: Draw, game: str = LETTERS) -> Response:
    """Every empty slot, best first."""
    return page.of(served.kb.blind.rank(board, draw, game))


@router.post("/batch", response_model=Page[Move])
def batch(served: Served, body: Batch) -> Response:
    """The best slot for each position, in order."""
    return Paged(limit=0, offset=0).of(
        served.kb.blind.best_many([(position.board, position.draw) for position in body.positions], body.game)
    )


@router.get("/odds", response_model=Page[Odds])
def odds(served: Served, page: Paging, board: Text | None = None, game: str = LETTERS) -> Response:
    """The chance that best play wins from a board, by default the empty one."""
    return page.of([served.kb.blind.odds(board, game)])


@router.get("/openings", response_model=Page[Move])
def openings(served: Served, page: Paging, game: str = LETTERS) -> Response:
    """The best slot for each first draw."""
    return page.of(served.kb.blind.openings(game))


@router.get("/review", response_model=Page[ReviewedMove])
def review(
    served: Served,
    page: Paging,
    moves: Annotated[str, Query(max_length=_TEXT, description="Like e:2,t:4,a:1.")],
    game: str = LETTERS,
) -> Response:
    """Each move of a game, with its luck and the cost of its choice."""
    return page.of(served.kb.blind.review(moves, game))


@router.get("/compare", response_model=Page[Strategy])
def compare(
    served: Served,
    page: Paging,
    opening: Annotated[
        list[Text] | None, Query(max_length=10, description="Your own, like a-e,f-j,k-p,q-u,v-z.")
    ] = None,
    game: str = LETTERS,
) -> Response:
    """The exact odds of each strategy."""
    return page.of(served.kb.blind.compare(game, openings=opening or ()))


@router.get("/games", response_model=Page[Game])
def games(served: Served, page: Paging) -> Response:
    """The games in the file."""
    return page.of(served.kb.blind.games())

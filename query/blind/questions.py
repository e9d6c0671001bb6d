"""Questions about the blind games. Every probability is the player's, and a skip is slot 0."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Annotated, Any, TypeVar

from letterbase.db.errors import InputError, blaming
from letterbase.db.text import fold, not_text_error, quoted
from letterbase.query.answers import Noted, Rows
from letterbase.query.blind.batches import batch_by_sql, first_bad_position, skips_argument
from letterbase.query.blind.memory import GameCopy
from letterbase.query.blind.rows import (
    LETTERS,
    NOT_EXACT,
    DealtDraw,
    FirstMove,
    Game,
    Move,
    Odds,
    PositionError,
    RankedSlot,
    ReviewedMove,
    Score,
    SimulatedStrategy,
    SizeOdds,
    Strategy,
    game_in,
)
from letterbase.query.blind.rules import HOUSE_RULES, SIZES, Rules, solved_size
from letterbase.query.declarations import Subject, question
from letterbase.query.memory import ONLY_LOOKUPS
from letterbase.query.options import TEXT, TEXT_OR_NUMBER, TEXTS, Kind, Limit, Option, Seed, as_text_or_number
from letterbase.query.snapshot import RowT, Snapshot

MAX_GAMES = 100_000_000

_STORED_MOVE = """
SELECT board, draw, best_slot, best_slots, wins, outcomes, win_probability
FROM blind_moves WHERE board = ? AND draw = ?
"""
_FIRST_MOVES = """
(FROM blind_values WHERE game = $game AND (place - 1) % $step = 0) first_draws,
    blind_rank($board, draw, $game)
ORDER BY slot, place
"""
# How many positions of a batch cost SQL as much as one question does.
_POSITIONS_A_CALL = {LETTERS: 3000}

NotedT = TypeVar("NotedT", bound=Noted)


def _as_positions(positions: Any) -> list[tuple[str, str]]:
    pairs = (
        (each["board"], each["draw"]) if type(each) is dict and len(each) == 2 else each for each in positions
    )
    return [(TEXT.take(board), as_text_or_number(draw)) for board, draw in pairs]


def _as_moves(moves: Any) -> str:
    if isinstance(moves, str):
        return moves
    return " ".join(
        move if isinstance(move, str) else ":".join(map(as_text_or_number, move)) for move in moves
    )


_POSITION = {"type": "object", "properties": {"board": TEXT.schema, "draw": TEXT_OR_NUMBER.schema}}
_POSITIONS = Kind("a list of boards and draws", {"type": "array", "items": _POSITION}, _as_positions)
_BOARD = "Like ___ux, or _,_,312,_,_ in a number game."
_GAME = Option(
    "A stored game, such as twenty. Or give values, slots and house rules, to solve one on the spot.",
    "NAME",
    usual=LETTERS,
    described_by=Rules,
)

GameOrRules = Annotated[str | Rules | None, _GAME]
Board = Annotated[str, Option(_BOARD, is_argument=True)]
Draw = Annotated[str | int, Option("The letter or number to place.", is_argument=True)]
SkipsLeft = Annotated[
    int | None, Option("In a game with skips. Default: all of them.", "N", least=0, most=2**31 - 1)
]
Moves = Annotated[
    str | Iterable[str | tuple[str | int, int]],
    Option(
        "The moves in order, each DRAW:SLOT, like e:2 t:4 a:1. A skip is slot 0.",
        "MOVE",
        kind=TEXTS._replace(noun="moves like e:2", take=_as_moves),
        most=4000,
        is_argument=True,
        reads_stdin=True,
    ),
]
Sizes = str | int | Iterable[int]
Openings = Annotated[
    str | Iterable[str],
    Option("Your first move, as a range for each slot: a-e,f-j,k-p,q-u,v-z.", "RULE", alias="opening"),
]


@question("blind list", route="blind/games", hidden=("names", "weights", "bag", "skips", "goal", "solved_by"))
def games(file: Snapshot) -> Rows[Game]:
    """List the games in the file."""
    return file.rows(Game, "blind_games ORDER BY game")


@question(route="blind/game", also={"description": str}, from_memory=True)
def game(
    file: Snapshot, name: Annotated[str | Rules | None, replace(_GAME, alias="game", label="Game")] = None
) -> Game:
    """A game's row, and its rules in one line as `description`. Rules are checked, and not solved."""
    if not isinstance(name, Rules):
        return game_in(file, name)
    ONLY_LOOKUPS.before_slow_work()
    return name.as_game()


@question("blind best", example="___ux e", from_memory=True)
def best(
    file: Snapshot, board: Board, draw: Draw, game: GameOrRules = None, *, skips_left: SkipsLeft = None
) -> Move:
    """The best slot for a draw, and those that tie with it. A full board has none, and is an error."""
    if type(game) is Rules:
        file, game = _overlay(file, game), None
    draw = str(draw)
    # This is asked most, and saves a call where the copy is loaded.
    copy = file.at_hand.get((GameCopy, game)) or file.copy(GameCopy, game)
    if copy and (move := copy.best(board, draw, skips_left)):
        return move if copy.game.exact else move.noting([NOT_EXACT])
    rules = game_in(file, game)
    is_stored = rules.game == LETTERS and skips_left is None
    if is_stored and (stored := file.fetch(_STORED_MOVE, (fold(board), fold(draw)))):
        return Move(*stored[0])
    if moves := _of_position(file, Move, "blind_best", board, draw, rules.game, skips_left):
        return _noted(moves[0], rules)
    raise InputError(f"The board {quoted(board)} is full, so there is no move to make.", field="board")


@question(route="blind/batch", methods=("POST",), queue="batch", from_memory=True)
def batch(
    file: Snapshot,
    positions: Annotated[
        Iterable[tuple[str, str | int]], Option("Each a board and a draw.", kind=_POSITIONS)
    ],
    game: GameOrRules = None,
    *,
    skips_left: SkipsLeft = None,
) -> Rows[Move]:
    """The best slot for each position, in order. In Python a bad one raises `PositionError`."""
    texts: list[Any] = list(positions)
    file, rules = _solved(file, game)
    game = rules.game
    if copy := file.copy(GameCopy, game, 1 + len(texts) // _POSITIONS_A_CALL.get(game, 30)):
        moves = [move for board, draw in texts if (move := copy.best(board, draw, skips_left))]
        if len(moves) == len(texts):
            return _noted(Rows(Move, moves), rules)
        bad = next(
            index for index, (board, draw) in enumerate(texts) if not copy.best(board, draw, skips_left)
        )
    elif (found := batch_by_sql(file, texts, game, skips_left)) is not None:
        return _noted(found, rules)
    else:
        bad = first_bad_position(file, texts, game, skips_left)
    try:
        best(file, texts[bad][0], texts[bad][1], game, skips_left=skips_left)
    except InputError as error:
        raise PositionError(bad, error.message) from error
    raise PositionError(bad, "It is not a board and a draw.")


@question("blind rank", example="___ux e", from_memory=True)
def rank(
    file: Snapshot, board: Board, draw: Draw, game: GameOrRules = None, *, skips_left: SkipsLeft = None
) -> Rows[RankedSlot]:
    """Rank the empty slots for a draw, best first. A skip is slot 0."""
    if type(game) is Rules:
        file, game = _overlay(file, game), None
    draw, copy = str(draw), file.copy(GameCopy, game)
    rules = copy.game if copy else game_in(file, game)
    ranking: Sequence[RankedSlot] | None
    if not copy or (ranking := copy.rank(board, draw, skips_left)) is None:
        ranking = _of_position(file, RankedSlot, "blind_rank", board, draw, rules.game, skips_left)
    notes = [] if rules.exact else [NOT_EXACT]
    if not ranking or not ranking[0].best:
        notes.append("Every slot loses." if ranking else "The board is full.")
    return Rows(RankedSlot, ranking, notes)


@question("blind odds", example="--game twenty", from_memory=True)
def odds(
    file: Snapshot,
    board: Annotated[str | None, Option(f"{_BOARD} Default: the empty board.", is_argument=True)] = None,
    game: GameOrRules = None,
    *,
    skips_left: SkipsLeft = None,
) -> Odds:
    """The chance that best play wins from a board.

    Where `exact` is false, the odds here and in the game's other answers are those of a strategy that you can
    play. Best play wins at least as often, and none beats `upper_bound`.
    """
    if type(game) is Rules:
        file, game = _overlay(file, game), None
    copy = file.copy(GameCopy, game)
    rules = copy.game if copy else game_in(file, game)
    board = rules.empty_board if board is None else board
    if not copy or not (found := copy.odds(board, skips_left)):
        with blaming(_skips_or("board", rules, skips_left)):
            [found] = file.rows(Odds, f"blind_odds(?, ?{skips_argument(skips_left)})", (board, rules.game))
    return _noted(found, rules)


@question("blind openings", hidden=("board",))
def openings(file: Snapshot, game: GameOrRules = None, *, skips_left: SkipsLeft = None) -> Rows[Move]:
    """The best slot for each first draw."""
    file, rules = _solved(file, game)
    with blaming("skips_left"):
        return _noted(
            file.rows(Move, f"blind_first_moves(?{skips_argument(skips_left)}) ORDER BY place", [rules.game]),
            rules,
        )


@question()
def first_moves(
    file: Snapshot,
    game: GameOrRules = None,
    *,
    step: Annotated[int, Option("Take only every Nth value.", "N", least=1)] = 1,
) -> Rows[FirstMove]:
    """The odds of each first draw in each slot, by slot."""
    file, rules = _solved(file, game)
    parameters = {"game": rules.game, "board": rules.empty_board, "step": step}
    return _noted(file.rows(FirstMove, _FIRST_MOVES, parameters), rules)


@question("blind review", example="e:2 t:5 a:1", hidden=("best_slot",), from_memory=True)
def review(file: Snapshot, moves: Moves, game: GameOrRules = None) -> Rows[ReviewedMove]:
    """Grade a game: how much of each change in the odds was luck, and how much the choice."""
    from letterbase.query.blind import reviews

    file, rules = _solved(file, game)
    copy = file.copy(GameCopy, rules.game)
    if not copy or (rows := reviews.review(copy, str(moves))) is None:
        with blaming("moves"):
            rows = file.rows(ReviewedMove, "blind_review(?, ?) ORDER BY move", (moves, rules.game))
    return _noted(Rows(ReviewedMove, rows), rules)


@question("blind deal", example="--seed 2027-01-01")
def deal(
    file: Snapshot,
    seed: Annotated[str | int, Option("Any number or text, such as a date.")],
    game: GameOrRules = None,
) -> Rows[DealtDraw]:
    """The draws that a seed gives, the same on every machine and in every release.

    With skips there are more than a game needs. Pass over a draw whose tile is on the board.
    """
    from letterbase.query.blind import deals

    if error := not_text_error([seed]):
        raise error.about("seed")
    return Rows(DealtDraw, deals.deal(Blind.game(file, game), str(seed)))


@question("blind compare", example="--opening a-c,d-i,j-q,r-w,x-z --simulate 100000 --seed 1", queue="batch")
def compare(file: Snapshot, game: GameOrRules = None, *, openings: Openings = ()) -> Rows[Strategy]:
    """The exact odds of best play, of rules of thumb, and of your own openings, best first."""
    file, rules = _solved(file, game)
    strategies = file.rows(Strategy, "blind_strategies WHERE game = ? ORDER BY strategy", [rules.game])
    for opening in openings:
        with blaming("openings"):
            source = "(SELECT $1 AS strategy, * FROM blind_opening_odds($1, $2))"
            strategies += file.rows(Strategy, source, (opening, rules.game))
    strategies.sort(key=lambda row: (row.strategy != "best", -(row.expected_placed or row.win_probability)))
    return _noted(strategies, rules)


@question("blind compare", switch="games", route="blind/simulate", queue="batch")
def simulate(
    file: Snapshot,
    games: Annotated[
        int,
        Option(
            "Also play N games of each, for a 95% interval.", "N", least=1, most=MAX_GAMES, alias="simulate"
        ),
    ],
    *,
    game: GameOrRules = None,
    openings: Openings = (),
    seed: Seed = None,
) -> Rows[SimulatedStrategy]:
    """Compare the strategies, and check each one's exact odds by playing it."""
    from letterbase.query.blind.simulation import played

    file, rules = _solved(file, game)
    strategies = compare(file, rules.game, openings=openings)
    return _noted(Rows(SimulatedStrategy, played(file, rules, strategies, games, seed)), rules)


@question("blind sweep", queue="search")
def sweep(
    file: Snapshot,
    /,
    value_count: Annotated[Sizes, Option("How many values: 26, 10-100, or 5,10,20.", "SIZES", kind=SIZES)],
    slots: Annotated[Sizes, Option("How many slots: 5, 2-8, or 5,10,20.", "SIZES", kind=SIZES)],
    **house_rules: Annotated[Any, HOUSE_RULES],
) -> Rows[SizeOdds]:
    """The odds of best play for each number of values and of slots. A note names the sizes that have none."""
    from letterbase.query.blind.sweeps import odds_by_size

    return odds_by_size(SIZES.take(value_count), SIZES.take(slots), house_rules)


@question()
def score(
    file: Snapshot, strategy: Callable[..., int], game: GameOrRules = None, *, limit: Limit = 20
) -> Score:
    """The exact odds of your own strategy, and the `limit` positions where it loses most against best play.

    `strategy("___ux", "e")` returns a slot, from 1, or 0 to skip. If it has a parameter `skips_left`, it is
    given that too. It is asked once about each position that it reaches, unless every move there loses.
    """
    from letterbase.query.blind import scoring

    scoring.check_size(Blind.game(file, game))
    return scoring.score(strategy, *_solved(file, game), limit)


class Blind(Subject):
    """`kb.blind`."""

    games = games
    game = game
    best = best
    best_many = batch
    rank = rank
    odds = odds
    openings = openings
    first_moves = first_moves
    review = review
    deal = deal
    compare = compare
    simulate = simulate
    sweep = sweep
    score = score


def _solved(file: Snapshot, game: str | Rules | None) -> tuple[Snapshot, Game]:
    """The snapshot to ask about a game, and the game's row there."""
    if type(game) is Rules:
        file, game = _overlay(file, game), None
    return file, game_in(file, game)


def _overlay(file: Snapshot, rules: Rules) -> Snapshot:
    """The file as if these rules were its only game, which so needs no name."""
    overlay: Snapshot = file.solved.get(rules, partial(_solve, file, rules))
    return overlay


def _solve(file: Snapshot, rules: Rules) -> tuple[Snapshot, int]:
    # Bad rules are refused before numpy is imported.
    game = rules.as_game()
    from letterbase.query.blind.solving import solved_over

    return solved_over(file, game), solved_size(game)


def _noted(answer: NotedT, game: Game) -> NotedT:
    return answer if game.exact else answer.noting([NOT_EXACT])


def _of_position(
    file: Snapshot, row_type: type[RowT], macro: str, board: str, draw: str, game: str, skips_left: int | None
) -> list[RowT]:
    try:
        return file.rows(row_type, f"{macro}(?, ?, ?{skips_argument(skips_left)})", (board, draw, game))
    except InputError as error:
        # This raises if the fault is not the draw's.
        odds(file, board, game, skips_left=skips_left)
        raise error.about("draw") from None


def _skips_or(field: str, game: Game, skips_left: int | None) -> str:
    return "skips_left" if (skips_left or 0) > game.skips else field

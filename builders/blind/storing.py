"""Adding and removing blind games, and the games of the default build."""

from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Annotated, Any

from letterbase.builders.draft import Draft, drafting
from letterbase.db.errors import InputError
from letterbase.db.location import PathArgument, ready_path
from letterbase.db.messages import Progress, log_notices
from letterbase.db.text import check_name, quoted
from letterbase.query.answers import Rows
from letterbase.query.blind.rows import GAME_TABLES, LETTERS, QUINTILE_OPENING, Game, game_in
from letterbase.query.blind.rules import HOUSE_RULES, Rules, Slots, Values
from letterbase.query.declarations import write
from letterbase.query.options import Option, Replace

if TYPE_CHECKING:
    from letterbase.db.connection import Connection

BUILT_IN_GAMES = {
    LETTERS: Rules("a-z", 5),
    "twenty": Rules("1-1000", 20),
    "twenty-repeats": Rules("1-1000", 20, repeats="allow"),
    "longest": Rules("a-z", 5, goal="placed"),
}

# Only the default build gives its runs a revision.
_IS_USERS = """
FROM blind_games WHERE game = $1 AND (
    SELECT arg_max(parameters, build) NOT LIKE '{"revision"%'
    FROM builds WHERE builder = 'game' AND target = $1
)
"""
_ADD_QUINTILES = """
INSERT INTO blind_strategies BY NAME
SELECT $1 AS game, 'quintiles' AS strategy, * FROM blind_opening_odds($2, $1)
"""


@dataclass(frozen=True, slots=True)
class _AddedGame:
    game: str
    value_count: int
    slots: int
    repeats: str
    win_probability: float
    expected_placed: float | None = None
    exact: bool = True
    upper_bound: float | None = None


def _with_its_odds(game: Game, arguments: Mapping[str, Any]) -> Rows[_AddedGame]:
    from letterbase.query import KnowledgeBase

    with KnowledgeBase(arguments["path"]) as kb:
        odds = kb.blind.odds(game=game.game)
    facts = asdict(game) | asdict(odds)
    return Rows(
        _AddedGame, [_AddedGame(*map(facts.__getitem__, _AddedGame.__dataclass_fields__))], odds.notes
    )


@write("blind add", example="ten --values 1-100 --slots 10", rows=_with_its_odds)
def add_game(
    name: Annotated[str, Option("The new game's name.", is_argument=True)],
    values: Values,
    slots: Slots,
    *,
    replace: Replace = False,
    path: PathArgument = None,
    progress: Progress = log_notices,
    **house_rules: Annotated[Any, HOUSE_RULES],
) -> Game:
    """Solve another game and store it. Its house rules combine freely."""
    check_name(name, "game")
    rules = Rules(values, slots, **house_rules)
    rules.as_game(name)
    with drafting(ready_path(path), progress) as draft:
        if not is_users_game(draft.connection, name):
            check_name(name, "game", BUILT_IN_GAMES)
        draft.claim_name("blind_games", "game", name, replace)
        with draft.run("game", name, rules.parameters()):
            return load_game(draft, name, rules)


@write("blind remove", example="ten", done="Removed {name}.")
def remove_game(
    name: Annotated[str, Option("The game.", is_argument=True)],
    *,
    path: PathArgument = None,
    progress: Progress = log_notices,
) -> None:
    """Remove a game."""
    if name == LETTERS:
        raise InputError(
            f"The game {quoted(name)} cannot be removed. For a file without it, build a new one."
        )
    with drafting(ready_path(path), progress, create=False) as draft:
        game_in(draft.snapshot(), name)
        draft.delete(GAME_TABLES, game=name)


def is_users_game(connection: "Connection", name: str) -> bool:
    """A game that a user added stays theirs, even if a later release builds one in under its name."""
    return connection.execute(f"SELECT EXISTS ({_IS_USERS})", [name]).fetchall() == [(True,)]


def load_game(draft: Draft, name: str, rules: Rules) -> Game:
    from letterbase.query.blind import solving

    draft.delete(GAME_TABLES, game=name)
    draft.insert("blind_games", **asdict(game := rules.as_game(name)))
    draft.delete(["binomials"])
    for rows in (solving.binomials(), *solving.solution(game)):
        draft.load(*rows)
    if name == LETTERS:
        draft.execute(_ADD_QUINTILES, [name, QUINTILE_OPENING])
        draft.delete(["blind_states", "blind_moves"])
        for rows in solving.boards_and_moves(game):
            draft.load(*rows)
    return game

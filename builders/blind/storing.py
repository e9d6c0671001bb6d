"""Adding and removing blind games, and the games of the default build."""

import inspect
from typing import Any

from letterbase.builders.blind.rules import Rules
from letterbase.builders.blind.tables import GAME_TABLES, load_solution
from letterbase.builders.draft import Draft, drafting
from letterbase.builders.progress import Progress, log_notices
from letterbase.db.connection import Connection
from letterbase.db.errors import InputError
from letterbase.db.location import PathArgument
from letterbase.db.text import check_name, quoted
from letterbase.query.blind.questions import Blind
from letterbase.query.blind.rows import Game
from letterbase.query.defaults import LETTERS
from letterbase.query.first_use import ready_path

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


def add_game(
    name: str,
    values: str,
    slots: int,
    *,
    replace: bool = False,
    path: PathArgument = None,
    progress: Progress = log_notices,
    **house_rules: Any,
) -> Game:
    """Solve a game and store it. `values` is like `1-1000`, `a-z` or `A,2-10,J,Q,K`.

    The house rules are the other fields of `Rules`, such as `repeats="allow"` or `weights=[1, 2, 1]`.
    """
    check_name(name, "game")
    rules = Rules(values, slots, **house_rules)
    rules.as_game(name)
    with drafting(ready_path(path), progress) as draft:
        if not is_users_game(draft.connection, name):
            check_name(name, "game", BUILT_IN_GAMES)
        draft.claim_name("blind_games", "game", name, replace)
        with draft.run("game", name, rules.parameters()):
            return load_game(draft, name, rules)


def _with_house_rules(signature: inspect.Signature) -> inspect.Signature:
    *own, _ = signature.parameters.values()
    rules = [
        rule.replace(kind=rule.KEYWORD_ONLY)
        for rule in inspect.signature(Rules).parameters.values()
        if rule.name not in signature.parameters
    ]
    return signature.replace(parameters=own + rules)


vars(add_game)["__signature__"] = _with_house_rules(inspect.signature(add_game))


def remove_game(name: str, *, path: PathArgument = None, progress: Progress = log_notices) -> None:
    if name == LETTERS:
        raise InputError(f"The game {quoted(name)} is the default of every query, and cannot be removed.")
    with drafting(ready_path(path), progress, create=False) as draft:
        Blind(draft.snapshot).game(name)
        draft.delete(GAME_TABLES, game=name)


def is_users_game(connection: Connection, name: str) -> bool:
    """A game that a user added stays theirs, even if a later release builds one in under its name."""
    return connection.execute(f"SELECT EXISTS ({_IS_USERS})", [name]).fetchall() == [(True,)]


def load_game(draft: Draft, name: str, rules: Rules) -> Game:
    draft.delete(GAME_TABLES, game=name)
    game = rules.store(draft, name)
    load_solution(draft, game)
    return game

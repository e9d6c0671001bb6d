"""Building blind games: a gap table for each, and every board and move of the letter game."""

import math
from dataclasses import asdict, dataclass

import numpy as np

from letterbase.builders.blind import gaps
from letterbase.builders.blind.boards import solve_boards
from letterbase.builders.blind.rules import read_game_values
from letterbase.builders.draft import Draft, drafting
from letterbase.builders.progress import Progress, log_notices
from letterbase.db.errors import InputError, LimitError
from letterbase.db.location import PathArgument
from letterbase.db.text import check_name, quoted
from letterbase.query.blind.questions import Blind
from letterbase.query.blind.rows import Game
from letterbase.query.defaults import LETTERS
from letterbase.query.first_use import ready_path

MAX_SLOTS = 60
MAX_VALUES = 50_000
MAX_VALUES_TIMES_SLOTS = 250_000
QUINTILE_OPENING = "a-e,f-j,k-p,q-u,v-z"

_GAME_TABLES = ("blind_games", "blind_gaps", "blind_strategies")


@dataclass(frozen=True)
class Rules:
    """A game as a user describes it."""

    values: str
    slots: int
    repeats: str = "redraw"


BUILT_IN_GAMES = {LETTERS: Rules("a-z", 5), "twenty": Rules("1-1000", 20)}


def add_game(
    name: str,
    values: str,
    slots: int,
    *,
    repeats: str = "redraw",
    replace: bool = False,
    path: PathArgument = None,
    progress: Progress = log_notices,
) -> Game:
    """Solve a game and store it. `values` is like `1-1000` or `a-z`; `repeats` is `redraw` or `lose`."""
    check_name(name, "game", BUILT_IN_GAMES)
    rules = Rules(values, slots, repeats)
    _checked_game(name, rules)
    with drafting(ready_path(path), progress) as draft:
        draft.claim_name("blind_games", "game", name, replace)
        with draft.run("game", name, asdict(rules)):
            return load_game(draft, name, rules)


def remove_game(name: str, *, path: PathArgument = None, progress: Progress = log_notices) -> None:
    if name == LETTERS:
        raise InputError(f"The game {quoted(name)} is the default of every query, and cannot be removed.")
    with drafting(ready_path(path), progress, create=False) as draft:
        Blind(draft.snapshot).game(name)
        draft.delete(_GAME_TABLES, game=name)


def load_game(draft: Draft, name: str, rules: Rules) -> Game:
    game = _checked_game(name, rules)
    draft.delete(_GAME_TABLES, game=name)
    draft.insert("blind_games", **asdict(game))
    _load_binomials(draft)
    wins = gaps.best_play_wins(game.value_count, game.slots)
    slots, value_count = np.indices(wins.shape).reshape(2, -1)
    sizes = {"value_count": value_count, "slots": slots, "wins": wins.ravel()}
    draft.load("blind_gaps", sizes, "? AS game, *", [name])
    _load_strategies(draft, game, float(wins[-1, -1]))
    if name == LETTERS:
        _load_boards(draft, game)
    return game


def _checked_game(name: str, rules: Rules) -> Game:
    values = read_game_values(rules.values)
    if rules.repeats not in ("redraw", "lose"):
        raise InputError(f"Repeats are redraw or lose, not {quoted(rules.repeats)}.")
    if not 1 <= rules.slots <= values.count:
        raise InputError(
            f"A game of {values.count:,} values has 1 to {values.count:,} slots, not {rules.slots:,}."
        )
    if (
        rules.slots > MAX_SLOTS
        or values.count * rules.slots > MAX_VALUES_TIMES_SLOTS
        or values.count > MAX_VALUES
    ):
        raise LimitError(
            f"{values.count:,} values with {rules.slots:,} slots is past the limit: {MAX_SLOTS} slots, "
            f"{MAX_VALUES:,} values, and {MAX_VALUES_TIMES_SLOTS:,} for values times slots."
        )
    empty_board = ("" if values.alphabet else ",").join("_" * rules.slots)
    return Game(name, values.alphabet, values.first, values.count, rules.slots, rules.repeats, empty_board)


def _load_binomials(draft: Draft) -> None:
    n, k = np.tril_indices(MAX_SLOTS + 1)
    draft.delete(["binomials"])
    draft.load("binomials", {"n": n, "k": k, "ways": gaps.binomial_table(MAX_SLOTS)[n, k]})


def _load_strategies(draft: Draft, game: Game, best_wins: float) -> None:
    distinct_draws = math.perm(game.value_count, game.slots)
    outcomes = distinct_draws if game.repeats == "redraw" else game.value_count**game.slots
    wins = {
        "best": best_wins,
        "even": float(gaps.even_spacing_wins(game.value_count, game.slots)[-1, -1]),
        "random": float(gaps.random_slot_probability(game.slots) * distinct_draws),
    }
    draft.load(
        "blind_strategies",
        {"strategy": np.array(list(wins), dtype=object), "won": np.array(list(wins.values()))},
        """$game AS game, strategy, _lb_exact(if(strategy = 'random', NULL, won)) AS wins,
        _lb_exact($outcomes) AS outcomes, won / $outcomes AS win_probability""",
        {"game": game.game, "outcomes": float(outcomes)},
    )
    if game.game == LETTERS:
        draft.execute(
            "INSERT INTO blind_strategies BY NAME "
            "SELECT $1 AS game, 'quintiles' AS strategy, * FROM blind_opening_odds($2, $1)",
            [game.game, QUINTILE_OPENING],
        )


def _load_boards(draft: Draft, game: Game) -> None:
    table = solve_boards(game.value_count, game.slots)
    symbols = np.array(["_", *map(game.value, range(game.value_count))])
    boards = symbols[table.cells].view(f"U{game.slots}").ravel().astype(object)
    outcomes = np.array(
        [math.perm(game.value_count - placed, game.slots - placed) for placed in range(game.slots + 1)]
    )
    draft.delete(["blind_states", "blind_moves"])
    states = {
        "board": boards,
        "placed": table.placed,
        "wins": table.wins,
        "outcomes": outcomes[table.placed],
        "reach_probability": table.reach_probability,
    }
    draft.load("blind_states", states, "*, wins / outcomes AS win_probability")

    # Sorted by board and draw, a lookup skips all but one row group and needs no index.
    board, draw = np.nonzero(table.can_draw)
    moves = {
        "board": boards[board],
        "place": draw.astype(np.int32) + 1,
        "bits": table.best_slot_bits[table.can_draw],
        "wins": table.move_wins[table.can_draw],
        "outcomes": outcomes[table.placed[board] + 1],
    }
    slots_of_bits = [
        [slot + 1 for slot in range(game.slots) if bits >> slot & 1] for bits in range(1 << game.slots)
    ]
    draft.load(
        "blind_moves",
        moves,
        f"""board, {symbols[1:].tolist()}[place] AS draw, {slots_of_bits}[bits + 1] AS best_slots,
        best_slots[1] AS best_slot, wins, outcomes, wins / outcomes AS win_probability""",
    )

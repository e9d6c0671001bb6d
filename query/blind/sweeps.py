"""The odds of best play over a grid of sizes. One table of gaps has those of every smaller game too."""

from collections.abc import Iterator, Mapping
from itertools import groupby, product
from typing import Any

from letterbase.db.errors import InputError, LimitError
from letterbase.db.text import counted
from letterbase.query.answers import Rows
from letterbase.query.blind.rows import Game, SizeOdds
from letterbase.query.blind.rules import MAX_SIZES, MAX_VALUES_TIMES_SLOTS, Rules, solved_size
from letterbase.query.blind.solving import house_game, wins_and_bounds
from letterbase.solvers.blind.states import SCORE, WINS, solve_states

MAX_STATES_IN_ALL = 50_000_000

_SOME_NOT_EXACT = (
    "Where exact is false, the game is too large to solve exactly. Best play wins between win_probability "
    "and upper_bound."
)

# The number of values, and of slots.
_Size = tuple[int, int]


def odds_by_size(value_counts: list[int], slots: list[int], house_rules: Mapping[str, Any]) -> Rows[SizeOdds]:
    if (sizes := len(value_counts) * len(slots)) > MAX_SIZES:
        raise _too_large(f"{sizes:,} sizes", MAX_SIZES)
    games: list[Game] = []
    refused: dict[_Size, InputError] = {}
    states = 0
    for size in product(value_counts, slots):
        try:
            games.append(game := Rules(f"1-{size[0]}", size[1], **house_rules).as_game())
        except InputError as error:
            refused[size] = error
            continue
        states += solved_size(game) * (game.solved_by == "states")
        if states > MAX_STATES_IN_ALL:
            raise _too_large(f"{states:,} states by {counted(size[0], 'value')}", MAX_STATES_IN_ALL)
    if not games:
        raise next(iter(refused.values()))
    rows = [*_by_gaps([game for game in games if game.solved_by == "gaps"])]
    rows += [_by_states(game) for game in games if game.solved_by == "states"]
    rows.sort(key=lambda row: (row.value_count, row.slots))
    notes = list(_notes_on(refused))
    if not all(row.exact for row in rows):
        notes.append(_SOME_NOT_EXACT)
    return Rows(SizeOdds, rows, notes)


def _by_gaps(games: list[Game]) -> Iterator[SizeOdds]:
    if not games:
        return
    values, slots = max(game.value_count for game in games), max(game.slots for game in games)
    if values * slots > MAX_VALUES_TIMES_SLOTS:
        raise _too_large(f"{values:,} values times {slots} slots", MAX_VALUES_TIMES_SLOTS)
    tables = wins_and_bounds(values, slots, exact=games[0].exact)
    for game in games:
        won, bound = (float(each[game.slots, game.value_count]) / (game.outcomes(0) or 1) for each in tables)
        yield SizeOdds(game.value_count, game.slots, won, game.exact, upper_bound=min(bound, 1.0))


def _by_states(game: Game) -> SizeOdds:
    best = solve_states(house_game(game), only_best=True)[1]["best"] / (game.outcomes(0) or 1)
    won, score = float(best[WINS]), float(best[SCORE])
    placed, bound = (score, None) if game.goal == "placed" else (None, won)
    return SizeOdds(game.value_count, game.slots, won, True, placed, bound)


def _too_large(amount: str, limit: int) -> LimitError:
    problem = f"This sweep comes to {amount}, past the limit of {limit:,}. Take fewer or smaller sizes."
    return LimitError(problem, field="value_count")


def _notes_on(refused: Mapping[_Size, InputError]) -> Iterator[str]:
    """For each kind of refusal: all the sizes, and why the first has no row."""
    for kind, cause in ((InputError, "making no game"), (LimitError, "being past a limit")):
        if sizes := [size for size, error in refused.items() if type(error) is kind]:
            by_slots = groupby(sorted(sizes, key=lambda size: size[1]), lambda size: size[1])
            named = "; ".join(
                f"{counted(slots, 'slot')} with {_as_ranges([size[0] for size in group])} values"
                for slots, group in by_slots
            )
            example = refused[sizes[0]].message.template
            yield f"Left out {counted(len(sizes), 'size')} for {cause}: {named}. For example: {example}"


def _as_ranges(numbers: list[int]) -> str:
    """`[1, 2, 3, 7]` is `1-3,7`."""
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda at: at[1] - at[0]))
    return ",".join(f"{run[0]}-{run[-1]}" if len(run) > 1 else str(run[0]) for run in runs)

"""The rules of a blind game: reading, checking, naming and storing them."""

import math
import re
from bisect import bisect
from collections.abc import Iterable, Iterator
from dataclasses import asdict, dataclass, replace
from functools import cache, partial
from itertools import islice
from typing import Annotated, Any, Literal, final

from letterbase.db.errors import InputError, LimitError, blaming
from letterbase.db.messages import option
from letterbase.db.text import counted
from letterbase.query.blind.rows import Game
from letterbase.query.blind.values import GameValues, read_game_values, read_weights
from letterbase.query.options import TEXT, TEXT_OR_NUMBER, Option, as_whole_number, options_of

MAX_SLOTS = 60
MAX_VALUES = 50_000
MAX_VALUES_TIMES_SLOTS = 250_000
MAX_SKIPS = 20
MAX_STATES = 20_000_000
MAX_SIZES = 10_000


def _as_list_text(given: Any) -> str:
    """One item past the limit is enough to be refused."""
    return given if isinstance(given, str) else ",".join(map(str, islice(given, MAX_VALUES + 1)))


def _as_sizes(given: Any) -> list[int]:
    """Read `5`, `2-8`, `5,10,20-30`, a number or several."""
    several = (
        _sizes_in(given) if isinstance(given, str) else given if isinstance(given, Iterable) else [given]
    )
    sizes = list(map(as_whole_number, islice(several, MAX_SIZES + 1)))
    if len(sizes) > MAX_SIZES:
        raise LimitError(f"That is more than the limit of {MAX_SIZES:,} sizes.")
    if not 0 < min(sizes) <= max(sizes) < 10**15:
        raise ValueError
    return sorted(set(sizes))


def _sizes_in(text: str) -> Iterator[int]:
    for piece in text.split(","):
        ends = list(map(int, re.split("[-–]", piece, maxsplit=1)))
        if ends[-1] < ends[0]:
            raise ValueError
        yield from range(ends[0], ends[-1] + 1)


SIZES = TEXT_OR_NUMBER._replace(noun="sizes from 1, like 5, 2-8 or 5,10,20", take=_as_sizes)
_LIST = TEXT._replace(noun="a text or a list", take=_as_list_text)
_options_of = cache(options_of)

Values = Annotated[
    str,
    Option(
        "Like 1-1000, -5-5 or a-z, or letters or names in their order: A,2-10,J,Q,K.", "RANGE", kind=_LIST
    ),
]
Slots = Annotated[int, Option("How many slots the board has.", "N", least=1)]


@final
@dataclass(frozen=True)
class Rules:
    """A game as a user describes it. Any question takes one as its `game`, and solves it on the spot.

    The fields are also options of every question, of `sweep` and of `add_game`, in every front end.
    """

    values: Values
    slots: Slots
    repeats: Annotated[
        Literal["redraw", "lose", "allow"],
        Option(
            "Whether a placed value never comes again, or does and fits nowhere, or may sit by its equal."
        ),
    ] = "redraw"
    weights: Annotated[
        str | None,
        Option("How likely each value is, like 1,2,3,2,1. Default: all alike.", "LIST", kind=_LIST),
    ] = None
    bag: Annotated[bool, Option("The weights count tiles, and a placed tile is not put back.")] = False
    skips: Annotated[
        int, Option("How many draws may be put back unplaced.", "N", least=0, most=MAX_SKIPS)
    ] = 0
    goal: Annotated[
        Literal["win", "placed"], Option("To fill the board, or to place as many draws as you can.")
    ] = "win"

    def __post_init__(self) -> None:
        for name, each in _options_of(Rules).items():
            vars(self)[name] = each.read(vars(self)[name])

    def as_game(self, name: str = "") -> Game:
        """The game's row, by default named for its size. Raises `InputError` for bad or too large rules."""
        with blaming("values"):
            values = read_game_values(self.values)
        with blaming("weights"):
            weights = self._checked_weights(values)
        with blaming("slots"):
            self._check_size(values.count, weights)
            solved_by = self._method(values.count, weights)
        game = Game(
            game=name,
            alphabet=values.alphabet,
            first_value=values.first,
            value_count=values.count,
            slots=self.slots,
            repeats=self.repeats,
            empty_board=("" if values.alphabet else ",").join("_" * self.slots),
            names=values.names,
            weights=weights,
            bag=self.bag,
            skips=self.skips,
            goal=self.goal,
            house_rules=self._in_words(weights),
            solved_by=solved_by,
            exact=solved_by == "states" or self.repeats != "allow",
        )
        return game if name else replace(game, game=game.size)

    def parameters(self) -> dict[str, Any]:
        """For `builds`. A rule that is not in use is left out, so that a new one outdates no stored game."""
        always = ("values", "slots", "repeats")
        return {
            name: value
            for name, value in asdict(self).items()
            if name in always or value != getattr(Rules, name)
        }

    def _in_words(self, weights: list[int] | None) -> str | None:
        in_use = {
            "a repeat loses": self.repeats == "lose",
            "equal neighbours": self.repeats == "allow",
            f"a bag of {counted(sum(weights or ()), 'tile')}" if self.bag else "weighted draws": bool(
                weights
            ),
            counted(self.skips, "skip"): self.skips > 0,
            "each placed draw scores": self.goal == "placed",
        }
        return ", ".join(rule for rule, is_used in in_use.items() if is_used) or None

    def _checked_weights(self, values: GameValues) -> list[int] | None:
        """`None` where all values are equally likely at every draw."""
        if self.weights is None:
            if self.bag:
                raise InputError(f"A bag needs {option('weights')}: how many tiles of each value it holds.")
            return None
        weights = read_weights(str(self.weights), whole=self.bag)
        if len(weights) != values.count:
            raise InputError(
                f"The game has {counted(values.count, 'value')} but {counted(len(weights), 'weight')}. "
                "Give each value one, in their order."
            )
        return weights if self.bag or len(set(weights)) > 1 else None

    def _check_size(self, count: int, weights: list[int] | None) -> None:
        if self.repeats != "allow" and self.slots > count:
            raise InputError(
                f"A game of {count:,} values has 1 to {count:,} slots, not {self.slots:,}, "
                f"unless you add {option('repeats', 'allow')}."
            )
        if self.bag and (tiles := sum(weights or ())) < self.slots:
            raise InputError(f"A bag of {counted(tiles, 'tile')} cannot fill {self.slots:,} slots.")
        if self.slots > MAX_SLOTS or count * self.slots > MAX_VALUES_TIMES_SLOTS or count > MAX_VALUES:
            raise LimitError(
                f"{count:,} values with {self.slots:,} slots is past the limit: {MAX_SLOTS} slots, "
                f"{MAX_VALUES:,} values, and {MAX_VALUES_TIMES_SLOTS:,} for values times slots."
            )

    def _method(self, count: int, weights: list[int] | None) -> str:
        """Gaps where they are independent, else states; and where those are too many, gaps for bounds."""
        suits_gaps = weights is None and not self.skips and self.goal == "win"
        if suits_gaps and self.repeats != "allow":
            return "gaps"
        if self._states(count) <= MAX_STATES:
            return "states"
        if suits_gaps:
            return "gaps"
        raise LimitError(
            f"These rules give {self._states(count):,} states, past the limit of {MAX_STATES:,}. "
            f"The nearest game that fits has {', or '.join(self._nearest_games(count))}."
        )

    def _states(self, count: int) -> int:
        """The unfinished in-order boards, for each number of skips left. A small bag rules some out."""
        return (self.skips + 1) * sum(boards_by_draws(count, self.slots, self.repeats)[:-1])

    def _nearest_games(self, count: int) -> list[str]:
        """The largest games that fit, with fewer slots, values or skips."""
        fewest_values = 2 if self.repeats == "allow" else self.slots
        fewer_values = range(fewest_values, count)
        too_many = bisect(fewer_values, MAX_STATES, key=self._states)
        smaller = (
            ((count, replace(self, slots=slots)) for slots in range(self.slots - 1, 0, -1)),
            ((values, self) for values in reversed(fewer_values[:too_many])),
            ((count, replace(self, skips=skips)) for skips in range(self.skips - 1, -1, -1)),
        )
        fitting = (
            next(((values, rules) for values, rules in games if rules._states(values) <= MAX_STATES), None)
            for games in smaller
        )
        return [
            f"{counted(values, 'value')} and {counted(rules.slots, 'slot')}"
            + (f" with {counted(rules.skips, 'skip')}" if self.skips else "")
            for values, rules in filter(None, fitting)
        ]


# `**house_rules: Annotated[Any, HOUSE_RULES]` stands for the fields of `Rules` but the values and slots.
HOUSE_RULES = partial(Rules, "1-1", 1)


def boards_by_draws(value_count: int, slots: int, repeats: str) -> list[int]:
    """How many in-order boards have no draw placed, one, and so on."""
    equals = repeats == "allow"
    return [
        math.comb(slots, placed) * math.comb(value_count + (placed - 1) * equals, placed)
        for placed in range(slots + 1)
    ]


def solved_size(game: Game) -> int:
    """How many states or gaps its solution has."""
    if game.solved_by == "gaps":
        return (game.value_count + 1) * (game.slots + 1)
    return (game.skips + 1) * sum(boards_by_draws(game.value_count, game.slots, game.repeats)[:-1])

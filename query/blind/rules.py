"""The rules of a blind game: reading, checking, naming and storing them."""

import math
from dataclasses import asdict, dataclass, replace
from typing import Annotated, Any, Literal

from letterbase.db.errors import InputError, LimitError
from letterbase.db.messages import option
from letterbase.db.text import counted
from letterbase.query.blind.rows import Game
from letterbase.query.blind.values import GameValues, read_game_values, read_weights
from letterbase.query.options import TEXT, Option, options_of

MAX_SLOTS = 60
MAX_VALUES = 50_000
MAX_VALUES_TIMES_SLOTS = 250_000
MAX_SKIPS = 20
MAX_STATES = 20_000_000

_LIST = TEXT._replace(
    noun="a text or a list", take=lambda given: given if isinstance(given, str) else ",".join(map(str, given))
)

Values = Annotated[
    str,
    Option(
        "Like 1-1000, -5-5 or a-z, or letters or names in their order: A,2-10,J,Q,K.", "RANGE", kind=_LIST
    ),
]
Slots = Annotated[int, Option("How many slots the board has.", "N", least=1)]


@dataclass(frozen=True)
class Rules:
    """A game as a user describes it. The fields are the options of `add_game` and of its command."""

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
        for name, each in options_of(Rules).items():
            vars(self)[name] = each.read(vars(self)[name])

    def as_game(self, name: str) -> Game:
        """The game's row. Raises `InputError` for rules that make no sense, or are past a limit."""
        values = read_game_values(self.values)
        weights = self._checked_weights(values)
        self._check_size(values.count, weights)
        solved_by = self._method(values.count, weights)
        return Game(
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
        equals = self.repeats == "allow"
        return (self.skips + 1) * sum(
            math.comb(self.slots, placed) * math.comb(count + (placed - 1) * equals, placed)
            for placed in range(self.slots)
        )

    def _nearest_games(self, count: int) -> list[str]:
        """The largest games that fit, with fewer slots, values or skips."""
        fewest_values = 2 if self.repeats == "allow" else self.slots
        smaller = (
            ((count, replace(self, slots=slots)) for slots in range(self.slots - 1, 0, -1)),
            ((values, self) for values in range(count - 1, fewest_values - 1, -1)),
            ((count, replace(self, skips=skips)) for skips in range(self.skips - 1, -1, -1)),
        )
        fitting = (
            next(((values, rules) for values, rules in games if rules._states(values) <= MAX_STATES), None)
            for games in smaller
        )
        return [
            f"{counted(values, 'value')} and {counted(rules.slots, 'slot')}"
            + f" with {counted(rules.skips, 'skip')}" * bool(self.skips)
            for values, rules in filter(None, fitting)
        ]

"""The best play in a position of Wordle, by branch and bound.

A plan's `total` is the sum, over the answers, of the guesses that it takes to find each. Guessing these
four in turn takes 1 + 2 + 3 + 4. It is better to spend a guess on telling them apart:

>>> game = Game(answers=["bat", "cat", "hat", "mat"], others=["cab", "chm"])
>>> plan, proved = Search(game).best(game.start(guesses_left=6), steps=10_000)
>>> plan.guess, plan.total, plan.worst, proved
('chm', 8, 2, True)

A *floor* is a total that no plan can beat, and the *ceiling* is the total to beat. A guess is dropped as soon
as the floors of its parts reach the ceiling, so the search finds ever better floors, the cheapest first:

1. n answers take 2n - 1 at least: one may be hit at once, and the rest with the second guess.
2. So a guess that makes p parts takes 3n - p at least, or one less if it may be the answer. A *scan* counts
   the parts of every guess at once, and gives a position the floor of the guess with the most.
3. A scan also says something of similar positions: see `_Scanned`.
4. What is still in the running is solved, part by part.

Work is counted in steps, of about a microsecond, so that a search stops at the same point on every run.
"""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import NamedTuple

import numpy as np

from letterbase.solvers.wordle.clues import MOST_TO_COMPARE, most_parts, splits
from letterbase.solvers.wordle.positions import Answers, Demand, Game, Position

# The total of a position in which no plan finds every answer in time.
LOST = 1 << 40
# When the steps do not last for a proof, the search tries only so many guesses in each position.
_WIDTHS = (2, 4, 8, 16)
# Up to so many answers, one of them is often the best guess, which saves a scan.
_FEW = 10
# What is remembered is forgotten when there is so much of it, which bounds the memory.
_MOST_REMEMBERED = 300_000


class Plan(NamedTuple):
    """A guess, and the plan after each clue but the winning one. `exact`: no plan has a lower total."""

    guess: str
    answers: int
    total: int
    exact: bool
    after: dict[int, "Plan"]

    @property
    def worst(self) -> int:
        return 1 + max((plan.worst for plan in self.after.values()), default=0)


class Outcome(NamedTuple):
    """The best plan found, if any, and whether it is proved that there is no better one, or none at all."""

    plan: Plan | None
    proved: bool


class _OutOfSteps(Exception):
    pass


class _Scanned:
    """The parts that were scanned while trying the guesses of one position.

    Thousands of poor guesses leave nearly the same large part. If no guess splits a scanned part in more than
    p, then none splits another in more than p plus the answers that it has besides. That spares most scans.
    """

    def __init__(self, answers: Answers) -> None:
        self._rows = {answer: row for row, answer in enumerate(answers)}
        self._members = np.zeros((len(answers), 16), dtype=np.uint8)
        self._most_parts = np.zeros(16, dtype=np.int32)
        self.count = 0

    def add(self, part: Answers, most_parts: int) -> None:
        if self.count == len(self._most_parts):
            self._members = np.pad(self._members, [(0, 0), (0, self.count)])
            self._most_parts = np.pad(self._most_parts, (0, self.count))
        self._members[[self._rows[answer] for answer in part], self.count] = 1
        self._most_parts[self.count] = most_parts
        self.count += 1

    def most_parts(self, part: Answers) -> int:
        rows = [self._rows[answer] for answer in part]
        shared = self._members[rows, : self.count].sum(axis=0, dtype=np.int32)
        return len(part) + int((self._most_parts[: self.count] - shared).min(initial=0))


class Search:
    """Remembers what it has found, so later questions about the same game take fewer steps."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self.steps = 0
        self._last_step: float = 0
        self._width: int | None = None
        self._plans: dict[Position, Plan] = {}
        self._floors: dict[Position, int] = {}
        self._scans: dict[tuple[Answers, frozenset[Demand]], int] = {}

    def best(self, position: Position, steps: int) -> Outcome:
        """The best plan that about so many steps find."""
        if (outcome := self.prove(position, steps * 3 // 4)).proved:
            return outcome
        plan = self._good(position, steps // 4)
        return Outcome(plan, plan is not None and plan.exact)

    def prove(self, position: Position, steps: int) -> Outcome:
        """The best plan if so many steps prove it, and otherwise none."""
        try:
            return Outcome(self._attempt(position, None, steps), True)
        except _OutOfSteps:
            return Outcome(None, False)

    def best_with(
        self,
        position: Position,
        guess: str,
        steps: int,
        progress: Callable[[int], None] = lambda answers: None,
    ) -> Outcome:
        """The best plan that begins with `guess`. `progress` is told how many answers are done."""
        last_step, done = self.steps + steps, 0
        parts = self.game.after(position, guess)
        after: dict[int, Plan | None] = {}
        # Each part has its share of the steps, the smallest first. Those that need more then share the rest.
        to_do = sorted(parts, key=lambda clue: len(parts[clue].answers))
        for _ in range(2):
            waiting, unproved = sum(len(parts[clue].answers) for clue in to_do), []
            for clue in to_do:
                count = len(parts[clue].answers)
                after[clue], proved = self.best(parts[clue], (last_step - self.steps) * count // waiting)
                waiting -= count
                if not proved:
                    unproved.append(clue)
                elif after[clue] is None:
                    return Outcome(None, True)
                else:
                    progress(done := done + count)
            to_do = unproved if self.steps < last_step else []
        plans = {clue: plan for clue, plan in after.items() if plan}
        if len(plans) < len(parts):
            return Outcome(None, False)
        return Outcome(_plan(guess, position, plans, False), all(plan.exact for plan in plans.values()))

    def good_guesses(self, position: Position, count: int) -> list[str]:
        """The most promising guesses, in the order of their totals in the narrowest search."""

        def total(guess: str) -> int:
            plan, _ = self.best_with(position, guess, steps=0)
            return plan.total if plan else LOST

        self._last_step = math.inf
        guesses = self._candidates(position, LOST, count)
        return sorted((self.game.words[guess] for guess, _ in guesses), key=total)

    def _good(self, position: Position, steps: int) -> Plan | None:
        """A plan from ever wider searches. The first, of one guess in each position, is always finished."""
        last_step = self.steps + steps
        plan = self._attempt(position, 1, math.inf)
        with suppress(_OutOfSteps):
            for width in _WIDTHS:
                plan = self._attempt(position, width, last_step - self.steps)
        return self._plans.get(position, plan)

    def _attempt(self, position: Position, width: int | None, steps: float) -> Plan | None:
        self._width, self._last_step = width, self.steps + steps
        proved = self._floors
        if width:
            # What a narrow search cannot beat, a wider one may.
            self._floors = {}
        try:
            return self._solve(position, LOST)
        finally:
            self._floors = proved

    def _solve(self, position: Position, ceiling: int) -> Plan | None:
        """The best plan, if its total is below the ceiling."""
        best = self._known_plan(position)
        if best and best.exact:
            return best if best.total < ceiling else None
        if best and best.total < ceiling:
            ceiling = best.total
        else:
            best = None
        if self._floor(position) < ceiling:
            scanned = _Scanned(position.answers)
            for guess, floor in self._candidates(position, ceiling, self._width):
                if floor < ceiling and (plan := self._try(position, guess, ceiling, scanned)):
                    best = self._plans[position] = plan
                    ceiling = plan.total
            self._floors[position] = ceiling
        if best and not self._width:
            # An older plan may have become the best before its parts were known to be.
            best = self._plans[position] = _proved(best)
        return best

    def _known_plan(self, position: Position) -> Plan | None:
        if position not in self._plans and (plan := self._obvious_plan(position)):
            self._plans[position] = plan
        return self._plans.get(position)

    def _obvious_plan(self, position: Position) -> Plan | None:
        """Guessing an answer that tells all the others apart, or all but two. No guess does better."""
        answers, count = position.answers, len(position.answers)
        if count > _FEW:
            return None
        self._spend(5 + count * 2)
        rows = np.array(answers)
        clues = self.game.table[rows, rows[:, None]]
        parts = [len(set(row)) for row in clues.tolist()]
        alike = count - max(parts)
        if alike > 1 or position.guesses_left < min(count, 2) + alike:
            return None
        row = parts.index(max(parts))
        after = {clue: self._in_turn(part) for clue, part in self.game.parts(answers, clues[row]).items()}
        return _plan(self.game.words[answers[row]], position, after, True)

    def _in_turn(self, answers: Answers) -> Plan:
        """The plan for one answer or two."""
        first, *rest = answers
        after = {int(self.game.table[second, first]): self._in_turn((second,)) for second in rest}
        return Plan(self.game.words[first], len(answers), 2 * len(answers) - 1, True, after)

    def _candidates(self, position: Position, ceiling: int, width: int | None) -> Iterator[tuple[int, int]]:
        """The guesses whose floors are below the ceiling, the most promising first, each with its floor."""
        answers, guesses_left, demands = position
        count, guesses = len(answers), self.game.allowed(demands)
        self._spend(2 * _steps_to_scan(count, len(guesses)))
        split = splits(self.game.clues(answers, demands))
        most = int(split.parts.max())
        floors = 3 * count - split.parts
        floors[guesses.searchsorted(answers)] -= 1
        # Many parts matter most when the answers are few, and even ones when they are many.
        promise = floors * count + 4 * split.pairs
        # No guess splits the largest part in more than any splits the whole.
        floors += (split.worst - most).clip(0)
        in_time = split.worst <= min(count - 1, _most_answers(most, guesses_left - 1))
        kept = np.flatnonzero((floors < ceiling) & in_time)
        kept = kept[np.argsort(promise[kept], kind="stable")[:width]]
        return zip(guesses[kept].tolist(), floors[kept].tolist(), strict=True)

    def _try(self, position: Position, guess: int, ceiling: int, scanned: _Scanned) -> Plan | None:
        """The best plan that begins with the guess, if its total is below the ceiling."""
        self._spend(10 + len(position.answers) // 2)
        word = self.game.words[guess]
        parts = self.game.parts(position.answers, self.game.table[:, guess].take(position.answers))
        largest_first = sorted(parts, key=lambda clue: -len(parts[clue]))
        floors = {clue: 2 * len(part) - 1 for clue, part in parts.items()}
        slack = ceiling - len(position.answers) - sum(floors.values())
        # The floor of one answer or two is already their total.
        after = {
            clue: self.game.follow(position, word, clue, parts[clue])
            for clue in largest_first
            if len(parts[clue]) > 2
        }

        for better_floor in (self._floor_by_likeness, self._floor_by_scan):
            for clue, part in after.items():
                gain = better_floor(part, position.demands, scanned) - floors[clue]
                if gain > 0:
                    floors[clue] += gain
                    slack -= gain
                if slack <= 0 or floors[clue] >= LOST:
                    return None

        # Small parts are quick to solve, and each leaves less slack to the next.
        plans: dict[int, Plan] = {}
        for clue in reversed(largest_first):
            part = self.game.follow(position, word, clue, parts[clue])
            plan = self._solve(part, LOST if ceiling == LOST else floors[clue] + slack)
            if plan is None:
                return None
            plans[clue] = plan
            slack -= plan.total - floors[clue]
        return _plan(word, position, plans, False)

    def _floor(self, position: Position) -> int:
        count = len(position.answers)
        return self._floors.get(position) or _floor_of(count, count, position.guesses_left)

    def _floor_by_likeness(self, part: Position, demands: frozenset[Demand], scanned: _Scanned) -> int:
        count = len(part.answers)
        most = self._scans.get((part.answers, demands))
        if most is None and count > _FEW and scanned.count:
            self._spend(10 + count * scanned.count // 2000)
            most = scanned.most_parts(part.answers)
        return max(self._floor(part), _floor_of(count, most or count, part.guesses_left))

    def _floor_by_scan(self, part: Position, demands: frozenset[Demand], scanned: _Scanned) -> int:
        """Scans the guesses allowed before the part's clue, so that the result holds for other parts too."""
        answers, key = part.answers, (part.answers, demands)
        if key not in self._scans:
            plan = self._known_plan(part)
            if plan and plan.exact:
                return plan.total
            self._spend(_steps_to_scan(len(answers), len(self.game.allowed(demands))))
            self._scans[key] = most_parts(self.game.clues(answers, demands))
            scanned.add(answers, self._scans[key])
        return _floor_of(len(answers), self._scans[key], part.guesses_left)

    def _spend(self, steps: int) -> None:
        if self.steps + steps > self._last_step:
            raise _OutOfSteps
        self.steps += steps
        if len(self._plans) + len(self._floors) + len(self._scans) > _MOST_REMEMBERED:
            for remembered in (self._plans, self._floors, self._scans):
                remembered.clear()


def _plan(guess: str, position: Position, after: dict[int, Plan], exact: bool) -> Plan:
    count = len(position.answers)
    return Plan(guess, count, count + sum(plan.total for plan in after.values()), exact, after)


def _proved(plan: Plan) -> Plan:
    if plan.exact:
        return plan
    return plan._replace(exact=True, after={clue: _proved(part) for clue, part in plan.after.items()})


def _floor_of(answers: int, most_parts: int, guesses_left: int) -> int:
    """The floor of so many answers, if no guess splits them in more than `most_parts`."""
    return 3 * answers - most_parts - 1 if answers <= _most_answers(most_parts, guesses_left) else LOST


def _most_answers(most_parts: int, guesses_left: int) -> int:
    """How many answers so many guesses could find. The last guess splits nothing: it must be right."""
    return int(most_parts ** min(guesses_left - 1, 32)) if guesses_left > 0 else 0


def _steps_to_scan(answers: int, guesses: int) -> int:
    return 20 + 3 * answers + answers * guesses * (10 + min(answers, MOST_TO_COMPARE)) // 30_000

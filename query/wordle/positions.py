"""A position of Wordle, solved on the spot."""

from collections.abc import Sequence
from functools import cached_property
from itertools import combinations, compress

import numpy as np

from letterbase.db.errors import InputError
from letterbase.db.messages import option
from letterbase.db.text import counted, examples
from letterbase.query.answers import Rows
from letterbase.query.snapshot import Snapshot
from letterbase.query.wordle.histories import Turn, history_of
from letterbase.query.wordle.rows import NextGuess, RankedGuess, WordleGame, check_table_size
from letterbase.solvers.arrays import Array
from letterbase.solvers.wordle.clues import clue_table, losses, qualities
from letterbase.solvers.wordle.positions import Game, Position
from letterbase.solvers.wordle.search import Plan, Search

_WORDS = "SELECT word, is_answer, suggested FROM wordle_words WHERE game = ? ORDER BY zipf DESC, word"


class Words:
    """The words of a game, the commonest first."""

    def __init__(self, file: Snapshot, game: WordleGame) -> None:
        self.game = game
        words, self.is_answer, self.is_suggested = file.arrays(_WORDS, [game.game])
        self.all: list[str] = words.tolist()

    def where(self, chosen: Array) -> list[str]:
        return list(compress(self.all, chosen.tolist()))

    def fitting(self, turns: Sequence[Turn]) -> Array:
        """Which words give all of these clues. If none does, the error names the fewest clues that clash."""
        if not turns:
            return np.ones(len(self.all), dtype=bool)
        fits = clue_table([turn.guess for turn in turns], self.all) == [turn.number for turn in turns]
        if fits.all(axis=1).any():
            return np.asarray(fits.all(axis=1))
        # Words that fit the same clues count once.
        fits = np.unique(fits, axis=0)
        sizes = [*range(1, min(len(turns), 4)), len(turns)]
        choices = (list(chosen) for size in sizes for chosen in combinations(range(len(turns)), size))
        clash = next(chosen for chosen in choices if not fits[:, chosen].all(axis=1).any())
        named = " and ".join(history_of([turns[place]]) for place in clash)
        problem = f"No word of the game fits {named}{' together' if clash[1:] else ''}. Check the colours."
        raise InputError(problem, field="history")


class Situation:
    """What some turns leave. Its `answers` are the game's, or if none fits, the other words that do."""

    def __init__(self, words: Words, turns: Sequence[Turn]) -> None:
        self.words, self.turns = words, turns
        self.guesses_left = words.game.max_guesses - len(turns)
        fits = words.fitting(turns)
        self.has_answers = bool((fits & words.is_answer).any())
        self.can_be_named = bool((fits & words.is_suggested).any())
        if self.can_be_named:
            fits &= words.is_answer if self.has_answers else words.is_suggested
        self._fits = fits
        self.answers = words.where(fits)

    @property
    def notes(self) -> list[str]:
        if self.has_answers:
            return []
        if not self.can_be_named:
            return ["No answer of the game fits these clues, nor any guess but words that may offend."]
        fitting = f"{counted(len(self.answers), 'other word')}: {examples(self.answers, 8)}"
        return [f"No answer of the game fits these clues. They leave {fitting}."]

    @property
    def steps_taken(self) -> int:
        """A position that was only looked up has no search, and setting one up is slow."""
        return self._search.steps if "_search" in vars(self) else 0

    def best(self, steps: int) -> NextGuess:
        """Where no play is sure to win in time, the guess that is best without the limit."""
        plan, proved = self._search.best(self._position(self.guesses_left), steps)
        notes = self.notes
        if plan is None:
            left = "1 guess" if self.guesses_left == 1 else f"{self.guesses_left} guesses"
            verdict = "No play is" if proved else "No play was found that is"
            notes.append(f"{verdict} sure to win with {left} left, so the figures count on past the limit.")
            # Only an answer can win with the last guess.
            guess = self.answers[0] if self.guesses_left == 1 else None
            plan, proved = self.without_limit(guess, steps), False
        elif not proved:
            notes.append(f"This guess is not proved the best. More {option('steps')} may settle it.")
        return NextGuess(plan.guess, plan.answers, plan.total, plan.total / plan.answers, proved).noting(
            notes
        )

    def after_guessing(self, guess: str, steps: int) -> tuple[float, bool, bool]:
        """The mean guesses if this one is next, whether that is proved, and whether a win stays sure."""
        plan, proved = self._search.best_with(self._position(self.guesses_left), guess, steps)
        if plan is None:
            return self.without_limit(guess, steps).total / len(self.answers), False, False
        return plan.total / plan.answers, proved, True

    def without_limit(self, guess: str | None, steps: int) -> Plan:
        """Best play, from this guess on if one is given, with as many guesses as it needs."""
        position = self._position(len(self.answers) + 1)
        outcome = (
            self._search.best_with(position, guess, steps) if guess else self._search.best(position, steps)
        )
        assert outcome.plan, "Guessing the answers in turn finds them all."
        return outcome.plan

    def ranking(self, by: str) -> Rows[RankedGuess]:
        game, start = self._search.game, self._position(self.guesses_left)
        allowed = game.allowed(start.demands)
        found = qualities(game.clues(start.answers, start.demands))
        guesses, possible = np.array(game.words)[allowed], allowed < len(self.answers)
        order = np.lexsort([guesses, -found["bits"], ~possible, losses(found, by)])
        columns = (column[order].tolist() for column in (guesses, *found.values(), possible))
        return Rows(RankedGuess, map(RankedGuess, *columns), self.notes)

    @cached_property
    def _search(self) -> Search:
        rules = self.words.game
        check_table_size(rules.guess_count, len(self.answers), "history")
        return Search(Game(self.answers, self.words.where(self.words.is_suggested & ~self._fits), rules.hard))

    def _position(self, guesses_left: int) -> Position:
        return self._search.game.start(guesses_left, [(turn.guess, turn.number) for turn in self.turns])

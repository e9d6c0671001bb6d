"""Splitting each move of a game of Wordle into choice and luck."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from letterbase.db.errors import blaming
from letterbase.query.answers import Rows
from letterbase.query.snapshot import Snapshot
from letterbase.query.wordle.histories import Turn, history_of
from letterbase.query.wordle.memory import stored_move
from letterbase.query.wordle.positions import Situation, Words
from letterbase.query.wordle.rows import ReviewedGuess, WordleGame, WordleOpener


class _Outlook(NamedTuple):
    """Before a turn: the mean guesses to come with the best guess, and with the one that was made."""

    answers: int
    best_guess: str | None
    best: float
    chosen: float
    exact: bool
    is_sure: bool = True


_WON = _Outlook(1, None, 0, 0, True)


def review(file: Snapshot, game: WordleGame, turns: Sequence[Turn], steps: int) -> Rows[ReviewedGuess]:
    with blaming("guesses"):
        end = Situation(Words(file, game), turns)
        outlooks = list(_last_outlook_first(file, end, steps))[::-1]
    notes = [] if end.has_answers else ["No answer of the game fits every clue, so other words stand in."]
    rows = []
    for move, (turn, before, after) in enumerate(zip(turns, outlooks, outlooks[1:], strict=False), 1):
        luck, choice = before.chosen - 1 - after.best, before.best - before.chosen
        exact = before.exact and after.exact
        rows.append(
            ReviewedGuess(move, *turn, before.answers, after.answers, before.best_guess, luck, choice, exact)
        )
        if not before.is_sure:
            notes.append(f"No play was found that is sure to win in time with move {move}.")
    return Rows(ReviewedGuess, rows, notes)


def _last_outlook_first(file: Snapshot, end: Situation, steps: int) -> Iterator[_Outlook]:
    """A move takes two searches, and all the moves share the steps of two. Late ones need the fewest."""
    yield _WON if end.turns[-1].wins else _outlook(file, end, None, steps)
    steps_left = 2 * steps - end.steps_taken
    for played, turn in reversed(list(enumerate(end.turns))):
        here = Situation(end.words, end.turns[:played])
        yield _outlook(file, here, turn.guess, max(steps_left, 0) // 2)
        steps_left -= here.steps_taken


def _outlook(file: Snapshot, here: Situation, guess: str | None, steps: int) -> _Outlook:
    game = here.words.game.game
    best = stored_move(file, history_of(here.turns), game) or here.best(steps)
    named = best.guess if here.can_be_named else None
    least, best_guesses = best.mean_guesses, [best.guess]
    if here.guesses_left == 1:
        # Each answer is as likely to win now. The mean stays that of best play, as in the move before.
        least, best_guesses = here.without_limit(None, steps).total / best.answers, here.answers
    if guess is None or guess in best_guesses:
        return _Outlook(best.answers, guess or named, least, least, best.exact)
    chosen, exact, is_sure = _stored_opener(file, here, guess) or here.after_guessing(guess, steps)
    if not is_sure:
        # Its mean ignores the limit, and so may look better than that of a guess that keeps to it.
        chosen = max(chosen, least)
    elif chosen <= least:
        named = guess
    return _Outlook(best.answers, named, min(least, chosen), chosen, best.exact and exact, is_sure)


def _stored_opener(file: Snapshot, here: Situation, guess: str) -> tuple[float, bool, bool] | None:
    source = "wordle_openers WHERE game = ? AND opener = ?"
    for opener in [] if here.turns else file.rows(WordleOpener, source, (here.words.game.game, guess)):
        if opener.mean_guesses:
            return opener.mean_guesses, opener.exact, True
    return None

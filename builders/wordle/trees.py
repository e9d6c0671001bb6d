"""Solving a game of Wordle for its openers, and storing their trees."""

from collections.abc import Iterator
from dataclasses import asdict

import numpy as np

from letterbase.builders.draft import Draft
from letterbase.db.messages import option
from letterbase.db.text import quoted
from letterbase.query.answers import Rows
from letterbase.query.wordle.histories import Turn, history_of
from letterbase.query.wordle.positions import Words
from letterbase.query.wordle.rows import WordleGame, WordleOpener
from letterbase.solvers.wordle.positions import Game, Position
from letterbase.solvers.wordle.search import Outcome, Plan, Search

# With no opener given, so many promising ones are compared.
_CANDIDATES = 6
# Enough to find and prove the best of all openers in a game of a few hundred answers.
_STEPS_FOR_A_PROOF = 500_000
_BAR_WIDTH = 20


def load_trees(draft: Draft, game: WordleGame) -> Rows[WordleOpener]:
    words = Words(draft.snapshot(), game)
    others = words.where(words.is_suggested & ~words.is_answer)
    search = Search(Game(words.where(words.is_answer), others, game.hard))
    start = search.game.start(game.max_guesses)
    draft.progress("Comparing openers")
    best_of_all = search.prove(start, min(game.steps, _STEPS_FOR_A_PROOF))
    outcomes: dict[str, Outcome] = {}
    for opener in game.openers or _good_openers(search, start, best_of_all):
        # Openers of our own choice share one budget, and the first that wins is enough.
        steps = game.steps if game.openers else game.steps - search.steps
        outcomes[opener] = _solve(draft, search, start, opener, steps)
        if outcomes[opener].plan and not game.openers:
            break

    plans = sorted((plan for plan, _ in outcomes.values() if plan), key=lambda plan: (plan.total, plan.guess))
    if plans:
        is_best = best_of_all.plan is not None and plans[0].total <= best_of_all.plan.total
        moves = [move for plan in plans for move in _moves_after(plan, [])]
        _load_moves(draft, game, [("", plans[0]._replace(exact=is_best)), *moves])
    rows = [_row(opener, *outcome) for opener, outcome in outcomes.items()]
    for row in rows:
        draft.insert("wordle_openers", game=game.game, **asdict(row))
    rows.sort(key=lambda row: (row.total_guesses is None, row.total_guesses, row.opener))
    return Rows(WordleOpener, rows, list(_notes(game, rows, best_of_all)))


def _good_openers(search: Search, start: Position, best_of_all: Outcome) -> list[str]:
    if best_of_all.plan:
        return [best_of_all.plan.guess]
    return [] if best_of_all.proved else search.good_guesses(start, _CANDIDATES)


def _solve(draft: Draft, search: Search, start: Position, opener: str, steps: int) -> Outcome:
    def report(done: int) -> None:
        bar = "#" * (_BAR_WIDTH * done // len(start.answers))
        draft.progress(f"Solving {opener} [{bar:-<{_BAR_WIDTH}}] {done:,} of {len(start.answers):,} answers")

    report(0)
    return search.best_with(start, opener, steps, report)


def _moves_after(plan: Plan, turns: list[Turn]) -> Iterator[tuple[str, Plan]]:
    for clue, then in plan.after.items():
        longer = [*turns, Turn.of_number(plan.guess, clue)]
        yield history_of(longer), then
        yield from _moves_after(then, longer)


def _load_moves(draft: Draft, game: WordleGame, moves: list[tuple[str, Plan]]) -> None:
    histories, plans = zip(*sorted(moves, key=lambda move: move[0]), strict=True)
    columns = {
        "history": np.array(histories, dtype=object),
        "guess": np.array([plan.guess for plan in plans], dtype=object),
        "answers": np.array([plan.answers for plan in plans]),
        "total_guesses": np.array([plan.total for plan in plans]),
        "exact": np.array([plan.exact for plan in plans]),
    }
    draft.load("wordle_moves", columns, "*, ? AS game, total_guesses / answers AS mean_guesses", [game.game])


def _row(opener: str, plan: Plan | None, proved: bool) -> WordleOpener:
    if plan is None:
        return WordleOpener(opener, None, None, None, proved)
    return WordleOpener(opener, plan.total, plan.total / plan.answers, plan.worst, proved)


def _notes(game: WordleGame, rows: list[WordleOpener], best_of_all: Outcome) -> Iterator[str]:
    limit = "1 guess" if game.max_guesses == 1 else f"{game.max_guesses} guesses"
    more_steps = f"More {option('steps')} may settle it."
    for row in rows:
        opener = quoted(row.opener)
        if row.exact and row.total_guesses is None:
            yield f"{opener} cannot assure a win within {limit}, so it has no tree."
        elif row.total_guesses is None:
            yield f"No play after {opener} was found that assures a win within {limit}. {more_steps}"
        elif not row.exact:
            yield f"The tree of {opener} is not proved the best. {more_steps}"
    if best_of_all == (None, True):
        yield f"No opener can assure a win within {limit}. Raise {option('max_guesses')}."
    elif all(row.total_guesses is None for row in rows):
        yield f"The game has no tree. Try another {option('openers')}, or raise {option('max_guesses')}."
    elif not game.openers and not best_of_all.proved:
        yield "The opener was picked by a quick search. It is not proved the best of all."

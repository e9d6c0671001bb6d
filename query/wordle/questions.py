"""Questions about Wordle. Every answer is as likely, and best play takes the fewest guesses on average."""

from collections.abc import Iterable
from typing import TYPE_CHECKING, Annotated, Any, Literal

from letterbase.db.errors import InputError, blaming
from letterbase.db.text import quoted
from letterbase.query.answers import Rows
from letterbase.query.declarations import Subject, question
from letterbase.query.options import TEXTS, Limit, Offset, Option, as_text
from letterbase.query.snapshot import Snapshot
from letterbase.query.wordle import histories
from letterbase.query.wordle.memory import stored_move
from letterbase.query.wordle.rows import (
    WORDLE,
    Clue,
    NextGuess,
    RankedGuess,
    ReviewedGuess,
    WordleAnswer,
    WordleGame,
    WordleOpener,
    wordle_game_in,
)

if TYPE_CHECKING:
    from letterbase.query.wordle.positions import Situation

STEPS = 1_500_000
MAX_STEPS = 10**11


def _as_history(turns: Any) -> str:
    if isinstance(turns, str):
        return turns
    if isinstance(turns, dict):
        turns = turns.items()
    return " ".join(turn if isinstance(turn, str) else ":".join(map(as_text, turn)) for turn in turns)


_TURNS = TEXTS._replace(noun="guesses with clues, like crane:_y__g", take=_as_history)

WordleName = Annotated[
    str | None, Option("The game: wordle, or another of the file's.", "NAME", usual=WORDLE)
]
History = Annotated[
    str | Iterable[str | tuple[str, str]],
    Option(
        "The guesses so far with their clues, like crane:_y__g. g is green, y yellow and _ grey.",
        "GUESS:CLUE",
        kind=_TURNS,
        most=2000,
        is_argument=True,
    ),
]
Steps = Annotated[
    int,
    Option(
        "How long to search a position. A million steps take about a second.", "N", least=0, most=MAX_STEPS
    ),
]


@question("wordle games", hidden=("openers", "steps"))
def wordle_games(file: Snapshot) -> Rows[WordleGame]:
    """List the games of Wordle in the file."""
    return file.rows(WordleGame, "wordle_games ORDER BY game")


@question("wordle openers")
def wordle_openers(file: Snapshot, game: WordleName = None) -> Rows[WordleOpener]:
    """List the first guesses whose trees are stored, best first."""
    game = wordle_game_in(file, game).game
    return file.rows(WordleOpener, "wordle_openers WHERE game = ? ORDER BY total_guesses, opener", [game])


@question("wordle next", example="crane:_y__g", queue="search", from_memory=True)
def next_guess(
    file: Snapshot, history: History = "", game: WordleName = None, *, steps: Steps = STEPS
) -> NextGuess:
    """The best guess: looked up on a stored tree, or else solved on the spot.

    Where `exact` is false, it is the best that was found, and not proved the best of all.
    """
    game = wordle_game_in(file, game).game
    with blaming("history"):
        move = stored_move(file, str(history), game)
    if move is None:
        turns = histories.read_turns(file, str(history), game)
        if (move := stored_move(file, histories.history_of(turns), game)) is None:
            return _unfinished(file, turns, game).best(steps)
    return (
        move
        if move.exact
        else move.noting(["This is the best stored guess. It is not proved the best of all."])
    )


@question("wordle answers", example="crane:_y__g moist:_____")
def wordle_answers(file: Snapshot, history: History = "", game: WordleName = None) -> Rows[WordleAnswer]:
    """List the answers that fit the clues."""
    game = wordle_game_in(file, game).game
    with blaming("history"):
        rows = file.rows(WordleAnswer, "wordle_answers(?, ?) ORDER BY word", (history, game))
    try:
        return rows or rows.noting(
            _situation(file, histories.read_turns(file, str(history), game), game).notes
        )
    except InputError as clash:
        return rows.noting([clash.message])


@question("wordle rank", example="crane:_y__g --limit 5", queue="search")
def rank_guesses(
    file: Snapshot,
    history: History = "",
    game: WordleName = None,
    *,
    by: Annotated[
        Literal["bits", "answers_left", "worst"],
        Option("The information in the clue, or the answers left on average or at worst.", label="Rank by"),
    ] = "bits",
    limit: Limit = None,
    offset: Offset = 0,
) -> Rows[RankedGuess]:
    """Rank every allowed guess by what its clue would tell. This looks only one move ahead."""
    game = wordle_game_in(file, game).game
    ranking = _unfinished(file, histories.read_turns(file, str(history), game), game).ranking(by)
    return ranking[offset:][:limit]


@question("wordle review", example="slate crony robin --answer robin", queue="search")
def review_guesses(
    file: Snapshot,
    guesses: Annotated[
        str | Iterable[str | tuple[str, str]],
        Option(
            "The guesses in order. Without an answer, each with its clue, like crane:_y__g.",
            "GUESS",
            kind=_TURNS,
            most=2000,
            is_argument=True,
        ),
    ],
    game: WordleName = None,
    *,
    answer: Annotated[str | None, Option("The word that was to be found.", "WORD")] = None,
    steps: Steps = STEPS,
) -> Rows[ReviewedGuess]:
    """Grade a game: how many guesses each move saved or cost by luck, and how many by choice."""
    from letterbase.query.wordle.reviews import review

    rules = wordle_game_in(file, game)
    game = rules.game
    if answer is None:
        turns = histories.read_turns(file, str(guesses), game, "guesses")
    else:
        hidden = histories.read_word(file, answer, game, "answer")
        turns = histories.played_against(file, str(guesses), hidden, game, "guesses")
    if not turns:
        raise InputError("Give one guess or more.", field="guesses")
    return review(file, rules, turns, steps)


@question("wordle clue", example="speed erase")
def wordle_clue(
    file: Snapshot,
    guess: Annotated[str, Option("The word that was guessed.", is_argument=True, most=100)],
    answer: Annotated[str, Option("The word to be found.", is_argument=True, most=100)],
    game: WordleName = None,
) -> Clue:
    """The colours of a guess. A word that the game does not allow is an error."""
    game = wordle_game_in(file, game).game
    guess, answer = (
        histories.read_word(file, guess, game, "guess"),
        histories.read_word(file, answer, game, "answer"),
    )
    return Clue(histories.clue_of(file, guess, answer))


@question("wordle deal", example="--seed 2027-01-01")
def deal_answer(
    file: Snapshot,
    seed: Annotated[str | int, Option("Any number or text, such as a date.")],
    game: WordleName = None,
) -> WordleAnswer:
    """The answer that a seed gives, the same on every machine.

    Dates in a row give every answer before any comes again. Other text beside the date changes their order.
    """
    game = wordle_game_in(file, game).game
    with blaming("seed"):
        [answer] = file.rows(WordleAnswer, "wordle_deal(?, ?)", (str(seed), game))
    return answer


class Wordle(Subject):
    """`kb.wordle`."""

    games = wordle_games
    openers = wordle_openers
    next = next_guess
    answers = wordle_answers
    rank = rank_guesses
    review = review_guesses
    clue = wordle_clue
    deal = deal_answer


def _situation(file: Snapshot, turns: list[histories.Turn], game: str) -> "Situation":
    from letterbase.query.wordle.positions import Situation, Words

    return Situation(Words(file, wordle_game_in(file, game)), turns)


def _unfinished(file: Snapshot, turns: list[histories.Turn], game: str) -> "Situation":
    """A situation in which there is a guess to suggest."""
    situation = _situation(file, turns, game)
    if turns and turns[-1].wins:
        raise InputError(
            f"The game is won with {quoted(turns[-1].guess)}, so there is no guess to make.", field="history"
        )
    if not situation.guesses_left:
        raise InputError(
            "The game is lost, so there is no guess to make. `letterbase wordle answers` lists the words.",
            field="history",
        )
    if not situation.can_be_named:
        raise InputError(situation.notes[0], field="history")
    return situation

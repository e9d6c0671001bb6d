"""The rows that answer questions about Wordle."""

from dataclasses import dataclass

from letterbase.db.errors import LimitError
from letterbase.query.answers import NotedRow
from letterbase.query.snapshot import Snapshot

WORDLE = "wordle"
# Their table has to fit in memory. A clue takes a byte, or two past five letters.
_MOST_CLUES = 250_000_000


@dataclass(frozen=True, slots=True)
class WordleGame:
    """A row of `wordle_games`."""

    game: str
    guesses: str
    answers: str | None
    length: int
    hard: bool
    max_guesses: int
    guess_count: int
    answer_count: int
    openers: list[str]
    steps: int


@dataclass(frozen=True, slots=True)
class WordleOpener:
    """A row of `wordle_openers`. It has no figures if no play was found that always wins."""

    opener: str
    total_guesses: int | None
    mean_guesses: float | None
    worst: int | None
    exact: bool


@dataclass(frozen=True, slots=True)
class NextGuess(NotedRow):
    """A row of `wordle_moves`. The guesses are counted from this one on. `exact`: none does better."""

    guess: str
    answers: int
    total_guesses: int
    mean_guesses: float
    exact: bool


@dataclass(frozen=True, slots=True)
class RankedGuess:
    """A row of `wordle_rank`. `possible`: the guess may be the answer."""

    guess: str
    bits: float
    answers_left: float
    worst: int
    possible: bool


@dataclass(frozen=True, slots=True)
class ReviewedGuess:
    """`luck` and `choice` are guesses saved, so `choice` is never above 0.

    Over a game that was won, they add up to the mean of best play, less the guesses that it took.
    """

    move: int
    guess: str
    clue: str
    answers_before: int
    answers_after: int
    best_guess: str | None
    luck: float
    choice: float
    exact: bool


@dataclass(frozen=True, slots=True)
class WordleAnswer:
    """A word that may be the answer."""

    word: str


@dataclass(frozen=True, slots=True)
class Clue:
    """A letter for each of the guess's: g is green, y yellow and _ grey."""

    clue: str


def wordle_game_in(file: Snapshot, name: str | None) -> WordleGame:
    next_step = "`letterbase wordle add` adds a game. For a built-in one, `letterbase build` says how."
    return file.named(WordleGame, "wordle_games", name, next_step, WORDLE)


def check_table_size(guesses: int, answers: int, field: str) -> None:
    if guesses * answers > _MOST_CLUES:
        raise LimitError(
            f"{guesses:,} guesses times {answers:,} answers is past the limit of {_MOST_CLUES:,}.",
            field=field,
        )

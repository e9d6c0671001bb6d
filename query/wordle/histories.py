"""Guesses and their clues, typed and stored. SQL checks them, and names any mistake."""

from collections.abc import Iterable
from typing import NamedTuple

from letterbase.db.errors import InputError, blaming
from letterbase.db.text import quoted
from letterbase.query.lexicons.rows import Lexicon
from letterbase.query.snapshot import Snapshot

_COLOURS = str.maketrans("2🟩🟧1🟨🟦0bx-.⬛⬜", "gggyyy_______", "\N{VARIATION SELECTOR-16}")
_TO_DIGITS = str.maketrans("_yg", "012")


class Turn(NamedTuple):
    guess: str
    clue: str

    @property
    def wins(self) -> bool:
        return set(self.clue) == {"g"}

    @property
    def number(self) -> int:
        """The clue as the solver has it."""
        return int(self.clue.translate(_TO_DIGITS), 3)

    @classmethod
    def of_number(cls, guess: str, clue: int) -> "Turn":
        return cls(guess, "".join("_yg"[clue // 3**power % 3] for power in reversed(range(len(guess)))))


def history_of(turns: Iterable[Turn]) -> str:
    return " ".join(map(":".join, turns))


def likely_history(typed: str, lexicon: Lexicon | None) -> str:
    """The stored spelling, without SQL and without a check: what is wrong is just not found on a tree.

    >>> likely_history("crane:-Y--g,  moist:⬛🟩⬛🟨⬛", None)
    'crane:_y__g moist:_g_y_'
    """
    turns = (turn.partition(":") for turn in typed.replace(",", " ").split())
    return history_of(
        Turn(lexicon.fold(guess) if lexicon and guess.isascii() else guess, clue.lower().translate(_COLOURS))
        for guess, _, clue in turns
    )


def read_turns(file: Snapshot, history: str, game: str, field: str = "history") -> list[Turn]:
    with blaming(field):
        [(turns,)] = file.fetch("SELECT turns FROM _lb_wordle_turns(?, ?, true)", (history, game))
    return [Turn(**turn) for turn in turns]


def read_word(file: Snapshot, typed: str, game: str, field: str) -> str:
    """A word of the game, as it is stored."""
    with blaming(field):
        turns = _turns_or_guesses(file, typed, game)
    if len(turns) != 1 or turns[0].clue is not None:
        raise InputError(f"Give one word, not {quoted(typed)}.", field=field)
    return turns[0].guess


def played_against(file: Snapshot, guesses: str, answer: str, game: str, field: str) -> list[Turn]:
    """The turns that these guesses make. Where one comes with a clue, it has to be the right one."""
    with blaming(field):
        typed = _turns_or_guesses(file, guesses, game)
    turns = [Turn(turn.guess, clue_of(file, turn.guess, answer)) for turn in typed]
    for given, turn in zip(typed, turns, strict=True):
        if given.clue not in (None, turn.clue):
            problem = (
                f"For {quoted(answer)}, the clue of {quoted(turn.guess)} is {turn.clue}, not {given.clue}."
            )
            raise InputError(problem, field=field)
    return read_turns(file, history_of(turns), game, field)


def clue_of(file: Snapshot, guess: str, answer: str) -> str:
    [(clue,)] = file.fetch("SELECT wordle_clue(?, ?)", (guess, answer))
    return str(clue)


def _turns_or_guesses(file: Snapshot, typed: str, game: str) -> list[Turn]:
    """A guess that came without a clue has `None` for it."""
    [(turns,)] = file.fetch("SELECT turns FROM _lb_wordle_turns(?, ?, false)", (typed, game))
    return [Turn(**turn) for turn in turns]

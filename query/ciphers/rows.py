"""The rows that answer questions about ciphers."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING

from letterbase.query.answers import NotedRow, Rows
from letterbase.query.lexicons.rows import ENGLISH

if TYPE_CHECKING:
    from letterbase.formats.ciphers.puzzle import Puzzle

MAX_PUZZLES = 100
# What puzzles are made of. SCOWL's larger sizes have words that are frequent only as names.
USUAL_ROWS, USUAL_LENGTH, USUAL_ZIPF, USUAL_SIZE = 10, 5, 3.0, 35


@dataclass(frozen=True, slots=True)
class SavedPuzzle:
    """A row of `cipher_puzzles`."""

    puzzle: str
    kind: str
    lexicon: str
    exhaustive: bool
    solutions: int
    ciphertext: str


@dataclass(frozen=True, slots=True)
class Solution:
    """A row of `cipher_answers`. `key` maps each symbol to its letter, and `grid` is a grid, filled.

    `alphabet` is the rule that the key follows: `caesar`, `atbash`, `affine`, or with a `keyword`, `k1`, `k2`
    or `k3`. `guessed` has the symbols whose letter the evidence does not settle.
    """

    rank: int
    plaintext: str
    key: dict[str, str]
    exhaustive: bool
    score: float
    unknown_words: list[str] = field(default_factory=list)
    grid: str | None = None
    alphabet: str | None = None
    keyword: str | None = None
    guessed: list[str] = field(default_factory=list)


@dataclass(frozen=True, slots=True)
class CipherRow:
    """A row of `cipher_rows`."""

    position: int
    label: str
    symbols: list[str]
    candidates: int
    pruned_candidates: int


@dataclass(frozen=True, slots=True)
class Hint(NotedRow):
    """`givens` leave `plaintext` as the one solution, and `fewest` says whether they are proved the fewest.

    `solutions` is how many keys make every word a known one, or `None` if they are too many to count.
    If `guessed`, the plaintext may not be the setter's, nor the givens true. `kind` is how it was read.
    """

    unique: bool
    solutions: int | None
    givens: dict[str, str]
    plaintext: str | None
    fewest: bool = True
    guessed: bool = False
    kind: str = field(default="", compare=False)


@dataclass(frozen=True, slots=True)
class MadePuzzle(NotedRow):
    """`key` maps each symbol of `ciphertext` to its letter, and `givens` are the starters among them.

    They leave `plaintext` as the one solution, and `fewest` says whether they are proved the fewest.
    """

    ciphertext: str
    plaintext: str
    key: dict[str, str]
    givens: dict[str, str] = field(default_factory=dict)
    fewest: bool = True
    kind: str = "text"


@dataclass(frozen=True, slots=True)
class Sheet(NotedRow):
    """`html` is a whole file to print. `body` and `css` are its parts, to show in another page.

    `ipuz` is a file for crossword programs, if the puzzle is one grid.
    """

    html: str
    body: str
    css: str
    ipuz: str | None


@dataclass(frozen=True, slots=True)
class PosedPuzzle(NotedRow):
    """A puzzle as the arguments of a solve."""

    text: str
    kind: str
    givens: dict[str, str]
    lexicon: str = ENGLISH
    language: str | None = None
    crib: list[str] = field(default_factory=list)
    no_self: bool = False
    strict: bool = False


@dataclass(frozen=True)
class CipherResult:
    """A solved puzzle. `solutions` are best first, and `notes` say what a reader of them should know."""

    puzzle: "Puzzle"
    lexicon: str
    givens: Mapping[str, str]
    no_self: bool
    strict: bool
    exhaustive: bool
    solutions: Rows[Solution]
    rows: Rows[CipherRow]
    notes: list[str]
    cribs: tuple[str, ...] = ()
    model: str | None = None

    @property
    def kind(self) -> str:
        return self.puzzle.kind

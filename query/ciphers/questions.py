"""Questions about ciphers: solving and making them, and the saved ones."""

import base64
from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING, Annotated, Any, TypedDict, Unpack

from letterbase.db.errors import blaming
from letterbase.formats.ciphers import AUTO, KindName
from letterbase.query.answers import Rows
from letterbase.query.ciphers.rows import (
    CipherResult,
    CipherRow,
    Hint,
    MadePuzzle,
    PosedPuzzle,
    SavedPuzzle,
    Solution,
)
from letterbase.query.declarations import Subject, question
from letterbase.query.lexicons.filters import LexiconName, MinZipf
from letterbase.query.lexicons.rows import lexicon_in
from letterbase.query.options import TEXT, TEXTS, Kind, Limit, Offset, Option, Seed, as_text, as_texts
from letterbase.query.snapshot import Snapshot, page

if TYPE_CHECKING:
    from letterbase.formats.ciphers.puzzle import Puzzle

MAX_MADE_ROWS = 100
MAX_MADE_LENGTH = 100


def _as_puzzle(puzzle: Any) -> Any:
    is_read = isinstance(puzzle, str) or hasattr(puzzle, "ciphertext")
    return puzzle if is_read else [list(row) for row in puzzle]


def _as_givens(givens: Any) -> Any:
    if isinstance(givens, Mapping):
        return {str(symbol): as_text(letter) for symbol, letter in givens.items()}
    return as_texts(givens)


def _as_bytes(data: Any) -> bytes:
    return data if isinstance(data, bytes) else base64.b64decode(as_text(data))


_GIVENS = TEXTS._replace(
    noun="texts like club=t, or a mapping",
    schema={"type": ["array", "object", "string"], "items": TEXT.schema, "additionalProperties": TEXT.schema},
    take=_as_givens,
)

PuzzleText = Annotated[
    "Puzzle | str | Sequence[Sequence[str | int]]",
    Option(
        "The puzzle, as a file would hold it.",
        kind=Kind("a text, or lists of symbols", TEXT.schema, _as_puzzle),
        alias="text",
        posted_as="text",
    ),
]
ReadAs = Annotated[KindName, Option("How to read the puzzle.", label="Read as")]
PuzzleName = Annotated[str, Option("A saved puzzle.", alias="puzzle", is_argument=True)]


class Solving(TypedDict, total=False):
    """How to read a puzzle, and what is known of its key."""

    kind: Annotated[KindName, Option("How to read the puzzle.", label="Read as", usual=AUTO)]
    lexicon: LexiconName
    givens: Annotated[
        Mapping[str, str] | Iterable[str] | str,
        Option(
            "A known letter, like x=e, or a known word, like ozw=the.",
            "SYMBOL=LETTER",
            label="Known letters",
            kind=_GIVENS,
            alias="given",
        ),
    ]
    no_self: Annotated[bool, Option("No letter stands for itself.", label="No letter stands for itself")]
    language: Annotated[
        str | None, Option("The text's language, such as es, in place of a word list.", "CODE")
    ]
    crib: Annotated[str | Iterable[str], Option("A word that occurs somewhere.", "WORD", label="Known words")]
    model: Annotated[
        str | None, Option("Rescore close rivals with this Hugging Face model or folder.", "NAME")
    ]


def _its_solutions(result: CipherResult, _: Mapping[str, Any]) -> Rows[Solution]:
    return Rows(Solution, result.solutions, result.notes)


@question("cipher solve", methods=("POST",), queue="search", rows=_its_solutions, also={"kind": str})
def solve(
    file: Snapshot,
    puzzle: PuzzleText,
    *,
    strict: Annotated[bool, Option("Allow no unknown words.", label="No unknown words")] = False,
    **options: Unpack[Solving],
) -> CipherResult:
    """Find a puzzle's keys, best first. `kind` says how it was read. Nothing is saved.

    In Python the puzzle may also be lists of symbols, or what `read_puzzle` returns.
    """
    from letterbase.query.ciphers import solving

    return solving.solve(solving.key_space(file, puzzle, **options), strict)


@question("cipher hint", methods=("POST",), queue="search", also={"kind": str})
def hint(file: Snapshot, puzzle: PuzzleText, **options: Unpack[Solving]) -> Hint:
    """Say whether the best solution is unique, and the fewest givens that would make it so.

    To aim at another key, give some of it. A text without spaces is taken with the word breaks of that key.
    """
    from letterbase.query.ciphers import setting, solving

    return setting.hint(solving.key_space(file, puzzle, **options))


@question(
    "cipher make", example="--rows 10 --length 5 --min-zipf 3 --seed 1", methods=("POST",), queue="search"
)
def make(
    file: Snapshot,
    text: Annotated[str | None, Option("Encipher this instead.", reads_stdin=True)] = None,
    *,
    rows: Annotated[int, Option("How many words.", "N", label="Words", least=1, most=MAX_MADE_ROWS)] = 10,
    length: Annotated[int, Option("How many letters each has.", "N", least=1, most=MAX_MADE_LENGTH)] = 5,
    min_zipf: MinZipf = 3.0,
    lexicon: LexiconName = None,
    seed: Seed = None,
) -> MadePuzzle:
    """Make rows of common words that are proved to have one key, or encipher a text."""
    from letterbase.query.ciphers import setting

    lexicon = lexicon_in(file, lexicon).lexicon
    if text is None:
        return setting.made_rows(file, rows, length, min_zipf or 0.0, lexicon, seed)
    return setting.enciphered(file, text, lexicon, seed)


@question(route="cipher/read", methods=("POST",), queue="search")
def read_file(
    _: Snapshot,
    file: Annotated[
        bytes, Option("The file's bytes, in Base64.", kind=Kind("Base64", TEXT.schema, _as_bytes))
    ],
    name: Annotated[str, Option("What messages call it.", most=255)] = "The file",
    kind: ReadAs = AUTO,
) -> PosedPuzzle:
    """A puzzle's file, such as a zipped .jpz or an .xlsx, as the options of a solve."""
    from letterbase.query.ciphers.solving import arguments_from_file

    with blaming("file"):
        return arguments_from_file(file, name, kind)


@question(route="cipher/read", queue="search")
def read_saved(file: Snapshot, name: PuzzleName) -> PosedPuzzle:
    """A saved puzzle with its givens, as the options of a solve."""
    from letterbase.query.ciphers.solving import arguments_from_saved

    return arguments_from_saved(file, puzzle(file, name), rows(file, name))


@question("cipher list", hidden=("ciphertext",))
def puzzles(file: Snapshot) -> Rows[SavedPuzzle]:
    """List the saved puzzles."""
    return file.rows(SavedPuzzle, "cipher_puzzles ORDER BY puzzle")


@question()
def puzzle(file: Snapshot, name: PuzzleName) -> SavedPuzzle:
    """The saved puzzle of this name."""
    with blaming("name"):
        return file.named(SavedPuzzle, "cipher_puzzles", name, "`letterbase cipher solve` can save one.")


@question("cipher show", example="slot-machine")
def solutions(file: Snapshot, name: PuzzleName, *, limit: Limit = None, offset: Offset = 0) -> Rows[Solution]:
    """Show a saved puzzle's solutions, best first."""
    source = f"cipher_answers WHERE puzzle = ? ORDER BY rank {page(limit, offset)}"
    return file.rows(Solution, source, [puzzle(file, name).puzzle])


@question("cipher show", switch="rows", route="cipher/rows")
def rows(file: Snapshot, name: PuzzleName) -> Rows[CipherRow]:
    """Show a saved puzzle's words, with their candidates before and after pruning."""
    return file.rows(CipherRow, "cipher_rows WHERE puzzle = ? ORDER BY position", [puzzle(file, name).puzzle])


class Ciphers(Subject):
    """`kb.ciphers`."""

    solve = solve
    hint = hint
    make = make
    read_file = read_file
    read_saved = read_saved
    list = puzzles
    puzzle = puzzle
    solutions = solutions
    rows = rows

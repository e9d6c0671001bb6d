"""Questions about ciphers: solving and making them, and the saved ones."""

import base64
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import asdict, replace
from typing import TYPE_CHECKING, Annotated, Any, TypedDict, Unpack, get_args

from letterbase.db.errors import InputError, LimitError, blaming
from letterbase.db.messages import option
from letterbase.formats.ciphers import AUTO, KindName
from letterbase.query.answers import Rows
from letterbase.query.ciphers.rows import (
    MAX_PUZZLES,
    USUAL_LENGTH,
    USUAL_ROWS,
    USUAL_ZIPF,
    CipherResult,
    CipherRow,
    Hint,
    MadePuzzle,
    PosedPuzzle,
    SavedPuzzle,
    Sheet,
    Solution,
)
from letterbase.query.declarations import Subject, question
from letterbase.query.lexicons.filters import LexiconName, MaxSize, MinZipf
from letterbase.query.lexicons.rows import lexicon_in
from letterbase.query.options import TEXT, TEXTS, Kind, Limit, Offset, Option, Seed, as_text, as_texts, choice
from letterbase.query.snapshot import Snapshot, page

if TYPE_CHECKING:
    from letterbase.formats.ciphers.puzzle import Puzzle

MAX_MADE_ROWS = 100
MAX_MADE_LENGTH = 100
MAX_SHEET_CHARACTERS = 100_000


def _as_puzzle(puzzle: Any) -> Any:
    is_read = isinstance(puzzle, str) or hasattr(puzzle, "ciphertext")
    return puzzle if is_read else [list(row) for row in puzzle]


def _as_givens(givens: Any) -> Any:
    if isinstance(givens, Mapping):
        return {str(symbol): as_text(letter) for symbol, letter in givens.items()}
    return as_texts(givens)


def _as_bytes(data: Any) -> bytes:
    return data if isinstance(data, bytes) else base64.b64decode(as_text(data))


def _as_handouts(puzzles: Any) -> list[dict[str, Any]]:
    found = []
    for each in [puzzles] if isinstance(puzzles, MadePuzzle | Mapping) else puzzles:
        given = asdict(each) if isinstance(each, MadePuzzle) else dict(each)
        if given.keys() - MadePuzzle.__dataclass_fields__.keys():
            raise KeyError
        letters = {name: _as_givens(dict(given.get(name) or {})) for name in ("givens", "key")}
        found.append(
            {"ciphertext": as_text(given["ciphertext"]), "kind": _MADE_KIND.take(given["kind"])} | letters
        )
    return found


_MADE_KIND = choice("text", "rows", "grid")
_LETTERS = {"type": "object", "additionalProperties": TEXT.schema}
_HANDOUT = {"ciphertext": TEXT.schema, "kind": _MADE_KIND.schema, "givens": _LETTERS, "key": _LETTERS}
_HANDOUTS = Kind(
    "made puzzles, each with a ciphertext, a kind, and any givens and key",
    {
        "type": "array",
        "items": {"type": "object", "properties": _HANDOUT, "required": ["ciphertext", "kind"]},
    },
    _as_handouts,
)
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
Title = Annotated[str, Option("The heading of each puzzle on a sheet.", most=60)]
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


def _as_rows(made: MadePuzzle | Rows[MadePuzzle], _: Mapping[str, Any]) -> Rows[MadePuzzle]:
    return made if isinstance(made, Rows) else Rows(MadePuzzle, [made], made.notes)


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
def hint(
    file: Snapshot,
    puzzle: PuzzleText,
    *,
    solution: Annotated[str | None, Option("The true solution. Without it, the best one is a guess.")] = None,
    **options: Unpack[Solving],
) -> Hint:
    """Say whether a solution is unique, and the fewest givens that would make it so.

    A text without spaces is taken with the word breaks of that solution.
    """
    from letterbase.query.ciphers import hints, solving

    if solution is None:
        return hints.guessed_hint(solving.key_space(file, puzzle, **options))
    lexicon = solving.words_of(file, options.get("lexicon"), options.get("language")).lexicon
    reading, key = hints.reading_with(puzzle, options.get("kind") or AUTO, solution, lexicon)
    return hints.true_hint(solving.key_space(file, reading, **options), key, solution)


@question("cipher make", methods=("POST",), queue="search", rows=_as_rows)
def make(
    file: Snapshot,
    text: Annotated[str | None, Option("Encipher this text.", reads_stdin=True)] = None,
    *,
    each_line: Annotated[
        bool,
        Option("Make a puzzle of each line of the text, with its own key.", label="A puzzle for each line"),
    ] = False,
    grid: Annotated[
        int | None,
        Option("Make a codeword grid with this odd number of cells a side.", "N", least=7, most=15),
    ] = None,
    fill: Annotated[
        str | None,
        Option(
            "Make a codeword of this pattern: # is a block, _ a cell to fill.", label="Pattern", most=10_000
        ),
    ] = None,
    rows: Annotated[
        int | None,
        Option("How many rows of words.", "N", label="Words", least=1, most=MAX_MADE_ROWS, usual=USUAL_ROWS),
    ] = None,
    length: Annotated[
        int | None,
        Option("How many letters each has.", "N", least=1, most=MAX_MADE_LENGTH, usual=USUAL_LENGTH),
    ] = None,
    min_zipf: Annotated[float | None, replace(get_args(MinZipf)[1], usual=USUAL_ZIPF)] = None,
    max_size: MaxSize = None,
    min_givens: Annotated[
        int,
        Option("Give at least this many starters, to make it easier.", "N", label="Least starters", least=0),
    ] = 0,
    lexicon: LexiconName = None,
    seed: Seed = None,
) -> MadePuzzle | Rows[MadePuzzle]:
    """Make rows of words, a codeword grid or a cryptogram, with the starters that leave it one solution.

    It returns one puzzle, or with `each_line` a list of them.
    """
    from random import Random

    from letterbase.query.ciphers.setting import Setter

    # `rows` and `length` go together, so one stands for both.
    kinds = {"text": text, "grid": grid, "fill": fill} | ({"rows": rows} if rows else {"length": length})
    asked = [name for name, value in kinds.items() if value is not None]
    if len(asked) > 1:
        raise InputError(f"Give {option(asked[0])} or {option(asked[1])}, but not both.", field=asked[1])
    if each_line and text is None:
        raise InputError(f"{option('each_line', True)} needs {option('text')}.", field="text")
    setter = Setter(file, lexicon_in(file, lexicon), Random(seed), min_zipf, max_size, min_givens)
    if text is not None:
        return setter.lines(text) if each_line else setter.text(text)
    if grid is None and fill is None:
        return setter.rows(rows or USUAL_ROWS, length)
    return setter.grid(grid, fill)


@question(route="cipher/sheet", methods=("POST",), queue="search")
def sheet(
    file: Snapshot,
    puzzles: Annotated[Any, Option("What to draw. Each that has its `key` gets an answer.", kind=_HANDOUTS)],
    *,
    title: Title = "Puzzle",
    lexicon: LexiconName = None,
) -> Sheet:
    """Draw made puzzles as sheets to print, with the lexicon's alphabet. No file is written."""
    from letterbase.formats.ciphers import sheets

    if (
        not 0 < len(puzzles) <= MAX_PUZZLES
        or sum(len(each["ciphertext"]) for each in puzzles) > MAX_SHEET_CHARACTERS
    ):
        problem = (
            f"Sheets take 1 to {MAX_PUZZLES} puzzles, of up to {MAX_SHEET_CHARACTERS:,} characters in all."
        )
        raise LimitError(problem, field="puzzles")
    with blaming("puzzles"):
        handouts = [sheets.Handout.of(**each) for each in puzzles]
    alphabet = lexicon_in(file, lexicon).alphabet
    body, is_one_grid = (
        sheets.sheets_body(handouts, title, alphabet),
        [each["kind"] for each in puzzles] == ["grid"],
    )
    ipuz = sheets.ipuz_file(handouts[0], title, alphabet) if is_one_grid else None
    long = [number for number, each in enumerate(handouts, 1) if not each.box_size]
    return Sheet(sheets.sheets_file(body, title), body, sheets.STYLE, ipuz).noting(
        [f"Puzzle {number} is too long for one page, so it runs on." for number in long]
    )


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
    sheet = sheet
    read_file = read_file
    read_saved = read_saved
    list = puzzles
    puzzle = puzzle
    solutions = solutions
    rows = rows

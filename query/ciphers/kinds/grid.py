"""A codeword grid: from a table of cells, or a crossword program's file. Its words are solved as rows."""

from collections import Counter
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace

from letterbase.db.errors import InputError, LimitError
from letterbase.db.messages import option
from letterbase.db.text import quoted
from letterbase.query.ciphers.grid_files import Place, is_ipuz, is_jpz, read_ipuz, read_jpz
from letterbase.query.ciphers.kinds.rows import Rows
from letterbase.query.ciphers.puzzle import Puzzle
from letterbase.query.ciphers.reading import Source
from letterbase.query.ciphers.symbol_tables import SymbolTable, counts_up

BLOCK = "."
BLOCKS = frozenset([BLOCK, "0", "x", "#", "-", "", "*", "■", "█"])
MAX_GRID_SIDE = 100
_SHORTEST_KEY = 10

Cells = Mapping[Place, str]


class Grid(Rows):
    def is_certain(self, source: Source) -> bool:
        return is_jpz(source.whole) or is_ipuz(source.whole)

    def is_likely(self, source: Source) -> bool:
        """Whether it is mostly numbers, with blocks among them."""
        rows = [row for row in source.table.cells if any(row)]
        numbers = [symbol for symbol in source.table.symbols if symbol not in BLOCKS]
        if len(rows) < 2 or not numbers or sum(map(str.isdecimal, numbers)) < 0.6 * len(numbers):
            return False
        # Empty cells around a row are only padding, unless the rows start in different columns.
        spans = [[place for place, cell in enumerate(row) if cell] for row in rows]
        left = min(span[0] for span in spans)
        inside = {cell for row, span in zip(rows, spans, strict=True) for cell in row[left : span[-1] + 1]}
        if (blocks := inside & BLOCKS) != {"0"}:
            return bool(blocks)
        # Symbols may be numbered from 0, so 0 alone makes a grid only of what is shaped like one.
        [(width, count)] = Counter(span[-1] + 1 - left for span in spans).most_common(1)
        return count > 0.6 * len(rows) and max(width, len(rows)) < 2 * min(width, len(rows))

    def read(self, source: Source) -> Puzzle:
        if not self.is_certain(source):
            return _read_table(_without_key(source.table))
        codeword = (read_jpz if is_jpz(source.whole) else read_ipuz)(source.whole, source.name)
        return _grid_puzzle(codeword.cells, codeword.bars, codeword.givens, ())

    def filled_grid(self, puzzle: Puzzle, key: Mapping[str, str]) -> str:
        lines = puzzle.ciphertext.split("\n")
        return "\n".join(" ".join(key.get(cell, BLOCK) for cell in line.split()) for line in lines)


KIND = Grid()


def _without_key(table: SymbolTable) -> SymbolTable:
    """A printed codeword has the numbers from 1 up below its grid, as boxes for their letters."""
    for top in range(max(2, len(table.cells) - 6), len(table.cells)):
        numbers = [cell for row in table.cells[top:] for cell in row if cell not in BLOCKS]
        if len(numbers) >= _SHORTEST_KEY and counts_up(numbers):
            note = f"Left out the numbers 1 to {len(numbers)} below the grid."
            return replace(
                table, cells=table.cells[:top], labels=table.labels[:top], notes=(*table.notes, note)
            )
    return table


def _read_table(table: SymbolTable) -> Puzzle:
    [(width, _)] = Counter(map(len, table.cells)).most_common(1) or [(0, 0)]
    for label, row in zip(table.labels, table.cells, strict=True):
        if len(row) != width:
            raise InputError(f"The grid is ragged: {label} has {len(row)} cells, and most rows have {width}.")
    cells = {
        (y, x): cell
        for y, row in enumerate(table.cells, 1)
        for x, cell in enumerate(row, 1)
        if cell not in BLOCKS
    }
    strays = [(place, cell) for place, cell in cells.items() if not cell.isdecimal()]
    if 0 < len(strays) < len(cells) / 2:
        (y, _), cell = strays[0]
        raise InputError(
            f"{quoted(cell)} in {table.labels[y - 1]} is neither a number nor a block. "
            f"Use {option('givens')} for letters."
        )
    return _grid_puzzle(cells, set(), {}, table.notes)


def _grid_puzzle(
    cells: Cells, bars: Container[tuple[Place, Place]], givens: Mapping[str, str], notes: tuple[str, ...]
) -> Puzzle:
    ys, xs = (
        range(min(axis, default=0), max(axis, default=0) + 1)
        for axis in ([y for y, _ in cells], [x for _, x in cells])
    )
    if max(len(ys), len(xs)) > MAX_GRID_SIDE:
        raise LimitError(f"The grid is {len(xs):,} by {len(ys):,}, and the limit is {MAX_GRID_SIDE} a side.")
    words = dict([*_runs(cells, bars, "across", (0, 1)), *_runs(cells, bars, "down", (1, 0))])
    in_words = {symbol for word in words.values() for symbol in word}
    for (y, x), symbol in cells.items():
        if symbol not in in_words or symbol == BLOCK or " " in symbol:
            raise InputError(
                f"{quoted(symbol)} in row {y}, column {x} is not a symbol of any word of the grid."
            )
    width = max(map(len, in_words), default=1)
    ciphertext = "\n".join(" ".join(cells.get((y, x), BLOCK).rjust(width) for x in xs) for y in ys)
    return Puzzle("grid", list(words.values()), list(words), ciphertext, givens, notes)


def _runs(
    cells: Cells, bars: Container[tuple[Place, Place]], direction: str, step: Place
) -> Iterator[tuple[str, tuple[str, ...]]]:
    """Each run of two or more cells, in the reading order of their first cells, as crosswords number them."""
    continued: set[Place] = set()
    down, right = step
    for start in sorted(cells):
        if start not in continued:
            run = [start]
            while (place := (run[-1][0] + down, run[-1][1] + right)) in cells:
                if (run[-1], place) in bars:
                    break
                run.append(place)
            continued.update(run)
            if len(run) > 1:
                yield f"row {start[0]}, column {start[1]} {direction}", tuple(cells[place] for place in run)

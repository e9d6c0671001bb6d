"""The best moves of many positions in one query, where the game is not in memory."""

from collections.abc import Mapping, Sequence
from typing import Any

from letterbase.db.errors import InputError
from letterbase.query.answers import Rows
from letterbase.query.blind.rows import Move
from letterbase.query.snapshot import Snapshot

_BATCH = """(
WITH positions AS MATERIALIZED (
    SELECT unnest(range(len($boards))) AS place,
        unnest($boards::VARCHAR[]) AS board, unnest($draws::VARCHAR[]) AS draw
), stored AS MATERIALIZED (
    SELECT place, moves.*
    FROM positions JOIN blind_moves moves
        ON moves.board = lower(positions.board) AND moves.draw = lower(positions.draw)
    WHERE $game = 'letters' AND $is_stored
), computed AS (
    SELECT place, moves.*
    FROM (FROM positions ANTI JOIN stored USING (place)) rest,
        blind_best(rest.board, rest.draw, $game{}) moves
)
FROM stored UNION ALL BY NAME FROM computed
) ORDER BY place"""


def skips_argument(skips_left: int | None) -> str:
    return "" if skips_left is None else f", skips_left := {skips_left:d}"


def batch_by_sql(
    file: Snapshot, texts: Sequence[tuple[str, str]], game: str, skips_left: int | None
) -> Rows[Move] | None:
    """A row for each position, or `None` if some position has none."""
    boards, draws = ([text[part] for text in texts] for part in (0, 1))
    parameters: Mapping[str, Any] = {
        "boards": boards,
        "draws": draws,
        "game": game,
        "is_stored": not skips_left,
    }
    try:
        moves = (
            file.rows(Move, _BATCH.format(skips_argument(skips_left)), parameters) if texts else Rows(Move)
        )
    except InputError:
        return None
    return moves if len(moves) == len(texts) else None


def first_bad_position(
    file: Snapshot, texts: list[tuple[str, str]], game: str, skips_left: int | None
) -> int:
    """SQL reports a cause but no row, so halve the batch."""
    low, high = 0, len(texts)
    while high - low > 1:
        middle = (low + high) // 2
        is_before = batch_by_sql(file, texts[low:middle], game, skips_left) is None
        low, high = (low, middle) if is_before else (middle, high)
    return low

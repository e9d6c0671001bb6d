"""The draws that a seed gives. No release may change them, and `blind_deal` gives the same."""

import hashlib
from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from itertools import accumulate

from letterbase.db.errors import LimitError
from letterbase.query.blind.rows import DealtDraw, Game

_LAST_POSITION = 1_000_000


def deal(game: Game, seed: str) -> list[DealtDraw]:
    dealt = [DealtDraw(move, draw, tile) for move, (draw, tile) in enumerate(_draws_and_tiles(game, seed), 1)]
    if len(dealt) < game.slots:
        raise LimitError("The weights of this game are too uneven to deal it.")
    return dealt


def _draws_and_tiles(game: Game, seed: str) -> Iterator[tuple[str, int]]:
    """Each value holds as many tickets as its weight. A tile is what a placed draw takes out of the game."""
    tickets_up_to = list(accumulate(game.weights)) if game.weights else range(1, game.value_count + 1)
    total = tickets_up_to[-1]
    tiles = game.value_count if game.repeats == "redraw" else total if game.bag else _LAST_POSITION
    times: Counter[int] = Counter()
    dealt = 0
    for position in range(1, _LAST_POSITION + 1):
        ticket = int(hashlib.sha256(f"{seed}:{position}".encode()).hexdigest()[:15], 16) % total
        index = bisect_right(tickets_up_to, ticket)
        tile = index + 1 if game.repeats == "redraw" else ticket if game.bag else position
        times[tile] += 1
        # Only a skip lets a tile come again.
        if times[tile] <= 1 + game.skips:
            yield game.value(index), tile
            dealt += 1
            if len(times) == game.slots + game.skips or dealt == tiles * (1 + game.skips):
                return

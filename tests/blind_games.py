"""A small game for every combination of house rules, and seeded positions of any game."""

from itertools import product

from slow_solvers import HouseRules

from letterbase.query.blind.rules import Rules

VALUES, SLOTS = 4, 3
_DRAWS = {"even": ((1, 1, 1, 1), False), "weights": ((2, 1, 3, 1), False), "bag": ((2, 1, 3, 1), True)}

COMBINED = {
    f"{repeats} {draws} {skips} {goal}": HouseRules(weights, repeats, bag, skips, goal)
    for repeats, (draws, (weights, bag)), skips, goal in product(
        ["redraw", "lose", "allow"], _DRAWS.items(), [0, 2], ["win", "placed"]
    )
}
OTHERS = {
    "cards": Rules("A,2-10,J,Q,K", 5, "allow", "4," * 13, bag=True),
    "cold": Rules("-5-5", 4, skips=1),
    "greek": Rules("αβγδ", 3, "lose"),
    "large": Rules("1-80", 30),
    "bounded": Rules("1-30", 25, "allow"),
}


def random_draws(game, chance, count):
    """Draws that can come, if each is placed."""
    drawn = []
    while len(drawn) < count:
        index = chance.randrange(game.value_count)
        if drawn.count(index) < (game.copies(index) or count):
            drawn.append(index)
    return drawn


def random_position(game, chance):
    """An unfinished board and a draw. Most boards are in order, with each value near its own slot."""
    *placed, draw = random_draws(game, chance, chance.randint(1, game.slots))
    slots = chance.sample(range(game.slots), len(placed))
    cells = dict(zip(slots, placed, strict=True))
    if chance.random() < 0.3:
        cells = dict(zip(sorted(slots), sorted(placed), strict=True))
    elif chance.random() < 0.8:
        cells = {index * game.slots // game.value_count: index for index in placed}
    texts = (game.value(cells[slot]) if slot in cells else None for slot in range(game.slots))
    return game.board(texts), game.value(draw)

"""Tables of the blind game."""

from sqlalchemy import ARRAY, BigInteger, Double, Integer, String

from letterbase.db.schema.base import column, table

blind_games = table(
    "blind_games",
    "A row for each blind game that is solved in this file.",
    column("game", String, "The game's name."),
    column(
        "alphabet", String, "The letters that can be drawn, in order. NULL in a number game.", nullable=True
    ),
    column(
        "first_value", BigInteger, "The lowest number that can be drawn. NULL for letters.", nullable=True
    ),
    column("value_count", Integer, "How many different values can be drawn."),
    column("slots", Integer, "How many slots the board has."),
    column("repeats", String, "redraw: no value comes twice. lose: one can, and that loses."),
    column("empty_board", String, "The board before the first draw."),
    key=("game",),
)

blind_gaps = table(
    "blind_gaps",
    "A row for each size of gap between two placed values. Gaps are independent, so these rank any move.",
    column("game", String, "The game."),
    column("value_count", Integer, "How many values fit in the gap."),
    column("slots", Integer, "How many empty slots the gap has."),
    column("wins", Double, "Ordered draws from the gap that best play fits into it. Exact below 2^53."),
    key=("game", "value_count", "slots"),
)

binomials = table(
    "binomials",
    "Binomial coefficients: the ways in which the draws of different gaps interleave.",
    column("n", Integer, "How many things there are."),
    column("k", Integer, "How many are chosen."),
    column("ways", Double, "n choose k. Exact below 2^53."),
    key=("n", "k"),
)

blind_strategies = table(
    "blind_strategies",
    "A row for each game and way of playing it, from the empty board.",
    column("game", String, "The game."),
    column("strategy", String, "best, even (spacing), random (in-order slot) or quintiles (opening)."),
    column("wins", BigInteger, "Sequences of draws won. NULL from 2^53 up, and for random.", nullable=True),
    column("outcomes", BigInteger, "All sequences of draws. NULL from 2^53 up.", nullable=True),
    column("win_probability", Double, "The chance of winning with this strategy."),
    key=("game", "strategy"),
)

blind_states = table(
    "blind_states",
    "A row for each in-order board of the letter game: 26 letters, 5 slots.",
    column("board", String, "The slots, left to right. _ is empty."),
    column("placed", Integer, "How many slots are filled."),
    column("wins", BigInteger, "Ordered sequences of the remaining draws that best play wins."),
    column("outcomes", BigInteger, "All ordered sequences of the remaining draws."),
    column("win_probability", Double, "wins / outcomes."),
    column(
        "reach_probability", Double, "The chance that a game played by best_slot passes through this board."
    ),
    key=("board",),
)

blind_moves = table(
    "blind_moves",
    "A row for each unfinished in-order board of the letter game and each unused letter.",
    column("board", String, "The board before the move."),
    column("draw", String, "The letter to place."),
    column("best_slot", Integer, "The lowest best slot, from 1. NULL where every slot loses.", nullable=True),
    column("best_slots", ARRAY(Integer), "All the slots that tie for best. Empty where every slot loses."),
    column("wins", BigInteger, "Sequences of the draws after this one that best play wins."),
    column("outcomes", BigInteger, "All sequences of the draws after this one."),
    column("win_probability", Double, "wins / outcomes."),
    key=("board", "draw"),
)

"""Tables of the blind game."""

from functools import partial

from sqlalchemy import ARRAY, BigInteger, Boolean, Double, Integer, String

from letterbase.db.schema.base import column, table

# Nullable, since DuckDB adds no NOT NULL column to a table that a user has indexed.
_later = partial(column, nullable=True, since=2)

blind_games = table(
    "blind_games",
    "A row for each blind game that is solved in this file.",
    column("game", String, "The game's name."),
    column(
        "alphabet", String, "The letters that can be drawn, in order. NULL in other games.", nullable=True
    ),
    column(
        "first_value", BigInteger, "The lowest number that can be drawn. NULL in other games.", nullable=True
    ),
    column("value_count", Integer, "How many different values can be drawn."),
    column("slots", Integer, "How many slots the board has."),
    column(
        "repeats", String, "A placed value never comes (redraw), fits nowhere (lose), or may fit (allow)."
    ),
    column("empty_board", String, "The board before the first draw."),
    _later("names", ARRAY(String), "The names that can be drawn, in order. NULL in other games."),
    _later("weights", ARRAY(BigInteger), "How likely each value is, in order. NULL where all are alike."),
    _later("bag", Boolean, "Whether the weights count tiles, which stay out once placed.", fill="false"),
    _later("skips", Integer, "How many draws may be put back unplaced.", fill="0"),
    _later("goal", String, "win: fill the board. placed: place as many draws as you can.", fill="'win'"),
    _later(
        "house_rules",
        String,
        "The rules in words. NULL where they are the plain ones.",
        fill="CASE repeats WHEN 'lose' THEN 'a repeat loses' END",
    ),
    _later("solved_by", String, "gaps (blind_gaps) or states (blind_state_values).", fill="'gaps'"),
    _later("exact", Boolean, "False where the odds are the gap strategy's: a lower bound.", fill="true"),
    key=("game",),
)

blind_gaps = table(
    "blind_gaps",
    "A row for each size of gap between two placed values. Gaps are independent, so these rank any move.",
    column("game", String, "The game."),
    column("value_count", Integer, "How many values fit in the gap."),
    column("slots", Integer, "How many empty slots the gap has."),
    column("wins", Double, "Ordered draws from the gap that best play fits into it. Exact below 2^53."),
    _later("wins_less_one", Double, "Where the game is not exact: the wins with one value fewer."),
    _later("wins_plus_one", Double, "Where the game is not exact: the wins with one value more."),
    _later("bound", Double, "Where the game is not exact: no strategy has more wins."),
    _later("bound_plus_one", Double, "Where the game is not exact: the bound with one value more."),
    key=("game", "value_count", "slots"),
)

blind_state_values = table(
    "blind_state_values",
    "A row for each unfinished in-order board of a game that is solved by states. blind_game_moves spells "
    "them out. Each list has an item for 0 skips left, for 1, and so on: a sum over the outcomes where "
    "those are equally likely, and else a mean.",
    column("game", String, "The game."),
    column(
        "code", BigInteger, "The board in base value_count + 1: each value's place, from 1, or 0 for empty."
    ),
    column("wins", ARRAY(Double), "The wins of best play. With one slot left, only those without a skip."),
    column(
        "placed",
        ARRAY(Double),
        "For the goal placed: the draws placed in the end. NULL with one slot left, where the wins tell.",
        nullable=True,
    ),
    key=("game", "code"),
    since=2,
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
    _later("expected_placed", Double, "For the goal placed: how many draws it places on average."),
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

-- What each move is worth, in any game. query/blind/valuations.py does the same arithmetic in the same order.
-- Wins and scores are sums over the outcomes where those are equally likely, and else means.

CREATE OR REPLACE MACRO _lb_exact(count) AS CASE WHEN count < 9007199254740992 THEN count::BIGINT END;
COMMENT ON MACRO _lb_exact IS 'Internal: a count as an integer, where a double holds it exactly.';

CREATE OR REPLACE MACRO _lb_factorial(n) AS coalesce(list_product(range(n, 1, -1)), 1);
COMMENT ON MACRO _lb_factorial IS 'Internal: n! as a double.';

CREATE OR REPLACE MACRO _lb_outcomes_after(placed, rules) AS CASE WHEN rules.weights IS NULL AND rules.skips = 0 THEN
    coalesce(list_product(list_transform(
        range(placed, rules.slots),
        lambda _lb_drawn: rules.value_count - CASE WHEN rules.repeats = 'redraw' THEN _lb_drawn ELSE 0 END
    )), 1)
END;
COMMENT ON MACRO _lb_outcomes_after IS 'Internal: how many sequences of draws are to come, if they are equally likely.';

CREATE OR REPLACE MACRO _lb_code(cells, rules) AS list_reduce(
    cells::BIGINT[], lambda _lb_digits, _lb_digit: _lb_digits * (rules.value_count + 1) + _lb_digit);
COMMENT ON MACRO _lb_code IS 'Internal: a board''s code in blind_state_values.';

-- With one slot left only the wins without a skip are stored. Each skip is then one more try.
CREATE OR REPLACE MACRO _lb_stored_wins(wins, skips) AS coalesce(
    wins[skips + 1],
    list_reduce(list_resize(wins, skips + 1), lambda _lb_so_far, _lb_try: wins[1] + (1 - wins[1]) * _lb_so_far)
);
COMMENT ON MACRO _lb_stored_wins IS 'Internal: a stored board''s wins with so many skips left.';

CREATE OR REPLACE MACRO _lb_score(wins, placed_in_the_end, placed, outcomes) AS
    coalesce(placed_in_the_end, placed * coalesce(outcomes, 1) + wins);
COMMENT ON MACRO _lb_score IS 'Internal: a stored state''s score for the goal placed.';

-- A placed value's repeats go to the gap below it or to the one above. Going right, keep the most wins for
-- either choice. A gap is [wins, wins_less_one, wins_plus_one]; without the last two this is a plain product.
CREATE OR REPLACE MACRO _lb_best_product(gaps) AS list_reduce(gaps, lambda _lb_most, _lb_gap: [
    greatest(_lb_most[1] * _lb_gap[1], _lb_most[2] * _lb_gap[3]),
    greatest(_lb_most[1] * _lb_gap[2], _lb_most[2] * _lb_gap[1])
])[1];
COMMENT ON MACRO _lb_best_product IS 'Internal: the product of a board''s gaps, with the repeats shared out best.';

-- Without a move, the one successor is the board itself.
CREATE OR REPLACE MACRO _lb_successors(board, draw, game, skips_left, is_move) AS TABLE
SELECT *, list_transform(
    _lb_cells, lambda _lb_cell, _lb_at: CASE WHEN _lb_at = _lb_slot THEN _lb_place ELSE _lb_cell END
) AS _lb_after
FROM (
    SELECT *, unnest(CASE
        WHEN NOT is_move THEN [NULL]
        WHEN _lb_place IS NULL THEN _lb_not_a_value(_lb_draw, _lb_rules)
        WHEN _lb_count(_lb_cells, _lb_place) >= _lb_copies(_lb_place, _lb_rules) THEN error(format(
            '''{}'' is on the board already, and in the game ''{}'' it cannot come again.', _lb_draw, _lb_rules.game))
        WHEN list_contains(_lb_cells, 0) THEN list_filter(
            range(_lb_rules.slots + 1), lambda _lb_at: coalesce(_lb_cells[_lb_at] = 0, _lb_skips > 0))
    END)::INTEGER AS _lb_slot
    FROM _lb_position(board, draw, game, skips_left)
);
COMMENT ON MACRO TABLE _lb_successors IS 'Internal: the board after a draw goes into each empty slot, or is skipped.';

-- A board that is out of order has a gap with fewer than no values, which blind_gaps lacks.
CREATE OR REPLACE MACRO _lb_gaps(board, draw, game, skips_left, is_move) AS TABLE
SELECT
    * EXCLUDE (_lb_lefts, _lb_widths, _lb_counts),
    unnest(_lb_lefts) AS _lb_left, unnest(_lb_widths) AS _lb_gap_slots, unnest(_lb_counts) AS _lb_gap_values
FROM (
    SELECT
        _lb_rules.game AS _lb_game, _lb_board, _lb_draw, _lb_slot, _lb_placed, _lb_lefts, _lb_widths,
        list_transform(_lb_lefts, lambda _lb_end, _lb_at: coalesce(
            _lb_after[_lb_lefts[_lb_at + 1]] - (_lb_rules.repeats <> 'allow')::INTEGER, _lb_rules.value_count
        ) - coalesce(_lb_after[_lb_end], 0)) AS _lb_counts,
        CASE WHEN _lb_slot = 0 THEN _lb_skips - 1 ELSE _lb_skips END AS _lb_skips_after,
        CASE WHEN _lb_rules.solved_by = 'states' THEN _lb_code(_lb_after, _lb_rules) END AS _lb_code,
        _lb_outcomes_after(_lb_placed, _lb_rules) AS _lb_outcomes,
        -- For the goal placed: the score if the game ends here.
        CASE
            WHEN _lb_rules.goal = 'win' THEN NULL
            WHEN _lb_is_in_order(_lb_cells, _lb_rules) THEN _lb_rules.slots - _lb_count(_lb_cells, 0)
            ELSE 0
        END AS _lb_floor,
        -- The ways in which the draws of the gaps interleave.
        _lb_factorial(_lb_rules.slots - _lb_placed)
            / list_product(list_transform(_lb_widths, lambda _lb_width: _lb_factorial(_lb_width))) AS _lb_orders
    FROM (
        SELECT *, len(_lb_lefts) - 1 AS _lb_placed, list_transform(
            _lb_lefts, lambda _lb_end, _lb_at: coalesce(_lb_lefts[_lb_at + 1] - 1, _lb_rules.slots) - _lb_end
        ) AS _lb_widths
        FROM (
            SELECT *, list_filter(range(_lb_rules.slots + 1), lambda _lb_at: coalesce(_lb_after[_lb_at] > 0, true)) AS _lb_lefts
            FROM _lb_successors(board, draw, game, skips_left, is_move)
        )
    )
);
COMMENT ON MACRO TABLE _lb_gaps IS 'Internal: a row for each gap of each successor.';

CREATE OR REPLACE MACRO _lb_outlooks(board, draw, game, skips_left, is_move) AS TABLE
SELECT
    _lb_game, _lb_board, _lb_draw, _lb_slot, _lb_outcomes, _lb_floor, _lb_bound,
    coalesce(_lb_stored_wins(_lb_state.wins, _lb_skips_after), _lb_product * _lb_orders, 0) AS _lb_wins,
    CASE
        WHEN _lb_floor IS NULL THEN _lb_wins
        WHEN _lb_state.code IS NULL THEN _lb_wins * _lb_placed
        ELSE _lb_score(_lb_wins, _lb_state.placed[_lb_skips_after + 1], _lb_placed, _lb_outcomes)
    END AS _lb_score
FROM (
    SELECT
        _lb_game, _lb_board, _lb_draw, _lb_slot, _lb_skips_after, _lb_code, _lb_placed, _lb_outcomes, _lb_floor,
        _lb_orders, _lb_best_product(list([_lb_gap.wins, _lb_gap.wins_less_one, _lb_gap.wins_plus_one] ORDER BY _lb_left))
            AS _lb_product,
        _lb_orders * product(
            coalesce(CASE WHEN _lb_left = 0 THEN _lb_gap.bound ELSE _lb_gap.bound_plus_one END, 0) ORDER BY _lb_left
        ) AS _lb_bound
    FROM _lb_gaps(board, draw, game, skips_left, is_move)
    LEFT JOIN blind_gaps _lb_gap
        ON _lb_gap.game = _lb_game AND _lb_gap.value_count = _lb_gap_values AND _lb_gap.slots = _lb_gap_slots
    GROUP BY
        _lb_game, _lb_board, _lb_draw, _lb_slot, _lb_skips_after, _lb_code, _lb_placed, _lb_outcomes, _lb_floor, _lb_orders
)
LEFT JOIN blind_state_values _lb_state ON _lb_state.game = _lb_game AND _lb_state.code = _lb_code;
COMMENT ON MACRO TABLE _lb_outlooks IS 'Internal: each successor''s wins, and its score for the game''s goal. Both are 0 out of order.';

CREATE OR REPLACE MACRO _lb_any_moves(board, draw, game, skips_left) AS TABLE
SELECT
    _lb_board, _lb_draw, list(_lb_slot ORDER BY _lb_slot) AS _lb_slots, _lb_outcomes, _lb_floor,
    list(_lb_wins ORDER BY _lb_slot) FILTER (_lb_floor IS NOT NULL) AS _lb_wins,
    list(_lb_score ORDER BY _lb_slot) AS _lb_scores
FROM _lb_outlooks(board, draw, game, skips_left, true)
GROUP BY _lb_board, _lb_draw, _lb_outcomes, _lb_floor;
COMMENT ON MACRO TABLE _lb_any_moves IS 'Internal: a draw''s moves in one row, as lists by slot. The wins are NULL where they are the scores.';

CREATE OR REPLACE MACRO blind_odds(board, game := 'letters', skips_left := NULL) AS TABLE
SELECT
    _lb_board AS board,
    _lb_wins / coalesce(_lb_outcomes, 1) AS win_probability,
    CASE WHEN _lb_outcomes IS NOT NULL THEN _lb_exact(_lb_wins) END AS wins,
    _lb_exact(_lb_outcomes) AS outcomes,
    CASE WHEN _lb_floor IS NOT NULL THEN _lb_score / coalesce(_lb_outcomes, 1) END AS expected_placed,
    _lb_played.exact,
    CASE WHEN NOT _lb_played.exact THEN least(_lb_bound, _lb_outcomes) WHEN _lb_floor IS NULL THEN _lb_wins END
        / coalesce(_lb_outcomes, 1) AS upper_bound
FROM _lb_outlooks(board, '', game, skips_left, false)
JOIN blind_games _lb_played ON _lb_played.game = _lb_game;
COMMENT ON MACRO TABLE blind_odds IS 'One row: the chance that best play wins from a board, before the next draw. Columns: board, win_probability, wins, outcomes, expected_placed, exact, upper_bound. Where exact is false, win_probability is that of the gap strategy, and no strategy beats upper_bound, which is NULL for the goal placed.';

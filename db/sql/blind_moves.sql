-- What each move is worth, in any game. Python's copy of a game does the same arithmetic in the same order.
-- A score is what the game's goal asks for: the wins, or the draws placed.
-- Wins and scores are sums over the outcomes where those are equally likely, and else means.

-- A count as an integer, where a double holds it exactly.
CREATE OR REPLACE MACRO _lb_exact(count) AS CASE WHEN count < 9007199254740992 THEN count::BIGINT END;

CREATE OR REPLACE MACRO _lb_factorial(n) AS coalesce(list_product(range(n, 1, -1)), 1);

-- How many sequences of draws are to come, if they are equally likely.
CREATE OR REPLACE MACRO _lb_outcomes_after(placed, rules) AS CASE WHEN rules.weights IS NULL AND rules.skips = 0 THEN
    coalesce(list_product(list_transform(
        range(placed, rules.slots),
        lambda _lb_earlier: rules.value_count - CASE WHEN rules.repeats = 'redraw' THEN _lb_earlier ELSE 0 END
    )), 1)
END;

-- A board's code in blind_state_values: its cells are the digits.
CREATE OR REPLACE MACRO _lb_code(cells, rules) AS
    list_reduce(cells::BIGINT[], lambda _lb_digits, _lb_digit: _lb_digits * (rules.value_count + 1) + _lb_digit);

-- A stored board's wins. With one slot left only those without a skip are stored, and each skip is one more try.
CREATE OR REPLACE MACRO _lb_stored_wins(wins, skips) AS coalesce(
    wins[skips + 1],
    list_reduce(list_resize(wins, skips + 1), lambda _lb_so_far, _lb_try: wins[1] + (1 - wins[1]) * _lb_so_far)
);

-- A stored board's score for the goal placed. With one slot left none is stored: a win places one more draw.
CREATE OR REPLACE MACRO _lb_score(wins, stored_score, placed, outcomes) AS
    coalesce(stored_score, placed * coalesce(outcomes, 1) + wins);

-- The product of a board's gaps, each [wins, wins_less_one, wins_plus_one]. Where values repeat, a placed value's
-- repeats go to the gap below it or to the one above, so going right we keep the most wins for either choice.
CREATE OR REPLACE MACRO _lb_best_product(gaps) AS list_reduce(gaps, lambda most, gap: [
    greatest(most[1] * gap[1], most[2] * gap[3]),
    greatest(most[1] * gap[2], most[2] * gap[1])
])[1];

-- A score, made equal to the best one if the two tie. Scores that are no exact counts carry rounding errors of some
-- 1e-15, so equal ones can differ by that much. Below 1e12 the allowance is less than one win.
CREATE OR REPLACE MACRO _lb_tied(score, most) AS CASE
    WHEN most BETWEEN 1e12 AND 9007199254740991e0 THEN score
    WHEN score >= most * 9.999999999999e-1 THEN most
    ELSE score
END;

-- The board after the draw goes into each empty slot, or is skipped, which is slot 0. Without a move, the board itself.
CREATE OR REPLACE MACRO _lb_next_boards(board, draw, game, skips_left, is_move) AS TABLE
WITH each_slot AS (
    SELECT *, unnest(CASE
        WHEN NOT is_move THEN [NULL]
        WHEN drawn_place IS NULL THEN _lb_not_a_value(drawn, rules)
        WHEN _lb_count(cells, drawn_place) >= _lb_copies(drawn_place, rules) THEN error(format(
            '''{}'' is on the board already, and in the game ''{}'' it cannot come again.', drawn, rules.game))
        WHEN list_contains(cells, 0) THEN list_filter(range(rules.slots + 1), lambda i: coalesce(cells[i] = 0, skips > 0))
    END)::INTEGER AS slot
    FROM _lb_position(board, draw, game, skips_left)
)
SELECT *, list_transform(cells, lambda cell, i: CASE WHEN i = slot THEN drawn_place ELSE cell END) AS next_cells
FROM each_slot;

-- A row for each gap of each next board. A gap starts at the left edge, slot 0, and after each filled slot.
-- A board that is out of order has a gap with fewer than no values, which blind_gaps lacks.
CREATE OR REPLACE MACRO _lb_gaps(board, draw, game, skips_left, is_move) AS TABLE
WITH with_starts AS (
    SELECT *, list_filter(range(rules.slots + 1), lambda i: coalesce(next_cells[i] > 0, true)) AS starts
    FROM _lb_next_boards(board, draw, game, skips_left, is_move)
), with_widths AS (
    SELECT
        *, len(starts) - 1 AS filled,
        list_transform(starts, lambda start, i: coalesce(starts[i + 1] - 1, rules.slots) - start) AS widths
    FROM with_starts
), boards AS (
    SELECT
        rules.game AS game_name, board_text, drawn, slot, filled, starts, widths,
        list_transform(starts, lambda start, i: coalesce(
            next_cells[starts[i + 1]] - (rules.repeats <> 'allow')::INTEGER, rules.value_count
        ) - coalesce(next_cells[start], 0)) AS value_counts,
        CASE WHEN slot = 0 THEN skips - 1 ELSE skips END AS next_skips,
        CASE WHEN rules.solved_by = 'states' THEN _lb_code(next_cells, rules) END AS next_code,
        _lb_outcomes_after(filled, rules) AS outcomes,
        -- The score if the game ends here. It is NULL unless the goal is placed.
        CASE
            WHEN rules.goal = 'win' THEN NULL
            WHEN _lb_is_in_order(cells, rules) THEN rules.slots - _lb_count(cells, 0)
            ELSE 0
        END AS sure_score,
        -- The ways in which the draws of the gaps interleave.
        _lb_factorial(rules.slots - filled) / list_product(list_transform(widths, lambda width: _lb_factorial(width))) AS orders
    FROM with_widths
)
SELECT
    * EXCLUDE (starts, widths, value_counts),
    unnest(starts) AS gap_start, unnest(widths) AS gap_slots, unnest(value_counts) AS gap_values
FROM boards;

-- Each next board's wins and score, from its gaps or its stored state. Both are 0 if it is out of order.
CREATE OR REPLACE MACRO _lb_board_values(board, draw, game, skips_left, is_move) AS TABLE
WITH by_gaps AS (
    SELECT
        game_name, board_text, drawn, slot, next_skips, next_code, filled, outcomes, sure_score,
        orders * _lb_best_product(list([gap.wins, gap.wins_less_one, gap.wins_plus_one] ORDER BY gap_start)) AS gap_wins,
        orders * product(coalesce(CASE WHEN gap_start = 0 THEN gap.bound ELSE gap.bound_plus_one END, 0) ORDER BY gap_start)
            AS most_possible
    FROM _lb_gaps(board, draw, game, skips_left, is_move)
    LEFT JOIN blind_gaps gap ON gap.game = game_name AND gap.value_count = gap_values AND gap.slots = gap_slots
    GROUP BY game_name, board_text, drawn, slot, next_skips, next_code, filled, outcomes, sure_score, orders
)
SELECT
    game_name, board_text, drawn, slot, outcomes, sure_score, most_possible,
    coalesce(_lb_stored_wins(state.wins, next_skips), gap_wins, 0) AS won,
    CASE
        WHEN sure_score IS NULL THEN won
        WHEN state.code IS NULL THEN won * filled
        ELSE _lb_score(won, state.placed[next_skips + 1], filled, outcomes)
    END AS score
FROM by_gaps LEFT JOIN blind_state_values state ON state.game = game_name AND state.code = next_code;

-- One row, with a draw's moves as a list: best first, then by slot.
CREATE OR REPLACE MACRO _lb_moves(board, draw, game, skips_left) AS TABLE
WITH gathered AS (
    SELECT
        board_text, drawn, outcomes, sure_score, max(score) AS most,
        list({'score': score, 'slot': slot, 'won': CASE WHEN sure_score IS NOT NULL THEN won END}) AS options
    FROM _lb_board_values(board, draw, game, skips_left, true)
    GROUP BY board_text, drawn, outcomes, sure_score
)
-- `won` is NULL where the score is the wins.
SELECT * EXCLUDE (options), list_reverse_sort(list_transform(options, lambda move: {
    'score': _lb_tied(move['score'], most), 'minus_slot': -move['slot'], 'won': move['won']
})) AS ranked
FROM gathered;

-- For the goal placed: the draws placed in the end, on average.
CREATE OR REPLACE MACRO _lb_expected(score, outcomes, sure_score) AS
    CASE WHEN sure_score IS NOT NULL THEN greatest(score / coalesce(outcomes, 1), sure_score) END;

CREATE OR REPLACE MACRO blind_odds(board, game := '', skips_left := NULL) AS TABLE
SELECT
    board_text AS board,
    won / coalesce(valued.outcomes, 1) AS win_probability,
    CASE WHEN valued.outcomes IS NOT NULL THEN _lb_exact(won) END AS wins,
    _lb_exact(valued.outcomes) AS outcomes,
    CASE WHEN sure_score IS NOT NULL THEN score / coalesce(valued.outcomes, 1) END AS expected_placed,
    rules.exact,
    CASE WHEN NOT rules.exact THEN least(most_possible, valued.outcomes) WHEN sure_score IS NULL THEN won END
        / coalesce(valued.outcomes, 1) AS upper_bound
FROM _lb_board_values(board, '', game, skips_left, false) valued
JOIN blind_games rules ON rules.game = game_name;
COMMENT ON MACRO TABLE blind_odds IS 'One row: the chance that best play wins from a board, before the next draw. Columns: board, win_probability, wins, outcomes, expected_placed, exact, upper_bound. Where exact is false, win_probability is that of the gap strategy, and no strategy beats upper_bound, which is NULL for the goal placed.';

CREATE OR REPLACE MACRO blind_rank(board, draw, game := '', skips_left := NULL) AS TABLE
SELECT
    place::INTEGER AS rank,
    -minus_slot AS slot,
    coalesce(won, score) / coalesce(move.outcomes, 1) AS win_probability,
    score > 0 AND score = most AS best,
    CASE WHEN move.outcomes IS NOT NULL THEN _lb_exact(coalesce(won, score)) END AS wins,
    _lb_exact(move.outcomes) AS outcomes,
    _lb_expected(score, move.outcomes, sure_score) AS expected_placed
FROM (
    SELECT outcomes, sure_score, most, unnest(generate_series(1, len(ranked))) AS place, unnest(ranked, recursive := true)
    FROM _lb_moves(board, draw, game, skips_left)
) move;
COMMENT ON MACRO TABLE blind_rank IS 'A row for each empty slot, and for a skip as slot 0, best first, then by slot. Columns: rank, slot, win_probability, best, wins, outcomes, expected_placed. The counts are NULL from 2^53 up, and with weights or skips. skips_left is by default all. A lost board gives zeros; a full board or a NULL gives no rows.';

CREATE OR REPLACE MACRO blind_best(board, draw, game := '', skips_left := NULL) AS TABLE
SELECT
    board_text AS board,
    drawn AS draw,
    -best[1]['minus_slot'] AS best_slot,
    list_transform(best, lambda move: -move['minus_slot']) AS best_slots,
    CASE WHEN chosen.outcomes IS NOT NULL THEN _lb_exact(won) END AS wins,
    _lb_exact(chosen.outcomes) AS outcomes,
    won / coalesce(chosen.outcomes, 1) AS win_probability,
    _lb_expected(most, chosen.outcomes, sure_score) AS expected_placed
FROM (
    SELECT *, list_filter(ranked, lambda move: most > 0 AND move['score'] = most) AS best, coalesce(best[1]['won'], most) AS won
    FROM _lb_moves(board, draw, game, skips_left)
) chosen;
COMMENT ON MACRO TABLE blind_best IS 'One row like those of blind_moves, with expected_placed, for any position of any game. No row for a full board.';

CREATE OR REPLACE VIEW blind_survival AS
SELECT
    placed AS draws,
    fsum(reach_probability) AS survival_probability,
    survival_probability - lead(survival_probability, 1, 0) OVER (ORDER BY placed) AS end_probability
FROM blind_states
GROUP BY placed
ORDER BY placed;
COMMENT ON VIEW blind_survival IS 'How many draws best play survives in the letter game. A game ends at the first draw that leaves no way to win.';
COMMENT ON COLUMN blind_survival.draws IS 'How many draws were placed.';
COMMENT ON COLUMN blind_survival.survival_probability IS 'The chance of placing at least that many.';
COMMENT ON COLUMN blind_survival.end_probability IS 'The chance of placing exactly that many.';

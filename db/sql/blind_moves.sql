-- Scores that are no exact counts carry rounding errors of some 1e-15, so equal ones can differ by that much.
-- Below 1e12 the allowance is less than one win.
CREATE OR REPLACE MACRO _lb_tied(score, most) AS CASE
    WHEN most BETWEEN 1e12 AND 9007199254740991e0 THEN score
    WHEN score >= most * 9.999999999999e-1 THEN most
    ELSE score
END;
COMMENT ON MACRO _lb_tied IS 'Internal: a slot''s score, made equal to the best one if the two tie.';

CREATE OR REPLACE MACRO _lb_expected(score, outcomes, floor) AS
    CASE WHEN floor IS NOT NULL THEN greatest(score / coalesce(outcomes, 1), floor) END;
COMMENT ON MACRO _lb_expected IS 'Internal: for the goal placed, the draws placed in the end, on average.';

CREATE OR REPLACE MACRO blind_rank(board, draw, game := 'letters', skips_left := NULL) AS TABLE
SELECT
    _lb_rank::INTEGER AS rank,
    -_lb_minus_slot AS slot,
    coalesce(_lb_won, _lb_score) / coalesce(_lb_outcomes, 1) AS win_probability,
    _lb_score > 0 AND _lb_score = _lb_most AS best,
    CASE WHEN _lb_outcomes IS NOT NULL THEN _lb_exact(coalesce(_lb_won, _lb_score)) END AS wins,
    _lb_exact(_lb_outcomes) AS outcomes,
    _lb_expected(_lb_score, _lb_outcomes, _lb_floor) AS expected_placed
FROM (
    SELECT
        _lb_outcomes, _lb_floor, _lb_most, unnest(generate_series(1, len(_lb_slots))) AS _lb_rank,
        unnest(list_reverse_sort(list_transform(_lb_scores, lambda _lb_one, _lb_at: {
            '_lb_score': _lb_tied(_lb_one, _lb_most), '_lb_minus_slot': -_lb_slots[_lb_at], '_lb_won': _lb_wins[_lb_at]
        })), recursive := true)
    FROM _lb_moves(board, draw, game, skips_left)
);
COMMENT ON MACRO TABLE blind_rank IS 'A row for each empty slot, and for a skip as slot 0, best first, then by slot. Columns: rank, slot, win_probability, best, wins, outcomes, expected_placed. The counts are NULL from 2^53 up, and with weights or skips. skips_left is by default all. A lost board gives zeros; a full board or a NULL gives no rows.';

CREATE OR REPLACE MACRO blind_best(board, draw, game := 'letters', skips_left := NULL) AS TABLE
SELECT
    _lb_board AS board,
    _lb_draw AS draw,
    _lb_best_slots[1] AS best_slot,
    _lb_best_slots AS best_slots,
    CASE WHEN _lb_outcomes IS NOT NULL THEN _lb_exact(_lb_won) END AS wins,
    _lb_exact(_lb_outcomes) AS outcomes,
    _lb_won / coalesce(_lb_outcomes, 1) AS win_probability,
    _lb_expected(_lb_most, _lb_outcomes, _lb_floor) AS expected_placed
FROM (
    SELECT
        _lb_board, _lb_draw, _lb_outcomes, _lb_floor, _lb_most, list_where(_lb_slots, _lb_is_best) AS _lb_best_slots,
        coalesce(_lb_wins[list_position(_lb_is_best, true)], _lb_most) AS _lb_won
    FROM (
        SELECT *, list_transform(_lb_scores, lambda _lb_one: _lb_one > 0 AND _lb_tied(_lb_one, _lb_most) = _lb_most)
            AS _lb_is_best
        FROM _lb_moves(board, draw, game, skips_left)
    )
);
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

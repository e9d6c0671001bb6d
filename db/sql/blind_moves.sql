CREATE OR REPLACE MACRO _lb_slot_odds(board, draw, game) AS TABLE
SELECT
    _lb_board, _lb_draw, _lb_empty[_lb_index]::INTEGER AS _lb_slot, _lb_wins, _lb_outcomes
FROM (
    SELECT *, list_filter(range(1, _lb_rules.slots + 1), lambda _lb_at: _lb_cells[_lb_at] = 0) AS _lb_empty
    FROM (SELECT *, _lb_place_of(_lb_draw, _lb_rules) AS _lb_place FROM _lb_position(board, draw, game))
    WHERE CASE
        WHEN _lb_place IS NULL THEN _lb_not_a_value(_lb_draw, _lb_rules)
        WHEN _lb_rules.repeats = 'redraw' AND list_contains(_lb_cells, _lb_place) THEN error(format(
            '''{}'' is on the board already, and in the game ''{}'' no value comes twice.', _lb_draw, _lb_rules.name))
        ELSE true
    END
) _lb_move,
_lb_board_odds(
    list_transform(_lb_empty, lambda _lb_at: _lb_cells[:_lb_at - 1] || [_lb_place] || _lb_cells[_lb_at + 1:]),
    _lb_rules
);
COMMENT ON MACRO TABLE _lb_slot_odds IS 'Internal: the wins and outcomes after a draw goes into each empty slot.';

-- From 2^53 up a count carries rounding errors of some 1e-15, so equal counts can differ by that much.
CREATE OR REPLACE MACRO _lb_ties(wins, most) AS
    wins > 0 AND wins >= CASE WHEN most < 9007199254740992 THEN most ELSE most * (1 - 1e-13) END;
COMMENT ON MACRO _lb_ties IS 'Internal: whether a slot wins as often as the best one.';

CREATE OR REPLACE MACRO _lb_graded_slots(board, draw, game) AS TABLE
SELECT
    _lb_board, _lb_draw, _lb_slot, _lb_outcomes, _lb_ties(_lb_wins, _lb_most) AS _lb_best,
    CASE WHEN _lb_best THEN _lb_most ELSE _lb_wins END AS _lb_tied_wins
FROM (SELECT *, max(_lb_wins) OVER () AS _lb_most FROM _lb_slot_odds(board, draw, game));
COMMENT ON MACRO TABLE _lb_graded_slots IS 'Internal: each empty slot, with the best ones marked and made equal.';

CREATE OR REPLACE MACRO blind_rank(board, draw, game := 'letters') AS TABLE
SELECT
    row_number() OVER (ORDER BY _lb_tied_wins DESC, _lb_slot)::INTEGER AS rank,
    _lb_slot AS slot,
    _lb_tied_wins / _lb_outcomes AS win_probability,
    _lb_best AS best,
    _lb_exact(_lb_tied_wins) AS wins,
    _lb_exact(_lb_outcomes) AS outcomes
FROM _lb_graded_slots(board, draw, game)
ORDER BY 1;
COMMENT ON MACRO TABLE blind_rank IS 'A row for each empty slot, best first, then by slot. Columns: rank, slot, win_probability, best, wins, outcomes. The counts are NULL from 2^53 up. A lost board gives zeros; a full board or a NULL gives no rows.';

CREATE OR REPLACE MACRO blind_best(board, draw, game := 'letters') AS TABLE
SELECT
    _lb_board AS board,
    _lb_draw AS draw,
    min(_lb_slot) FILTER (_lb_best) AS best_slot,
    list_sort(coalesce(list(_lb_slot) FILTER (_lb_best), [])) AS best_slots,
    _lb_exact(max(_lb_tied_wins)) AS wins,
    _lb_exact(max(_lb_outcomes)) AS outcomes,
    max(_lb_tied_wins / _lb_outcomes) AS win_probability
FROM _lb_graded_slots(board, draw, game)
GROUP BY _lb_board, _lb_draw;
COMMENT ON MACRO TABLE blind_best IS 'One row like those of blind_moves, for any position of any game. No row for a full board.';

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

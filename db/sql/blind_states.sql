-- Every move of the games that are solved by states. A move is a join to its successors.

CREATE OR REPLACE MACRO _lb_digit_weight(slot, rules) AS round(pow(rules.value_count + 1, rules.slots - slot))::BIGINT;
COMMENT ON MACRO _lb_digit_weight IS 'Internal: what a slot counts for in a board''s code.';

CREATE OR REPLACE MACRO _lb_stored_states(game) AS TABLE
SELECT
    _lb_state.code AS _lb_code, _lb_skips, _lb_stored_wins(_lb_state.wins, _lb_skips) AS _lb_wins,
    _lb_state.placed[_lb_skips + 1] AS _lb_placed
FROM (SELECT _lb_rules.game AS _lb_name, unnest(range(_lb_rules.skips + 1)) AS _lb_skips FROM _lb_with_rules(true, game))
JOIN blind_state_values _lb_state ON _lb_state.game = _lb_name
ORDER BY _lb_code, _lb_skips;
COMMENT ON MACRO TABLE _lb_stored_states IS 'Internal: a row for each state of a game, in order.';

CREATE OR REPLACE MACRO _lb_stored_boards(most_moves) AS TABLE
SELECT
    _lb_rules.game AS _lb_game, _lb_code, _lb_cells, _lb_rules,
    array_to_string(list_transform(
        _lb_cells, lambda _lb_cell: CASE WHEN _lb_cell = 0 THEN '_' ELSE _lb_value_at(_lb_cell, _lb_rules) END
    ), ',') AS _lb_text,
    CASE WHEN _lb_rules.alphabet IS NULL THEN _lb_text ELSE replace(_lb_text, ',', '') END AS _lb_board,
    _lb_rules.slots - _lb_count(_lb_cells, 0) AS _lb_placed,
    list_transform(
        list_filter(range(1, _lb_rules.slots + 1), lambda _lb_at: _lb_cells[_lb_at] = 0),
        lambda _lb_at: {
            'slot': _lb_at::INTEGER,
            'digit': _lb_digit_weight(_lb_at, _lb_rules),
            'below': list_max(_lb_cells[:_lb_at]) - (_lb_rules.repeats = 'allow')::INTEGER,
            'above': coalesce(list_filter(_lb_cells[_lb_at:], lambda _lb_cell: _lb_cell > 0)[1], _lb_rules.value_count + 1)
                + (_lb_rules.repeats = 'allow')::INTEGER
        }
    ) AS _lb_empty
FROM (
    SELECT _lb_rules, _lb_state.code AS _lb_code, list_transform(
        range(1, _lb_rules.slots + 1),
        lambda _lb_at: _lb_state.code // _lb_digit_weight(_lb_at, _lb_rules) % (_lb_rules.value_count + 1)
    )::INTEGER[] AS _lb_cells
    FROM blind_state_values _lb_state
    JOIN blind_games _lb_rules ON _lb_rules.game = _lb_state.game
    JOIN (SELECT _lb_row.game AS _lb_name, count(*) AS _lb_boards FROM blind_state_values _lb_row GROUP BY 1)
        ON _lb_name = _lb_state.game
    WHERE most_moves IS NULL
        OR hash(_lb_state.code) % (1 + _lb_boards * _lb_rules.value_count * (_lb_rules.skips + 1) // most_moves) = 0
);
COMMENT ON MACRO TABLE _lb_stored_boards IS 'Internal: the stored boards, spelled out. With most_moves, a sample of each game that has about so many.';

CREATE OR REPLACE MACRO _lb_stored_draws(most_moves) AS TABLE
SELECT
    _lb_game, _lb_code, _lb_board, _lb_skips, _lb_placed, _lb_outcomes, _lb_floor, _lb_place,
    _lb_value_at(_lb_place, _lb_rules) AS _lb_draw,
    CASE
        WHEN NOT list_contains(_lb_cells, _lb_place) THEN coalesce(_lb_rules.weights[_lb_place], 1)
        WHEN _lb_rules.repeats = 'redraw' THEN 0
        WHEN _lb_rules.bag THEN _lb_rules.weights[_lb_place] - _lb_count(_lb_cells, _lb_place)
        ELSE coalesce(_lb_rules.weights[_lb_place], 1)
    END AS _lb_weight,
    list_filter(_lb_empty, lambda _lb_move: _lb_place > _lb_move['below'] AND _lb_place < _lb_move['above'])
        AS _lb_fitting
FROM (
    SELECT *, unnest(range(1, _lb_rules.value_count + 1))::INTEGER AS _lb_place
    FROM (
        SELECT
            *, _lb_outcomes_after(_lb_placed + 1, _lb_rules) AS _lb_outcomes,
            CASE WHEN _lb_rules.goal = 'placed' THEN _lb_placed END AS _lb_floor,
            unnest(range(_lb_rules.skips + 1))::INTEGER AS _lb_skips
        FROM _lb_stored_boards(most_moves)
    )
);
COMMENT ON MACRO TABLE _lb_stored_draws IS 'Internal: each stored state with each value, what is left of its weight, and the slots that it fits.';

CREATE OR REPLACE MACRO _lb_stored_moves(most_moves) AS TABLE
SELECT
    _lb_game, _lb_code, _lb_board, _lb_skips, _lb_draw, _lb_weight, _lb_outcomes,
    [] AS _lb_best, 0 AS _lb_won, _lb_floor * coalesce(_lb_outcomes, 1) AS _lb_scored
FROM _lb_stored_draws(most_moves)
WHERE _lb_weight > 0 AND _lb_skips = 0 AND len(_lb_fitting) = 0
UNION ALL
SELECT
    _lb_game, _lb_code, _lb_board, _lb_skips, _lb_draw, _lb_weight, _lb_outcomes,
    list_sort(list_filter(_lb_options, lambda _lb_option: _lb_most > 0 AND _lb_tied(_lb_option[3], _lb_most) = _lb_most))
        AS _lb_best,
    CASE WHEN _lb_floor IS NULL THEN _lb_most ELSE _lb_best[1][2] END,
    CASE WHEN _lb_floor IS NOT NULL THEN _lb_most END
FROM (
    SELECT
        _lb_game, _lb_code, _lb_board, _lb_skips, _lb_draw, _lb_weight, _lb_outcomes, _lb_floor,
        max(_lb_value) AS _lb_most, list([_lb_slot, _lb_wins, _lb_value]) AS _lb_options
    FROM (
        SELECT
            _lb_game, _lb_code, _lb_board, _lb_skips, _lb_draw, _lb_weight, _lb_outcomes, _lb_floor, _lb_slot,
            -- Only a full board has no row.
            coalesce(_lb_stored_wins(_lb_next.wins, _lb_skips_after), 1) AS _lb_wins,
            CASE
                WHEN _lb_floor IS NULL THEN _lb_wins
                WHEN _lb_next.code IS NULL THEN _lb_placed + 1
                ELSE _lb_score(
                    _lb_wins, _lb_next.placed[_lb_skips_after + 1],
                    _lb_placed + (_lb_slot > 0)::INTEGER, _lb_outcomes)
            END AS _lb_value
        FROM (
            SELECT
                * EXCLUDE (_lb_fitting, _lb_at),
                coalesce(_lb_fitting[_lb_at]['slot'], 0) AS _lb_slot,
                _lb_skips - (_lb_at = 0)::INTEGER AS _lb_skips_after,
                _lb_code + _lb_place * coalesce(_lb_fitting[_lb_at]['digit'], 0) AS _lb_next_code
            FROM (
                -- The index 0 is a skip.
                SELECT *, unnest(range((_lb_skips = 0)::INTEGER, len(_lb_fitting) + 1)) AS _lb_at
                FROM _lb_stored_draws(most_moves)
                WHERE _lb_weight > 0
            )
        )
        LEFT JOIN blind_state_values _lb_next ON _lb_next.game = _lb_game AND _lb_next.code = _lb_next_code
    )
    GROUP BY _lb_game, _lb_code, _lb_board, _lb_skips, _lb_draw, _lb_weight, _lb_outcomes, _lb_floor
);
COMMENT ON MACRO TABLE _lb_stored_moves IS 'Internal: the draws that end a game, and the best options of each other draw, as [slot, wins, score].';

CREATE OR REPLACE VIEW blind_game_moves AS
SELECT
    _lb_game AS game, _lb_board AS board, _lb_skips AS skips_left, _lb_draw AS draw, _lb_weight AS weight,
    _lb_best[1][1]::INTEGER AS best_slot,
    list_transform(_lb_best, lambda _lb_option: _lb_option[1]::INTEGER) AS best_slots,
    CASE WHEN _lb_outcomes IS NOT NULL THEN _lb_exact(_lb_won) END AS wins,
    _lb_exact(_lb_outcomes) AS outcomes,
    _lb_won / coalesce(_lb_outcomes, 1) AS win_probability,
    _lb_scored / coalesce(_lb_outcomes, 1) AS expected_placed
FROM _lb_stored_moves(NULL);
COMMENT ON VIEW blind_game_moves IS 'A row for each state of each game that is solved by states, and each draw that can come: blind_best, for joins and exports. Select one game, since the rows are computed.';
COMMENT ON COLUMN blind_game_moves.game IS 'The game.';
COMMENT ON COLUMN blind_game_moves.board IS 'The board before the move.';
COMMENT ON COLUMN blind_game_moves.skips_left IS 'The skips left before the move.';
COMMENT ON COLUMN blind_game_moves.draw IS 'The value to place.';
COMMENT ON COLUMN blind_game_moves.weight IS 'How likely the draw is, in proportion to the state''s other draws.';
COMMENT ON COLUMN blind_game_moves.best_slot IS 'The lowest best slot, where 0 is a skip. NULL where every slot loses.';
COMMENT ON COLUMN blind_game_moves.best_slots IS 'All the slots that tie for best.';
COMMENT ON COLUMN blind_game_moves.wins IS 'Sequences of the draws after this one that best play wins. NULL with weights or skips.';
COMMENT ON COLUMN blind_game_moves.outcomes IS 'All sequences of the draws after this one. NULL with weights or skips.';
COMMENT ON COLUMN blind_game_moves.win_probability IS 'The chance that best play fills the board after this move.';
COMMENT ON COLUMN blind_game_moves.expected_placed IS 'For the goal placed: how many draws are placed in the end, on average.';

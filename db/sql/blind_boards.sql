-- Reading a board, and counting its wins from the gap table.
-- A board's cells are numbers: 0 for an empty slot, else the value's place in the game's order, from 1.
-- Arguments are read once, in the leftmost subquery, where no inner name can capture them.

CREATE OR REPLACE MACRO _lb_place_of(text, rules) AS CASE
    WHEN rules.alphabet IS NOT NULL THEN CASE WHEN length(text) = 1 THEN nullif(instr(rules.alphabet, text), 0) END
    WHEN regexp_full_match(text, '[0-9]{1,15}')
        AND try_cast(text AS BIGINT) - rules.first_value BETWEEN 0 AND rules.value_count - 1
        THEN try_cast(text AS BIGINT) - rules.first_value + 1
END;
COMMENT ON MACRO _lb_place_of IS 'Internal: a value''s place in its game''s order, or NULL if it has none.';

CREATE OR REPLACE MACRO _lb_not_a_value(text, rules) AS error(format(
    '''{}'' is not a value of the game ''{}'', which draws from {}.', left(text, 40), rules.name,
    coalesce(rules.alphabet, rules.first_value || ' to ' || (rules.first_value + rules.value_count - 1))
));
COMMENT ON MACRO _lb_not_a_value IS 'Internal: the error for a value that a game does not have.';

CREATE OR REPLACE MACRO _lb_exact(count) AS CASE WHEN count < 9007199254740992 THEN count::BIGINT END;
COMMENT ON MACRO _lb_exact IS 'Internal: a count as an integer, where a double holds it exactly.';

CREATE OR REPLACE MACRO _lb_with_rules(input, game) AS TABLE
SELECT _lb_input, _lb_rules
FROM (SELECT input AS _lb_input, game::VARCHAR AS _lb_game) _lb_args
LEFT JOIN (
    SELECT {
        'name': _lb_row.game, 'alphabet': _lb_row.alphabet, 'first_value': _lb_row.first_value,
        'value_count': _lb_row.value_count, 'slots': _lb_row.slots, 'repeats': _lb_row.repeats,
        'empty_board': _lb_row.empty_board
    } AS _lb_rules
    FROM blind_games _lb_row
) _lb_games ON _lb_rules.name = _lb_game
WHERE CASE
    WHEN _lb_input IS NULL OR _lb_game IS NULL THEN false
    WHEN _lb_rules IS NULL THEN error(format('There is no game ''{}''. blind_games lists them.', _lb_game))
    ELSE true
END;
COMMENT ON MACRO TABLE _lb_with_rules IS 'Internal: a macro''s input beside the rules of its game.';

CREATE OR REPLACE MACRO _lb_position(board, draw, game) AS TABLE
SELECT
    _lb_rules, _lb_draw, _lb_cells, _lb_placed,
    translate(_lb_typed, CASE WHEN _lb_rules.alphabet IS NULL THEN ' ' ELSE ' ,' END, '') AS _lb_board
FROM (
    SELECT *, list_filter(_lb_cells, lambda _lb_cell: _lb_cell > 0) AS _lb_placed
    FROM (
        SELECT *, list_transform(
            CASE WHEN _lb_rules.alphabet IS NULL OR contains(_lb_typed, ',')
                THEN string_split(_lb_typed, ',') ELSE string_split(_lb_typed, '') END,
            lambda _lb_text: CASE WHEN trim(_lb_text) = '_' THEN 0 ELSE _lb_place_of(trim(_lb_text), _lb_rules) END
        ) AS _lb_cells
        FROM (
            SELECT _lb_rules, fold_text(trim(_lb_input[1])) AS _lb_typed, fold_text(trim(_lb_input[2])) AS _lb_draw
            FROM _lb_with_rules([board::VARCHAR, draw::VARCHAR], game)
        )
    )
)
WHERE CASE
    WHEN _lb_typed IS NULL OR _lb_draw IS NULL THEN false
    WHEN len(_lb_cells) <> _lb_rules.slots THEN error(format(
        'The board ''{}'' has {} slots, but the game ''{}'' has {}. Write it like {}',
        left(_lb_typed, 200), len(_lb_cells), _lb_rules.name, _lb_rules.slots, _lb_rules.empty_board))
    WHEN list_count(_lb_cells) < _lb_rules.slots THEN error(format(
        'Slot {} of the board ''{}'' is not a value of the game ''{}''. Write _ for an empty slot.',
        list_position(_lb_cells, NULL), left(_lb_typed, 200), _lb_rules.name))
    WHEN _lb_rules.repeats = 'redraw' AND list_unique(_lb_placed) < len(_lb_placed) THEN error(format(
        'The board ''{}'' repeats a value, but in the game ''{}'' none comes twice.', _lb_typed, _lb_rules.name))
    ELSE true
END;
COMMENT ON MACRO TABLE _lb_position IS 'Internal: a checked board as cells, beside its draw and rules.';

-- One struct for each gap: its values, its slots, and the empty slots up to its right end.
-- A board that is out of order has a gap with fewer than no values, which blind_gaps lacks.
CREATE OR REPLACE MACRO _lb_gaps(slots, places) AS list_transform(range(1, len(slots)), lambda _lb_at: {
    'value_count': places[_lb_at + 1] - places[_lb_at] - 1,
    'slots': slots[_lb_at + 1] - slots[_lb_at] - 1,
    'slots_so_far': slots[_lb_at + 1] - _lb_at
});
COMMENT ON MACRO _lb_gaps IS 'Internal: the gaps between filled slots, given with a sentinel at each end.';

-- Takes a list of boards, so that a ranking makes one pass over the gap table.
CREATE OR REPLACE MACRO _lb_board_odds(boards, rules) AS TABLE
SELECT
    _lb_index,
    product(coalesce(_lb_gaps.wins, 0) * _lb_binomials.ways) AS _lb_wins,
    any_value(_lb_outcomes) AS _lb_outcomes
FROM (
    SELECT
        _lb_index, _lb_game.name AS _lb_name,
        unnest(_lb_gaps([0] || _lb_filled || [_lb_game.slots + 1], [0] || _lb_values || [_lb_game.value_count + 1]))
            AS _lb_gap,
        coalesce(list_product(list_transform(
            range(len(_lb_filled), _lb_game.slots),
            lambda _lb_drawn: _lb_game.value_count - CASE WHEN _lb_game.repeats = 'redraw' THEN _lb_drawn ELSE 0 END
        )), 1) AS _lb_outcomes
    FROM (
        SELECT
            _lb_index, _lb_game,
            list_filter(range(1, len(_lb_one) + 1), lambda _lb_slot: _lb_one[_lb_slot] > 0) AS _lb_filled,
            list_filter(_lb_one, lambda _lb_cell: _lb_cell > 0) AS _lb_values
        FROM (
            SELECT _lb_game, unnest(_lb_all) AS _lb_one, unnest(range(1, len(_lb_all) + 1)) AS _lb_index
            FROM (SELECT boards AS _lb_all, rules AS _lb_game)
        )
    )
)
JOIN binomials _lb_binomials ON _lb_binomials.n = _lb_gap.slots_so_far AND _lb_binomials.k = _lb_gap.slots
LEFT JOIN blind_gaps _lb_gaps
    ON _lb_gaps.game = _lb_name AND _lb_gaps.value_count = _lb_gap.value_count AND _lb_gaps.slots = _lb_gap.slots
GROUP BY _lb_index;
COMMENT ON MACRO TABLE _lb_board_odds IS 'Internal: the wins and outcomes of each board in a list.';

CREATE OR REPLACE MACRO blind_odds(board, game := 'letters') AS TABLE
SELECT
    _lb_board AS board,
    _lb_wins / _lb_outcomes AS win_probability,
    _lb_exact(_lb_wins) AS wins,
    _lb_exact(_lb_outcomes) AS outcomes
FROM _lb_position(board, '', game) _lb_start, _lb_board_odds([_lb_cells], _lb_rules);
COMMENT ON MACRO TABLE blind_odds IS 'One row: the chance that best play wins from a board, before the next draw. Columns: board, win_probability, wins, outcomes.';

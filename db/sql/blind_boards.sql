-- Reading a position, and checking it against its game's rules.
-- A board's cells are numbers: 0 for an empty slot, else the value's place in the game's order, from 1.
-- Arguments are read once, in the leftmost subquery, where no inner name can capture them.

CREATE OR REPLACE MACRO _lb_place_of(text, rules) AS CASE
    WHEN rules.alphabet IS NOT NULL THEN CASE WHEN length(text) = 1 THEN nullif(instr(rules.alphabet, text), 0) END
    WHEN rules.names IS NOT NULL THEN list_position(rules.names, text)
    WHEN regexp_full_match(text, '-?[0-9]{1,15}')
        AND try_cast(text AS BIGINT) - rules.first_value BETWEEN 0 AND rules.value_count - 1
        THEN try_cast(text AS BIGINT) - rules.first_value + 1
END;
COMMENT ON MACRO _lb_place_of IS 'Internal: a value''s place in its game''s order, or NULL if it has none.';

CREATE OR REPLACE MACRO _lb_value_at(place, rules) AS
    coalesce(rules.alphabet[place], rules.names[place], (rules.first_value + place - 1)::VARCHAR);
COMMENT ON MACRO _lb_value_at IS 'Internal: the value with a place in its game''s order.';

CREATE OR REPLACE MACRO _lb_copies(place, rules) AS
    CASE WHEN rules.repeats = 'redraw' THEN 1 WHEN rules.bag THEN rules.weights[place] END;
COMMENT ON MACRO _lb_copies IS 'Internal: how often a value can be on the board, or NULL if it can always come.';

CREATE OR REPLACE MACRO _lb_count(cells, place) AS len(list_filter(cells, lambda _lb_other: _lb_other = place));
COMMENT ON MACRO _lb_count IS 'Internal: how many cells hold a value.';

CREATE OR REPLACE MACRO _lb_is_in_order(cells, rules) AS list_reduce(
    cells,
    lambda _lb_last, _lb_next: CASE
        WHEN _lb_next = 0 THEN _lb_last
        WHEN _lb_next > _lb_last - (rules.repeats = 'allow')::INTEGER THEN _lb_next
    END
) IS NOT NULL;
COMMENT ON MACRO _lb_is_in_order IS 'Internal: whether a board''s values rise as its rules ask.';

CREATE OR REPLACE MACRO _lb_not_a_value(text, rules) AS error(format(
    '''{}'' is not a value of the game ''{}'', which draws from {}.', left(text, 40), rules.game,
    coalesce(
        rules.alphabet, array_to_string(rules.names, ','),
        format('{} to {}', rules.first_value, rules.first_value + rules.value_count - 1))
));
COMMENT ON MACRO _lb_not_a_value IS 'Internal: the error for a value that a game does not have.';

CREATE OR REPLACE MACRO _lb_no_game(game) AS error(format('There is no game ''{}''. blind_games lists them.', game));
COMMENT ON MACRO _lb_no_game IS 'Internal: the error for a game that the file does not have.';

CREATE OR REPLACE MACRO _lb_with_rules(input, game) AS TABLE
SELECT _lb_input, _lb_rules
FROM (SELECT input AS _lb_input, game::VARCHAR AS _lb_game) _lb_args
LEFT JOIN (SELECT _lb_row.game AS _lb_known, _lb_row AS _lb_rules FROM blind_games _lb_row) _lb_games
    ON _lb_known = _lb_game
WHERE CASE
    WHEN _lb_input IS NULL OR _lb_game IS NULL THEN false
    WHEN _lb_known IS NULL THEN _lb_no_game(_lb_game)
    ELSE true
END;
COMMENT ON MACRO TABLE _lb_with_rules IS 'Internal: a macro''s input beside the rules of its game.';

CREATE OR REPLACE MACRO _lb_position(board, draw, game, skips_left) AS TABLE
SELECT
    _lb_rules, _lb_draw, _lb_skips, _lb_place_of(_lb_draw, _lb_rules) AS _lb_place,
    translate(_lb_typed, CASE WHEN _lb_rules.alphabet IS NULL THEN ' ' ELSE ' ,' END, '') AS _lb_board,
    -- Unnesting one board or none keeps the checks from being copied into every later step.
    unnest(CASE
        WHEN _lb_typed IS NULL OR _lb_draw IS NULL THEN NULL
        WHEN len(_lb_read) <> _lb_rules.slots THEN error(format(
            'The board ''{}'' has {} slots, but the game ''{}'' has {}. Write it like {}',
            left(_lb_typed, 200), len(_lb_read), _lb_rules.game, _lb_rules.slots, _lb_rules.empty_board))
        WHEN list_position(_lb_read, NULL) > 0 THEN error(format(
            'Slot {} of the board ''{}'' is not a value of the game ''{}''. Write _ for an empty slot.',
            list_position(_lb_read, NULL), left(_lb_typed, 200), _lb_rules.game))
        WHEN len(list_filter(
            _lb_read, lambda _lb_cell: _lb_cell > 0 AND _lb_count(_lb_read, _lb_cell) > _lb_copies(_lb_cell, _lb_rules)
        )) > 0 THEN error(format(
            'The board ''{}'' repeats a value more often than it can come in the game ''{}''.',
            _lb_typed, _lb_rules.game))
        WHEN _lb_skips NOT BETWEEN 0 AND _lb_rules.skips THEN error(format(
            'The skips left cannot be {}: the game ''{}'' starts with {}.', _lb_skips, _lb_rules.game, _lb_rules.skips))
        ELSE [_lb_read]
    END) AS _lb_cells
FROM (
    SELECT *, list_transform(
        list_transform(
            string_split(_lb_typed, CASE WHEN _lb_rules.alphabet IS NULL OR contains(_lb_typed, ',') THEN ',' ELSE '' END),
            lambda _lb_text: trim(_lb_text)
        ),
        lambda _lb_text: CASE WHEN _lb_text = '_' THEN 0 ELSE _lb_place_of(_lb_text, _lb_rules) END
    )::INTEGER[] AS _lb_read
    FROM (
        SELECT
            _lb_rules, fold_text(trim(_lb_input[1])) AS _lb_typed, fold_text(trim(_lb_input[2])) AS _lb_draw,
            coalesce(_lb_input[3]::INTEGER, _lb_rules.skips) AS _lb_skips
        FROM _lb_with_rules([board::VARCHAR, draw::VARCHAR, skips_left::VARCHAR], game)
    )
);
COMMENT ON MACRO TABLE _lb_position IS 'Internal: a checked board as cells, beside its draw, its skips and its rules.';

-- Reading a position, and checking it against its game's rules. `rules` is a row of blind_games.
-- A board's cells are numbers: 0 for an empty slot, else the value's place in the game's order, from 1.

-- A value's place in its game's order, or NULL if it has none.
CREATE OR REPLACE MACRO _lb_place_of(text, rules) AS CASE
    WHEN rules.alphabet IS NOT NULL THEN CASE WHEN length(text) = 1 THEN nullif(instr(rules.alphabet, text), 0) END
    WHEN rules.names IS NOT NULL THEN list_position(rules.names, text)
    WHEN regexp_full_match(text, '-?[0-9]{1,15}')
        AND try_cast(text AS BIGINT) - rules.first_value BETWEEN 0 AND rules.value_count - 1
        THEN try_cast(text AS BIGINT) - rules.first_value + 1
END;

CREATE OR REPLACE MACRO _lb_value_at(place, rules) AS
    coalesce(rules.alphabet[place], rules.names[place], (rules.first_value + place - 1)::VARCHAR);

-- How often a value can be on the board, or NULL if it can always come.
CREATE OR REPLACE MACRO _lb_copies(place, rules) AS
    CASE WHEN rules.repeats = 'redraw' THEN 1 WHEN rules.bag THEN rules.weights[place] END;

CREATE OR REPLACE MACRO _lb_count(items, item) AS len(list_filter(items, lambda _lb_other: _lb_other = item));

-- Whether a board's values rise as its rules ask. Once one does not, the highest so far is NULL.
CREATE OR REPLACE MACRO _lb_is_in_order(cells, rules) AS list_reduce(
    cells,
    lambda _lb_highest, _lb_cell: CASE
        WHEN _lb_cell = 0 THEN _lb_highest
        WHEN _lb_cell > _lb_highest - (rules.repeats = 'allow')::INTEGER THEN _lb_cell
    END
) IS NOT NULL;

CREATE OR REPLACE MACRO _lb_not_a_value(text, rules) AS error(format(
    '''{}'' is not a value of the game ''{}'', which draws from {}.', left(text, 40), rules.game,
    coalesce(
        rules.alphabet, array_to_string(rules.names, ','),
        format('{} to {}', rules.first_value, rules.first_value + rules.value_count - 1))
));

-- Every blind macro reads its arguments here. One row: what was `given`, and the game's `rules`. A NULL gives no row.
CREATE OR REPLACE MACRO _lb_with_rules(arguments, game) AS TABLE
SELECT _lb_given AS given, rules
FROM (SELECT arguments AS _lb_given, _lb_or_usual(game, 'blind_games', 'letters') AS _lb_game)
LEFT JOIN (SELECT games.game AS known, games AS rules FROM blind_games games) ON known = _lb_game
WHERE CASE
    WHEN _lb_given IS NULL OR _lb_game IS NULL THEN false
    WHEN known IS NULL THEN error(format('There is no game ''{}''. blind_games lists them.', _lb_game))
    ELSE true
END;

-- A checked board as cells, beside its draw, its skips and its rules.
CREATE OR REPLACE MACRO _lb_position(board, draw, game, skips_left) AS TABLE
WITH folded AS (
    SELECT
        rules, fold_text(trim(given[1])) AS typed, fold_text(trim(given[2])) AS drawn,
        coalesce(given[3]::INTEGER, rules.skips) AS skips
    FROM _lb_with_rules([board::VARCHAR, draw::VARCHAR, skips_left::VARCHAR], game)
), parsed AS (
    SELECT *, list_transform(
        list_transform(
            string_split(typed, CASE WHEN rules.alphabet IS NULL OR contains(typed, ',') THEN ',' ELSE '' END),
            lambda text: trim(text)
        ),
        lambda text: CASE WHEN text = '_' THEN 0 ELSE _lb_place_of(text, rules) END
    )::INTEGER[] AS places
    FROM folded
)
SELECT
    rules, drawn, skips, _lb_place_of(drawn, rules) AS drawn_place,
    translate(typed, CASE WHEN rules.alphabet IS NULL THEN ' ' ELSE ' ,' END, '') AS board_text,
    -- The list has one board or none. Unnesting it keeps the planner from copying the checks into every later step.
    unnest(CASE
        WHEN typed IS NULL OR drawn IS NULL THEN NULL
        WHEN len(places) <> rules.slots THEN error(format(
            'The board ''{}'' has {} slots, but the game ''{}'' has {}. Write it like {}',
            left(typed, 200), len(places), rules.game, rules.slots, rules.empty_board))
        WHEN list_position(places, NULL) > 0 THEN error(format(
            'Slot {} of the board ''{}'' is not a value of the game ''{}''. Write _ for an empty slot.',
            list_position(places, NULL), left(typed, 200), rules.game))
        WHEN len(list_filter(places, lambda cell: cell > 0 AND _lb_count(places, cell) > _lb_copies(cell, rules))) > 0
            THEN error(format(
                'The board ''{}'' repeats a value more often than it can come in the game ''{}''.', typed, rules.game))
        WHEN skips NOT BETWEEN 0 AND rules.skips THEN error(format(
            'The skips left cannot be {}: the game ''{}'' starts with {}.', skips, rules.game, rules.skips))
        ELSE [places]
    END) AS cells
FROM parsed;

CREATE OR REPLACE VIEW blind_values AS
SELECT games.game, place::INTEGER AS place, _lb_value_at(place, rules) AS draw, coalesce(rules.weights[place], 1) AS weight
FROM (SELECT rules.game, rules, unnest(range(1, value_count + 1)) AS place FROM blind_games rules) games;
COMMENT ON VIEW blind_values IS 'A row for each value that can be drawn in each game.';
COMMENT ON COLUMN blind_values.game IS 'The game.';
COMMENT ON COLUMN blind_values.place IS 'The value''s place in the game''s order, from 1.';
COMMENT ON COLUMN blind_values.draw IS 'The value, as text.';
COMMENT ON COLUMN blind_values.weight IS 'How likely it is as the first draw, in proportion to the others.';

CREATE OR REPLACE VIEW blind_openings AS
SELECT draw, best_slot, best_slots, wins, outcomes, win_probability
FROM blind_moves
WHERE board = '_____'
ORDER BY draw;
COMMENT ON VIEW blind_openings IS 'A row for each first draw of the letter game.';
COMMENT ON COLUMN blind_openings.draw IS 'The first letter.';
COMMENT ON COLUMN blind_openings.best_slot IS 'The lowest best slot for it.';
COMMENT ON COLUMN blind_openings.best_slots IS 'All the slots that tie for best.';
COMMENT ON COLUMN blind_openings.wins IS 'Sequences of the other four draws that best play wins.';
COMMENT ON COLUMN blind_openings.outcomes IS 'All sequences of the other four draws.';
COMMENT ON COLUMN blind_openings.win_probability IS 'wins / outcomes.';

CREATE OR REPLACE VIEW blind_values AS
SELECT games.game, place::INTEGER AS place, _lb_value_at(place, rules) AS draw, coalesce(rules.weights[place], 1) AS weight
FROM (SELECT rules.game, rules, unnest(range(1, value_count + 1)) AS place FROM blind_games rules) games;
COMMENT ON VIEW blind_values IS 'A row for each value that can be drawn in each game.';
COMMENT ON COLUMN blind_values.game IS 'The game.';
COMMENT ON COLUMN blind_values.place IS 'The value''s place in the game''s order, from 1.';
COMMENT ON COLUMN blind_values.draw IS 'The value, as text.';
COMMENT ON COLUMN blind_values.weight IS 'How likely it is as the first draw, in proportion to the others.';

CREATE OR REPLACE MACRO blind_first_moves(game := 'letters', skips_left := NULL) AS TABLE
SELECT _lb_value.place, _lb_move.*
FROM (SELECT _lb_rules AS _lb_played, _lb_input[1] AS _lb_given FROM _lb_with_rules([skips_left], game)) _lb_start
JOIN blind_values _lb_value ON _lb_value.game = _lb_played.game,
blind_best(_lb_played.empty_board, _lb_value.draw, _lb_played.game, _lb_given) _lb_move
ORDER BY _lb_value.place;
COMMENT ON MACRO TABLE blind_first_moves IS 'The openings of any game: a row of blind_best for each first draw, after its place in the order.';

CREATE OR REPLACE MACRO blind_opening_slots(opening, game := 'letters') AS TABLE
SELECT _lb_value.place, _lb_value.draw, CASE
    WHEN len(_lb_ranges) <> _lb_rules.slots THEN error(format(
        'The opening has {} ranges, but the game ''{}'' needs one for each of its {} slots. Write _ for none.',
        len(_lb_ranges), _lb_rules.game, _lb_rules.slots))
    WHEN len(list_filter(_lb_ranges, lambda _lb_ends: _lb_ends[1] > _lb_ends[-1])) > 0
        THEN error('A range of the opening runs backwards. Write its low end first.')
    WHEN len(_lb_slots) <> 1 THEN error(format(
        'The opening must give each value one slot, but gives ''{}'' {} slots.', _lb_value.draw, len(_lb_slots)))
    ELSE _lb_slots[1]::INTEGER
END AS slot
FROM (
    SELECT _lb_rules, list_transform(string_split(fold_text(replace(_lb_input, ' ', '')), ','), lambda _lb_range:
        CASE WHEN _lb_range = '_' THEN [0] ELSE list_transform(
            -- The dash between the ends is the first that is no minus sign.
            string_split(regexp_replace(_lb_range, '^(-?[^-]+)-(-?[^-]+)$', '\1,\2'), ','),
            lambda _lb_end: coalesce(_lb_place_of(_lb_end, _lb_rules), _lb_not_a_value(_lb_end, _lb_rules))
        ) END
    ) AS _lb_ranges
    FROM _lb_with_rules(opening::VARCHAR, game)
) _lb_rule
JOIN blind_values _lb_value ON _lb_value.game = _lb_rules.game,
LATERAL (
    SELECT list_filter(
        range(1, len(_lb_ranges) + 1),
        lambda _lb_at: _lb_value.place BETWEEN _lb_ranges[_lb_at][1] AND _lb_ranges[_lb_at][-1]
    ) AS _lb_slots
)
ORDER BY _lb_value.place;
COMMENT ON MACRO TABLE blind_opening_slots IS 'The slot that an opening rule such as a-e,f-j,k-p,q-u,v-z gives each first draw. Columns: place, draw, slot.';

CREATE OR REPLACE MACRO blind_opening_odds(opening, game := 'letters') AS TABLE
SELECT
    CASE WHEN _lb_is_counted THEN _lb_exact(_lb_won) END AS wins,
    CASE WHEN _lb_is_counted THEN _lb_exact(_lb_total) END AS outcomes,
    _lb_won / _lb_total AS win_probability,
    _lb_scored / _lb_total AS expected_placed
FROM (
    SELECT
        count(_lb_outcomes) > 0 AS _lb_is_counted,
        fsum(_lb_weight * coalesce(_lb_outcomes, 1)) AS _lb_total,
        fsum(_lb_weight * _lb_wins) AS _lb_won,
        fsum(_lb_weight * _lb_score) FILTER (_lb_floor IS NOT NULL) AS _lb_scored
    FROM (
        SELECT
            _lb_played.empty_board AS _lb_empty, _lb_played.game AS _lb_name, _lb_first.draw AS _lb_drawn,
            _lb_first.slot AS _lb_chosen, coalesce(_lb_played.weights[_lb_first.place], 1) AS _lb_weight
        FROM (SELECT _lb_input AS _lb_opening, _lb_rules AS _lb_played FROM _lb_with_rules(opening, game)) _lb_start,
        blind_opening_slots(_lb_opening, _lb_played.game) _lb_first
    ) _lb_openings,
    _lb_outlooks(_lb_empty, _lb_drawn, _lb_name, NULL, true)
    WHERE _lb_slot = _lb_chosen
);
COMMENT ON MACRO TABLE blind_opening_odds IS 'One row: how often an opening rule wins, with best play after it. Columns: wins, outcomes, win_probability, expected_placed.';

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
SELECT games.game, place::INTEGER AS place, coalesce(alphabet[place], (first_value + place - 1)::VARCHAR) AS draw
FROM (SELECT rules.*, unnest(range(1, value_count + 1)) AS place FROM blind_games rules) games;
COMMENT ON VIEW blind_values IS 'A row for each value that can be drawn in each game.';
COMMENT ON COLUMN blind_values.game IS 'The game.';
COMMENT ON COLUMN blind_values.place IS 'The value''s place in the game''s order, from 1.';
COMMENT ON COLUMN blind_values.draw IS 'The value, as text.';

CREATE OR REPLACE MACRO blind_first_moves(game := 'letters') AS TABLE
SELECT _lb_value.place, _lb_move.*
FROM _lb_with_rules(true, game) _lb_start
JOIN blind_values _lb_value ON _lb_value.game = _lb_rules.name,
blind_best(_lb_rules.empty_board, _lb_value.draw, _lb_rules.name) _lb_move
ORDER BY _lb_value.place;
COMMENT ON MACRO TABLE blind_first_moves IS 'The openings of any game: a row of blind_best for each first draw, after its place in the order.';

CREATE OR REPLACE MACRO blind_opening_slots(opening, game := 'letters') AS TABLE
SELECT _lb_value.place, _lb_value.draw, CASE
    WHEN len(_lb_ranges) <> _lb_rules.slots THEN error(format(
        'The opening has {} ranges, but the game ''{}'' needs one for each of its {} slots. Write _ for none.',
        len(_lb_ranges), _lb_rules.name, _lb_rules.slots))
    WHEN len(list_filter(_lb_ranges, lambda _lb_ends: _lb_ends[1] > _lb_ends[-1])) > 0
        THEN error('A range of the opening runs backwards. Write its low end first.')
    WHEN len(_lb_slots) <> 1 THEN error(format(
        'The opening must give each value one slot, but gives ''{}'' {} slots.', _lb_value.draw, len(_lb_slots)))
    ELSE _lb_slots[1]::INTEGER
END AS slot
FROM (
    SELECT _lb_rules, list_transform(string_split(fold_text(replace(_lb_input, ' ', '')), ','), lambda _lb_range:
        CASE WHEN _lb_range = '_' THEN [0] ELSE list_transform(
            CASE WHEN len(string_split(_lb_range, '-')) = 2 THEN string_split(_lb_range, '-') ELSE [_lb_range] END,
            lambda _lb_end: coalesce(_lb_place_of(_lb_end, _lb_rules), _lb_not_a_value(_lb_end, _lb_rules))
        ) END
    ) AS _lb_ranges
    FROM _lb_with_rules(opening::VARCHAR, game)
) _lb_rule
JOIN blind_values _lb_value ON _lb_value.game = _lb_rules.name,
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
    _lb_exact(fsum(_lb_wins)) AS wins,
    _lb_exact(fsum(_lb_outcomes)) AS outcomes,
    fsum(_lb_wins) / fsum(_lb_outcomes) AS win_probability
FROM (SELECT _lb_input AS _lb_opening, _lb_rules AS _lb_played FROM _lb_with_rules(opening, game)) _lb_start,
blind_opening_slots(_lb_opening, _lb_played.name) _lb_first,
_lb_slot_odds(_lb_played.empty_board, _lb_first.draw, _lb_played.name)
WHERE _lb_slot = _lb_first.slot;
COMMENT ON MACRO TABLE blind_opening_odds IS 'One row: how often an opening rule wins, with best play after it. Columns: wins, outcomes, win_probability.';

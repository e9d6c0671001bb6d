-- DuckDB plans a macro anew for every query, and the rules of all games take it long. So a plain question
-- about `letters` or `twenty`, given as constants, takes a shorter plan to the same bits. Anything else,
-- every mistake included, is left to _lb_any_moves.

CREATE OR REPLACE MACRO _lb_is_plain(board, draw, game, skips_left) AS
    regexp_full_match(
        concat(game, ' ', board, ' ', draw, ' ', skips_left),
        'letters [_a-z]{5} [a-z] |twenty (?:(?:_|1000|[1-9]\d?\d?),){19}(?:_|1000|[1-9]\d?\d?) (?:1000|[1-9]\d?\d?) ')
    AND list_transform(
        [regexp_extract_all(concat(board, ' ', draw), '\d+|[a-z]')],
        lambda _lb_drawn: list_unique(_lb_drawn) = len(_lb_drawn))[1];
COMMENT ON MACRO _lb_is_plain IS 'Internal: whether a question about letters or twenty is in its usual form, and repeats no value.';

-- A filled slot is the mark slot * 2048 + place. The step from one mark to the next tells a gap's slots and
-- values at once, and finds its wins in a list, without a join.
CREATE OR REPLACE MACRO _lb_mark(slot, text) AS
    slot * 2048 + coalesce(try_cast(text AS BIGINT), instr('abcdefghijklmnopqrstuvwxyz', text));
COMMENT ON MACRO _lb_mark IS 'Internal: a slot and its value as one number.';

CREATE OR REPLACE MACRO _lb_plain_rows() AS TABLE
SELECT
    _lb_name, _lb_wins_by_step,
    list_transform(range(_lb_rules.slots), lambda _lb_slots: _lb_factorial(_lb_slots)) AS _lb_factorials,
    list_transform(range(_lb_rules.slots, 0, -1), lambda _lb_placed: _lb_outcomes_after(_lb_placed, _lb_rules))
        AS _lb_outcomes_by_empty,
    (_lb_rules.slots + 1) * 2048 + _lb_rules.value_count + 1 AS _lb_last_mark
FROM (VALUES ('letters'), ('twenty')) _lb_names(_lb_name)
LEFT JOIN blind_games _lb_rules ON _lb_rules.game = _lb_name,
LATERAL (
    SELECT list(coalesce(_lb_gap.wins, 0) ORDER BY _lb_step) AS _lb_wins_by_step
    FROM (SELECT unnest(range(1, (_lb_rules.slots + 1) * 2048)) AS _lb_step)
    LEFT JOIN (FROM blind_gaps _lb_row WHERE _lb_row.game = _lb_name) _lb_gap
        ON (_lb_gap.slots + 1) * 2048 + _lb_gap.value_count + 1 = _lb_step
);
COMMENT ON MACRO TABLE _lb_plain_rows IS 'Internal: the rows of _lb_plain_games.';

-- It holds no data of its own, so it is made anew with the macros, and filled again whenever a game changes.
CREATE OR REPLACE TABLE _lb_plain_games AS FROM _lb_plain_rows();
COMMENT ON TABLE _lb_plain_games IS 'Internal: the gaps of letters and twenty, as lists.';

CREATE OR REPLACE MACRO _lb_plain_moves(board, draw, game) AS TABLE
SELECT
    _lb_board, _lb_draw, _lb_slots, _lb_outcomes_by_empty[len(_lb_slots)] AS _lb_outcomes,
    NULL::INTEGER AS _lb_floor, NULL::DOUBLE[] AS _lb_wins,
    list_transform(
        list_transform(
            list_transform(_lb_slots, lambda _lb_slot: list_sort(_lb_marks || [_lb_mark(_lb_slot, _lb_draw), _lb_end])),
            lambda _lb_after: list_transform(
                _lb_after, lambda _lb_next, _lb_at: _lb_next - coalesce(_lb_after[_lb_at - 1], 0))
        ),
        lambda _lb_steps: list_product(list_select(_lb_wins_by_step, _lb_steps)) * (
            _lb_factorials[len(_lb_slots)]
            / list_product(list_transform(_lb_steps, lambda _lb_step: _lb_factorials[_lb_step >> 11]))
        )
    ) AS _lb_scores
FROM (
    SELECT
        *, list_filter(range(21), lambda _lb_at: _lb_cells[_lb_at] = '_')::INTEGER[] AS _lb_slots,
        list_transform(
            list_filter(range(21), lambda _lb_at: _lb_cells[_lb_at] <> '_'),
            lambda _lb_at: _lb_mark(_lb_at, _lb_cells[_lb_at])
        ) AS _lb_marks
    FROM (
        SELECT
            *, board::VARCHAR AS _lb_board, draw::VARCHAR AS _lb_draw,
            regexp_extract_all(board::VARCHAR, '\d+|[_a-z]') AS _lb_cells,
            coalesce(_lb_last_mark, _lb_no_game(_lb_name)) AS _lb_end
        FROM _lb_plain_games
        WHERE _lb_name = game
    )
);
COMMENT ON MACRO TABLE _lb_plain_moves IS 'Internal: the row of _lb_any_moves for a plain question.';

-- Only a type can choose between plans. date_part gives a DOUBLE for the constant 'epoch' and a BIGINT for
-- 'year'. For a part that is no constant it always gives the same type, so only constants can get one of each.
CREATE OR REPLACE MACRO _lb_double_if(condition) AS
    date_part(CASE WHEN condition THEN 'epoch' ELSE 'year' END, '2000-01-01'::DATE);
COMMENT ON MACRO _lb_double_if IS 'Internal: a condition as a type.';

-- DuckDB 1.4 and 1.5 know no type for a caller's column, so all three fit. The second wins, as its `tie` needs no cast.
CREATE OR REPLACE MACRO _lb_moves_by_type
    (plain DOUBLE, constant BIGINT, tie BIGINT, board, draw, game, skips_left)
        AS TABLE (FROM _lb_plain_moves(board, draw, game)),
    (plain BIGINT, constant BIGINT, tie INTEGER, board, draw, game, skips_left)
        AS TABLE (FROM _lb_any_moves(board, draw, game, skips_left)),
    (plain DOUBLE, constant DOUBLE, tie BIGINT, board, draw, game, skips_left)
        AS TABLE (FROM _lb_any_moves(board, draw, game, skips_left));
COMMENT ON MACRO TABLE _lb_moves_by_type IS 'Internal: a draw''s moves, by the plan that the types of the first two arguments choose.';

-- DuckDB 2.0.0 fails on a caller's column that it first meets in a typed macro, so a subquery names them before.
CREATE OR REPLACE MACRO _lb_moves(board, draw, game, skips_left) AS TABLE
SELECT _lb_chosen.*
FROM (SELECT board, draw, game, skips_left) _lb_named(_lb_1, _lb_2, _lb_3, _lb_4),
_lb_moves_by_type(
    _lb_double_if(_lb_is_plain(board, draw, game, skips_left)),
    _lb_double_if(concat(board, draw, game, skips_left) IS NULL),
    0::INTEGER, board, draw, game, skips_left
) _lb_chosen;
COMMENT ON MACRO TABLE _lb_moves IS 'Internal: a draw''s moves, by the shortest plan.';

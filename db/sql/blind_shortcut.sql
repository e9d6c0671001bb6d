-- DuckDB plans a macro anew for every query, and the rules of all games take it long. So a plain question
-- about `letters` or `twenty`, given as constants, takes a shorter plan to the same bits. Anything else,
-- every mistake included, is left to _lb_any_moves.

CREATE OR REPLACE MACRO _lb_is_plain(board, draw, game, skips_left) AS
    regexp_full_match(
        concat(game, ' ', board, ' ', draw, ' ', skips_left),
        'letters [_a-z]{5} [a-z] |twenty (?:(?:_|1000|[1-9]\d?\d?),){19}(?:_|1000|[1-9]\d?\d?) (?:1000|[1-9]\d?\d?) ')
    AND contains(board::VARCHAR, '_')
    AND list_unique(regexp_extract_all(concat(board, ' ', draw), '\d+|[a-z]'))
        = len(regexp_extract_all(concat(board, ' ', draw), '\d+|[a-z]'));
COMMENT ON MACRO _lb_is_plain IS 'Internal: whether a question about letters or twenty is in its usual form, has a move, and repeats no value.';

-- A cell is the mark place * 21 + slot. The step from one filled slot's mark to the next tells the gap's values
-- and slots at once, and finds its wins in a list, without a join. A sentinel follows the last slot.
CREATE OR REPLACE MACRO _lb_plain_rows() AS TABLE
SELECT
    _lb_name, _lb_wins_by_step, ',' || (_lb_rules.value_count + 1) AS _lb_sentinel,
    list_transform(range(_lb_rules.slots), lambda _lb_slots: _lb_factorial(_lb_slots)) AS _lb_factorials,
    list_transform(range(_lb_rules.slots, 0, -1), lambda _lb_placed: _lb_outcomes_after(_lb_placed, _lb_rules))
        AS _lb_outcomes_by_empty
FROM (VALUES ('letters'), ('twenty')) _lb_names(_lb_name)
LEFT JOIN blind_games _lb_rules ON _lb_rules.game = _lb_name,
LATERAL (
    SELECT list(coalesce(_lb_gap.wins, 0) ORDER BY _lb_step) AS _lb_wins_by_step
    FROM (SELECT unnest(range(1, (_lb_rules.value_count + 2) * 21)) AS _lb_step)
    LEFT JOIN (FROM blind_gaps _lb_row WHERE _lb_row.game = _lb_name AND _lb_row.slots < 20) _lb_gap
        ON (_lb_gap.value_count + 1) * 21 + _lb_gap.slots + 1 = _lb_step
);
COMMENT ON MACRO TABLE _lb_plain_rows IS 'Internal: the rows of _lb_plain_games.';

-- It holds no data of its own, so it is made anew with the macros, and filled again whenever a game changes.
CREATE OR REPLACE TABLE _lb_plain_games AS FROM _lb_plain_rows();
COMMENT ON TABLE _lb_plain_games IS 'Internal: the gaps of letters and twenty, as lists.';

CREATE OR REPLACE MACRO _lb_plain_place(text) AS
    coalesce(try_cast(text AS BIGINT), instr('abcdefghijklmnopqrstuvwxyz', text));
COMMENT ON MACRO _lb_plain_place IS 'Internal: a cell of a plain question as a number.';

CREATE OR REPLACE MACRO _lb_plain_moves(board, draw, game) AS TABLE
SELECT
    _lb_board, _lb_draw, _lb_slots, _lb_outcomes_by_empty[len(_lb_slots)] AS _lb_outcomes,
    NULL::INTEGER AS _lb_floor, NULL::DOUBLE[] AS _lb_wins,
    list_transform(
        list_transform(
            list_transform(_lb_slots, lambda _lb_slot: list_filter(
                list_transform(_lb_cells, lambda _lb_cell, _lb_at:
                    _lb_plain_place(CASE WHEN _lb_at = _lb_slot THEN _lb_draw ELSE _lb_cell END) * 21 + _lb_at),
                lambda _lb_mark: _lb_mark > 21
            )),
            lambda _lb_marks: list_transform(
                _lb_marks, lambda _lb_mark, _lb_at: greatest(_lb_mark - coalesce(_lb_marks[_lb_at - 1], 0), 1))
        ),
        lambda _lb_steps: list_product(list_select(_lb_wins_by_step, _lb_steps)) * (
            _lb_factorials[len(_lb_slots)]
            / list_product(list_transform(_lb_steps, lambda _lb_step: _lb_factorials[_lb_step % 21]))
        )
    ) AS _lb_scores
FROM (
    SELECT *, list_filter(range(21), lambda _lb_at: _lb_cells[_lb_at] = '_')::INTEGER[] AS _lb_slots
    FROM (
        SELECT
            board::VARCHAR AS _lb_board, draw::VARCHAR AS _lb_draw, _lb_wins_by_step, _lb_factorials, _lb_outcomes_by_empty,
            regexp_extract_all(concat(board, coalesce(_lb_sentinel, _lb_no_game(game))), '\d+|[_a-z]') AS _lb_cells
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
    (named, plain DOUBLE, constant BIGINT, tie BIGINT, board, draw, game, skips_left)
        AS TABLE (FROM _lb_plain_moves(board, draw, game)),
    (named, plain BIGINT, constant BIGINT, tie INTEGER, board, draw, game, skips_left)
        AS TABLE (FROM _lb_any_moves(board, draw, game, skips_left)),
    (named, plain DOUBLE, constant DOUBLE, tie BIGINT, board, draw, game, skips_left)
        AS TABLE (FROM _lb_any_moves(board, draw, game, skips_left));
COMMENT ON MACRO TABLE _lb_moves_by_type IS 'Internal: a draw''s moves, by the plan that the types of plain and constant choose.';

-- DuckDB 2.0.0 fails on a caller's column that it first meets in a typed macro, so a subquery names them before.
-- The arguments before `board` are only bound, and never run.
CREATE OR REPLACE MACRO _lb_moves(board, draw, game, skips_left) AS TABLE
SELECT *, list_max(_lb_scores) AS _lb_most
FROM _lb_moves_by_type(
    (SELECT concat(board, draw, game, skips_left)),
    _lb_double_if(_lb_is_plain(board, draw, game, skips_left)),
    _lb_double_if(concat(board, draw, game, skips_left) IS NULL),
    0::INTEGER, board, draw, game, skips_left
);
COMMENT ON MACRO TABLE _lb_moves IS 'Internal: a draw''s moves and their highest score, by the shortest plan.';

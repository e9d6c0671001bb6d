CREATE OR REPLACE MACRO _lb_played_moves(moves, game) AS TABLE
SELECT
    _lb_played, _lb_played.game AS _lb_name, _lb_number, _lb_draws[_lb_number] AS _lb_drawn, _lb_slots[_lb_number] AS _lb_chosen,
    array_to_string(
        list_transform(
            range(1, _lb_played.slots + 1),
            lambda _lb_at: coalesce(_lb_draws[list_position(_lb_slots[:_lb_number - 1], _lb_at)], '_')
        ),
        ','
    ) AS _lb_before,
    _lb_played.skips - _lb_count(_lb_slots[:_lb_number - 1], 0) AS _lb_skips_before,
    _lb_is_in_order(
        list_transform(
            range(1, _lb_played.slots + 1),
            lambda _lb_at: coalesce(_lb_places[list_position(_lb_slots[:_lb_number], _lb_at)], 0)
        ),
        _lb_played
    ) AS _lb_in_order
FROM (
    SELECT
        *,
        unnest(range(1, len(_lb_texts) + 1)) AS _lb_number,
        list_transform(_lb_texts, lambda _lb_text: split_part(_lb_text, ':', 1)) AS _lb_draws,
        list_transform(_lb_draws, lambda _lb_text: _lb_place_of(fold_text(_lb_text), _lb_played)) AS _lb_places,
        list_transform(_lb_texts, lambda _lb_text: try_cast(split_part(_lb_text, ':', 2) AS INTEGER)) AS _lb_slots
    FROM (
        -- A list of moves reads like their text, once its brackets and quotes are dropped.
        SELECT _lb_rules AS _lb_played, regexp_extract_all(_lb_input, '[^\s,\[\]'']+') AS _lb_texts
        FROM _lb_with_rules(moves::VARCHAR, game)
        WHERE CASE WHEN len(_lb_texts) <= _lb_rules.slots + _lb_rules.skips THEN true ELSE error(format(
            'There are {} moves, but the game ''{}'' has at most {}.',
            len(_lb_texts), _lb_rules.game, _lb_rules.slots + _lb_rules.skips))
        END
    )
)
WHERE CASE
    -- Every row reports the game's first bad move, so that no later row is read on top of it.
    WHEN len(list_filter(_lb_texts, lambda _lb_text, _lb_at: CASE
        WHEN NOT regexp_full_match(_lb_text, '[^:]+:[0-9]{1,4}') THEN error(format(
            'Move {} is ''{}''. Write a move as DRAW:SLOT, like e:2.', _lb_at, left(_lb_text, 40)))
        WHEN _lb_places[_lb_at] IS NULL THEN _lb_not_a_value(_lb_draws[_lb_at], _lb_played)
        WHEN _lb_at - 1 - _lb_count(_lb_slots[:_lb_at - 1], 0) = _lb_played.slots THEN error(format(
            'Move {} comes after the board is full.', _lb_at))
        WHEN _lb_slots[_lb_at] = 0 AND _lb_played.skips > 0 THEN CASE
            WHEN _lb_count(_lb_slots[:_lb_at], 0) <= _lb_played.skips THEN true
            ELSE error(format('Move {} is a skip, but none is left.', _lb_at))
        END
        WHEN _lb_slots[_lb_at] NOT BETWEEN 1 AND _lb_played.slots THEN error(format(
            'Move {} uses slot {}, but the slots are 1 to {}.', _lb_at, _lb_slots[_lb_at], _lb_played.slots))
        WHEN list_position(_lb_slots, _lb_slots[_lb_at]) < _lb_at THEN error(format(
            'Move {} uses slot {}, which is filled already.', _lb_at, _lb_slots[_lb_at]))
        ELSE true
    END)) > 0 THEN true
END;
COMMENT ON MACRO TABLE _lb_played_moves IS 'Internal: each move of a game, checked, with the board before it.';

CREATE OR REPLACE MACRO blind_review(moves, game := 'letters') AS TABLE
SELECT
    _lb_number::INTEGER AS move,
    fold_text(CASE WHEN _lb_played.alphabet IS NULL THEN _lb_before ELSE replace(_lb_before, ',', '') END) AS board,
    fold_text(_lb_drawn) AS draw,
    _lb_chosen AS slot,
    _lb_best_slots[1] AS best_slot,
    _lb_best_slots AS best_slots,
    -- DuckDB 2.0.0 gives NULL for a lag whose default is a column.
    coalesce(lag(_lb_after) OVER (ORDER BY _lb_number), _lb_start.win_probability) AS odds_before,
    _lb_after AS odds_after,
    _lb_at_best - odds_before AS luck,
    _lb_after - _lb_at_best AS choice,
    _lb_kept AS kept,
    NOT _lb_in_order AND coalesce(lag(_lb_in_order) OVER (ORDER BY _lb_number), true) AS out_of_order,
    CASE
        WHEN _lb_in_order OR _lb_expected_after IS NULL THEN _lb_expected_after
        ELSE sum((_lb_in_order AND _lb_chosen > 0)::INTEGER) OVER ()
    END AS expected_placed
FROM _lb_played_moves(moves, game) _lb_moves
JOIN blind_strategies _lb_start ON _lb_start.game = _lb_name AND _lb_start.strategy = 'best',
LATERAL (
    SELECT
        list_sort(coalesce(list(_lb_move.slot) FILTER (_lb_move.best), [])) AS _lb_best_slots,
        arg_min(_lb_move.win_probability, _lb_move.rank) AS _lb_at_best,
        max(_lb_move.win_probability) FILTER (_lb_is_chosen) AS _lb_after,
        max(_lb_move.expected_placed) FILTER (_lb_is_chosen) AS _lb_expected_after,
        coalesce(_lb_expected_after, _lb_after)
            / max(coalesce(_lb_move.expected_placed, _lb_move.win_probability)) FILTER (_lb_move.best) AS _lb_kept
    FROM (
        SELECT *, slot = _lb_chosen AS _lb_is_chosen FROM blind_rank(_lb_before, _lb_drawn, _lb_name, _lb_skips_before)
    ) _lb_move
)
ORDER BY 1;
COMMENT ON MACRO TABLE blind_review IS 'A row for each move of a game written as e:2 t:4 a:1, where slot 0 is a skip. Columns: move, board, draw, slot, best_slot, best_slots, odds_before, odds_after, luck, choice, kept, out_of_order, expected_placed. luck + choice = odds_after - odds_before. kept is the share of the best move''s odds that the move kept.';

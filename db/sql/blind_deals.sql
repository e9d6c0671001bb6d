-- A deal is a stream of tickets, of which each value holds as many as its weight. query/blind/deals.py is the same.

CREATE OR REPLACE MACRO _lb_tickets(seed, game) AS TABLE
SELECT *, ('0x' || left(sha256(concat(_lb_seed, ':', _lb_position)), 15))::BIGINT % _lb_total AS _lb_ticket
FROM (
    SELECT
        _lb_input AS _lb_seed, _lb_rules.game AS _lb_name, _lb_rules.repeats AS _lb_repeats, _lb_rules.bag AS _lb_bag,
        _lb_rules.skips AS _lb_skips, _lb_rules.slots + _lb_rules.skips AS _lb_enough,
        coalesce(list_sum(_lb_rules.weights), _lb_rules.value_count)::BIGINT AS _lb_total,
        -- A new draw is slowest to come when the heaviest values are out. Fifty times that wait is long enough.
        CASE
            WHEN _lb_rules.repeats <> 'redraw' THEN CASE WHEN _lb_rules.bag THEN _lb_total - _lb_enough + 1 ELSE _lb_total END
            ELSE coalesce(list_sum(list_sort(_lb_rules.weights)[:-_lb_enough]), _lb_rules.value_count - _lb_enough + 1)
        END AS _lb_least_left,
        least(50 * _lb_enough * _lb_total // greatest(_lb_least_left, 1), 1000000)::BIGINT AS _lb_length,
        unnest(range(1, _lb_length + 1)) AS _lb_position
    FROM _lb_with_rules(seed::VARCHAR, game)
);
COMMENT ON MACRO TABLE _lb_tickets IS 'Internal: the start of a seed''s stream of tickets.';

CREATE OR REPLACE MACRO blind_deal(seed, game := 'letters') AS TABLE
SELECT row_number() OVER (ORDER BY _lb_position)::INTEGER AS move, _lb_draw AS draw, _lb_tile AS tile
FROM (
    SELECT *, sum((_lb_time = 1)::INTEGER) OVER (ORDER BY _lb_position) - (_lb_time = 1)::INTEGER AS _lb_sure
    FROM (
        SELECT
            _lb_position, _lb_draw, _lb_skips, _lb_enough,
            CASE WHEN _lb_repeats = 'redraw' THEN _lb_place WHEN _lb_bag THEN _lb_ticket ELSE _lb_position END AS _lb_tile,
            row_number() OVER (PARTITION BY _lb_tile ORDER BY _lb_position) AS _lb_time
        FROM _lb_tickets(seed, game)
        JOIN (
            SELECT
                _lb_value.game AS _lb_game, _lb_value.place AS _lb_place, _lb_value.draw AS _lb_draw,
                _lb_value.weight AS _lb_weight,
                (sum(_lb_weight) OVER (PARTITION BY _lb_game ORDER BY _lb_value.place) - _lb_weight)::BIGINT AS _lb_first
            FROM blind_values _lb_value
        ) _lb_holders ON _lb_game = _lb_name AND _lb_ticket >= _lb_first AND _lb_ticket < _lb_first + _lb_weight
    )
)
WHERE _lb_time <= 1 + _lb_skips AND _lb_sure < _lb_enough
QUALIFY CASE
    WHEN count(*) OVER () >= _lb_enough - _lb_skips THEN true
    ELSE error('The weights of this game are too uneven to deal it.')
END
ORDER BY 1;
COMMENT ON MACRO TABLE blind_deal IS 'The draws that a seed gives, the same everywhere and in every release. Columns: move, draw, tile. With skips there are more than a game needs: pass over a draw whose tile is on the board.';

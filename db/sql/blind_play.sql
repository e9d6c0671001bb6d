-- Whole games: their openings, their deals, and the review of one that was played.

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

CREATE OR REPLACE MACRO blind_first_moves(game := '', skips_left := NULL) AS TABLE
WITH asked AS (
    SELECT rules.game AS name, rules.empty_board, given[1] AS skips_given FROM _lb_with_rules([skips_left], game)
)
SELECT value.place, move.*
FROM asked JOIN blind_values value ON value.game = asked.name, blind_best(asked.empty_board, value.draw, asked.name, skips_given) move
ORDER BY value.place;
COMMENT ON MACRO TABLE blind_first_moves IS 'The openings of any game: a row of blind_best for each first draw, after its place in the order.';

CREATE OR REPLACE MACRO blind_opening_slots(opening, game := '') AS TABLE
WITH parsed AS (
    -- A range is the places of its ends.
    SELECT rules, list_transform(string_split(fold_text(replace(given, ' ', '')), ','), lambda part:
        CASE WHEN part = '_' THEN [0] ELSE list_transform(
            -- The dash between the ends is the first that is no minus sign.
            string_split(regexp_replace(part, '^(-?[^-]+)-(-?[^-]+)$', '\1,\2'), ','),
            lambda text: coalesce(_lb_place_of(text, rules), _lb_not_a_value(text, rules))
        ) END
    ) AS ranges
    FROM _lb_with_rules(opening::VARCHAR, game)
), checked AS (
    SELECT rules.game AS name, unnest(CASE
        WHEN len(ranges) <> rules.slots THEN error(format(
            'The opening has {} ranges, but the game ''{}'' needs one for each of its {} slots. Write _ for none.',
            len(ranges), rules.game, rules.slots))
        WHEN len(list_filter(ranges, lambda ends: ends[1] > ends[-1])) > 0
            THEN error('A range of the opening runs backwards. Write its low end first.')
        ELSE [ranges]
    END) AS slot_ranges
    FROM parsed
), matched AS (
    SELECT place, value.draw, list_filter(
        range(1, len(slot_ranges) + 1), lambda i: place BETWEEN slot_ranges[i][1] AND slot_ranges[i][-1]
    ) AS slots
    FROM checked JOIN blind_values value ON value.game = name
)
SELECT place, matched.draw, CASE
    WHEN len(slots) = 1 THEN slots[1]::INTEGER
    ELSE error(format('The opening must give each value one slot, but gives ''{}'' {} slots.', matched.draw, len(slots)))
END AS slot
FROM matched
ORDER BY place;
COMMENT ON MACRO TABLE blind_opening_slots IS 'The slot that an opening rule such as a-e,f-j,k-p,q-u,v-z gives each first draw. Columns: place, draw, slot.';

CREATE OR REPLACE MACRO blind_opening_odds(opening, game := '') AS TABLE
WITH asked AS (
    FROM _lb_with_rules(opening, game)
), first_moves AS (
    SELECT
        rules.empty_board, rules.game AS name, move.draw AS first_draw, move.slot AS chosen,
        coalesce(rules.weights[move.place], 1) AS weight
    FROM asked, blind_opening_slots(given, rules.game) move
), sums AS (
    SELECT
        count(outcomes) > 0 AS is_counted,
        fsum(weight * coalesce(outcomes, 1)) AS total,
        fsum(weight * won) AS total_won,
        fsum(weight * score) FILTER (sure_score IS NOT NULL) AS total_score
    FROM first_moves, _lb_board_values(empty_board, first_draw, name, NULL, true)
    WHERE slot = chosen
)
SELECT
    CASE WHEN is_counted THEN _lb_exact(total_won) END AS wins,
    CASE WHEN is_counted THEN _lb_exact(total) END AS outcomes,
    total_won / total AS win_probability,
    total_score / total AS expected_placed
FROM sums;
COMMENT ON MACRO TABLE blind_opening_odds IS 'One row: how often an opening rule wins, with best play after it. Columns: wins, outcomes, win_probability, expected_placed.';

-- A deal is a stream of tickets, of which each value holds as many as its weight. Python deals in the same way.
CREATE OR REPLACE MACRO _lb_tickets(seed, game) AS TABLE
WITH stream AS (
    SELECT
        given AS seed_text, rules.game AS name, rules.repeats, rules.bag, rules.skips, rules.slots + rules.skips AS enough,
        coalesce(list_sum(rules.weights), rules.value_count)::BIGINT AS total,
        -- A new draw is slowest to come when the heaviest values are out. Fifty times that wait is long enough.
        CASE
            WHEN rules.repeats <> 'redraw' THEN CASE WHEN rules.bag THEN total - enough + 1 ELSE total END
            ELSE coalesce(list_sum(list_sort(rules.weights)[:-enough]), rules.value_count - enough + 1)
        END AS fewest_left,
        unnest(range(1, least(50 * enough * total // greatest(fewest_left, 1), 1000000)::BIGINT + 1)) AS turn
    FROM _lb_with_rules(seed::VARCHAR, game)
)
SELECT *, ('0x' || left(sha256(concat(seed_text, ':', turn)), 15))::BIGINT % total AS ticket FROM stream;

-- A tile is what cannot be on the board twice: a value, or one ticket of a bag. A skipped tile may come again.
CREATE OR REPLACE MACRO blind_deal(seed, game := '') AS TABLE
WITH tickets AS (
    FROM _lb_tickets(seed, game)
), holders AS (
    SELECT *, (sum(weight) OVER (PARTITION BY value.game ORDER BY place) - weight)::BIGINT AS first_ticket FROM blind_values value
), draws AS (
    SELECT
        turn, holders.draw, skips, enough,
        CASE WHEN repeats = 'redraw' THEN place WHEN bag THEN ticket ELSE turn END AS tile,
        row_number() OVER (PARTITION BY tile ORDER BY turn) AS times_drawn
    FROM tickets JOIN holders ON holders.game = name AND ticket >= first_ticket AND ticket < first_ticket + weight
), counted AS (
    SELECT *, sum((times_drawn = 1)::INTEGER) OVER (ORDER BY turn) - (times_drawn = 1)::INTEGER AS tiles_before FROM draws
)
SELECT row_number() OVER (ORDER BY turn)::INTEGER AS move, counted.draw, tile
FROM counted
WHERE times_drawn <= 1 + skips AND tiles_before < enough
QUALIFY CASE WHEN count(*) OVER () >= enough - skips THEN true ELSE error('The weights of this game are too uneven to deal it.') END
ORDER BY 1;
COMMENT ON MACRO TABLE blind_deal IS 'The draws that a seed gives, the same everywhere and in every release. Columns: move, draw, tile. With skips there are more than a game needs: pass over a draw whose tile is on the board.';

-- Each move of a game, checked, with the board before it.
CREATE OR REPLACE MACRO _lb_played_moves(moves, game) AS TABLE
WITH split AS (
    -- A list of moves reads like their text, once its brackets and quotes are dropped.
    SELECT rules, regexp_extract_all(given, '[^\s,\[\]'']+') AS texts
    FROM _lb_with_rules(moves::VARCHAR, game)
    WHERE CASE WHEN len(texts) <= rules.slots + rules.skips THEN true ELSE error(format(
        'There are {} moves, but the game ''{}'' has at most {}.', len(texts), rules.game, rules.slots + rules.skips))
    END
), parsed AS (
    SELECT
        *,
        unnest(range(1, len(texts) + 1)) AS number,
        list_transform(texts, lambda text: split_part(text, ':', 1)) AS draws,
        list_transform(draws, lambda text: _lb_place_of(fold_text(text), rules)) AS places,
        list_transform(texts, lambda text: try_cast(split_part(text, ':', 2) AS INTEGER)) AS slots
    FROM split
)
SELECT
    rules, rules.game AS name, number, draws[number] AS played_draw, slots[number] AS played_slot,
    array_to_string(list_transform(
        range(1, rules.slots + 1), lambda slot: coalesce(draws[list_position(slots[:number - 1], slot)], '_')
    ), ',') AS board_before,
    rules.skips - _lb_count(slots[:number - 1], 0) AS skips_before,
    _lb_is_in_order(list_transform(
        range(1, rules.slots + 1), lambda slot: coalesce(places[list_position(slots[:number], slot)], 0)
    ), rules) AS in_order
FROM parsed
WHERE CASE
    -- Every row reports the game's first bad move, so that no later row is read on top of it.
    WHEN len(list_filter(texts, lambda text, i: CASE
        WHEN NOT regexp_full_match(text, '[^:]+:[0-9]{1,4}') THEN error(format(
            'Move {} is ''{}''. Write a move as DRAW:SLOT, like e:2.', i, left(text, 40)))
        WHEN places[i] IS NULL THEN _lb_not_a_value(draws[i], rules)
        WHEN i - 1 - _lb_count(slots[:i - 1], 0) = rules.slots THEN error(format('Move {} comes after the board is full.', i))
        WHEN slots[i] = 0 AND rules.skips > 0 THEN CASE
            WHEN _lb_count(slots[:i], 0) <= rules.skips THEN true
            ELSE error(format('Move {} is a skip, but none is left.', i))
        END
        WHEN slots[i] NOT BETWEEN 1 AND rules.slots THEN error(format(
            'Move {} uses slot {}, but the slots are 1 to {}.', i, slots[i], rules.slots))
        WHEN list_position(slots, slots[i]) < i THEN error(format('Move {} uses slot {}, which is filled already.', i, slots[i]))
        ELSE true
    END)) > 0 THEN true
END;

CREATE OR REPLACE MACRO blind_review(moves, game := '') AS TABLE
SELECT
    number::INTEGER AS move,
    fold_text(CASE WHEN rules.alphabet IS NULL THEN board_before ELSE replace(board_before, ',', '') END) AS board,
    fold_text(played_draw) AS draw,
    played_slot AS slot,
    best_slots[1] AS best_slot,
    best_slots,
    -- DuckDB 2.0.0 gives NULL for a lag whose default is a column.
    coalesce(lag(odds_after) OVER (ORDER BY number), best_play.win_probability) AS odds_before,
    odds_after,
    odds_at_best - odds_before AS luck,
    odds_after - odds_at_best AS choice,
    kept,
    NOT in_order AND coalesce(lag(in_order) OVER (ORDER BY number), true) AS out_of_order,
    CASE
        WHEN in_order OR placed_after IS NULL THEN placed_after
        ELSE sum((in_order AND played_slot > 0)::INTEGER) OVER ()
    END AS expected_placed
FROM _lb_played_moves(moves, game) played
JOIN blind_strategies best_play ON best_play.game = name AND best_play.strategy = 'best',
LATERAL (
    SELECT
        list_sort(coalesce(list(slot) FILTER (best), [])) AS best_slots,
        arg_min(win_probability, rank) AS odds_at_best,
        max(win_probability) FILTER (is_played) AS odds_after,
        max(expected_placed) FILTER (is_played) AS placed_after,
        coalesce(placed_after, odds_after) / max(coalesce(expected_placed, win_probability)) FILTER (best) AS kept
    FROM (SELECT *, slot = played_slot AS is_played FROM blind_rank(board_before, played_draw, name, skips_before))
)
ORDER BY 1;
COMMENT ON MACRO TABLE blind_review IS 'A row for each move of a game written as e:2 t:4 a:1, where slot 0 is a skip. Columns: move, board, draw, slot, best_slot, best_slots, odds_before, odds_after, luck, choice, kept, out_of_order, expected_placed. luck + choice = odds_after - odds_before. kept is the share of the best move''s odds that the move kept.';

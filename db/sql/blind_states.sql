-- Every move of the games that are solved by states. A move is a join to the board that it leads to.

-- What a slot counts for in a board's code.
CREATE OR REPLACE MACRO _lb_digit_weight(slot, rules) AS round(pow(rules.value_count + 1, rules.slots - slot))::BIGINT;

-- A row for each state of a game, in order. Python loads its copy from this, by these names.
CREATE OR REPLACE MACRO _lb_stored_states(game) AS TABLE
SELECT code AS _lb_code, skips, _lb_stored_wins(wins, skips) AS _lb_wins, placed[skips + 1] AS _lb_placed
FROM (SELECT rules.game AS name, unnest(range(rules.skips + 1)) AS skips FROM _lb_with_rules(true, game))
JOIN blind_state_values state ON state.game = name
ORDER BY code, skips;

-- The stored boards, spelled out. With most_moves, a sample of each game that has about so many moves.
CREATE OR REPLACE MACRO _lb_stored_boards(most_moves) AS TABLE
WITH sizes AS (
    SELECT game, count(*) AS boards FROM blind_state_values GROUP BY game
), decoded AS (
    SELECT game, rules, code, list_transform(
        range(1, rules.slots + 1), lambda slot: code // _lb_digit_weight(slot, rules) % (rules.value_count + 1)
    )::INTEGER[] AS cells
    FROM blind_state_values JOIN blind_games rules USING (game) JOIN sizes USING (game)
    WHERE most_moves IS NULL OR hash(code) % (1 + boards * rules.value_count * (rules.skips + 1) // most_moves) = 0
)
SELECT
    game, code, cells, rules,
    array_to_string(list_transform(cells, lambda cell: CASE WHEN cell = 0 THEN '_' ELSE _lb_value_at(cell, rules) END), ',')
        AS with_commas,
    CASE WHEN rules.alphabet IS NULL THEN with_commas ELSE replace(with_commas, ',', '') END AS board,
    rules.slots - _lb_count(cells, 0) AS filled,
    -- An empty slot takes the values strictly between `below` and `above`.
    list_transform(
        list_filter(range(1, rules.slots + 1), lambda slot: cells[slot] = 0),
        lambda slot: {
            'slot': slot::INTEGER,
            'digit': _lb_digit_weight(slot, rules),
            'below': list_max(cells[:slot]) - (rules.repeats = 'allow')::INTEGER,
            'above': coalesce(list_filter(cells[slot:], lambda cell: cell > 0)[1], rules.value_count + 1)
                + (rules.repeats = 'allow')::INTEGER
        }
    ) AS empty_slots
FROM decoded;

-- Each stored state with each value, what is left of that value's weight, and the slots that it fits.
CREATE OR REPLACE MACRO _lb_stored_draws(most_moves) AS TABLE
WITH states AS (
    SELECT
        *, _lb_outcomes_after(filled + 1, rules) AS outcomes,
        CASE WHEN rules.goal = 'placed' THEN filled END AS sure_score,
        unnest(range(rules.skips + 1))::INTEGER AS skips
    FROM _lb_stored_boards(most_moves)
)
SELECT
    game, code, board, skips, filled, outcomes, sure_score, place, _lb_value_at(place, rules) AS draw,
    CASE
        WHEN NOT list_contains(cells, place) THEN coalesce(rules.weights[place], 1)
        WHEN rules.repeats = 'redraw' THEN 0
        WHEN rules.bag THEN rules.weights[place] - _lb_count(cells, place)
        ELSE coalesce(rules.weights[place], 1)
    END AS weight,
    list_filter(empty_slots, lambda empty: place > empty['below'] AND place < empty['above']) AS fitting
FROM (SELECT *, unnest(range(1, rules.value_count + 1))::INTEGER AS place FROM states);

-- Each draw that can come, with its `best` options as [slot, wins, score]. `scored` is NULL unless the goal is placed.
CREATE OR REPLACE MACRO _lb_stored_moves(most_moves) AS TABLE
WITH choices AS (
    -- The choice 0 is a skip.
    SELECT *, unnest(range((skips = 0)::INTEGER, len(fitting) + 1)) AS choice FROM _lb_stored_draws(most_moves) WHERE weight > 0
), moves AS (
    SELECT
        * EXCLUDE (fitting, choice),
        coalesce(fitting[choice]['slot'], 0) AS slot,
        skips - (choice = 0)::INTEGER AS next_skips,
        code + place * coalesce(fitting[choice]['digit'], 0) AS next_code
    FROM choices
), valued AS (
    SELECT
        moves.game, moves.code, board, skips, draw, weight, outcomes, sure_score, slot,
        -- Only a full board has no row.
        coalesce(_lb_stored_wins(state.wins, next_skips), 1) AS won,
        CASE
            WHEN sure_score IS NULL THEN won
            WHEN state.code IS NULL THEN filled + 1
            ELSE _lb_score(won, state.placed[next_skips + 1], filled + (slot > 0)::INTEGER, outcomes)
        END AS score
    FROM moves LEFT JOIN blind_state_values state ON state.game = moves.game AND state.code = next_code
), gathered AS (
    SELECT game, code, board, skips, draw, weight, outcomes, sure_score, max(score) AS most, list([slot, won, score]) AS options
    FROM valued
    GROUP BY game, code, board, skips, draw, weight, outcomes, sure_score
)
-- First the draws that fit nowhere, and so end the game.
SELECT game, code, board, skips, draw, weight, outcomes, [] AS best, 0 AS won, sure_score * coalesce(outcomes, 1) AS scored
FROM _lb_stored_draws(most_moves)
WHERE weight > 0 AND skips = 0 AND len(fitting) = 0
UNION ALL
SELECT
    game, code, board, skips, draw, weight, outcomes,
    list_sort(list_filter(options, lambda option: most > 0 AND _lb_tied(option[3], most) = most)) AS best,
    CASE WHEN sure_score IS NULL THEN most ELSE best[1][2] END,
    CASE WHEN sure_score IS NOT NULL THEN most END
FROM gathered;

CREATE OR REPLACE VIEW blind_game_moves AS
SELECT
    game, board, skips AS skips_left, draw, weight,
    best[1][1]::INTEGER AS best_slot,
    list_transform(best, lambda option: option[1]::INTEGER) AS best_slots,
    CASE WHEN moves.outcomes IS NOT NULL THEN _lb_exact(won) END AS wins,
    _lb_exact(moves.outcomes) AS outcomes,
    won / coalesce(moves.outcomes, 1) AS win_probability,
    scored / coalesce(moves.outcomes, 1) AS expected_placed
FROM _lb_stored_moves(NULL) moves;
COMMENT ON VIEW blind_game_moves IS 'A row for each state of each game that is solved by states, and each draw that can come: blind_best, for joins and exports. Select one game, since the rows are computed.';
COMMENT ON COLUMN blind_game_moves.game IS 'The game.';
COMMENT ON COLUMN blind_game_moves.board IS 'The board before the move.';
COMMENT ON COLUMN blind_game_moves.skips_left IS 'The skips left before the move.';
COMMENT ON COLUMN blind_game_moves.draw IS 'The value to place.';
COMMENT ON COLUMN blind_game_moves.weight IS 'How likely the draw is, in proportion to the state''s other draws.';
COMMENT ON COLUMN blind_game_moves.best_slot IS 'The lowest best slot, where 0 is a skip. NULL where every slot loses.';
COMMENT ON COLUMN blind_game_moves.best_slots IS 'All the slots that tie for best.';
COMMENT ON COLUMN blind_game_moves.wins IS 'Sequences of the draws after this one that best play wins. NULL with weights or skips.';
COMMENT ON COLUMN blind_game_moves.outcomes IS 'All sequences of the draws after this one. NULL with weights or skips.';
COMMENT ON COLUMN blind_game_moves.win_probability IS 'The chance that best play fills the board after this move.';
COMMENT ON COLUMN blind_game_moves.expected_placed IS 'For the goal placed: how many draws are placed in the end, on average.';

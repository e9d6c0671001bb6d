-- check: Each board's wins are the sum of its best moves
SELECT board
FROM blind_states states
FULL JOIN (SELECT board, sum(wins) AS wins, sum(outcomes) AS outcomes FROM blind_moves GROUP BY board) moves USING (board)
WHERE (states.wins, states.outcomes) IS DISTINCT FROM if(placed = 5, (1, 1), (moves.wins, moves.outcomes))
    OR placed <> length(replace(board, '_', ''))
    OR win_probability IS DISTINCT FROM states.wins / states.outcomes;

-- check: Each move's best slots lead to the boards with the most wins
WITH successors AS (
    SELECT left(board, slot - 1) || '_' || board[slot + 1:] AS board, board[slot] AS draw, slot, wins
    FROM blind_states, range(1, 6) slots(slot)
    WHERE wins > 0 AND blind_states.board[slot] <> '_'
), best AS (
    SELECT board, draw, max(wins) AS wins, list_sort(list(slot)) AS slots
    FROM (FROM successors QUALIFY wins = max(wins) OVER (PARTITION BY board, draw))
    GROUP BY ALL
)
SELECT board || ' ' || draw
FROM blind_moves moves FULL JOIN best USING (board, draw)
WHERE moves.wins IS DISTINCT FROM coalesce(best.wins, 0)
    OR best_slots <> coalesce(slots, [])
    OR best_slot IS DISTINCT FROM slots[1]
    OR win_probability IS DISTINCT FROM moves.wins / outcomes;

-- check: Each game's odds are the mean of its openings
SELECT games.game
FROM blind_games games
LEFT JOIN blind_strategies best ON best.game = games.game AND strategy = 'best',
LATERAL (
    SELECT
        weighted_avg(win_probability, coalesce(games.weights[place], 1)) AS mean,
        weighted_avg(expected_placed, coalesce(games.weights[place], 1)) AS mean_placed
    FROM blind_first_moves(games.game)
)
WHERE (abs(mean - best.win_probability) <= 1e-9 * mean) IS NOT TRUE
    OR (goal = 'win' OR abs(mean_placed / best.expected_placed - 1) < 1e-9) IS NOT TRUE;

-- check: Each stored state's values are the mean of its best moves
WITH means AS (
    SELECT
        game, code, skips, any_value(board) AS board, if(any_value(outcomes) IS NULL, sum(weight), 1) AS total,
        sum(weight * won) / total AS won, sum(weight * scored) / total AS scored
    FROM _lb_stored_moves(20000000)
    GROUP BY game, code, skips
)
SELECT game || ' ' || board
FROM means JOIN blind_state_values USING (game, code)
WHERE (abs(_lb_stored_wins(wins, skips) - won) <= 1e-9 * won) IS NOT TRUE
    OR abs(placed[skips + 1] - scored) > 1e-9 * scored
UNION ALL
SELECT game FROM blind_games ANTI JOIN (FROM blind_state_values WHERE code = 0) USING (game) WHERE solved_by = 'states';

-- check: No strategy beats best play
SELECT game || ' ' || other.strategy
FROM blind_strategies other JOIN blind_strategies best USING (game)
WHERE best.strategy = 'best' AND coalesce(other.expected_placed, other.win_probability)
    > coalesce(best.expected_placed, best.win_probability) * (1 + 1e-9);

-- check: No lower bound is above its upper bound
SELECT concat_ws(' ', game, value_count, slots) FROM blind_gaps WHERE wins > bound * (1 + 1e-9);

-- check: The letter game's gaps agree with its boards
SELECT states.board
FROM blind_states states, blind_odds(states.board) odds
WHERE states.placed <= 2 AND states.wins <> odds.wins
UNION ALL
SELECT empty_board FROM blind_games WHERE game = 'letters' AND empty_board NOT IN (SELECT board FROM blind_states);

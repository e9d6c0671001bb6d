-- Each query names the rows that break its rule, so a sound file gives none.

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
LATERAL (SELECT avg(win_probability) AS mean FROM blind_first_moves(games.game))
WHERE (abs(mean / best.win_probability - 1) < 1e-9) IS NOT TRUE;

-- check: No strategy beats best play
SELECT game || ' ' || other.strategy
FROM blind_strategies other JOIN blind_strategies best USING (game)
WHERE best.strategy = 'best' AND other.win_probability > best.win_probability * (1 + 1e-9);

-- check: The letter game's gaps agree with its boards
SELECT states.board
FROM blind_states states, blind_odds(states.board) odds
WHERE states.placed <= 2 AND states.wins <> odds.wins
UNION ALL
SELECT empty_board FROM blind_games WHERE game = 'letters' AND empty_board NOT IN (SELECT board FROM blind_states);

-- check: Each word's mask, pattern and alphagram match it
SELECT lexicon || ' ' || word
FROM words LEFT JOIN lexicons USING (lexicon)
WHERE alphabet IS NULL
    OR word <> fold_text(word)
    OR length <> length(word)
    OR mask <> letter_mask(word, alphabet)
    OR distinct_letters <> bit_count(mask)
    OR pattern <> word_pattern(word)
    OR alphagram <> alphagram(word);

-- check: Each lexicon, shape and puzzle has as many rows as it says
SELECT lexicon
FROM lexicons LEFT JOIN (SELECT lexicon, count(*) AS found FROM words GROUP BY ALL) USING (lexicon)
WHERE lexicons.words IS DISTINCT FROM found
UNION ALL
SELECT lexicon || ' ' || shape
FROM word_set_shapes
FULL JOIN (
    SELECT lexicon, shape, count(*) AS found, count(DISTINCT letter_set) AS merged, count(DISTINCT words) AS different
    FROM word_sets GROUP BY ALL
) USING (lexicon, shape)
WHERE if(stored AND sets > 0, (sets, letter_sets, sets), (NULL, NULL, NULL)) IS DISTINCT FROM (found, merged, different)
UNION ALL
SELECT puzzle
FROM cipher_puzzles FULL JOIN (SELECT puzzle, count(*) AS found FROM cipher_solutions GROUP BY ALL) USING (puzzle)
WHERE solutions IS DISTINCT FROM coalesce(found, 0);

-- check: Each set's words are in its lexicon, fit its shape and share no letter
WITH totals AS (
    SELECT lexicon, shape, rank, bit_or(mask) AS joint_mask, sum(length) AS letters, count(length) AS found, min(zipf) AS rarest
    FROM (SELECT lexicon, shape, rank, unnest(words) AS word FROM word_sets) JOIN words USING (lexicon, word)
    GROUP BY ALL
)
SELECT lexicon || ' ' || array_to_string(sets.words, ' ')
FROM (SELECT *, list_sort(list_transform(words, lambda word: length(word))) AS lengths FROM word_sets) sets
LEFT JOIN totals USING (lexicon, shape, rank)
LEFT JOIN lexicons USING (lexicon)
WHERE (found, joint_mask, letters, rarest) IS DISTINCT FROM (len(sets.words), mask, bit_count(mask), min_zipf)
    OR shape <> if(lengths[1] = lengths[-1], len(lengths) || 'x' || lengths[1], array_to_string(lengths, ','))
    OR unused <> translate(alphabet, array_to_string(sets.words, ''), '');

-- check: Each key is one-to-one and spells its plaintext
WITH keys AS (
    SELECT
        puzzle, rank, list(symbol) AS symbols, list(letter) AS letters,
        count(*) = count(DISTINCT symbol) AND count(*) = count(DISTINCT letter) AS one_to_one
    FROM cipher_keys GROUP BY ALL
), spellings AS (
    SELECT puzzle, list(symbols ORDER BY position) AS spelling FROM cipher_rows GROUP BY ALL
)
SELECT puzzle || ' ' || rank
FROM cipher_solutions
FULL JOIN keys USING (puzzle, rank)
LEFT JOIN cipher_puzzles USING (puzzle)
LEFT JOIN spellings USING (puzzle)
WHERE (one_to_one AND fold_text(plaintext) = CASE kind
    WHEN 'text' THEN translate(fold_text(ciphertext), array_to_string(symbols, ''), array_to_string(letters, ''))
    ELSE array_to_string(list_transform(spelling, lambda word: array_to_string(
        list_transform(word, lambda symbol: letters[list_position(symbols, symbol)]), ''
    )), ' ')
END) IS NOT TRUE;

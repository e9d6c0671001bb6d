-- check: Each Wordle tree finds every answer within the limit, in the total that it claims
WITH wins AS (
    SELECT game, opener, count(*) AS found, sum(move) AS total, max(move) AS most
    FROM wordle_plays WHERE guess = answer GROUP BY ALL
)
SELECT game || ' ' || opener
FROM wordle_openers LEFT JOIN wordle_games USING (game) LEFT JOIN wins USING (game, opener)
WHERE total_guesses IS NOT NULL AND (
    found = answer_count AND total = total_guesses AND most = worst AND most <= max_guesses AND mean_guesses = total / found
) IS NOT TRUE;

-- check: Each Wordle move has the answers and the total of the games that pass through it
WITH played AS (
    SELECT game, history, guess, count(*) AS found, count(*) + sum(later) AS total
    FROM (SELECT *, max(move) OVER (PARTITION BY game, opener, answer) - move AS later FROM wordle_plays)
    GROUP BY game, history, guess
    -- Only the best opener has a move.
    QUALIFY row_number() OVER (PARTITION BY game, history ORDER BY total, guess) = 1
)
SELECT game || ' ' || history
FROM wordle_moves FULL JOIN played USING (game, history, guess)
WHERE (answers = found AND total_guesses = total AND mean_guesses = total / found) IS NOT TRUE;

-- check: Each Wordle game has the words that it says, and its moves are legal
SELECT game
FROM wordle_games FULL JOIN (
    SELECT game, count(*) AS words, count_if(is_answer) AS found FROM wordle_words GROUP BY ALL
) USING (game)
WHERE (guess_count = words AND answer_count = found) IS NOT TRUE
UNION ALL
SELECT game || ' ' || history
FROM (SELECT *, guess AS word FROM wordle_moves) LEFT JOIN wordle_words USING (game, word) LEFT JOIN wordle_games USING (game)
WHERE (suggested OR history = '' AND zipf IS NOT NULL) IS NOT TRUE OR hard AND len(list_filter(
    regexp_extract_all(history, '\S+'),
    lambda turn: NOT _lb_hard_mode_allows(guess, split_part(turn, ':', 1), split_part(turn, ':', 2))
)) > 0;

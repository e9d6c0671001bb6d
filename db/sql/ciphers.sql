CREATE OR REPLACE VIEW cipher_answers AS
WITH keys AS (
    SELECT puzzle, rank, map(list(symbol ORDER BY symbol), list(letter ORDER BY symbol)) AS key
    FROM cipher_keys
    GROUP BY ALL
)
SELECT puzzle, rank, plaintext, key, exhaustive, score, unknown_words, grid
FROM cipher_solutions JOIN keys USING (puzzle, rank) JOIN cipher_puzzles USING (puzzle);
COMMENT ON VIEW cipher_answers IS 'A row for each solution of a saved puzzle, with its whole key.';
COMMENT ON COLUMN cipher_answers.puzzle IS 'The puzzle.';
COMMENT ON COLUMN cipher_answers.rank IS 'The solution''s place, from 1.';
COMMENT ON COLUMN cipher_answers.plaintext IS 'The puzzle, deciphered.';
COMMENT ON COLUMN cipher_answers.key IS 'Each symbol and its letter.';
COMMENT ON COLUMN cipher_answers.exhaustive IS 'Whether the puzzle is proved to have no other solutions.';
COMMENT ON COLUMN cipher_answers.score IS 'How likely the plaintext is, as a log10.';
COMMENT ON COLUMN cipher_answers.unknown_words IS 'Its words that the lexicon lacks.';
COMMENT ON COLUMN cipher_answers.grid IS 'A grid, filled. NULL for other kinds.';

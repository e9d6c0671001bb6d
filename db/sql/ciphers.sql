CREATE OR REPLACE VIEW cipher_answers AS
WITH keys AS (
    SELECT puzzle, rank, map(list(symbol ORDER BY symbol), list(letter ORDER BY symbol)) AS key
    FROM cipher_keys
    GROUP BY ALL
)
SELECT puzzle, rank, plaintext, key, exhaustive, score, unknown_words, grid, alphabet, keyword, guessed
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
COMMENT ON COLUMN cipher_answers.alphabet IS 'The key''s rule: caesar, atbash, affine, k1, k2 or k3. NULL for none.';
COMMENT ON COLUMN cipher_answers.keyword IS 'The word or phrase of a keyed alphabet.';
COMMENT ON COLUMN cipher_answers.guessed IS 'The symbols whose letter the evidence does not settle.';

-- A puzzle's rows, with a character for each symbol. A row may be a list, or a line of a text.
CREATE OR REPLACE MACRO _lb_coded_rows(puzzle_table) AS TABLE
WITH symbol_lists AS (
    SELECT list_filter(CASE
        WHEN type LIKE '%][%]' THEN TRY_CAST(text AS VARCHAR[][])
        ELSE list_transform(
            CASE WHEN type LIKE '%]' THEN TRY_CAST(text AS VARCHAR[]) ELSE string_split(text, chr(10)) END,
            -- Where nothing separates the symbols, each character is one.
            lambda line: regexp_extract_all(line, CASE
                WHEN regexp_matches(text, '[^\s,;][ \t,;]+[^\s,;]') AND type NOT LIKE '%]'
                    OR regexp_matches(line, '[^\s,;][ \t,;]+[^\s,;]') THEN '[^\s,;]+'
                ELSE '[^\s,;]'
            END)
        )
    END, lambda symbols: len(symbols) > 0) AS lists
    FROM query_table(puzzle_table)
), cells AS (
    SELECT line, generate_subscripts(symbols, 1) AS place, fold_text(trim(unnest(symbols))) AS symbol
    FROM (SELECT generate_subscripts(lists, 1) AS line, unnest(lists) AS symbols FROM symbol_lists)
), coded AS (
    -- The codes are Chinese characters, which have no case and are letters of no likely alphabet.
    SELECT *, CASE
        WHEN coalesce(symbol, '') = '' THEN error(format('Row {} has an empty symbol.', line))
        ELSE chr(19968 + (dense_rank() OVER (ORDER BY symbol))::INTEGER)
    END AS code
    FROM cells
)
SELECT line, string_agg(code, '' ORDER BY place) AS codes FROM coded GROUP BY line;

-- A step for each different row, with the symbols that are set before and after it.
-- Next comes the row that promises the fewest keys: one with few words, and many symbols that are set.
CREATE OR REPLACE MACRO _lb_row_order(rows_table) AS TABLE
WITH RECURSIVE ordered AS (
    SELECT 0 AS step, '' AS step_codes, []::VARCHAR[] AS known, []::VARCHAR[] AS done
    UNION ALL (
        SELECT
            step + 1, codes, known || list_filter(symbols, lambda symbol: NOT list_contains(known, symbol)),
            list_append(done, codes)
        FROM ordered, query_table(rows_table)
        WHERE NOT list_contains(done, codes)
        ORDER BY log10(1 + word_count) - 1.2 * len(list_intersect(symbols, known)), codes
        LIMIT 1
    )
), spelled AS (
    SELECT
        step, step_codes AS codes, _lb_joined(known) AS set_after,
        lag(_lb_joined(known)) OVER (ORDER BY step) AS set_before
    FROM ordered
)
SELECT
    *, word_pattern(codes) AS pattern, length(set_after) AS symbol_count,
    substr(set_after, length(set_before) + 1) AS new_symbols,
    translate(set_before, translate(set_before, codes, ''), '') AS shared_symbols
FROM spelled
WHERE step > 0;

-- Each key with each word that fits the next row: it agrees on the shared symbols, and gives the others new letters.
CREATE OR REPLACE MACRO _lb_longer_keys(keys_table, steps_table, choices_table) AS TABLE
SELECT
    step AS rows_done, key || translate(new_symbols, codes, word) AS key, used | mask AS used, score + zipf AS score
FROM (
    SELECT *, translate(shared_symbols, set_before, key) AS shared_letters
    FROM query_table(keys_table) JOIN query_table(steps_table) ON step = rows_done + 1
) JOIN query_table(choices_table) USING (step, shared_letters)
WHERE bit_count(used | mask) = symbol_count;

-- A key is a string: the letters of the symbols that the rows so far have brought in.
CREATE OR REPLACE MACRO _lb_solve_rows(puzzle_table) AS TABLE
WITH RECURSIVE coded AS MATERIALIZED (
    SELECT *, word_pattern(codes) AS pattern FROM _lb_coded_rows(puzzle_table)
), fitting AS MATERIALIZED (
    SELECT word, mask, pattern, zipf FROM words
    WHERE words.lexicon = (SELECT lexicon_name FROM query_table(puzzle_table)) AND pattern IN (SELECT pattern FROM coded)
), counted AS MATERIALIZED (
    SELECT codes, list_distinct(string_split(codes, '')) AS symbols, coalesce(word_count, 0) AS word_count
    FROM (SELECT DISTINCT codes, pattern FROM coded)
    LEFT JOIN (SELECT pattern, count(*) AS word_count FROM fitting GROUP BY pattern) USING (pattern)
    QUALIFY _lb_within_limit(sum(coalesce(word_count, 0)) OVER (), 5000000, 'words that fit a row, over all rows. Give fewer rows')
), steps AS MATERIALIZED (
    FROM _lb_row_order('counted')
), choices AS MATERIALIZED (
    SELECT step, word, mask, zipf, translate(shared_symbols, codes, word) AS shared_letters FROM steps JOIN fitting USING (pattern)
), keys AS (
    SELECT 0 AS rows_done, '' AS key, 0::UBIGINT AS used, 0::DOUBLE AS score
    UNION ALL (
        -- A step cannot be stopped midway, so one key in 32 tries it first.
        WITH sample AS (FROM keys WHERE hash(key) % 32 = 0),
        checked AS (
            FROM keys WHERE (
                SELECT _lb_within_limit(32 * count(*), 5000000, 'partial keys. Add rows that share symbols, or use letterbase cipher solve')
                FROM _lb_longer_keys('sample', 'steps', 'choices')
            )
        )
        FROM _lb_longer_keys('checked', 'steps', 'choices')
    )
), solved AS MATERIALIZED (
    SELECT key, score FROM keys WHERE rows_done = (SELECT max(step) FROM steps)
), whole AS MATERIALIZED (
    SELECT string_agg(codes, ' ' ORDER BY line) AS ciphertext, (SELECT arg_max(set_after, step) FROM steps) AS symbols
    FROM coded
    HAVING _lb_within_limit(
        (SELECT count(*) FROM solved) * sum(length(codes) + 1), 50000000,
        'characters of plaintext. Add rows that share symbols, or use letterbase cipher solve')
)
SELECT translate(ciphertext, symbols, key) AS plaintext FROM solved, whole ORDER BY round(score, 2) DESC, 1;

CREATE OR REPLACE MACRO solve_rows("rows", lexicon := '') AS TABLE
WITH puzzle AS MATERIALIZED (
    -- fold_for adds nothing, but refuses a lexicon that the file lacks.
    SELECT typeof(_lb_rows) AS type, _lb_rows::VARCHAR AS text, _lb_lexicon || fold_for('', _lb_lexicon) AS lexicon_name
    FROM (SELECT "rows" AS _lb_rows, _lb_or_usual(lexicon, 'lexicons', 'english') AS _lb_lexicon)
    WHERE _lb_within_limit(length(_lb_rows::VARCHAR), 10000, 'characters in the rows. Give fewer rows')
)
FROM _lb_solve_rows('puzzle');
COMMENT ON MACRO TABLE solve_rows IS 'The plaintext of every key that makes each row a word, commonest words first. rows is a list of lists of symbols, or a text with a row on each line.';

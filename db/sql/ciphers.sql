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

-- Each row of a puzzle once, with a character for each symbol. A row may be a list, or a line of a text.
CREATE OR REPLACE MACRO _lb_coded_rows(_lb_puzzle) AS TABLE
WITH _lb_given AS (
    SELECT typeof(_lb_value) AS _lb_type, _lb_value::VARCHAR AS _lb_text FROM (SELECT _lb_puzzle AS _lb_value)
), _lb_lists AS (
    SELECT list_filter(CASE
        WHEN _lb_type LIKE '%][%]' THEN TRY_CAST(_lb_text AS VARCHAR[][])
        ELSE list_transform(
            CASE WHEN _lb_type LIKE '%]' THEN TRY_CAST(_lb_text AS VARCHAR[]) ELSE string_split(_lb_text, chr(10)) END,
            lambda _lb_line: regexp_extract_all(
                _lb_line, CASE WHEN regexp_matches(_lb_text, '[^\s,;][ \t,;]+[^\s,;]') AND _lb_type NOT LIKE '%]'
                    OR regexp_matches(_lb_line, '[^\s,;][ \t,;]+[^\s,;]') THEN '[^\s,;]+' ELSE '[^\s,;]' END
            )
        )
    END, lambda _lb_row: len(_lb_row) > 0) AS _lb_rows
    FROM _lb_given
), _lb_cells AS (
    SELECT _lb_place, generate_subscripts(_lb_row, 1) AS _lb_column, fold_text(trim(unnest(_lb_row))) AS _lb_symbol
    FROM (SELECT generate_subscripts(_lb_rows, 1) AS _lb_place, unnest(_lb_rows) AS _lb_row FROM _lb_lists)
)
SELECT _lb_place, string_agg(_lb_code, '' ORDER BY _lb_column) AS _lb_codes
FROM (
    SELECT *, CASE WHEN coalesce(_lb_symbol, '') = '' THEN error(format('Row {} has an empty symbol.', _lb_place))
        ELSE chr(19968 + (dense_rank() OVER (ORDER BY _lb_symbol))::INTEGER) END AS _lb_code
    FROM _lb_cells
)
GROUP BY _lb_place;

-- A key is a string: the letters of the symbols that the rows so far have brought in.
CREATE OR REPLACE MACRO solve_rows("rows", lexicon := 'english') AS TABLE
WITH RECURSIVE _lb_name AS MATERIALIZED (
    SELECT lexicon || fold_for('', lexicon) AS _lb_wanted
), _lb_coded AS MATERIALIZED (
    SELECT *, word_pattern(_lb_codes) AS _lb_pattern, list_distinct(string_split(_lb_codes, '')) AS _lb_symbols
    FROM _lb_coded_rows("rows")
), _lb_words AS MATERIALIZED (
    SELECT _lb_listed.word AS _lb_word, _lb_listed.mask AS _lb_mask, _lb_listed.pattern AS _lb_pattern, _lb_listed.zipf AS _lb_zipf
    FROM words AS _lb_listed
    WHERE _lb_listed.lexicon = (FROM _lb_name) AND _lb_listed.pattern IN (SELECT _lb_pattern FROM _lb_coded)
), _lb_sized AS MATERIALIZED (
    SELECT _lb_codes, _lb_symbols, _lb_pattern, log10(1 + coalesce(_lb_count, 0)) AS _lb_size
    FROM _lb_coded LEFT JOIN (SELECT _lb_pattern, count(*) AS _lb_count FROM _lb_words GROUP BY ALL) USING (_lb_pattern)
), _lb_order AS (
    -- Next comes the row that promises the fewest keys: one with few words, and many symbols that are set.
    SELECT 0 AS _lb_step, '' AS _lb_row, []::VARCHAR[] AS _lb_set, []::VARCHAR[] AS _lb_done
    UNION ALL (
        SELECT
            _lb_step + 1, _lb_codes,
            _lb_set || list_filter(_lb_symbols, lambda _lb_each: NOT list_contains(_lb_set, _lb_each)),
            list_append(_lb_done, _lb_codes)
        FROM _lb_order, _lb_sized
        WHERE NOT list_contains(_lb_done, _lb_codes)
        ORDER BY _lb_size - 1.2 * len(list_intersect(_lb_symbols, _lb_set)), _lb_codes
        LIMIT 1
    )
), _lb_steps AS MATERIALIZED (
    SELECT
        _lb_step, _lb_row, word_pattern(_lb_row) AS _lb_pattern, _lb_before, len(_lb_set) AS _lb_letters,
        array_to_string(_lb_set, '') AS _lb_after,
        substr(array_to_string(_lb_set, ''), length(_lb_before) + 1) AS _lb_new,
        translate(_lb_before, translate(_lb_before, _lb_row, ''), '') AS _lb_old
    -- DuckDB 1.4 joins an empty list into NULL.
    FROM (SELECT *, coalesce(array_to_string(lag(_lb_set) OVER (ORDER BY _lb_step), ''), '') AS _lb_before FROM _lb_order)
    WHERE _lb_step > 0
), _lb_choices AS MATERIALIZED (
    SELECT _lb_step, _lb_word, _lb_mask, _lb_zipf, translate(_lb_old, _lb_row, _lb_word) AS _lb_shared
    FROM _lb_steps JOIN _lb_words USING (_lb_pattern)
), _lb_keys AS (
    SELECT 0 AS _lb_taken, '' AS _lb_key, 0::UBIGINT AS _lb_used, 0::DOUBLE AS _lb_score
    UNION ALL
    SELECT _lb_step, _lb_key || translate(_lb_new, _lb_row, _lb_word), _lb_used | _lb_mask, _lb_score + _lb_zipf
    FROM (
        SELECT *, translate(_lb_old, _lb_before, _lb_key) AS _lb_shared
        FROM _lb_keys JOIN _lb_steps ON _lb_step = _lb_taken + 1
    ) JOIN _lb_choices USING (_lb_step, _lb_shared)
    WHERE bit_count(_lb_used | _lb_mask) = _lb_letters
)
SELECT translate((SELECT string_agg(_lb_codes, ' ' ORDER BY _lb_place) FROM _lb_coded), _lb_after, _lb_key) AS plaintext
FROM _lb_keys JOIN _lb_steps ON _lb_step = _lb_taken
WHERE _lb_step = (SELECT max(_lb_step) FROM _lb_steps)
ORDER BY round(_lb_score, 2) DESC, 1;
COMMENT ON MACRO TABLE solve_rows IS 'The plaintext of every key that makes each row a word, commonest words first. rows is a list of lists of symbols, or a text with a row on each line.';

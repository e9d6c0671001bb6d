-- What a search for sets is asked, and the words that it may use. sets_search.sql has the search.
-- Each stage is a macro, which is given the names of the tables that the stages before it made.

CREATE OR REPLACE MACRO familiarity(zipf, scowl_size) AS round(zipf - 0.05 * greatest(scowl_size - 35, 0), 2);
COMMENT ON MACRO familiarity IS 'What ranks sets: a word''s Zipf value, less 0.05 for each SCOWL size past 35. Like that ranking, it may improve in a later release.';

-- A list of words, or one text with them all.
CREATE OR REPLACE MACRO _lb_word_list(_lb_given, _lb_name) AS
regexp_extract_all(fold_for(coalesce(_lb_given::VARCHAR, ''), _lb_name), '[^\s,\[\]]+');

CREATE OR REPLACE MACRO _lb_shape_lengths(_lb_text) AS CASE
    WHEN regexp_full_match(_lb_text, '(([1-9][0-9]?x)?[1-9][0-9]?,)+') THEN list_sort(flatten(list_transform(
        regexp_extract_all(_lb_text, '[^,]+'),
        lambda _lb_part: list_transform(
            range(CASE WHEN contains(_lb_part, 'x') THEN split_part(_lb_part, 'x', 1)::INTEGER ELSE 1 END),
            lambda _lb_copy: split_part(_lb_part, 'x', -1)::INTEGER
        )
    )))
    WHEN _lb_text <> 'pangram,' THEN error(format(
        '''{}'' is not a shape. Write 4x6 for four words of six letters, 5,6,6,7, or pangram.', _lb_text[:-2]
    ))
END;

CREATE OR REPLACE MACRO _lb_set_arguments(
    shape, lexicon, with_words, without_words, without_letters, min_zipf, merge_anagrams, max_size, min_length, min_letters, pangram
) AS {
    'shape': shape::VARCHAR, 'lexicon': lexicon::VARCHAR, 'with_words': with_words::VARCHAR, 'without_words': without_words::VARCHAR,
    'without_letters': without_letters::VARCHAR, 'min_zipf': min_zipf::DOUBLE, 'merge_anagrams': merge_anagrams::BOOLEAN,
    'max_size': max_size::INTEGER, 'min_length': min_length::INTEGER, 'min_letters': min_letters::INTEGER, 'pangram': pangram::BOOLEAN
};

CREATE OR REPLACE MACRO _lb_alphabets() AS TABLE SELECT lexicons.lexicon AS _lb_lexicon, alphabet AS _lb_alphabet FROM lexicons;

-- One row, from _lb_asked. A pangram has no lengths. The slack is how many letters a set may repeat.
CREATE OR REPLACE MACRO _lb_set_question(_lb_asked) AS TABLE
WITH _lb_spelled AS (
    SELECT
        _lb_in, _lb_in['lexicon'] AS _lb_lexicon,
        coalesce(_lb_in['shape'], CASE WHEN _lb_in['pangram'] THEN 'pangram' ELSE '5x5' END) || ',' AS _lb_shape
    FROM query_table(_lb_asked)
), _lb_parsed AS MATERIALIZED (
    SELECT
        _lb_in, _lb_lexicon, _lb_alphabet,
        _lb_shape_lengths(regexp_replace(translate(lower(_lb_shape), '×*', 'xx'), '^\s+|\s*([x,])\s*', '\1', 'g')) AS _lb_lengths
    FROM _lb_spelled LEFT JOIN _lb_alphabets() USING (_lb_lexicon)
), _lb_checked AS (
    SELECT *, CASE
        WHEN _lb_alphabet IS NULL THEN error(format('The file has no lexicon ''{}''.', coalesce(_lb_lexicon, 'NULL')))
        WHEN list_sum(_lb_lengths) > 64 THEN error('The shape has more than 64 letters, the largest alphabet.')
        WHEN _lb_lengths IS NULL OR _lb_in['pangram'] THEN CASE
            WHEN _lb_in['min_letters'] IS NULL THEN greatest(length(_lb_alphabet), list_sum(_lb_lengths))
            ELSE error('A pangram has every letter. min_letters needs a shape such as 5x5.')
        END
        WHEN _lb_in['min_letters'] NOT BETWEEN 1 AND list_sum(_lb_lengths)
            THEN error(format('For that shape min_letters is from 1 to {}.', list_sum(_lb_lengths)))
        ELSE coalesce(_lb_in['min_letters'], list_sum(_lb_lengths))
    END::INTEGER AS _lb_letters
    FROM _lb_parsed
)
SELECT
    *,
    coalesce(list_sum(_lb_lengths) - _lb_letters, 0)::INTEGER AS _lb_slack,
    list_distinct(_lb_word_list(_lb_in['with_words'], _lb_lexicon)) AS _lb_required,
    _lb_word_list(_lb_in['without_words'], _lb_lexicon) AS _lb_banned,
    fold_for(coalesce(_lb_in['without_letters'], ''), _lb_lexicon) AS _lb_banned_letters,
    coalesce(_lb_in['min_length'], CASE WHEN _lb_lengths IS NULL THEN 2 ELSE 1 END) AS _lb_shortest
FROM _lb_checked;

-- The words that pass the filters, ranked by familiarity.
CREATE OR REPLACE MACRO _lb_set_words(_lb_question) AS TABLE
SELECT
    word AS _lb_word, mask AS _lb_mask, length AS _lb_size, list_contains(_lb_required, word) AS _lb_is_required,
    row_number() OVER (ORDER BY familiarity(zipf, scowl_size) DESC, word) AS _lb_rank
FROM words JOIN query_table(_lb_question) ON words.lexicon = _lb_lexicon
    AND length >= greatest(_lb_shortest, _lb_lengths[1]) AND length <= coalesce(_lb_lengths[-1], 64)
WHERE length - distinct_letters <= _lb_slack AND coalesce(list_contains(_lb_lengths, length), true)
    AND zipf >= coalesce(_lb_in['min_zipf'], 0) AND coalesce(scowl_size <= _lb_in['max_size'], true)
    AND NOT list_contains(_lb_banned, word) AND (_lb_banned_letters = '' OR translate(word, _lb_banned_letters, '') = word)
QUALIFY _lb_in['merge_anagrams'] IS NOT TRUE OR _lb_is_required OR 1 = row_number() OVER (
    PARTITION BY alphagram ORDER BY list_contains(_lb_required, word) DESC, familiarity(zipf, scowl_size) DESC, word
);

-- One row: what the required words take, and what is left to find. Each wanted word is a bit, its slot.
CREATE OR REPLACE MACRO _lb_set_goal(_lb_question, _lb_words) AS TABLE
SELECT
    _lb_lengths, _lb_taken, _lb_letters - bit_count(_lb_taken) AS _lb_needed,
    _lb_slack - coalesce(list_sum(_lb_sizes), 0)::INTEGER + bit_count(_lb_taken) AS _lb_slack_left,
    CASE WHEN _lb_lengths IS NULL THEN (_lb_needed > 0)::UBIGINT ELSE list_bit_or(list_transform(
        _lb_lengths,
        lambda _lb_size, _lb_slot: (
            _lb_slot - list_position(_lb_lengths, _lb_size) >= len(list_filter(_lb_sizes, lambda _lb_each: _lb_each = _lb_size))
        )::UBIGINT << (_lb_slot - 1)::UBIGINT
    )) END AS _lb_slots,
    CASE
        WHEN _lb_slip IS NOT NULL THEN error(_lb_slip)
        ELSE len(_lb_sizes) = len(_lb_required) AND coalesce(len(_lb_lengths) - len(_lb_sizes) = bit_count(_lb_slots), true)
    END AS _lb_is_possible
FROM query_table(_lb_question), (
    SELECT coalesce(bit_or(_lb_mask), 0)::UBIGINT AS _lb_taken, coalesce(list(_lb_size), []) AS _lb_sizes
    FROM query_table(_lb_words) WHERE _lb_is_required
), (
    SELECT min(CASE
        WHEN length IS NULL THEN format('''{}'' is not in the lexicon ''{}''.', _lb_word, _lb_lexicon)
        WHEN NOT list_contains(_lb_lengths, length) THEN format('''{}'' has {} letters, and no word of the shape does.', word, length)
        WHEN distinct_letters < length AND _lb_in['min_letters'] IS NULL THEN format('''{}'' repeats a letter, so it is in no set.', word)
    END) AS _lb_slip
    FROM (SELECT *, unnest(_lb_required) AS _lb_word FROM query_table(_lb_question))
    LEFT JOIN words ON words.lexicon = _lb_lexicon AND word = _lb_word
);

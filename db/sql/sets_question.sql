-- What a search for sets is asked, and the words that it may use. sets_search.sql has the search.
-- Each stage is a macro, which is given the names of the tables that the stages before it made.

-- The sorted lengths of a shape, or NULL for a pangram. A comma follows each part of the text, as in '2x5,6,'.
CREATE OR REPLACE MACRO _lb_shape_lengths(text) AS CASE
    WHEN regexp_full_match(text, '(([1-9][0-9]?x)?[1-9][0-9]?,)+') THEN list_sort(flatten(list_transform(
        regexp_extract_all(text, '[^,]+'),
        lambda part: list_transform(
            range(CASE WHEN contains(part, 'x') THEN split_part(part, 'x', 1)::INTEGER ELSE 1 END),
            lambda copy: split_part(part, 'x', -1)::INTEGER
        )
    )))
    WHEN text <> 'pangram,' THEN error(format(
        '''{}'' is not a shape. Write 4x6 for four words of six letters, 5,6,6,7, or pangram.', text[:-2]
    ))
END;

-- One row: the arguments, checked. A set must have so many different `letters`, and may repeat `slack` of them.
CREATE OR REPLACE MACRO _lb_set_question(asked_table) AS TABLE
WITH parsed AS MATERIALIZED (
    SELECT asked.*, alphabet, _lb_shape_lengths(regexp_replace(
        translate(lower(coalesce(asked.shape, CASE WHEN asked.pangram THEN 'pangram' ELSE '5x5' END)), '×*', 'xx') || ',',
        '^\s+|\s*([x,])\s*', '\1', 'g'
    )) AS lengths
    FROM query_table(asked_table) asked LEFT JOIN lexicons USING (lexicon)
), checked AS (
    SELECT *, CASE
        WHEN alphabet IS NULL THEN error(format('The file has no lexicon ''{}''.', coalesce(asked.lexicon, 'NULL')))
        WHEN asked.max_size IS NOT NULL AND asked.lexicon NOT IN (SELECT words.lexicon FROM words WHERE words.scowl_size > 0)
            THEN error('That lexicon has no SCOWL sizes for max_size. Use min_zipf.')
        WHEN list_sum(lengths) > 64 THEN error('The shape has more than 64 letters, the largest alphabet.')
        WHEN lengths IS NULL OR asked.pangram THEN CASE
            WHEN asked.min_letters IS NULL THEN greatest(length(alphabet), list_sum(lengths))
            ELSE error('A pangram has every letter. min_letters needs a shape such as 5x5.')
        END
        WHEN asked.min_letters NOT BETWEEN 1 AND list_sum(lengths)
            THEN error(format('For that shape min_letters is from 1 to {}.', list_sum(lengths)))
        ELSE coalesce(asked.min_letters, list_sum(lengths))
    END::INTEGER AS letters
    FROM parsed asked
)
SELECT
    *,
    coalesce(list_sum(lengths) - letters, 0)::INTEGER AS slack,
    list_distinct(_lb_word_list(asked.with_words, asked.lexicon)) AS required,
    _lb_word_list(asked.without_words, asked.lexicon) AS banned,
    fold_for(coalesce(asked.without_letters, ''), asked.lexicon) AS banned_letters,
    coalesce(asked.min_length, CASE WHEN lengths IS NULL THEN 2 ELSE 1 END) AS shortest
FROM checked asked;

-- The words that pass the filters, ranked by familiarity.
CREATE OR REPLACE MACRO _lb_set_pool(question_table) AS TABLE
WITH passing AS MATERIALIZED (
    SELECT
        word, mask, length, alphagram, question.merge_anagrams AS is_merging,
        list_contains(required, word) AS is_required, familiarity(zipf, scowl_size) AS how_familiar
    FROM words JOIN query_table(question_table) question ON words.lexicon = question.lexicon
        AND length >= greatest(shortest, lengths[1]) AND length <= coalesce(lengths[-1], 64)
    WHERE length - distinct_letters <= slack AND coalesce(list_contains(lengths, length), true)
        AND zipf >= coalesce(question.min_zipf, 0) AND coalesce(scowl_size <= question.max_size, true)
        AND NOT list_contains(banned, word) AND (banned_letters = '' OR translate(word, banned_letters, '') = word)
)
SELECT word, mask, length, is_required, (row_number() OVER (ORDER BY how_familiar DESC, word))::INTEGER AS rank
FROM passing
WHERE (SELECT _lb_within_limit(count(*), 500000, 'words to choose from. Narrow the search, or use letterbase sets') FROM passing)
QUALIFY is_merging IS NOT TRUE OR is_required
    OR 1 = row_number() OVER (PARTITION BY alphagram ORDER BY is_required DESC, how_familiar DESC, word);

-- One row: the letters that the required words take, and what is left to find.
-- Each word of the shape is a slot, and `slots` has a bit for each that is still open. A pangram has one slot for all.
CREATE OR REPLACE MACRO _lb_set_goal(question_table, pool_table) AS TABLE
WITH placed AS (
    SELECT coalesce(bit_or(mask), 0)::UBIGINT AS taken, coalesce(list(length), []) AS taken_lengths
    FROM query_table(pool_table) WHERE is_required
), mistakes AS (
    SELECT min(CASE
        WHEN length IS NULL THEN format('''{}'' is not in the lexicon ''{}''.', word, question.lexicon)
        WHEN NOT list_contains(lengths, length) THEN format('''{}'' has {} letters, and no word of the shape does.', word, length)
        WHEN distinct_letters < length AND question.min_letters IS NULL
            THEN format('''{}'' repeats a letter, so it is in no set.', word)
    END) AS mistake
    FROM (SELECT *, unnest(required) AS word FROM query_table(question_table)) question
    LEFT JOIN words USING (lexicon, word)
)
SELECT
    lengths, taken, letters - bit_count(taken) AS needed,
    slack - coalesce(list_sum(taken_lengths), 0)::INTEGER + bit_count(taken) AS slack_left,
    CASE WHEN lengths IS NULL THEN (needed > 0)::UBIGINT ELSE list_bit_or(list_transform(
        lengths,
        lambda size, slot: (
            slot - list_position(lengths, size) >= len(list_filter(taken_lengths, lambda other: other = size))
        )::UBIGINT << (slot - 1)::UBIGINT
    )) END AS slots,
    CASE
        WHEN mistake IS NOT NULL THEN error(mistake)
        ELSE len(taken_lengths) = len(required) AND coalesce(len(lengths) - len(taken_lengths) = bit_count(slots), true)
    END AS is_possible
FROM query_table(question_table), placed, mistakes;

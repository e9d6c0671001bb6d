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

-- check: Each named set's words are in its lexicon, fit its shape and have enough letters
WITH sets AS (
    SELECT
        named_sets.*, lexicon, shape, alphabet, array_to_string(named_sets.words, '') AS text,
        list_sort(list_transform(named_sets.words, lambda word: length(word))) AS lengths,
        nullif(regexp_extract(narrowed_by, '"min_letters": (\d+)', 1), '')::INTEGER AS min_letters
    FROM named_sets LEFT JOIN named_searches USING (name) LEFT JOIN lexicons USING (lexicon)
), totals AS (
    SELECT name, rank, bit_or(mask) AS joint_mask, count(DISTINCT word) AS found, min(zipf) AS rarest
    FROM (SELECT name, rank, lexicon, unnest(words) AS word FROM sets) JOIN words USING (lexicon, word)
    GROUP BY ALL
)
SELECT name || ' ' || array_to_string(sets.words, ' ')
FROM sets LEFT JOIN totals USING (name, rank)
WHERE (found, joint_mask, rarest) IS DISTINCT FROM (len(sets.words), mask, min_zipf)
    OR bit_count(mask) < coalesce(min_letters, length(text))
    OR (unused, repeated) <> (translate(alphabet, text, ''), _lb_repeated(text, alphabet))
    OR shape NOT IN (
        if(lengths[1] = lengths[-1], len(lengths) || 'x' || lengths[1], array_to_string(lengths, ',')),
        if(unused = '', 'pangram', '')
    );

-- check: Each named search has as many sets as it says
SELECT name
FROM named_searches FULL JOIN (
    SELECT name, count(*) AS found, nullif(count(DISTINCT letter_set), 0) AS merged, count(DISTINCT words) AS different
    FROM named_sets GROUP BY ALL
) USING (name)
WHERE if(stored AND sets > 0, (sets, letter_sets, sets), (NULL, NULL, NULL)) IS DISTINCT FROM (found, merged, different);

-- check: Each stored shape has its lexicon, and no filter
SELECT lexicon || ' ' || shape
FROM word_set_shapes
WHERE narrowed_by IS NOT NULL OR lexicon NOT IN (SELECT lexicon FROM lexicons);

-- check: Each named search has its lexicon, or else a problem and no sets
SELECT name
FROM named_searches
WHERE if(problem IS NULL, lexicon NOT IN (SELECT lexicon FROM lexicons), sets > 0);

-- check: Each genetic run has its generations, and the fitness of its words
-- A run outlives the words that it was bred from, so it is not compared with its lexicon.
SELECT run::VARCHAR
FROM (SELECT *, string_split(array_to_string(words, ''), '') AS letters FROM evolution_runs)
FULL JOIN (SELECT run, count(*) AS found FROM evolution_generations GROUP BY run) USING (run)
WHERE (fitness, solved, generations + 1) IS DISTINCT FROM (list_unique(letters), fitness = len(letters), found);

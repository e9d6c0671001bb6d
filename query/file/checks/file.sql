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

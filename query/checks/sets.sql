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

-- check: Each word's mask, pattern and alphagram match it
SELECT min(lexicon) || ' ' || word
FROM words LEFT JOIN lexicons USING (lexicon)
-- Lexicons share many rows, which are checked once.
GROUP BY word, alphabet, length, mask, distinct_letters, pattern, alphagram
HAVING alphabet IS NULL
    OR word <> fold_text(word)
    OR length <> length(word)
    OR mask <> letter_mask(word, alphabet)
    OR distinct_letters <> bit_count(mask)
    OR pattern <> word_pattern(word)
    OR alphagram <> alphagram(word);

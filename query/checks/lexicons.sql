-- check: Each word's mask, pattern and alphagram match it
SELECT lexicon || ' ' || word
FROM words LEFT JOIN lexicons USING (lexicon)
WHERE alphabet IS NULL
    OR word <> fold_text(word)
    OR length <> length(word)
    OR mask <> letter_mask(word, alphabet)
    OR distinct_letters <> bit_count(mask)
    OR pattern <> word_pattern(word)
    OR alphagram <> alphagram(word);

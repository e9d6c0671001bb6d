-- check: Each key is one-to-one and spells its plaintext
WITH keys AS (
    SELECT
        puzzle, rank, list(symbol) AS symbols, list(letter) AS letters,
        count(*) = count(DISTINCT symbol) AND count(*) = count(DISTINCT letter) AS one_to_one
    FROM cipher_keys GROUP BY ALL
), spellings AS (
    SELECT puzzle, list(symbols ORDER BY position) AS spelling FROM cipher_rows GROUP BY ALL
)
SELECT puzzle || ' ' || rank
FROM cipher_solutions
FULL JOIN keys USING (puzzle, rank)
LEFT JOIN cipher_puzzles USING (puzzle)
LEFT JOIN spellings USING (puzzle)
CROSS JOIN LATERAL (
    SELECT
        translate(fold_text(ciphertext), array_to_string(symbols, ''), array_to_string(letters, '')) AS in_place,
        array_to_string(list_transform(spelling, lambda word: array_to_string(
            list_transform(word, lambda symbol: letters[list_position(symbols, symbol)]), ''
        )), ' ') AS by_rows
)
WHERE (one_to_one AND CASE
    WHEN kind IN ('text', 'unspaced') AND regexp_matches(array_to_string(symbols, ''), '[^\pL\pM]')
        THEN regexp_replace(fold_text(plaintext), '[^\pL\pM]', '', 'g') = replace(by_rows, ' ', '')
    WHEN kind = 'text' THEN fold_text(plaintext) = in_place
    WHEN kind = 'unspaced' THEN replace(fold_text(plaintext), ' ', '') = regexp_replace(in_place, '[\s\pZ]', '', 'g')
    ELSE fold_text(plaintext) = by_rows
END) IS NOT TRUE;

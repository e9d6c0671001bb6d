-- Every name inside a macro starts with _lb_, because DuckDB substitutes arguments as text:
-- a plain name would capture a column of the caller's.
-- Views and macros are stored parsed, and DuckDB 1.4 must run them: it knows CASE, but no stored if().

CREATE OR REPLACE MACRO fold_text(text) AS nfc_normalize(replace(lower(nfc_normalize(text)), 'ς', 'σ'));
COMMENT ON MACRO fold_text IS 'Text as words and boards are stored: lower case, NFC, and one sigma.';

CREATE OR REPLACE MACRO letter_mask(letters, alphabet := 'abcdefghijklmnopqrstuvwxyz') AS
    CASE WHEN letters = '' THEN 0::UBIGINT ELSE list_bit_or(list_transform(
        string_split(fold_text(letters), ''),
        lambda _lb_letter: CASE
            WHEN contains(alphabet, _lb_letter) THEN 1::UBIGINT << (instr(alphabet, _lb_letter) - 1)::UBIGINT
            ELSE error(format('''{}'' is not in the alphabet {}.', _lb_letter, alphabet))
        END
    )) END;
COMMENT ON MACRO letter_mask IS 'Letters as bits. The alphabet is a to z unless you pass a lexicon''s own.';

CREATE OR REPLACE MACRO mask_letters(mask, alphabet := 'abcdefghijklmnopqrstuvwxyz') AS
    CASE WHEN mask IS NOT NULL THEN array_to_string(list_filter(
        string_split(alphabet, ''),
        lambda _lb_letter, _lb_place: (mask::UBIGINT >> (_lb_place - 1)::UBIGINT) & 1::UBIGINT = 1
    ), '') END;
COMMENT ON MACRO mask_letters IS 'The letters of a mask, in the alphabet''s order.';

CREATE OR REPLACE MACRO _lb_distinct_letters(text) AS array_to_string(list_filter(
    string_split(text, ''), lambda _lb_letter, _lb_place: instr(text, _lb_letter) = _lb_place
), '');
COMMENT ON MACRO _lb_distinct_letters IS 'Internal: a text without its repeats.';

CREATE OR REPLACE MACRO word_pattern(word) AS translate(
    fold_text(word),
    _lb_distinct_letters(replace(fold_text(word), '''', '')),
    array_to_string(list_transform(range(65, 129), lambda _lb_code: chr(_lb_code::INTEGER)), '')
);
COMMENT ON MACRO word_pattern IS 'A word''s repeats, in capitals: three is ABCDD. Apostrophes stay.';

CREATE OR REPLACE MACRO alphagram(word) AS array_to_string(list_sort(string_split(fold_text(word), '')), '');
COMMENT ON MACRO alphagram IS 'A word''s letters, sorted. Anagrams have the same one.';

CREATE OR REPLACE MACRO blanks_needed(word, letters) AS coalesce(list_sum(list_transform(
    list_distinct(string_split(fold_text(word), '')),
    lambda _lb_letter: greatest(
        0, len(string_split(fold_text(word), _lb_letter)) - len(string_split(fold_text(letters), _lb_letter))
    )
)), length(word))::INTEGER;
COMMENT ON MACRO blanks_needed IS 'How many blanks it takes to spell a word from a rack of letters.';

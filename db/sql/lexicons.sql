-- Every name inside a macro starts with _lb_, because DuckDB substitutes arguments as text:
-- a plain name would capture a column of the caller's.
-- Views and macros are stored parsed, and DuckDB 1.4 must run them: it knows CASE, but no stored if().

CREATE OR REPLACE MACRO fold_text(text) AS nfc_normalize(replace(lower(nfc_normalize(text)), 'ς', 'σ'));
COMMENT ON MACRO fold_text IS 'Text as words and boards are stored: lower case, NFC, and one sigma.';

-- Below, arguments pass through a list of one item. So each is computed once, and may be a subquery,
-- which cannot stand inside a lambda.

CREATE OR REPLACE MACRO _lb_folds() AS TABLE
SELECT lexicons.lexicon AS _lb_lexicon, {'typed': list(typed ORDER BY typed), 'folded': list(folded ORDER BY typed)} AS _lb_pairs
FROM lexicons LEFT JOIN letter_folds USING (lexicon)
GROUP BY lexicons.lexicon;

CREATE OR REPLACE MACRO fold_for(text, lexicon) AS list_transform(
    [{'given': nfc_normalize(text), 'name': lexicon, 'folds': (SELECT _lb_pairs FROM _lb_folds() WHERE _lb_lexicon = lexicon)}],
    lambda _lb_in: CASE
        WHEN _lb_in['given'] IS NULL OR _lb_in['name'] IS NULL THEN NULL
        WHEN _lb_in['folds'] IS NULL THEN error(format('The file has no lexicon ''{}''.', _lb_in['name']))
        ELSE nfc_normalize(array_to_string(list_transform(
            string_split(_lb_in['given'], ''),
            lambda _lb_letter: coalesce(
                _lb_in['folds']['folded'][list_position(_lb_in['folds']['typed'], _lb_letter)],
                _lb_in['folds']['folded'][list_position(_lb_in['folds']['typed'], fold_text(_lb_letter))],
                fold_text(_lb_letter)
            )
        ), ''))
    END
)[1];
COMMENT ON MACRO fold_for IS 'Text as that lexicon spells its words: Été is ete if its accents were folded.';

CREATE OR REPLACE MACRO letter_mask(letters, alphabet := 'abcdefghijklmnopqrstuvwxyz') AS list_transform(
    [[fold_text(letters), alphabet]],
    lambda _lb_in: CASE WHEN _lb_in[1] = '' THEN 0::UBIGINT ELSE list_bit_or(list_transform(
        string_split(_lb_in[1], ''),
        lambda _lb_letter: CASE
            WHEN contains(_lb_in[2], _lb_letter) THEN 1::UBIGINT << (instr(_lb_in[2], _lb_letter) - 1)::UBIGINT
            ELSE error(format('''{}'' is not in the alphabet {}.', _lb_letter, _lb_in[2]))
        END
    )) END
)[1];
COMMENT ON MACRO letter_mask IS 'Letters as bits. The alphabet is a to z unless you pass a lexicon''s own.';

CREATE OR REPLACE MACRO mask_letters(mask, alphabet := 'abcdefghijklmnopqrstuvwxyz') AS list_transform(
    [{'bits': mask::UBIGINT, 'letters': string_split(alphabet, '')}],
    lambda _lb_in: CASE WHEN _lb_in['bits'] IS NOT NULL THEN array_to_string(list_filter(
        _lb_in['letters'],
        lambda _lb_letter, _lb_place: (_lb_in['bits'] >> (_lb_place - 1)::UBIGINT) & 1::UBIGINT = 1
    ), '') END
)[1];
COMMENT ON MACRO mask_letters IS 'The letters of a mask, in the alphabet''s order.';

CREATE OR REPLACE MACRO word_pattern(word) AS list_transform([fold_text(word)], lambda _lb_word: translate(
    _lb_word,
    array_to_string(list_filter(
        string_split(_lb_word, ''),
        lambda _lb_letter, _lb_place: instr(_lb_word, _lb_letter) = _lb_place AND _lb_letter <> chr(39)
    ), ''),
    array_to_string(list_transform(range(65, 129), lambda _lb_code: chr(_lb_code::INTEGER)), '')
))[1];
COMMENT ON MACRO word_pattern IS 'A word''s repeats, in capitals: three is ABCDD. Apostrophes stay.';

CREATE OR REPLACE MACRO alphagram(word) AS array_to_string(list_sort(string_split(fold_text(word), '')), '');
COMMENT ON MACRO alphagram IS 'A word''s letters, sorted. Anagrams have the same one.';

CREATE OR REPLACE MACRO blanks_needed(word, letters) AS list_transform(
    [[fold_text(word), fold_text(letters)]],
    lambda _lb_in: CASE WHEN list_count(_lb_in) = 2 THEN coalesce(list_sum(list_transform(
        list_distinct(string_split(_lb_in[1], '')),
        lambda _lb_letter: greatest(0, len(string_split(_lb_in[1], _lb_letter)) - len(string_split(_lb_in[2], _lb_letter)))
    )), 0) END
)[1]::INTEGER;
COMMENT ON MACRO blanks_needed IS 'How many blanks it takes to spell a word from a rack of letters.';

CREATE OR REPLACE MACRO word_score(word) AS list_transform(
    [fold_text(word)],
    lambda _lb_word: CASE WHEN regexp_full_match(_lb_word, '[a-z]*') THEN coalesce(list_sum(list_transform(
        string_split(_lb_word, ''),
        lambda _lb_letter: [1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10][ascii(_lb_letter) - 96]
    )), 0) END
)[1]::INTEGER;
COMMENT ON MACRO word_score IS 'The sum of a word''s tiles in English Scrabble. NULL if it has a letter outside a to z.';

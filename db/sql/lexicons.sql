-- Folding and measuring words. This script runs first, so it also has what holds for all of them.
--
-- DuckDB puts a macro's arguments into its body as they are written, so a name in the body could hide a column of the
-- caller's. Hence a table macro reads its arguments once, in a SELECT without FROM, under aliases that start with _lb_.
-- A lambda whose body has an argument in it takes that prefix too, as do internal macros. All other names are plain.
-- A parameter in turn hides a column of the same name, also in the macros that it calls: write that one as table.column.
-- Views and macros are stored parsed, and DuckDB 1.4 must run them: it knows CASE, but no stored if().

-- A client may set no memory limit, so a macro whose cost the caller decides checks that cost before it pays it.
CREATE OR REPLACE MACRO _lb_within_limit(amount, most, what) AS CASE
    WHEN amount > most THEN error(format('That is past the limit in SQL of {:,} {}.', most, what))
    ELSE true
END;

-- A default must be a constant, so '' stands for the only game or lexicon of a table, or else the built-in one.
CREATE OR REPLACE MACRO _lb_or_usual(name, names_table, built_in) AS CASE
    WHEN name::VARCHAR = '' THEN (SELECT CASE WHEN count(*) = 1 THEN min(#1) ELSE built_in END FROM query_table(names_table))
    ELSE name::VARCHAR
END;

-- DuckDB 1.4 joins an empty list into NULL.
CREATE OR REPLACE MACRO _lb_joined(letters) AS coalesce(array_to_string(letters, ''), '');

CREATE OR REPLACE MACRO fold_text(text) AS nfc_normalize(replace(lower(nfc_normalize(text)), 'ς', 'σ'));
COMMENT ON MACRO fold_text IS 'Text as words and boards are stored: lower case, NFC, and one sigma.';

-- Below, arguments pass through a list of one item. So each is computed once, and may be a subquery,
-- which cannot stand inside a lambda.

-- fold_for reads its argument beside these two columns, so they take the prefix.
CREATE OR REPLACE MACRO _lb_folds() AS TABLE
SELECT lexicons.lexicon AS _lb_lexicon, {'typed': list(typed ORDER BY typed), 'folded': list(folded ORDER BY typed)} AS _lb_pairs
FROM lexicons LEFT JOIN letter_folds USING (lexicon)
GROUP BY lexicons.lexicon;

CREATE OR REPLACE MACRO fold_for(text, lexicon) AS list_transform(
    [{'given': nfc_normalize(text), 'name': lexicon, 'folds': (SELECT _lb_pairs FROM _lb_folds() WHERE _lb_lexicon = lexicon)}],
    lambda asked: CASE
        WHEN asked['given'] IS NULL OR asked['name'] IS NULL THEN NULL
        WHEN asked['folds'] IS NULL THEN error(format('The file has no lexicon ''{}''.', asked['name']))
        ELSE nfc_normalize(array_to_string(list_transform(
            string_split(asked['given'], ''),
            lambda letter: coalesce(
                asked['folds']['folded'][list_position(asked['folds']['typed'], letter)],
                asked['folds']['folded'][list_position(asked['folds']['typed'], fold_text(letter))],
                fold_text(letter)
            )
        ), ''))
    END
)[1];
COMMENT ON MACRO fold_for IS 'Text as that lexicon spells its words: Été is ete if its accents were folded.';

CREATE OR REPLACE MACRO letter_mask(letters, alphabet := 'abcdefghijklmnopqrstuvwxyz') AS list_transform(
    [[fold_text(letters), alphabet]],
    lambda asked: CASE WHEN asked[1] = '' THEN 0::UBIGINT ELSE list_bit_or(list_transform(
        string_split(asked[1], ''),
        lambda letter: CASE
            WHEN contains(asked[2], letter) THEN 1::UBIGINT << (instr(asked[2], letter) - 1)::UBIGINT
            ELSE error(format('''{}'' is not in the alphabet {}.', letter, asked[2]))
        END
    )) END
)[1];
COMMENT ON MACRO letter_mask IS 'Letters as bits. The alphabet is a to z unless you pass a lexicon''s own.';

CREATE OR REPLACE MACRO mask_letters(mask, alphabet := 'abcdefghijklmnopqrstuvwxyz') AS list_transform(
    [{'bits': mask::UBIGINT, 'letters': string_split(alphabet, '')}],
    lambda asked: CASE WHEN asked['bits'] IS NOT NULL THEN _lb_joined(list_filter(
        asked['letters'],
        lambda letter, place: (asked['bits'] >> (place - 1)::UBIGINT) & 1::UBIGINT = 1
    )) END
)[1];
COMMENT ON MACRO mask_letters IS 'The letters of a mask, in the alphabet''s order.';

CREATE OR REPLACE MACRO word_pattern(word) AS list_transform([fold_text(word)], lambda folded: translate(
    folded,
    _lb_joined(list_filter(
        string_split(folded, ''),
        lambda letter, place: instr(folded, letter) = place AND letter <> chr(39)
    )),
    array_to_string(list_transform(range(65, 129), lambda code: chr(code::INTEGER)), '')
))[1];
COMMENT ON MACRO word_pattern IS 'A word''s repeats, in capitals: three is ABCDD. Apostrophes stay.';

CREATE OR REPLACE MACRO alphagram(word) AS array_to_string(list_sort(string_split(fold_text(word), '')), '');
COMMENT ON MACRO alphagram IS 'A word''s letters, sorted. Anagrams have the same one.';

CREATE OR REPLACE MACRO blanks_needed(word, letters) AS list_transform(
    [[fold_text(word), fold_text(letters)]],
    lambda asked: CASE WHEN list_count(asked) = 2 THEN coalesce(list_sum(list_transform(
        list_distinct(string_split(asked[1], '')),
        lambda letter: greatest(0, len(string_split(asked[1], letter)) - len(string_split(asked[2], letter)))
    )), 0) END
)[1]::INTEGER;
COMMENT ON MACRO blanks_needed IS 'How many blanks it takes to spell a word from a rack of letters.';

CREATE OR REPLACE MACRO word_score(word) AS list_transform(
    [fold_text(word)],
    lambda folded: CASE WHEN regexp_full_match(folded, '[a-z]*') THEN coalesce(list_sum(list_transform(
        string_split(folded, ''),
        lambda letter: [1, 3, 3, 2, 1, 4, 2, 4, 1, 8, 5, 1, 3, 1, 1, 3, 10, 1, 1, 1, 1, 4, 4, 8, 4, 10][ascii(letter) - 96]
    )), 0) END
)[1]::INTEGER;
COMMENT ON MACRO word_score IS 'The sum of a word''s tiles in English Scrabble. NULL if it has a letter outside a to z.';

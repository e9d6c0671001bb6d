CREATE OR REPLACE VIEW five_word_sets AS
SELECT lexicon, words[1] AS w1, words[2] AS w2, words[3] AS w3, words[4] AS w4, words[5] AS w5, unused
FROM word_sets
WHERE shape = '5x5';
COMMENT ON VIEW five_word_sets IS 'A row for each stored set of five five-letter words with 25 different letters.';
COMMENT ON COLUMN five_word_sets.lexicon IS 'The lexicon.';
COMMENT ON COLUMN five_word_sets.w1 IS 'The first word, in sorted order.';
COMMENT ON COLUMN five_word_sets.w2 IS 'The second word.';
COMMENT ON COLUMN five_word_sets.w3 IS 'The third word.';
COMMENT ON COLUMN five_word_sets.w4 IS 'The fourth word.';
COMMENT ON COLUMN five_word_sets.w5 IS 'The fifth word.';
COMMENT ON COLUMN five_word_sets.unused IS 'The letters left over.';

CREATE OR REPLACE VIEW evolution_results AS
SELECT
    runs.run, runs.lexicon, runs.shape, runs.words, runs.fitness, runs.generations, runs.solved,
    EXISTS (
        FROM word_sets sets
        WHERE sets.lexicon = runs.lexicon AND sets.shape = runs.shape AND sets.words = runs.words
    ) AS stored_set,
    runs.seed, runs.seconds
FROM evolution_runs runs;
COMMENT ON VIEW evolution_results IS 'A row for each run of the genetic search, checked against the stored sets.';
COMMENT ON COLUMN evolution_results.run IS 'The run''s number.';
COMMENT ON COLUMN evolution_results.lexicon IS 'The lexicon.';
COMMENT ON COLUMN evolution_results.shape IS 'The words'' lengths.';
COMMENT ON COLUMN evolution_results.words IS 'The fittest candidate, sorted.';
COMMENT ON COLUMN evolution_results.fitness IS 'How many different letters it has.';
COMMENT ON COLUMN evolution_results.generations IS 'How many generations were bred.';
COMMENT ON COLUMN evolution_results.solved IS 'Whether its words share no letter.';
COMMENT ON COLUMN evolution_results.stored_set IS 'Whether it is one of the sets in word_sets.';
COMMENT ON COLUMN evolution_results.seed IS 'The seed that repeats the run.';
COMMENT ON COLUMN evolution_results.seconds IS 'How long the run took.';

CREATE OR REPLACE MACRO familiarity(zipf, scowl_size) AS round(zipf - 0.05 * greatest(scowl_size - 35, 0), 2);
COMMENT ON MACRO familiarity IS 'What ranks sets: a word''s Zipf value, less 0.05 for each SCOWL size past 35. Like that ranking, it may improve in a later release.';

-- A list of words, or one text with them all, as a list in the lexicon's spelling.
CREATE OR REPLACE MACRO _lb_word_list(given, lexicon_name) AS
    regexp_extract_all(fold_for(coalesce(given::VARCHAR, ''), lexicon_name), '[^\s,\[\]]+');

-- A pair is a letter of the guess and the answer's letter in that place. A letter out of place is yellow while the
-- answer has a copy that no green, and no yellow to its left, has claimed.
CREATE OR REPLACE MACRO wordle_clue(guess, answer) AS list_transform(
    [list_zip(string_split(fold_text(guess), ''), string_split(fold_text(answer), ''))],
    lambda pairs: CASE WHEN pairs[-1][1] <> '' AND pairs[-1][2] <> '' THEN array_to_string(list_transform(
        pairs,
        lambda pair, place: CASE
            WHEN pair[1] = pair[2] THEN 'g'
            WHEN len(list_filter(pairs[:place], lambda other: other[1] = pair[1] AND other[1] <> other[2]))
                <= len(list_filter(pairs, lambda other: other[2] = pair[1] AND other[1] <> other[2])) THEN 'y'
            ELSE '_'
        END
    ), '') END
)[1];
COMMENT ON MACRO wordle_clue IS 'Wordle''s colours for a guess, such as gy__g: green, yellow or neither. NULL if the lengths differ.';

CREATE OR REPLACE MACRO opener_quality(words, against := 'english') AS TABLE
WITH asked AS MATERIALIZED (
    SELECT _lb_lexicon AS lexicon, _lb_word_list(_lb_words, _lb_lexicon) AS guesses
    FROM (SELECT words AS _lb_words, against::VARCHAR AS _lb_lexicon)
), opener AS MATERIALIZED (
    SELECT *, CASE
        WHEN len(list_distinct(list_transform(guesses, lambda guess: length(guess)))) = 1 THEN length(guesses[1])
        ELSE error('Give one guess or more, all of one length.')
    END AS length
    FROM asked
), answers AS MATERIALIZED (
    SELECT word FROM opener JOIN words USING (lexicon, length)
), checked AS MATERIALIZED (
    SELECT guesses FROM opener
    WHERE _lb_within_limit(len(guesses) * (SELECT count(*) FROM answers), 5000000, 'guesses times answers. Give fewer guesses')
), same_clues AS (
    SELECT count(*) AS alike, sum(count(*)) OVER () AS total
    FROM answers, checked
    GROUP BY list_transform(guesses, lambda guess: wordle_clue(guess, word))
)
SELECT
    CASE
        WHEN count(*) = 0 THEN error('That lexicon has no word as long as the guesses, to be the answer.')
        ELSE round(sum(alike * alike / total), 6)
    END AS answers_left,
    round(sum(alike / total * log2(total / alike)), 6) AS bits,
    max(alike) AS worst
FROM same_clues;
COMMENT ON MACRO TABLE opener_quality IS 'What Wordle guesses tell: the answers left on average and at worst, and the bits learned.';

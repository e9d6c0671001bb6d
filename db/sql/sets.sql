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

-- A letter out of place is yellow while the answer has a copy that no green, and no yellow to its left, has claimed.
CREATE OR REPLACE MACRO wordle_clue(guess, answer) AS list_transform(
    [list_zip(string_split(fold_text(guess), ''), string_split(fold_text(answer), ''))],
    lambda _lb_pairs: CASE WHEN _lb_pairs[-1][1] || _lb_pairs[-1][2] IS NOT NULL THEN array_to_string(list_transform(
        _lb_pairs,
        lambda _lb_pair, _lb_place: CASE
            WHEN _lb_pair[1] = _lb_pair[2] THEN 'g'
            WHEN len(list_filter(_lb_pairs[:_lb_place], lambda _lb_each: _lb_each[1] = _lb_pair[1] AND _lb_each[1] <> _lb_each[2]))
                <= len(list_filter(_lb_pairs, lambda _lb_each: _lb_each[2] = _lb_pair[1] AND _lb_each[1] <> _lb_each[2])) THEN 'y'
            ELSE '_'
        END
    ), '') END
)[1];
COMMENT ON MACRO wordle_clue IS 'Wordle''s colours for a guess, such as gy__g: green, yellow or neither. NULL if the lengths differ.';

CREATE OR REPLACE MACRO _lb_answers() AS TABLE SELECT lexicon AS _lb_lexicon, word AS _lb_answer, length AS _lb_size FROM words;

CREATE OR REPLACE MACRO opener_quality(words, against := 'english') AS TABLE
WITH _lb_asked AS MATERIALIZED (
    SELECT _lb_lexicon, _lb_word_list(_lb_given, _lb_lexicon) AS _lb_guesses
    FROM (SELECT words AS _lb_given, against::VARCHAR AS _lb_lexicon)
), _lb_checked AS MATERIALIZED (
    SELECT *, CASE
        WHEN len(list_distinct(list_transform(_lb_guesses, lambda _lb_guess: length(_lb_guess)))) = 1 THEN length(_lb_guesses[1])
        ELSE error('Give one guess or more, all of one length.')
    END AS _lb_size
    FROM _lb_asked
), _lb_alike AS (
    SELECT count(*) AS _lb_left, sum(count(*)) OVER () AS _lb_all
    FROM _lb_checked JOIN _lb_answers() USING (_lb_lexicon, _lb_size)
    GROUP BY list_transform(_lb_guesses, lambda _lb_guess: wordle_clue(_lb_guess, _lb_answer))
)
SELECT
    CASE
        WHEN count(*) = 0 THEN error('That lexicon has no word as long as the guesses, to be the answer.')
        ELSE round(sum(_lb_left * _lb_left / _lb_all), 6)
    END AS answers_left,
    round(sum(_lb_left / _lb_all * log2(_lb_all / _lb_left)), 6) AS bits,
    max(_lb_left) AS worst
FROM _lb_alike;
COMMENT ON MACRO TABLE opener_quality IS 'What Wordle guesses tell: the answers left on average and at worst, and the bits learned.';

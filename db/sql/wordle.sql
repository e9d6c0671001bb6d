-- Wordle: its clues, reading a history, what that leaves, and the guesses one move ahead.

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

CREATE OR REPLACE MACRO opener_quality(words, against := '') AS TABLE
WITH asked AS MATERIALIZED (
    SELECT _lb_lexicon AS lexicon, _lb_word_list(_lb_words, _lb_lexicon) AS guesses
    FROM (SELECT words AS _lb_words, _lb_or_usual(against, 'lexicons', 'english') AS _lb_lexicon)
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

-- Whether hard mode allows a word after a guess and its clue.
CREATE OR REPLACE MACRO _lb_hard_mode_allows(word, guess, clue) AS list_transform(
    [{'word': word, 'guess': guess, 'clue': clue}],
    lambda asked: list_bool_and(list_transform(string_split(asked['guess'], ''), lambda letter, place:
        (asked['clue'][place] <> 'g' OR asked['word'][place] = letter)
        AND len(string_split(asked['word'], letter)) > len(list_filter(
            string_split(asked['guess'], ''), lambda other, its_place: other = letter AND asked['clue'][its_place] <> '_'
        ))
    ))
)[1];

-- One row: the game's rules, and the other argument as `given`.
CREATE OR REPLACE MACRO _lb_wordle_game(text, game) AS TABLE
SELECT games.game AS name, _lb_text AS given, games.length, games.hard, games.max_guesses, lexicons.lexicon AS spelled_as
FROM (SELECT text::VARCHAR AS _lb_text, _lb_or_usual(game, 'wordle_games', 'wordle') AS _lb_game)
LEFT JOIN wordle_games games ON games.game = _lb_game
LEFT JOIN lexicons ON lexicons.lexicon = games.guesses
WHERE CASE WHEN games.game IS NOT NULL THEN true ELSE error(format(
    'The file has no Wordle game ''{}''. `letterbase wordle add` adds a game, and `letterbase build --only wordle` the built-in one.',
    coalesce(_lb_game, 'NULL')))
END;

-- One row: the game's rules, and `turns`, a checked list of each guess and clue as they are stored.
-- A turn may lack its clue only if `needs_clues` is false.
CREATE OR REPLACE MACRO _lb_wordle_turns(history, game, needs_clues) AS TABLE
WITH rules AS MATERIALIZED (
    -- A list of turns reads like their text, once its brackets and quotes are dropped.
    SELECT *, regexp_extract_all(given, '[^\s,\[\]'']+') AS texts
    FROM _lb_wordle_game(history, game)
    WHERE CASE WHEN len(texts) > max_guesses THEN error(format(
        'There are {} guesses, but the game ''{}'' allows {}.', len(texts), name, max_guesses))
    ELSE given IS NOT NULL END
), split AS MATERIALIZED (
    SELECT
        *,
        nfc_normalize(split_part(typed, ':', 1)) AS typed_guess,
        CASE WHEN contains(typed, ':') THEN substr(typed, instr(typed, ':') + 1) END AS typed_clue
    FROM (SELECT *, unnest(texts) AS typed, unnest(range(1, len(texts) + 1)) AS turn FROM rules)
), spelled AS MATERIALIZED (
    SELECT
        *,
        [typed_guess, fold_for(typed_guess, spelled_as), fold_text(typed_guess)] AS spellings,
        -- The last character has no counterpart, and so is dropped: it only asks for a square in colour.
        translate(lower(typed_clue), '2🟩🟧1🟨🟦0bx-.⬛⬜' || chr(65039), 'gggyyy_______') AS clue
    FROM split
), known AS (
    SELECT turn, arg_min(word, choice) AS guess
    FROM (SELECT turn, name, unnest(spellings) AS word, unnest([1, 2, 3]) AS choice FROM spelled)
    JOIN (SELECT wordle_words.game AS name, word FROM wordle_words) USING (name, word)
    GROUP BY turn
), turns AS MATERIALIZED (
    SELECT turn, hard, guess, clue, CASE
        WHEN guess IS NULL AND length(coalesce(spellings[2], spellings[3])) <> spelled.length
            THEN format('''{}'' is not a word of {} letters.', left(typed_guess, 40), spelled.length)
        WHEN guess IS NULL THEN format('''{}'' is not a guess of the game ''{}''.', typed_guess, name)
        WHEN clue IS NULL THEN CASE WHEN needs_clues
            THEN format('''{}'' has no clue. Write it like {}:{}.', typed, guess, rpad('gy', spelled.length, '_')) END
        WHEN NOT regexp_full_match(clue, '[gy_]*') THEN format(
            '''{}'' is not a clue. Write g for green, y for yellow and _ for grey, or paste the squares.', left(typed_clue, 40))
        WHEN length(clue) <> spelled.length
            THEN format('The clue of ''{}'' needs {} colours, and has {}.', guess, spelled.length, length(clue))
    END AS problem
    FROM spelled LEFT JOIN known USING (turn)
), problems AS (
    SELECT turn, 0 AS earlier_turn, problem FROM turns
    UNION ALL
    SELECT later.turn, earlier.turn, CASE
        WHEN regexp_full_match(earlier.clue, 'g+') THEN format('The game was won with ''{}'', so no guess follows it.', earlier.guess)
        WHEN later.hard AND NOT _lb_hard_mode_allows(later.guess, earlier.guess, earlier.clue) THEN format(
            'Hard mode does not allow ''{}'' after {}:{}. Keep each green in its place, and use each yellow.',
            later.guess, earlier.guess, earlier.clue)
    END
    FROM turns later JOIN turns earlier ON earlier.turn < later.turn
)
SELECT name, hard, (SELECT coalesce(list({'guess': guess, 'clue': clue} ORDER BY turn), []) FROM turns) AS turns
FROM rules, (SELECT first(problem ORDER BY turn, earlier_turn) AS problem FROM problems WHERE problem IS NOT NULL)
WHERE CASE WHEN problem IS NULL THEN true ELSE error(problem) END;

CREATE OR REPLACE MACRO _lb_gives_clues(word, turns) AS list_transform(
    [{'word': word, 'turns': turns}],
    lambda asked: len(list_filter(asked['turns'], lambda turn: wordle_clue(turn['guess'], asked['word']) <> turn['clue'])) = 0
)[1];

CREATE OR REPLACE MACRO wordle_answers(history, game := '') AS TABLE
SELECT words.word
FROM _lb_wordle_turns(history, game, true) asked JOIN wordle_words words ON words.game = name
WHERE CASE WHEN is_answer THEN _lb_gives_clues(words.word, asked.turns) END
ORDER BY 1;
COMMENT ON MACRO TABLE wordle_answers IS 'The answers that fit a history such as ''crane:_yy__ moist:_g___''. Column: word.';

-- Two answers give a guess the same clue if they match it in the same places, and have the same of its letters, counting
-- copies. That is far quicker to ask than wordle_clue. `copies` is the guess's letter, once for each time that it has come.
CREATE OR REPLACE MACRO _lb_likeness(letter, copies, answers_letter, answers_alphagram) AS
    2 * (letter = answers_letter)::INTEGER + contains(answers_alphagram, copies)::INTEGER;

CREATE OR REPLACE MACRO _lb_run_of(word, place) AS repeat(word[place], len(string_split(word[:place], word[place])) - 1);

CREATE OR REPLACE MACRO wordle_rank(history, game := '') AS TABLE
WITH words AS MATERIALIZED (
    SELECT
        row_number() OVER ()::INTEGER AS number, words.word,
        CASE WHEN is_answer THEN _lb_gives_clues(words.word, asked.turns) ELSE false END AS possible,
        unicode(words.word[1]) AS l1, unicode(words.word[2]) AS l2, unicode(words.word[3]) AS l3, unicode(words.word[4]) AS l4,
        unicode(words.word[5]) AS l5, unicode(words.word[6]) AS l6, unicode(words.word[7]) AS l7, unicode(words.word[8]) AS l8
    FROM _lb_wordle_turns(history, game, true) asked JOIN wordle_words words ON words.game = name
    WHERE suggested AND CASE WHEN hard THEN len(list_filter(
        asked.turns, lambda turn: NOT _lb_hard_mode_allows(words.word, turn['guess'], turn['clue'])
    )) = 0 ELSE true END
), answers AS MATERIALIZED (
    SELECT *, alphagram(words.word) AS sorted FROM words WHERE possible
), guesses AS MATERIALIZED (
    SELECT
        *,
        _lb_run_of(words.word, 1) AS c1, _lb_run_of(words.word, 2) AS c2, _lb_run_of(words.word, 3) AS c3, _lb_run_of(words.word, 4) AS c4,
        _lb_run_of(words.word, 5) AS c5, _lb_run_of(words.word, 6) AS c6, _lb_run_of(words.word, 7) AS c7, _lb_run_of(words.word, 8) AS c8
    FROM words
    WHERE _lb_within_limit(
        (SELECT count(*) * count(*) FILTER (possible) FROM words), 40000000, 'guesses times answers. Give another clue, or ask `letterbase wordle rank`')
), parts AS (
    SELECT g.number, count(*) AS alike
    FROM guesses g, answers a
    GROUP BY g.number,
        _lb_likeness(g.l1, c1, a.l1, sorted) + 4 * _lb_likeness(g.l2, c2, a.l2, sorted)
        + 16 * _lb_likeness(g.l3, c3, a.l3, sorted) + 64 * _lb_likeness(g.l4, c4, a.l4, sorted)
        + 256 * _lb_likeness(g.l5, c5, a.l5, sorted) + 1024 * _lb_likeness(g.l6, c6, a.l6, sorted)
        + 4096 * _lb_likeness(g.l7, c7, a.l7, sorted) + 16384 * _lb_likeness(g.l8, c8, a.l8, sorted)
), qualities AS (
    SELECT
        number,
        round(greatest(log2(sum(alike)) - sum(alike * log2(alike)) / sum(alike), 0), 6) AS bits,
        round(sum(alike * alike) / sum(alike), 6) AS answers_left,
        max(alike) AS worst
    FROM parts GROUP BY number
)
SELECT words.word AS guess, bits, answers_left, worst, possible
FROM qualities JOIN words USING (number)
ORDER BY bits DESC, possible DESC, guess;
COMMENT ON MACRO TABLE wordle_rank IS 'Each allowed guess after a history, by what its clue would tell. Columns: guess, bits, answers_left, worst, possible.';

-- This is released: it never changes.
CREATE OR REPLACE MACRO wordle_deal(seed, game := '') AS TABLE
WITH dated AS (
    SELECT *, TRY_CAST(dashed AS DATE) - DATE '1970-01-01' AS days
    FROM (SELECT *, regexp_extract(given, '[0-9]{4}-[0-9]{2}-[0-9]{2}') AS dashed FROM _lb_wordle_game(seed, game))
    WHERE given IS NOT NULL
), shuffled AS (
    SELECT
        words.word, coalesce(days, 0) AS days, count(*) OVER () AS answers,
        row_number() OVER (
            ORDER BY sha256(CASE WHEN dated.days IS NULL THEN given ELSE replace(given, dashed, '') END || ':' || words.word)
        ) - 1 AS place
    FROM dated JOIN wordle_words words ON words.game = name AND is_answer
)
SELECT shuffled.word FROM shuffled WHERE (days - place) % answers = 0;
COMMENT ON MACRO TABLE wordle_deal IS 'The answer that a seed gives, the same everywhere. Dates in a row give every answer before any comes again. Column: word.';

CREATE OR REPLACE VIEW wordle_plays AS
WITH RECURSIVE plays AS (
    SELECT game, opener, word AS answer, 1 AS move, '' AS history, opener AS guess
    FROM wordle_openers JOIN wordle_words USING (game)
    WHERE is_answer AND total_guesses IS NOT NULL
    UNION ALL
    SELECT plays.game, opener, answer, move + 1, moves.history, moves.guess
    FROM plays JOIN wordle_moves moves ON moves.game = plays.game
        AND moves.history = ltrim(plays.history || ' ' || plays.guess || ':' || wordle_clue(plays.guess, answer))
    WHERE plays.guess <> answer
)
FROM plays;
COMMENT ON VIEW wordle_plays IS 'Each stored tree of Wordle, played against each answer: a row for every guess.';
COMMENT ON COLUMN wordle_plays.game IS 'The game.';
COMMENT ON COLUMN wordle_plays.opener IS 'The tree''s first guess.';
COMMENT ON COLUMN wordle_plays.answer IS 'The word to find.';
COMMENT ON COLUMN wordle_plays.move IS 'The number of the guess, from 1.';
COMMENT ON COLUMN wordle_plays.history IS 'The guesses and clues before it.';
COMMENT ON COLUMN wordle_plays.guess IS 'The guess. The last is the answer.';

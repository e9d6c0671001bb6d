-- The search for sets, as the Python solver makes it. Letters are renumbered, rarest first. A state's next letter is
-- covered by a word or skipped, and equal states are merged. That leaves a small graph whose paths are the sets.
-- Each stage is a macro, which is given the names of the tables that the stages before it made.

CREATE OR REPLACE MACRO _lb_bit(place) AS 1::UBIGINT << place::UBIGINT;
CREATE OR REPLACE MACRO _lb_lowest_bit(bits) AS bits - (bits & (bits - (bits <> 0)::UBIGINT));

-- The letters that a text has more than once.
CREATE OR REPLACE MACRO _lb_repeated(text, letters) AS
    _lb_joined(list_filter(string_split(letters, ''), lambda _lb_letter: len(string_split(text, _lb_letter)) > 2));

-- Words with equal letters are one group, unless a set could hold two of them. Its mask has the renumbered letters.
CREATE OR REPLACE MACRO _lb_set_groups(pool_table, goal_table) AS TABLE
WITH grouped AS MATERIALIZED (
    SELECT
        mask & (~taken) AS new_letters, length, min(rank) AS group_id, count(*) AS anagrams,
        list({'rank': rank, 'word': word}) AS members
    FROM query_table(pool_table), query_table(goal_table)
    WHERE NOT is_required AND length - bit_count(mask & (~taken)) <= slack_left
    GROUP BY new_letters, length, CASE WHEN slack_left >= length THEN rank END
), group_letters AS MATERIALIZED (
    SELECT group_id, letter_bit FROM grouped JOIN (SELECT _lb_bit(range) AS letter_bit FROM range(64)) ON new_letters & letter_bit <> 0
), by_rarity AS MATERIALIZED (
    SELECT letter_bit, row_number() OVER (ORDER BY count(*), letter_bit) - 1 AS rarity FROM group_letters GROUP BY letter_bit
), renumbered AS (
    SELECT group_id, bit_or(_lb_bit(rarity)) AS bits, min(rarity) AS lowest
    FROM group_letters JOIN by_rarity USING (letter_bit)
    GROUP BY group_id
)
SELECT
    group_id, length, anagrams, members, letter_count,
    coalesce(bits, 0::UBIGINT) AS mask, coalesce(lowest, letter_count)::INTEGER AS rarest
FROM grouped LEFT JOIN renumbered USING (group_id), (SELECT count(*)::INTEGER AS letter_count FROM by_rarity);

-- A move takes a group, or skips a letter, which has length 0. So that a state meets few moves that cannot fit, each is
-- filed under its rarest letter and under every `shelf` that admits it: a choice of the eight commonest letters, as a
-- byte. A state with slack left may repeat letters, and looks on shelf 256, which has every move.
CREATE OR REPLACE MACRO _lb_set_moves(goal_table, groups_table) AS TABLE
WITH setting AS (
    SELECT *, greatest(letter_count - 8, 0)::UBIGINT AS shelf_shift
    FROM query_table(goal_table), (SELECT any_value(letter_count) AS letter_count FROM query_table(groups_table))
), groups_and_skips AS (
    SELECT rarest, group_id, mask, length, anagrams FROM query_table(groups_table)
    UNION ALL
    SELECT range::INTEGER, NULL, _lb_bit(range), 0, 1 FROM range(64), setting WHERE range < letter_count
), described AS MATERIALIZED (
    SELECT
        groups_and_skips.*, shelf_shift, slack_left > 0 AS has_slack, lengths IS NULL AS is_pangram,
        length <= bit_count(mask) AS repeats_nothing, mask >> shelf_shift AS common,
        coalesce(list_bit_or(list_transform(
            lengths, lambda size, slot: (size = length)::UBIGINT << (slot - 1)::UBIGINT
        )), 1::UBIGINT) AS fitting_slots
    FROM groups_and_skips, setting
)
SELECT * FROM described JOIN (SELECT range::UBIGINT AS shelf FROM range(256)) ON common & shelf = common
WHERE repeats_nothing AND (
    SELECT _lb_within_limit(sum(256 >> bit_count(common)), 4000000, 'moves. Narrow the search, or use letterbase sets')
    FROM described WHERE repeats_nothing
)
UNION ALL
SELECT *, 256::UBIGINT FROM described WHERE has_slack;

-- A step is a state with a move that fits it, and the state that comes next.
-- A state with slack left goes through every letter, used or not, and takes a letter's groups in order, so each set once.
CREATE OR REPLACE MACRO _lb_set_steps(states_table, moves_table) AS TABLE
SELECT
    *,
    free & (~mask) AS next_free,
    CASE WHEN is_pangram THEN (free <> mask)::UBIGINT ELSE wanted - _lb_lowest_bit(wanted & fitting_slots) END AS next_wanted,
    spare - (length = 0 AND free & mask <> 0)::INTEGER AS next_spare,
    CASE WHEN slack = 0 OR length = 0 THEN slack ELSE slack - length + bit_count(free & mask) END AS next_slack,
    CASE WHEN next_slack > 0 THEN letter + (length = 0)::INTEGER ELSE 0 END AS next_letter,
    CASE WHEN next_slack > 0 AND wanted <> _lb_lowest_bit(wanted) THEN coalesce(group_id, 0) ELSE 0 END AS next_last_group
FROM (SELECT *, CASE WHEN slack = 0 THEN ~free ELSE 0::UBIGINT END AS barred FROM query_table(states_table) WHERE wanted <> 0)
JOIN query_table(moves_table) ON letter = rarest AND own_shelf = shelf AND barred & mask = 0
WHERE CASE WHEN length = 0 THEN spare > 0 OR free & mask = 0 ELSE wanted & fitting_slots <> 0 AND group_id > last_group END
    AND next_slack >= 0;

-- The graph, a round of steps at a time. A state has the letters that are `free`, the slots that are `wanted`, how many
-- letters it may still skip (`spare`) and repeat (`slack`), and the `letter` whose turn it is. It counts the `sets` that
-- lead to it, and is their end if it wants nothing. For a listing it keeps the `edges` into it, and has an `id`.
CREATE OR REPLACE MACRO _lb_set_states(goal_table, groups_table, moves_table, is_listing) AS TABLE
WITH RECURSIVE states AS (
    SELECT
        all_letters AS free, slots AS wanted, (letter_count - needed)::INTEGER AS spare, slack_left::INTEGER AS slack,
        0 AS letter, 0 AS last_group,
        CASE WHEN slack_left > 0 THEN 256 ELSE all_letters >> greatest(letter_count - 8, 0)::UBIGINT END::UBIGINT AS own_shelf,
        1::BIGINT AS sets, 1::BIGINT AS letter_sets,
        0::BIGINT AS id, 0::BIGINT AS steps_so_far, NULL::STRUCT(source BIGINT, group_id INTEGER)[] AS edges
    FROM query_table(goal_table), (
        SELECT coalesce(bit_or(mask), 0)::UBIGINT AS all_letters, bit_count(all_letters) AS letter_count FROM query_table(groups_table)
    )
    WHERE is_possible AND slack_left >= 0 AND letter_count >= needed
    UNION ALL (
        -- A round cannot be stopped midway, so one state in 32 tries it first.
        WITH sample AS (FROM states WHERE hash(free, wanted, slack, letter, last_group) % 32 = 0),
        forecast AS (
            SELECT
                32 * count(*) AS round_steps, round_steps + (SELECT max(steps_so_far) FROM states) AS all_steps,
                (SELECT max(id) FROM states) AS last_id
            FROM _lb_set_steps('sample', moves_table)
        ), checked AS (
            FROM states, forecast
            WHERE _lb_within_limit(
                round_steps, CASE WHEN is_listing THEN 3000000 ELSE 7000000 END, 'search steps at once. Narrow the search, or use letterbase sets'
            ) AND (NOT is_listing OR _lb_within_limit(all_steps, 8000000, 'search steps in a listing. Narrow the search, or use letterbase sets'))
        )
        SELECT
            next_free, next_wanted, next_spare, next_slack,
            CASE WHEN next_slack > 0 OR next_free = 0 THEN next_letter ELSE bit_count(_lb_lowest_bit(next_free) - 1) END,
            next_last_group,
            CASE WHEN next_slack > 0 THEN 256::UBIGINT ELSE next_free >> any_value(shelf_shift) END,
            sum(sets * anagrams)::BIGINT, sum(letter_sets)::BIGINT,
            CASE WHEN is_listing THEN any_value(last_id) + row_number() OVER () END,
            CASE WHEN is_listing THEN any_value(all_steps) END,
            CASE WHEN is_listing THEN list({'source': id, 'group_id': group_id}) END
        FROM _lb_set_steps('checked', moves_table)
        GROUP BY next_free, next_wanted, next_spare, next_slack, next_letter, next_last_group
    )
)
FROM states;

-- Each set, as a list of ranks and words. Walking back from the ends to the start, whose id is 0, meets no dead end.
CREATE OR REPLACE MACRO _lb_set_paths(question_table, pool_table, groups_table, states_table) AS TABLE
WITH RECURSIVE graph AS MATERIALIZED (
    SELECT id, wanted = 0 AS is_end, sets, edges FROM query_table(states_table)
), required_words AS (
    SELECT coalesce(list({'rank': rank, 'word': word}), []) AS chosen FROM query_table(pool_table) WHERE is_required
), size AS (
    -- A pangram is taken to have a word for every three letters.
    SELECT (SELECT sum(sets) FROM graph WHERE is_end) * coalesce(len(lengths), letters // 3) AS words_listed
    FROM query_table(question_table)
), paths AS (
    SELECT id, chosen FROM graph, required_words
    WHERE is_end AND (SELECT _lb_within_limit(words_listed, 5000000, 'words in a listing. Narrow the search, or use count_sets') FROM size)
    UNION ALL (
        WITH ways_back AS (
            SELECT id, edge.source, unnest(coalesce(members, [NULL])) AS member
            FROM (SELECT id, unnest(edges) AS edge FROM graph WHERE id IN (SELECT id FROM paths)) incoming
            LEFT JOIN query_table(groups_table) ON group_id = edge.group_id
        )
        SELECT source, CASE WHEN member IS NULL THEN chosen ELSE list_append(chosen, member) END FROM paths JOIN ways_back USING (id)
    )
)
SELECT chosen FROM paths WHERE id = 0;

-- `answer` is 'counted' or 'listed'. Only the tables that it needs are made.
CREATE OR REPLACE MACRO _lb_set_search(
    answer, shape, lexicon, with_words, without_words, without_letters, min_zipf, merge_anagrams, max_size, min_length, min_letters, pangram
) AS TABLE
WITH asked AS MATERIALIZED (
    SELECT unnest(_lb_arguments) FROM (SELECT {
        'shape': shape::VARCHAR, 'lexicon': _lb_or_usual(lexicon, 'lexicons', 'english')::VARCHAR,
        'with_words': with_words::VARCHAR, 'without_words': without_words::VARCHAR,
        'without_letters': without_letters::VARCHAR, 'min_zipf': min_zipf::DOUBLE, 'merge_anagrams': merge_anagrams::BOOLEAN,
        'max_size': max_size::INTEGER, 'min_length': min_length::INTEGER, 'min_letters': min_letters::INTEGER, 'pangram': pangram::BOOLEAN
    } AS _lb_arguments)
),
question AS MATERIALIZED (FROM _lb_set_question('asked')),
pool AS MATERIALIZED (FROM _lb_set_pool('question')),
goal AS MATERIALIZED (FROM _lb_set_goal('question', 'pool')),
word_groups AS MATERIALIZED (FROM _lb_set_groups('pool', 'goal')),
moves AS MATERIALIZED (FROM _lb_set_moves('goal', 'word_groups')),
all_states AS (FROM _lb_set_states('goal', 'word_groups', 'moves', answer = 'listed')),
counted AS (
    SELECT
        coalesce(sum(sets), 0)::BIGINT AS sets,
        CASE WHEN (SELECT question.min_letters IS NULL AND slack <= 0 FROM question) THEN coalesce(sum(letter_sets), 0) END::BIGINT
            AS letter_sets
    FROM all_states
    WHERE wanted = 0
), spelled AS (
    SELECT
        list_sort(list_transform(chosen, lambda member: member['word'])) AS words,
        list_reverse_sort(list_transform(chosen, lambda member: member['rank'])) AS ranks
    FROM _lb_set_paths('question', 'pool', 'word_groups', 'all_states')
), listed AS (
    SELECT
        words, translate(alphabet, text, '') AS unused,
        CASE WHEN slack = 0 THEN '' ELSE _lb_repeated(text, alphabet) END AS repeated
    FROM (SELECT *, array_to_string(words, '') AS text FROM spelled), question
    ORDER BY ranks
)
FROM query_table(answer);

CREATE OR REPLACE MACRO count_sets(
    shape := NULL, lexicon := '', with_words := NULL, without_words := NULL, without_letters := NULL, min_zipf := 0,
    merge_anagrams := false, max_size := NULL, min_length := NULL, min_letters := NULL, pangram := false
) AS TABLE FROM _lb_set_search(
    'counted', shape, lexicon, with_words, without_words, without_letters, min_zipf, merge_anagrams, max_size, min_length, min_letters, pangram
);
COMMENT ON MACRO TABLE count_sets IS 'Counts the sets of any lexicon and shape, or near misses, or pangrams, without listing them.';

CREATE OR REPLACE MACRO find_sets(
    shape := NULL, lexicon := '', with_words := NULL, without_words := NULL, without_letters := NULL, min_zipf := 0,
    merge_anagrams := false, max_size := NULL, min_length := NULL, min_letters := NULL, pangram := false
) AS TABLE FROM _lb_set_search(
    'listed', shape, lexicon, with_words, without_words, without_letters, min_zipf, merge_anagrams, max_size, min_length, min_letters, pangram
);
COMMENT ON MACRO TABLE find_sets IS 'Finds the sets that count_sets counts, the most familiar first.';

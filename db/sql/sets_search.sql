-- The search for sets, as builders/sets/graph.py makes it. Letters are renumbered, rarest first. A state's
-- next letter is covered by a word or skipped, and equal states are merged.
-- Each stage is a macro, which is given the names of the tables that the stages before it made.

CREATE OR REPLACE MACRO _lb_bit(_lb_place) AS 1::UBIGINT << _lb_place::UBIGINT;
CREATE OR REPLACE MACRO _lb_lowest_bit(_lb_bits) AS _lb_bits - (_lb_bits & (_lb_bits - (_lb_bits <> 0)::UBIGINT));

CREATE OR REPLACE MACRO _lb_repeated(_lb_text, _lb_letters) AS array_to_string(
    list_filter(string_split(_lb_letters, ''), lambda _lb_letter: len(string_split(_lb_text, _lb_letter)) > 2), ''
);

-- Words with equal letters are one group, unless a set could hold two of them.
CREATE OR REPLACE MACRO _lb_set_groups(_lb_words, _lb_goal) AS TABLE
WITH _lb_plain AS MATERIALIZED (
    SELECT
        _lb_mask & (~_lb_taken) AS _lb_new, _lb_size, min(_lb_rank) AS _lb_group, count(*) AS _lb_anagrams,
        list({'word': _lb_word, 'rank': _lb_rank}) AS _lb_members
    FROM query_table(_lb_words), query_table(_lb_goal)
    WHERE NOT _lb_is_required AND _lb_size - bit_count(_lb_mask & (~_lb_taken)) <= _lb_slack_left
    GROUP BY _lb_new, _lb_size, CASE WHEN _lb_slack_left >= _lb_size THEN _lb_rank END
), _lb_has AS MATERIALIZED (
    SELECT _lb_group, _lb_old FROM _lb_plain JOIN (SELECT _lb_bit(range) AS _lb_old FROM range(64)) ON _lb_new & _lb_old <> 0
), _lb_places AS MATERIALIZED (
    SELECT _lb_old, row_number() OVER (ORDER BY count(*), _lb_old) - 1 AS _lb_place FROM _lb_has GROUP BY _lb_old
)
SELECT
    _lb_group, _lb_size, _lb_anagrams, _lb_members, coalesce(_lb_renumbered, 0::UBIGINT) AS _lb_mask,
    _lb_in_use, coalesce(_lb_first, _lb_in_use)::INTEGER AS _lb_rarest
FROM _lb_plain LEFT JOIN (
    SELECT _lb_group, bit_or(_lb_bit(_lb_place)) AS _lb_renumbered, min(_lb_place) AS _lb_first
    FROM _lb_has JOIN _lb_places USING (_lb_old) GROUP BY _lb_group
) USING (_lb_group), (SELECT count(*)::INTEGER AS _lb_in_use FROM _lb_places);

-- The groups and the skips, by their rarest letter and by each choice of the commonest eight that admits them.
-- A state with slack left may take any of them, and looks under 256.
CREATE OR REPLACE MACRO _lb_set_moves(_lb_goal, _lb_groups) AS TABLE
WITH _lb_shared AS (
    SELECT *, greatest(_lb_in_use - 8, 0)::UBIGINT AS _lb_shift
    FROM query_table(_lb_goal), (SELECT any_value(_lb_in_use) AS _lb_in_use FROM query_table(_lb_groups))
), _lb_all AS (
    SELECT _lb_rarest, _lb_group, _lb_mask, _lb_size, _lb_anagrams FROM query_table(_lb_groups)
    UNION ALL
    SELECT range::INTEGER, NULL, _lb_bit(range), 0, 1 FROM range(64), _lb_shared WHERE range < _lb_in_use
), _lb_described AS MATERIALIZED (
    SELECT
        _lb_all.*, _lb_shift, _lb_in_use, _lb_slack_left > 0 AS _lb_is_loose, _lb_lengths IS NULL AS _lb_is_pangram,
        _lb_size <= bit_count(_lb_mask) AS _lb_is_tight, _lb_mask >> _lb_shift AS _lb_common,
        coalesce(list_bit_or(list_transform(
            _lb_lengths, lambda _lb_each, _lb_slot: (_lb_each = _lb_size)::UBIGINT << (_lb_slot - 1)::UBIGINT
        )), 1::UBIGINT) AS _lb_fills
    FROM _lb_all, _lb_shared
)
SELECT * FROM _lb_described JOIN (SELECT range::UBIGINT AS _lb_top FROM range(256)) ON _lb_common & _lb_top = _lb_common
WHERE _lb_is_tight
UNION ALL
SELECT *, 256::UBIGINT FROM _lb_described WHERE _lb_is_loose;

-- A state with slack left goes through every letter, used or not, and takes its groups in order, after _lb_last.
-- The states that want nothing are the sets' ends. For a listing, each state keeps the edges into it.
CREATE OR REPLACE MACRO _lb_set_states(_lb_goal, _lb_groups, _lb_moves, _lb_listing) AS TABLE
WITH RECURSIVE _lb_states AS (
    SELECT
        _lb_all AS _lb_free, _lb_slots AS _lb_wanted, (_lb_in_use - _lb_needed)::INTEGER AS _lb_spare,
        _lb_slack_left::INTEGER AS _lb_slack, 0 AS _lb_letter, 0::BIGINT AS _lb_last,
        CASE WHEN _lb_slack_left > 0 THEN 256 ELSE _lb_all >> greatest(_lb_in_use - 8, 0)::UBIGINT END::UBIGINT AS _lb_key,
        1::BIGINT AS _lb_sets, 1::BIGINT AS _lb_letter_sets,
        NULL::STRUCT(source UBIGINT[], by_group BIGINT)[] AS _lb_edges
    FROM query_table(_lb_goal), (SELECT coalesce(bit_or(_lb_mask), 0)::UBIGINT AS _lb_all, bit_count(_lb_all) AS _lb_in_use FROM query_table(_lb_groups))
    WHERE _lb_is_possible AND _lb_slack_left >= 0 AND _lb_in_use >= _lb_needed
    UNION ALL
    SELECT
        _lb_left, _lb_rest, _lb_spare_left, _lb_slack_left,
        CASE WHEN _lb_slack_left > 0 OR _lb_left = 0 THEN _lb_next ELSE bit_count(_lb_lowest_bit(_lb_left) - 1) END, _lb_turn,
        CASE WHEN _lb_slack_left > 0 THEN 256::UBIGINT ELSE _lb_left >> any_value(_lb_shift) END,
        sum(_lb_sets * _lb_anagrams)::BIGINT, sum(_lb_letter_sets)::BIGINT,
        CASE WHEN _lb_listing THEN list({'source': [_lb_free, _lb_wanted, _lb_spare, _lb_slack, _lb_letter, _lb_last]::UBIGINT[], 'by_group': _lb_group}) END
    FROM (
        SELECT
            *,
            CASE
                WHEN _lb_is_pangram THEN (_lb_free <> _lb_mask)::UBIGINT
                ELSE _lb_wanted - _lb_lowest_bit(_lb_wanted & _lb_fills)
            END AS _lb_rest,
            _lb_free & (~_lb_mask) AS _lb_left,
            _lb_spare - (_lb_size = 0 AND _lb_free & _lb_mask <> 0)::INTEGER AS _lb_spare_left,
            CASE WHEN _lb_slack = 0 OR _lb_size = 0 THEN _lb_slack ELSE _lb_slack - _lb_size + bit_count(_lb_free & _lb_mask) END AS _lb_slack_left,
            CASE WHEN _lb_slack_left > 0 THEN _lb_letter + (_lb_size = 0)::INTEGER ELSE 0 END AS _lb_next,
            CASE WHEN _lb_slack_left > 0 AND _lb_wanted <> _lb_lowest_bit(_lb_wanted) THEN coalesce(_lb_group, 0) ELSE 0 END AS _lb_turn
        FROM (SELECT *, CASE WHEN _lb_slack = 0 THEN ~_lb_free ELSE 0::UBIGINT END AS _lb_barred FROM _lb_states WHERE _lb_wanted <> 0)
        JOIN query_table(_lb_moves) ON _lb_letter = _lb_rarest AND _lb_key = _lb_top AND _lb_barred & _lb_mask = 0
        WHERE CASE WHEN _lb_size = 0 THEN _lb_spare > 0 OR _lb_free & _lb_mask = 0 ELSE _lb_wanted & _lb_fills <> 0 AND _lb_group > _lb_last END
    )
    WHERE _lb_slack_left >= 0
    GROUP BY _lb_left, _lb_rest, _lb_spare_left, _lb_slack_left, _lb_next, _lb_turn
)
FROM _lb_states;

CREATE OR REPLACE MACRO count_sets(
    shape := NULL, lexicon := 'english', with_words := NULL, without_words := NULL, without_letters := NULL, min_zipf := 0,
    merge_anagrams := false, max_size := NULL, min_length := NULL, min_letters := NULL, pangram := false
) AS TABLE
WITH _lb_asked AS MATERIALIZED (
    SELECT _lb_set_arguments(
        shape, lexicon, with_words, without_words, without_letters, min_zipf, merge_anagrams, max_size, min_length, min_letters, pangram
    ) AS _lb_in
),
_lb_question AS MATERIALIZED (FROM _lb_set_question('_lb_asked')),
_lb_words AS MATERIALIZED (FROM _lb_set_words('_lb_question')),
_lb_goal AS MATERIALIZED (FROM _lb_set_goal('_lb_question', '_lb_words')),
_lb_groups AS MATERIALIZED (FROM _lb_set_groups('_lb_words', '_lb_goal')),
_lb_moves AS MATERIALIZED (FROM _lb_set_moves('_lb_goal', '_lb_groups'))
SELECT
    coalesce(sum(_lb_sets), 0)::BIGINT AS sets,
    CASE
        WHEN (SELECT _lb_in['min_letters'] IS NULL AND _lb_slack <= 0 FROM _lb_question) THEN coalesce(sum(_lb_letter_sets), 0)
    END::BIGINT AS letter_sets
FROM _lb_set_states('_lb_goal', '_lb_groups', '_lb_moves', false)
WHERE _lb_wanted = 0;
COMMENT ON MACRO TABLE count_sets IS 'Counts the sets of any lexicon and shape, or near misses, or pangrams, without listing them.';

-- Each set, as a list of words and their ranks. Walking back from the ends meets no dead end.
CREATE OR REPLACE MACRO _lb_set_paths(_lb_words, _lb_goal, _lb_groups, _lb_moves) AS TABLE
WITH RECURSIVE _lb_found AS MATERIALIZED (
    SELECT [_lb_free, _lb_wanted, _lb_spare, _lb_slack, _lb_letter, _lb_last]::UBIGINT[] AS _lb_at, _lb_wanted, _lb_edges FROM _lb_set_states(_lb_goal, _lb_groups, _lb_moves, true)
), _lb_steps AS MATERIALIZED (
    SELECT _lb_at, _lb_edge['source'] AS _lb_source, coalesce(_lb_members, [NULL]) AS _lb_choices
    FROM (SELECT DISTINCT _lb_at, unnest(_lb_edges) AS _lb_edge FROM _lb_found)
    LEFT JOIN query_table(_lb_groups) ON _lb_group = _lb_edge['by_group']
), _lb_paths AS (
    SELECT DISTINCT _lb_at, _lb_chosen
    FROM _lb_found, (SELECT coalesce(list({'word': _lb_word, 'rank': _lb_rank}), []) AS _lb_chosen FROM query_table(_lb_words) WHERE _lb_is_required)
    WHERE _lb_wanted = 0
    UNION ALL
    SELECT _lb_source, CASE WHEN _lb_choice IS NULL THEN _lb_chosen ELSE list_append(_lb_chosen, _lb_choice) END
    FROM (SELECT _lb_source, _lb_chosen, unnest(_lb_choices) AS _lb_choice FROM _lb_paths JOIN _lb_steps USING (_lb_at))
)
SELECT _lb_chosen FROM _lb_paths WHERE _lb_at IN (SELECT _lb_at FROM _lb_found WHERE _lb_edges IS NULL);

CREATE OR REPLACE MACRO find_sets(
    shape := NULL, lexicon := 'english', with_words := NULL, without_words := NULL, without_letters := NULL, min_zipf := 0,
    merge_anagrams := false, max_size := NULL, min_length := NULL, min_letters := NULL, pangram := false
) AS TABLE
WITH _lb_asked AS MATERIALIZED (
    SELECT _lb_set_arguments(
        shape, lexicon, with_words, without_words, without_letters, min_zipf, merge_anagrams, max_size, min_length, min_letters, pangram
    ) AS _lb_in
),
_lb_question AS MATERIALIZED (FROM _lb_set_question('_lb_asked')),
_lb_words AS MATERIALIZED (FROM _lb_set_words('_lb_question')),
_lb_goal AS MATERIALIZED (FROM _lb_set_goal('_lb_question', '_lb_words')),
_lb_groups AS MATERIALIZED (FROM _lb_set_groups('_lb_words', '_lb_goal')),
_lb_moves AS MATERIALIZED (FROM _lb_set_moves('_lb_goal', '_lb_groups'))
SELECT
    _lb_sorted AS words,
    translate(_lb_alphabet, _lb_text, '') AS unused,
    CASE WHEN _lb_slack = 0 THEN '' ELSE _lb_repeated(_lb_text, _lb_alphabet) END AS repeated
FROM _lb_question, (
    SELECT
        list_sort(list_transform(_lb_chosen, lambda _lb_each: _lb_each['word'])) AS _lb_sorted,
        array_to_string(_lb_sorted, '') AS _lb_text,
        list_reverse_sort(list_transform(_lb_chosen, lambda _lb_each: _lb_each['rank'])) AS _lb_ranks
    FROM _lb_set_paths('_lb_words', '_lb_goal', '_lb_groups', '_lb_moves')
)
ORDER BY _lb_ranks;
COMMENT ON MACRO TABLE find_sets IS 'Finds the sets that count_sets counts, the most familiar first.';

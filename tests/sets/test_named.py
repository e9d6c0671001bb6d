"""Searches that are stored under a name."""

import shutil

import pytest
from support import SEVEN_WORDS, change_directly, notices_of, serving

from letterbase.builders import (
    add_lexicon,
    build_sets,
    count_sets,
    export,
    list_sets,
    remove_lexicon,
    remove_sets,
)
from letterbase.query import InputError, KnowledgeBase, NotBuiltError, SetCount, SetFilter

NEAR = SetFilter(min_letters=9)


@pytest.fixture(scope="module")
def named_original(small_original, tmp_path_factory):
    path = shutil.copy(small_original, folder := tmp_path_factory.mktemp("named"))
    (folder / "four.txt").write_text("a\nab\nba\ncd\nbcd\nabcd")
    add_lexicon(folder / "four.txt", "four", alphabet="abcd", language="none", path=path)
    build_sets("seven", "2x5", path=path)
    build_sets("seven", "2x5", narrow=NEAR, name="near", path=path)
    build_sets("four", "pangram", narrow=SetFilter(min_length=1), name="all", path=path)
    return path


@pytest.fixture
def named(named_original, tmp_path):
    return shutil.copy(named_original, tmp_path / "named.duckdb")


def test_named_searches_stand_beside_the_others(named_original, tmp_path):
    with KnowledgeBase(named_original) as kb:
        assert [(row.name, row.letter_sets, row.sets) for row in kb.sets.searches()] == [
            ("all", 3, 4),
            ("near", None, 16),
        ]
        assert kb.sql("SELECT count(*) FROM word_sets") == [(13,)]
        assert list(kb.sets.list(name="near")) == list(list_sets(kb, "seven", "2x5", narrow=NEAR))
        assert [row.words for row in kb.sets.list(name="all")] == [
            ["abcd"],
            ["a", "bcd"],
            ["ab", "cd"],
            ["ba", "cd"],
        ]
        assert kb.sets.count(name="all", narrow=SetFilter(min_length=2)) == SetCount(2, 3)
        assert kb.sets.count(name="near", narrow=SetFilter(with_words="lunch")) == SetCount(None, 4)
        assert [check for check in kb.verify() if check.failures] == []
        with pytest.raises(NotBuiltError, match="It has 'all', 'near'"):
            list_sets(kb, name="far")
        assert kb.sets.count("seven", "5,5", name="near").sets == 16
        for lexicon, shape in (("four", "2x5"), ("seven", "3x5")):
            with pytest.raises(InputError, match="is for 2x5 sets of 'seven'"):
                list_sets(kb, lexicon, shape, name="near")
    assert {"named_searches", "named_sets"} <= {
        row.table for row in export(tmp_path / "out", path=named_original)
    }


def test_what_needs_a_name_and_what_needs_replace(cli, named):
    for options in (
        "--min-letters 24",
        "--shape pangram",
        "--without-letters q",
        "--min-zipf 3",
    ):
        assert "Add --name" in cli("sets", "build", "--lexicon", "seven", *options.split(), db=named).err
    with pytest.raises(InputError, match="replace=True"):
        build_sets("seven", name="near", path=named)
    assert (
        "Replaced the 16 sets"
        in cli("sets", "build", "--lexicon", "seven", "--name", "near", "--replace", db=named).err
    )
    remove_sets("all", path=named)
    assert [row["name"] for row in cli("sets", "searches", "--format", "json", db=named).rows] == ["near"]
    assert len(cli("sets", "list", "--name", "near", "--format", "json", db=named).rows) == 1


def test_a_bare_count_and_letters_that_are_never_left_over_are_explained(cli, named, tmp_path):
    build_sets("seven", "2x5", name="bare", count_only=True, path=named)
    assert "again without --count-only" in cli("sets", "list", "--name", "bare", db=named).err
    pangrams = "--lexicon", "four", "--shape", "pangram"
    assert "leave no letter over" in cli("sets", "stats", *pangrams, "--by", "unused", db=named).err
    assert cli("sets", "plot", *pangrams, "--out", tmp_path / "sets.svg", db=named).code == 0
    drawn = (tmp_path / "sets.svg").read_text(encoding="utf-8")
    assert ("Words in the most sets" in drawn, "Letters left over" in drawn) == (True, False)


def test_a_named_search_follows_its_lexicon(named, tmp_path):
    (tmp_path / "fewer.txt").write_text("\n".join(SEVEN_WORDS[:3]))
    add_lexicon(tmp_path / "fewer.txt", "seven", replace=True, language="none", path=named)
    assert "Kept the search 'all'" in notices_of(remove_lexicon, "four", path=named)[0]
    with KnowledgeBase(named) as kb:
        assert [(row.name, row.sets) for row in kb.sets.searches()] == [("all", 0), ("near", 3)]
        assert kb.sql("SELECT name, count(*) FROM named_sets GROUP BY name") == [("near", 3)]


@pytest.mark.parametrize("problem", ["'fjord' is not in the lexicon", "was removed", "stores at most 4"])
def test_a_search_that_cannot_run_is_kept_and_comes_back(small, tmp_path, monkeypatch, problem):
    def replace_with(words):
        (tmp_path / "new.txt").write_text("\n".join(words))
        add_lexicon(tmp_path / "new.txt", "seven", replace=True, language="none", path=small)

    built = build_sets("seven", "2x5", narrow=SetFilter(with_words="fjord"), name="mine", path=small)
    with monkeypatch.context() as patch:
        patch.setattr("letterbase.builders.sets.storing.MAX_STORED_SETS", 4)
        if "removed" in problem:
            remove_lexicon("seven", path=small)
        else:
            replace_with(word for word in SEVEN_WORDS if word not in problem)
    with KnowledgeBase(small) as kb:
        [kept] = kb.sets.searches()
        assert (kept.narrowed_by, kept.sets, kb.sql("FROM named_sets")) == (built.narrowed_by, 0, [])
        for ask in (count_sets, list_sets):
            with pytest.raises(NotBuiltError, match=problem):
                ask(kb, name="mine")
        assert [check for check in kb.verify() if check.failures] == []
        replace_with(SEVEN_WORDS)
        kb.refresh()
        assert (kb.sets.searches(), len(list(kb.sets.list(name="mine")))) == ([built], built.sets)


def test_folding_a_lexicon_does_not_respell_its_searches(small, tmp_path):
    (tmp_path / "fr.txt").write_text("ça\nou", encoding="utf-8")
    add_lexicon(tmp_path / "fr.txt", "fr", language="none", path=small)
    built = build_sets("fr", "2x2", narrow=SetFilter(with_words="ça"), name="mine", path=small)
    for fold in (True, False):
        add_lexicon(tmp_path / "fr.txt", "fr", fold_accents=fold, replace=True, path=small)
        with KnowledgeBase(small) as kb:
            assert kb.sets.searches() == [built]


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM named_sets WHERE rank = 1",
        "UPDATE named_searches SET problem = 'None.'",
        "UPDATE named_sets SET repeated = 'z' WHERE name = 'near'",
        "UPDATE named_searches SET narrowed_by = '{\"min_letters\": 10}' WHERE name = 'near'",
        "UPDATE named_sets SET words = ['bcd'] WHERE name = 'all' AND rank = 1",
    ],
)
def test_verify_finds_damage(named, damage):
    change_directly(named, damage)
    with KnowledgeBase(named) as kb:
        assert any("named" in check.check for check in kb.verify() if check.failures)


def test_the_routes_answer_as_the_commands_do(cli, named_original):
    with serving(named_original) as client:
        for route, command in {
            "sets?name=near": "list --name near",
            "sets/count?lexicon=four&shape=pangram": "count --lexicon four --shape pangram",
            "sets/best?lexicon=seven&shape=2x5&limit=10": "best --lexicon seven --shape 2x5",
            "sets/stats?lexicon=seven&shape=2x5&by=unused": "stats --lexicon seven --shape 2x5 --by unused",
            "sets/searches": "searches",
        }.items():
            printed = cli("sets", *command.split(), "--format", "json", db=named_original).rows
            assert client.get(f"/api/{route}").json()["rows"] == printed != []
        [note] = client.get("/api/sets?lexicon=seven&without=chunk").json()["notes"]
        assert "has 1 set" in note
        assert "min_letters=24" in note

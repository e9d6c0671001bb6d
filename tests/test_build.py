"""What `build` puts in a file, and the small files that it can make."""

import shutil
from dataclasses import replace

import pytest
from support import change_directly, unpacked_fixture

from letterbase.builders import add_game, add_wordle, build, plan, remove_game, remove_lexicon
from letterbase.query import InputError, KnowledgeBase, LetterbaseError


def done(path, **options):
    return [step.target for step in build(path, **options) if step.seconds is not None]


@pytest.fixture(scope="module")
def letters_original(tmp_path_factory):
    path = tmp_path_factory.mktemp("only") / "letters.duckdb"
    assert done(path, only="letters") == ["letters"]
    return path


@pytest.fixture
def letters(letters_original, tmp_path):
    return shutil.copy(letters_original, tmp_path / "letters.duckdb")


@pytest.fixture
def quick_parts(monkeypatch):
    """The real parts and their needs, each loading one row. Those left in the list are built in."""

    def quick(part):
        def load(draft):
            draft.execute("INSERT INTO binomials VALUES (?, 0, 0)", [number])

        number = 1000 + real.index(part)
        return replace(part, load=load, built_if=f"binomials WHERE n = {number}", held_if="")

    real = list(plan._parts())
    monkeypatch.setattr(plan, "_parts", lambda: parts)
    return (parts := list(map(quick, real)))


def test_build_restores_a_dropped_macro(letters):
    change_directly(letters, "DROP MACRO TABLE blind_rank")
    assert done(letters) == []
    with KnowledgeBase(letters) as kb:
        assert len(kb.blind.rank("___ux", "e")) == 3


def test_a_build_with_nothing_to_do_writes_nothing(copy, letters):
    for path, options in ((copy, {}), (copy, {"all": True}), (letters, {}), (letters, {"only": "letters"})):
        before = path.stat().st_ino
        assert (done(path, **options), path.stat().st_ino) == ([], before)


def test_what_was_removed_stays_away_until_it_is_asked_for(copy):
    remove_game("longest", path=copy)
    assert done(copy) == []
    assert "It does not hold longest." in build(copy).notes[1]
    assert done(copy, all=True) == ["longest"]


def test_a_puzzle_that_is_up_to_date_does_not_bring_its_lexicon_back(copy):
    remove_lexicon("english", path=copy)
    assert done(copy) == []


def test_only_builds_what_is_needed_and_is_remembered(quick_parts, small):
    assert done(small, only="slot-machine, twenty") == [
        "twenty",
        "en",
        "english",
        "english 5x5",
        "slot-machine",
    ]
    assert done(small) == []
    assert done(small, only=["letters"], force=True) == ["letters"]
    assert len(done(small, force=True)) == 6
    assert len(done(small, all=True)) == len(quick_parts) - 6


@pytest.mark.parametrize(("options", "gained"), [({}, ["longest"]), ({"only": "letters"}, [])])
def test_only_a_whole_build_gains_what_a_release_brings(quick_parts, tmp_path, options, gained):
    [new] = [part for part in quick_parts if part.name == "longest"]
    quick_parts.remove(new)
    build(path := tmp_path / "file.duckdb", **options)
    quick_parts.append(new)
    assert done(path) == gained


def test_needs_are_declared_earlier():
    names = [part.name for part in plan._parts()]
    assert all(set(part.needs) <= set(names[:at]) for at, part in enumerate(plan._parts()))


@pytest.mark.thorough
@pytest.mark.parametrize("format", [1, 2])
def test_an_upgrade_adds_nothing_to_a_file_that_never_had_the_default_build(format, tmp_path):
    path = unpacked_fixture(format, tmp_path)
    assert build(path) == []
    with KnowledgeBase(path) as kb:
        assert kb._snapshot().stored_format == 3


@pytest.mark.parametrize("options", [{"only": "leters"}, {"only": ""}, {"only": "letters", "all": True}])
def test_a_bad_choice_makes_no_file(options, tmp_path):
    with pytest.raises(InputError) as refusal:
        build(tmp_path / "file.duckdb", **options)
    assert (refusal.value.field, list(tmp_path.iterdir())) == ("only", [])


@pytest.mark.thorough
def test_small_files_verify_and_describe_themselves(cli, built, letters, small):
    for path, kind in ((letters, "game"), (small, "lexicon")):
        assert cli("verify", db=path).code == 0
        assert {row["kind"] for row in cli("info", "--format", "json", db=path).rows} <= {
            "file",
            kind,
            "source",
        }
    assert letters.stat().st_size < built.stat().st_size / 2


def test_a_macro_asks_about_the_only_game_or_lexicon_of_a_file(small):
    add_game("nine", "1-9", 3, path=small)
    add_wordle("mine", path=small)
    calls = {
        "blind_best('_,_,_', 5{})": "nine",
        "count_sets('2x5'{})": "seven",
        "opener_quality(['salad']{})": "seven",
        "solve_rows(['12324']{})": "seven",
        "wordle_answers('salad:ggggg'{})": "mine",
        "wordle_deal('seed'{})": "mine",
    }
    with KnowledgeBase(small) as kb:
        for call, name in calls.items():
            assert kb.sql("FROM " + call.format("")) == kb.sql("FROM " + call.format(f", '{name}'")) != []
    add_game("ten", "1-10", 3, path=small)
    with KnowledgeBase(small) as kb, pytest.raises(LetterbaseError, match="no game 'letters'"):
        kb.sql("FROM blind_best('_,_,_', 5)")

"""Each declared question gives the same rows, notes and errors through Python, its command and its route."""

import base64
import json
import re
from urllib.parse import urlencode

import pytest
from starlette.testclient import TestClient

from letterbase import builders
from letterbase.cli.commands import flag_of
from letterbase.cli.main import COMMANDS, GROUPS, Exit, commands_of
from letterbase.cli.terminal import as_flag
from letterbase.db.messages import Message
from letterbase.formats.writing import json_value
from letterbase.query import InputError, KnowledgeBase, LetterbaseError, NotBuiltError, SetFilter
from letterbase.query.declarations import Subject, all_questions
from letterbase.server.app import create_app
from letterbase.server.routes import Asked, all_routes
from letterbase.server.settings import Settings

QUESTIONS = {each.function.__name__: each for each in all_questions() if each.command or each.methods}
ROWS = "1 2 3 3 2 1\n3 2 1"
# For each question, by its function's name: arguments that it answers, then some with the field at fault.
ASKED = {
    "games": [{}],
    "game": [
        {},
        {"values": "1-6", "slots": 9, "repeats": "allow"},
        {"name": "twenty"},
        ({"values": "9-1", "slots": 2}, "values"),
    ],
    "best": [
        {"board": "___ux", "draw": "e"},
        {"board": ",".join("_" * 20), "draw": "7", "game": "twenty-repeats"},
        ({"board": "abcde", "draw": "f"}, "board"),
        ({"board": "___ux", "draw": "e", "skips_left": -1}, "skips_left"),
        ({"board": "___ux", "draw": "e", "skips_left": 1}, "skips_left"),
    ],
    "batch": [{"positions": [{"board": "___ux", "draw": "e"}]}, ({"positions": [["_", "e"]]}, "positions")],
    "rank": [
        {"board": "_a___", "draw": "m"},
        {"board": "_b_", "draw": "c", "values": "a-e", "slots": 3},
        ({"board": "__", "draw": "e"}, "board"),
        ({"board": "___ux", "draw": "7"}, "draw"),
        ({"board": "___ux", "draw": "e", "game": "chess"}, "game"),
    ],
    "odds": [
        {},
        {"game": "twenty-repeats"},
        {"values": "1-6", "slots": 3, "repeats": "allow", "skips": 1},
        ({"skips_left": "many"}, "skips_left"),
        ({"game": "letters", "values": "1-6", "slots": 3}, "game"),
        ({"skips": 1}, "values"),
        ({"values": "1-6"}, "slots"),
        ({"values": "1-1000", "slots": 20, "skips": 1}, "slots"),
    ],
    "sweep": [
        {"value_count": "2-4", "slots": "2,3", "repeats": "lose"},
        ({"value_count": "9-5", "slots": 2}, "value_count"),
    ],
    "openings": [{"game": "longest"}],
    "review": [{"moves": ["e:2", "t:5"]}, ({"moves": ["e:9"]}, "moves")],
    "deal": [{"seed": "2027-01-01"}],
    "compare": [{"openings": ["a-m,_,_,_,n-z"]}, ({"openings": ["a-z"]}, "openings")],
    "simulate": [{"games": 100, "seed": "2027-01-01"}, ({"games": 10**9}, "games")],
    "lexicons": [{}],
    "words": [
        {"has": ["e", "e"], "lacks": ["q", "z"], "length": 3, "max_size": 10},
        {"subanagram": "quiz?", "sort": "score"},
        ({"sort": "best"}, "sort"),
        ({"in_lexicon": "klingon"}, "in_lexicon"),
        ({"lexicon": "seven", "max_size": 35}, "max_size"),
    ],
    "count_words": [{"length": 5}, ({"length": -1}, "length"), ({"regex": "("}, "regex")],
    "check_words": [{"words": ["Fjord", "qzx"]}, ({"words": ["a"], "lexicon": "klingon"}, "lexicon")],
    "anagrams": [{"text": "Dormitory!", "max_words": 2}, ({"text": "R2"}, "text")],
    "count_anagrams": [
        {"text": "dormitory", "with_words": ["dirty"]},
        ({"text": "a", "with_words": ["b"]}, "with_words"),
    ],
    "count_sets": [
        {},
        {"name": "near", "with_words": ["lunch"]},
        {"lexicon": "seven", "without_letters": "x"},
        ({"name": "near", "shape": "5x5"}, "name"),
        ({"name": "near", "lexicon": "english"}, "name"),
        ({"shape": "five"}, "shape"),
    ],
    "sets": [{"name": "near"}, {"lexicon": "seven", "shape": "6x5"}, ({"with_words": ["qzx"]}, "with_words")],
    "best_sets": [
        {"lexicon": "seven", "shape": "2x5"},
        {"lexicon": "seven", "shape": "6x5"},
        ({"against": "klingon"}, "against"),
    ],
    "set_stats": [
        {"name": "near"},
        {"by": "unused"},
        {"lexicon": "seven", "shape": "6x5"},
        ({"by": "x"}, "by"),
    ],
    "searches": [{}],
    "shapes": [{}],
    "runs": [{}],
    "generations": [{"run": 1}, ({"run": 9}, "run")],
    "solve": [
        {"puzzle": ROWS, "kind": "rows", "givens": ["1=r"]},
        ({"puzzle": ROWS, "kind": "rows", "givens": ["9=r"]}, "givens"),
        ({"puzzle": ROWS, "kind": "rows", "language": "xx"}, "language"),
    ],
    "hint": [
        {"puzzle": ROWS, "kind": "rows"},
        {"puzzle": "1 1 1 1 1 2\n2 1", "kind": "rows"},
        {"puzzle": ROWS, "solution": "redder der"},
        ({"puzzle": ROWS, "solution": "redder red"}, "solution"),
    ],
    "make": [
        {"seed": "2027-01-01"},
        {"text": "Hello.", "seed": 1},
        {"grid": 7, "seed": 1},
        ({"rows": 0}, "rows"),
        ({"grid": 8}, "grid"),
    ],
    "sheet": [{"puzzles": [{"ciphertext": ROWS, "kind": "rows"}]}, ({"puzzles": [{}]}, "puzzles")],
    "read_file": [{"file": base64.b64encode(ROWS.encode()).decode()}, ({"file": ""}, "file")],
    "read_saved": [{"name": "slot-machine"}],
    "puzzles": [{}],
    "solutions": [{"name": "slot-machine"}, ({"name": "riddle"}, "name")],
    "rows": [{"name": "slot-machine"}],
    "wordle_games": [{}],
    "wordle_openers": [{}, ({"game": "chess"}, "game")],
    "next_guess": [
        {},
        {"history": ["crane:_yg__"]},
        {"history": ["crane:_____"], "steps": 0},
        ({"history": ["crane:_yg_"]}, "history"),
        ({"game": "chess"}, "game"),
    ],
    "wordle_answers": [
        {"history": ["crane:_y__g", "moist:_____"]},
        ({"history": ["qzxqz:_____"]}, "history"),
    ],
    "rank_guesses": [({"history": ["crane:ggggy"]}, "history"), ({"by": "luck"}, "by")],
    "review_guesses": [
        {"guesses": ["slate", "robin"], "answer": "robin"},
        ({"guesses": ["slate"], "answer": "rob"}, "answer"),
        ({"guesses": ["slate"]}, "guesses"),
    ],
    "wordle_clue": [{"guess": "speed", "answer": "erase"}, ({"guess": "qzxqz", "answer": "erase"}, "guess")],
    "deal_answer": [{"seed": "2027-01-01"}],
    "info": [{}],
    "schema": [{}],
    "columns": [{}],
    "sql": [{"query": "SELECT 7 AS count, 'a\u00a0b' AS text"}, ({"query": "SELECT nothing"}, None)],
    # It has no route, and test_verify.py runs its command.
    "verify": [],
    "saved_tables": [{}],
}
CASES = [(name, *(case if isinstance(case, tuple) else (case, ""))) for name in ASKED for case in ASKED[name]]


@pytest.fixture(scope="module")
def full(built, seven_words, tmp_path_factory):
    path = tmp_path_factory.mktemp("parity") / "full.duckdb"
    path.write_bytes(built.read_bytes())
    builders.add_lexicon(seven_words, "seven", path=path)
    builders.build_sets("seven", "2x5", min_letters=8, name="near", path=path)
    builders.evolve_sets("seven", "2x5", population=160, seed=1, path=path)
    with KnowledgeBase(path) as kb:
        yield kb


def by_python(kb, declared, given):
    try:
        table = declared.as_table(declared.checked(kb, **given), given)
        return [dict(zip(table.columns, json_value(row), strict=True)) for row in table.tuples()], table.notes
    except LetterbaseError as error:
        return error


def command_line(declared, given):
    switch = declared.choices.get("switch")
    words = declared.command.split() + [f"--{switch}"] * (switch is not None and switch not in given)
    for name, value in given.items():
        option = declared.options[name]
        for each in value if isinstance(value, list) else [value]:
            words += [each] if option.is_argument else [flag_of(option), each]
    return [*words, "--format", "json", "--limit", "0"]


def by_route(kb, route, given):
    """Asked directly, since a worker process would only make it slower."""
    named = {name: given[each.name] for name, each in route.options.items() if each.name in given}
    in_path = {name: str(named.pop(name)) for name in re.findall(r"{(\w+)}", route.path)}
    if route.method == "POST":
        asked = Asked(b"", json.dumps(named).encode(), {}, True)
    else:
        asked = Asked(urlencode(named, doseq=True).encode(), b"", in_path, True)
    reply = route.answer(kb, Settings(str(kb.path)), asked)
    return reply.status, json.loads(reply.body)


@pytest.mark.parametrize(("name", "given", "field"), CASES, ids=[case[0] for case in CASES])
def test_every_front_end_answers_alike(full, cli, name, given, field):
    declared = QUESTIONS[name]
    wanted = by_python(full, declared, given | ({"limit": 1000} if "limit" in declared.options else {}))
    assert getattr(wanted, "field", "") == field
    if declared.command:
        printed = cli(*command_line(declared, given), db=full.path)
        if field == "":
            assert printed.rows == wanted[0]
            assert printed.err.splitlines() == [Message(note).spelled(as_flag) for note in wanted[1]]
        else:
            is_bad_input = isinstance(wanted, InputError | NotBuiltError)
            assert printed.code == (Exit.BAD_INPUT if is_bad_input else Exit.FAILED)
            assert printed.err == f"Error: {wanted.message.spelled(as_flag)}\n"
    for route in (each for each in all_routes().values() if each.declared is declared):
        status, body = by_route(full, route, given)
        if field == "":
            assert (status, body["rows"], body["notes"]) == (
                200,
                wanted[0],
                list(map(route.spelled, wanted[1])),
            )
        else:
            assert (body["error"], body["code"]) == (route.spelled(wanted.message), wanted.code)
            assert getattr(route.options.get(body["field"]), "name", None) == field


def test_every_question_is_asked_here_and_is_a_method(kb):
    subjects = [each for each in map(kb.__getattribute__, dir(kb)) if isinstance(each, Subject)]
    methods = [member for owner in (kb, *subjects) for member in vars(type(owner)).values()]
    assert ASKED.keys() == QUESTIONS.keys()
    assert [each.function.__name__ for each in all_questions() if each.checked not in methods] == []


def test_the_program_offers_every_declared_command():
    offered = {name for first in COMMANDS | GROUPS for name in commands_of(first)}
    assert {each.command for each in all_questions()} - offered == {None}
    assert [
        name for name in COMMANDS if COMMANDS[name].summary[:-1] not in commands_of(name)[name][0].summary
    ] == []


def test_the_cases_have_notes_to_compare(full):
    noted = {
        name for name, given, field in CASES if field == "" and by_python(full, QUESTIONS[name], given)[1]
    }
    assert noted >= {"best", "rank", "odds", "count_sets", "sets", "best_sets", "set_stats", "hint"}


def test_a_function_of_builders_is_the_very_method(kb):
    assert builders.count_sets is type(kb.sets).count
    common = kb.sets.count(shape="2x5", min_zipf=5)
    assert (
        builders.count_sets(kb, "english", "2x5", narrow=SetFilter(min_zipf=5)) == common != kb.sets.count()
    )


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda kb: kb.words.count(lenght=5), "'lenght' is not one of the options"),
        (lambda kb: kb.words.count("english", 5), "no place for '5'"),
        (lambda kb: kb.words.search(has=7), "`has=` takes a text or several"),
        (lambda kb: kb.words.search(min_zipf=float("nan")), "`min_zipf=` takes a number"),
        (lambda kb: kb.sets.count(narrow="common"), "`narrow=` takes a mapping"),
        (
            lambda kb: kb.sets.count(narrow=SetFilter(min_length=0)),
            "`min_length=` takes a whole number from 1",
        ),
        (
            lambda kb: builders.add_game("r", 26, 3, path=kb.path),
            "`values=` takes a text or a list, not '26'",
        ),
    ],
)
def test_a_wrong_argument_from_python_is_bad_input(kb, call, message):
    with pytest.raises(InputError, match=message):
        call(kb)


@pytest.mark.parametrize("wrong", ["0", True, 0.5, [0]])
def test_a_posted_value_of_the_wrong_type_is_not_coerced(built, wrong):
    body = {"positions": [{"board": "___ux", "draw": "e"}], "skips_left": wrong}
    with TestClient(create_app(Settings(str(built))), "http://localhost") as client:
        answer = client.post("/api/blind/batch", json=body)
    assert (answer.status_code, answer.json()["field"]) == (422, "skips_left")


def test_a_column_is_not_hidden_by_a_method_of_tuples(kb):
    [row] = kb.sql("SELECT 7 AS count, 8 AS index, 9 AS keys")
    assert (row.count, row.index, dict(row)) == (7, 8, {"count": 7, "index": 8, "keys": 9})


def test_sql_on_standard_input_is_run_as_it_is(cli):
    text = "a\u00a0b\u200b\u00ad```"
    assert cli("sql", "-", "--format", "json", stdin=f"\ufeffSELECT '{text}' AS t\r\n").rows == [{"t": text}]


def test_an_open_file_that_has_changed_says_to_refresh(small):
    with KnowledgeBase(small) as kb:
        builders.add_game("nine", "1-9", 3, path=small)
        with pytest.raises(NotBuiltError, match=r"call `refresh\(\)`"):
            kb.blind.odds(game="nine")
        with pytest.raises(LetterbaseError, match=r"call `refresh\(\)`"):
            kb.sql("FROM mine.votes")
        assert kb.refresh() and kb.blind.odds(game="nine").wins
        with pytest.raises(NotBuiltError, match=r"says how\.$"):
            kb.blind.odds(game="ten")


def test_a_file_with_one_lexicon_and_one_game_needs_neither_named(small, cli):
    builders.add_game("nine", "1-9", 3, path=small)
    with KnowledgeBase(small) as kb:
        for _ in range(2):
            assert (kb.words.has("fjord"), kb.words.count(), kb.sets.count().sets) == (True, 7, 1)
            assert kb.blind.best("_,_,_", 5).best_slot == kb.blind.rank("_,_,_", 5)[0].slot == 2
            kb.preload()
        assert kb.ciphers.solve("1 2 3 2 4", kind="rows").solutions[0].plaintext == "salad"
        assert by_route(kb, all_routes()["count_words"], {})[1]["rows"] == [{"words": 7}]
    assert cli("blind", "odds", "--format", "json", db=small).rows[0]["board"] == "_,_,_"
    builders.add_game("ten", "1-10", 3, path=small)
    assert "no game 'letters'. It has 'nine', 'ten', so name one." in cli("blind", "odds", db=small).err

"""Hinting, making and reading puzzles over HTTP."""

import base64
import json

import pytest
from support import SLOT_MACHINE, serving, zipped

from letterbase.builders import solve_cipher

CRYPTOGRAM = "Ozwa Vpota uwao ozwtm uopkwaou ahoztaf."


@pytest.fixture(scope="module")
def server(built):
    with serving(built) as client:
        yield client


@pytest.mark.parametrize(
    ("command", "body", "flags"),
    [
        ("hint", {"text": SLOT_MACHINE}, []),
        (
            "hint",
            {"text": CRYPTOGRAM, "givens": {"v": "p"}, "no_self": True},
            ["--given", "v=p", "--no-self"],
        ),
        ("hint", {"text": "1 2 3 3 2 1", "givens": ["1=r"], "kind": "rows"}, ["--given", "1=r"]),
        ("make", {"seed": 1}, ["--seed", 1]),
        (
            "make",
            {"rows": 6, "length": 6, "min_zipf": 4, "seed": 2},
            ["--rows", "6", "--length", "6", "--min-zipf", "4", "--seed", "2"],
        ),
        ("make", {"text": "Meet me at noon.", "seed": 3}, ["--seed", 3]),
    ],
)
def test_rows_equal_the_clis(server, cli, command, body, flags):
    arguments = ["cipher", command, *flags, *(["--text", body["text"]] if "text" in body else []), "--format"]
    assert server.post(f"/api/cipher/{command}", json=body).json()["rows"] == cli(*arguments, "json").rows
    assert server.post(f"/api/cipher/{command}?format=csv", json=body).text == cli(*arguments, "csv").out


def test_a_hint_says_how_it_read_the_puzzle(server):
    answer = server.post("/api/cipher/hint", json={"text": f"My puzzle\n\n{SLOT_MACHINE}"}).json()
    assert answer["kind"] == "rows"
    assert answer["notes"] == [
        "Left out the heading 'my puzzle'.",
        "The plaintext is only the best guess, so these givens may be false. "
        "If you know the solution, give it with `solution`.",
        "Read as rows: 10 words, 13 symbols. If that is wrong, use `kind`.",
    ]
    assert answer["rows"][0]["givens"] == {"dollar": "p"}


@pytest.mark.parametrize(
    ("command", "body", "status", "cause"),
    [
        ("hint", {}, 422, "text"),
        ("hint", {"text": "1 2", "strict": True}, 422, "'strict' is not one of the options"),
        ("hint", {"text": "1 2", "kind": "riddle"}, 422, "kind"),
        ("hint", {"text": "1 2", "givens": {"3": "a"}}, 400, "no symbol"),
        ("make", {"rows": 101}, 422, "from 1 up to the limit of 100"),
        ("make", {"length": 10**30}, 422, "from 1 up to the limit of 100"),
        ("make", {"min_zipf": 9}, 400, "Lower `min_zipf`"),
        ("make", {"seed": 0.5}, 422, "seed"),
        ("make", {"lexicon": "nope"}, 404, "nope"),
        ("make", {"text": "a " * 5001}, 400, "limit is 2,000"),
        ("make", {"text": "a " * 250_001}, 422, "500,000"),
        ("make", {"text": "Привет"}, 400, "not in the alphabet"),
    ],
)
def test_an_error_has_a_status_and_a_cause(server, command, body, status, cause):
    answer = server.post(f"/api/cipher/{command}", json=body)
    assert (answer.status_code, cause in answer.json()["error"]) == (status, True), answer.text


def test_a_solve_takes_a_crib_and_a_language_but_no_model(server):
    body = {"text": "ipmb nvoep", "crib": "hola", "language": "es"}
    best = server.post("/api/cipher/solve", json=body).json()["rows"][0]
    assert (best["plaintext"], best["alphabet"], best["guessed"]) == ("hola mundo", "caesar", [])
    assert server.post("/api/cipher/solve", json=body | {"model": "gpt2"}).status_code == 422


def test_a_text_without_spaces_fits_a_worker(server):
    body = {"text": "uifsfjtopqmbdfmjlfipnfboeopujnfmjlfuifqsftfou"}
    answer = server.post("/api/cipher/solve", json=body).json()
    assert (answer["kind"], answer["rows"][0]["plaintext"][:22]) == ("unspaced", "there is no place like")


@pytest.mark.parametrize(
    "content",
    [
        SLOT_MACHINE.encode("utf-16"),
        zipped(**{"grid.csv": "1,2,3,4\n5,,,6\n7,,,5\n6,8,9,10\n"}),
        json.dumps([["red star", "b", "c", "c"], ["c", "b", "red star"]]).encode(),
        f"{CRYPTOGRAM}\r\nClue: V = P\r\n".encode(),
    ],
    ids=["wide", "zipped", "spaces in a symbol", "a clue"],
)
def test_a_file_that_is_read_solves_as_it_does_on_the_command_line(server, cli, tmp_path, content):
    (path := tmp_path / "puzzle").write_bytes(content)
    [body] = server.post("/api/cipher/read", json={"file": base64.b64encode(content).decode()}).json()["rows"]
    solved = server.post("/api/cipher/solve", json=body | {"limit": 5}).json()["rows"]
    assert solved == cli("cipher", "solve", path, "--limit", 5, "--format", "json").rows != []


def test_a_clue_moves_to_the_givens_also_below_a_title(kb):
    posed = kb.ciphers.read_file(f"Monday's puzzle\n{CRYPTOGRAM}\nClue: V = P".encode())
    assert (posed.text.strip(), posed.givens) == (f"Monday's puzzle\n{CRYPTOGRAM}", {"v": "P"})


def test_a_saved_puzzle_is_read_with_all_that_solved_it(copy, cli):
    options = ["--given", "o=e", "--crib", "mancha", "--language", "es"]
    text = "Ob ub fuvar jo fa Xabcha, jo cuye bexkro be quiore acerjarxo."
    assert cli("cipher", "solve", "--text", text, *options, "--save", "mine", db=copy).code == 0
    with serving(copy) as client:
        [body] = client.get("/api/cipher/read?puzzle=mine").json()["rows"]
        assert (body["givens"], body["crib"], body["language"]) == ({"o": "e"}, ["mancha"], "es")
        [again] = client.post("/api/cipher/solve", json=body | {"limit": 1, "offset": 1}).json()["rows"]
        assert again["plaintext"] == client.get("/api/cipher/show?puzzle=mine").json()["rows"][1]["plaintext"]


def test_the_score_of_a_keyed_alphabet_is_a_number(server, kb):
    key = str.maketrans("abcdefghijklmnopqrstuvwxyz", "vwxyzplanetbcdfghijkmoqrsu")
    text = "the quick brown fox jumps over the lazy dog and runs into the forest.".translate(key)
    best = server.post("/api/cipher/solve", json={"text": text}).json()["rows"][0]
    assert (best["keyword"], type(best["score"])) == ("planet", float)
    assert type(solve_cipher(kb, text).solutions[0].score) is float

"""Hinting and making over HTTP."""

import pytest
from support import SLOT_MACHINE, serving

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
    assert (answer["kind"], answer["notes"]) == ("rows", ["Left out the heading 'my puzzle'."])
    assert answer["rows"][0]["givens"] == {"dollar": "p"}


@pytest.mark.parametrize(
    ("command", "body", "status", "cause"),
    [
        ("hint", {}, 422, "text"),
        ("hint", {"text": "1 2", "strict": True}, 422, "'strict' is not one of the parameters"),
        ("hint", {"text": "1 2", "kind": "riddle"}, 422, "kind"),
        ("hint", {"text": "1 2", "givens": {"3": "a"}}, 400, "no symbol"),
        ("make", {"rows": 101}, 400, "1 to 100 rows"),
        ("make", {"length": 10**30}, 400, "1 to 100 letters"),
        ("make", {"min_zipf": 9}, 400, "Lower `min_zipf`"),
        ("make", {"seed": -1}, 422, "seed"),
        ("make", {"lexicon": "nope"}, 404, "nope"),
        ("make", {"text": "a " * 5001}, 422, "10000"),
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

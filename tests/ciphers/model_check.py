"""Rescoring with a real model, which this downloads. Only `make test-model` runs it."""

import json

import pytest
from support import REFERENCE, needs_reference, serving, wait_until

from letterbase.builders import encipher, solve_cipher
from letterbase.builders.ciphers.rescoring import load_model

MODEL = "distilbert/distilgpt2"
TEXT = "The small bird spread its wings and flew over the old red barn at the end of the road."


@pytest.fixture(scope="module")
def puzzle(kb):
    return encipher(kb, TEXT, seed=1).ciphertext


def test_reading_a_shared_start_once_changes_no_difference():
    model, texts = load_model(MODEL), ["He was sent to jail.", "He was sent to fail at it."]
    together, apart = model.scores(texts), model.scores([*texts, "Nothing is shared."])
    assert together[0] - together[1] == pytest.approx(apart[0] - apart[1], abs=1e-3)
    assert together[0] > together[1]


@needs_reference
def test_the_model_mends_half_of_the_near_misses(kb):
    lines = (REFERENCE / "ciphers/cryptograms-keyed.jsonl").read_text(encoding="utf-8").splitlines()
    near = mended = 0
    for each in map(json.loads, lines[::2]):
        answers = [row.plaintext for row in solve_cipher(kb, each["cipher"]).solutions]
        if each["plain"] in answers[1:5]:
            near += 1
            mended += solve_cipher(kb, each["cipher"], model=MODEL).solutions[0].plaintext == each["plain"]
    assert 2 * mended >= near > 0


def test_a_model_loads_from_a_folder(cli, puzzle, tmp_path):
    from transformers import AutoModelForCausalLM, AutoTokenizer

    for kind in (AutoModelForCausalLM, AutoTokenizer):
        kind.from_pretrained(MODEL).save_pretrained(tmp_path)
    solve = ["cipher", "solve", "--text", puzzle, "--format", "json"]
    named = cli(*solve, "--model", MODEL).rows
    assert cli(*solve, "--model", tmp_path).rows == named != cli(*solve).rows
    assert named[0]["plaintext"] == TEXT


def test_a_folder_without_a_model_is_named(cli, puzzle, tmp_path):
    for command in (["cipher", "solve", "--text", puzzle], ["serve", "--port", 0]):
        answer = cli(*command, "--model", tmp_path)
        assert (answer.code, "could not be loaded" in answer.err) == (2, True)


def test_the_server_uses_the_model_that_it_was_started_with(kb, built, puzzle):
    expected = solve_cipher(kb, puzzle, model=MODEL).solutions
    with serving(built, "--model", MODEL) as server:
        wait_until(lambda: server.post("/api/cipher/solve", json={"text": puzzle}).is_success)
        rows = server.post("/api/cipher/solve", json={"text": puzzle}).json()["rows"]
    assert [row["score"] for row in rows] == pytest.approx([row.score for row in expected], abs=0.01)

"""Rescoring with a real model, which this downloads. Only `make test-model` runs it."""

import json
import math

import pytest
from support import REFERENCE, needs_reference, serving, wait_until

from letterbase.builders import encipher, solve_cipher
from letterbase.db.errors import InputError
from letterbase.query.ciphers.rescoring import CausalModel, load_model

MODEL = "distilbert/distilgpt2"
TEXT = "The small bird spread its wings and flew over the old red barn at the end of the road."


@pytest.fixture(scope="module")
def puzzle(kb):
    return encipher(kb, TEXT, seed=1).ciphertext


def tiny_model(folder, kind, *, tokenizer=True, head="AutoModelForCausalLM", **settings):
    """Save a model with random weights, and the tokenizer of `MODEL`."""
    import torch
    import transformers

    torch.manual_seed(0)
    sizes = {"vocab_size": 50257, "hidden_size": 16, "intermediate_size": 32, "num_hidden_layers": 2}
    heads = {"num_attention_heads": 2, "num_key_value_heads": 2}
    config = transformers.AutoConfig.for_model(kind, **sizes | heads | settings)
    getattr(transformers, head).from_config(config).save_pretrained(folder)
    if tokenizer:
        transformers.AutoTokenizer.from_pretrained(MODEL).save_pretrained(folder)
    return str(folder)


def test_the_likelier_text_scores_more():
    likely, unlikely = load_model(MODEL).scores(["He was sent to jail.", "He was sent to kail."])
    assert 0 > likely > unlikely


@pytest.mark.parametrize(
    ("kind", "settings"),
    [("llama", {}), ("mamba", {}), ("lfm2", {"layer_types": ["conv", "full_attention"]})],
)
def test_any_causal_model_scores_as_its_own_loss_does(kb, puzzle, tmp_path, kind, settings):
    from transformers import AutoModelForCausalLM, AutoTokenizer

    folder, texts = (
        tiny_model(tmp_path, kind, **settings),
        ["He was sent to jail.", "He was sent to fail at it."],
    )
    model, tokenizer = AutoModelForCausalLM.from_pretrained(folder), AutoTokenizer.from_pretrained(folder)
    for text, score in zip(texts, load_model(folder).scores(texts), strict=True):
        tokens = tokenizer.encode(tokenizer.bos_token + text, return_tensors="pt")
        loss = model(tokens, labels=tokens).loss.item()
        assert score == pytest.approx(-loss * (tokens.shape[1] - 1) / math.log(10), abs=1e-3)
    assert solve_cipher(kb, puzzle, model=folder).solutions != solve_cipher(kb, puzzle).solutions


@pytest.mark.parametrize(
    ("kind", "settings", "cause"),
    [
        ("bert", {}, "reads ahead"),
        ("gpt2", {"tokenizer": False}, "tokenizer"),
        ("llama", {"vocab_size": 100}, "tokens that the model lacks"),
        ("llama", {"head": "AutoModel"}, "lacks weights"),
    ],
)
def test_a_model_that_cannot_score_is_refused_as_it_loads(cli, puzzle, tmp_path, kind, settings, cause):
    folder = tiny_model(tmp_path, kind, **settings)
    with pytest.raises(InputError, match=cause):
        CausalModel(folder)
    for command in (["cipher", "solve", "--text", puzzle], ["serve", "--port", 0]):
        answer = cli(*command, "--model", folder)
        assert (answer.code, cause in answer.err) == (2, True)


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

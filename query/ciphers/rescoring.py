"""Telling close rivals apart with a causal language model. Only this module needs the `model` extra."""

import math
import re
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from threading import Lock
from typing import Any

from letterbase.db.errors import InputError, MissingExtraError
from letterbase.db.text import printable, quoted
from letterbase.query.ciphers.rows import Solution
from letterbase.query.ciphers.word_sources import Weights

_MOST_RIVALS = 8
# Of a long text, the model reads this many characters, from a little before the rivals first differ.
_WINDOW, _LEAD = 400, 150
# A model is tried on these as it loads. They start alike and end differently.
_TRIAL_TEXTS = ("It was the best of times.", "It was the worst day in a year of wars.")
_ROUNDING = 1e-4


class CausalModel:
    """A model of Hugging Face, by its name or its folder. No code that comes with it is run."""

    def __init__(self, name: str) -> None:
        try:
            import torch  # noqa: F401 (transformers imports without it, and fails later)
            import transformers
        except ImportError as error:
            raise MissingExtraError("A language model", "model") from error
        transformers.logging.set_verbosity_error()
        transformers.logging.disable_progress_bar()
        self._lock = Lock()
        try:
            self._model, loading = transformers.AutoModelForCausalLM.from_pretrained(
                name, trust_remote_code=False, output_loading_info=True
            )
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
            # Half precision, in which many models are stored, is slow on a CPU.
            self._model.float()
            self._check(loading["missing_keys"])
        # The hub, the weights' readers and each kind of model all raise errors of their own.
        except Exception as error:
            cause = printable(str(error).strip().partition("\n")[0])
            raise InputError(
                f"{quoted(name)} could not be loaded as a causal language model: {cause}", field="model"
            ) from error

    def scores(self, texts: list[str]) -> list[float]:
        """The log10 probability of each text. Each is read whole: caches differ with the kind of model."""
        with self._lock:
            return [self._score(self._tokens(text)) for text in texts]

    def _score(self, tokens: list[int]) -> float:
        chances = self._predictions(tokens[:-1])
        return float(chances[range(len(chances)), tokens[1:]].sum()) / math.log(10)

    def _tokens(self, text: str) -> list[int]:
        """The text's tokens, after one that starts a text."""
        first = self._tokenizer.bos_token_id
        start = self._tokenizer.encode("\n", add_special_tokens=False) if first is None else [first]
        return [*start, *self._tokenizer.encode(text, add_special_tokens=False)]

    def _predictions(self, tokens: list[int]) -> Any:
        """A row for each token, with the natural log of each next token's chance."""
        import torch

        with torch.inference_mode():
            return self._model(torch.tensor([tokens]), use_cache=False).logits[0].log_softmax(1)

    def _check(self, missing_weights: Collection[str]) -> None:
        """Refuse what transformers loads without complaint, but whose scores would mean nothing."""
        one, other = map(self._tokens, _TRIAL_TEXTS)
        shared = _shared_start([one, other])
        if shared == min(len(one), len(other)):
            raise ValueError("It has no tokenizer that can spell a text.")
        if self._tokenizer.vocab_size > self._model.get_input_embeddings().num_embeddings:
            raise ValueError("Its tokenizer has tokens that the model lacks.")
        if missing_weights:
            raise ValueError(f"It lacks weights that predict the next word, such as {min(missing_weights)}.")
        length = min(len(one), len(other))
        change = self._predictions(one[:length])[:shared] - self._predictions(other[:length])[:shared]
        if not change.abs().max() < _ROUNDING:
            raise ValueError("It reads ahead, as a masked model such as BERT does.")


@lru_cache(maxsize=1)
def load_model(name: str) -> CausalModel:
    return CausalModel(name)


def rescored(
    solutions: list[Solution], text_scores: list[float], name: str, weights: Weights
) -> list[Solution]:
    """The solutions, which come best first, with the model's view mixed into the close rivals' scores."""
    least = solutions[0].score - weights.model_margin
    close = [each for each in solutions[:_MOST_RIVALS] if each.score >= least]
    texts = [" ".join(each.plaintext.split()) for each in close]
    start = max(0, _shared_start(texts) - _LEAD) if len(texts[0]) > _WINDOW else 0
    texts = [sentence_case(text)[start : start + _WINDOW] for text in texts]
    if len(set(texts)) < 2:
        return solutions
    views = [view - own for view, own in zip(load_model(name).scores(texts), text_scores, strict=False)]
    return [
        replace(each, score=each.score + weights.model_trust * (view - views[0]))
        for each, view in zip(close, views, strict=True)
    ] + solutions[len(close) :]


def _shared_start(rows: Sequence[Sequence[object]]) -> int:
    return len(list(takewhile(lambda column: len(set(column)) == 1, zip(*rows, strict=False))))


def sentence_case(text: str) -> str:
    """A text in one case as it would be printed, since that is what a model has read.

    >>> sentence_case("NO, I WON'T. ASK HIM")
    "No, I won't. Ask him."
    """
    if text.isupper() or text.islower():
        text = re.sub(r"(?:^|[.!?] )\W*\w|\bi\b", lambda start: start[0].upper(), text.lower())
    return f"{text}." if text[-1].isalnum() else text

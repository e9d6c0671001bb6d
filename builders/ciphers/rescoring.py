"""Telling close rivals apart with a causal language model. Only this module needs the `model` extra."""

import inspect
import math
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import takewhile
from threading import Lock
from typing import Any

from letterbase.builders.ciphers.weights import Weights
from letterbase.db.errors import InputError, MissingExtraError
from letterbase.db.text import printable, quoted
from letterbase.query.ciphers import Solution

_MOST_RIVALS = 8
# Of a long text, the model reads this many characters, from a little before the rivals first differ.
_WINDOW, _LEAD = 400, 150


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
        try:
            self._model = transformers.AutoModelForCausalLM.from_pretrained(name, trust_remote_code=False)
            self._tokenizer = transformers.AutoTokenizer.from_pretrained(name, trust_remote_code=False)
        # The hub, the weights' readers and each kind of model all raise errors of their own.
        except Exception as error:
            cause = printable(str(error).strip().partition("\n")[0])
            raise InputError(
                f"{quoted(name)} could not be loaded as a causal language model: {cause}"
            ) from error
        # Half precision, in which many models are stored, is slow on a CPU.
        self._model.float()
        self._lock = Lock()

    def scores(self, texts: list[str]) -> list[float]:
        """The log10 probability of each text, but for the start that they all share."""
        import torch

        with self._lock, torch.inference_mode():
            first = self._tokenizer.bos_token_id
            start = self._tokenizer.encode("\n", add_special_tokens=False) if first is None else [first]
            rows = [start + row for row in self._tokenizer(texts, add_special_tokens=False)["input_ids"]]
            shared = max(_shared_start(rows), 1) - 1
            longest = max(map(len, rows))
            tokens = torch.tensor([row + start[:1] * (longest - len(row)) for row in rows])
            logits = self._logits_after(tokens[:, :-1], shared)
            chances = logits.gather(2, tokens[:, shared + 1 :, None])[..., 0] - logits.logsumexp(2)
            return [
                float(each[: len(row) - shared - 1].sum()) / math.log(10)
                for each, row in zip(chances, rows, strict=True)
            ]

    def _logits_after(self, tokens: Any, shared: int) -> Any:
        """The first `shared` tokens are the same in each row, and are read once if the model allows it."""
        start = self._model.base_model(tokens[:1, :shared], use_cache=True) if shared else {}
        cache = next((each for each in start.values() if hasattr(each, "batch_repeat_interleave")), None)
        # Its keyword differs between the releases of transformers.
        keywords = {"cache", "past_key_values"} & inspect.signature(self._model.forward).parameters.keys()
        if cache is None or not keywords:
            return self._model(tokens).logits[:, shared:]
        cache.batch_repeat_interleave(len(tokens))
        return self._model(tokens[:, shared:], **{min(keywords): cache}).logits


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
    return text + "." * text[-1].isalnum()

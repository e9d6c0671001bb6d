"""Keys that follow a rule, and how much that speaks for them.

There are 25 Caesar keys, and billions of ways to give seven symbols their letters. So a Caesar key that
reads well is very unlikely to be chance. Its evidence is log10 of that ratio, and other rules weigh alike.
"""

import math
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from itertools import chain
from string import ascii_lowercase

import numpy as np

from letterbase.query.ciphers.problem import CipherProblem
from letterbase.query.ciphers.rows import Solution
from letterbase.solvers.arrays import Array
from letterbase.solvers.ciphers.keywords import Structured, laid_out, tails

# log10 of how often a setter picks each family of keys, beside a key with no rule.
_SHARES = {"caesar": -0.5, "atbash": -1.5, "affine": -1.5}
_MOST_MISSES = 6
# With fewer symbols, some keyword gives any key.
_FEWEST_SYMBOLS = 10
# The evidence of an ordered run that is worth looking for a phrase.
_PROMISING = 1.5


class Rules:
    """The rules that a puzzle's key may follow. None apply unless its symbols are letters."""

    def __init__(self, problem: CipherProblem) -> None:
        self._problem, alphabet, symbols = problem, problem.alphabet, problem.puzzle.symbols
        self._apply = set(symbols) <= set(alphabet)
        self._symbols = np.array(list(map(alphabet.find, symbols)))
        self._all_keys = math.log10(math.perm(len(alphabet), len(symbols)))
        self._known: dict[bytes, Structured] = {}

    def propose(self, rivals: list[Array]) -> Array:
        """The Caesar, Atbash and affine keys, and the keyed alphabets that are near one of `rivals`."""
        if self._apply:
            for each in chain(self._affine(), self._keyed(rivals)):
                known = self._known.setdefault(each.letters.tobytes(), each)
                if each.chance > known.chance:
                    self._known[each.letters.tobytes()] = each
        keys = [each.letters for each in self._known.values()]
        return np.array(keys, dtype=np.uint8).reshape(-1, len(self._symbols))

    def proposed_gain(self, key: Array) -> float:
        return self._gain(self._known[key.tobytes()])

    def applied_to(self, solution: Solution) -> Solution:
        """With what its key gains by its likeliest rule, and that rule's name unless it may be a fluke."""
        key = self._problem.letters(solution.key)
        known = self._known.get(key.tobytes(), Structured(key, -self._all_keys, None))
        best = max([known, *self._without_a_keyword(key)], key=lambda rule: rule.chance)
        solution = replace(solution, score=solution.score + self._gain(best))
        if best.chance + self._all_keys < self._problem.language.weights.rule_to_report:
            return solution
        # The order of the letters after a keyword may say more than a rare keyword does, and agrees with it.
        named = known if known.alphabet == best.alphabet else best
        return replace(solution, alphabet=named.alphabet, keyword=named.keyword)

    def _gain(self, rule: Structured) -> float:
        weights, evidence = self._problem.language.weights, max(0.0, rule.chance + self._all_keys)
        return evidence - (1 - weights.rule_beyond) * max(0.0, evidence - weights.rule_trusted)

    def _affine(self) -> Iterator[Structured]:
        alphabet, symbols = self._problem.alphabet, self._problem.puzzle.symbols
        # A text in Spanish, say, may have been shifted through a to z alone.
        for ring in dict.fromkeys([alphabet, ascii_lowercase]):
            if set(symbols) <= set(ring) <= set(alphabet):
                size, places = len(ring), np.array(list(map(ring.index, symbols)))
                letters = np.array(list(map(alphabet.index, ring)), dtype=np.uint8)
                rules = [
                    (times, shift)
                    for times in range(size)
                    if math.gcd(times, size) == 1
                    for shift in range(size)
                ]
                names = [_affine_name(times, shift, size) for times, shift in rules]
                counts = Counter(names)
                for (times, shift), name in zip(rules, names, strict=True):
                    chance = _SHARES[name] - math.log10(counts[name])
                    is_plain = (times, shift) == (1, 0)
                    yield Structured(
                        letters[(times * places + shift) % size], chance, None if is_plain else name
                    )

    def _keyed(self, rivals: list[Array]) -> Iterator[Structured]:
        if len(self._symbols) < _FEWEST_SYMBOLS:
            return
        uses = Counter(chain(*self._problem.puzzle.rows))
        surest = np.argsort([-uses[symbol] for symbol in self._problem.puzzle.symbols], kind="stable")
        keywords, back = self._problem.language.keywords, np.argsort(surest)
        words = [
            each._replace(letters=each.letters[back])
            for key in rivals[:1]
            for each in keywords.near(self._symbols[surest], key[surest], min(_MOST_MISSES, len(key) // 3))
        ]
        yield from words
        explained = {each.letters.tobytes() for each in words}
        for key in rivals:
            if key.tobytes() in explained or key.tobytes() in self._known:
                return
            for rule in self._without_a_keyword(key):
                scheme = rule.alphabet if rule.chance + self._all_keys > _PROMISING else None
                if scheme and (phrase := keywords.phrase(self._symbols, key, scheme)):
                    yield phrase
                    return

    def _without_a_keyword(self, key: Array) -> Iterator[Structured]:
        """K1 and K2 show even so: after the keyword, the letters are in order."""
        if self._apply and len(key) >= _FEWEST_SYMBOLS:
            for scheme in ("k1", "k2"):
                _, length = tails(*laid_out(self._symbols, key, scheme), len(self._problem.alphabet))[0]
                # One in `length!` of the orders would do, in any of some 200 tries.
                yield Structured(key, math.log10(math.factorial(length) / 200) - self._all_keys, scheme)


def _affine_name(times: int, shift: int, size: int) -> str:
    return "caesar" if times == 1 else "atbash" if times == shift == size - 1 else "affine"

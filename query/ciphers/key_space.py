"""A puzzle as the solvers see it, with symbols and letters as numbers; and their keys as solutions."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from itertools import chain, compress, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
import regex

from letterbase.db.errors import InputError, LimitError, blaming
from letterbase.db.messages import option
from letterbase.db.text import examples, quoted
from letterbase.formats.ciphers.prose import in_words
from letterbase.formats.ciphers.puzzle import Puzzle
from letterbase.formats.ciphers.tables import split_symbols, symbol_identity
from letterbase.query.ciphers.language_model import LanguageModel
from letterbase.query.ciphers.rescoring import load_model
from letterbase.query.ciphers.rows import CipherRow, Solution
from letterbase.query.lexicons.rows import Lexicon
from letterbase.solvers.arrays import Array
from letterbase.solvers.ciphers.exact_keys import Steps, all_keys, pruned
from letterbase.solvers.ciphers.keys import UNSET, Keys, Row, Tier
from letterbase.solvers.ciphers.likely_keys import likely_keys, row_scores

BEST_FEW = 20
MAX_SOLUTIONS = 10_000
MAX_STEPS = 60_000_000


Givens = Mapping[str, str] | Iterable[str] | str


Cribs = Iterable[str] | str

MAX_CRIBS = 20
MAX_PLACINGS = 10_000
_MOST_TRIES = 20 * MAX_PLACINGS


class Found(NamedTuple):
    """What a search gives: solutions, best first, and what a reader of them should know."""

    solutions: list[Solution]
    notes: list[str]
    exhaustive: bool = False
    is_poor: bool = False


class KeySpace:
    """The keys that one puzzle may have in one language.

    `start` has the givens, as a key for each placing of the cribs, and `allowed[symbol, letter]` says which
    pairs a key may have. `model` names one that rescores close rivals.
    """

    def __init__(
        self,
        puzzle: Puzzle,
        language: LanguageModel,
        givens: Givens = (),
        no_self: bool = False,
        crib: Cribs = (),
        model: str | None = None,
    ) -> None:
        self.puzzle, self.language, self.no_self = puzzle, language, no_self
        self.alphabet = language.lexicon.alphabet
        # The worst tier whose words count as known.
        self.known = Tier.VOCABULARY if puzzle.is_prose else Tier.LEXICON
        with blaming("puzzle"):
            self._check_symbol_count()
        if model is not None:
            # A saved puzzle may be solved again from another working directory.
            model = str(Path(model).resolve()) if os.path.isdir(model) else model  # noqa: PTH112 (never raises)
            # Now, so that a wrong name is an error whether or not this puzzle has close rivals.
            load_model(model)
        # Only prose is rescored.
        self.model = model if puzzle.is_prose else None
        with blaming("givens"):
            self.givens = read_givens(givens, puzzle, language.lexicon, no_self)
        with blaming("crib"):
            self.cribs = read_cribs(crib, language.lexicon)
            placings = placed(self.cribs, puzzle, self.givens, no_self)
        self.start = Keys.of(np.array(list(map(self.letters, placings))))
        symbols, letters = (np.array(list(each), dtype=object) for each in (puzzle.symbols, self.alphabet))
        self._is_self = symbols[:, None] == letters
        self.allowed = ~(self._is_self & no_self)
        # What the search found, by whether it was strict.
        self.found: dict[bool, Found] = {}
        self._copies = Counter(puzzle.rows)
        self._rows: dict[tuple[Tier, float], list[Row]] = {}
        places = {row: place for place, row in enumerate(self._copies)}
        self._places = [places[row] for row in puzzle.rows]

    @cached_property
    def given(self) -> Keys:
        """The one key of the givens alone."""
        return Keys.of(self.letters(self.givens)[None])

    def in_words(self, solutions: list[Solution]) -> "KeySpace":
        """The same, with a row for each word of the best solution."""
        if self.puzzle.kind != "unspaced" or not solutions:
            return self
        return self.given_too({}, in_words(self.puzzle, solutions[0].key, solutions[0].plaintext))

    def given_too(self, givens: dict[str, str], puzzle: Puzzle | None = None) -> "KeySpace":
        """The same with more givens, and perhaps with the puzzle's symbols in other rows."""
        return KeySpace(puzzle or self.puzzle, self.language, self.givens | givens, self.no_self, self.cribs)

    def admitted(self, letters: Array) -> Keys:
        """Those of some complete keys that agree with all that is known."""
        letters = letters[self.allowed[np.arange(letters.shape[1]), letters].all(axis=1)]
        agrees = np.zeros(len(letters), dtype=bool)
        for start in self.start.letters:
            agrees |= ((letters == start) | (start == UNSET)).all(axis=1)
        return Keys.of(letters[agrees])

    def rows(self, worst: Tier | None = None, extra_price: float = 0.0) -> list[Row]:
        """Each different row once, with its candidates down to the tier `worst`: by default, the known words.

        Those outside the lexicon pay `extra_price`.
        """
        wanted = self.known if worst is None else worst, extra_price
        if wanted not in self._rows:
            self._rows[wanted] = self._load_rows(*wanted)
        return self._rows[wanted]

    def all_keys(self, most: int, steps: int = MAX_STEPS) -> tuple[Keys, int | None]:
        """The best keys that make every row a known word, and their number if the search could finish."""
        return all_keys(self.rows(), self.start, most, Steps(steps))

    @cached_property
    def fitting_keys(self) -> tuple[Keys, int | None]:
        """`all_keys` at its full limits, which a hint shares with the search for its solution."""
        return self.all_keys(MAX_SOLUTIONS)

    def likely_keys(
        self, rows: list[Row], width: int, *, strict: bool = False, extra_price: float = 0.0
    ) -> Keys:
        """The keys of a beam search. An unknown word pays `extra_price` too, or is forbidden if `strict`."""
        unknown = self.language.unknown_words(extra_price)
        return likely_keys(rows, self.start, self.allowed, unknown, width, strict=strict)

    def judged(self, keys: Keys, rows: list[Row], extra_price: float = 0.0) -> tuple[Keys, Array]:
        """The keys with the scores of the words that they spell, and `tiers[key, word]` of those words."""
        unknown = self.language.unknown_words(extra_price)
        scores, tiers = map(np.array, zip(*(row_scores(keys, row, unknown) for row in rows), strict=True))
        return replace(keys, scores=scores[self._places].T.sum(axis=1)), tiers[self._places].T

    def has_letter_as_itself(self, keys: Keys) -> Array:
        found: Array = self._is_self[np.arange(len(self._is_self)), keys.letters].any(axis=1)
        return found

    def letters(self, key: dict[str, str]) -> Array:
        """A key, which may be partial, as the solvers hold it."""
        places = [self.alphabet.index(key[each]) if each in key else UNSET for each in self.puzzle.symbols]
        return np.array(places, dtype=np.uint8)

    def key(self, letters: Array) -> dict[str, str]:
        return dict(zip(self.puzzle.symbols, map(self.alphabet.__getitem__, letters.tolist()), strict=True))

    def solutions(
        self, keys: Keys, is_unknown: Array | None = None, exhaustive: bool = False
    ) -> list[Solution]:
        """The keys, ranked. `is_unknown[key, word]` marks the words to report."""
        found = []
        for place, letters in enumerate(keys.letters):
            key = self.key(letters)
            unknown = () if is_unknown is None else compress(self.puzzle.words(key), is_unknown[place])
            plaintext, grid = self.puzzle.plaintext(key), self.puzzle.filled_grid(key)
            score = float(keys.scores[place])
            found.append(Solution(0, plaintext, key, exhaustive, score, list(dict.fromkeys(unknown)), grid))
        return in_order(found)

    def pruning(self) -> list[CipherRow]:
        """Each row's candidates by pattern, and after the givens and one round of narrowing."""
        counts = [
            (len(row.candidates), row.choice_count) for row in pruned(self.rows(), self.given, self.allowed)
        ]
        words = zip(self.puzzle.labels, self.puzzle.rows, self._places, strict=True)
        return [
            CipherRow(position, label, list(symbols), *counts[place])
            for position, (label, symbols, place) in enumerate(words, 1)
        ]

    def _load_rows(self, worst: Tier, extra_price: float) -> list[Row]:
        patterns = {row: self.puzzle.pattern(row) for row in self._copies}
        candidates = self.language.candidates(patterns.values(), worst, extra_price)
        numbers = {symbol: place for place, symbol in enumerate(self.puzzle.symbols)}
        return [
            Row.of(
                [numbers[symbol] for symbol in self.puzzle.symbols_of(row)], candidates[patterns[row]], copies
            ).within(self.allowed)
            for row, copies in self._copies.items()
        ]

    def _check_symbol_count(self) -> None:
        puzzle = self.puzzle
        if len(puzzle.symbols) > len(self.alphabet):
            uses = Counter(symbol for row in puzzle.rows for symbol in row)
            rarest = min(reversed(puzzle.symbols), key=uses.__getitem__)
            label = next(
                label for label, row in zip(puzzle.labels, puzzle.rows, strict=True) if rarest in row
            )
            raise InputError(
                f"The puzzle has {len(puzzle.symbols)} symbols, but {quoted(self.language.lexicon.lexicon)} "
                f"has {len(self.alphabet)} letters. Check the rarest, {quoted(rarest)} in {label}, "
                f"and that {option('kind', puzzle.kind)} is right. "
                f"For another language, use {option('language')}."
            )


def in_order(solutions: list[Solution]) -> list[Solution]:
    """Best first, with their ranks."""
    ordered = sorted(solutions, key=lambda each: (-round(each.score, 4), each.plaintext))
    return [
        replace(each, rank=rank, score=round(float(each.score), 4)) for rank, each in enumerate(ordered, 1)
    ]


def read_givens(givens: Givens, puzzle: Puzzle, lexicon: Lexicon, no_self: bool) -> dict[str, str]:
    """The puzzle's own givens and the user's, as symbol to letter, checked against each other."""
    key: dict[str, str] = {}
    symbol_for: dict[str, str] = {}
    for cipher, plain in [*puzzle.givens.items(), *_pairs(givens)]:
        for symbol, letter in _spelled_out(str(cipher), lexicon.fold(plain.strip()), puzzle):
            if letter not in lexicon.alphabet:
                raise InputError(
                    f"The given letter {quoted(letter)} for {quoted(symbol)} "
                    f"is not one of {lexicon.alphabet}."
                )
            if key.setdefault(symbol, letter) != letter:
                raise InputError(
                    f"The givens clash: {quoted(symbol)} is both {quoted(key[symbol])} and {quoted(letter)}."
                )
            if symbol_for.setdefault(letter, symbol) != symbol:
                raise InputError(
                    f"The givens clash: {quoted(symbol_for[letter])} and {quoted(symbol)} "
                    f"are both {quoted(letter)}."
                )
            if no_self and symbol == letter:
                raise InputError(
                    f"{quoted(symbol)} is given as itself, which {option('no_self', True)} forbids."
                )
    return key


def _pairs(givens: Givens) -> Iterator[tuple[str, str]]:
    if isinstance(givens, Mapping):
        yield from givens.items()
        return
    for text in [givens] if isinstance(givens, str) else givens:
        parts = re.split(r"[\s,;]+", re.sub(r"\s*=\s*", "=", text.strip())) if text.count("=") > 1 else [text]
        for part in parts:
            cipher, _, plain = part.rpartition("=")
            if not cipher.strip() or not plain.strip():
                raise InputError(f"{quoted(part)} is not a given. Write SYMBOL=LETTER, or CIPHERWORD=word.")
            yield cipher, plain


def _spelled_out(cipher: str, plain: str, puzzle: Puzzle) -> Iterator[tuple[str, str]]:
    known = {symbol_identity(symbol): symbol for symbol in puzzle.symbols}
    if puzzle.is_prose:
        # Numbers need what parts them.
        if max(map(len, puzzle.symbols)) == 1:
            cipher = re.sub(r"[\s'’-]", lambda mark: mark[0] if mark[0] in known else "", cipher)
        plain = re.sub(r"[\s'’-]", "", plain)
    if "ı" in known:
        cipher = cipher.replace("I", "ı")
    symbols = [cipher] if len(plain) == 1 else split_symbols(cipher)
    if len(symbols) != len(plain):
        raise InputError(f"The given {quoted(cipher)}={quoted(plain)} needs one letter for each symbol.")
    for symbol, letter in zip(symbols, plain, strict=True):
        if symbol_identity(symbol) not in known:
            raise InputError(
                f"The puzzle has no symbol {quoted(symbol.strip())}. It has {examples(puzzle.symbols, 8)}."
            )
        yield known[symbol_identity(symbol)], letter


def read_cribs(crib: Cribs | None, lexicon: Lexicon) -> list[str]:
    """Each as the lexicon spells it, with single spaces between its words and no apostrophes."""
    cribs = []
    for typed in [crib] if isinstance(crib, str) else crib or ():
        words = regex.findall(r"[^\s\p{P}]+", regex.sub("['’]", "", lexicon.fold(typed)))
        if not words or not set("".join(words)) <= set(lexicon.alphabet):
            raise InputError(f"The crib {quoted(typed)} is not a word in the letters {lexicon.alphabet}.")
        cribs.append(" ".join(words))
    if len(cribs) > MAX_CRIBS:
        raise LimitError(f"There are {len(cribs):,} cribs, and the limit is {MAX_CRIBS}.")
    return cribs


def placed(
    cribs: Iterable[str], puzzle: Puzzle, givens: dict[str, str], no_self: bool
) -> list[dict[str, str]]:
    """The givens with each way to place all the cribs. No key extends two of them."""
    keys = [givens]
    for crib in sorted(cribs, key=len, reverse=True):
        letters = crib.replace(" ", "")
        places = dict.fromkeys(_crib_places(puzzle, list(map(len, crib.split()))))
        pairings = [set(zip(symbols, letters, strict=True)) for symbols in places]
        pairings = [pairs for pairs in pairings if _is_a_key(pairs, no_self)]
        joined = islice((pairs | key.items() for key in keys for pairs in pairings), _MOST_TRIES)
        fitting = [dict(pairs) for pairs in joined if _is_a_key(pairs, no_self)]
        if len(fitting) > MAX_PLACINGS or len(keys) * len(pairings) > _MOST_TRIES:
            raise LimitError("The cribs fit in too many places. Give fewer, or longer ones.")
        if not (keys := fitting):
            raise InputError(f"The crib {quoted(crib)} fits nowhere in the puzzle. Check it, and any givens.")
    return keys


def _is_a_key(pairs: set[tuple[str, str]], no_self: bool) -> bool:
    symbols, letters = map(set, zip(*pairs, strict=True))
    has_self = any(symbol == letter for symbol, letter in pairs)
    return len(symbols) == len(letters) == len(pairs) and not (no_self and has_self)


def _crib_places(puzzle: Puzzle, lengths: list[int]) -> Iterator[tuple[str, ...]]:
    """The symbols at each place where words of these lengths could stand, one after another."""
    words = list(map(puzzle.symbols_of, puzzle.rows))
    if puzzle.kind == "unspaced":
        words, lengths = [[symbol] for symbol in chain(*words)], [1] * sum(lengths)
    for start in range(len(words)):
        if list(map(len, run := words[start : start + len(lengths)])) == lengths:
            yield tuple(chain(*run))

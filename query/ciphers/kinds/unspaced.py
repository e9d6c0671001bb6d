"""Enciphered prose without its word spaces: one run of letters, or groups of a fixed size.

Its rows are only groups. Each key's text is split into words of its own.
"""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import chain

import numpy as np
import regex

from letterbase.db.errors import LimitError
from letterbase.db.text import fold
from letterbase.query.ciphers.kinds.text import CLAUSE_BREAK, substitute
from letterbase.query.ciphers.pasted import closed_up
from letterbase.query.ciphers.problem import CipherProblem
from letterbase.query.ciphers.puzzle import MAX_ROW_LENGTH, MAX_ROWS, Found, Kind, Puzzle
from letterbase.query.ciphers.ranking import RIVALS, concluded, rivals_among
from letterbase.query.ciphers.reading import Source
from letterbase.query.ciphers.rows import Solution
from letterbase.solvers.arrays import Array, top_places
from letterbase.solvers.ciphers.keys import Keys, Tier
from letterbase.solvers.ciphers.splitting import Splits
from letterbase.solvers.ciphers.unspaced_keys import unspaced_keys

_GROUP = 5
MAX_LETTERS = _GROUP * MAX_ROWS

_LETTER = regex.compile(r"[\p{L}\p{M}]")
_LONGEST_WORD, _LONGEST_MEAN_WORD = 20, 12
_FEWEST_GROUPS, _FEWEST_WITH_MARKS = 6, 10
# For a text of 100 letters. A longer one pins its key sooner, and gets fewer.
_BEAMS, _KEYS_TO_SPLIT = (2000, 30_000), 300
# A text that costs at most this many times the usual is not searched again with a wider beam.
_CONVINCING = 1.12


class Unspaced(Kind):
    known = Tier.VOCABULARY
    fits_a_line = True
    row_name = "group"

    def is_certain(self, source: Source) -> bool:
        """Whether it is letters with a few marks at most, in runs too long for words or in equal groups."""
        text = closed_up(source.text) or source.text
        lines = [line.split() for line in text.split("\n") if line.strip()]
        sizes = [size for line in lines for run in line if (size := len(_LETTER.findall(run)))]
        characters = len("".join(chain(*lines)))
        if not sizes or sum(sizes) < 0.8 * characters or _repeats_names(source.text):
            return False
        is_run = sum(sizes) > (_LONGEST_MEAN_WORD if max(sizes) > _LONGEST_WORD else _LONGEST_WORD) * len(
            sizes
        )
        return is_run or _is_in_groups(lines, sizes)

    def is_likely(self, source: Source) -> bool:
        return False

    def read(self, source: Source) -> Puzzle:
        text = unicodedata.normalize("NFC", source.text).strip()
        letters = list(map(fold, _LETTER.findall(text)))
        if len(letters) > MAX_LETTERS:
            raise LimitError(f"The text has {len(letters):,} letters, and the limit is {MAX_LETTERS:,}.")
        groups = _groups(letters, _GROUP)
        return Puzzle("unspaced", groups, [f"group {number + 1}" for number in range(len(groups))], text)

    def without_punctuation(self, typed: str) -> str:
        return "".join(_LETTER.findall(typed)) or typed

    def crib_places(self, puzzle: Puzzle, lengths: list[int]) -> Iterator[tuple[str, ...]]:
        symbols, size = tuple(chain(*puzzle.rows)), sum(lengths)
        return (symbols[start : start + size] for start in range(len(symbols) - size + 1))

    def search(self, problem: CipherProblem, strict: bool) -> Found:
        numbers = {symbol: place for place, symbol in enumerate(problem.puzzle.symbols)}
        text = np.array([numbers[symbol] for symbol in chain(*problem.puzzle.rows)])
        read, keys = partial(_read, problem, text, strict), problem.start.take(slice(0))
        for width in _BEAMS:
            found = unspaced_keys(
                text, problem.start, problem.allowed, problem.language.chain, _fewer(width, text)
            )
            keys = _by_their_words(problem, text, strict, Keys.joined([keys, Keys.of(found.letters)]))[0]
            # The neighbours may mend a rare letter, and say how sure each letter is.
            near = [problem.admitted(_neighbours(key, len(problem.alphabet))) for key in keys.letters[:1]]
            keys = Keys.of(keys.letters[:RIVALS])
            rivals = rivals_among(problem, Keys.joined([keys, *near]), read)
            if rivals and rivals[0].solution.score > _CONVINCING * problem.language.usual_score(
                problem.puzzle
            ):
                break
        return concluded(problem, rivals)

    def in_words(self, puzzle: Puzzle, best: Solution) -> Puzzle:
        symbols = {letter: symbol for symbol, letter in best.key.items()}
        text = best.plaintext.replace("I", "ı") if "İ" in best.plaintext else best.plaintext
        parts = map(_LETTER.findall, regex.split(r"[^\p{L}\p{M}'’]+", text))
        words = [tuple(symbols[fold(letter)] for letter in part) for part in parts if part]
        if len(words) > MAX_ROWS:
            # The rows must still spell the whole text, so the last ones are as long as rows may be.
            kept = MAX_ROWS - MAX_LETTERS // MAX_ROW_LENGTH
            words[kept:] = _groups(list(chain(*words[kept:])), MAX_ROW_LENGTH)
        labels = [f"word {number + 1}" for number in range(len(words))]
        return Puzzle(puzzle.kind, words, labels, puzzle.ciphertext, puzzle.givens)


KIND = Unspaced()


def _groups(symbols: list[str], size: int) -> list[tuple[str, ...]]:
    return [tuple(symbols[start : start + size]) for start in range(0, len(symbols), size)]


def _repeats_names(text: str) -> bool:
    """As a table of symbols does, whose lines may have no spaces either."""
    names = regex.findall(r"\p{L}{2,}", text)
    return len(names) > 2 and 4 * len(set(names)) <= 3 * len(names)


def _is_in_groups(lines: list[list[str]], sizes: list[int]) -> bool:
    """Words may be of one size too, but not ten in a row. A group on each line is a row."""
    [(size, count)] = Counter(sizes[:-1] or sizes).most_common(1)
    if size == 1:
        return count >= len(sizes) - 1 and len(sizes) > _LONGEST_WORD * len(lines)
    runs = list(chain(*lines))
    is_even = count == len(sizes) - 1 and sizes[-1] <= size and not CLAUSE_BREAK.search(" ".join(runs)[:-1])
    # A mark may take a letter's place in its group, and a line may end in a short one.
    [(width, as_wide)] = Counter(map(len, runs)).most_common(1)
    is_nearly_even = width > 3 and max(count, as_wide) >= max(0.8 * len(runs), _FEWEST_WITH_MARKS)
    return len(sizes) > len(lines) and (
        (is_even and size > 3 and len(sizes) >= _FEWEST_GROUPS) or is_nearly_even
    )


def _fewer(count: int, text: Array) -> int:
    return max(count // 20, count * 100 // max(len(text), 100))


def _neighbours(key: Array, size: int) -> Array:
    """The keys that differ from `key` by a swap of two letters, of which it may use only one."""
    first, second = (each[:, None] for each in np.triu_indices(size, 1))
    swapped: Array = np.where(key == first, second, np.where(key == second, first, key))
    return swapped.astype(np.uint8)


def _by_their_words(problem: CipherProblem, text: Array, strict: bool, keys: Keys) -> tuple[Keys, Splits]:
    """The `RIVALS` best keys, each with the score and the words of its likeliest split."""
    language, weights = problem.language, problem.language.weights
    count = _fewer(_KEYS_TO_SPLIT, text)
    keys = keys.distinct().take(slice(4 * count + 800))
    letter_scores = language.chain.letter_scores(keys.letters[:, text])
    likely = top_places(letter_scores.sum(axis=1) + keys.scores, count)
    keys, unknown = keys.take(likely), letter_scores[likely] - weights.unknown_letter
    breaks = [place for place, mark in _marks(problem.puzzle.ciphertext).items() if mark not in ("'", "’")]
    splits = language.splitter.split(
        keys.letters[:, text], unknown, np.inf if strict else weights.unknown_run, breaks
    )
    scores = splits.scores - weights.letter_as_itself * problem.has_letter_as_itself(keys)
    best = top_places(scores + keys.scores, RIVALS)
    best = best[np.isfinite(scores[best])]
    return replace(keys, scores=scores).take(best), splits.take(best)


def _read(problem: CipherProblem, text: Array, strict: bool, keys: Keys) -> list[Solution]:
    keys, splits = _by_their_words(problem, text, strict, keys)
    ciphertext = problem.puzzle.ciphertext
    marks = _marks(ciphertext)
    cipher_letters = "".join(_LETTER.findall(ciphertext))
    clause_starts = {0, *(place for place, mark in marks.items() if CLAUSE_BREAK.search(mark))}
    found = []
    for place, score in enumerate(keys.scores.tolist()):
        key, spans = problem.key(keys.letters[place]), splits.words(place)
        letters = "".join(map(problem.alphabet.__getitem__, keys.letters[place, text].tolist()))
        words = [(letters[start:end], start in clause_starts) for start, end, _ in spans]
        unknown = list(dict.fromkeys(letters[start:end] for start, end, is_known in spans if not is_known))
        plaintext = _spaced(substitute(cipher_letters, key), {start for start, _, _ in spans}, marks)
        found.append((words, Solution(0, plaintext, key, False, score, unknown, None)))
    gains = problem.language.context_scores([words for words, _ in found])
    return [replace(each, score=each.score + gain) for (_, each), gain in zip(found, gains, strict=True)]


def _marks(ciphertext: str) -> dict[int, str]:
    """What is neither letter nor space, by how many letters come before it."""
    return {place: mark for place, mark in enumerate(_LETTER.split("".join(ciphertext.split()))) if mark}


def _spaced(letters: str, starts: set[int], marks: dict[int, str]) -> str:
    between = dict.fromkeys(starts - {0}, " ")
    for place, mark in marks.items():
        is_inside = mark in ("'", "’", "-") or not place
        between[place] = mark if is_inside else regex.sub(r"^(?=[\d(\[“¿¡])|(?<![(\[“¿¡])$", " ", mark)
    return "".join(between.get(place, "") + letter for place, letter in enumerate([*letters, ""])).strip()

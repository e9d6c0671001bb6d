"""A cryptogram: enciphered prose that has kept its spaces and punctuation. It gets the beam search."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from itertools import chain, pairwise

import numpy as np
import regex

from letterbase.db.text import fold, quoted
from letterbase.query.ciphers.pasted import closed_up
from letterbase.query.ciphers.problem import BEST_FEW, CipherProblem
from letterbase.query.ciphers.puzzle import APOSTROPHE, Found, Kind, Puzzle
from letterbase.query.ciphers.ranking import RIVALS, Rival, concluded, rivals_among
from letterbase.query.ciphers.reading import Source
from letterbase.query.ciphers.rows import Solution
from letterbase.solvers.arrays import top_places
from letterbase.solvers.ciphers.keys import Keys, Row, Tier

CLAUSE_BREAK = re.compile(r"""[.,;:!?"“”()\[\]…—–]|--| - """)

_APOSTROPHES = "'’‘ʼ`´"
_LETTER = r"[[\p{L}\p{M}]--[ʼ\ufe0f\u20e3]]"
# A hyphen at the end of a line is taken to break one word.
_WORD_OF = rf"(?V1){{0}}+(?:(?:[{_APOSTROPHES}]|- *\n *){{0}}+)*"
_WORD, _WORD_WITH_DIGITS = (regex.compile(_WORD_OF.format(each)) for each in (_LETTER, f"[{_LETTER}0-9]"))
_BEAM = 2000
_KEYS_IN_CONTEXT = 400
# Word pairs never make up for this much.
_OUT_OF_REACH = 12.0


class Text(Kind):
    known = Tier.VOCABULARY
    marks = (APOSTROPHE,)
    fits_a_line = True

    def is_certain(self, source: Source) -> bool:
        """Whether it is mostly letters, and ends a sentence or has an apostrophe past any title."""
        text = source.text
        if closed_up(text) or _has_digits_for_letters(text):
            return True
        is_list = re.match(r"\s*(\[\s*[\[:'\"]|\{)", text)
        if is_list or len(regex.findall(r"\p{L}", text)) < len(re.sub(r"\s", "", text)) / 2:
            return False
        lines = text.strip().split("\n")
        marks = r"\p{L}(?:[.!?](?![,;|\t]?\w)|['’]\p{L})"
        return bool(regex.search(marks, "\n".join(lines[len(lines) // 3 :])))

    def is_likely(self, source: Source) -> bool:
        return True

    def read(self, source: Source) -> Puzzle:
        puzzle = read_prose(closed_up(source.text) or source.text)
        has_digits = any(map(str.isdecimal, puzzle.symbols))
        return replace(
            puzzle, notes=("Took the digits for letters, since many words have both.",) * has_digits
        )

    def without_punctuation(self, typed: str) -> str:
        return re.sub(r"[\s'’-]", "", typed)

    def search(self, problem: CipherProblem, strict: bool) -> Found:
        rows = problem.rows()
        keys = problem.likely_keys(rows, 4 * _BEAM if strict else _BEAM, strict=strict)
        rivals = _rivals(problem, rows, strict, keys)
        if not strict and (not rivals or rivals[0].solution.unknown_words):
            # An unknown word may be a typo, or may have crowded a key with only known words out of the beam.
            # A long text pins its key by sheer length, and needs no wider beam.
            width = max(_BEAM // 4, min(_BEAM * 3, 100_000 // len(rows)))
            known_words, rows = problem.likely_keys(rows, width, strict=True), problem.rows(Tier.TYPO)
            keys = Keys.joined([problem.likely_keys(rows, width), known_words]).distinct()
            rivals = _rivals(problem, rows, strict, keys)
        found = concluded(problem, rivals)
        return found._replace(notes=[*_plain_lines(problem), *found.notes])

    def plaintext(self, puzzle: Puzzle, key: Mapping[str, str]) -> str:
        return substitute(puzzle.ciphertext, key)


KIND = Text()


def read_prose(text: str, *, may_have_digits: bool = True) -> Puzzle:
    text = unicodedata.normalize("NFC", text).strip("\n").rstrip()
    words = [
        re.sub(f"[{_APOSTROPHES}]", APOSTROPHE, re.sub(r"[-\s]", "", word))
        for word in (_words_of(text) if may_have_digits else _WORD).findall(text)
    ]
    labels = [f"word {number}" for number in range(1, len(words) + 1)]
    return Puzzle("text", [tuple(map(fold, word)) for word in words], labels, text)


def substitute(text: str, key: Mapping[str, str]) -> str:
    """`text` with each letter replaced, keeping its case and everything around it."""
    letters = {character: key.get(fold(character)) for character in set(text)}
    for_digits = "A" if text.isupper() else "a"
    table = {
        ord(old): in_case_of(for_digits if old.isdecimal() else old, new)
        for old, new in letters.items()
        if new
    }
    if "ı" in key.values():
        table = {old: new.replace("I", "İ") for old, new in table.items()}
    return text.translate(table)


def in_case_of(character: str, letters: str) -> str:
    """`letters` in capitals if `character` is one, unless they would then read as other letters."""
    return letters.upper() if character.isupper() and fold(letters.upper()) == letters else letters


def _words_of(text: str) -> regex.Pattern[str]:
    return _WORD_WITH_DIGITS if _has_digits_for_letters(text) else _WORD


def _has_digits_for_letters(text: str) -> bool:
    """Whether many words mix the two, and not as `2nd` does, or the names `s1 s2 s3` of a table's symbols."""
    words = text.split()
    mixed = {
        word
        for word in words
        if regex.search(r"\p{L}[0-9]+\p{L}|[0-9]\p{L}+[0-9]", word) and not regex.search(r"[,;|]\w", word)
    }
    with_both = sum(bool(regex.search(r"\p{L}[0-9]|[0-9]\p{L}", word)) for word in words)
    is_code = regex.search(r"(?i)\b0x[0-9a-f]", text)
    return (
        len(mixed) >= 2 and 5 * with_both >= len(words) and 2 * len(set(words)) > len(words) and not is_code
    )


def _in_context(problem: CipherProblem) -> int:
    return max(BEST_FEW, min(_KEYS_IN_CONTEXT, 20_000 // len(problem.puzzle.rows)))


def _rivals(problem: CipherProblem, rows: list[Row], strict: bool, keys: Keys) -> list[Rival]:
    return rivals_among(problem, keys.best(_in_context(problem)), partial(_read, problem, rows, strict))


def _read(problem: CipherProblem, rows: list[Row], strict: bool, keys: Keys) -> list[Solution]:
    """The best of the keys, scored as whole texts."""
    puzzle, language = problem.puzzle, problem.language
    judged, tiers = problem.judged(keys, rows)
    is_unknown = tiers > Text.known
    promise = np.where(strict & is_unknown.any(axis=1), -np.inf, judged.scores + keys.scores)
    kept = top_places(promise, _in_context(problem))
    is_near = (promise[kept] >= promise[kept[:1]] - _OUT_OF_REACH) | (np.arange(len(kept)) < BEST_FEW)
    kept = kept[is_near & np.isfinite(promise[kept])]
    gains, keys, is_unknown = keys.scores[kept], judged.take(kept), is_unknown[kept]
    starts = _clause_starts(puzzle.ciphertext)
    texts = [list(zip(puzzle.words(problem.key(letters)), starts, strict=True)) for letters in keys.letters]
    scores = keys.scores + language.context_scores(texts)
    scores -= language.weights.letter_as_itself * problem.has_letter_as_itself(keys)
    best = top_places(scores + gains, RIVALS)
    return problem.solutions(replace(keys, scores=scores).take(best), is_unknown[best])


def _clause_starts(text: str) -> list[bool]:
    """For each word of a text, whether punctuation parts it from the word before."""
    spans = [word.span() for word in _words_of(text).finditer(text)]
    return [True] + [bool(CLAUSE_BREAK.search(text, end, start)) for (_, end), (start, _) in pairwise(spans)]


def _plain_lines(problem: CipherProblem) -> list[str]:
    """A note for each line that reads as it is among lines that do not: a title or a clue spoils the key."""
    folded = problem.language.lexicon.fold
    lines = {line: re.findall(r"\w{3,}", folded(line)) for line in problem.puzzle.ciphertext.split("\n")}
    lines = {line: words for line, words in lines.items() if words}
    if len(lines) < 2:
        return []
    common = problem.language.common_among(chain(*lines.values()))
    plain = [line for line, words in lines.items() if sum(len(word) for word in words if word in common) >= 7]
    return [
        f"{quoted(line)} reads as it is. If it is a title or a clue, start it with #."
        for line in plain[:3]
        if len(plain) < len(lines)
    ]

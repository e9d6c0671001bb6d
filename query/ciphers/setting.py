"""Making puzzles, each with its starters: rows of words, codeword grids and cryptograms."""

import unicodedata
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import chain
from random import Random

from letterbase.db.errors import InputError, LimitError, blaming
from letterbase.db.messages import Message, option
from letterbase.db.text import counted, examples, fold, is_letter, quoted
from letterbase.formats.ciphers.grids import grid_puzzle, read_pattern
from letterbase.formats.ciphers.prose import read_prose
from letterbase.formats.ciphers.puzzle import Puzzle, in_case_of, substitute
from letterbase.query.answers import Rows
from letterbase.query.ciphers.hints import Key, starters
from letterbase.query.ciphers.key_space import KeySpace
from letterbase.query.ciphers.language_model import language_model
from letterbase.query.ciphers.rows import MAX_PUZZLES, USUAL_LENGTH, USUAL_SIZE, USUAL_ZIPF, MadePuzzle
from letterbase.query.lexicons.conditions import Condition, passing_rows
from letterbase.query.lexicons.filters import conditions_of
from letterbase.query.lexicons.questions import count_words
from letterbase.query.lexicons.rows import Lexicon
from letterbase.query.snapshot import Snapshot
from letterbase.solvers.ciphers.filling import Grid, WordBits, entries_of, filled, lattice

MAX_MAKE_ATTEMPTS = 300
_STEPS_A_TRY = 300_000
# How many words each try at a grid may place. Most fills come at once or never, so most tries are short.
_FILLING_STEPS = (300,) * 40 + (3000,) * 4
_SMALLEST_WITH_EVERY_LETTER = 11

# The offensive words of every language are left out, since a list that was added without its language is
# taken for English.
_WORDS = """
SELECT word FROM (
    FROM words ANTI JOIN offensive_words USING (word)
    WHERE lexicon = ? AND length BETWEEN ? AND ? AND coalesce(zipf, 0) >= ? AND coalesce(scowl_size, 0) <= ?
    ORDER BY zipf DESC, hash(word) LIMIT 300000
) ORDER BY word
"""
_ANY_SIZE = 1000


@dataclass
class Setter:
    """What puzzles of every kind are made with."""

    file: Snapshot
    lexicon: Lexicon
    chance: Random
    min_zipf: float | None
    max_size: int | None
    min_givens: int

    def __post_init__(self) -> None:
        if self.max_size:
            # This refuses a lexicon that has no sizes.
            count_words(self.file, self.lexicon.lexicon, max_size=self.max_size)

    def rows(self, count: int, length: int | None) -> MadePuzzle:
        """Rows of words, chosen so that they need no starter if any such are found."""
        choices = self._vocabularies(length or USUAL_LENGTH, length or USUAL_LENGTH)
        for common in chain(choices, self._vocabularies(3, 15) if length is None else ()):
            if len(common) >= count:
                break
        else:
            # No bound is blamed that the setter did not set.
            field = "min_zipf" if self.min_zipf else "length" if length and not common else "rows"
            raise InputError(
                f"{quoted(self.lexicon.lexicon)} has {counted(len(common), 'such word')}, and the puzzle "
                f"needs {count}. {'Change' if field == 'length' else 'Lower'} {option(field)}.",
                field=field,
            )
        for _ in range(MAX_MAKE_ATTEMPTS if count > 3 else 1):
            words = list(_interlocking_words(common, count, self.chance))
            plain = Puzzle("rows", list(map(tuple, words)), words, "")
            if self._space(plain).all_keys(2, _STEPS_A_TRY)[1] == 1:
                break
        self.chance.shuffle(words)
        numbers = self._numbers(plain.symbols)
        rows = [tuple(map(numbers.__getitem__, word)) for word in words]
        return self._made(Puzzle("rows", rows, words, "\n".join(map(" ".join, rows))), numbers)

    def grid(self, size: int | None, pattern: str | None) -> MadePuzzle:
        """A codeword: a lattice of this size, or else the setter's own pattern."""
        if size and size % 2 == 0:
            raise InputError(f"{option('grid')} takes an odd number, not {size}.", field="grid")
        with blaming("fill"):
            own = {} if pattern is None else read_pattern(pattern, self.lexicon.spell, self.lexicon.alphabet)
        side = size or min(map(max, zip(*own, strict=True)))
        wanted = self.lexicon.alphabet if side >= _SMALLEST_WITH_EVERY_LETTER else ""
        grid = self._filled(own, size or max(chain(*own)), wanted)
        numbers = self._numbers(sorted(set(grid.values())))
        made = self._made(grid_puzzle({cell: numbers[letter] for cell, letter in grid.items()}), numbers)
        is_all_given = own and all(own.values())
        if not is_all_given and (lacking := [letter for letter in wanted if letter not in numbers]):
            made.noting([f"No fill had every letter: this lacks {examples(lacking)}.", *made.notes])
        return made

    def text(self, text: str) -> MadePuzzle:
        """A cryptogram in which no letter stands for itself, and no offensive word is spelled by chance."""
        if not any(map(str.isalpha, text)):
            raise InputError(f"{quoted(text)} has no letters to encipher.", field="text")
        with blaming("text"):
            alphabet, plain = self.lexicon.alphabet, read_prose(_respelled(text, self.lexicon))
        if strays := [letter for letter in plain.symbols if letter not in alphabet or len(alphabet) < 2]:
            raise InputError(
                f"{quoted(strays[0])} is not in the alphabet of {quoted(self.lexicon.lexicon)}. "
                f"Respell it, or choose another with {option('lexicon')}.",
                field="text",
            )
        symbols = list(alphabet)
        offensive = {word for (word,) in self.file.fetch("SELECT word FROM offensive_words")}
        for _ in range(MAX_MAKE_ATTEMPTS):
            self.chance.shuffle(symbols)
            while any(map(str.__eq__, symbols, alphabet)):
                self.chance.shuffle(symbols)
            cipher = {letter: symbols[alphabet.index(letter)] for letter in plain.symbols}
            if offensive.isdisjoint(plain.words(cipher)):
                break
        else:
            raise LimitError(f"Each of {MAX_MAKE_ATTEMPTS} keys spelled an offensive word. Shorten the text.")
        rows = [tuple(cipher.get(letter, letter) for letter in row) for row in plain.rows]
        puzzle = Puzzle("text", rows, plain.labels, substitute(plain.ciphertext, cipher))
        made = self._made(puzzle, dict(sorted(cipher.items(), key=lambda pair: pair[1])), plain.ciphertext)
        return made.noting([*made.notes, *self._hard_words(plain.words({}))])

    def lines(self, text: str) -> Rows[MadePuzzle]:
        """A cryptogram of each line, with a key of its own."""
        lines = [(number, line.strip()) for number, line in enumerate(text.splitlines(), 1) if line.strip()]
        if not 0 < len(lines) <= MAX_PUZZLES:
            problem = f"The text has {len(lines):,} lines, and 1 to {MAX_PUZZLES} can be made at once."
            raise (LimitError if lines else InputError)(problem, field="text")
        puzzles, notes = Rows(MadePuzzle), []
        for number, line in lines:
            try:
                puzzles.append(self.text(line))
            except InputError as error:
                raise type(error)(f"Line {number}: {error.message.template}", field="text") from None
            notes += [f"Line {number}: {Message(note).template}" for note in puzzles[-1].notes]
        return puzzles.noting(notes)

    def _vocabularies(self, shortest: int, longest: int) -> Iterator[list[str]]:
        """The common words, and then all that the setter allows, since a theme's list may have few."""
        common = USUAL_ZIPF if self.min_zipf is None else self.min_zipf, self.max_size or USUAL_SIZE
        for bounds in dict.fromkeys([common, (self.min_zipf or 0, self.max_size or _ANY_SIZE)]):
            yield [
                word
                for (word,) in self.file.fetch(_WORDS, [self.lexicon.lexicon, shortest, longest, *bounds])
            ]

    def _hard_words(self, words: list[str]) -> Iterator[str]:
        """A text is the setter's own, so a bound on the words only brings a note."""
        for name, bound in {"max_size": self.max_size, "min_zipf": self.min_zipf}.items():
            for passes in conditions_of(self.file, self.lexicon, {name: bound}):
                fails = Condition(
                    f"NOT ({passes.sql}) AND list_contains(?, word)", [*passes.parameters, words]
                )
                source, parameters = passing_rows(self.lexicon.lexicon, [fails])
                if found := sorted(chain(*self.file.fetch(f"SELECT word FROM {source}", parameters))):
                    yield f"The text has words past {option(name)}: {examples(found)}."

    def _filled(self, own: Grid, size: int, wanted: str) -> Grid:
        """The first fill that has every `wanted` letter, or else the one with most."""
        best: Grid = {}
        for vocabulary in self._vocabularies(2, size):
            words = WordBits(vocabulary)
            for steps in _FILLING_STEPS:
                grid = filled(own or lattice(size, self.chance), words, wanted, self.chance, steps) or {}
                best = max(best, grid, key=lambda each: len(set(each.values())))
                if best and set(wanted) <= set(best.values()):
                    return best
            # The setter's own pattern may have no room for every letter, which is no reason for rare words.
            if best and own:
                break
        if best:
            return best
        name, entries = (
            quoted(self.lexicon.lexicon),
            ([own[cell] for cell in each] for each in entries_of(own)),
        )
        stuck = [
            "".join(each or "_" for each in entry)
            for entry in entries
            if not all(entry) and not words.fitting(entry)
        ]
        problem = (
            f"No word of {name} fits {examples(stuck)}"
            if stuck
            else f"Found no way to fill the grid from {name}"
        )
        raise InputError(
            f"{problem}. Change the grid, or allow more words with {option('lexicon')}, "
            f"{option('min_zipf')} or {option('max_size')}.",
            field="fill" if own else "grid",
        )

    def _numbers(self, letters: list[str]) -> Key:
        return {
            letter: str(place) for place, letter in enumerate(self.chance.sample(letters, len(letters)), 1)
        }

    def _space(self, puzzle: Puzzle) -> KeySpace:
        return KeySpace(puzzle, language_model(self.file, self.lexicon.lexicon))

    def _made(self, puzzle: Puzzle, cipher: Key, plaintext: str | None = None) -> MadePuzzle:
        """`cipher` has each letter's symbol. Any extra starters are the most used symbols."""
        key = {symbol: letter for letter, symbol in cipher.items()}
        needed = starters(self._space(puzzle), key)
        by_use = [symbol for symbol, _ in Counter(chain(*map(puzzle.symbols_of, puzzle.rows))).most_common()]
        chosen = list(dict.fromkeys([*needed.givens, *by_use]))[: max(len(needed.givens), self.min_givens)]
        givens = {symbol: letter for symbol, letter in key.items() if symbol in chosen}
        fewest = needed.fewest and givens == needed.givens
        made = MadePuzzle(
            puzzle.ciphertext, plaintext or puzzle.plaintext(key), key, givens, fewest, puzzle.kind
        )
        notes = needed.notes
        if 3 * len(needed.givens) > 2 * len(key):
            notes.append("Most letters had to be starters. More or longer words would leave more to solve.")
        return made.noting(notes)


def _respelled(text: str, lexicon: Lexicon) -> str:
    """`text` in the lexicon's letters, and capitals where they were."""
    text = unicodedata.normalize("NFC", text)
    changed = {
        ord(character): in_case_of(character, letters)
        for character in filter(is_letter, set(text))
        if (letters := lexicon.spell(character)) != fold(character)
    }
    return text.translate(changed)


def _interlocking_words(common: list[str], count: int, chance: Random) -> Iterator[str]:
    """Words that bring in few letters and reuse the lonely ones, since a letter used once is hard to pin."""
    uses: dict[str, int] = {}
    left = list(common)
    for still_to_come in reversed(range(count)):
        late = still_to_come < count / 2

        def merit(word: str, late: bool = late) -> float:
            counts = [uses.get(letter, 0) for letter in set(word)]
            return counts.count(1) - 4 * counts.count(0) if late else -abs(counts.count(0) - 2)

        word = max(chance.sample(left, min(len(left), 300)), key=merit)
        left.remove(word)
        uses.update({letter: uses.get(letter, 0) + 1 for letter in set(word)})
        yield word

"""The rows that answer questions about lexicons."""

from collections.abc import Iterable
from dataclasses import dataclass

from letterbase.db.folding import ACCENTS, TURKISH, Folding
from letterbase.db.text import is_letter
from letterbase.query.answers import NotedRow
from letterbase.query.snapshot import Snapshot

ENGLISH = "english"


@dataclass(frozen=True, slots=True)
class Lexicon:
    """A row of `lexicons`."""

    lexicon: str
    words: int
    alphabet: str
    language: str | None
    origin: str
    folding: str | None = None

    def fold(self, text: str) -> str:
        """A question's text, spelled as this lexicon's words are stored."""
        if text.isascii() and (self.folding is None or TURKISH not in self.folding):
            return text.lower()
        return Folding(self.folding or "", self.alphabet)(text)

    def spell(self, text: str) -> str:
        """A text that may be in other letters, folded. It keeps only those accents that the alphabet has."""
        text, unaccented = self.fold(text), Folding(ACCENTS, self.alphabet)
        bare = {ord(letter): unaccented(letter) for letter in filter(is_letter, set(text))}
        return text.translate({code: each for code, each in bare.items() if set(each) <= set(self.alphabet)})

    def mask(self, letters: Iterable[str]) -> int:
        """The bits of those of `letters` that the alphabet has."""
        return sum(1 << self.alphabet.index(letter) for letter in set(letters) & set(self.alphabet))


@dataclass(frozen=True, slots=True)
class Word:
    """A row of `words`."""

    word: str
    length: int
    zipf: float
    pattern: str
    alphagram: str


@dataclass(frozen=True, slots=True)
class ScoredWord(Word):
    """A row of `words` with its Scrabble score, in which a rack's blanks count nothing."""

    score: int | None


@dataclass(frozen=True, slots=True)
class CheckedWord:
    """A word as it was given, and whether the lexicon has it."""

    word: str
    found: bool


@dataclass(frozen=True, slots=True)
class WordCount:
    """How many words pass a search's filters."""

    words: int


@dataclass(frozen=True, slots=True)
class Phrase:
    """The words of an anagram, sorted, and the Zipf value of the rarest."""

    words: list[str]
    min_zipf: float


@dataclass(frozen=True, slots=True)
class PhraseCount(NotedRow):
    """How many anagrams a text has."""

    phrases: int


def lexicon_in(snapshot: Snapshot, name: str | None) -> Lexicon:
    next_step = "`letterbase lexicon add` adds a list. For a built-in one, `letterbase build` says how."
    return snapshot.named(Lexicon, "lexicons", name, next_step, ENGLISH)

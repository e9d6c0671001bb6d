"""The rows that answer questions about word sets."""

from dataclasses import dataclass

from letterbase.query.answers import NotedRow


@dataclass(frozen=True, slots=True)
class WordSet:
    """A row of `word_sets`."""

    words: list[str]
    unused: str
    min_zipf: float


@dataclass(frozen=True, slots=True)
class NearMiss(WordSet):
    """A set that was found with `min_letters`. `repeated` has each letter that it uses more than once."""

    repeated: str


@dataclass(frozen=True, slots=True)
class SetCount(NotedRow):
    """`letter_sets` counts anagrams once, and is `None` for near misses. `sets` spells them out."""

    letter_sets: int | None
    sets: int


@dataclass(frozen=True, slots=True)
class BuiltShape(NotedRow):
    """A row of `word_set_shapes`."""

    lexicon: str
    shape: str
    letter_sets: int | None
    sets: int
    stored: bool
    narrowed_by: str | None


@dataclass(frozen=True, slots=True)
class NamedSearch(BuiltShape):
    """A row of `named_searches`. One that has a `problem` holds no sets until its lexicon changes."""

    name: str
    problem: str | None = None


@dataclass(frozen=True, slots=True)
class Opener:
    """A set as the first guesses of Wordle.

    `letters` found, `greens` and `answers_left` are means over the answers, and `worst` is the most left.
    """

    words: list[str]
    letters: float
    greens: float
    answers_left: float
    bits: float
    worst: int


@dataclass(frozen=True, slots=True)
class WordInSets:
    """How many sets have a word."""

    word: str
    sets: int


@dataclass(frozen=True, slots=True)
class UnusedInSets:
    """How many sets leave a letter over."""

    letter: str
    sets: int


@dataclass(frozen=True, slots=True)
class EvolutionRun(NotedRow):
    """A row of `evolution_results`."""

    words: list[str]
    fitness: int
    generations: int
    solved: bool
    stored_set: bool
    run: int
    lexicon: str
    shape: str
    seed: int
    seconds: float


@dataclass(frozen=True, slots=True)
class Generation:
    """A row of `evolution_generations`."""

    generation: int
    population: int
    best_fitness: int
    mean_fitness: float

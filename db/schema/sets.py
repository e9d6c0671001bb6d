"""Tables of word sets, and of the genetic search for them."""

from duckdb_sqlalchemy.datatypes import UBigInteger
from sqlalchemy import ARRAY, BigInteger, Boolean, Double, Integer, String

from letterbase.db.schema.base import column, table

_RANK = "The set's place by familiarity, from 1: by its least familiar word, then by the next."

word_set_shapes = table(
    "word_set_shapes",
    "A row for each lexicon and shape whose sets were all found, so that none differs from not built.",
    column("lexicon", String, "The lexicon that was searched."),
    column("shape", String, "The words' lengths: 5x5, or mixed and ascending, 5,6,6,7."),
    column("letter_sets", BigInteger, "How many sets there are, counting anagrams once."),
    column("sets", BigInteger, "How many sets there are, with anagrams spelled out."),
    column("stored", Boolean, "Whether the sets are in word_sets, or were only counted."),
    column("narrowed_by", String, "Always NULL: a search with filters is in named_searches.", nullable=True),
    key=("lexicon", "shape"),
)

word_sets = table(
    "word_sets",
    "Every set of each stored shape: words that share no letter and repeat none, anagrams spelled out.",
    column("lexicon", String, "The lexicon."),
    column("shape", String, "The words' lengths."),
    column("rank", Integer, _RANK),
    column("words", ARRAY(String), "The words, sorted."),
    column("mask", UBigInteger, "The letters that the words use, as bits."),
    column("unused", String, "The letters left over."),
    column("min_zipf", Double, "The Zipf value of the rarest word."),
    column("letter_set", Integer, "A number shared by the sets that differ only by anagrams."),
    key=("lexicon", "shape", "rank"),
)

named_searches = table(
    "named_searches",
    "A row for each search that was stored under a name: narrowed sets, near misses or pangrams.",
    column("name", String, "The search's name."),
    column("lexicon", String, "The lexicon that was searched."),
    column("shape", String, "The words' lengths, or pangram."),
    column(
        "letter_sets",
        BigInteger,
        "How many sets, counting anagrams once. NULL for near misses.",
        nullable=True,
    ),
    column("sets", BigInteger, "How many sets there are, with anagrams spelled out."),
    column("stored", Boolean, "Whether the sets are in named_sets, or were only counted."),
    column("narrowed_by", String, "The search's filters, as JSON. NULL if it had none.", nullable=True),
    column(
        "problem",
        String,
        "Why it cannot run on its lexicon now, and so holds no sets and counts 0. NULL if it ran.",
        since=3,
    ),
    key=("name",),
    since=2,
)

named_sets = table(
    "named_sets",
    "A row for each set of each named search, anagrams spelled out.",
    column("name", String, "The search."),
    column("rank", Integer, _RANK),
    column("words", ARRAY(String), "The words, sorted."),
    column("mask", UBigInteger, "The letters that the words use, as bits."),
    column("unused", String, "The letters left over."),
    column("repeated", String, "The letters that are used more than once."),
    column("min_zipf", Double, "The Zipf value of the rarest word."),
    column(
        "letter_set",
        Integer,
        "A number shared by the sets that differ only by anagrams. NULL for near misses.",
        nullable=True,
    ),
    key=("name", "rank"),
    since=2,
)

evolution_runs = table(
    "evolution_runs",
    "A row for each run of the genetic search.",
    column("run", Integer, "The run's number, from 1."),
    column("lexicon", String, "The lexicon, which may have been replaced or removed since."),
    column("shape", String, "The words' lengths."),
    column("seed", BigInteger, "The seed that repeats the run."),
    column("settings", String, "The scheme, sizes and caps, as JSON."),
    column("words", ARRAY(String), "The fittest candidate, sorted."),
    column("fitness", Integer, "How many different letters it has."),
    column("solved", Boolean, "Whether its words share no letter."),
    column("generations", Integer, "How many generations were bred."),
    column("seconds", Double, "How long the run took."),
    key=("run",),
)

evolution_generations = table(
    "evolution_generations",
    "A row for each generation of each run.",
    column("run", Integer, "The run."),
    column("generation", Integer, "The generation. 0 is the random start."),
    column("population", Integer, "How many candidates it had."),
    column("best_fitness", Integer, "The most different letters in any of them."),
    column("mean_fitness", Double, "Their mean number of different letters."),
    key=("run", "generation"),
)

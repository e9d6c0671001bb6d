"""Tables of words and their frequencies."""

from duckdb_sqlalchemy.datatypes import UBigInteger
from sqlalchemy import BigInteger, Double, Integer, String

from letterbase.db.schema.base import column, table

lexicons = table(
    "lexicons",
    "A row for each word list.",
    column("lexicon", String, "The list's name."),
    column("alphabet", String, "Its letters. The first is bit 0 of a mask."),
    column("language", String, "The wordfreq language of its Zipf values. NULL for none.", nullable=True),
    column("words", Integer, "How many words it has."),
    column("origin", String, "The file or data that it was read from."),
    column(
        "folding",
        String,
        "How its letters were folded: forms, accents, turkish, middle-dot. NULL for fold_text alone.",
        nullable=True,
        since=2,
    ),
    key=("lexicon",),
)

letter_folds = table(
    "letter_folds",
    "What a lexicon's folding makes of a character, where fold_text is not enough. fold_for applies it.",
    column("lexicon", String, "The lexicon."),
    column("typed", String, "A character, such as é."),
    column("folded", String, "The lexicon's letters for it, such as e. Empty for a mark that is dropped."),
    key=("lexicon", "typed"),
    since=2,
)

words = table(
    "words",
    "A row for each word of each lexicon.",
    column("lexicon", String, "The lexicon."),
    column("word", String, "The word, in lower case and NFC."),
    column("length", Integer, "How many letters it has."),
    column("mask", UBigInteger, "Its letters as bits. Words share no letter where a.mask & b.mask = 0."),
    column("distinct_letters", Integer, "How many different letters it has."),
    column("pattern", String, "Its repeats, in capitals: three is ABCDD."),
    column("alphagram", String, "Its letters, sorted. Anagrams have the same one."),
    column("zipf", Double, "log10 of its uses in a billion words: 7 is the, 3 is uncommon, 0 is unlisted."),
    column("scowl_size", Integer, "The smallest SCOWL list with it, 10 to 95. NULL in yours.", nullable=True),
    key=("lexicon", "word"),
)

letter_triples = table(
    "letter_triples",
    "How often three letters follow each other in a lexicon. Ciphers spell unknown words by these.",
    column("lexicon", String, "The lexicon."),
    column("triple", String, "The letters. _ is the space before or after a word."),
    column("count", Integer, "How often they occur in the lexicon's words."),
    key=("lexicon", "triple"),
)

vocabulary = table(
    "vocabulary",
    "English as it is written, with names and contractions. Cryptograms are ranked by it.",
    column("word", String, "The word: a to z, and apostrophes."),
    column("pattern", String, "Its repeats, in capitals. Apostrophes stay."),
    column("zipf", Double, "log10 of its uses in a billion words."),
    key=("word",),
)

word_pairs = table(
    "word_pairs",
    "How often one English word follows another. Cryptograms are ranked by these too.",
    column("source", String, "The text that was counted: a row of sources."),
    column("first_word", String, "The first word. Empty at the start of a sentence or clause."),
    column("second_word", String, "The word after it. Empty at the end of a sentence or clause."),
    column("count", BigInteger, "How often the pair occurs in that text."),
    key=("source", "first_word", "second_word"),
)

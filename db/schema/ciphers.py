"""Tables of saved substitution ciphers, and of the languages that they are solved in."""

from sqlalchemy import ARRAY, BigInteger, Boolean, Double, Integer, String

from letterbase.db.schema.base import column, table

cipher_puzzles = table(
    "cipher_puzzles",
    "A row for each saved puzzle.",
    column("puzzle", String, "The puzzle's name."),
    column("kind", String, "How it was read, such as rows, grid, text or unspaced."),
    column("lexicon", String, "The lexicon that it was solved with, or a language, as in wordfreq:es."),
    column(
        "exhaustive", Boolean, "Whether its solutions are proved to be all the keys that fit the lexicon."
    ),
    column("solutions", Integer, "How many solutions are stored."),
    column("ciphertext", String, "The text, the rows a line each, or the grid with . as a block."),
    column("givens", String, "The known symbols and their letters, as a JSON object."),
    column("no_self", Boolean, "Whether a letter was forbidden to stand for itself."),
    column("strict", Boolean, "Whether unknown words were forbidden."),
    column(
        "cribs", ARRAY(String), "The words that were known to occur in it.", nullable=True, since=2, fill="[]"
    ),
    column(
        "model",
        String,
        "The model that rescored it: a name on Hugging Face, or folder: and a digest. NULL for none.",
        nullable=True,
        since=3,
    ),
    key=("puzzle",),
)

cipher_rows = table(
    "cipher_rows",
    "A row for each word of a saved puzzle.",
    column("puzzle", String, "The puzzle."),
    column("position", Integer, "The word's place in the plaintext, from 1."),
    column("label", String, "Where to find it in the puzzle."),
    column("symbols", ARRAY(String), "Its symbols."),
    column("candidates", Integer, "How many words have its pattern."),
    column("pruned_candidates", Integer, "How many are left after the givens and one round of narrowing."),
    key=("puzzle", "position"),
)

cipher_solutions = table(
    "cipher_solutions",
    "A row for each solution of a saved puzzle.",
    column("puzzle", String, "The puzzle."),
    column("rank", Integer, "Its place, from 1: by score, then by plaintext."),
    column("plaintext", String, "The puzzle, deciphered."),
    column("score", Double, "How likely the plaintext is, as a log10. Higher is better."),
    column(
        "unknown_words", ARRAY(String), "Its words that the lexicon lacks (for a text, the vocabulary too)."
    ),
    column("grid", String, "A grid, filled, with . as a block. NULL for other kinds.", nullable=True),
    column(
        "alphabet",
        String,
        "The key's rule: caesar, atbash, affine, k1, k2 or k3. NULL for none.",
        nullable=True,
        since=2,
    ),
    column(
        "keyword",
        String,
        "The word or phrase of a keyed alphabet. NULL if none was found.",
        nullable=True,
        since=2,
    ),
    column(
        "guessed",
        ARRAY(String),
        "The symbols whose letter the evidence does not settle.",
        nullable=True,
        since=2,
        fill="[]",
    ),
    key=("puzzle", "rank"),
)

cipher_keys = table(
    "cipher_keys",
    "A row for each symbol of each solution.",
    column("puzzle", String, "The puzzle."),
    column("rank", Integer, "The solution."),
    column("symbol", String, "The symbol, in lower case."),
    column("letter", String, "The letter that it stands for."),
    key=("puzzle", "rank", "symbol"),
)

letter_grams = table(
    "letter_grams",
    "The letter model by which ciphers without spaces are solved: how common each piece of a word is.",
    column("language", String, "A language of wordfreq: en, or one that was stored."),
    column("gram", String, "Five letters inside a word, or up to four beside _, which is a word's edge."),
    column("count", BigInteger, "Its uses in a billion words."),
    key=("language", "gram"),
    since=2,
)

language_words = table(
    "language_words",
    "wordfreq's words for each language that was stored, so that ciphers in it start sooner.",
    column("language", String, "The language, such as es."),
    column("word", String, "The word, with only the accents that make a letter of the language's alphabet."),
    column("zipf", Double, "log10 of its uses in a billion words, in all spellings."),
    key=("language", "word"),
    since=2,
)

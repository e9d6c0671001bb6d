"""Tables of Wordle."""

from sqlalchemy import ARRAY, BigInteger, Boolean, Double, Integer, String

from letterbase.db.schema.base import column, table

wordle_games = table(
    "wordle_games",
    "A row for each game of Wordle that is solved in this file.",
    column("game", String, "The game's name."),
    column("guesses", String, "The lexicon of its guesses."),
    column(
        "answers",
        String,
        "The lexicon of its answers. NULL if they were picked from the guesses.",
        nullable=True,
    ),
    column("length", Integer, "How many letters its words have."),
    column("hard", Boolean, "Whether a guess must use the greens and yellows so far."),
    column("max_guesses", Integer, "How many guesses a player has."),
    column("guess_count", Integer, "How many words may be guessed, with the answers."),
    column("answer_count", Integer, "How many words may be the answer. All are as likely."),
    column("openers", ARRAY(String), "The first guesses that were asked for. Empty if letterbase chose."),
    column("steps", BigInteger, "The budget of the search, for each opener."),
    key=("game",),
    since=3,
)

wordle_words = table(
    "wordle_words",
    "A row for each word that may be guessed in a game of Wordle.",
    column("game", String, "The game."),
    column("word", String, "The word."),
    column("is_answer", Boolean, "Whether it may be the answer."),
    column(
        "suggested",
        Boolean,
        "False for an offensive word of a bundled lexicon, which only a player may choose.",
    ),
    column(
        "zipf",
        Double,
        "How common it is, as in words. Of guesses that split alike, the search takes the commonest.",
    ),
    key=("game", "word"),
    since=3,
)

wordle_openers = table(
    "wordle_openers",
    "A row for each first guess that a game of Wordle was solved for.",
    column("game", String, "The game."),
    column("opener", String, "The first guess."),
    column(
        "total_guesses",
        Integer,
        "The guesses that its tree takes, summed over the answers. NULL if it has no tree that always wins.",
        nullable=True,
    ),
    column("mean_guesses", Double, "The same for one answer, on average.", nullable=True),
    column("worst", Integer, "The most guesses that an answer takes in this tree.", nullable=True),
    column("exact", Boolean, "Whether it is proved that the opener has no better tree, or none at all."),
    key=("game", "opener"),
    since=3,
)

wordle_moves = table(
    "wordle_moves",
    "A row for each position on the tree of a stored opener, with the guess to make.",
    column("game", String, "The game."),
    column(
        "history", String, "The guesses and clues so far, like salet:_y__g courd:_____. Empty at the start."
    ),
    column("guess", String, "The best guess. At the start, the best of the stored openers."),
    column("answers", Integer, "How many answers fit the clues."),
    column("total_guesses", Integer, "The guesses from here on, with this one, summed over those answers."),
    column("mean_guesses", Double, "The same for one answer, on average."),
    column("exact", Boolean, "Whether it is proved that no guess does better."),
    key=("game", "history"),
    since=3,
)

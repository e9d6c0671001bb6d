"""Adding and removing games of Wordle, and keeping them in step with their lexicons."""

from collections.abc import Iterable
from dataclasses import asdict
from dataclasses import replace as changed
from typing import Annotated, Any

from letterbase.builders.draft import Draft, drafting
from letterbase.db.errors import InputError, blaming
from letterbase.db.location import PathArgument, ready_path
from letterbase.db.messages import Progress, log_notices
from letterbase.db.text import check_name, counted, examples, quoted
from letterbase.query.answers import Rows
from letterbase.query.declarations import write
from letterbase.query.lexicons.rows import ENGLISH, lexicon_in
from letterbase.query.options import Option, Replace
from letterbase.query.wordle.histories import read_word
from letterbase.query.wordle.questions import MAX_STEPS
from letterbase.query.wordle.rows import WORDLE, WordleGame, WordleOpener, check_table_size, wordle_game_in

WORDLE_TABLES = ("wordle_games", "wordle_words", "wordle_openers", "wordle_moves")
STEPS_FOR_AN_OPENER = 300_000_000
# Its words are counted when it is loaded.
BUILT_IN_WORDLE = WordleGame(WORDLE, ENGLISH, None, 5, False, 6, 0, 0, ["slate"], STEPS_FOR_AN_OPENER)

# A game's rows of `wordle_words`. Only the bundled lexicons have SCOWL sizes, so a user's list is taken as it
# is. From a bundled one we pick the familiar words, less plurals and -ed forms, as the real game does.
_WORDS = """
WITH listed AS (
    SELECT *, scowl_size IS NOT NULL
        AND word IN (SELECT word FROM offensive_words WHERE language = 'en') AS offends
    FROM words WHERE lexicon IN ($guesses, $answers) AND length = $length
), stems AS (
    SELECT word FROM words WHERE lexicon = $guesses AND length < $length AND scowl_size <= 60
), inflections AS (
    SELECT word || ending AS word FROM stems, unnest(['s', 'es', 'd', 'ed']) endings(ending)
    UNION ALL
    SELECT word[:-2] || ending FROM stems, unnest(['ies', 'ied']) endings(ending) WHERE word LIKE '%y'
    UNION ALL
    SELECT word || word[-1] || 'ed' FROM stems
), judged AS (
    SELECT *, CASE
        WHEN $answers IS NOT NULL THEN lexicon = $answers
        WHEN scowl_size IS NULL THEN true
        ELSE scowl_size <= 60 AND zipf >= 1.8
            AND NOT (regexp_matches(word, '([^s]s|[^e]ed)$') AND word IN (FROM inflections))
    END AS is_picked
    FROM listed
)
SELECT $game, word, bool_or(is_picked AND NOT offends), bool_or(NOT offends), max(zipf)
FROM judged GROUP BY word ORDER BY word
"""


@write("wordle add", example="hard --hard --opener salet")
def add_wordle(
    name: Annotated[str, Option("The new game's name.", is_argument=True)],
    guesses: Annotated[
        str | None, Option("The words that may be guessed, beside the answers.", "LEXICON", usual=ENGLISH)
    ] = None,
    answers: Annotated[
        str | None,
        Option(
            "The words that may be the answer. Default: the guesses, of a bundled list the familiar ones.",
            "LEXICON",
        ),
    ] = None,
    *,
    length: Annotated[int, Option("How many letters the words have.", "N", least=3, most=8)] = 5,
    hard: Annotated[bool, Option("Hard mode: a guess must use the greens and yellows so far.")] = False,
    max_guesses: Annotated[int, Option("How many guesses a player has.", "N", least=1, most=20)] = 6,
    openers: Annotated[
        str | Iterable[str],
        Option("A first guess to solve for. Default: a good one.", "WORD", alias="opener"),
    ] = (),
    steps: Annotated[
        int,
        Option(
            "How long to search for each opener. A million steps take about a second.",
            "N",
            least=0,
            most=MAX_STEPS,
        ),
    ] = STEPS_FOR_AN_OPENER,
    replace: Replace = False,
    path: PathArgument = None,
    progress: Progress = log_notices,
) -> Rows[WordleOpener]:
    """Make a game of Wordle from word lists, and store the tree of best play for each opener."""
    check_name(name, "game", [WORDLE])
    with drafting(ready_path(path), progress) as draft:
        with blaming("guesses"):
            guesses = lexicon_in(draft.snapshot(), guesses).lexicon
        game = WordleGame(name, guesses, answers, length, hard, max_guesses, 0, 0, list(openers), steps)
        draft.claim_name("wordle_games", "game", name, replace)
        with draft.run("wordle", name, parameters_of(game)):
            return load_wordle(draft, game)


@write("wordle remove", example="hard", done="Removed {name}.")
def remove_wordle(
    name: Annotated[str, Option("The game.", is_argument=True)],
    *,
    path: PathArgument = None,
    progress: Progress = log_notices,
) -> None:
    """Remove a game of Wordle."""
    with drafting(ready_path(path), progress, create=False) as draft:
        with blaming("name"):
            wordle_game_in(draft.snapshot(), name)
        draft.delete(WORDLE_TABLES, game=name)


def parameters_of(game: WordleGame) -> dict[str, Any]:
    return {name: value for name, value in asdict(game).items() if not name.endswith("_count")}


def load_wordle(draft: Draft, game: WordleGame) -> Rows[WordleOpener]:
    from letterbase.builders.wordle.trees import load_trees

    return load_trees(draft, _load_words(draft, game))


def solve_wordles_again(draft: Draft, lexicon: str) -> None:
    """Solve each game whose words have changed. If one cannot be made, refuse before solving any."""
    from letterbase.builders.wordle.trees import load_trees

    lexicons = {name for (name,) in draft.execute("SELECT lexicon FROM lexicons")}
    games = []
    for game in _games_of(draft, lexicon):
        if not {game.guesses, game.answers or game.guesses} <= lexicons:
            draft.note(
                f"Kept the Wordle game {quoted(game.game)} as it was, since its other lexicon is gone."
            )
        elif draft.execute(_WORDS, _word_parameters(game)) != draft.execute(
            "FROM wordle_words WHERE game = ? ORDER BY word", [game.game]
        ):
            try:
                games.append(_load_words(draft, game))
            except InputError as error:
                raise type(error)(
                    f"The Wordle game {quoted(game.game)} cannot be made from the new {quoted(lexicon)}. "
                    f"{error.message.template} Remove the game first, or give the list another name.",
                    field="name",
                ) from None
    for game in games:
        with draft.run("wordle", game.game, parameters_of(game)):
            notes = load_trees(draft, game).notes
        for note in [f"Solved the Wordle game {quoted(game.game)} again.", *notes]:
            draft.note(note)


def keep_wordles(draft: Draft, lexicon: str) -> None:
    """A game has its own copy of its words, and so outlives its lexicons."""
    if names := [game.game for game in _games_of(draft, lexicon)]:
        draft.note(f"Kept {counted(len(names), 'Wordle game')} made from it: {examples(names)}.")


def _games_of(draft: Draft, lexicon: str) -> list[WordleGame]:
    return draft.snapshot().rows(
        WordleGame, "wordle_games WHERE ? IN (guesses, answers) ORDER BY game", [lexicon]
    )


def _word_parameters(game: WordleGame) -> dict[str, Any]:
    return {"game": game.game, "guesses": game.guesses, "answers": game.answers, "length": game.length}


def _load_words(draft: Draft, game: WordleGame) -> WordleGame:
    """Check the game, and store it with its words, as yet without a tree."""
    file = draft.snapshot()
    for field, lexicon in {"guesses": game.guesses, "answers": game.answers or game.guesses}.items():
        with blaming(field):
            lexicon_in(file, lexicon)
        if not draft.execute("FROM words WHERE lexicon = ? AND length = ? LIMIT 1", [lexicon, game.length]):
            raise InputError(f"{quoted(lexicon)} has no word of {game.length} letters.", field=field)
    draft.delete(WORDLE_TABLES, game=game.game)
    draft.execute(f"INSERT INTO wordle_words {_WORDS}", _word_parameters(game))
    [(guesses, answers)] = draft.execute(
        "SELECT count(*), count_if(is_answer) FROM wordle_words WHERE game = ?", [game.game]
    )
    check_table_size(guesses, answers, "answers")
    game = changed(game, guess_count=guesses, answer_count=answers)
    draft.insert("wordle_games", **asdict(game))
    openers = list(dict.fromkeys(read_word(file, opener, game.game, "openers") for opener in game.openers))
    draft.execute("UPDATE wordle_games SET openers = ? WHERE game = ?", [openers, game.game])
    return changed(game, openers=openers)

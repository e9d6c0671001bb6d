"""The default build: what every letterbase file holds."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from letterbase.builders.draft import Draft, drafting, input_hash
from letterbase.db.location import PathArgument, database_path
from letterbase.db.messages import Progress, log_notices
from letterbase.query.answers import Rows
from letterbase.query.declarations import write
from letterbase.query.options import Option

if TYPE_CHECKING:
    from letterbase.db.connection import Connection

# Raise this when a builder's results change, so that `build` redoes files that are otherwise up to date.
_REVISION = 1


@dataclass(frozen=True, slots=True)
class BuildStep:
    """One part of the default build. `seconds` is `None` if it was up to date."""

    builder: str
    target: str
    seconds: float | None


@dataclass(frozen=True)
class _Part:
    builder: str
    target: str
    parameters: Mapping[str, Any]
    load: Callable[[Draft], object]
    present_if: str

    def is_users(self, connection: "Connection") -> bool:
        from letterbase.builders.blind.storing import is_users_game

        return self.builder == "game" and is_users_game(connection, self.target)

    def is_current(self, connection: "Connection") -> bool:
        if self.is_users(connection):
            return True
        latest = "SELECT arg_max(input_hash, build) FROM builds WHERE builder = ? AND target = ?"
        query = f"SELECT ({latest}) = ? AND EXISTS (FROM {self.present_if})"
        return connection.execute(
            query, [self.builder, self.target, input_hash(self.parameters)]
        ).fetchall() == [(True,)]


@write("build", example="--db puzzles.duckdb")
def build(
    path: PathArgument = None,
    *,
    force: Annotated[bool, Option("Rebuild even what is up to date.")] = False,
    progress: Progress = log_notices,
) -> Rows[BuildStep]:
    """Solve the built-in puzzles into the file, or bring it up to date. What you added is kept."""
    from letterbase.db import install
    from letterbase.db.connection import open_read_only, read_every_block

    location, parts = database_path(path), list(_parts())
    notes = [f"{location} is up to date."]
    if location.exists() and not force:
        with open_read_only(location) as connection:
            if install.is_up_to_date(connection) and all(part.is_current(connection) for part in parts):
                read_every_block(connection, location)
                return Rows(BuildStep, (BuildStep(part.builder, part.target, None) for part in parts), notes)
    with drafting(location, progress) as draft:
        if force:
            install.bring_up_to_date(draft.connection)
        return Rows(BuildStep, (_build_part(draft, part, force) for part in parts), notes)


def _build_part(draft: Draft, part: _Part, force: bool) -> BuildStep:
    if (part.is_users if force else part.is_current)(draft.connection):
        return BuildStep(part.builder, part.target, None)
    with draft.run(part.builder, part.target, part.parameters):
        part.load(draft)
    [(seconds,)] = draft.execute("SELECT arg_max(seconds, build) FROM builds")
    return BuildStep(part.builder, part.target, round(seconds, 2))


def _parts() -> Iterator[_Part]:
    from importlib.metadata import version

    from letterbase.builders.blind.storing import BUILT_IN_GAMES, load_game
    from letterbase.builders.ciphers.language_tables import load_language
    from letterbase.builders.ciphers.saved import SLOT_MACHINE, load_slot_machine
    from letterbase.builders.data import SCOWL_FILE, SLOT_MACHINE_FILE, WORD_PAIR_FILES, bundled
    from letterbase.builders.lexicons.storing import BUILT_IN_LEXICONS, load_built_in_lexicon
    from letterbase.builders.sets.storing import ORDER_REVISION, load_sets
    from letterbase.query.blind.rows import LETTERS
    from letterbase.query.lexicons.rows import ENGLISH
    from letterbase.query.sets.filters import FIVE_BY_FIVE

    def parameters(*files: str, **more: Any) -> dict[str, Any]:
        return {"revision": _REVISION, **{name: input_hash({}, bundled(name))[:16] for name in files}, **more}

    wordfreq = version("wordfreq")
    for game, rules in BUILT_IN_GAMES.items():
        present = "blind_moves" if game == LETTERS else f"blind_games WHERE game = '{game}'"
        load = partial(load_game, name=game, rules=rules)
        yield _Part("game", game, parameters(**rules.parameters()), load, present)
    language = parameters(*WORD_PAIR_FILES.values(), wordfreq=wordfreq)
    yield _Part("language", "en", language, load_language, "letter_grams WHERE language = 'en'")
    for lexicon, size in BUILT_IN_LEXICONS.items():
        words = parameters(SCOWL_FILE, size=size, wordfreq=wordfreq)
        yield _Part(
            "lexicon",
            lexicon,
            words,
            partial(load_built_in_lexicon, name=lexicon),
            f"lexicons WHERE lexicon = '{lexicon}'",
        )
        load_5x5 = partial(load_sets, lexicon=lexicon, shape=FIVE_BY_FIVE)
        stored = f"word_set_shapes WHERE lexicon = '{lexicon}' AND shape = '{FIVE_BY_FIVE}' AND stored"
        yield _Part("sets", f"{lexicon} {FIVE_BY_FIVE}", {**words, "order": ORDER_REVISION}, load_5x5, stored)
    puzzle = parameters(SLOT_MACHINE_FILE, SCOWL_FILE, lexicon=ENGLISH, wordfreq=wordfreq, guessed=True)
    yield _Part(
        "puzzle", SLOT_MACHINE, puzzle, load_slot_machine, f"cipher_puzzles WHERE puzzle = '{SLOT_MACHINE}'"
    )

"""The default build: the built-in things, and which of them a file is to hold."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from letterbase.builders.draft import Draft, drafting, input_hash
from letterbase.db.errors import InputError
from letterbase.db.location import PathArgument, database_path
from letterbase.db.messages import Progress, log_notices, option
from letterbase.db.text import quoted
from letterbase.query.answers import Rows
from letterbase.query.declarations import write
from letterbase.query.options import Option

if TYPE_CHECKING:
    from letterbase.db.connection import Connection

# Raise this when a builder's results change, so that `build` redoes files that are otherwise up to date.
_REVISION = 1
# Only the default build gives its runs a revision.
_IS_NEW_OR_HAD_THE_DEFAULT_BUILD = """builds HAVING coalesce(bool_or(parameters LIKE '{"revision"%'), true)"""


@dataclass(frozen=True, slots=True)
class BuildStep:
    """One part of the default build. `seconds` is `None` if it was up to date."""

    builder: str
    target: str
    seconds: float | None


@dataclass(frozen=True)
class _Part:
    """`built_if` has rows once it is loaded. If they can be lost while the thing itself stays, `held_if` has
    rows until the user removes it. `needs` names what must be built first, and is declared earlier.
    """

    builder: str
    target: str
    parameters: Mapping[str, Any]
    load: Callable[[Draft], object]
    built_if: str
    held_if: str = ""
    needs: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        """What `only` calls it. A lexicon's sets go by the lexicon's name."""
        return self.target.split()[0]

    def is_held(self, connection: "Connection") -> bool:
        return _has_rows(connection, self.held_if or self.built_if)

    def is_new(self, connection: "Connection") -> bool:
        return not _has_rows(connection, "builds WHERE builder = ? AND target = ?", self.builder, self.target)

    def is_users(self, connection: "Connection") -> bool:
        from letterbase.builders.blind.storing import is_users_game

        return self.builder == "game" and is_users_game(connection, self.target)

    def is_current(self, connection: "Connection") -> bool:
        latest = "builds WHERE builder = ? AND target = ? HAVING arg_max(input_hash, build) = ?"
        return self.is_users(connection) or (
            _has_rows(connection, latest, self.builder, self.target, input_hash(self.parameters))
            and _has_rows(connection, self.built_if)
        )


@write("build", example="--db puzzles.duckdb")
def build(
    path: PathArgument = None,
    *,
    only: Annotated[
        str | Iterable[str],
        Option("Build just these, such as letters,english, and what they need.", "NAME,NAME"),
    ] = (),
    all: Annotated[bool, Option("Build every built-in thing, also those that you removed.")] = False,
    force: Annotated[bool, Option("Rebuild even what is up to date.")] = False,
    progress: Progress = log_notices,
) -> Rows[BuildStep]:
    """Solve the built-in puzzles into the file, or bring it up to date. What you added is kept.

    The file remembers `only`. Without that or `all`, what it holds is brought up to date, what you removed
    stays away, and only a new file or one that had the whole build gains what it never had.
    """
    from letterbase.db import definitions
    from letterbase.db.connection import open_read_only, read_every_block

    location, parts = database_path(path), list(_parts())
    choice = _choice(only, all, parts)
    if location.exists() and not force:
        with open_read_only(location) as connection:
            if definitions.is_up_to_date(connection) and choice in (None, _remembered(connection)):
                wanted = _wanted(connection, parts, choice, force)
                if not [part for part in wanted if not part.is_current(connection)]:
                    read_every_block(connection, location)
                    steps = [BuildStep(part.builder, part.target, None) for part in wanted]
                    return Rows(BuildStep, steps, _notes(connection, location, parts))
    with drafting(location, progress) as draft:
        if force:
            from letterbase.db.migrations import bring_up_to_date

            bring_up_to_date(draft.connection)
        if choice is not None:
            draft.delete(["build_choice"])
            draft.execute("INSERT INTO build_choice SELECT unnest(?::VARCHAR[])", [sorted(choice)])
        steps = [_build_part(draft, part, force) for part in _wanted(draft.connection, parts, choice, force)]
        return Rows(BuildStep, steps, _notes(draft.connection, location, parts))


def _choice(only: Iterable[str], everything: bool, parts: list[_Part]) -> set[str] | None:
    """The names to remember, which are none for the whole build. `None` keeps to what the file has."""
    known = dict.fromkeys(part.name for part in parts)
    names = {name.strip() for text in only for name in text.split(",")}
    if names and everything:
        raise InputError(f"Give either {option('only')} or {option('all', True)}.", field="only")
    if unknown := sorted(names - known.keys()):
        raise InputError(
            f"{quoted(unknown[0])} is not built in. Choose from {', '.join(known)}.", field="only"
        )
    return names if names or everything else None


def _remembered(connection: "Connection") -> set[str]:
    return {name for (name,) in connection.execute("FROM build_choice").fetchall()}


def _wanted(
    connection: "Connection", parts: list[_Part], choice: set[str] | None, force: bool
) -> list[_Part]:
    if choice is None:
        names = {part.name for part in parts if part.is_held(connection)}
        if not _remembered(connection) and _has_rows(connection, _IS_NEW_OR_HAD_THE_DEFAULT_BUILD):
            names |= {part.name for part in parts if part.is_new(connection)}
    else:
        names = set(choice or (part.name for part in parts))
    for part in reversed(parts):
        if part.name in names and (force or choice or not part.is_current(connection)):
            names.update(part.needs)
    return [part for part in parts if part.name in names]


def _notes(connection: "Connection", location: Path, parts: list[_Part]) -> list[str]:
    absent = ", ".join(dict.fromkeys(part.name for part in parts if not part.is_held(connection)))
    advice = f"It does not hold {absent}. {option('only')} adds some, and {option('all', True)} all."
    return [f"{location} is up to date.", *([advice] if absent else [])]


def _has_rows(connection: "Connection", source: str, *parameters: str) -> bool:
    return connection.execute(f"SELECT EXISTS (SELECT 1 FROM {source})", parameters).fetchall() == [(True,)]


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
    from letterbase.builders.wordle.storing import BUILT_IN_WORDLE, load_wordle, parameters_of
    from letterbase.query.blind.rows import LETTERS
    from letterbase.query.lexicons.rows import ENGLISH
    from letterbase.query.sets.filters import FIVE_BY_FIVE
    from letterbase.query.wordle.rows import WORDLE

    def parameters(*files: str, **more: Any) -> dict[str, Any]:
        return {"revision": _REVISION, **{name: input_hash({}, bundled(name))[:16] for name in files}, **more}

    wordfreq = version("wordfreq")
    for game, rules in BUILT_IN_GAMES.items():
        held = f"blind_games WHERE game = '{game}'"
        load = partial(load_game, name=game, rules=rules)
        built = "blind_moves" if game == LETTERS else held
        yield _Part("game", game, parameters(**rules.parameters()), load, built, held)
    language = parameters(*WORD_PAIR_FILES.values(), wordfreq=wordfreq)
    yield _Part("language", "en", language, load_language, "letter_grams WHERE language = 'en'", "vocabulary")
    for lexicon, size in BUILT_IN_LEXICONS.items():
        words = parameters(SCOWL_FILE, size=size, wordfreq=wordfreq)
        held = f"lexicons WHERE lexicon = '{lexicon}'"
        yield _Part("lexicon", lexicon, words, partial(load_built_in_lexicon, name=lexicon), held)
        load_5x5 = partial(load_sets, lexicon=lexicon, shape=FIVE_BY_FIVE)
        stored = f"word_set_shapes WHERE lexicon = '{lexicon}' AND shape = '{FIVE_BY_FIVE}' AND stored"
        sets = {**words, "order": ORDER_REVISION}
        yield _Part("sets", f"{lexicon} {FIVE_BY_FIVE}", sets, load_5x5, stored, held)
    puzzle = parameters(SLOT_MACHINE_FILE, SCOWL_FILE, lexicon=ENGLISH, wordfreq=wordfreq, guessed=True)
    saved = f"cipher_puzzles WHERE puzzle = '{SLOT_MACHINE}'"
    yield _Part("puzzle", SLOT_MACHINE, puzzle, load_slot_machine, saved, needs=("en", ENGLISH))
    wordle = parameters(SCOWL_FILE, wordfreq=wordfreq, **parameters_of(BUILT_IN_WORDLE))
    held = f"wordle_games WHERE game = '{WORDLE}'"
    yield _Part("wordle", WORDLE, wordle, partial(load_wordle, game=BUILT_IN_WORDLE), held, needs=(ENGLISH,))

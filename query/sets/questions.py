"""Questions about word sets. Each is answered from the sets that are stored, or else by a search."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import chain, islice
from typing import TYPE_CHECKING, Annotated, Literal, Unpack

from letterbase.db.errors import LimitError, NotBuiltError
from letterbase.db.messages import Message, option
from letterbase.db.text import counted, quoted
from letterbase.query.answers import Rows, Stream
from letterbase.query.declarations import Subject, question
from letterbase.query.lexicons.filters import LexiconName
from letterbase.query.options import Limit, Offset, Option
from letterbase.query.sets.filters import Search, SetOptions, ShapeText, search_for
from letterbase.query.sets.rows import (
    BuiltShape,
    EvolutionRun,
    Generation,
    NamedSearch,
    NearMiss,
    Opener,
    SetCount,
    UnusedInSets,
    WordInSets,
    WordSet,
)
from letterbase.query.sets.stored import stored_sets
from letterbase.query.snapshot import Snapshot

if TYPE_CHECKING:
    from letterbase.query.sets.pool import WordPool

MAX_BEST_SETS = 100_000

_MOST_LETTERS_TO_GIVE_UP = 6

SearchName = Annotated[
    str | None, Option("A stored search, in place of a word list and shape.", "NAME", label="Saved search")
]


@question("sets count", example="--shape 4x5", queue="search")
def count_sets(
    file: Snapshot,
    lexicon: LexiconName = None,
    shape: ShapeText = None,
    *,
    name: SearchName = None,
    **filters: Unpack[SetOptions],
) -> SetCount:
    """Count the sets exactly, without listing them."""
    search = search_for(file, lexicon, shape, filters, name)
    count = (stored_sets(file, search, needs_rows=False) or _pool(file, search)).count()
    return count if count.sets else count.noting(why_none(file, search))


@question("sets list", example="--shape 4x5 --with crane --limit 5", route="sets", queue="search")
def sets(
    file: Snapshot,
    lexicon: LexiconName = None,
    shape: ShapeText = None,
    *,
    name: SearchName = None,
    limit: Limit = None,
    offset: Offset = 0,
    **filters: Unpack[SetOptions],
) -> Stream[WordSet | NearMiss]:
    """List the sets, the most familiar first."""
    search = search_for(file, lexicon, shape, filters, name)
    found = (stored_sets(file, search) or _pool(file, search)).sets(limit, offset)
    first = list(islice(found, 1))
    notes = () if first or offset or limit == 0 else why_none(file, search)
    return Stream(NearMiss if search.min_letters else WordSet, chain(first, found), notes)


@question("sets best", example="--shape 2x5 --max-size 35 --by bits --limit 3", queue="search")
def best_sets(
    file: Snapshot,
    lexicon: LexiconName = None,
    shape: Annotated[str, Option("2x5 is two guesses of five letters.", "SHAPE")] = "3x5",
    *,
    against: Annotated[
        str | None, Option("The word list of answers. Default: that of the guesses.", "NAME", label="Answers")
    ] = None,
    by: Annotated[
        Literal["bits", "answers_left", "worst", "letters"],
        Option(
            "The information in the clues, the answers left on average or at worst, or the letters found.",
            label="Rank by",
        ),
    ] = "letters",
    limit: Limit = 10,
    offset: Offset = 0,
    **filters: Unpack[SetOptions],
) -> Rows[Opener]:
    """Find the best Wordle openers. A note says whether all the sets were ranked, or a shortlist."""
    from letterbase.query.sets.openers import best_openers

    # A front end asks for one row more than it shows.
    if offset + (limit or 0) > MAX_BEST_SETS + 1:
        raise LimitError(f"Only the best {MAX_BEST_SETS:,} sets are ranked. Ask for fewer.", field="limit")
    search = search_for(file, lexicon, shape, filters)
    count = MAX_BEST_SETS - offset if limit is None else min(limit, MAX_BEST_SETS - offset)
    found = best_openers(file, _pool(file, search), against or search.lexicon.lexicon, by, count, offset)
    if offset + len(found) >= MAX_BEST_SETS:
        return found.noting([*found.notes, f"Only the best {MAX_BEST_SETS:,} sets are ranked."])
    return found if found or offset or not count else found.noting(why_none(file, search))


@question("sets stats", example="--shape 3x7 --by unused --limit 5", queue="search")
def set_stats(
    file: Snapshot,
    lexicon: LexiconName = None,
    shape: ShapeText = None,
    *,
    by: Annotated[
        Literal["word", "unused"], Option("Count by word, or by the letters left over.", label="Count by")
    ] = "word",
    name: SearchName = None,
    **filters: Unpack[SetOptions],
) -> Rows[WordInSets | UnusedInSets]:
    """Count the sets that have each word, or leave each letter over, most first. No set is listed."""
    search = search_for(file, lexicon, shape, filters, name)
    source = stored_sets(file, search) or _pool(file, search)
    row_type, order = (WordInSets, None) if by == "word" else (UnusedInSets, search.lexicon.alphabet.index)
    counts = {item: count for item, count in source.counts(by).items() if count}
    items = sorted(sorted(counts, key=order), key=lambda item: -counts[item])
    rows = Rows[WordInSets | UnusedInSets](row_type, (row_type(item, counts[item]) for item in items))
    if not rows:
        rows.noting(["These sets leave no letter over."] if source.count().sets else why_none(file, search))
    return rows


@question()
def notes_on_sets(
    file: Snapshot,
    lexicon: LexiconName = None,
    shape: ShapeText = None,
    *,
    name: SearchName = None,
    found: bool = False,
    **filters: Unpack[SetOptions],
) -> list[str]:
    """The `notes` that an answer has unless sets were `found`: why not, and which question finds some."""
    return (
        [] if found else list(map(Message, why_none(file, search_for(file, lexicon, shape, filters, name))))
    )


@question("sets searches")
def searches(file: Snapshot) -> Rows[NamedSearch]:
    """List the searches that are stored under a name."""
    return file.rows(NamedSearch, "named_searches ORDER BY name")


@question("sets shapes")
def shapes(file: Snapshot) -> Rows[BuiltShape]:
    """List the lexicons and shapes whose sets are stored or counted."""
    return file.rows(BuiltShape, "word_set_shapes ORDER BY lexicon, shape")


@question("sets runs")
def runs(file: Snapshot) -> Rows[EvolutionRun]:
    """List the stored runs of the genetic search."""
    return file.rows(EvolutionRun, "evolution_results ORDER BY run")


@question("sets runs", switch="run", route="sets/runs/{run}")
def generations(
    file: Snapshot, run: Annotated[int, Option("Show this run's generations.", "N")]
) -> Rows[Generation]:
    """The best and mean fitness of each generation of a run."""
    if found := file.rows(Generation, "evolution_generations WHERE run = ? ORDER BY generation", [run]):
        return found
    raise NotBuiltError(f"The file has no run {run}. `letterbase sets runs` lists them.", field="run")


class Sets(Subject):
    """`kb.sets`."""

    count = count_sets
    list = sets
    best = best_sets
    stats = set_stats
    notes = notes_on_sets
    searches = searches
    shapes = shapes
    runs = runs
    generations = generations


def why_none(file: Snapshot, search: Search) -> Iterator[str]:
    """The note on a question that has no sets. It takes searches of its own, which run when it is read."""
    if named := search.named:
        passing = ", and none passes the filters" if named.sets else ""
        yield f"The search {quoted(named.name)} has {counted(named.sets, 'set')}{passing}."
    else:
        yield " ".join(_reasons(file, search))


def _reasons(file: Snapshot, search: Search) -> Iterator[str]:
    def count(filters: dict[str, object]) -> int:
        return _pool(file, search._replace(filters=filters)).count(is_aside=True).sets

    shape, name, alphabet = search.shape, quoted(search.lexicon.lexicon), len(search.lexicon.alphabet)
    letters = search.min_letters or sum(shape.lengths)
    sets = "pangram" if shape.is_pangram else f"{shape} set"
    enough = f" with {letters} different letters" if search.min_letters else ""
    filters = [each for each in search.filters if each != "min_letters"]
    if letters > alphabet:
        yield f"That takes {letters} different letters, and {name} has only {alphabet}."
    elif not filters:
        yield f"{name} has no {sets}{enough}."
    else:
        the_filters = "the filters" if filters[1:] else "the filter"
        yield f"No {sets}{enough} passes {the_filters} {', '.join(map(option, filters))}."
        with suppress(LimitError):
            others = count({"min_letters": search.min_letters})
            yield f"Without {the_filters}, {name} has {counted(others, 'set') if others else 'none either'}."
    with suppress(LimitError):
        for fewer in range(min(letters - 1, alphabet), 0, -1)[:_MOST_LETTERS_TO_GIVE_UP]:
            if found := count(search.filters | {"min_letters": fewer}):
                yield f"{option('min_letters', fewer)} finds {found:,}."
                return


def _pool(file: Snapshot, search: Search) -> "WordPool":
    """It is imported only now, so that a stored answer loads no numpy."""
    from letterbase.query.sets.pool import WordPool

    return WordPool(file, search)

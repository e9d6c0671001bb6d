"""Commands about sets of words that share no letter."""

from itertools import chain, islice
from typing import Annotated

import typer

from letterbase import builders
from letterbase.cli.options import (
    Database,
    Format,
    LexiconName,
    Limit,
    PictureFile,
    Replace,
    command_group,
    open_file,
    spread,
)
from letterbase.cli.output import Output
from letterbase.cli.sets import evolution
from letterbase.cli.sets.options import SearchName, ShapeText
from letterbase.cli.terminal import notice, progress
from letterbase.query.defaults import BEST_SETS, ENGLISH, FIVE_BY_FIVE, THREE_BY_FIVE, Statistic
from letterbase.query.sets.filters import SetFilter
from letterbase.query.sets.rows import (
    NamedSearch,
    NearMiss,
    Opener,
    UnusedInSets,
    WordInSets,
    WordSet,
)

app = command_group()


@app.command()
@spread
def count(
    lexicon: LexiconName = ENGLISH,
    shape: ShapeText = FIVE_BY_FIVE,
    *,
    narrow: SetFilter,
    name: SearchName = None,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Count the sets exactly, without listing them.

    Example: letterbase sets count --shape 4x5
    """
    kb = open_file(db)
    with progress(None) as report:
        counted = builders.count_sets(kb, lexicon, shape, narrow=narrow, name=name, progress=report)
    Output(format, limit).records(type(counted), [counted])
    notice(*builders.notes_on_sets(kb, lexicon, shape, narrow=narrow, name=name, found=bool(counted.sets)))


@app.command("list")
@spread
def list_sets(
    lexicon: LexiconName = ENGLISH,
    shape: ShapeText = FIVE_BY_FIVE,
    *,
    narrow: SetFilter,
    name: SearchName = None,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """List the sets, the most familiar first.

    Example: letterbase sets list --shape 4x5 --with crane --limit 5
    """
    kb, output = open_file(db), Output(format, limit)
    found = builders.list_sets(kb, lexicon, shape, narrow=narrow, name=name, limit=output.wanted)
    first = list(islice(found, 1))
    output.records(
        type(first[0]) if first else NearMiss if narrow.min_letters else WordSet, chain(first, found)
    )
    notice(*builders.notes_on_sets(kb, lexicon, shape, narrow=narrow, name=name, found=bool(first)))


@app.command()
@spread
def best(
    lexicon: LexiconName = ENGLISH,
    shape: ShapeText = THREE_BY_FIVE,
    against: Annotated[
        str | None, typer.Option(metavar="NAME", help="The lexicon of answers. Default: that of the guesses.")
    ] = None,
    *,
    narrow: SetFilter,
    db: Database = None,
    format: Format = "table",
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="The best N sets.")] = BEST_SETS,
) -> None:
    """Find the best Wordle openers: the sets that find the most letters, and then the most greens.

    Example: letterbase sets best --shape 2x5 --max-size 35 --limit 3
    """
    kb = open_file(db)
    found = builders.best_sets(kb, lexicon, shape, against=against, narrow=narrow, limit=limit)
    Output(format, limit).records(Opener, found)
    notice(*builders.notes_on_sets(kb, lexicon, shape, narrow=narrow, found=bool(found)))


@app.command()
@spread
def stats(
    lexicon: LexiconName = ENGLISH,
    shape: ShapeText = FIVE_BY_FIVE,
    by: Annotated[Statistic, typer.Option(help="Count by word, or by the letters left over.")] = "word",
    *,
    narrow: SetFilter,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Count the sets that have each word, or leave each letter over, without listing them.

    Example: letterbase sets stats --shape 3x7 --by unused --limit 5
    """
    kb = open_file(db)
    rows = builders.set_stats(kb, lexicon, shape, by=by, narrow=narrow)
    Output(format, limit).records(WordInSets if by == "word" else UnusedInSets, rows)
    found = rows or builders.count_sets(kb, lexicon, shape, narrow=narrow).sets
    if found and not rows:
        notice("These sets leave no letter over.")
    notice(*builders.notes_on_sets(kb, lexicon, shape, narrow=narrow, found=bool(found)))


@app.command()
@spread
def plot(
    out: PictureFile,
    lexicon: LexiconName = ENGLISH,
    shape: ShapeText = FIVE_BY_FIVE,
    *,
    narrow: SetFilter,
    run: Annotated[
        int | None, typer.Option(metavar="N", help="Draw the fitness of this genetic run instead.")
    ] = None,
    db: Database = None,
) -> None:
    """Draw which letters the sets leave over, and which words carry the most of them.

    Example: letterbase sets plot --lexicon english-huge --out sets.png
    """
    from letterbase.cli.sets import plots

    if run is None:
        plots.plot_sets(open_file(db), lexicon, shape, narrow, out)
    else:
        plots.plot_run(open_file(db), run, out)


@app.command()
@spread
def build(
    lexicon: LexiconName = ENGLISH,
    shape: ShapeText = FIVE_BY_FIVE,
    *,
    narrow: SetFilter,
    name: Annotated[
        str | None,
        typer.Option("--name", metavar="NAME", help="Keep the search under this name. Filters need one."),
    ] = None,
    replace: Replace = False,
    count_only: Annotated[
        bool, typer.Option("--count-only", help="Store the count, and add no sets.")
    ] = False,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Search and store the sets for SQL: all those of a lexicon and shape, or any search by name.

    Example: letterbase sets build --min-letters 24 --min-zipf 3 --name near
    """
    with progress() as report:
        built = builders.build_sets(
            lexicon,
            shape,
            narrow=narrow,
            name=name,
            replace=replace,
            count_only=count_only,
            path=db,
            progress=report,
        )
    Output(format, limit).records(type(built), [built], without=["problem"])
    notice(*builders.notes_on_sets(open_file(db), lexicon, shape, narrow=narrow, found=bool(built.sets)))


@app.command()
def searches(db: Database = None, format: Format = "table", limit: Limit = None) -> None:
    """List the searches that are stored under a name.

    Example: letterbase sets searches
    """
    Output(format, limit).records(NamedSearch, open_file(db).sets.searches())


@app.command()
def remove(name: Annotated[str, typer.Argument(help="The search's name.")], db: Database = None) -> None:
    """Remove a named search with its sets.

    Example: letterbase sets remove near
    """
    with progress() as report:
        builders.remove_sets(name, path=db, progress=report)


app.command()(evolution.evolve)
app.command()(evolution.runs)

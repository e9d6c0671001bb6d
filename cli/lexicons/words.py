"""The word search command."""

from typing import Annotated

import typer

from letterbase.cli.options import Database, Format, Limit, command_group, open_file, spread
from letterbase.cli.output import Output
from letterbase.query.lexicons.filters import WordFilter, WordSearch
from letterbase.query.options import values_of

app = command_group()


@app.command()
@spread
def words(
    search: WordSearch,
    count: Annotated[bool, typer.Option("--count", help="Print only how many there are.")] = False,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Find the words that pass every filter, commonest first.

    Example: letterbase words --wildcard 'f???d' --lacks e --no-repeats
    """
    from letterbase.query.lexicons.answers import WordCount, as_shown

    output, lexicons = Output(format, limit), open_file(db).words
    if count:
        output.records(WordCount, [WordCount(lexicons.count(**values_of(search, WordFilter)))])
    else:
        found = lexicons.search(**values_of(search, WordSearch), limit=output.wanted)
        output.records(*as_shown(found, search, lexicons.lexicon(search.lexicon)))

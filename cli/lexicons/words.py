"""Commands that ask about words."""

from typing import Annotated

import typer

from letterbase.cli.lexicons import commands
from letterbase.cli.options import Database, Format, LexiconName, Limit, command_group, open_file, spread
from letterbase.cli.output import Output
from letterbase.cli.terminal import read_stdin
from letterbase.query.defaults import ENGLISH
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
        output.records(*as_shown(found, search.sort))


@commands.app.command()
def check(
    words: Annotated[list[str], typer.Argument(metavar="WORD...", help="The words; - for standard input.")],
    lexicon: LexiconName = ENGLISH,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Say for each word whether the lexicon has it.

    Example: letterbase lexicon check fjord qwerty
    """
    from letterbase.query.lexicons.answers import CheckedWord

    if words == ["-"]:
        words = list(filter(None, map(str.strip, read_stdin().split("\n"))))
    Output(format, limit).records(CheckedWord, open_file(db).words.check(words, lexicon))

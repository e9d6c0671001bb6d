"""The word search command."""

from dataclasses import replace

from letterbase.cli.options import Database, Format, Limit, command_group, open_file, spread
from letterbase.cli.output import Output
from letterbase.query.lexicons.filters import WordSearch

app = command_group()


@app.command()
@spread
def words(search: WordSearch, db: Database = None, format: Format = "table", limit: Limit = None) -> None:
    """Find the words that pass every filter, commonest first.

    Example: letterbase words --wildcard 'f???d' --lacks e --no-repeats
    """
    from letterbase.query.lexicons.rows import Word

    output = Output(format, limit)
    output.records(Word, open_file(db).words.search(**vars(replace(search, limit=output.wanted))))

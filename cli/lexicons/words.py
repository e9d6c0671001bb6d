"""The word search command."""

from typing import Annotated

import typer

from letterbase.cli.options import Database, Format, LexiconName, Limit, command_group, open_file
from letterbase.cli.output import Output

app = command_group()


@app.command()
def words(
    length: Annotated[int | None, typer.Option(min=1, metavar="N", help="Exactly N letters.")] = None,
    min_length: Annotated[int | None, typer.Option(min=1, metavar="N", help="At least N letters.")] = None,
    max_length: Annotated[int | None, typer.Option(min=1, metavar="N", help="At most N letters.")] = None,
    wildcard: Annotated[
        str | None, typer.Option(metavar="TEXT", help="Like 'f???d': ? is one letter, * any number.")
    ] = None,
    regex: Annotated[
        str | None, typer.Option(metavar="RE", help="A regular expression (RE2) that matches anywhere.")
    ] = None,
    pattern: Annotated[str | None, typer.Option(metavar="ABCDD", help="These repeats.")] = None,
    anagram: Annotated[
        str | None, typer.Option(metavar="RACK", help="Uses all these letters; ? is a blank.")
    ] = None,
    subanagram: Annotated[
        str | None, typer.Option(metavar="RACK", help="Uses some of these letters; ? is a blank.")
    ] = None,
    has: Annotated[
        list[str] | None, typer.Option(metavar="LETTERS", help="Has all these letters; ee wants two.")
    ] = None,
    lacks: Annotated[
        list[str] | None, typer.Option(metavar="LETTERS", help="Has none of these letters.")
    ] = None,
    no_repeats: Annotated[bool, typer.Option("--no-repeats", help="Has no letter twice.")] = False,
    disjoint_from: Annotated[
        list[str] | None, typer.Option(metavar="WORD", help="Shares no letter with it; repeatable.")
    ] = None,
    min_zipf: Annotated[
        float | None, typer.Option(metavar="Z", help="At least this common: 3 is once in a million words.")
    ] = None,
    in_lexicon: Annotated[str | None, typer.Option(metavar="NAME", help="Is in that lexicon too.")] = None,
    not_in_lexicon: Annotated[
        str | None, typer.Option(metavar="NAME", help="Is not in that lexicon.")
    ] = None,
    lexicon: LexiconName = "english",
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Find the words that pass every filter, commonest first.

    Example: letterbase words --wildcard 'f???d' --lacks e --no-repeats
    """
    from letterbase.query.lexicons.rows import Word

    output = Output(format, limit)
    found = open_file(db).words.search(
        lexicon,
        length=length,
        min_length=min_length,
        max_length=max_length,
        wildcard=wildcard,
        regex=regex,
        pattern=pattern,
        anagram=anagram,
        subanagram=subanagram,
        has="".join(has or ()),
        lacks="".join(lacks or ()),
        no_repeats=no_repeats,
        disjoint_from=disjoint_from or (),
        min_zipf=min_zipf,
        in_lexicon=in_lexicon,
        not_in_lexicon=not_in_lexicon,
        limit=output.wanted,
    )
    output.records(Word, found)

"""Commands about word lists."""

from typing import Annotated

import typer

from letterbase.cli.options import (
    Database,
    Encoding,
    Format,
    LexiconName,
    Limit,
    Replace,
    command_group,
    open_file,
)
from letterbase.cli.output import Output
from letterbase.cli.terminal import notice, progress, read_stdin
from letterbase.query.defaults import ENGLISH

app = command_group()


@app.command()
def add(
    file: Annotated[
        str, typer.Argument(help="Text, CSV, .xlsx, JSON or Hunspell, zipped or not; - for standard input.")
    ],
    name: Annotated[str, typer.Option("--name", metavar="NAME", help="The new lexicon's name.")],
    column: Annotated[
        str | None,
        typer.Option(metavar="WHICH", help="The words' column: a header, a number from 1, all, or line."),
    ] = None,
    header: Annotated[
        bool | None,
        typer.Option(
            "--header/--no-header",
            help="Whether the first line is a heading. Default: detected.",
            show_default=False,
        ),
    ] = None,
    encoding: Encoding = None,
    alphabet: Annotated[
        str | None, typer.Option(metavar="LETTERS", help="Like a-zäöüß, up to 64. Default: the list's own.")
    ] = None,
    fold_accents: Annotated[
        bool | None,
        typer.Option(
            "--fold-accents/--no-fold-accents",
            help="Read é as e, and ß as ss, but keep what --alphabet names. Default: no.",
            show_default=False,
        ),
    ] = None,
    language: Annotated[
        str | None,
        typer.Option(
            metavar="TAG", help="For frequencies: like de or pt-BR, or none. Default: the words decide."
        ),
    ] = None,
    expand: Annotated[
        bool | None,
        typer.Option(
            "--expand/--no-expand",
            help="Add the forms that a Hunspell .aff makes of the stems. Default: yes.",
            show_default=False,
        ),
    ] = None,
    replace: Replace = False,
    forget_options: Annotated[
        bool,
        typer.Option("--forget-options", help="With --replace, keep none of the earlier list's options."),
    ] = False,
    db: Database = None,
    format: Format = "table",
    limit: Limit = None,
) -> None:
    """Load a word list.

    Example: letterbase lexicon add words.txt --name mine
    """
    with progress() as report:
        from letterbase import builders

        added = builders.add_lexicon(
            file,
            name,
            column=column,
            header=header,
            encoding=encoding,
            alphabet=alphabet,
            fold_accents=fold_accents,
            language=language,
            expand=expand,
            replace=replace,
            forget_options=forget_options,
            path=db,
            progress=report,
        )
    notice(*added.notes)
    Output(format, limit).records(builders.AddedLexicon, [added], without=["notes"])


@app.command()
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


@app.command("list")
def list_lexicons(db: Database = None, format: Format = "table", limit: Limit = None) -> None:
    """List the lexicons in the file.

    Example: letterbase lexicon list
    """
    from letterbase.query.lexicons.rows import Lexicon

    Output(format, limit).records(Lexicon, open_file(db).words.lexicons())


@app.command()
def remove(name: Annotated[str, typer.Argument(help="The lexicon.")], db: Database = None) -> None:
    """Remove a lexicon with its sets. Its named searches, genetic runs and saved puzzles are kept.

    Example: letterbase lexicon remove mine
    """
    with progress() as report:
        from letterbase.builders import remove_lexicon

        notes = remove_lexicon(name, path=db, progress=report)
    notice(f"Removed {name}.", *notes)

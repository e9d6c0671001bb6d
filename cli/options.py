"""What the commands share. Each command imports the rest itself, so that `--help` loads no database."""

from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    from letterbase.query import KnowledgeBase

FormatName = Literal["table", "json", "jsonl", "csv"]

Database = Annotated[
    str | None,
    typer.Option(
        "--db", metavar="PATH", help="The file. Default: $LETTERBASE_DB, or one in your data directory."
    ),
]
Format = Annotated[FormatName, typer.Option("--format", help="How to print the rows.")]
Limit = Annotated[
    int | None,
    typer.Option(min=0, metavar="N", help="At most N rows; 0 for all. Default: 50 in a table, else all."),
]
LexiconName = Annotated[str, typer.Option("--lexicon", metavar="NAME", help="The word list.")]
Seed = Annotated[int | None, typer.Option(min=0, metavar="S", help="Makes the result repeatable.")]
Replace = Annotated[bool, typer.Option("--replace", help="Replace what has that name.")]
Encoding = Annotated[
    str | None, typer.Option(metavar="NAME", help="The file's encoding, such as cp1252. Default: detected.")
]
PictureFile = Annotated[
    str, typer.Option("--out", metavar="FILE", help="The picture to write: .png or .svg.")
]


def command_group(summary: str | None = None, *, completion: bool = False) -> typer.Typer:
    return typer.Typer(
        help=summary,
        no_args_is_help=True,
        add_completion=completion,
        rich_markup_mode=None,
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
    )


def open_file(db: str | None, *, allow_files: bool = False) -> "KnowledgeBase":
    from letterbase.query import KnowledgeBase

    return KnowledgeBase(db, allow_files=allow_files)

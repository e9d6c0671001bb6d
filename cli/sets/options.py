"""The options that several `sets` commands take."""

from typing import Annotated

import typer

ShapeText = Annotated[
    str,
    typer.Option(
        "--shape", metavar="SHAPE", help="4x6 is four words of six letters; or 5,6,6,7; or pangram."
    ),
]
SearchName = Annotated[
    str | None,
    typer.Option("--name", metavar="NAME", help="A stored search, in place of a lexicon and shape."),
]

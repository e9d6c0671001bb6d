"""The options of a cipher's solve, hint and make, declared once for Python, the command line and HTTP."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Final, Literal, get_args

from letterbase.query.defaults import ENGLISH
from letterbase.query.options import About

# After `auto`, each names a module of `builders.ciphers.kinds`. `auto` tries them in this order.
KindName = Literal["auto", "grid", "unspaced", "rows", "text"]
AUTO: Final = "auto"
KINDS: tuple[str, ...] = get_args(KindName)[1:]

Givens = Mapping[str, str] | Iterable[str] | str
Cribs = Iterable[str] | str

_LEXICON = About("The word list.", "NAME")


@dataclass(kw_only=True)
class HintOptions:
    """How to read a puzzle, and what is known of its key."""

    kind: Annotated[KindName, About("How to read the puzzle.")] = AUTO
    lexicon: Annotated[str, _LEXICON] = ENGLISH
    givens: Annotated[Givens, About("A known letter, or CIPHERWORD=word.", "SYMBOL=LETTER")] = ()
    no_self: Annotated[bool, About("No letter stands for itself.")] = False
    language: Annotated[
        str | None, About("The text's language, such as es, in place of a word list.", "CODE")
    ] = None
    crib: Annotated[Cribs, About("A word that occurs somewhere.", "WORD")] = ()


@dataclass(kw_only=True)
class SolveOptions(HintOptions):
    """Those of a hint, and what a solution may be."""

    strict: Annotated[bool, About("Allow no unknown words.")] = False


@dataclass(kw_only=True)
class MakeOptions:
    """The words of a new puzzle. Enciphering a text takes only `lexicon` and `seed`."""

    rows: Annotated[int, About("How many words.", "N")] = 10
    length: Annotated[int, About("How many letters each has.", "N", least=1)] = 5
    min_zipf: Annotated[float, About("Only words at least this common.", "Z")] = 3.0
    lexicon: Annotated[str, _LEXICON] = ENGLISH
    seed: Annotated[int | None, About("Makes the result repeatable.", "S", least=0)] = None

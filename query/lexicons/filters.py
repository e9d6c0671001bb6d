"""The filters of a word search, declared once for Python, the command line and HTTP.

After its `About`, each has its condition: a function of a `conditions.Where` and the filter's value.
"""

from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass
from typing import Annotated

from letterbase.query.defaults import ENGLISH
from letterbase.query.lexicons.orders import Sort
from letterbase.query.options import About


@dataclass
class WordFilter:
    """A word must pass every filter that is given."""

    lexicon: Annotated[str, About("The word list.", "NAME")] = ENGLISH
    _: KW_ONLY
    length: Annotated[
        int | None,
        About("Exactly N letters.", "N", least=1),
        lambda where, length: where.compared("length", "=", length),
    ] = None
    min_length: Annotated[
        int | None,
        About("At least N letters.", "N", least=1),
        lambda where, length: where.compared("length", ">=", length),
    ] = None
    max_length: Annotated[
        int | None,
        About("At most N letters.", "N", least=1),
        lambda where, length: where.compared("length", "<=", length),
    ] = None
    wildcard: Annotated[
        str | None,
        About("Like 'f???d': ? is one letter, * any number.", "TEXT"),
        lambda where, text: where.like(text),
    ] = None
    regex: Annotated[
        str | None,
        About("A regular expression (RE2) that matches anywhere.", "RE"),
        lambda where, regex: where.matching(regex),
    ] = None
    pattern: Annotated[
        str | None,
        About("Has these repeats, like ABCDD.", "ABCDD"),
        lambda where, pattern: where.patterned(pattern),
    ] = None
    anagram: Annotated[
        str | None,
        About("Uses all these letters; ? is a blank.", "RACK"),
        lambda where, rack: where.spelled_from(rack, "="),
    ] = None
    subanagram: Annotated[
        str | None,
        About("Uses some of these letters; ? is a blank.", "RACK"),
        lambda where, rack: where.spelled_from(rack, "<="),
    ] = None
    has: Annotated[
        str | None,
        About("Has all these letters; ee wants two.", "LETTERS", joins=True),
        lambda where, letters: where.having(letters),
    ] = None
    lacks: Annotated[
        str | None,
        About("Has none of these letters.", "LETTERS", joins=True),
        lambda where, letters: where.lacking(letters),
    ] = None
    no_repeats: Annotated[bool, About("Has no letter twice."), lambda where, _: where.unrepeated()] = False
    disjoint_from: Annotated[
        str | Iterable[str],
        About("Shares no letter with this word.", "WORD"),
        lambda where, words: where.lacking("".join(words)),
    ] = ()
    min_zipf: Annotated[
        float | None,
        About("At least this common: 3 is once in a million words.", "Z"),
        lambda where, zipf: where.compared("zipf", ">=", zipf),
    ] = None
    in_lexicon: Annotated[
        str | None, About("Is in that lexicon too.", "NAME"), lambda where, name: where.listed("IN", name)
    ] = None
    not_in_lexicon: Annotated[
        str | None, About("Is not in that lexicon.", "NAME"), lambda where, name: where.listed("NOT IN", name)
    ] = None


@dataclass(kw_only=True)
class WordSearch(WordFilter):
    """The filters, and which of their words to return."""

    sort: Annotated[
        Sort, About("Commonest, longest, alphabetically first or highest Scrabble score first.")
    ] = "common"
    limit: int | None = None
    offset: int = 0

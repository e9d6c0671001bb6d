"""What a question about sets asks for: a lexicon, a shape and filters, or a stored search."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, NamedTuple, TypedDict

from letterbase.db.errors import InputError, LimitError, NotBuiltError, blaming
from letterbase.db.folding import MAX_LETTERS
from letterbase.db.messages import option
from letterbase.db.text import examples, quoted
from letterbase.query.lexicons.conditions import Where
from letterbase.query.lexicons.filters import MaxSize, MinZipf, rules_of
from letterbase.query.lexicons.letters import letters_of
from letterbase.query.lexicons.rows import Lexicon, lexicon_in
from letterbase.query.options import Option
from letterbase.query.sets.rows import NamedSearch
from letterbase.query.snapshot import Snapshot

FIVE_BY_FIVE = "5x5"
PANGRAM = "pangram"
PANGRAM_MIN_LENGTH = 2

_SHAPE_PART = re.compile(r"(?:([0-9]{1,6})x)?([0-9]{1,6})")

# It is `None` unless given, so that one beside a stored search's name is never taken for the default.
ShapeText = Annotated[
    str | None,
    Option("4x6 is four words of six letters; or 5,6,6,7; or pangram.", "SHAPE", usual=FIVE_BY_FIVE),
]


class SetFilter(TypedDict, total=False):
    """What narrows a search for sets, or with `min_letters` widens it to near misses.

    A filter's `rule` is the condition that each word must meet, as in a word search.
    """

    with_words: Annotated[str | Iterable[str], Option("Only sets with this word.", "WORD", alias="with")]
    without_words: Annotated[
        str | Iterable[str],
        Option(
            "No set with this word.",
            "WORD",
            alias="without",
            rule=Where.other_than,
        ),
    ]
    without_letters: Annotated[
        str | Iterable[str], Option("No set with any of these letters.", "LETTERS", rule=Where.lacking)
    ]
    min_zipf: MinZipf
    merge_anagrams: Annotated[bool, Option("Let the most familiar anagram stand for the rest.")]
    max_size: MaxSize
    min_length: Annotated[
        int | None,
        Option(
            f"Only words of at least this many letters. Default: {PANGRAM_MIN_LENGTH} in a pangram.",
            "N",
            label="Shortest word",
            least=1,
            most=1000,
            rule=lambda where, length: where.compared("length", ">=", length),
        ),
    ]
    min_letters: Annotated[
        int | None,
        Option(
            "Near misses: words may repeat and share letters, but have at least this many different ones.",
            "N",
            label="Different letters",
            least=1,
            most=1000,
        ),
    ]


class SetOptions(SetFilter, total=False):
    """The filters, each as a keyword or together as `narrow`."""

    narrow: SetFilter | None


SET_RULES = rules_of(SetFilter)


class Shape(NamedTuple):
    """`lengths` ascend, and a pangram has none. `str()` gives the one stored spelling."""

    lengths: tuple[int, ...]

    @classmethod
    def parse(cls, text: str) -> "Shape":
        """Read `4x6` (four words of six letters), `5,6,6,7`, a mix such as `4,3x5`, or `pangram`."""
        if text.strip().lower() == PANGRAM:
            return cls(())
        lengths: list[int] = []
        for part in re.sub(r"[×*]", "x", text.lower()).split(","):
            match = _SHAPE_PART.fullmatch(re.sub(r" ?x ?", "x", " ".join(part.split())))
            if not match or not int(match[1] or 1) or not int(match[2]):
                advice = f"Write 4x6 for four words of six letters, 5,6,6,7, or {PANGRAM}."
                raise InputError(f"{quoted(text)} is not a shape. {advice}", field="shape")
            if sum(lengths) + int(match[1] or 1) * int(match[2]) > MAX_LETTERS:
                problem = (
                    f"The shape {quoted(text)} has more than {MAX_LETTERS} letters, the largest alphabet."
                )
                raise LimitError(problem, field="shape")
            lengths += [int(match[2])] * int(match[1] or 1)
        return cls(tuple(sorted(lengths)))

    @property
    def is_pangram(self) -> bool:
        return not self.lengths

    def __str__(self) -> str:
        if self.is_pangram:
            return PANGRAM
        if len(set(self.lengths)) == 1:
            return f"{len(self.lengths)}x{self.lengths[0]}"
        return ",".join(map(str, self.lengths))


class Search(NamedTuple):
    """A checked question. `filters` has those that are set, spelled as the lexicon's words are.

    If it is of a `named` search, they sift that one's rows.
    """

    lexicon: Lexicon
    shape: Shape
    filters: dict[str, Any]
    named: NamedSearch | None = None

    @property
    def narrowed_by(self) -> str | None:
        """As `named_searches` holds the filters."""
        return json.dumps(self.filters, ensure_ascii=False) if self.filters else None

    @property
    def min_letters(self) -> int | None:
        """`None` unless it is for near misses."""
        stored = json.loads((self.named and self.named.narrowed_by) or "{}")
        least: int | None = (stored | self.filters).get("min_letters")
        return least


def search_for(
    file: Snapshot,
    lexicon: str | None,
    shape: str | None,
    filters: Mapping[str, Any],
    name: str | None = None,
) -> Search:
    named = None if name is None else named_search(file, name)
    if named:
        if lexicon not in (None, named.lexicon) or (
            shape is not None and str(Shape.parse(shape)) != named.shape
        ):
            raise InputError(
                f"The search {quoted(named.name)} is for {named.shape} sets of {quoted(named.lexicon)}. "
                f"Leave out {option('name')}, or {option('lexicon')} and {option('shape')}.",
                field="name",
            )
        if named.problem:
            raise NotBuiltError(
                f"The search {quoted(named.name)} runs again when its lexicon is next added or replaced. "
                f"For now it has no answer. {named.problem}",
                field="name",
            )
        lexicon, shape = named.lexicon, named.shape
    parsed = Shape.parse(FIVE_BY_FIVE if shape is None else shape)
    listed = lexicon_in(file, lexicon)
    search = Search(listed, parsed, _spelled(listed, filters), named)
    with blaming("min_letters"):
        _check_min_letters(search)
    with blaming("with_words"):
        _check_required_words(file, search)
    return search


def named_search(file: Snapshot, name: str) -> NamedSearch:
    known = {search.name: search for search in file.rows(NamedSearch, "named_searches ORDER BY name")}
    if name not in known:
        others = f"It has {examples(known, 8)}." if known else "It has none."
        advice = "`letterbase sets build` stores one by name."
        raise NotBuiltError(f"The file has no search {quoted(name)}. {others} {advice}", field="name")
    return known[name]


def _spelled(lexicon: Lexicon, filters: Mapping[str, Any]) -> dict[str, Any]:
    """One spelling and one order, so that equal filters compare equal."""
    spelled = {name: filters.get(name) for name in SetFilter.__annotations__}
    for name in ("with_words", "without_words"):
        with blaming(name):
            words = re.findall(r"[^\s,]+", " ".join(spelled[name] or ()))
            spelled[name] = sorted({letters_of(word, lexicon.fold) for word in words})
    with blaming("without_letters"):
        letters = letters_of("".join(spelled["without_letters"] or ()), lexicon.fold)
    spelled |= {
        "without_letters": "".join(sorted(set(letters))),
        "min_zipf": max(spelled["min_zipf"] or 0, 0),
    }
    return {name: value for name, value in spelled.items() if value}


def _check_min_letters(search: Search) -> None:
    least, shape = search.min_letters, search.shape
    if least and shape.is_pangram:
        raise InputError(f"A pangram has every letter. {option('min_letters')} needs a shape such as 5x5.")
    if least and least > sum(shape.lengths):
        raise InputError(
            f"The shape {shape} has only {sum(shape.lengths)} letters. Lower {option('min_letters')}."
        )


def _check_required_words(file: Snapshot, search: Search) -> None:
    """An answer of "none" would hide these slips."""
    lexicon, shape = search.lexicon.lexicon, search.shape
    for word in search.filters.get("with_words", ()):
        if not file.fetch("SELECT 1 FROM words WHERE lexicon = ? AND word = ?", (lexicon, word)):
            raise InputError(
                f"{quoted(word)} is not in the lexicon {quoted(lexicon)}. Check it, or name another."
            )
        if len(word) not in shape.lengths and not shape.is_pangram:
            raise InputError(
                f"{quoted(word)} has {len(word)} letters, and no word of the shape {shape} does."
            )
        if len(set(word)) < len(word) and not search.min_letters:
            raise InputError(f"{quoted(word)} repeats a letter, so it is in no set.")

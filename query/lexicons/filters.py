"""The filters of a word search. Each one's `rule` makes a condition of a `Where` and its value."""

from collections.abc import Callable, Iterable, Mapping
from typing import Annotated, Any, TypedDict

from letterbase.db.errors import LetterbaseError
from letterbase.query.lexicons.conditions import Condition, Where
from letterbase.query.lexicons.rows import ENGLISH, Lexicon
from letterbase.query.options import Option
from letterbase.query.snapshot import Snapshot

Rule = Callable[[Where, Any], Condition]

LexiconName = Annotated[str | None, Option("The word list.", "NAME", label="Word list", usual=ENGLISH)]
MinZipf = Annotated[
    float | None,
    Option(
        "Only words at least this common: 3 is once in a million words.",
        "Z",
        label="Least commonness",
        rule=lambda where, zipf: where.compared("zipf", ">=", zipf),
    ),
]
MaxSize = Annotated[
    int | None,
    Option(
        "Only words of SCOWL's sizes up to this: 35 is small, 50 medium, 70 large.",
        "N",
        label="Dictionary size",
        least=1,
        most=1000,
        rule=Where.sized,
    ),
]


def _filter(label: str, help: str, metavar: str, rule: Rule) -> Option:
    return Option(help, metavar, label=label, rule=rule)


def _length(label: str, help: str, comparison: str) -> Option:
    return Option(
        help, "N", label=label, least=1, rule=lambda where, n: where.compared("length", comparison, n)
    )


class Vocabulary(TypedDict, total=False):
    """The filters that choose a vocabulary, whatever the words are wanted for."""

    min_length: Annotated[int | None, _length("Shortest", "Words of at least this many letters.", ">=")]
    max_length: Annotated[int | None, _length("Longest", "Words of at most this many letters.", "<=")]
    min_zipf: MinZipf
    max_size: MaxSize
    in_lexicon: Annotated[
        str | None, _filter("Also in", "Words of that word list too.", "NAME", Where.listed)
    ]
    not_in_lexicon: Annotated[
        str | None, _filter("Not in", "No word of that word list.", "NAME", Where.unlisted)
    ]


class WordFilter(Vocabulary, total=False):
    """A word must pass every filter that is given."""

    length: Annotated[int | None, _length("Length", "Exactly this many letters.", "=")]
    wildcard: Annotated[
        str | None,
        _filter("Looks like", "Like f???d or un*ing: ? is one letter, * any number.", "TEXT", Where.like),
    ]
    regex: Annotated[
        str | None,
        _filter("Regular expression", "Like ^un.*ing$ (RE2). It matches anywhere.", "RE", Where.matching),
    ]
    pattern: Annotated[
        str | None, _filter("Repeats like", "Has these repeats: ABCDD finds still.", "ABCDD", Where.patterned)
    ]
    anagram: Annotated[
        str | None, _filter("Anagram of", "Uses all these letters; ? is a blank.", "RACK", Where.spelled_by)
    ]
    subanagram: Annotated[
        str | None, _filter("Made from", "Uses some of these letters; ? is a blank.", "RACK", Where.made_from)
    ]
    has: Annotated[
        str | Iterable[str] | None,
        _filter("Has letters", "Has all these letters; ee wants two.", "LETTERS", Where.having),
    ]
    lacks: Annotated[
        str | Iterable[str] | None,
        _filter("Lacks letters", "Has none of these letters.", "LETTERS", Where.lacking),
    ]
    no_repeats: Annotated[bool, _filter("No letter twice", "Has no letter twice.", "", Where.unrepeated)]
    disjoint_from: Annotated[
        str | Iterable[str] | None,
        _filter("Shares no letter with", "Shares no letter with this word.", "WORD", Where.lacking),
    ]


class PhraseFilter(Vocabulary, total=False):
    """What the phrases of an anagram may be made of."""

    max_words: Annotated[int | None, Option("At most this many words.", "N", label="Most words", least=1)]
    with_words: Annotated[
        str | Iterable[str], Option("Only phrases with this word, which may be a name.", "WORD", alias="with")
    ]
    without_words: Annotated[
        str | Iterable[str],
        Option("No phrase with this word.", "WORD", alias="without", rule=Where.other_than),
    ]


def rules_of(filters: Any) -> dict[str, Rule]:
    rules = {name: hint.__metadata__[0].rule for name, hint in filters.__annotations__.items()}
    return {name: rule for name, rule in rules.items() if rule}


WORD_RULES = rules_of(WordFilter)
PHRASE_RULES = WORD_RULES | rules_of(PhraseFilter)


def conditions_of(
    file: Snapshot, lexicon: Lexicon, filters: Mapping[str, Any], rules: Mapping[str, Rule] = WORD_RULES
) -> list[Condition]:
    """Those of the filters that are set, and have a rule."""
    where, conditions = Where(file, lexicon), []
    for name, value in filters.items():
        if name in rules and value is not None and value is not False:
            try:
                conditions.append(rules[name](where, value))
            except LetterbaseError as error:
                raise error.about(name) from None
    return conditions

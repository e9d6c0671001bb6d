"""What narrows a search for sets."""

import json
import math
import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any

from letterbase.db.errors import InputError
from letterbase.db.messages import option
from letterbase.db.text import fold
from letterbase.query.lexicons.letters import letters_of
from letterbase.query.options import About, options_of

if TYPE_CHECKING:
    from letterbase.query.lexicons.rows import Lexicon

PANGRAM_MIN_LENGTH = 2
_MOST = 1000


@dataclass(frozen=True, kw_only=True)
class SetFilter:
    """What narrows a search for sets, or with `min_letters` widens it to near misses.

    Each filter is declared here for the command line and HTTP too, and may end in its test of a word.
    """

    with_words: Annotated[Collection[str], About("Only sets with this word.", "WORD")] = ()
    without_words: Annotated[Collection[str], About("No set with this word.", "WORD")] = ()
    without_letters: Annotated[str, About("No set with any of these letters.", "LETTERS", joins=True)] = ""
    min_zipf: Annotated[float, About("Only words at least this common.", "Z")] = 0.0
    merge_anagrams: Annotated[bool, About("Let the most familiar anagram stand for the rest.")] = False
    max_size: Annotated[
        int | None,
        About("Only words of SCOWL's sizes up to N: 35 is small, 50 medium, 70 large.", "N", least=1),
        "scowl_size <= $max_size",
    ] = None
    min_length: Annotated[
        int | None,
        About(f"Only words of at least N letters. Default: {PANGRAM_MIN_LENGTH} in a pangram.", "N", least=1),
        "length >= $min_length",
    ] = None
    min_letters: Annotated[
        int | None,
        About(
            "Near misses: words may repeat and share letters, but have at least N different ones.",
            "N",
            least=1,
        ),
    ] = None

    def __post_init__(self) -> None:
        if not math.isfinite(self.min_zipf):
            raise InputError("The least Zipf value must be a number, such as 3.")
        for each in options_of(SetFilter):
            value = getattr(self, each.name)
            if each.about.least and value is not None and value not in range(each.about.least, _MOST + 1):
                raise InputError(
                    f"{option(each.name)} takes a whole number from {each.about.least} to {_MOST:,}."
                )
        # The texts are also kept as they were typed, because only the lexicon knows what I is in lower case.
        typed = (_text(self.with_words), _text(self.without_words), self.without_letters)
        vars(self).update(_spelled(fold, *typed), min_zipf=max(float(self.min_zipf), 0.0), _typed=typed)

    def to_json(self) -> str | None:
        """As `named_searches.narrowed_by` holds it."""
        chosen = {name: value for name, value in asdict(self).items() if value}
        return json.dumps(chosen, ensure_ascii=False) if chosen else None

    @classmethod
    def from_json(cls, text: str | None) -> "SetFilter":
        return cls(**json.loads(text or "{}"))


def folded_for(lexicon: "Lexicon", narrow: SetFilter | None) -> SetFilter:
    """The filter, spelled as the lexicon's words are."""
    return replace(narrow, **_spelled(lexicon.fold, *vars(narrow)["_typed"])) if narrow else SetFilter()


def word_tests(narrow: SetFilter) -> tuple[str, dict[str, Any]]:
    """The chosen filters' tests of a row of `words`, as one condition, and its parameters."""
    chosen = [each for each in options_of(SetFilter) if each.more and getattr(narrow, each.name)]
    condition = " AND ".join(each.more[0] for each in chosen) or "true"
    return condition, {each.name: getattr(narrow, each.name) for each in chosen}


def _text(words: str | Iterable[str]) -> str:
    return words if isinstance(words, str) else " ".join(words)


def _spelled(folded: Callable[[str], str], required: str, banned: str, letters: str) -> dict[str, Any]:
    """One spelling for each filter, so that equal filters compare equal."""

    def words(text: str) -> tuple[str, ...]:
        return tuple(sorted({letters_of(word, folded) for word in re.findall(r"[^\s,]+", text)}))

    return {
        "with_words": words(required),
        "without_words": words(banned),
        "without_letters": "".join(sorted(set(letters_of(letters, folded)))),
    }

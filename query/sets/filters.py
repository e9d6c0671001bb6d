"""What narrows a search for sets."""

import json
import math
import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import asdict, dataclass, replace
from typing import TYPE_CHECKING, Annotated, Any

from letterbase.db.errors import InputError
from letterbase.db.text import fold
from letterbase.query.lexicons.letters import letters_of
from letterbase.query.options import About

if TYPE_CHECKING:
    from letterbase.query.lexicons.rows import Lexicon


@dataclass(frozen=True, kw_only=True)
class SetFilter:
    """What narrows a search for sets. Each filter is declared here for the command line and HTTP too."""

    with_words: Annotated[Collection[str], About("Only sets with this word.", "WORD")] = ()
    without_words: Annotated[Collection[str], About("No set with this word.", "WORD")] = ()
    without_letters: Annotated[str, About("No set with any of these letters.", "LETTERS", joins=True)] = ""
    min_zipf: Annotated[float, About("Only words at least this common.", "Z")] = 0.0
    merge_anagrams: Annotated[bool, About("Let the commonest anagram stand for the rest.")] = False

    def __post_init__(self) -> None:
        if not math.isfinite(self.min_zipf):
            raise InputError("The least Zipf value must be a number, such as 3.")
        # The texts are also kept as they were typed, because only the lexicon knows what I is in lower case.
        typed = (_text(self.with_words), _text(self.without_words), self.without_letters)
        vars(self).update(_spelled(fold, *typed), min_zipf=max(float(self.min_zipf), 0.0), _typed=typed)

    def to_json(self) -> str | None:
        """As `word_set_shapes.narrowed_by` holds it."""
        chosen = {name: value for name, value in asdict(self).items() if value}
        return json.dumps(chosen, ensure_ascii=False) if chosen else None

    @classmethod
    def from_json(cls, text: str | None) -> "SetFilter":
        return cls(**json.loads(text or "{}"))


def folded_for(lexicon: "Lexicon", narrow: SetFilter | None) -> SetFilter:
    """The filter, spelled as the lexicon's words are."""
    return replace(narrow, **_spelled(lexicon.fold, *vars(narrow)["_typed"])) if narrow else SetFilter()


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

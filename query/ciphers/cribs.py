"""Words that are known to occur somewhere. Each place where one fits starts a key of its own."""

from collections.abc import Iterable
from itertools import islice

import regex

from letterbase.db.errors import InputError, LimitError
from letterbase.db.text import quoted
from letterbase.query.ciphers.puzzle import Puzzle, kind_named
from letterbase.query.lexicons.rows import Lexicon

Cribs = Iterable[str] | str

MAX_CRIBS = 20
MAX_PLACINGS = 10_000
_MOST_TRIES = 20 * MAX_PLACINGS


def read_cribs(crib: Cribs | None, lexicon: Lexicon) -> list[str]:
    """Each as the lexicon spells it, with single spaces between its words and no apostrophes."""
    cribs = []
    for typed in [crib] if isinstance(crib, str) else crib or ():
        words = regex.findall(r"[^\s\p{P}]+", regex.sub("['’]", "", lexicon.fold(typed)))
        if not words or not set("".join(words)) <= set(lexicon.alphabet):
            raise InputError(f"The crib {quoted(typed)} is not a word in the letters {lexicon.alphabet}.")
        cribs.append(" ".join(words))
    if len(cribs) > MAX_CRIBS:
        raise LimitError(f"There are {len(cribs):,} cribs, and the limit is {MAX_CRIBS}.")
    return cribs


def placed(
    cribs: Iterable[str], puzzle: Puzzle, givens: dict[str, str], no_self: bool
) -> list[dict[str, str]]:
    """The givens with each way to place all the cribs. No key extends two of them."""
    keys = [givens]
    for crib in sorted(cribs, key=len, reverse=True):
        letters = crib.replace(" ", "")
        places = dict.fromkeys(kind_named(puzzle.kind).crib_places(puzzle, list(map(len, crib.split()))))
        pairings = [set(zip(symbols, letters, strict=True)) for symbols in places]
        pairings = [pairs for pairs in pairings if _is_a_key(pairs, no_self)]
        joined = islice((pairs | key.items() for key in keys for pairs in pairings), _MOST_TRIES)
        fitting = [dict(pairs) for pairs in joined if _is_a_key(pairs, no_self)]
        if len(fitting) > MAX_PLACINGS or len(keys) * len(pairings) > _MOST_TRIES:
            raise LimitError("The cribs fit in too many places. Give fewer, or longer ones.")
        if not (keys := fitting):
            raise InputError(f"The crib {quoted(crib)} fits nowhere in the puzzle. Check it, and any givens.")
    return keys


def _is_a_key(pairs: set[tuple[str, str]], no_self: bool) -> bool:
    symbols, letters = map(set, zip(*pairs, strict=True))
    has_self = any(symbol == letter for symbol, letter in pairs)
    return len(symbols) == len(letters) == len(pairs) and not (no_self and has_self)

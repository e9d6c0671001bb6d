"""What is known of a cipher's key before the search."""

import re
from collections.abc import Iterable, Iterator, Mapping

from letterbase.db.errors import InputError
from letterbase.db.messages import option
from letterbase.db.text import examples, quoted
from letterbase.query.ciphers.puzzle import Puzzle, kind_named
from letterbase.query.ciphers.symbol_tables import split_symbols, symbol_identity
from letterbase.query.lexicons.rows import Lexicon

Givens = Mapping[str, str] | Iterable[str] | str


def read_givens(givens: Givens, puzzle: Puzzle, lexicon: Lexicon, no_self: bool) -> dict[str, str]:
    """The puzzle's own givens and the user's, as symbol to letter, checked against each other."""
    key: dict[str, str] = {}
    symbol_for: dict[str, str] = {}
    for cipher, plain in [*puzzle.givens.items(), *_pairs(givens)]:
        for symbol, letter in _spelled_out(str(cipher), lexicon.fold(plain.strip()), puzzle):
            if letter not in lexicon.alphabet:
                raise InputError(
                    f"The given letter {quoted(letter)} for {quoted(symbol)} "
                    f"is not one of {lexicon.alphabet}."
                )
            if key.setdefault(symbol, letter) != letter:
                raise InputError(
                    f"The givens clash: {quoted(symbol)} is both {quoted(key[symbol])} and {quoted(letter)}."
                )
            if symbol_for.setdefault(letter, symbol) != symbol:
                raise InputError(
                    f"The givens clash: {quoted(symbol_for[letter])} and {quoted(symbol)} "
                    f"are both {quoted(letter)}."
                )
            if no_self and symbol == letter:
                raise InputError(
                    f"{quoted(symbol)} is given as itself, which {option('no_self', True)} forbids."
                )
    return key


def _pairs(givens: Givens) -> Iterator[tuple[str, str]]:
    if isinstance(givens, Mapping):
        yield from givens.items()
        return
    for text in [givens] if isinstance(givens, str) else givens:
        parts = re.split(r"[\s,;]+", re.sub(r"\s*=\s*", "=", text.strip())) if text.count("=") > 1 else [text]
        for part in parts:
            cipher, _, plain = part.rpartition("=")
            if not cipher.strip() or not plain.strip():
                raise InputError(f"{quoted(part)} is not a given. Write SYMBOL=LETTER, or CIPHERWORD=word.")
            yield cipher, plain


def _spelled_out(cipher: str, plain: str, puzzle: Puzzle) -> Iterator[tuple[str, str]]:
    known = {symbol_identity(symbol): symbol for symbol in puzzle.symbols}
    cipher, plain = map(kind_named(puzzle.kind).without_punctuation, (cipher, plain))
    if "ı" in known:
        cipher = cipher.replace("I", "ı")
    symbols = [cipher] if len(plain) == 1 else split_symbols(cipher)
    if len(symbols) != len(plain):
        raise InputError(f"The given {quoted(cipher)}={quoted(plain)} needs one letter for each symbol.")
    for symbol, letter in zip(symbols, plain, strict=True):
        if symbol_identity(symbol) not in known:
            raise InputError(
                f"The puzzle has no symbol {quoted(symbol.strip())}. It has {examples(puzzle.symbols, 8)}."
            )
        yield known[symbol_identity(symbol)], letter

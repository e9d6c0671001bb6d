"""Everything that runs a solver or writes the file. These names are the public ones."""

from letterbase.builders.blind import add_game, remove_game
from letterbase.builders.cipher_search import CipherResult
from letterbase.builders.cipher_setting import encipher, hint_cipher, make_cipher
from letterbase.builders.ciphers import remove_cipher, save_cipher, solve_cipher
from letterbase.builders.defaults import build
from letterbase.builders.evolution import evolve_sets
from letterbase.builders.exports import export
from letterbase.builders.lexicons import add_lexicon, remove_lexicon
from letterbase.builders.readers.puzzles import read_puzzle
from letterbase.builders.simulation import simulate
from letterbase.builders.word_sets import build_sets, count_sets, list_sets

__all__ = [
    "CipherResult",
    "add_game",
    "add_lexicon",
    "build",
    "build_sets",
    "count_sets",
    "encipher",
    "evolve_sets",
    "export",
    "hint_cipher",
    "list_sets",
    "make_cipher",
    "read_puzzle",
    "remove_cipher",
    "remove_game",
    "remove_lexicon",
    "save_cipher",
    "simulate",
    "solve_cipher",
]

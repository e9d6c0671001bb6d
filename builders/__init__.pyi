from .blind.simulation import SimulatedStrategy, simulate
from .blind.storing import add_game, remove_game
from .ciphers.hints import Hint, hint_cipher
from .ciphers.language_tables import prepare_language
from .ciphers.making import MadePuzzle, encipher, make_cipher
from .ciphers.puzzle import Puzzle
from .ciphers.reading import read_puzzle
from .ciphers.solving import CipherResult, solve_cipher
from .ciphers.storing import remove_cipher, save_cipher
from .exports.exporting import ExportedTable, export
from .lexicons.storing import AddedLexicon, add_lexicon, remove_lexicon
from .plan import BuildStep, build
from .progress import Notice
from .sets.answers import best_sets, count_sets, list_sets, notes_on_sets, set_stats
from .sets.runs import evolve_sets
from .sets.storing import build_sets, remove_sets

__all__ = [
    "AddedLexicon",
    "BuildStep",
    "CipherResult",
    "ExportedTable",
    "Hint",
    "MadePuzzle",
    "Notice",
    "Puzzle",
    "SimulatedStrategy",
    "add_game",
    "add_lexicon",
    "best_sets",
    "build",
    "build_sets",
    "count_sets",
    "encipher",
    "evolve_sets",
    "export",
    "hint_cipher",
    "list_sets",
    "make_cipher",
    "notes_on_sets",
    "prepare_language",
    "read_puzzle",
    "remove_cipher",
    "remove_game",
    "remove_lexicon",
    "remove_sets",
    "save_cipher",
    "set_stats",
    "simulate",
    "solve_cipher",
]

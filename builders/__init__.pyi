from letterbase.builders.blind.storing import add_game, remove_game
from letterbase.builders.ciphers.storing import prepare_language, remove_cipher, save_cipher
from letterbase.builders.exports.exporting import ExportedTable, export
from letterbase.builders.lexicons.storing import AddedLexicon, add_lexicon, remove_lexicon
from letterbase.builders.plan import BuildStep, build
from letterbase.builders.saved_tables import remove_table, save_table
from letterbase.builders.sets.runs import evolve_sets
from letterbase.builders.sets.storing import build_sets, remove_sets
from letterbase.builders.wordle.storing import add_wordle, remove_wordle
from letterbase.db.messages import Notice
from letterbase.formats.ciphers.puzzle import Puzzle
from letterbase.formats.ciphers.reading import read_puzzle
from letterbase.query.blind.questions import simulate
from letterbase.query.blind.rows import SimulatedStrategy
from letterbase.query.ciphers.questions import hint as hint_cipher
from letterbase.query.ciphers.questions import make as encipher
from letterbase.query.ciphers.questions import make as make_cipher
from letterbase.query.ciphers.questions import solve as solve_cipher
from letterbase.query.ciphers.rows import CipherResult, Hint, MadePuzzle
from letterbase.query.sets.questions import best_sets, count_sets, notes_on_sets, set_stats
from letterbase.query.sets.questions import sets as list_sets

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
    "add_wordle",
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
    "remove_table",
    "remove_wordle",
    "save_cipher",
    "save_table",
    "set_stats",
    "simulate",
    "solve_cipher",
]

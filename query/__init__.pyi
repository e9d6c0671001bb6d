from .blind.rows import DealtDraw, Game, Move, Odds, PositionError, RankedSlot, ReviewedMove, Strategy
from .catalog import Column, Content, Definition
from .ciphers import CipherRow, SavedPuzzle, Solution
from .errors import (
    BusyError,
    DatabaseFileError,
    InputError,
    LetterbaseError,
    LimitError,
    MissingExtraError,
    NotBuiltError,
    QueryError,
    WriteError,
)
from .knowledge_base import KnowledgeBase
from .lexicons.answers import CheckedWord, ScoredWord
from .lexicons.rows import Lexicon, Word
from .rows import Row, Rows
from .sets.filters import SetFilter
from .sets.rows import (
    BuiltShape,
    EvolutionRun,
    Generation,
    NamedSearch,
    NearMiss,
    Opener,
    SetCount,
    UnusedInSets,
    WordInSets,
    WordSet,
)
from .verification import Check

__all__ = [
    "BuiltShape",
    "BusyError",
    "Check",
    "CheckedWord",
    "CipherRow",
    "Column",
    "Content",
    "DatabaseFileError",
    "DealtDraw",
    "Definition",
    "EvolutionRun",
    "Game",
    "Generation",
    "InputError",
    "KnowledgeBase",
    "LetterbaseError",
    "Lexicon",
    "LimitError",
    "MissingExtraError",
    "Move",
    "NamedSearch",
    "NearMiss",
    "NotBuiltError",
    "Odds",
    "Opener",
    "PositionError",
    "QueryError",
    "RankedSlot",
    "ReviewedMove",
    "Row",
    "Rows",
    "SavedPuzzle",
    "ScoredWord",
    "SetCount",
    "SetFilter",
    "Solution",
    "Strategy",
    "UnusedInSets",
    "Word",
    "WordInSets",
    "WordSet",
    "WriteError",
]

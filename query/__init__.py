"""The Python query layer: `KnowledgeBase`, the rows that its questions give, and their errors."""

from letterbase.db.public_names import from_stub

__getattr__, __dir__, __all__ = from_stub(__file__)

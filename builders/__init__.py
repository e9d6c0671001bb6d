"""Everything that writes the file. It also names some questions as functions, which take a `kb` first."""

from letterbase.db.public_names import from_stub

__getattr__, __dir__, __all__ = from_stub(__file__)

"""Questions about word sets."""

from letterbase.query.sets.filters import SetFilter

__all__ = ["SetFilter"]

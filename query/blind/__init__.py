"""Questions about the blind games."""

from letterbase.query.blind.rows import Game, Move, Odds, PositionError, RankedSlot, ReviewedMove, Strategy

__all__ = ["Game", "Move", "Odds", "PositionError", "RankedSlot", "ReviewedMove", "Strategy"]

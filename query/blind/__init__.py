"""Questions about the blind games."""

from letterbase.query.blind.rows import (
    DealtDraw,
    Game,
    Move,
    Odds,
    PositionError,
    RankedSlot,
    ReviewedMove,
    Strategy,
)

__all__ = ["DealtDraw", "Game", "Move", "Odds", "PositionError", "RankedSlot", "ReviewedMove", "Strategy"]

"""Questions about lexicons and their words."""

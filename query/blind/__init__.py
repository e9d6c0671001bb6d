"""Questions about the blind games."""

"""Questions about word sets."""

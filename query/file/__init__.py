"""Questions about the file itself."""

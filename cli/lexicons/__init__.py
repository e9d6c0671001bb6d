"""The `lexicon` and `words` commands."""

"""Wordle: the best guess, what is left, and reviews."""

"""Wordle: the table of clues, and an exact search for the best guess."""

"""Solving games of Wordle into the file."""

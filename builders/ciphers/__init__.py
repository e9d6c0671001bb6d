"""Storing solved puzzles, and the tables by which ciphers are ranked."""

"""Files as people save them: word lists and puzzles in, CSV and JSON out. No SQL."""

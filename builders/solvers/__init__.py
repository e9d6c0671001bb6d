"""Solvers in pure numpy: arrays in, arrays out. No database, no files, no printing."""

"""Substitution ciphers: reading, solving, setting and storing them.

Start at `solving.solve_cipher`. It reads a `Puzzle`, whose kind is a module of `kinds`; makes a
`CipherProblem` of it, its givens and a `LanguageModel`; and lets the kind choose among the solvers,
`exact_keys`, `likely_keys` and `unspaced_keys`. For prose, `ranking` then weighs the keys that were found.
"""

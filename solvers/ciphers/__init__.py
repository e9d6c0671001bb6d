"""Substitution ciphers: the exact search, and the ranked ones."""

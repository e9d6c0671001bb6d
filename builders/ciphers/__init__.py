"""Substitution ciphers: reading, solving, setting and storing them."""

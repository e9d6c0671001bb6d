"""The kinds of cipher, a module each."""

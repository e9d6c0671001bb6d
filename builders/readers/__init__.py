"""Readers: files as people save them, to plain values."""

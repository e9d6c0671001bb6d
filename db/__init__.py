"""The DuckDB file: its schema, how it is opened, and how it is replaced."""

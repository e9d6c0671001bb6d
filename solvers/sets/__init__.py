"""Word sets: a graph whose paths are the sets, and a genetic search."""

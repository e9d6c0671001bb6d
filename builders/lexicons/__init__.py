"""Word lists: reading them as people save them, and storing them."""

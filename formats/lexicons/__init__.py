"""Word lists as people save them."""

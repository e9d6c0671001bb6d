"""The kinds of cipher. Each is a module here whose `KIND` is a `puzzle.Kind`, and a name in `KindName`."""

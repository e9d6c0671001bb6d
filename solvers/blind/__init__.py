"""The blind game: by boards, by gaps and by states, and playing it."""

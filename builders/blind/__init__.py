"""The blind game: its rules, its solvers, and storing what they find."""

"""Sets of words that share no letter: the searches for them, and storing what they find."""

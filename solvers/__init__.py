"""Arrays in, arrays out. No file, no SQL, and no message for a user."""

"""Questions about ciphers: solving and making them, and the saved ones."""

"""PGN or any other text to games."""

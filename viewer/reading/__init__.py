"""Reads games from PGN or any other text. The main module is `source.py`, which picks the reader for a file."""

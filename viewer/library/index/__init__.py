"""Finds where each game of a file is, and reads its bytes. The main module is `stored_games`."""

"""Shows the moves and notes of a game as a table, and takes typed moves and comments. The main module is `view.py`."""

"""Shows Guess the Move, in which the user finds the moves of a game or puzzle. The main module is `pane.py`."""

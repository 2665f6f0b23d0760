"""Shows the moves that were played in the position on the board, with their results. The main module is `pane.py`."""

"""Shows the board with its players, and takes moves from the mouse. The main module is `pane.py`."""

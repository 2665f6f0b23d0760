"""Lists what could not be read in the current game. The main module is `pane.py`."""

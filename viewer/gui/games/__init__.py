"""Shows the games of a file as a list that can be filtered and sorted. The main module is `pane.py`."""

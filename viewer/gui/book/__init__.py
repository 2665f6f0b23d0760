"""Shows the text of a book beside the board, with its moves as links. The main module is `pane.py`."""

"""Turns the pictures of printed pages into the pages of a document. The main module is `reader.py`."""

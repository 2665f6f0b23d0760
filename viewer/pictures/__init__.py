"""Reads chess positions from pictures, and words from scanned pages. The main module is `detected_board.py`."""

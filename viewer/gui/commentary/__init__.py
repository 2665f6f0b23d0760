"""Tells the current move or the whole game in words, on screen or aloud. The main module is `current_move.py`."""

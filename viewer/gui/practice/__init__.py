"""Shows practice: guessing moves, the user's mistakes, repertoires, what is due, and play against the engine.

The main module is `pane.py`. `starting.py` begins each kind.
"""

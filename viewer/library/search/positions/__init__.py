"""Finds the games that reach a position, and what was played there. The main module is `index`.

An `IndexSegment` holds up to 8,192 games and is cached under the hash of their bytes, so a file that grows or is
edited keeps the others. A search plays the moves again and compares whole positions; the order in which pawns leave
home rules most games out first. `tests/library/test_positions.py` holds the scanner, our reader and python-chess
together.
"""

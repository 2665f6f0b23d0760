"""Reads the game of a handwritten score sheet from the letter probabilities of its cells.

    cells ── spellings.py ──▶ how well each move explains each cell ── search.py ──▶ steps ── reader.py ──▶ the game

The main module is `reader.py`. The search takes the same steps as the one in `decoding/`, and its costs stand in the
same table. But in handwriting any legal move may be meant, so it tries them all, in compiled code.
"""

"""Draws with Qt, but needs no display: boards as pixels, and games and books as PDF or on a printer.

`pages.py` is the main module for paper, and `boards.py` for pixels.
"""

"""Finds the cells of a handwritten score sheet in a picture, and gives each one's letter probabilities.

    picture ── grid.py ──▶ ruled rows ── form.py ──▶ a cell for each ply ── network.py ──▶ letter probabilities

It knows no rules of chess. The main module is `form.py`.
"""

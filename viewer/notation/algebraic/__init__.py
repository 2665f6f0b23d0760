"""Writes and reads the notations that name squares by coordinates.

The main module is `san`, whose parts the others reuse. `scanner` reads most of the family.
"""

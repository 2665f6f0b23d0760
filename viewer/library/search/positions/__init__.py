"""Finds the games that reach a position, and what was played there. The main module is `index`."""

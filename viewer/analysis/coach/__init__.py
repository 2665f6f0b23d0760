"""Finds what a teacher would say about each move of a game.

The main module is `coach`. It gathers remarks from `mates`, `tactics`, `material`, `strategy` and `verdicts`, and keeps
the most important.
"""

"""Holds the games of an open file with their order, edits and undo, and searches and saves them.

The main module is `collection`. `index` finds the games in a file, and `search` filters and sorts them.
"""

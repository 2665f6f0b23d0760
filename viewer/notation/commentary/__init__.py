"""Writes moves in words, and reads those words back.

The main module is `phrasebook`, which holds a language's phrases. Each style has a module of its own.
"""

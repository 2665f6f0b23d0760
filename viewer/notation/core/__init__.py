"""Holds what every notation is made of: facts to write, patterns to read, and the resolver between them.

The main module is `definition`, which says what a `Notation` is.
"""

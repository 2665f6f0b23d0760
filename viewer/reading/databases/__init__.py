"""Reads other programs' databases in place, and never writes to them.

`definition.py` says what a reader answers, and `files.py` finds and reads the files. Each folder is one reader.
"""

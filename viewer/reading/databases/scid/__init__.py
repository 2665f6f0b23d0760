"""Reads Scid's databases of version 4 and 5. Start at `database.py`.

The index has a record for each game, the name file the players and places, and the game file the moves and comments.
"""

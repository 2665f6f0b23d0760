"""Reads other programs' databases in place, and never writes to them.

`definition.py` says what a reader answers, and `files.py` finds and reads the files. Each folder is one reader.

The library knows a source only as `StoredGames` (`library/index/stored_games.py`): indexed PGN, the listed games of a
book, or a database. It asks for a tag's column, for main lines or for comments, and reads the games one by one where
the source has no quicker answer. `pgn` gives the bytes of those that have them.

A reader subclasses `Database` (`reading/databases/definition.py`) and is registered with `database_format`. It must
give each game and its tags; `column` and `main_lines` make searches fast, and `has_only_moves` lets `convert` spell a
game from its main line in bulk. A `DatabaseNotice` counts what is left out of a sound database, and fails no command.
The index is one NumPy array of records. Main lines are decoded in `compiled/`, which leaves any unusual game to the
plain decoder, and tests hold the two together. Files are read by range and not mapped, since a mapped file that
shrinks kills the process. A database is known by the size and time of its files: any write may renumber its games, so
edits are then kept as games of their own.
"""

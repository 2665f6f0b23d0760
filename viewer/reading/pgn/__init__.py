"""Reads PGN: where its games start, their tags, and clean moves by a fast path. The main module is `reader.py`.

`pgn/syntax.py` says what a tag is, and `boundaries.py` alone where games start, for `convert`, the index and the
saver. `bulk_boundaries.py` is a shortcut for games laid out as programs write them, a batch at a time; it leaves any
other game to the plain way, and is tested against it. The index keeps eight bytes a game, and a game is parsed when
it is shown. A large file is read in place. A checksum for each 256 KB tells a change from growth and from a mere
`chmod`, and vouches for each read once the file's size, times or inode differ.

Only problems and a book's moves carry a place in the source. Giving every move one would slow the fast path for
nothing that is shown.
"""

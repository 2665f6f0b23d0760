"""Replays usual PGN in bulk, compiled by Numba. Loading it takes half a second, so only large jobs do.

It accepts less than `pgn/clean_san.py`, never more, and leaves every other game to the reader.
"""

from importlib.util import find_spec

from viewer.reading.options import Options
from viewer.reading.pgn.game_reader import may_be_clean


def can_scan(options: Options) -> bool:
    """Return whether compiled code can read with these options. Numba is not installed where it has no wheel."""
    return may_be_clean(options) and find_spec("numba") is not None

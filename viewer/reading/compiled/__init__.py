"""Replays usual PGN in bulk, compiled by Numba. Loading it takes half a second, so only large jobs do.

It accepts less than `pgn/clean_san.py`, never more, and leaves every other game to the reader.

A large conversion goes through the same scanner. `compiled/move_facts.py` gives each move a key that holds the facts
of which a spelling depends, and `writing/bulk_spelling.py` asks the notation once for each key. A notation's `needs`
says which facts those are; one that needs the whole position, as a new one does by default, takes the plain path.

Numba was chosen over `rust-pgn-reader-python-binding`. Both install without a compiler, and at about the same size
(208 MB, against 18 MB and 190 MB for the pyarrow that it declares). The binding took 0.30 s for 10,000 games, with
their boards still to be hashed, where the scanner takes 0.19 s. It cannot tell canonical SAN, and its source is not
ours to mend in Python. The price is about ten seconds of compiling once, which `bootstrap.py` does ahead, and half a
second of loading. That is as long as the whole list of 100,000 games takes, so the NumPy shortcut for boundaries
stays.
"""

from importlib.util import find_spec

from viewer.reading.options import Options
from viewer.reading.pgn.game_reader import may_be_clean


def can_scan(options: Options) -> bool:
    """Return whether compiled code can read with these options. Numba is not installed where it has no wheel."""
    return may_be_clean(options) and find_spec("numba") is not None

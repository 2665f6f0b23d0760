"""Asks a collection what was played in a position. It runs off the GUI thread, and answers while the index grows."""

from __future__ import annotations

import time
from array import array
from collections.abc import Generator
from typing import TYPE_CHECKING, NamedTuple

import chess

from viewer.game.fingerprint import fingerprint
from viewer.gui.state.listing import Listing
from viewer.library.contents import Contents

if TYPE_CHECKING:
    from viewer.library.search.positions.tree import Branch

_BETWEEN_ANSWERS = 0.6  # seconds; each takes time from the indexing


class ExplorerResult(NamedTuple):
    branches: list[Branch] | None  # None until there is something to say
    progress: float = 1


def inquire(
    listing: Listing, contents: Contents, ids: array[int] | None, board: chess.Board, may_build: bool
) -> Generator[ExplorerResult, None, ExplorerResult]:
    """Among the games with these `ids`, or all. Raises ReadError."""
    from viewer.library.search.positions.tree import branches
    from viewer.library.search.tag_index import flags_of, id_count

    index, sought = listing.catalogue(contents).positions, fingerprint(board)
    wanted = None if ids is None else flags_of(ids, max(id_count(contents), 1) + 1)
    so_far, due = None, time.monotonic() + _BETWEEN_ANSWERS / 6
    for progress in index.build(contents) if may_build else ():
        if time.monotonic() > due and progress:
            so_far, due = branches(index.find(contents, sought, wanted), board), time.monotonic() + _BETWEEN_ANSWERS
        yield ExplorerResult(so_far, progress)
    return ExplorerResult(branches(index.find(contents, sought, wanted), board))

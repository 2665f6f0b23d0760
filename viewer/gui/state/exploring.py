"""Counts the moves that a document's games play in a position, as work for a background task."""

from __future__ import annotations

import time
from array import array
from collections.abc import Generator
from typing import TYPE_CHECKING, NamedTuple

import chess

from viewer.game.fingerprint import fingerprint
from viewer.gui.state.document import Document
from viewer.gui.state.listing import Listing
from viewer.library.contents import Contents

if TYPE_CHECKING:
    from viewer.library.search.positions.tree import Branch

_BETWEEN_ANSWERS = 0.6  # seconds; each takes time from the indexing
_BEFORE_THE_FIRST_ANSWER = 0.1  # seconds


class ExplorerResult(NamedTuple):
    """The moves found so far in a position, with the share of the games that have been indexed."""

    branches: list[Branch] | None  # None until there is something to say
    progress: float = 1


def explore(document: Document, board: chess.Board, may_build: bool) -> Generator[ExplorerResult, None, ExplorerResult]:
    """Return the work of counting the moves played in a position, among the games that fit the document's filter.

    It yields the counts so far while the position index grows. Without `may_build`, it uses the index as it is.
    """
    games = document.explored_ids
    ids = games if isinstance(games, array) else None
    return _count_moves(document.listing, document.contents, ids, board, may_build=may_build)


def _count_moves(
    listing: Listing, contents: Contents, ids: array[int] | None, board: chess.Board, may_build: bool
) -> Generator[ExplorerResult, None, ExplorerResult]:
    """Count the moves played in a position, in the games with these `ids` or in all. It may raise ReadError."""
    # These load NumPy and Numba.
    from viewer.library.search.positions.tree import branches
    from viewer.library.search.tag_index import flags_of, id_count

    index = listing.tag_index(contents).positions
    sought = fingerprint(board)
    wanted = None if ids is None else flags_of(ids, max(id_count(contents), 1) + 1)
    so_far = None
    due = time.monotonic() + _BEFORE_THE_FIRST_ANSWER
    for progress in index.build(contents) if may_build else ():
        if time.monotonic() > due and progress:
            so_far = branches(index.find(contents, sought, wanted), board)
            due = time.monotonic() + _BETWEEN_ANSWERS
        yield ExplorerResult(so_far, progress)
    return ExplorerResult(branches(index.find(contents, sought, wanted), board))

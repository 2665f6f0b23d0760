"""A place in a file that is remembered for later, when its games may be read differently."""

from __future__ import annotations

import re
import zlib
from collections.abc import Sequence
from typing import NamedTuple

from viewer.desktop.former_readings import sure_part_of
from viewer.desktop.settings import parse_place, place_text
from viewer.formats.page_places import PagePlace
from viewer.game.record import Game, Node, address_of, node_at, path_to


class Bookmark(NamedTuple):
    """A remembered move in a file, with a checksum to find it again if its game is read differently."""

    position: int  # of the game in its file
    address: Sequence[int] = ()
    checksum: int | None = None  # of the moves that lead there; version 2.0 stored none
    is_stored: bool = False  # as against taken from the same text a moment ago


START = Bookmark(0)


def bookmark_at(position: int, game: Game, node: Node) -> Bookmark:
    """Returns a bookmark of a move, with a checksum of the moves that lead to it."""
    address = address_of(node)
    checksum = 0
    for step in path_to(node_at(game.root, address)):
        checksum = _with_move(checksum, step)
    return Bookmark(position, address, checksum) if address else Bookmark(position)


def bookmark_text(bookmark: Bookmark, reading_at: int, on_page: PagePlace | None = None) -> str:
    """Return the bookmark and the reading offset in a book as the settings store them."""
    text = place_text(bookmark.position, list(bookmark.address), reading_at)
    if on_page and reading_at:
        text += f" p{on_page.page}+{on_page.letters}"
    return text if bookmark.checksum is None else f"{text} #{bookmark.checksum}"


def parse_bookmark(text: str) -> Bookmark:
    position, address = parse_place(text)
    digits = text.partition("#")[2]
    checksum = int(digits) if digits.isdecimal() and len(digits) < 12 else None
    return Bookmark(position, address, checksum, is_stored=True) if address else Bookmark(position)


def parse_page_place(text: str) -> PagePlace | None:
    """Return the place on a scanned page that was at the top of the pane, or None."""
    found = re.search(r" p(\d{1,9})\+(\d{1,9})", text)
    return PagePlace(int(found[1]), int(found[2])) if found else None


def marked_node(game: Game, bookmark: Bookmark) -> Node | None:
    """Return the move that was marked, or None if the game does not have it."""
    node = node_at(game.root, list(bookmark.address))
    if bookmark.checksum in (None, bookmark_at(0, game, node).checksum):
        return node
    pending = [(game.root, 0)]
    while pending:
        node, checksum = pending.pop()
        if node.depth < len(bookmark.address):
            pending += ((child, _with_move(checksum, child)) for child in node.children)
        elif checksum == bookmark.checksum:
            return node
    return None


def nearest_node(game: Game, bookmark: Bookmark, is_encoding_guessed: bool = False) -> Node:
    """Return the marked move. If that is gone, return where its line now ends, or else the start."""
    if is_encoding_guessed and bookmark.checksum is None and any(bookmark.address):
        return node_at(game.root, sure_part_of(bookmark.address, game))
    marked = marked_node(game, bookmark)
    if marked:
        return marked
    node = node_at(game.root, list(bookmark.address))
    is_another_move = bookmark.is_stored and node.depth == len(bookmark.address)
    return game.root if is_another_move else node


def _with_move(checksum: int, node: Node) -> int:
    """Returns the checksum extended by the node's move."""
    return zlib.crc32(node.move.uci().encode(), checksum)

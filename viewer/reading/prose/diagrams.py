"""Reads a position that is drawn in text: eight rows of eight squares, in a grid or not."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import NamedTuple

import chess

_EMPTY = re.compile(r"[\s.·_:*+#/\\-]*")
_MAN = re.compile(r"(?P<before>[#*^wbWB]?)(?P<letter>Kt|[KQRBNPS]|kt|[kqrbnps])(?P<after>[#*]?)")
_FIGURINES = {symbol: letter for letter, symbol in chess.UNICODE_PIECE_SYMBOLS.items()}
_FRAME = re.compile(r"[\s|+_=─-╿-]*|[\s|]*[aA]\W+[bB]\W+[cC]\W+[dD]\W+[eE]\W+[fF]\W+[gG]\W+[hH]\W*")


class Diagram(NamedTuple):
    start: int
    end: int
    board: chess.Board | None  # None for a picture that the text does not have


def _piece(cell: str) -> chess.Piece | None:
    """Raises ValueError. Black is marked by #, * or b, or by a small letter."""
    if _EMPTY.fullmatch(cell):
        return None
    found = _MAN.fullmatch(_FIGURINES.get(cell, cell))
    if not found:
        raise ValueError(cell)
    black = (
        found["before"] in ("#", "*", "b", "B")
        or bool(found["after"])
        or (not found["before"] and found["letter"].islower())
    )
    letter = "n" if found["letter"].lower() in ("kt", "s") else found["letter"].lower()
    return chess.Piece(chess.PIECE_SYMBOLS.index(letter), not black)


def _rank(line: str) -> list[chess.Piece | None] | None:
    if not 8 <= len(line) < 120:
        return None
    bare = re.sub(r"^\s*[1-8](?=[\s|│])|(?<=[\s|│])[1-8]\s*$", "", line).strip().replace("│", "|")
    inner = bare.strip("|").strip()
    if bare.count("|") == 9:
        cells = [cell.strip() for cell in bare.split("|")[1:-1]]
    else:
        cells = inner.split() if " " in inner else list(inner)
    try:
        return list(map(_piece, cells)) if len(cells) == 8 and (" " in bare or not _FRAME.fullmatch(bare)) else None
    except ValueError:
        return None


def text_diagrams(text: str) -> Iterator[Diagram]:
    ranks: list[list[chess.Piece | None]] = []
    start = offset = 0
    found: Diagram | None = None
    for line in text.split("\n"):
        end = offset + len(line)
        rank = None if found or ("+" in line and _FRAME.fullmatch(line)) else _rank(line)
        if rank:
            ranks.append(rank)
        elif not _FRAME.fullmatch(line) or (found and not line.strip()):
            yield from filter(None, [found])
            found, ranks, start = None, [], end + 1
        elif found:
            found = found._replace(end=end)
        elif not ranks and not line.strip():
            start = end + 1
        if len(ranks) == 8:
            board = chess.Board(None)
            board.set_piece_map(
                {chess.square(x, 7 - y): piece for y, row in enumerate(ranks) for x, piece in enumerate(row) if piece}
            )
            found, ranks = Diagram(start, end, board) if board.occupied else None, []
        offset = end + 1
    yield from filter(None, [found])

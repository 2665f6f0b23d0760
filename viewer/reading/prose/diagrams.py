"""Finds the positions in a text: drawn in eight rows, as a FEN, as a list of men, or as a missing picture."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache

import chess

from viewer.formats.text import Span
from viewer.game.variants import FEN
from viewer.notation.core.results import BLACK, WHITE
from viewer.reading.prose.book import Diagram
from viewer.reading.prose.piece_lists import listed_positions

_EMPTY = re.compile(r"[\s.·_:*+#/\\-]*")
_MAN = re.compile(r"(?P<before>[#*^wbWB]?)(?P<letter>Kt|[KQRBNPS]|kt|[kqrbnps])(?P<after>[#*]?)")
_FIGURINES = {symbol: letter for letter, symbol in chess.UNICODE_PIECE_SYMBOLS.items()}
_FRAME = re.compile(r"[\s|+_=─-╿-]*|[\s|]*[aA]\W+[bB]\W+[cC]\W+[dD]\W+[eE]\W+[fF]\W+[gG]\W+[hH]\W*")


_is_plainly_no_rank = re.compile(r"\s*+(?:\(?\d++[.)]|[-|+]{9})").match
_has_a_word = re.compile(r"[ac-jlmosuvwxyz][a-z]").search
_NUMBER = r"(?:(?i:n[or°]\.?)[ ]?)?(?P<label>\d{1,4}[a-z]?|[IVXLC]{1,7})\b"
_NAME = r"(?i:diagram(?:me|m|a)?|diag\.|fig(?:ure|\.)|position)"
REFERENCE = re.compile(rf"(?=[DFPdfp][IOio])\b{_NAME}\s{{0,3}}{_NUMBER}")
_PICTURE = re.compile(
    rf"\[(?i:illustration|diagram|picture|image|fig)[^\[\]]{{0,400}}\]|^[ \t]*+{_NAME}[ ]*+(?:{_NUMBER})?\.?[ \t]*+$",
    re.MULTILINE,
)
_FEN = re.compile(
    rf"(?<![\w/]){FEN}(?P<turn>[ ][wb](?:[ ](?:-|[KQkq]{{1,4}})(?:[ ](?:-|[a-h][36])(?:[ ]\d+[ ]\d+)?)?)?)?(?![\w/])"
)
_TO_MOVE = re.compile(
    rf"(?i)\b(?:(?P<white>{WHITE})|{BLACK})\s+(?:to\s+(?:play|move)|plays|moves|am\s+zuge?|zieht|jouent|juegan)\b"
)
_has_ranks = re.compile(r"/[\w~]{1,16}/[\w~]{1,16}/[\w~]{1,16}/[\w~]{1,16}/[\w~]{1,16}/[\w~]{1,16}/").search
_CAPTION_LETTERS = 120
_OWN_PARTS = ("board", "label", "placeholder")  # two that both have one of these are two diagrams


def find_diagrams(text: str) -> tuple[list[Diagram], list[Span]]:
    """Return the diagrams, and all that they and their captions take up."""
    pictures = (
        Diagram(
            *found.span(),
            None,
            _label(found[0]),
            is_drawn=False,
            placeholder=found.start() if "[" in found[0] else None,
        )
        for found in _PICTURE.finditer(text)
    )
    parts = sorted([*_drawn(text), *_fens(text), *listed_positions(text), *pictures], key=lambda each: each.start)
    diagrams: list[Diagram] = []
    for diagram in parts:
        earlier = diagrams[-1] if diagrams and not text[diagrams[-1].end : diagram.start].strip() else None
        # A caption is part of the diagram that it touches.
        if earlier and not any(
            getattr(earlier, part) not in (None, "") and getattr(diagram, part) not in (None, "") for part in _OWN_PARTS
        ):
            whole = earlier if earlier.board or not diagram.board else diagram
            whole.label = earlier.label or diagram.label
            whole.placeholder = diagram.placeholder if earlier.placeholder is None else earlier.placeholder
            diagrams[-1] = whole
        else:
            diagrams.append(diagram)
    for diagram in diagrams:
        side = None if diagram.knows_turn else _TO_MOVE.search(text, diagram.end, diagram.end + _CAPTION_LETTERS)
        if side:
            diagram.caption_turn = bool(side["white"])
            if diagram.board:
                diagram.board.turn = diagram.caption_turn
    return diagrams, [(each.start, each.end) for each in parts]


def _label(caption: str) -> str:
    """Return the number that a caption gives its diagram, or an empty string."""
    found = REFERENCE.search(caption)
    return found["label"] if found else ""


def _fens(text: str) -> Iterator[Diagram]:
    for found in _FEN.finditer(text) if _has_ranks(text) else ():
        try:
            yield Diagram(*found.span(), chess.Board(found[0]), knows_turn=bool(found["turn"]))
        except ValueError:
            continue


@lru_cache(maxsize=200)
def _piece(cell: str) -> chess.Piece | None:
    """Return the piece in a cell of a drawn board, or raise ValueError. #, *, b or a small letter marks Black."""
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
    """Return the eight squares that a line draws, or None if it is no rank of a board."""
    if not 8 <= len(line) < 120 or _is_plainly_no_rank(line):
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


def _drawn(text: str) -> Iterator[Diagram]:
    """Yield the boards that are drawn in eight lines of letters or figurines, with their frames."""
    ranks: list[list[chess.Piece | None]] = []
    start = offset = 0
    found: Diagram | None = None
    for line in text.split("\n"):
        end = offset + len(line)
        if not found and _has_a_word(line):
            ranks, start, offset = [], end + 1, end + 1
            continue
        rank = None if found or ("+" in line and _FRAME.fullmatch(line)) else _rank(line)
        if rank:
            ranks.append(rank)
        elif not _FRAME.fullmatch(line) or (found and not line.strip()):
            yield from filter(None, [found])
            found, ranks, start = None, [], end + 1
        elif found:
            found.end = end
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

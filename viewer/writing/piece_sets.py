"""The sets of pieces, as SVG in a square of 45 units.

Classic is Colin M. L. Burnett's, as python-chess ships it. The others are our own drawings, under Scoresheet's licence.
"""

from __future__ import annotations

from typing import NamedTuple

import chess
import chess.svg

from viewer.base.translation import tr_noop

CLASSIC = "classic"
PIECE_SETS = {CLASSIC: tr_noop("Classic"), "club": tr_noop("Club"), "geometric": tr_noop("Geometric")}


class _Drawing(NamedTuple):
    """One piece as SVG paths: its filled parts from back to front, and the lines that are drawn on them."""

    parts: tuple[str, ...]
    lines: str = ""


class _Inks(NamedTuple):
    """The colours of one side's pieces."""

    fill: str
    outline: str
    lines: str


def _ball(x: float, y: float, radius: float) -> str:
    """Return the path of a circle."""
    return f"M{x - radius:g} {y:g}a{radius} {radius} 0 1 0 {2 * radius} 0a{radius} {radius} 0 1 0 {-2 * radius} 0z"


def _ring(y: float, width: float) -> str:
    """Return the path of a turned collar in the middle of the square."""
    return f"M{22.5 - width / 2:g} {y}h{width}a1.5 1.5 0 0 1 0 3h{-width}a1.5 1.5 0 0 1 0-3z"


_FOOT = "M11 39v-2q0-3.5 4-3.5h15q4 0 4 3.5v2z"
_CLUB = {
    chess.PAWN: _Drawing(
        (
            "M19.5 22q0 8-4 12h14q-4-4-4-12z",
            _ball(22.5, 15, 5.2),
            _ring(19.5, 10),
            "M13 39v-2q0-3.5 4-3.5h11q4 0 4 3.5v2z",
        )
    ),
    chess.KNIGHT: _Drawing(
        (
            "M14.5 34q0-5 7-11.5q-3 .5-5.5 1.5l-3 3q-4 0-5-4l6-9q1.5-3 4-4l.5-4.5l4.5 3.5q13 2 8.5 25z",
            _FOOT,
        ),
        "M17.5 15l.8-.6M25 13.5q5 5 3.5 16",
    ),
    chess.BISHOP: _Drawing(
        (
            "M19.5 27q0 4-3.5 7h13q-3.5-3-3.5-7z",
            "M22.5 8.5q-11.5 9.5-5 17h10q6.5-7.5-5-17z",
            _ball(22.5, 7, 2.2),
            _ring(25, 12),
            _FOOT,
        ),
        "M25.5 15l-3.5 5",
    ),
    chess.ROOK: _Drawing(
        ("M16.5 18l-1.5 16h15l-1.5-16z", "M12.5 8.5h4.5v3.5h3v-3.5h5v3.5h3v-3.5h4.5v7l-3 3h-14l-3-3z", _FOOT),
        "M17.5 18.5h10",
    ),
    chess.QUEEN: _Drawing(
        (
            "M18.5 27q0 4-3 7h14q-3-3-3-7z",
            "M16 25.5l-7-13l7.5 5l.5-9l5.5 8l5.5-8l.5 9l7.5-5l-7 13z",
            _ball(8.5, 11.5, 2),
            _ball(17, 7.5, 2),
            _ball(28, 7.5, 2),
            _ball(36.5, 11.5, 2),
            _ring(25, 14),
            _FOOT,
        )
    ),
    chess.KING: _Drawing(
        (
            "M18.5 27q0 4-3 7h14q-3-3-3-7z",
            "M21 3.5h3v3h3v3h-3v5h-3v-5h-3v-3h3z",
            "M16.5 25.5q-7-7-4-10.5t10 0q7-3.5 10 0t-4 10.5z",
            _ring(25, 14),
            _FOOT,
        ),
        "M22.5 16.5v6",
    ),
}
_PLINTH = "M11 34.5h23v4.5h-23z"
_GEOMETRIC = {
    chess.PAWN: _Drawing(("M20 21h5l6.5 18h-18z", _ball(22.5, 17, 6))),
    chess.KNIGHT: _Drawing(("M13 34.5l9-13l-10 4l-3.5-5.5l10.5-9.5v-4.5l13 7v21.5z", _PLINTH), "M19 15.5h1"),
    chess.BISHOP: _Drawing(("M22.5 5.5l9.5 16l-6 13h-7l-6-13z", _PLINTH), "M22.5 17v9M18.5 21h8"),
    chess.ROOK: _Drawing(("M12 9h5v4.5h3v-4.5h5v4.5h3v-4.5h5v10h-3.5v15.5h-14v-15.5h-3.5z", _PLINTH), "M18 19h9"),
    chess.QUEEN: _Drawing(("M13.5 34.5l-6.5-23l10 9l5.5-14.5l5.5 14.5l10-9l-6.5 23z", _PLINTH), "M17 29.5h11"),
    chess.KING: _Drawing(
        ("M20.5 4h4v4h4v4h-4v6h-4v-6h-4v-4h4z", "M14.5 34.5l-5-17h26l-5 17z", _PLINTH), "M17.5 29.5h10"
    ),
}
_DRAWINGS = {"club": _CLUB, "geometric": _GEOMETRIC}
_INKS = {
    ("club", chess.WHITE): _Inks("#fdf3dc", "#33261a", "#33261a"),
    ("club", chess.BLACK): _Inks("#463a33", "#120d0a", "#e6d8bf"),
    ("geometric", chess.WHITE): _Inks("#ffffff", "#1c2026", "#1c2026"),
    ("geometric", chess.BLACK): _Inks("#2c323b", "#0d0f12", "#e9ecf0"),
}


def piece_drawing(piece: chess.Piece, piece_set: str = CLASSIC) -> str:
    """Return a piece as an SVG group, whose id is such as "white-king"."""
    if piece_set == CLASSIC:
        return chess.svg.PIECES[piece.symbol()]
    drawing = _DRAWINGS[piece_set][piece.piece_type]
    inks = _INKS[piece_set, piece.color]
    paths = [f'<path d="{part}"/>' for part in drawing.parts]
    if drawing.lines:
        paths.append(f'<path d="{drawing.lines}" fill="none" stroke="{inks.lines}"/>')
    return (
        f'<g id="{chess.COLOR_NAMES[piece.color]}-{chess.piece_name(piece.piece_type)}" fill="{inks.fill}" '
        f'stroke="{inks.outline}" stroke-width="1.4" stroke-linejoin="round" stroke-linecap="round">'
        f"{''.join(paths)}</g>"
    )


def piece_definitions(piece_set: str = CLASSIC) -> str:
    """Return the SVG definitions of all twelve pieces."""
    drawings = (piece_drawing(chess.Piece.from_symbol(symbol), piece_set) for symbol in chess.svg.PIECES)
    return f"<defs>{''.join(drawings)}</defs>"

"""A position as SVG, in layers that the window draws one by one and that pages and pictures join."""

from __future__ import annotations

import math
from collections.abc import Iterable
from typing import NamedTuple

import chess

from viewer.base.translation import tr_noop
from viewer.game.comments import Shape
from viewer.writing.piece_sets import CLASSIC, piece_definitions

SQUARE = 45
SIZE = 8 * SQUARE


class BoardTheme(NamedTuple):
    """The colours of a board, and its set of pieces."""

    name: str
    light: str
    dark: str
    last_move: str
    ink_on_light: str = ""  # of the coordinates; by default the other square colour
    ink_on_dark: str = ""
    pieces: str = CLASSIC


BOARD_THEMES = {
    "walnut": BoardTheme(tr_noop("Walnut"), "#efdbb8", "#b3865f", "#d6d23c"),
    "green": BoardTheme(tr_noop("Tournament green"), "#ecedd3", "#74965a", "#f2e84a"),
    "blue": BoardTheme(tr_noop("Harbour blue"), "#dfe6ec", "#7d9bb5", "#7fd66b"),
    "paper": BoardTheme(tr_noop("Newsprint"), "#f5f3ee", "#aaa69d", "#f0c83c", "#77736b", "#ffffff"),
    "contrast": BoardTheme(tr_noop("High contrast"), "#ffffff", "#4a78c8", "#ffd000", "#000000", "#ffffff"),
}
OWN_BOARD = "own"
OWN_BOARD_NAME = tr_noop("Your own colours")
_LIGHT_GROUND = 140  # a luma, out of 255
_SHAPE_COLOURS = {"G": "#15781b", "R": "#b3261e", "Y": "#e68f00", "B": "#1450b4"}


def own_theme(light: str, dark: str) -> BoardTheme:
    """Return the board with the user's own colours, each written as "#rrggbb"."""
    return BoardTheme(OWN_BOARD_NAME, light, dark, BOARD_THEMES["walnut"].last_move, _ink_on(light), _ink_on(dark))


def _ink_on(ground: str) -> str:
    """Return a colour for coordinates that can be read on this one."""
    red, green, blue = bytes.fromhex(ground[1:])
    luma = 0.3 * red + 0.59 * green + 0.11 * blue
    return "#333333" if luma > _LIGHT_GROUND else "#ffffff"


def corner(square: chess.Square, flipped: bool) -> tuple[int, int]:
    """Return the top left corner of a square, in the drawing's units."""
    file, rank = square & 7, square >> 3
    return (SQUARE * (7 - file), SQUARE * rank) if flipped else (SQUARE * file, SQUARE * (7 - rank))


def document(body: str, size: int = SIZE) -> str:
    """Return a whole SVG document around these elements."""
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
        f'viewBox="0 0 {size} {size}">{body}</svg>'
    )


def squares(theme: BoardTheme, flipped: bool) -> str:
    """Return the SVG elements of the empty board with its coordinates."""
    dark = "".join("M{} {}h45v45h-45z".format(*corner(s, flipped)) for s in chess.scan_forward(chess.BB_DARK_SQUARES))
    parts = [f'<rect width="{SIZE}" height="{SIZE}" fill="{theme.light}"/><path d="{dark}" fill="{theme.dark}"/>']
    inks = (theme.ink_on_light or theme.dark, theme.ink_on_dark or theme.light)
    # The coordinates keep to the squares' left corners, which the feet of the pieces leave free.
    # Drawn large and scaled down, since text renderers round small font sizes.
    parts.append('<g font-family="sans-serif" font-size="56" font-weight="bold" transform="scale(.125)">')
    for index in range(8):
        file, rank = (7 - index, index) if flipped else (index, 7 - index)
        parts.append(
            f'<text x="{8 * SQUARE * index + 4}" y="{8 * SIZE - 11}" fill="{inks[1 - index % 2]}">'
            f"{chess.FILE_NAMES[file]}</text>"
            f'<text x="5" y="{8 * (SQUARE * index + 6.5):g}" fill="{inks[index % 2]}">{rank + 1}</text>'
        )
    return "".join(parts) + "</g>"


def highlights(board: chess.Board, last_move: chess.Move | None, theme: BoardTheme, flipped: bool) -> str:
    """Return the SVG elements that mark the last move and a king in check."""
    parts = []
    for square in {last_move.from_square, last_move.to_square} if last_move else ():
        x, y = corner(square, flipped)
        parts.append(f'<rect x="{x}" y="{y}" width="45" height="45" fill="{theme.last_move}" fill-opacity=".55"/>')
    king = board.king(board.turn)
    if board.is_check() and king is not None:
        x, y = corner(king, flipped)
        parts.append(
            '<radialGradient id="check"><stop offset=".2" stop-color="#f01e14"/>'
            '<stop offset="1" stop-color="#f01e14" stop-opacity=".1"/></radialGradient>'
            f'<circle cx="{x + 22.5}" cy="{y + 22.5}" r="22.5" fill="url(#check)"/>'
        )
    return "".join(parts)


def pieces(board: chess.Board, flipped: bool) -> str:
    """Return the SVG elements that put the pieces of `piece_definitions` on their squares."""
    return "".join(
        '<use xlink:href="#{}-{}" transform="translate({} {})"/>'.format(
            chess.COLOR_NAMES[piece.color], chess.piece_name(piece.piece_type), *corner(square, flipped)
        )
        for square, piece in board.piece_map().items()
    )


def arrows(shapes: Iterable[Shape], flipped: bool) -> str:
    """Return the SVG elements of arrows and circles."""
    parts = []
    for shape in shapes:
        (x, y), (to_x, to_y) = corner(shape.tail, flipped), corner(shape.head, flipped)
        colour, centre = _SHAPE_COLOURS[shape.colour], f"translate({x + 22.5} {y + 22.5})"
        if shape.tail == shape.head:
            parts.append(
                f'<circle r="20.5" transform="{centre}" fill="none" stroke="{colour}" stroke-width="3" '
                f'stroke-opacity=".8"/>'
            )
            continue
        tip = math.hypot(to_x - x, to_y - y) - 3
        angle = math.degrees(math.atan2(to_y - y, to_x - x))
        parts.append(
            f'<path d="M10 -3.5H{tip - 18:.1f}V-11L{tip:.1f} 0L{tip - 18:.1f} 11V3.5H10z" '
            f'transform="{centre} rotate({angle:.1f})" fill="{colour}" fill-opacity=".72"/>'
        )
    return "".join(parts)


def position_svg(
    board: chess.Board, last_move: chess.Move | None = None, shapes: Iterable[Shape] = (),
    theme: BoardTheme = BOARD_THEMES["walnut"], flipped: bool = False,
) -> str:  # fmt: skip
    """Return a whole SVG document that shows the position."""
    return document(
        piece_definitions(theme.pieces)
        + squares(theme, flipped)
        + highlights(board, last_move, theme, flipped)
        + pieces(board, flipped)
        + arrows(shapes, flipped)
    )

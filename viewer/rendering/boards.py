"""Boards and other drawings as pixels."""

from __future__ import annotations

from functools import lru_cache

import chess
from PySide6.QtCore import QRectF
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from viewer.writing import diagram
from viewer.writing.piece_sets import CLASSIC, piece_drawing


def draw_svg(painter: QPainter, svg: str, area: QRectF) -> None:
    QSvgRenderer(svg.encode()).render(painter, area)


def svg_image(svg: str, pixels: int) -> QImage:
    """Return a square picture of the SVG document, on a clear ground."""
    image = QImage(pixels, pixels, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as painter:
        draw_svg(painter, svg, QRectF(image.rect()))
    return image


@lru_cache(maxsize=64)
def piece_image(piece: chess.Piece, pixels: int, piece_set: str = CLASSIC) -> QImage:
    """Return a picture of one piece, on a clear ground."""
    return svg_image(diagram.document(piece_drawing(piece, piece_set), diagram.SQUARE), max(1, pixels))


@lru_cache(maxsize=6)
def squares_image(theme: diagram.BoardTheme, flipped: bool, pixels: int) -> QImage:
    return svg_image(diagram.document(diagram.squares(theme, flipped)), max(1, pixels))


def board_image(board: chess.Board, theme: diagram.BoardTheme, square_pixels: int) -> QImage:
    """Return a picture of the position from White's side."""
    image = squares_image(theme, False, 8 * square_pixels).copy()
    with QPainter(image) as painter:
        for square, piece in board.piece_map().items():
            x, y = (place // diagram.SQUARE * square_pixels for place in diagram.corner(square, False))
            painter.drawImage(x, y, piece_image(piece, square_pixels, theme.pieces))
    return image

"""A diagram in curves. Each piece is the same few strokes wherever it stands, so a PDF packs them to almost nothing."""

from __future__ import annotations

import chess
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPainterPath, QPen
from PySide6.QtSvg import QSvgRenderer

from viewer.rendering.boards import draw_svg
from viewer.writing import diagram
from viewer.writing.blocks import Figure
from viewer.writing.diagram import SIZE, SQUARE
from viewer.writing.piece_sets import piece_drawing

_DARK, _LAST_MOVE, _COORDINATE = QColor("#cfcdc8"), QColor("#6c727c"), QColor("#565c66")
_COORDINATE_SIZE, _SIDE_MARK = 13, 15
_WHOLE = QRectF(0, 0, SIZE, SIZE)


class BoardPrinter:
    """Paints diagrams as vector graphics, in grey, for paper."""

    def __init__(self, font: QFont) -> None:
        self._pieces: dict[tuple[chess.Piece, str], QSvgRenderer] = {}
        self._dark = QPainterPath()
        for square in chess.scan_forward(chess.BB_DARK_SQUARES):
            self._dark.addRect(*diagram.corner(square, False), SQUARE, SQUARE)
        self._coordinates = [_coordinates(font, flipped) for flipped in (False, True)]

    def _renderer(self, piece: chess.Piece, piece_set: str) -> QSvgRenderer:
        """Return what draws a piece of this set, from a cache."""
        if (piece, piece_set) not in self._pieces:
            svg = diagram.document(piece_drawing(piece, piece_set), SQUARE)
            self._pieces[piece, piece_set] = QSvgRenderer(svg.encode())
        return self._pieces[piece, piece_set]

    def paint(self, painter: QPainter, figure: Figure, area: QRectF) -> None:
        """Paint the diagram into `area`; the coordinates and the sign of the side to move stand outside it."""
        painter.save()
        painter.translate(area.topLeft())
        painter.scale(area.width() / SIZE, area.width() / SIZE)
        for path, colour in ((self._dark, _DARK), (self._coordinates[figure.flipped], _COORDINATE)):
            painter.setPen(QPen(colour, 0.1))  # without a pen, Qt writes each copy with other numbers
            painter.setBrush(colour)
            painter.drawPath(path)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(_LAST_MOVE, 1.2, Qt.PenStyle.DotLine))
        for square in {figure.last_move.from_square, figure.last_move.to_square} if figure.last_move else ():
            painter.drawRect(
                QRectF(*diagram.corner(square, figure.flipped), SQUARE, SQUARE).adjusted(1.5, 1.5, -1.5, -1.5)
            )
        for square, piece in sorted(figure.board.piece_map().items(), key=lambda item: item[1].symbol()):
            self._renderer(piece, figure.pieces).render(
                painter, QRectF(*diagram.corner(square, figure.flipped), SQUARE, SQUARE)
            )
        if figure.shapes:
            draw_svg(painter, diagram.document(diagram.arrows(figure.shapes, figure.flipped)), _WHOLE)
        painter.setPen(
            QPen(QColor("black"), 1.6, Qt.PenStyle.SolidLine, Qt.PenCapStyle.SquareCap, Qt.PenJoinStyle.MiterJoin)
        )
        painter.drawRect(_WHOLE)
        if figure.caption and not figure.board.is_checkmate():
            is_below = figure.board.turn != figure.flipped
            painter.setBrush(QColor("white" if figure.board.turn else "black"))
            painter.drawEllipse(QRectF(SIZE + 7, SIZE - _SIDE_MARK if is_below else 0, _SIDE_MARK, _SIDE_MARK))
        painter.restore()


def _coordinates(font: QFont, flipped: bool) -> QPainterPath:
    """Return the files' letters and the ranks' digits as outlines, so that they are not copied with the text."""
    path, font = QPainterPath(), QFont(font)
    font.setPixelSize(_COORDINATE_SIZE)
    for index in range(8):
        file, rank = (7 - index, index) if flipped else (index, 7 - index)
        path.addText(SQUARE * index + 19, SIZE + _COORDINATE_SIZE + 2, font, chess.FILE_NAMES[file])
        path.addText(-_COORDINATE_SIZE, SQUARE * index + 27, font, chess.RANK_NAMES[rank])
    rough = QPainterPath()  # at this size a few short numbers do as well as the font's curves
    for ring in path.toSubpathPolygons():
        points = dict.fromkeys((round(4 * point.x()) / 4, round(4 * point.y()) / 4) for point in ring.toList())
        rough.addPolygon([QPointF(*point) for point in points])
        rough.closeSubpath()
    return rough

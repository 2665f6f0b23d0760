"""Paints a position, and says which square is where. It knows nothing of games."""

from __future__ import annotations

from collections.abc import Sequence

import chess
from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from viewer.base.translation import tr
from viewer.game.comments import Shape
from viewer.rendering.boards import draw_svg, piece_image, squares_image
from viewer.writing import diagram

_DOUBT = QColor("#d6281e")


class Squares(QWidget):
    """A widget that paints a chess position with its last move and arrows, and maps points to squares."""

    def __init__(self) -> None:
        super().__init__()
        self.board = chess.Board()
        self.last_move: chess.Move | None = None
        self.shapes: Sequence[Shape] = ()
        self.doubts: Sequence[chess.Square] = ()  # of a position that was read from a picture
        self.theme = diagram.BOARD_THEMES["walnut"]
        self.flipped = False
        self.setAccessibleName(tr("Board"))

    def sizeHint(self) -> QSize:
        return QSize(320, 320)

    def square_pixels(self) -> int:
        """Return the side of a square in whole device pixels, so that every edge is sharp at any density."""
        return max(1, int(min(self.width(), self.height()) * self.devicePixelRatioF() / 8))

    def square_size(self) -> float:
        """Returns the side of a square in logical pixels."""
        return self.square_pixels() / self.devicePixelRatioF()

    def area(self, square: chess.Square) -> QRectF:
        """Return the rectangle of a square."""
        size = self.square_size()
        (x, y) = diagram.corner(square, self.flipped)
        return QRectF(x // diagram.SQUARE * size, y // diagram.SQUARE * size, size, size)

    def square_at(self, point: QPointF) -> chess.Square | None:
        across = int(point.x() // self.square_size())
        down = int(point.y() // self.square_size())
        if not (0 <= across < 8 and 0 <= down < 8):
            return None
        return chess.square(7 - across, down) if self.flipped else chess.square(across, 7 - down)

    def lifted(self) -> dict[chess.Square, QRectF]:
        """Return the pieces that are drawn away from their squares, and where. Subclasses slide or drag some."""
        return {}

    def paint_marks(self, painter: QPainter) -> None:
        """Paint whatever a subclass shows between the squares and the pieces."""

    def paintEvent(self, _: QPaintEvent) -> None:
        whole = QRectF(0, 0, 8 * self.square_size(), 8 * self.square_size())
        pixels = self.square_pixels()
        lifted = self.lifted()
        with QPainter(self) as painter:
            painter.drawImage(whole, squares_image(self.theme, self.flipped, 8 * pixels))
            highlights = diagram.highlights(self.board, self.last_move, self.theme, self.flipped)
            if highlights:
                draw_svg(painter, diagram.document(highlights), whole)
            self.paint_marks(painter)
            for square, piece in sorted(self.board.piece_map().items(), key=lambda item: item[0] in lifted):
                painter.drawImage(
                    lifted.get(square) or self.area(square), piece_image(piece, pixels, self.theme.pieces)
                )
            for square in self.doubts:
                edge = self.square_size() / 14
                painter.setPen(QPen(_DOUBT, edge, Qt.PenStyle.DotLine))
                painter.drawRect(self.area(square).adjusted(edge / 2, edge / 2, -edge / 2, -edge / 2))
            if self.shapes:
                draw_svg(painter, diagram.document(diagram.arrows(self.shapes, self.flipped)), whole)

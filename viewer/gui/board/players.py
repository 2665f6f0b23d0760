"""The strip at one edge of the board: a player's name, rating, captured pieces or pocket, and clock."""

from __future__ import annotations

from collections import Counter

import chess
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QWidget

from viewer.base.translation import tr
from viewer.game.comments import times
from viewer.game.record import known_tag
from viewer.gui.parts.chess_words import piece_type_name, side_name
from viewer.gui.parts.theme import DARKER_THAN_GREY, FAINT
from viewer.gui.parts.widgets import first_that_fits, styled
from viewer.gui.state.document import Document
from viewer.notation.core.position import VALUES
from viewer.rendering.boards import piece_image
from viewer.writing.piece_sets import CLASSIC
from viewer.writing.words import short_names

_CENTRED = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
_CLOCK_PLIES = 4  # how far back a player's last clock reading is looked for


def captured_by(colour: chess.Color, start: chess.Board, board: chess.Board) -> list[chess.Piece]:
    """Return the opponent's pieces that have left the board since `start`. A promoted pawn is not among them."""
    lost = Counter(
        {kind: len(start.pieces(kind, not colour)) - len(board.pieces(kind, not colour)) for kind in chess.PIECE_TYPES}
    )
    lost[chess.PAWN] += sum(count for count in lost.values() if count < 0)
    return [chess.Piece(kind, not colour) for kind in reversed(chess.PIECE_TYPES) for _ in range(lost[kind])]


def _material(board: chess.Board, colour: chess.Color) -> int:
    """Return the value of one side's pieces, in pawns."""
    return sum(VALUES[kind] * board.pieces_mask(kind, colour).bit_count() for kind in chess.PIECE_TYPES[:-1])


class PlayerStrip(QWidget):
    """The strip above or below the board with one player's name, rating, captured pieces and clock."""

    name_clicked = Signal(bool)  # the player's colour

    def __init__(self) -> None:
        super().__init__()
        self.name = self.rating = self.clock = ""
        self._shown: tuple[object, ...] = ()
        self.pieces: list[chess.Piece] = []
        self._colour = chess.WHITE
        self._to_move = False
        self._lead = 0
        self._piece_set = CLASSIC
        self._name_ends_at = 0.0
        self._has_name = False
        self.setMouseTracking(True)

    def _is_on_name(self, event: QMouseEvent) -> bool:
        return self._has_name and event.position().x() <= self._name_ends_at

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        is_on_name = self._is_on_name(event)
        self.setCursor(Qt.CursorShape.PointingHandCursor if is_on_name else Qt.CursorShape.ArrowCursor)
        self.setToolTip(tr("Click to say whether this is you") if is_on_name else "")

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._is_on_name(event):
            self.name_clicked.emit(self._colour)

    def show_player(self, document: Document, colour: chess.Color, piece_set: str) -> None:
        """Shows one side's name, rating, clock and pieces at the current move."""
        side = chess.COLOR_NAMES[colour].capitalize()
        board = document.position.board
        node = document.node
        self.name = known_tag(document.game, side)[:200] or side_name(colour)
        self._has_name = bool(known_tag(document.game, side))
        self.rating = known_tag(document.game, side + "Elo")[:8]
        self._colour = colour
        self._piece_set = piece_set
        self._to_move = board.turn == colour
        self.clock = ""
        for _ in range(_CLOCK_PLIES):
            if node.parent and not self.clock and document.cursor.ply(node) % 2 != colour:
                self.clock = times(node.comments)
            node = node.parent or node
        pockets = getattr(board, "pockets", None)
        if pockets:
            self.pieces = [
                chess.Piece(kind, colour)
                for kind in reversed(chess.PIECE_TYPES)
                for _ in range(pockets[colour].count(kind))
            ]
            self._lead = 0
        else:
            self.pieces = captured_by(colour, document.game.board(), board)
            self._lead = _material(board, colour) - _material(board, not colour)
        pieces = ", ".join(piece_type_name(piece.piece_type) for piece in self.pieces)
        shown = (
            self.name,
            self.rating,
            self.clock,
            self.clock and self._to_move,
            pieces,
            self._lead,
            colour,
            piece_set,
        )
        if shown == self._shown:
            return
        self._shown = shown
        self.setAccessibleName(" ".join(filter(None, (f"{side_name(colour)}:", self.name, self.rating, self.clock))))
        description = tr("In hand: {pieces}", pieces=pieces) if pockets else tr("Has captured: {pieces}", pieces=pieces)
        self.setAccessibleDescription(description if pieces else "")
        self.update()

    def paintEvent(self, _: QPaintEvent) -> None:
        height = self.height()
        palette = self.palette()
        right = float(self.width())
        with QPainter(self) as painter:
            painter.setRenderHints(QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform)
            painter.setPen(palette.color(FAINT))
            painter.setBrush(QColor("white" if self._colour else "#151515"))
            painter.drawEllipse(QRectF(2, height / 2 - 6, 12, 12))
            if self.clock:
                right -= self._paint_clock(painter) + 8
            size = height - 10
            steps = [
                size * (0.4 if piece == following else 0.8)
                for piece, following in zip(self.pieces, [*self.pieces[1:], None], strict=False)
            ]
            rating = self.fontMetrics().horizontalAdvance(f"{self.rating}  ")
            painter.setFont(styled(self.font(), 1.08, bold=True))
            room = max(right * 0.35, right - 60 - rating - sum(steps))
            name = first_that_fits((self.name, *short_names(self.name)), painter.fontMetrics(), int(room))
            x = self._write(painter, 22, name, QPalette.ColorRole.WindowText)
            self._name_ends_at = x
            painter.setFont(self.font())
            x = self._write(painter, x + 7, self.rating, FAINT) + 8
            squeeze = min(1, max(0.1, right - x - 30) / sum(steps)) if steps else 1
            if steps and palette.window().color().lightness() < DARKER_THAN_GREY:  # black men need a ground to show on
                painter.setPen(Qt.PenStyle.NoPen)
                painter.setBrush(QColor("#7d838c"))
                painter.drawRoundedRect(QRectF(x - 1, 4, sum(steps) * squeeze + size * 0.2 + 2, size + 2), 4, 4)
            for piece, step in zip(self.pieces, steps, strict=True):
                image = piece_image(piece, round(size * self.devicePixelRatioF()), self._piece_set)
                painter.drawImage(QRectF(x, 5, size, size), image)
                x += step * squeeze
            if self._lead > 0 and self.pieces:
                self._write(painter, x + size * 0.2 + 5, f"+{self._lead}", FAINT)

    def _write(self, painter: QPainter, x: float, text: str, role: QPalette.ColorRole) -> float:
        """Draw a text from `x` on, and return where it ends."""
        painter.setPen(self.palette().color(role))
        painter.drawText(QRectF(x, 0, self.width(), self.height()), _CENTRED, text)
        return x + painter.fontMetrics().horizontalAdvance(text)

    def _paint_clock(self, painter: QPainter) -> float:
        """Draw the clock at the right edge, and return its width."""
        painter.setFont(styled(self.font(), 1.08, bold=self._to_move))
        width = painter.fontMetrics().horizontalAdvance(self.clock) + 18
        area = QRectF(self.width() - width - 0.5, 4.5, width, self.height() - 9)
        painter.setPen(self.palette().mid().color())
        painter.setBrush(self.palette().base())
        painter.drawRoundedRect(area, 4, 4)
        painter.setPen(self.palette().color(QPalette.ColorRole.Text if self._to_move else FAINT))
        painter.drawText(area, Qt.AlignmentFlag.AlignCenter, self.clock)
        return width

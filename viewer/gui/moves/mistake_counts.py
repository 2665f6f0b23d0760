"""Below the moves: how many inaccuracies, mistakes and blunders each side has made."""

from __future__ import annotations

from collections import Counter

import chess
from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from viewer.base.translation import tr
from viewer.game.mistakes import ERRORS, count_mistakes
from viewer.gui.actions.commands import Commands
from viewer.gui.moves.marks import paint_badge
from viewer.gui.parts.chess_words import side_name
from viewer.notation.core.marks import MARKS

_GAP = 4  # pixels


class MistakeCounts(QWidget):
    """The line with each side's count of marked mistakes, on which a click goes to the next one."""

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self._commands = commands
        self._counts: Counter[tuple[chess.Color, int]] = Counter()
        self.setAccessibleName(tr("Mistakes"))
        self.setToolTip(tr("N goes to the next mistake, and Shift+N to the previous one"))
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()
        commands.workspace.game_changed.connect(self._count)

    def _count(self) -> None:
        """Count the current game's mistakes, and hide if it has none."""
        self._counts = count_mistakes(self._commands.workspace.document.game)
        self.setAccessibleDescription("; ".join(map(self._in_words, chess.COLORS)))
        self.setVisible(bool(self._counts))
        self.update()

    def _marks_of(self, side: chess.Color) -> list[int]:
        """Return the marks that a side has at least once."""
        return [nag for nag in ERRORS if self._counts[side, nag]]

    def _in_words(self, side: chess.Color) -> str:
        """Return one side's counts for a screen reader."""
        counts = ", ".join(f"{self._counts[side, nag]} {MARKS[nag][0]}" for nag in self._marks_of(side))
        return f"{side_name(side)}: {counts or 0}"

    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height() + _GAP)

    def paintEvent(self, _: QPaintEvent) -> None:
        size = self.fontMetrics().height()
        with QPainter(self) as painter:
            x = 0.0
            for side in chess.COLORS:
                x = self._write(painter, x, side_name(side))
                for nag in self._marks_of(side):
                    paint_badge(painter, QRectF(x, _GAP / 2, size, size), nag)
                    x = self._write(painter, x + size + _GAP / 2, str(self._counts[side, nag]))
                if not self._marks_of(side):
                    x = self._write(painter, x, "–")
                x = max(x + _GAP, self.width() / 2)

    def _write(self, painter: QPainter, x: float, text: str) -> float:
        """Draw a text from `x` on, and return where the next thing may stand."""
        painter.drawText(QRectF(x, 0, self.width(), self.height()), Qt.AlignmentFlag.AlignVCenter, text)
        return x + self.fontMetrics().horizontalAdvance(text) + 1.5 * _GAP

    def mousePressEvent(self, _: QMouseEvent) -> None:
        self._commands["go.next_mistake"].trigger()

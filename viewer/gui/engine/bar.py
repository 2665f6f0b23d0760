"""The evaluation as a bar beside the board."""

from __future__ import annotations

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from viewer.analysis.chances import winning_chances
from viewer.base.translation import tr
from viewer.game.comments import Evaluation

WHITE = QColor("#f6f5f1")
BLACK = QColor("#45484e")


class EvaluationBar(QWidget):
    """The bar beside the board whose white part shows White's winning chances."""

    def __init__(self) -> None:
        super().__init__()
        self.whites_share = 0.5
        self._flipped = False
        self.setAccessibleName(tr("Evaluation"))

    def show_evaluation(self, evaluation: Evaluation | None) -> None:
        self.whites_share = (1 + winning_chances(evaluation)) / 2 if evaluation else 0.5
        self.setAccessibleDescription(str(evaluation or ""))
        self.update()

    def set_flipped(self, flipped: bool) -> None:
        self._flipped = flipped
        self.update()

    def paintEvent(self, _: QPaintEvent) -> None:
        width = self.width()
        height = self.height()
        white = self.height() * self.whites_share
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), BLACK)
            painter.fillRect(QRectF(0, 0 if self._flipped else height - white, width, white), WHITE)
            painter.fillRect(QRectF(0, height / 2 - 1, width, 2), self.palette().highlight())
            painter.setPen(self.palette().dark().color())
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

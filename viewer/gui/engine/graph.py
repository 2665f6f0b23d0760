"""The evaluations of the main line, from a review or from the file's own %eval. A click goes to that move."""

from __future__ import annotations

from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from viewer.analysis.chances import winning_chances
from viewer.analysis.judgement import accuracy, accuracy_in_words
from viewer.base.translation import tr
from viewer.game.evaluations import main_line_evaluations
from viewer.game.mistakes import ERRORS
from viewer.game.record import Node, line_from
from viewer.gui.engine.bar import BLACK, WHITE
from viewer.gui.moves.marks import COLOURS
from viewer.gui.state.workspace import Workspace

_HEIGHT = 72
_LOW_HEIGHT = 36
_INSET = 5


class EvaluationGraph(QWidget):
    """The graph of White's winning chances along the main line, in which a click goes to that move."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._nodes: list[Node] = []
        self._chances: list[float] = []
        self._height = _HEIGHT  # of the curve, without the line below it
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAccessibleName(tr("Evaluation graph"))
        self.hide()
        workspace.game_changed.connect(self._read_game)
        workspace.node_changed.connect(self.update)

    def _read_game(self) -> None:
        """Take the evaluations from the current game, and hide the graph if it has too few."""
        root = self._workspace.document.game.root
        self._nodes = [root, *line_from(root)]
        self._chances = [0.0]
        found = main_line_evaluations(self._workspace.document.game)[1:]
        for value in found:
            self._chances.append(winning_chances(value) if value else self._chances[-1])
        figures = accuracy(self._workspace.document.game) if any(found) else None
        self.setAccessibleDescription(tr("Accuracy: {figures}", figures=accuracy_in_words(figures)) if figures else "")
        self._resize()
        self.setVisible(sum(value is not None for value in found) > 1)

    def fit(self, is_low: bool) -> None:
        """Take less height in a low window."""
        self._height = _LOW_HEIGHT if is_low else _HEIGHT
        self._resize()

    def _resize(self) -> None:
        """Make room for the curve, and for the accuracy if it is known."""
        caption = self.fontMetrics().height() + 2 if self.accessibleDescription() else 0
        self.setFixedHeight(self._height + caption)

    def point(self, ply: int) -> QPointF:
        """Return the point of the graph for this ply."""
        return QPointF(
            ply * self.width() / max(1, len(self._nodes) - 1),
            self._height / 2 - self._chances[ply] * (self._height / 2 - _INSET),
        )

    def paintEvent(self, _: QPaintEvent) -> None:
        width = self.width()
        height = self._height
        current = self._workspace.document.node
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignBottom, self.accessibleDescription())
            painter.fillRect(0, 0, width, height, BLACK)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(WHITE)
            painter.drawPolygon([QPointF(0, height), *map(self.point, range(len(self._nodes))), QPointF(width, height)])
            painter.setPen(QColor(140, 140, 140, 160))
            painter.drawLine(QLineF(0, height / 2, width, height / 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawRect(0, 0, width, height)
            for ply, node in enumerate(self._nodes):
                if node is current:
                    painter.setPen(QPen(self.palette().highlight(), 2))
                    painter.drawLine(QLineF(self.point(ply).x(), 0, self.point(ply).x(), height))
                for nag in set(ERRORS).intersection(node.nags):
                    painter.setPen(QColor("grey"))
                    painter.setBrush(QColor(COLOURS[nag].badge))
                    painter.drawEllipse(self.point(ply), 4, 4)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        last = len(self._nodes) - 1
        self._workspace.document.go_to(
            self._nodes[min(last, max(0, round(event.position().x() / self.width() * last)))]
        )

    mouseMoveEvent = mousePressEvent

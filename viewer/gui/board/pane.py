"""The board, as large as it can be, with the players at its edges and the buttons below."""

from __future__ import annotations

from collections.abc import Sequence

from PySide6.QtCore import QSize
from PySide6.QtGui import QAction, QResizeEvent
from PySide6.QtWidgets import QWidget

from viewer.gui.board.players import PlayerStrip
from viewer.gui.board.view import BoardView
from viewer.gui.engine.bar import EvaluationBar
from viewer.gui.engine.live_analysis import LiveAnalysis
from viewer.gui.parts import plan
from viewer.gui.parts.layouts import row
from viewer.gui.parts.theme import text_measures
from viewer.gui.parts.widgets import action_button
from viewer.gui.state.workspace import Workspace

_BAR = 20


class BoardPane(QWidget):
    def __init__(self, workspace: Workspace, analyst: LiveAnalysis, buttons: Sequence[QAction]) -> None:
        super().__init__()
        self._workspace, self._analyst = workspace, analyst
        self.top, self.board, self.bottom = PlayerStrip(), BoardView(workspace), PlayerStrip()
        self.bar, self._buttons = EvaluationBar(), QWidget()
        self._buttons.setLayout(row(None, *(action_button(action, 26) for action in buttons), None, spacing=4))
        for part in (self.top, self.bar, self.board, self.bottom, self._buttons):
            part.setParent(self)
        self.bar.hide()
        workspace.node_changed.connect(self._show_players)
        workspace.state_changed.connect(self._show_players)
        workspace.settings_changed.connect(self._arrange)
        analyst.changed.connect(self._show_analysis)

    def minimumSizeHint(self) -> QSize:
        return QSize(270, 300)

    def resizeEvent(self, _: QResizeEvent) -> None:
        self._arrange()

    def _show_players(self) -> None:
        document = self._workspace.document
        self.top.show_player(document, document.flipped)
        self.bottom.show_player(document, not document.flipped)
        self.bar.set_flipped(document.flipped)

    def _show_analysis(self) -> None:
        best = self._analyst.lines[0] if self._analyst.lines else None
        self.board.show_hint(best.moves[0] if best else None)
        self.bar.show_evaluation(self._analyst.evaluation)
        if self.bar.isHidden() == self._analyst.running:
            self.bar.setVisible(self._analyst.running)
            self._arrange()

    def _arrange(self) -> None:
        line = text_measures().line
        x, y, side = plan.board_within(self.width(), self.height(), line, 0 if self.bar.isHidden() else _BAR)
        strip = plan.bars(line).player
        self.top.setGeometry(x, y - strip, side, strip)
        self.bar.setGeometry(x - _BAR, y, _BAR - 5, side)
        self.board.setGeometry(x, y, side, side)
        self.bottom.setGeometry(x, y + side, side, strip)
        self._buttons.setGeometry(0, y + side + strip, self.width(), plan.BUTTONS)

"""The engine's best lines, in the user's notation. A click plays a line's first move."""

from __future__ import annotations

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QSizePolicy, QWidget

from viewer.base.translation import tr
from viewer.game.cursor import move_number
from viewer.gui.engine.live_analysis import LiveAnalysis
from viewer.gui.parts.layouts import column
from viewer.gui.parts.theme import FAINT
from viewer.gui.parts.widgets import LIST_KEYS, ElidedLabel, KeepKeys, is_cramped
from viewer.gui.state.workspace import Workspace
from viewer.notation.core.facts import MoveFacts
from viewer.notation.registry import NOTATIONS

_PLIES = 12
_LINES = 3


class EngineLines(QWidget):
    """The list of the engine's best lines in the current position, in which a click plays a line's first move."""

    def __init__(self, workspace: Workspace, analysis: LiveAnalysis) -> None:
        super().__init__()
        self._workspace = workspace
        self._analysis = analysis
        self.heading = ElidedLabel(FAINT)
        self.list = QListWidget()
        self.list.setAccessibleName(tr("The engine's best lines"))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.list.itemClicked.connect(self._play)
        self.list.itemActivated.connect(self._play)
        KeepKeys(self.list, *LIST_KEYS)
        self.setLayout(column(self.heading, self.list, spacing=2))
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.hide()
        analysis.changed.connect(self._show_lines)
        workspace.settings_changed.connect(self._show_lines)

    def _show_lines(self) -> None:
        """Shows the engine's name, its depth and as many best lines as fit."""
        analysis = self._analysis
        settings = self._workspace.settings
        self.setVisible(analysis.running)
        room = 1 if is_cramped(self) else _LINES
        lines = analysis.lines[:room]
        self.heading.setVisible(room > 1 or not lines)
        self.list.setFixedHeight(room * (self.fontMetrics().height() + 3) + 6)
        self.heading.show_text(
            tr("{engine} · depth {depth}", engine=analysis.name, depth=analysis.lines[0].depth)
            if analysis.lines
            else analysis.name or tr("Starting the engine…")
        )
        while self.list.count() > len(lines):
            self.list.takeItem(self.list.count() - 1)
        for index, line in enumerate(lines):
            position = self._workspace.document.position.copy()
            words = list[str]()
            for move in line.moves[:_PLIES]:
                if position.board.turn or not words:
                    words.append(move_number(position.board.ply()))
                words.append(NOTATIONS[settings.notation].write(MoveFacts(position, move), settings.language))
                position.push(move)
            (self.list.item(index) or QListWidgetItem(self.list)).setText(f"{line.evaluation}   {' '.join(words)}")

    def _play(self, item: QListWidgetItem) -> None:
        """Plays the first move of the item's engine line."""
        index = self.list.row(item)
        if 0 <= index < len(self._analysis.lines):
            self._workspace.document.play(self._workspace.document.here(), self._analysis.lines[index].moves[0])

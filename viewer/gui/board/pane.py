"""The board, as large as it can be, with the players at its edges and the buttons below."""

from __future__ import annotations

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QWidget

from viewer.gui.actions.commands import Commands
from viewer.gui.board.players import PlayerStrip
from viewer.gui.board.view import BoardView
from viewer.gui.engine.bar import EvaluationBar
from viewer.gui.engine.live_analysis import LiveAnalysis
from viewer.gui.parts.layouts import row
from viewer.gui.parts.theme import text_measures
from viewer.gui.parts.widgets import action_button

_BUTTONS = ("go.start", "go.back", "go.autoplay", "go.forward", "go.end", "go.out_of_variation", "go.into_variation")

# In pixels.
_EVALUATION_BAR = 20
_MARGIN = 8
_BUTTON_ROW = 33
_BELOW_THE_BUTTONS = 4
_AROUND_A_NAME = 16
_SMALLEST_BOARD = 64


class BoardPane(QWidget):
    """The pane with the board, the two players, the evaluation bar and the buttons that step through the game."""

    def __init__(self, commands: Commands, analysis: LiveAnalysis) -> None:
        super().__init__()
        workspace = commands.workspace
        self._workspace = workspace
        self._analysis = analysis
        self.top = PlayerStrip()
        self.board = BoardView(workspace)
        self.bottom = PlayerStrip()
        self.bar = EvaluationBar()
        self._buttons = QWidget()
        self._buttons.setLayout(row(None, *(action_button(commands[id], size=26) for id in _BUTTONS), None, spacing=4))
        for part in (self.top, self.bar, self.board, self.bottom, self._buttons):
            part.setParent(self)
        for strip in (self.top, self.bottom):
            strip.name_clicked.connect(lambda is_white: commands["me.white" if is_white else "me.black"].trigger())
        self.bar.hide()
        self._is_framed = False
        workspace.node_changed.connect(self._frame_scratch_line)
        workspace.node_changed.connect(self._show_players)
        workspace.state_changed.connect(self._show_players)
        workspace.settings_changed.connect(self._arrange)
        workspace.settings_changed.connect(self._show_players)
        analysis.changed.connect(self._show_analysis)

    def minimumSizeHint(self) -> QSize:
        return QSize(270, 300)

    def resizeEvent(self, _: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, _: QPaintEvent) -> None:
        if self._is_framed:
            with QPainter(self) as painter:
                painter.setPen(QPen(self.palette().link(), 2, Qt.PenStyle.DashLine))
                painter.drawRect(self.board.geometry().adjusted(-3, -3, 3, 3))

    def _frame_scratch_line(self) -> None:
        """Give the board a dashed frame while it shows a scratch line."""
        is_scratch = self._workspace.document.scratch.is_on_the_board
        if is_scratch != self._is_framed:
            self._is_framed = is_scratch
            self.update()

    def _show_players(self) -> None:
        """Turns the player strips and the evaluation bar to match the board."""
        document = self._workspace.document
        piece_set = self._workspace.settings.pieces
        self.top.show_player(document, document.flipped, piece_set)
        self.bottom.show_player(document, not document.flipped, piece_set)
        self.bar.set_flipped(document.flipped)

    def _show_analysis(self) -> None:
        """Shows the engine's best move on the board and its evaluation in the bar."""
        best = self._analysis.lines[0] if self._analysis.lines else None
        self.board.show_hint(best.moves[0] if best else None)
        self.bar.show_evaluation(self._analysis.evaluation)
        if self.bar.isHidden() == self._analysis.running:
            self.bar.setVisible(self._analysis.running)
            self._arrange()

    def _arrange(self) -> None:
        """Make the board as large as fits, and put the other parts around it."""
        strip = text_measures().line + _AROUND_A_NAME
        bar = 0 if self.bar.isHidden() else _EVALUATION_BAR
        room_across = self.width() - 2 * _MARGIN - bar
        room_down = self.height() - 2 * strip - _BUTTON_ROW - _BELOW_THE_BUTTONS
        side = max(_SMALLEST_BOARD, min(room_across, room_down))
        side -= side % 8  # so that each square has whole pixels
        x = (self.width() - side + bar) // 2
        y = (self.height() - side - _BUTTON_ROW) // 2
        self.top.setGeometry(x, y - strip, side, strip)
        self.bar.setGeometry(x - _EVALUATION_BAR, y, _EVALUATION_BAR - 5, side)
        self.board.setGeometry(x, y, side, side)
        self.bottom.setGeometry(x, y + side, side, strip)
        self._buttons.setGeometry(0, y + side + strip, self.width(), _BUTTON_ROW)
        self.update()

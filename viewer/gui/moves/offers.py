"""Buttons beside the moves that appear only where a game needs the user's help."""

import chess
from PySide6.QtWidgets import QPushButton

from viewer.base.translation import tr
from viewer.gui.actions.commands import Commands

_SQUARES_NAMED = 3


class SetUpButton(QPushButton):
    """A button that opens the set-up board, shown while the game's moves have no starting position."""

    def __init__(self, commands: Commands) -> None:
        super().__init__(tr("Set up the position for these moves…"))
        workspace = commands.workspace
        self.hide()
        self.clicked.connect(lambda: commands["study.set_up"].trigger())
        workspace.game_changed.connect(lambda: self.setVisible(workspace.document.game.needs_position))


class CheckPictureButton(QPushButton):
    """A button that compares the board with its picture, shown if that is in doubt or is all that the game has."""

    def __init__(self, commands: Commands) -> None:
        super().__init__(tr("Check against the picture…"))
        self._workspace = commands.workspace
        self.hide()
        self.clicked.connect(lambda: commands["study.check_picture"].trigger())
        self._workspace.node_changed.connect(self._show_if_needed)

    def _show_if_needed(self) -> None:
        """Shows the button if the game's diagram has warnings or no moves follow it."""
        document = self._workspace.document
        diagram = document.source_diagram
        if diagram and diagram.doubts and diagram.node is document.node:
            squares = ", ".join(map(chess.square_name, diagram.doubts[:_SQUARES_NAMED]))
            self.setText(tr("Red frame: the picture is unclear at {squares}. Check it…", squares=squares))
        else:
            self.setText(tr("Check against the picture…"))
        self.setVisible(bool(diagram and (diagram.warnings or not document.game.root.children)))

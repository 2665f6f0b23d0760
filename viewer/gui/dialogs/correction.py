"""Asks which move should stand in the place of a wrong one."""

from __future__ import annotations

from collections.abc import Sequence

import chess
from PySide6.QtWidgets import QComboBox, QWidget

from viewer.base.translation import tr
from viewer.desktop.settings import Settings
from viewer.gui.dialogs.base import Dialog
from viewer.gui.parts.theme import WARNING
from viewer.gui.parts.widgets import build, label, show_error
from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.position import Position
from viewer.notation.dialect import typing_ranks
from viewer.notation.registry import NOTATIONS
from viewer.notation.typed_move import MoveError, find_move


class CorrectionDialog(Dialog):
    """A dialog that asks for the right move, offering the `likely` ones first. The answer is in `chosen`."""

    chosen: chess.Move

    def __init__(
        self, parent: QWidget, subject: str | None, position: Position, likely: Sequence[chess.Move], settings: Settings
    ) -> None:
        super().__init__(parent, tr("Correct a move"))
        self._position = position
        self._ranks = typing_ranks(settings.language, settings.notation)
        board = position.board

        def spelt(move: chess.Move) -> str:
            """Returns a move in SAN with the user's piece letters."""
            return NOTATIONS["san"].write(MoveFacts(position, move), settings.language)

        offered = [*map(spelt, likely), *sorted(spelt(move) for move in board.legal_moves if move not in likely)]
        self.text = build(QComboBox, editable=True, accessibleName=tr("The right move"), minimumWidth=340)
        self.text.setCompleter(None)  # type: ignore[arg-type]
        self.text.setInsertPolicy(QComboBox.InsertPolicy.NoInsert)
        self.text.addItems(offered)
        self.text.setCurrentIndex(0 if likely else -1)
        line = self.text.lineEdit()
        if line:
            line.setPlaceholderText(tr("Type it in any notation, or choose it"))
            line.selectAll()
        self.error = label(role=WARNING, wrap=True)
        self.error.hide()
        prompt = (
            tr("The move that could not be read should be:")
            if subject is None
            else tr("{move} should be:", move=subject)
        )
        self.arrange(label(prompt), self.text, self.error)

    def accept(self) -> None:
        try:
            self.chosen = find_move(self.text.currentText(), self._position, self._ranks)
        except MoveError as error:
            show_error(self, self.error, error)
            self.resize(self.width(), self.heightForWidth(self.width()))
        else:
            super().accept()

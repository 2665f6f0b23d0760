"""The set-up board: place pieces or paste a FEN."""

from __future__ import annotations

from collections.abc import Sequence

import chess
from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QIcon, QMouseEvent, QPixmap
from PySide6.QtWidgets import (
    QButtonGroup,
    QCheckBox,
    QGridLayout,
    QLabel,
    QLineEdit,
    QPushButton,
    QSpinBox,
    QToolButton,
    QWidget,
)

from viewer.base.translation import tr, tr_noop
from viewer.desktop.settings import board_theme
from viewer.formats.text import Picture
from viewer.game.variants import StartError, position_faults, start_board, turned_over
from viewer.gui.board.squares import Squares
from viewer.gui.dialogs.base import Button, Dialog
from viewer.gui.parts.chess_words import piece_name
from viewer.gui.parts.choices import choice
from viewer.gui.parts.layouts import column, row
from viewer.gui.parts.theme import FAINT, WARNING
from viewer.gui.parts.widgets import build, label
from viewer.gui.state.workspace import Workspace
from viewer.rendering.boards import piece_image
from viewer.rendering.pictures import picture_image

_BOARD_PIXELS = 360
_CASTLINGS = {
    chess.BB_H1: tr_noop("White O-O"),
    chess.BB_A1: tr_noop("White O-O-O"),
    chess.BB_H8: tr_noop("Black O-O"),
    chess.BB_A8: tr_noop("Black O-O-O"),
}
_PIECES = [chess.Piece(kind, colour) for colour in (chess.WHITE, chess.BLACK) for kind in reversed(chess.PIECE_TYPES)]


class _ClickableBoard(Squares):
    """A board that reports which square was clicked, and with which button."""

    clicked = Signal(int, bool)  # the square, and whether with the main button

    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(_BOARD_PIXELS, _BOARD_PIXELS)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        square = self.square_at(event.position())
        if square is not None:
            self.clicked.emit(square, event.button() == Qt.MouseButton.LeftButton)


class SetupDialog(Dialog):
    """A dialog in which a position is set up, by placing pieces or by typing a FEN."""

    def __init__(self, parent: QWidget, workspace: Workspace, board: chess.Board, for_fragment: bool) -> None:
        super().__init__(
            parent, tr("The position that these moves start from") if for_fragment else tr("Set up a position")
        )
        self.canvas = _ClickableBoard()
        self.canvas.theme = board_theme(workspace.settings)
        self.pieces = QButtonGroup(self)
        palette = build(QGridLayout, spacing=2)
        for index, piece in enumerate(_PIECES):
            button = build(QToolButton, checkable=True, checked=index == 0, iconSize=QSize(34, 34))
            button.setIcon(QIcon(QPixmap.fromImage(piece_image(piece, 102, self.canvas.theme.pieces))))
            button.setAccessibleName(piece_name(piece))
            button.setStyleSheet(
                f"QToolButton {{ background: {self.canvas.theme.light}; border: 3px solid transparent; "
                f"border-radius: 4px; }} :checked {{ border-color: palette(highlight); }}"
            )
            self.pieces.addButton(button, index)
            palette.addWidget(button, index // 6, index % 6)
        self.turn = choice(tr("Side to move"), {"w": tr("White to move"), "b": tr("Black to move")})
        self.number = build(QSpinBox, minimum=1, maximum=9999, prefix=tr("Move "), accessibleName=tr("Move number"))
        self.castlings = {corner: QCheckBox(tr(name)) for corner, name in _CASTLINGS.items()}
        rights = QGridLayout()
        for index, box in enumerate(self.castlings.values()):
            rights.addWidget(box, index // 2, index % 2)
            box.clicked.connect(self._take_controls)
        clear = QPushButton(tr("Empty board"), autoDefault=False)
        start = QPushButton(tr("Starting position"), autoDefault=False)
        self.text = build(QLineEdit, accessibleName=tr("FEN"), placeholderText=tr("FEN"))
        self.error = label(role=WARNING, wrap=True)
        hint = label(
            tr("Click a square to put the chosen piece there. Click again, or with the right button, to take it off."),
            FAINT,
            wrap=True,
        )
        controls = column(
            palette, hint, row(self.turn, self.number), rights, row(clear, start), self.error, None, spacing=10
        )
        self._boards = row(self.canvas, controls, spacing=16)
        self._controls = controls
        self.arrange(self._boards, self.text)
        self.buttons.button(Button.Ok).setText(tr("Read the Moves") if for_fragment else tr("Start a Game"))
        self.canvas.clicked.connect(self._place)
        self.turn.activated.connect(self._take_controls)
        self.number.valueChanged.connect(
            lambda number: self._take_controls() if number != self.canvas.board.fullmove_number else None
        )
        self.text.textEdited.connect(self._take_text)
        clear.clicked.connect(lambda: self._show(chess.Board(None)))
        start.clicked.connect(lambda: self._show(chess.Board()))
        self._show(chess.Board(None) if for_fragment or type(board) is not chess.Board else board.copy(stack=False))
        self.text.setFocus()
        self.text.selectAll()

    def show_beside(self, picture: Picture, doubts: Sequence[chess.Square], is_turned: bool) -> None:
        """Show the picture that the position was read from beside the board, and mark the doubtful squares."""
        self.setWindowTitle(tr("Check the position against its picture"))
        self.buttons.button(Button.Ok).setText(tr("Keep This Position"))
        ratio = self.devicePixelRatioF()
        self.picture = build(QLabel, accessibleName=tr("The picture"))
        pixels = round(_BOARD_PIXELS * ratio)
        scaling = (Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation)
        shown = QPixmap.fromImage(picture_image(picture, 2 * pixels).scaled(pixels, pixels, *scaling))
        shown.setDevicePixelRatio(ratio)
        self.picture.setPixmap(shown)
        self._boards.insertWidget(0, self.picture)
        self.canvas.doubts = list(doubts)
        self.canvas.flipped = is_turned
        turn_over = QPushButton(tr("It is seen from the other side"), autoDefault=False)
        turn_over.clicked.connect(self._turn_over)
        self._controls.insertWidget(self._controls.indexOf(self.error), turn_over)

    def _turn_over(self) -> None:
        """Reinterpret the position as seen from the other side of the board."""
        board = turned_over(self.canvas.board)
        board.castling_rights = board.clean_castling_rights()
        board.ep_square = None
        self.canvas.doubts = [63 - square for square in self.canvas.doubts]
        self.canvas.flipped = not self.canvas.flipped
        self._show(board)

    def fen(self) -> str:
        """Returns the position as FEN, or as Shredder-FEN for Chess960."""
        return self.canvas.board.fen(shredder=self.canvas.board.chess960)

    def _place(self, square: chess.Square, put: bool) -> None:
        """Put the chosen piece on a square, or clear the square."""
        board = self.canvas.board
        piece = _PIECES[self.pieces.checkedId()]
        board.set_piece_at(square, piece if put and board.piece_at(square) != piece else None)
        self.canvas.doubts = [doubtful for doubtful in self.canvas.doubts if doubtful != square]
        board.castling_rights = board.clean_castling_rights()
        board.ep_square = None
        self._show(board)

    def _take_controls(self) -> None:
        """Set the side to move, the move number and the castling rights from their fields."""
        board = self.canvas.board
        board.turn = self.turn.currentData() == "w"
        board.fullmove_number = self.number.value()
        board.ep_square = None
        if not board.chess960:
            board.castling_rights = sum(corner for corner, box in self.castlings.items() if box.isChecked())
        self._show(board)

    def _take_text(self, text: str) -> None:
        """Show the position of a typed FEN, or what is wrong with it."""
        try:
            self._show(start_board({"FEN": text.strip() or "8/8/8/8/8/8/8/8"}), typed=True)
        except StartError as error:
            self._explain([str(error)])

    def _show(self, board: chess.Board, typed: bool = False) -> None:
        """Shows a position and its faults in the dialog, leaving a typed FEN as it is."""
        self.canvas.board = board
        self.canvas.update()
        self.turn.setCurrentIndex(0 if board.turn else 1)
        for corner, box in self.castlings.items():
            box.setChecked(bool(board.castling_rights & corner))
        board.fullmove_number = min(board.fullmove_number, self.number.maximum())
        self.number.setValue(board.fullmove_number)
        if not typed:
            self.text.setText(self.fen())
        self._explain(position_faults(board))

    def _explain(self, faults: Sequence[object]) -> None:
        """Show why the position is impossible, and enable OK only if it is not."""
        self.error.setText(
            tr("This position is impossible: {faults}.", faults="; ".join(map(str, faults))) if faults else ""
        )
        self.buttons.button(Button.Ok).setEnabled(not faults)

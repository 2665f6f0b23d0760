import chess
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.pictures.drawing import ITALIAN, board, encoded
from tests.pictures.test_in_books import unclear


def test_a_pasted_picture_is_on_the_board(user):
    QApplication.clipboard().setImage(QImage.fromData(encoded(board(hatched=True))))
    user.press("Ctrl+V")
    QApplication.clipboard().clear()
    assert (user.document.position.board.board_fen(), user.document.problems) == (ITALIAN, [])


def test_a_doubt_is_marked_and_its_correction_is_a_click_and_remembered(user):
    path = user.open(encoded(unclear()), "diagram.png")
    before = path.read_bytes()
    assert list(user.panes.board.board.doubts) == [chess.C4]

    def correct(dialog):
        assert (dialog.picture.pixmap().isNull(), list(dialog.canvas.doubts)) == (False, [chess.C4])
        dialog.pieces.button(1).click()
        QTest.mouseClick(dialog.canvas, Qt.MouseButton.LeftButton, pos=dialog.canvas.area(chess.C4).center().toPoint())
        dialog.accept()

    assert "unclear at c4" in user.panes.check_picture.text()
    user.in_dialog(correct)
    user.panes.check_picture.click()
    user.settle()
    user.restart()
    user.open(None, "diagram.png")
    assert (user.document.position.board.piece_at(chess.C4).symbol(), user.document.problems) == ("Q", [])
    assert (list(user.panes.board.board.doubts), path.read_bytes()) == ([], before)


def test_the_board_beside_a_picture_from_blacks_side_is_turned_too(user):
    user.open(encoded(board(turned=True, numbers=True)), "diagram.png")
    seen = []

    def look(dialog):
        seen.append(dialog.canvas.flipped)
        dialog.reject()

    user.in_dialog(look)
    user.panes.check_picture.click()
    assert seen == [True]

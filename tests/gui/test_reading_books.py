import chess
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

import viewer
from tests.games import pgn, san
from tests.reading import pages
from viewer.desktop.settings import Settings
from viewer.gui.dialogs.correction import CorrectionDialog
from viewer.notation.core.position import Position
from viewer.reading.prose.book import Diagram

FILLER = "This chapter has nothing in it but words, which go on for as long as a chapter must.\n\n" * 400
BOOK = f"PREFACE\n\n{FILLER}{pages.COLUMNS}\n\nCHAPTER TWO\n\n{FILLER}THE BACK RANK\n\n{pages.TEXT_DIAGRAM}"


def pane(user):
    return user.panes.book.pane


def click(user, words=None):
    """The first link with these words that is set, or else the first diagram."""
    view = pane(user).view
    for placed in view.page_document.placed:
        cursor = view._cursor_over(placed.position, placed.end)
        if placed.link and (cursor.selectedText() == words or (not words and isinstance(placed.link, Diagram))):
            view.reveal(placed.start)
            position = view.page_document.position_of(placed.start)
            point = view.cursorRect(view._cursor_over(position, position)).center()
            point.setX(point.x() + 5)
            QTest.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=point)
            user.settle()
            return
    raise AssertionError(f"{words} is no link")


def find(user, words):
    user.press("Ctrl+F")
    user.type(words + "\r")
    pane(user).setFocus()


def test_a_book_is_read_clicked_and_stepped_through_in_the_users_notation(user):
    user.open(BOOK, "book.txt")
    assert (pane(user).view.toPlainText().startswith("PREFACE"), user.panes.games.isHidden()) == (True, True)
    assert "21 of 21 printed moves placed" in user.window.status.place.text()
    find(user, "only apparent")
    assert "Better is 3...Be7; 4 d4, exd4" in pane(user).view.toPlainText()
    click(user, "Be7")
    user.press("Right")
    (mark,) = pane(user).view.extraSelections()
    assert (user.move, mark.cursor.selectedText()) == ("d4", "d4")
    click(user, "h3")
    assert (user.document.position.board.piece_at(chess.H3).symbol(), user.window.isWindowModified()) == ("P", False)
    pane(user).as_printed.click()
    assert "3...B - K 2" in pane(user).view.toPlainText()
    user.press("Ctrl+B")
    assert (user.panes.book.isHidden(), user.panes.games.isHidden(), "1 e4 e5" in user.table()) == (True, False, True)


def test_the_text_follows_the_game_and_its_place_is_remembered(user):
    user.open(BOOK, "book.txt")
    user.press("PgDown", "Right")
    assert user.move == "Ra1+"
    assert "The rook decides" in pane(user).view.toPlainText()
    click(user)
    assert user.document.node is user.document.game.root
    pane(user).navigator.tree.chosen.emit(BOOK.index("CHAPTER TWO"))
    user.restart()
    user.settle()
    assert abs(pane(user).view.top - BOOK.index("CHAPTER TWO")) < 100


def test_a_correction_outlasts_a_restart_and_leaves_the_book_alone(user):
    text = FILLER[:900] + "\n\n" + pages.COLUMNS.replace("3...B - K 2", "3...B - K 7")
    path = user.open(text, "book.txt")
    user.in_dialog(lambda dialog: (dialog.setTextValue("B-K2"), dialog.accept()))
    click(user, "B - K 7")
    user.restart()
    user.settle()
    assert ("3...Be7; 4 d4" in pane(user).view.toPlainText(), user.document.problems, path.read_text()) == (
        True,
        [],
        text,
    )


def test_the_whole_book_is_exported(user):
    user.open(BOOK + "\n<script>", "book.txt")
    path = user.will_save_as("book.html")
    user.in_dialog(lambda dialog: dialog.accept())
    user.press("Ctrl+E")
    page = path.read_text("utf-8")
    assert all(part in page for part in ("PREFACE", "<b>Nd5#</b>", "<svg role=", "&lt;script&gt;"))


def test_moves_in_a_comment_are_translated_clickable_and_shown_once(user):
    path = user.open(pgn("1. e4 e5 2. Nf3 {Or 2. Bc4 Nf6, or Nc3.} (2. Bc4 Nf6) Nc6 *"))
    user.prefer(notation="descriptive")
    assert [row.replace("\u2060", "") for row in user.table()[2:]] == ["Or 2. B-B4 N-KB3, or N-QB3.", "2 … N-QB3"]
    user.click_move("B-B4")
    user.press("Right")
    assert user.move == "Nf6"
    user.press("Home", "Ctrl+C")
    assert "(Or 2. B-B4 N-KB3, or N-QB3.)" in user.copied
    user.click_move("N-QB3")
    assert (user.move, user.window.isWindowModified()) == ("Nc3", False)
    user.press("Alt+1", "Ctrl+S")
    (game,) = viewer.read_path(path)
    assert (san(game), "{Or 2. Bc4 Nf6, or Nc3.}" in path.read_text(), "Nc3 $1" in path.read_text()) == (
        "e4 e5 Nf3 Nc6",
        True,
        True,
    )


def test_the_game_list_opens_at_the_game_that_is_being_read(user):
    user.open(
        "".join(f"GAME {number}\n\n1. e4 e5\n\nA word on it.\n\n2. Nf3 Nc6\n\n" for number in range(1, 91)), "book.txt"
    )
    pane(user)._open_link(user.document.book.mentions[-10])
    user.press("Ctrl+L")
    user.settle()
    table = user.panes.games.pane.table
    assert (
        table.currentIndex().row(),
        table.viewport().rect().contains(table.visualRect(table.currentIndex()).center()),
    ) == (87, True)


def test_the_page_stays_translated_while_the_book_is_read_again(user):
    user.open(BOOK, "book.txt")
    find(user, "only apparent")
    seen = []
    user.window.workspace.games_changed.connect(lambda: seen.append("3...Be7" in pane(user).view.toPlainText()))
    before = user.document.book
    user.window.workspace.reload()
    user.settle()
    assert (set(seen), pane(user).view.book is user.document.book is not before) == ({True}, True)


def test_a_position_that_is_set_up_stands_in_the_place_of_its_picture(user):
    user.open(f"{FILLER[:900]}\n\nEXAMPLE 1\n\n[Illustration]\n\nIt is soon over: 1 R-B7, P-R3; 2 R-B8 ch.", "book.txt")
    pane(user)._corrector.give_position(user.document.game, "6k1/5ppp/8/8/8/8/5PPP/2R3K1 w - - 0 1")
    user.settle()
    assert ("\ufffc\nIt is soon over: 1 Rc7, h6; 2 Rc8+" in pane(user).view.toPlainText(), user.document.problems) == (
        True,
        [],
    )


def test_corrections_are_offered_in_the_users_letters(user):
    position = Position(chess.Board("4k3/8/8/8/8/8/8/R3K3 w - - 0 1"))
    dialog = CorrectionDialog(user.window, "R-Q1", position, [chess.Move.from_uci("a1d1")], Settings(language="fr"))
    dialog.accept()
    assert (dialog.text.currentText(), dialog.chosen.uci()) == ("Td1", "a1d1")


def test_escape_leaves_find(user):
    user.open(BOOK, "book.txt")
    user.press("Ctrl+F")
    user.press("Esc")
    assert pane(user).view.hasFocus()

from dataclasses import replace

import chess
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import viewer
from tests.analysis.test_engine import fake_engine, is_running
from tests.games import ANNOTATED, pgn, san
from tests.programs import program
from tests.reading import pages
from viewer.analysis import engine

LEFT = Qt.MouseButton.LeftButton


def movetext(user):
    return " ".join(viewer.write_game(user.document.game).partition("\n\n")[2].split())


def test_try_annotate_undo_save_and_reopen(user):
    other = pgn("1.c4   c5 *", Event="Untouched")
    path = user.open(pgn("1. e4 e5 2. Nf3 *") + "\n" + other)
    user.click_squares(chess.E2)
    assert set(user.panes.board.board.targets()) == {chess.E3, chess.E4}
    user.click_squares(chess.E4)
    assert (user.move, user.document.collection.contents.edited) == ("e4", {})
    board = user.panes.board.board
    QTest.mousePress(board, LEFT, pos=user.point(chess.C7))
    QTest.mouseMove(board, user.point(chess.C5))
    QTest.mouseRelease(board, LEFT, pos=user.point(chess.C5))
    user.press("C")
    user.type("Sharper {really}")
    user.press("Return", "Alt+5", "Ctrl+Up")
    assert movetext(user) == "1. e4 c5 $5 {Sharper ｛really｝} (1... e5 2. Nf3) *"
    user.press("Del", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z")
    edited = movetext(user)
    assert (edited, user.window.isWindowModified()) == ("1. e4 e5 (1... c5 $5 {Sharper ｛really｝}) 2. Nf3 *", True)
    user.press("Ctrl+S")
    assert (path.read_text("utf-8").endswith(other), user.window.isWindowModified()) == (True, False)
    user.press("Ctrl+Z")
    assert user.window.isWindowModified()
    user.press("Ctrl+Shift+Z")
    user.restart()
    user.open(None)
    assert (movetext(user), user.move) == (edited, "c5")
    user.press("Shift+Del")
    assert movetext(user) == "1. e4 e5 2. Nf3 *"


def test_the_promotion_picker(user):
    user.paste("7k/P7/8/8/8/8/8/K7 w - - 0 1")
    user.click_squares(chess.A7, chess.A8)
    menu = QApplication.activePopupWidget()
    QTest.mouseClick(
        menu, LEFT, pos=menu.actionGeometry(next(each for each in menu.actions() if each.text() == "Knight")).center()
    )
    assert user.move == "a8=N"


def test_type_in_a_score_sheet_with_one_wrong_move(user):
    user.press("Ctrl+N")
    for text in ("e4", "1... P - K 4", "2. nc3 Knight to c6", "Nxe5"):
        user.type(text + "\r")
    assert "illegal" in user.panes.entry.error.text()
    user.click_move("Nc3")
    user.in_dialog(lambda dialog: (QTest.keyClicks(dialog.text, "Kd5\r\b\b\bSf3"), dialog.accept()))
    user.press("F2", "End", "M")
    user.type("\r")
    user.type("0-1\r")
    user.in_dialog(lambda dialog: (QTest.keyClicks(dialog.fields["White"], "North"), dialog.accept()))
    user.choose("Study", "Tags")
    path = user.will_save_as("typed.pgn")
    user.activate()
    user.press("Ctrl+S")
    (game,) = viewer.read_path(path)
    assert (san(game), game.tags["Result"], game.tags["White"], user.document.title) == (
        "e4 e5 Nf3 Nc6 Nxe5",
        "0-1",
        "North",
        "typed.pgn",
    )


def test_a_suggestion_reads_the_rest_again(user):
    user.open(pgn("1. e4 e5 2. Nf4 Nc6 3. Nxe5 Nxe5 *"))
    user.click_move("Nf3")
    assert san(user.document.game) == "e4 e5 Nf3 Nc6 Nxe5 Nxe5"


def test_the_set_up_board_explains_and_starts_a_game(user):
    def set_up(dialog):
        dialog.text.clear()
        QTest.keyClicks(dialog.text, "8/8/8/8/8/8/8/K7 w - - 0 1")
        assert "each side needs a king" in dialog.error.text()
        dialog.pieces.button(6).click()
        QTest.mouseClick(dialog.canvas, LEFT, pos=dialog.canvas.area(chess.H8).center().toPoint())
        assert dialog.error.text() == ""
        dialog.accept()

    user.in_dialog(set_up)
    user.press("Ctrl+Shift+N")
    assert user.document.game.board().fen() == "7k/8/8/8/8/8/8/K7 w - - 0 1"


def test_a_books_fragment_gets_its_diagram_and_the_book_is_never_overwritten(user):
    path = user.open(pages.MISSING_PICTURE, "book.txt")
    user.in_dialog(lambda dialog: (QTest.keyClicks(dialog.text, pages.DIAGRAM_FEN), dialog.accept()))
    QTest.mouseClick(user.panes.give_position, LEFT)
    user.settle()
    assert (san(user.document.game), user.panes.give_position.isHidden()) == ("Ra1+ Nd1 Rxd1#", True)
    user.activate()
    user.will_save_as("book.txt")
    user.press("Ctrl+S")
    assert ("never overwritten" in user.notice, path.read_text()) == (True, pages.MISSING_PICTURE)
    saved = user.will_save_as("book.pgn")
    user.press("Ctrl+S")
    assert "24... Ra1+" in saved.read_text()


def test_a_save_that_fails_says_why_and_keeps_the_edits(user):
    path = user.open()
    user.press("Right", "Alt+3")
    path.chmod(0o444)
    user.press("Ctrl+S")
    assert ("read-only" in user.notice, path.read_text(), user.window.isWindowModified()) == (True, ANNOTATED, True)
    path.chmod(0o644)
    user.press("Ctrl+S")
    assert (user.notice, "1. e4 $3" in path.read_text()) == ("", True)
    user.press("Right", "Alt+3")
    path.write_text(pgn("1. h4 *"))
    user.press("Ctrl+S")
    rescued = user.will_save_as("rescued.pgn")
    QTest.mouseClick(user.window.notice.button, LEFT)
    assert ("1. e4 $3" in rescued.read_text(), "h4" in path.read_text()) == (True, True)


def test_a_narrow_encoding_asks(user):
    path = user.open(pgn("1. e4 *", White="Réti").encode("cp1252"))
    user.press("C")
    user.panes.comment.pane.text.setPlainText("Лучше")
    user.will_answer("Yes")
    user.press("Ctrl+S")
    assert "Лучше" in path.read_text("utf-8")


def test_closing_with_unsaved_work_asks_first(user):
    path = user.open()
    user.press("Right", "Alt+3")
    user.will_answer("Cancel")
    assert not user.window.close()
    user.will_answer("Discard")
    user.restart()
    assert (path.read_text(), user.window.isWindowModified(), "$3" in movetext(user)) == (ANNOTATED, False, False)


def test_unsaved_work_survives_a_crash(user):
    path = user.open(pgn("1. d4 *") + ANNOTATED)
    user.press("PgDown", "Right", "Alt+3")
    user.crash()
    assert ("are back" in user.notice, user.document.path, "1. e4 $3" in movetext(user)) == (True, path, True)
    path.write_text(pgn("1. h4 *"))
    user.crash()
    assert (user.document.path, "1. e4 $3" in movetext(user), user.window.isWindowModified()) == (None, True, True)


def test_the_engine_shows_lines_bar_and_arrow_and_reviews(user):
    program("stockfish")
    user.paste("e4 e5 Bc4 Nc6 Qh5 Nf6")
    assert user.panes.engine.isHidden()
    assert user.panes.graph.isHidden()
    user.prefer(notation="descriptive")
    user.press("End", "E")
    user.qtbot.waitUntil(lambda: user.panes.engine.list.count() == 3, timeout=20_000)
    assert user.panes.engine.list.item(0).text() == "#1   4. QxBP mate"
    assert (user.panes.board.bar.whites_share, user.panes.board.board.shapes[-1][1:]) == (1, (chess.H5, chess.F7))
    user.press("Ctrl+R")
    assert "Nf6 $4" in movetext(user)
    QTest.mouseClick(user.panes.graph, LEFT, pos=user.panes.graph.point(3).toPoint())
    assert user.move == "Bc4"


def test_a_hung_engine_is_cancelled_and_a_dead_one_reported(user, tmp_path):
    user.paste("e4 e5")
    command = fake_engine(tmp_path, "go", "time.sleep(99)")
    user.workspace.preferences.change(replace(user.workspace.settings, engine=command))
    user.in_dialog(
        lambda dialog: (
            user.qtbot.waitUntil((tmp_path / "fake engine.pid").exists),
            user.qtbot.wait(200),
            dialog.reject(),
        )
    )
    user.press("Ctrl+R")
    assert (is_running(command), user.document.collection.contents.edited) == (False, {})
    fake_engine(tmp_path, "go", "os._exit(1)")
    user.press("E")
    user.qtbot.waitUntil(lambda: "has quit" in user.notice)
    assert not user.window.commands["study.engine"].isChecked()


def test_without_an_engine_it_says_how_to_get_one(user, monkeypatch):
    monkeypatch.setattr(engine, "find_program", lambda *_: None)
    user.paste("e4")
    user.press("E")
    assert "Install Stockfish" in user.notice


def test_the_opening_is_named_as_the_game_goes_and_a_files_evals_draw_the_graph(user):
    user.paste("1. e4 {[%eval 0.3]} c5 {[%eval 0.4]} 2. a4 h5")
    user.press("Right", "Right")
    user.qtbot.waitUntil(lambda: user.panes.heading.opening.text().startswith("B20 Sicilian"), timeout=20_000)
    assert not user.panes.graph.isHidden()

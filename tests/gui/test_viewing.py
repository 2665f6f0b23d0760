import gzip

import chess
import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialogButtonBox

from tests.games import ANNOTATED, pgn
from tests.reading import pages
from tests.writing.test_pages import pages_of
from viewer.library.index import stored_games as library

LEFT = Qt.MouseButton.LeftButton


def test_with_nothing_open_it_offers_famous_games(user):
    QTest.mouseClick(user.window.welcome.links[1], LEFT)
    user.settle()
    assert (user.document.game.tags["Event"], user.window.welcome) == ("The Immortal Game", None)
    assert all(not user.document.collection.game(number).problems for number in range(len(user.document.collection)))


def test_the_table_shows_moves_notes_and_variations_in_place(user):
    user.open()
    assert user.table()[:9] == [
        "A quiet start.",
        "1 e4! …",
        "Takes the centre.",
        "a) 1. d4 d5",
        "1... Nf6 2. c4",
        "2. c4 ⩲",
        "b) Or 1. c4",
        "1 … e5",
        "2 Nf3 Nc6",
    ]


def test_a_game_that_starts_with_black_lines_up(user):
    user.paste(f"{pages.DIAGRAM_FEN}\nRa1+ Nd1 Rxd1#")
    assert user.table() == ["24 … Ra1+", "25 Nd1 Rxd1#"]


def test_keys_step_through_moves_and_variations(user):
    user.open()
    for key, move in [
        ("Right", "e4"),
        ("Down", "d4"),
        ("Down", "c4"),
        ("Up", "e4"),
        ("Down", "d4"),
        ("Right", "d5"),
        ("Down", "Nf6"),
        ("End", "c4"),
        ("Up", "d5"),
        ("Home", ""),
        ("End", "dxc6"),
        ("Left", "Bxc6"),
    ]:
        user.press(key)
        assert user.move == move, key
    user.press("F")
    assert (user.panes.board.board.flipped, user.panes.board.top.name) == (True, "North")


def test_clicks_wheel_buttons_and_autoplay(user):
    user.open()
    user.click_move("1... Nf6")
    assert user.move == "Nf6"
    user.click_move("Bb5")
    board = user.panes.board.board
    QApplication.sendEvent(
        board,
        QWheelEvent(
            QPointF(9, 9),
            QPointF(),
            QPoint(),
            QPoint(0, -120),
            Qt.MouseButton.NoButton,
            Qt.KeyboardModifier.NoModifier,
            Qt.ScrollPhase.NoScrollPhase,
            False,
        ),
    )
    assert user.move == "a6"
    QTest.mouseClick(
        next(each for each in user.window.commands["go.back"].associatedObjects() if each.inherits("QToolButton")), LEFT
    )
    user.press("Right", "Space")
    user.qtbot.waitUntil(lambda: user.move == "dxc6")
    assert not user.window.commands["go.autoplay"].isChecked()
    assert user.panes.current_move.toPlainText() == "4... Pawn on the d-file captures the piece on c6\nWhite won."


def test_the_board_shows_the_move_its_arrows_the_clocks_and_the_captures(user):
    user.open()
    pane = user.panes.board
    quiet = pane.board.grab().toImage()
    user.press("Right", "Right")
    assert (pane.bottom.name, pane.bottom.rating, pane.bottom.clock, pane.top.clock) == (
        "North",
        "1850",
        "2:59",
        "2:57",
    )
    user.press("Left")
    user.qtbot.wait(200)
    changed = [
        square
        for square in (chess.E2, chess.E3, chess.E4, chess.A4)
        if pane.board.grab().toImage().pixel(user.point(square)) != quiet.pixel(user.point(square))
    ]
    assert changed == [chess.E2, chess.E3, chess.E4]
    user.press("End")
    assert (pane.bottom.pieces, pane.top.pieces) == ([chess.Piece.from_symbol("n")], [chess.Piece.from_symbol("B")])


def test_crazyhouse_shows_the_pockets(user):
    user.paste(pgn("1. e4 d5 2. exd5 *", Variant="Crazyhouse"))
    user.press("End")
    assert user.panes.board.bottom.pieces == [chess.Piece.from_symbol("P")]


def test_the_current_move_stays_in_view(user):
    user.paste(pgn("Nf3 {A long enough remark. } Nf6 Ng1 Ng8 " * 60))
    table = user.panes.moves
    for key in ("End", "Home", "Right"):
        user.press(key)
        row = table.moves.rows.row_of(user.document.node) or 0
        assert 0 <= table.rowViewportPosition(row) < table.viewport().height()


def test_preferences_show_at_once_and_outlive_a_restart(user):
    path = user.open()
    user.press("End", "Left")

    def change(dialog):
        QTest.keyClicks(dialog.choices["notation"], "Desc")
        QTest.keyClicks(dialog.choices["commentary"], "Spo")
        QTest.keyClicks(dialog.choices["board"], "High")
        assert ("P-K4!" in user.table()[1], user.move, "BxQ" in dialog.moves.text()) == (True, "Bxc6", True)
        QTest.mouseClick(dialog.buttons.button(QDialogButtonBox.StandardButton.Ok), LEFT)

    user.in_dialog(change)
    user.press("Ctrl+,")
    user.window.resize(790, 590)
    user.restart()
    user.open(None, path.name)
    assert (user.window.size().toTuple(), user.move, user.panes.board.board.theme.name) == (
        (790, 590),
        "Bxc6",
        "High contrast",
    )
    assert user.panes.current_move.toPlainText() == "4. Bishop takes Cesar 6"

    def restore_then_cancel(dialog):
        QTest.mouseClick(dialog.buttons.button(QDialogButtonBox.StandardButton.RestoreDefaults), LEFT)
        assert user.workspace.settings.notation == "san"
        QTest.keyClick(dialog, Qt.Key.Key_Escape)

    user.in_dialog(restore_then_cancel)
    user.press("Ctrl+,")
    assert (user.window.tools.choices["notation"].currentText(), user.workspace.settings.recent_files) == (
        "Descriptive",
        [str(path)],
    )


def test_a_damaged_settings_file_does_not_stop_the_start(user):
    path = user.workspace.preferences.file.path
    user.window.close()
    path.write_text("{oops")
    user.start()
    assert "damaged" in user.notice


def test_a_second_notation_the_tooltip_and_the_other_commentaries(user):
    user.paste("1. e4 e5 2. Sf3 Lc5")
    assert user.window.status.found.text() == "Read as Algebraic · German letters"
    user.prefer(second_notation="iccf")
    model = user.panes.moves.moves
    assert (model.index(1, 2).data(), user.panes.moves.isColumnHidden(2)) == ("7163", False)
    assert "Knight to f3" in model.index(1, 1).data(Qt.ItemDataRole.ToolTipRole)
    user.press("End", "Ctrl+2")
    assert user.panes.prose.pane.toPlainText().split("\n")[1].startswith("1. Pawn to e4. 1... Pawn to e5. 2.")
    user.press("Ctrl+3")
    assert user.panes.notations.pane.topLevelItem(5).text(1) == "B-B4"


def test_read_as_overrides_what_was_found(user):
    user.paste("1. e4 e5 2. Ne2")
    user.choose("Language", "Romanian (R D T N C)")
    assert user.table()[1] == "2 Be2"


def test_one_click_switches_an_ambiguous_move(user):
    user.paste("1. P-K4 P-K4 2. Kt-B3 P-Q3")
    assert user.window.status.problems.text() == "1 problem"
    user.click_move("Nc3")
    assert (user.move, user.document.problems, len(user.document.game.moves())) == ("Nc3", [], 4)


def test_the_problem_list_shows_the_source_and_goes_there(user):
    user.open(pgn("1. e4 e5 2. Qh8 {note} Kb1 *"))
    assert "2. Qh8 {note} Kb1" in user.table()
    QTest.mouseClick(user.window.status.problems, LEFT)
    assert user.panes.problems.pane.toPlainText().startswith('games.pgn:6:13: "Qh8" is illegal')
    assert "1. e4 e5 2. Qh8 {note}" in user.panes.problems.pane.toPlainText()
    QTest.mouseClick(user.panes.problems.pane.viewport(), LEFT, pos=QPoint(20, 14))
    assert user.move == "e5"


@pytest.mark.parametrize(
    ("data", "words"), [(None, "does not exist"), (b"\x89PNG....", "is a picture"), ("Dear all", "no game")]
)
def test_what_cannot_be_opened_gets_one_sentence(user, data, words):
    user.open(data)
    assert (words in user.notice, user.workspace.documents) == (True, [])


def test_dropped_files_open_in_tabs(user, tmp_path):
    (tmp_path / "a.gz").write_bytes(gzip.compress(ANNOTATED.encode()))
    (tmp_path / "book.txt").write_text(pages.COLUMNS)
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(tmp_path / name) for name in ("a.gz", "book.txt")])
    user.window.dropEvent(QDropEvent(QPointF(), Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier))
    user.settle()
    assert (user.window.tabs.count(), user.document.game.tags["White"]) == (2, "Legal")
    user.press("Ctrl+W")
    assert user.document.title == "a.gz"


def many(count):
    return "\n".join(pgn("1. e4 *", White=f"Réti {n}", Black="Tal", Result=("1-0", "0-1")[n % 2]) for n in range(count))


def test_the_game_list_filters_sorts_steps_and_exports(user):
    user.open(many(30))
    games = user.panes.games.pane
    user.press("PgDown", "PgDown", "PgUp")
    assert (user.number, games.table.currentIndex().row()) == (1, 1)
    user.press("Ctrl+F")
    user.type("reti 2")
    QTest.keyClicks(games.filters.result, "Player w")
    user.qtbot.waitUntil(lambda: games.count.text() == "6 of 30 games")
    user.choose("Sort Games By", "#")
    QTest.mouseClick(games.table.viewport(), LEFT, pos=games.table.visualRect(games.model.index(0, 1)).center())
    user.settle()
    assert user.document.game.tags["White"] == "Réti 28"
    path = user.will_save_as("wins.pgn")
    user.in_dialog(
        lambda dialog: (dialog.games.setCurrentIndex(1), QTest.keyClicks(dialog.format, "PG"), dialog.accept())
    )
    user.press("Ctrl+E")
    assert path.read_text("utf-8").count('[Result "1-0"]') == path.read_text("utf-8").count("[Event") == 6


def test_a_file_that_shrinks_never_shows_the_wrong_game(user, monkeypatch):
    monkeypatch.setattr(library, "IN_MEMORY_BYTES", 100)
    path = user.open(many(30))
    path.write_text(many(2), "utf-8")
    user.press("PgDown")
    assert ("has changed" in user.notice, user.number) == (True, 0)
    QTest.mouseClick(user.window.notice.button, LEFT)
    user.settle()
    assert (len(user.document.collection), user.notice) == (2, "")


@pytest.mark.parametrize(("name", "start"), [("a.png", b"\x89PNG"), ("a.svg", b"<svg")])
def test_the_position_as_a_picture(user, name, start):
    user.open()
    path = user.will_save_as(name)
    user.choose("File", "Save Position as Picture")
    assert path.read_bytes().startswith(start)


def test_printing_uses_the_pdfs_layout(user):
    path = user.will_print_to("printed.pdf")
    user.open()
    user.in_dialog(lambda dialog: dialog.accept())
    user.press("Ctrl+P")
    assert "Position after" in " ".join(pages_of(path))


def test_rows_do_not_keep_the_heights_of_the_last_games_notes(user):
    user.open(pgn("{" + "A long remark. " * 40 + "} 1. e4 *") + pgn("1. d4 d5 2. c4 *"))
    user.press("PgDown")
    assert user.panes.moves.rowHeight(0) == user.panes.moves.rowHeight(1)

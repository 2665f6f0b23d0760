"""Score sheets in the window. The network's part is played by cells whose letters the tests give."""

import sys
import threading

import chess
import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QFileDialog, QLabel

from tests.pictures.drawing import encoded
from viewer.cli.main import main
from viewer.desktop.pasted_pictures import keep_picture
from viewer.formats.pdf.drawn_page import DrawnCell
from viewer.formats.scans import recognising
from viewer.gui.checking.doubts import most_important_doubt
from viewer.gui.state.loader import Loader
from viewer.library.index.stored_games import ListedGames
from viewer.sheets.cells import ALPHABET
from viewer.sheets.frames import likeliest_text, packed

pytest.importorskip("numba")
# A slash parts two readings of a cell that are equally likely. A sheet is known by the grey of its picture.
SHEETS = {
    250: "e4 e5 Nf3 Nc6 Bc4 Bc5 a3/h3 Nf6 d3 a6/h6 Nc3 d6",
    240: "e4 e5 Nf3 Nc6 Bc4 Bc5 a3/h3 Nf6 d3 h6 Nc3 d6",
}


def cell(written, ply):
    readings = written.split("/")
    frames = np.full((2 * len(readings[0]) + 1, len(ALPHABET)), 1e-7)
    frames[::2, 0] = 1
    for reading in readings:
        for index, letter in enumerate(reading):
            frames[2 * index + 1, ALPHABET.index(letter)] += 1 / len(readings)
    left, top = 0.1 + 0.4 * (ply % 2), 0.2 + 0.1 * (ply // 2)
    return DrawnCell(likeliest_text(frames), ply, packed(frames), (left, top, left + 0.38, top + 0.09), 0)


@pytest.fixture
def pictures(tmp_path, monkeypatch):
    def cells_on(picture):
        words = SHEETS[picture.convert("L").getpixel((0, 0))].split()
        return [cell(word, ply) for ply, word in enumerate(words)]

    monkeypatch.setattr(recognising, "cells_on", cells_on)
    paths = [tmp_path / "mine.png", tmp_path / "a theirs.png"]
    for path, grey in zip(paths, SHEETS, strict=True):
        path.write_bytes(encoded(Image.new("L", (300, 400), grey)))
    return paths


def settle(user):
    for _ in range(3):
        user.qtbot.waitUntil(lambda: not user.document.loader.busy, timeout=120_000)
        user.qtbot.wait(10)


def press(user, *keys):
    for key in keys:
        user.press(key)
        settle(user)


def moves(user):
    return chess.Board().variation_san(user.document.game.moves())


def click_cell(user, ply):
    view = user.panes.sheet.pane.photographs[0]
    user.qtbot.waitUntil(lambda: not view.scaled.isNull())
    QTest.mouseClick(view.paper, Qt.MouseButton.LeftButton, pos=view.area_of(view.cells[ply]).center().toPoint())


@pytest.fixture
def sheet(user, pictures):
    user.workspace.open_path(pictures[0])
    settle(user)
    return user.panes.sheet.pane


def test_enter_leads_through_the_doubts_to_the_names(user, sheet):
    view = sheet.photographs[0]
    assert sheet.isVisible() and user.panes.book.isHidden() and not user.notice
    assert [cell.ply for cell in view.cells if view.tints[cell.start] is not None] == [6, 9]
    asked = most_important_doubt(user.document.book).node
    press(user, "Return")
    assert user.document.node is asked.parent and [cell.ply for cell in view.current] == [asked.depth - 1]
    rival = user.panes.cell.pane.rivals[0].text().removeprefix("1: ")
    press(user, "1")
    assert rival in moves(user).split() and [cell.ply for cell in view.current] == [16 - asked.depth]
    press(user, "Return")
    assert not user.document.game.problems and sheet.form.fields["White"].hasFocus()


def test_any_cell_is_typed_played_or_emptied_and_that_outlasts_a_restart(user, sheet):
    click_cell(user, 10)
    press(user, "0")
    user.type("nonsense")
    press(user, "Return")
    assert "6. Nc3" in moves(user) and user.panes.cell.pane.typed.text() == "nonsense"
    user.type("Sbd2")
    press(user, "Return")
    click_cell(user, 4)
    user.click_squares(chess.F1, chess.E2)
    settle(user)
    click_cell(user, 11)
    press(user, "-")
    answered = moves(user)
    assert "3. Be2" in answered and answered.endswith("6. Nbd2")
    user.restart()
    settle(user)
    assert moves(user) == answered
    click_cell(user, 11)
    user.panes.cell.pane.take_back.click()
    settle(user)
    assert moves(user).endswith("6. Nbd2 d6")


def test_j_goes_in_the_order_of_the_sheet_and_a_cell_takes_several_moves(user, sheet):
    visited = []
    for key in ("J", "J", "Shift+J"):
        press(user, key)
        visited += [cell.ply for cell in sheet.photographs[0].current]
    assert visited == [6, 9, 6]
    click_cell(user, 11)
    press(user, "0")
    user.type("d6 7. O-O")
    press(user, "Return")
    assert moves(user).endswith("6. Nc3 d6 7. O-O")


def test_the_game_is_added_with_its_typed_tags(user, sheet):
    path = user.will_save_as("club.pgn")
    path.write_text('[White "Morphy, Paul"]\n\n1. e4 *\n')
    sheet.names.click()
    user.type("Anderssen")
    sheet.names.click()
    press(user, "Return", "Return", "Return")
    for _ in range(2):
        sheet.add.click()
    saved = path.read_text()
    assert saved.count('[White "Anderssen"]') == 1 and "Morphy" in saved and "{" not in saved
    user.workspace.close(user.workspace.document_of(path))
    user.restart()
    settle(user)
    sheet = user.panes.sheet.pane
    assert (sheet.form.fields["White"].text(), sheet.add.text()) == ("Anderssen", "Add to club.pgn")
    sheet.names.click()
    user.qtbot.waitUntil(lambda: "Morphy, Paul" in sheet.form.known["Black"].stringList())
    sheet.add.click()
    reviewed = []
    user.window.commands.define("study.review_game", lambda: reviewed.append((user.document.path, user.number)))
    user.window.notice.button.click()
    assert reviewed == [(path, 2)]


def test_a_sheet_that_opens_before_the_window_is_active_takes_the_keys(user, pictures):
    user.open("1. e4 *")
    other = QLabel()
    user.qtbot.addWidget(other)
    other.show()
    other.activateWindow()
    user.qtbot.waitUntil(lambda: not user.window.isActiveWindow())
    user.workspace.open_paths(pictures[:1])
    settle(user)
    assert user.window.focusWidget() is user.panes.sheet.pane


def test_a_sheet_joins_a_pasted_one_whose_answers_still_apply(user, pictures, monkeypatch):
    user.workspace.open_path(keep_picture(pictures[0].read_bytes()))
    settle(user)
    click_cell(user, 6)
    user.click_squares(chess.H2, chess.H3)
    settle(user)
    monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(pictures[1])], ""))
    user.panes.sheet.pane.join.click()
    for _ in range(2):
        settle(user)
        assert len(user.workspace.documents) == 1 and user.document.title.endswith(" + a theirs.png")
        assert "4. h3 Nf6 5. d3 h6" in moves(user) and not user.document.game.problems and not user.notice
        assert all(view.isVisible() for view in user.panes.sheet.pane.photographs)
        user.restart()
    settle(user)
    user.panes.sheet.pane.same_game.click()
    settle(user)
    assert user.document.game_count == 2


def test_without_numba_a_sheet_says_so(user, pictures, monkeypatch):
    monkeypatch.setitem(sys.modules, "numba", None)
    user.workspace.open_path(pictures[0])
    settle(user)
    assert "Numba, which is not installed" in user.notice


def test_convert_joins_pictures_and_reports_the_doubt_that_is_left(pictures, tmp_path, capfd):
    output = tmp_path / "game.pgn"
    assert main(["convert", *map(str, pictures), "--same-game", "-o", str(output)]) == 1
    assert output.read_text().count("[Event") == 1 and "h6" in output.read_text()
    assert len(capfd.readouterr().err.splitlines()) == 1
    assert main(["convert", str(pictures[0]), str(output), "--same-game"]) == 2


def test_while_an_answer_is_decoded_nothing_jumps_and_no_end_is_claimed(user, sheet):
    pane = user.panes.cell.pane
    press(user, "Return")
    board = user.document.position.board.fen()
    seen = []

    def note():
        if not user.document.has_game:
            seen.append((pane.reason.text(), pane.patch.isVisible(), user.document.position.board.fen()))

    user.workspace.node_changed.connect(note)
    press(user, "1")
    assert set(seen) == {("Reading…", True, board)}


def test_the_names_take_the_room_of_the_enlarged_cell(user, sheet):
    pane = user.panes.cell.pane
    press(user, "Return")
    sheet.names.click()
    assert not pane.patch.isVisible() and pane.reason.text() == "2 doubts are left"
    pane.next.click()
    assert pane.patch.isVisible() and not sheet.names.isChecked()
    press(user, "Return", "Return")
    assert sheet.form.isVisible() and not pane.patch.isVisible() and pane.reason.text() == "No move is left in doubt"


def test_the_status_bar_counts_a_sheets_moves_as_its_rows_do(user, sheet):
    assert "6 moves read" in [label.text().strip() for label in user.window.statusBar().findChildren(QLabel)]


def test_a_sheet_that_is_being_read_shows_no_cell_of_another(user, sheet, pictures, monkeypatch):
    may_end = threading.Event()
    fill = ListedGames.fill

    def slow_fill(games):
        yield from fill(games)
        while not may_end.wait(0.01):
            yield 1

    pane = user.panes.cell.pane
    press(user, "Return")
    monkeypatch.setattr(ListedGames, "fill", slow_fill)
    monkeypatch.setattr(Loader, "_show_bookmark", lambda *_: None)
    try:
        user.workspace.open_path(pictures[1])
        user.qtbot.waitUntil(lambda: user.document.is_score_sheet and pane.reason.text() == "Reading…", timeout=20_000)
        assert not pane.patch.isVisible() and not pane.confirm.isVisible()
    finally:
        may_end.set()
    settle(user)

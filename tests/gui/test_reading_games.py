"""Reading a game in the window: the current move, marks, running text, scratch lines and the board's looks."""

import random
from dataclasses import replace

import chess
import pytest
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QColorDialog

from tests.games import ANNOTATED
from viewer.game.record import walk
from viewer.gui.actions.sharing import current_svg
from viewer.gui.board.squares import Squares
from viewer.gui.dialogs.preferences import PreferencesDialog
from viewer.gui.moves.model import BLACK, WHITE
from viewer.writing.blocks import Figure
from viewer.writing.diagram import BOARD_THEMES
from viewer.writing.html import games_start
from viewer.writing.piece_sets import PIECE_SETS, piece_drawing
from viewer.writing.printout import printed_games

SHORT = '[Event "A"]\n[Result "1-0"]\n\n1. e4 e5 2. Nf3 Nc6 1-0\n\n'
MARKED = (
    '[Event "M"]\n[Result "1-0"]\n\n1. e4! {[%eval 0.3] [%clk 0:03:00]} e5 {[%eval 0.3]} 2. Qh5?! {[%eval -0.2] Early.}'
    " Nc6 (2... Ke7?? {Worse.}) 3. Bc4 {[%eval -0.3]} Nf6?? {[%eval #1]} 4. Qxf7# 1-0\n"
)


def try_sicilian(user):
    user.press("Home", "Right")
    user.click_squares(chess.C7, chess.C5, chess.B1, chess.C3)


@pytest.mark.parametrize("keys", [(), ("T",)])
def test_the_current_move_stays_in_the_upper_third_with_its_note(user, keys):
    user.window.resize(1400, 900)
    commented = "Nf3 {Out.} Nf6 Ng1 {Home.} Ng8 " * 15
    user.open(f'[Event "L"]\n\n{commented} e4 {{{"A long note. " * 40}}} e5 {commented} *')
    user.press(*keys)
    user.document.go_to(user.document.game.root)
    for _ in range(61):
        user.document.forward()
    table = user.panes.moves
    row = table.moves.cell_of(user.document.node)[0]
    note = row if keys else row + 1
    assert user.move == "e4"
    assert 0 <= table.rowViewportPosition(row) + 10 < table.viewport().height() / 3
    assert table.rowViewportPosition(note) + table.rowHeight(note) <= table.viewport().height()


def test_mistakes_have_keys_counts_badges_and_figures(user):
    user.open(MARKED)
    user.press("N")
    assert user.move == "Qh5"
    user.press("N", "N")
    board = user.panes.board.board
    badge = board.badge_area()
    assert (user.move, badge.intersects(board.area(chess.F6))) == ("Nf6", True)
    assert board.grab().toImage().pixelColor(int(badge.center().x()), int(badge.top()) + 3).name() == "#b3122c"
    user.press("Shift+N")
    assert user.move == "Qh5"
    assert user.panes.mistakes.accessibleDescription() == "White: 1 ?!; Black: 1 ??"
    assert user.panes.moves.moves.figures(user.document.game.root.children[0]) == ("+0.30", "3:00")


def test_running_text_is_remembered(user):
    user.open(MARKED)
    user.press("T")
    user.restart()
    user.settle()
    assert user.table()[:3] == ["1. e4! e5 2. Qh5?! Early.", "2... Nc6", "2... Ke7?? Worse."]
    user.click_move("3. Bc4")
    assert user.move == "Bc4"


def test_the_table_is_compact(user):
    user.window.resize(1400, 900)
    user.open(SHORT)
    table = user.panes.moves
    assert table.columnViewportPosition(BLACK) - table.columnViewportPosition(WHITE) < table.width() / 3


def test_a_tried_line_is_no_edit_and_comes_back(user):
    path = user.open(SHORT)
    try_sicilian(user)
    assert (user.move, user.document.is_modified, user.panes.scratch.isVisible()) == ("Nc3", False, True)
    user.restart()
    user.settle()
    assert user.table() == ["1 e4 e5", "Scratch 1... c5 2. Nc3", "2 Nf3 Nc6"]
    assert path.read_text() == SHORT
    user.click_move("2. Nc3")
    user.press("Del")
    assert (user.move, user.table()[1], user.document.is_modified) == ("c5", "Scratch 1... c5", False)
    user.press("Shift+K")
    assert (user.move, user.table()) == ("e4", ["1 e4 e5", "2 Nf3 Nc6"])


@pytest.mark.parametrize(("key", "kept"), [("K", "1... c5 2. Nc3"), ("Alt+1", "1... c5 2. Nc3!")])
def test_a_key_or_a_mark_keeps_a_scratch_line_and_undo_takes_that_back(user, key, kept):
    user.open(SHORT)
    try_sicilian(user)
    user.press(key)
    assert (user.table()[1], user.document.is_modified, user.panes.scratch.isVisible()) == (kept, True, False)
    user.press("Ctrl+Z")
    assert (user.table()[1], user.document.is_modified, user.move) == ("Scratch 1... c5 2. Nc3", False, "Nc3")
    user.press("Ctrl+Shift+Z")
    assert user.table() == ["1 e4 e5", kept, "2 Nf3 Nc6"]


@pytest.mark.parametrize("layout", ["table", "text"])
def test_the_rows_stay_right_through_any_scratch_moves_and_edits(user, layout):
    user.workspace.preferences.change(replace(user.workspace.settings, move_layout=layout))
    user.open(ANNOTATED)
    chance = random.Random(26)
    document = user.document
    model = user.panes.moves.moves
    edits = ["study.keep_line", "study.discard_line", "study.delete_from", "study.delete_variation"]
    edits += ["study.promote_variation", "study.mark.1", "edit.undo", "edit.undo", "edit.redo"]
    for _ in range(120):
        firsts = [first for firsts in document.scratch.tree.branches.values() for first in firsts]
        document.go_to(chance.choice([node for top in (document.game.root, *firsts) for node in walk(top)]))
        legal = sorted(document.position.board.legal_moves, key=str)
        if legal and chance.random() < 0.55:
            document.play(document.here(), chance.choice(legal))
        else:
            user.window.commands[chance.choice(edits)].trigger()
        shown = user.table()
        assert model.cell_of(document.node) or not document.node.parent
        model.show_folded(set())
        assert shown == user.table()


def test_a_kept_line_survives_a_crash(user):
    user.open(SHORT)
    try_sicilian(user)
    user.press("K")
    user.crash()
    assert user.table()[1] == "1... c5 2. Nc3"


def test_saving_keeps_the_scratch_lines_of_every_game(user):
    path = user.open(SHORT * 2)
    try_sicilian(user)
    user.press("PgDown")
    try_sicilian(user)
    user.press("Ctrl+S")
    assert path.read_text().count("1... c5 2. Nc3") == 2
    assert (user.move, user.table()[1], user.document.is_modified) == ("Nc3", "1... c5 2. Nc3", False)


def test_the_end_of_an_unfinished_game_is_entered_directly(user):
    user.open(SHORT.replace("1-0", "*"))
    user.press("End")
    user.click_squares(chess.F1, chess.B5)
    assert (user.table()[-1], user.document.is_modified) == ("3 Bb5", True)


def test_the_board_obeys_the_orientation_tag(user):
    user.open('[Orientation "black"]\n' + SHORT + SHORT)
    board = user.panes.board.board
    assert board.flipped
    user.press("PgDown")
    assert not board.flipped
    user.press("PgUp", "F")
    assert not board.flipped


@pytest.mark.parametrize("pieces", PIECE_SETS)
def test_the_chosen_pieces_are_on_the_board_and_in_exports(user, pieces):
    user.open(MARKED)
    user.workspace.preferences.change(replace(user.workspace.settings, pieces=pieces))
    king = piece_drawing(chess.Piece.from_symbol("k"), pieces)
    style = user.workspace.style()
    blocks = printed_games([user.document.game], style)
    assert user.panes.board.board.theme.pieces == pieces
    assert king in current_svg(user.workspace)
    assert king in games_start(style)
    assert {block.pieces for block in blocks if isinstance(block, Figure)} == {pieces}


@pytest.mark.parametrize("pieces", PIECE_SETS)
def test_no_piece_covers_a_file_letter(qtbot, pieces):
    board = Squares()
    qtbot.addWidget(board)
    board.resize(720, 720)
    board.theme = BOARD_THEMES["contrast"]._replace(
        light="#ffffff", dark="#ffffff", ink_on_light="#ff0000", ink_on_dark="#ff0000", pieces=pieces
    )

    def red_pixels():
        image = board.grab().toImage()
        return {(x, y) for x in range(720) for y in range(690, 720) if image.pixelColor(x, y).name() == "#ff0000"}

    with_pieces = red_pixels()
    board.board = chess.Board(None)
    assert with_pieces == red_pixels() != set()


def test_the_users_own_colours_are_remembered(user, monkeypatch):
    monkeypatch.setattr(QColorDialog, "getColor", lambda *_: QColor("#336655"))
    dialog = PreferencesDialog(user.window, user.workspace)
    dialog.dark_squares.click()
    dialog.accept()
    user.restart()
    assert user.panes.board.board.theme[1:3] == ("#efdbb8", "#336655")


def test_the_moves_come_first_in_a_low_window(user):
    user.window.resize(1000, 650)
    user.open(MARKED)
    table = user.panes.moves
    assert user.panes.graph.isVisible()
    assert table.viewport().height() >= 10 * table.verticalHeader().defaultSectionSize()


def test_the_key_for_the_previous_tab_has_its_usual_name(user):
    for name in "abc":
        user.open(SHORT, f"{name}.pgn")
    user.press("Ctrl+Shift+Tab")
    assert user.document.title == "b.pgn"
    assert user.window.commands["go.previous_tab"].shortcut().toString() == "Ctrl+Shift+Tab"

import sys

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QAccessible, QFileOpenEvent, QRawFont, QTextDocument
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QApplication,
    QComboBox,
    QLabel,
    QMessageBox,
    QStyle,
    QStyleOptionComboBox,
    QWidget,
)

from tests.games import ANNOTATED, pgn
from viewer.base.folders import FOLDERS
from viewer.base.resources import data_file
from viewer.gui.parts import widgets
from viewer.gui.shell.application import bring_up
from viewer.gui.shell.errors import catch_errors
from viewer.gui.shell.finder_files import FileOpenEvents


def unnamed(window):
    """The controls for which Qt's accessibility interface has no name."""
    controls = (
        each
        for each in window.findChildren(QWidget)
        if each.isVisible()
        and (each.focusPolicy() & Qt.FocusPolicy.TabFocus or isinstance(each, QAbstractButton))
        and not each.focusProxy()
    )
    return [
        each for each in controls
        if not each.objectName().startswith("qt_") and not (each.accessibleName() and isinstance(each, QComboBox))
        and not QAccessible.queryAccessibleInterface(each).text(QAccessible.Text.Name)
    ]  # fmt: skip


def test_every_control_has_an_accessible_name(user):
    assert unnamed(user.window) == []
    user.open(ANNOTATED * 2)
    user.press("F8", "M", "Esc", "C", "Esc", "G", "G")
    assert unnamed(user.window) == []
    for menu, entry in [
        ("Edit", "Preferences"),
        ("File", "Export"),
        ("Study", "Tags"),
        ("Study", "Set Up Position"),
        ("Help", "All Commands and Keys"),
    ]:
        found = []
        user.in_dialog(lambda dialog, found=found: (found.append(unnamed(dialog)), dialog.reject()))
        user.choose(menu, entry)
        assert found == [[]], entry


def test_tab_goes_round_the_window_from_left_to_right(user):
    user.open(ANNOTATED * 2)
    user.press("Ctrl+F")
    names = []
    while not names or QApplication.focusWidget() is not user.panes.games.pane.filters.player:
        names.append(QApplication.focusWidget().accessibleName())
        assert len(names) < 60
        user.press("Tab")
    landmarks = ["Filter by player", "Games", "Board", "Forward", "Moves", "Commentary on the current move", "Notation"]
    assert [name for name in names if name in landmarks] == landmarks


def test_no_two_actions_share_a_key(user):
    commands = user.window.commands
    keys = [key.toString() for action in commands.actions.values() for key in action.shortcuts()]
    assert len(keys) == len(set(keys))


def test_a_screen_reader_hears_each_move_and_can_ask_about_the_board(user, monkeypatch):
    heard = []

    class Reader:
        isActive = staticmethod(lambda: True)
        updateAccessibility = staticmethod(lambda event: heard.append(event.message()))

    monkeypatch.setattr(widgets, "QAccessible", Reader)
    user.open()
    user.prefer(commentary="spoken")
    user.press("Right")
    assert heard[-1] == "1. Eva 4 Good move."
    user.in_dialog(lambda dialog: (dialog.setTextValue("E4 e2"), dialog.accept()))
    user.press("S", "L")
    assert heard[-2] == "e4: white pawn. e2 is empty."
    assert heard[-1].startswith("White: king e1; queen d1; rooks a1, h1")
    assert QAccessible.queryAccessibleInterface(user.panes.board.board).text(QAccessible.Text.Description) == heard[-1]
    table = QAccessible.queryAccessibleInterface(user.panes.moves)
    assert "e4!" in [table.child(index).text(QAccessible.Text.Name) for index in range(table.childCount())]


def test_markup_in_a_file_stays_text(user):
    user.open(
        pgn("1. e4 {<i>y</i>} <b>x</b> *", White="<b>x</b>", Black="=1+1", Event="<b>x</b>") * 2,
        "x.pgn" if sys.platform == "win32" else "<b>x.pgn",
    )
    user.paste("e4")
    user.press("Ctrl+Tab", "F8")
    tips = [each.toolTip() for each in user.window.findChildren(QWidget)] + [user.window.tabs.tabToolTip(0)]
    for view in user.window.findChildren(QAbstractItemView):
        model = view.model()
        tips += [model.index(row, 1).data(Qt.ItemDataRole.ToolTipRole) or "" for row in range(model.rowCount())]
    shown = []
    for tip in (tip for tip in tips if ("x" in tip and "b&gt;" in tip) or "<b>" in tip):
        text = QTextDocument()
        text.setHtml(tip)
        shown.append(text.toPlainText())
    assert len(shown) >= 3
    assert all("<b>x" in text for text in shown)
    assert all(
        each.textFormat() == Qt.TextFormat.PlainText for each in user.window.findChildren(QLabel) if "<" in each.text()
    )
    assert "<b>x</b>" in user.panes.problems.pane.toPlainText()


def test_themes_and_text_size(user):
    user.open()
    table = user.panes.moves
    light, height = table.palette().base().color().lightness(), table.rowHeight(1)
    user.prefer(theme="dark")
    user.press("Ctrl+=", "Ctrl+=")
    assert (light > 200, table.palette().base().color().lightness() < 60, table.rowHeight(1) > height) == (
        True,
        True,
        True,
    )


@pytest.mark.parametrize("size", [(800, 600), (1920, 1080)])
def test_the_layout_holds(user, size):
    user.open(ANNOTATED * 2)
    user.window.resize(*size)
    user.settle()
    board = user.panes.board.board
    assert (
        user.window.size().toTuple(),
        board.width() == board.height() > size[0] / 3,
        user.panes.moves.width() > 200,
    ) == (size, True, True)


def test_our_own_font_has_the_figurines(user):
    font = QRawFont(data_file("resources/figurines.ttf"), 40)
    assert all(not font.pathForGlyph(glyph).isEmpty() for glyph in font.glyphIndexesForString("♔♕♖♗♘♙♚♛♜♝♞♟"))
    user.open()
    assert font.familyName() in user.panes.moves.font().families()
    assert font.familyName() != user.panes.moves.fontInfo().family()


def test_an_unexpected_error_is_logged_and_the_window_lives_on(user, monkeypatch):
    user.open()
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    catch_errors(user.window)
    monkeypatch.setattr(user.document, "flip", lambda: 1 / 0)
    user.window.commands["view.flip_board"].trigger()
    user.window.commands["view.flip_board"].trigger()
    (box,) = user.window.findChildren(QMessageBox)
    assert "ZeroDivisionError" in (FOLDERS.user_log_path / "scoresheet.log").read_text()
    box.accept()
    user.activate()
    user.press("Right")
    assert user.move == "e4"


def test_the_event_by_which_macos_opens_a_file(user, tmp_path):
    (tmp_path / "a b.pgn").write_text(ANNOTATED)
    assert FileOpenEvents(lambda file: bring_up(user.window, [file]), user.window).eventFilter(
        user.window, QFileOpenEvent(QUrl.fromLocalFile(tmp_path / "a b.pgn"))
    )
    assert user.document.title == "a b.pgn"


def test_a_drop_down_list_is_not_drawn_as_a_menu_which_hides_the_chosen_entry(user):
    combo = user.window.welcome.language
    assert not combo.style().styleHint(QStyle.StyleHint.SH_ComboBox_Popup, QStyleOptionComboBox(), combo)

"""Annotating in place, and copying what was annotated."""

import chess
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QRawFont, QTextDocument
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from tests.games import ANNOTATED, IMMORTAL, pgn
from tests.gui.test_studying import movetext
from viewer.base.resources import data_file
from viewer.notation.core.marks import MARKS

Keys = Qt.KeyboardModifier


def draw(user, tail, head, keys=Keys.NoModifier):
    board = user.panes.board.board
    QTest.mousePress(board, Qt.MouseButton.RightButton, keys, user.point(tail))
    QTest.mouseRelease(board, Qt.MouseButton.RightButton, keys, user.point(head))


@pytest.mark.parametrize(
    ("keys", "colour"),
    [
        (Keys.NoModifier, "G"),
        (Keys.ShiftModifier, "R"),
        (Keys.ControlModifier, "R"),
        (Keys.AltModifier, "B"),
        (Keys.ShiftModifier | Keys.AltModifier, "Y"),
    ],
)
def test_the_right_button_draws_and_rubs_out(user, keys, colour):
    user.open(pgn("1. e4 {Bold.} *"))
    user.press("Right")
    draw(user, chess.G1, chess.F3, keys)
    draw(user, chess.F7, chess.F7, keys)
    assert movetext(user) == f"1. e4 {{Bold.}} {{[%csl {colour}f7][%cal {colour}g1f3]}} *"
    draw(user, chess.G1, chess.F3, keys)
    assert "%cal" not in movetext(user) and "%csl" in movetext(user)
    user.press("X")
    assert movetext(user) == "1. e4 {Bold.} *"


def test_a_comment_is_typed_in_place_and_only_escape_drops_it(user):
    user.open(pgn("1. e4 {[%clk 0:01:00]} e5 *"))
    user.press("Right", "C")
    assert QApplication.activeModalWidget() is None
    user.type("Never mind")
    user.press("Esc", "C")
    user.type("First.")
    user.press("Shift+Return")
    user.type("Second.")
    user.click_move("e5")
    user.qtbot.waitUntil(user.panes.comment.isHidden)
    assert user.move == "e5"
    assert set(user.document.node.parent.comments) == {"[%clk 0:01:00]", "First.\n\nSecond."}


def test_saving_keeps_the_comment_that_is_being_typed(user):
    path = user.open(pgn("1. e4 *"))
    user.press("Right", "D", "C")
    user.type("Half a thought")
    user.press("Ctrl+S")
    assert "1. e4 $201 {Half a thought}" in path.read_text()


def test_a_branch_offers_its_choices(user):
    user.open(ANNOTATED)
    fork = user.panes.moves.chooser
    assert [button.text() for button in fork.buttons if button.isVisible()] == ["e4!", "a) d4", "b) c4"]
    user.press("3")
    assert (user.move, fork.isHidden()) == ("c4", True)
    user.press("Left")
    QTest.mouseClick(fork.buttons[1], Qt.MouseButton.LeftButton)
    assert (user.move, user.window.isWindowModified()) == ("d4", False)


def copied_paragraphs():
    """Each as its stretches of text, with whether they are bold."""
    document = QTextDocument()
    document.setHtml(QApplication.clipboard().mimeData().html())
    blocks = map(document.findBlockByNumber, range(document.blockCount()))
    return [
        [
            (block.text()[each.start :][: each.length].replace("\xa0", " ").strip(), each.format.font().bold())
            for each in block.textFormats()
        ]
        for block in blocks
    ]


def test_the_rich_copy_has_the_players_and_a_bold_main_line(user):
    user.open(pgn("1. e4 {A <good> start.} e5 (1... c5) 2. Nf3 *"))
    user.press("Ctrl+C")
    title, _, first, variation, last = copied_paragraphs()
    assert (title, last) == ([("North – South", True)], [("2. Nf3", True)])
    assert first == [("1. e4", True), ("A <good> start.", False), ("1... e5", True)]
    assert variation == [("1... c5", False)]


def test_a_selection_brings_its_notes_and_variations(user):
    user.open(pgn("1. e4 {Out.} e5 {In.} (1... c5) 2. Nf3 Nc6 {Out.} *"))
    user.press("Right", "Right", "Shift+Right", "Ctrl+C")
    assert all(text in user.copied for text in ("e5", "In.", "c5", "Nf3"))
    assert not any(text in user.copied for text in ("e4", "Out.", "Nc6"))


def test_the_arrow_keys_step_after_the_move_box_is_left(user):
    user.open()
    user.press("M", "Esc", "Right")
    assert (user.move, user.panes.tabs.currentIndex()) == ("e4", 0)


def test_only_the_bad_move_is_selected(user):
    user.press("Ctrl+N")
    user.type("e4 e5 Bc5 Nf6 Nc3")
    user.press("Return")
    assert user.panes.entry.line.selectedText() == "Bc5"
    user.type("Bc4")
    user.press("Return")
    assert movetext(user) == "1. e4 e5 2. Bc4 Nf6 3. Nc3 *"


def test_a_whole_game_pasted_into_the_move_box_opens(user):
    user.press("Ctrl+N")
    user.paste(ANNOTATED)
    assert (user.document.game.tags["White"], user.panes.entry.line.text()) == ("North", "")
    assert user.panes.entry.isHidden()


def test_a_divider_in_a_one_game_tab_leaves_another_tabs_list_alone(user):
    user.window.resize(1280, 800)
    user.open(ANNOTATED * 2)
    width = user.panes.games.width()
    user.open(name="one.pgn")
    user.panes._across.moveSplitter(500, 2)
    user.workspace.activate(user.workspace.documents[0])
    user.settle()
    assert user.panes.games.width() == width > 100


def test_our_font_has_the_rare_marks(qapp):
    font = QRawFont(data_file("resources/figurines.ttf"), 12)
    rare = {letter for symbol, _ in MARKS.values() for letter in symbol if ord(letter) > 0x2A00}
    assert rare >= {"⩲", "⩱"} and all(font.supportsCharacter(ord(letter)) for letter in rare)


def test_the_preview_follows_the_choices_and_the_paper_is_remembered(user):
    user.open()
    path = user.will_save_as("sheet.pdf")

    def choose(dialog):
        user.qtbot.waitUntil(lambda: bool(dialog.preview.pages))
        wide = dialog.preview.pages[0].width()
        dialog.paper.setCurrentIndex(dialog.paper.findData("letter" if dialog.paper.currentData() == "a4" else "a4"))
        user.qtbot.waitUntil(lambda: bool(dialog.preview.pages) and dialog.preview.pages[0].width() != wide)
        dialog.paper.setCurrentIndex(dialog.paper.findData("a5"))
        dialog.accept()

    user.in_dialog(choose)
    user.window.commands["file.export"].trigger()
    assert (b"/MediaBox [0 0 420" in path.read_bytes(), user.workspace.settings.paper) == (True, "a5")


def test_a_preview_of_several_pages(user):
    user.open(pgn(IMMORTAL) * 8)

    def look(dialog):
        dialog.games.setCurrentIndex(dialog.games.findData("list"))
        user.qtbot.waitUntil(lambda: dialog.preview.number.text()[-1:].isdigit(), timeout=20_000)
        dialog.preview.forward.click()
        assert dialog.preview.number.text() == f"Page 2 of {len(dialog.preview.pages)}"
        dialog.reject()

    user.in_dialog(look)
    user.press("Ctrl+E")


def test_chessbases_diagram_mark_can_be_taken_away(user):
    user.open(pgn("1. e4 {[#] Look.} *"))
    user.press("Right", "D")
    assert movetext(user) == "1. e4 {Look.} *"

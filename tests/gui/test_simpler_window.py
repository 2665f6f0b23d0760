"""The menus, the list of all commands, the manual, and the small things that the window leaves out."""

import sys

import pytest
from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QTextDocument
from PySide6.QtTest import QTest

from viewer.desktop.association import is_registered
from viewer.gui.dialogs.manual import PAGES, ManualDialog
from viewer.gui.games.model import DATE, EVENT, OPENING, WHITE

GAME = '[Event "Spring Open"]\n[Date "2020.03.01"]\n[White "A"]\n[Black "B"]\n[Result "1-0"]\n\n1. e4 c5 1-0\n\n'
CHAPTER = '[Event "Endings: {}"]\n[FEN "7k/8/8/8/8/8/8/R6K b - - 0 1"]\n\n1... Kg7 *\n\n'


def entries_of(menu, commands):
    """Count a menu's entries. Of a submenu's, those that are choices from a list do not count."""
    count = 0
    for action in menu.actions():
        count += not action.isSeparator()
        submenu = next((each for each in commands.menus.values() if each.menuAction() is action), None)
        if submenu and submenu not in commands.choice_menus.values():
            count += entries_of(submenu, commands)
    return count


def test_the_menus_have_at_most_sixty_entries(user):
    commands = user.window.commands
    in_the_bar = [menu for menu in commands.menus.values() if menu.menuAction() in user.window.menuBar().actions()]
    clear_the_list = 1
    assert 40 < sum(entries_of(menu, commands) for menu in in_the_bar) + clear_the_list <= 60


def test_f1_lists_every_command_and_runs_the_one_that_is_typed(user):
    user.open(GAME)
    seen = []

    def choose(dialog):
        seen.append(dialog.tree.topLevelItemCount())
        QTest.keyClicks(dialog.wanted, "no such thing")
        QTest.keyClick(dialog.wanted, Qt.Key.Key_Return)
        dialog.wanted.clear()
        QTest.keyClicks(dialog.wanted, "board flip")
        seen.append(dialog.tree.currentItem().text(2))
        QTest.keyClick(dialog.wanted, Qt.Key.Key_Return)

    user.in_dialog(choose)
    user.press("F1")
    commands = user.window.commands
    assert seen == [len(commands.actions) + len(commands.choice_menus), "F"]
    assert user.document.flipped


def test_help_opens_the_manual_whose_links_lead_to_its_pages(user):
    user.choose("Help", "Manual")
    manual = user.window.findChild(ManualDialog)
    assert manual.text.toPlainText().startswith("Open a game")
    picture = manual.text.document().resource(QTextDocument.ResourceType.ImageResource, QUrl("screenshot.png"))
    assert 0.8 < picture.deviceIndependentSize().width() / manual.text.viewport().width() < 1
    manual.follow(QUrl("books.md#misprints"))
    assert manual.pages.currentItem().text() == "Books"
    assert manual.text.verticalScrollBar().value() > 0
    for row in range(len(PAGES)):
        manual.pages.setCurrentRow(row)
        assert len(manual.text.toPlainText()) > 500


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere it would change the real association")
def test_the_welcome_page_and_the_menu_share_one_tick_box(user):
    box = user.window.welcome.association
    action = user.window.commands["file.associate"]
    box.click()
    assert (is_registered(), action.isChecked(), box.isChecked()) == (True, True, True)
    action.trigger()
    assert (is_registered(), action.isChecked(), box.isChecked()) == (False, False, False)


def test_ordinary_pgn_is_not_said_to_be_read_as_algebraic(user):
    user.open(GAME)
    assert user.window.status.found.isHidden()


def test_the_list_shows_date_event_and_opening_without_scrolling_sideways(user):
    user.window.resize(1400, 900)
    user.open(GAME * 30)
    pane = user.panes.games.pane
    user.qtbot.waitUntil(lambda: pane.model.text(0, OPENING) == "Sicilian Defense")
    assert (pane.model.text(0, DATE), pane.model.text(0, EVENT)) == ("2020.03.01", "Spring Open")
    assert pane.table.delegate.has_second_line
    assert pane.table.horizontalScrollBar().maximum() == 0
    assert pane.filters.player.isVisible()


def test_a_short_list_has_no_filters_until_they_are_asked_for(user):
    user.open(GAME * 3)
    filters = user.panes.reveal_games().filters
    assert not filters.isVisible()
    user.press("Ctrl+F")
    assert filters.player.hasFocus()


def test_a_study_lists_and_filters_its_chapters(user):
    user.open(CHAPTER.format("Lucena") + CHAPTER.format("Philidor"))
    user.press("Ctrl+F")
    pane = user.panes.games.pane
    assert pane.table.isColumnHidden(WHITE)
    assert not pane.filters.player.isVisible()
    user.type("phil")
    user.qtbot.waitUntil(lambda: pane.model.rowCount() == 1)
    assert (pane.model.text(0, EVENT), pane.model.text(0, OPENING)) == ("Philidor", "Black to move")


def test_the_verdict_on_a_guess_stands_directly_below_its_field(user):
    user.open(GAME)
    user.window.commands["study.guess"].trigger()
    user.press("M")
    pane = user.panes.practice.pane
    assert pane.entry.isVisible()
    assert 0 < pane.verdict.y() - pane.entry.geometry().bottom() < 20


def test_the_list_shows_the_title_of_a_lesson_once(user):
    lesson = '[Event "{}"]\n[Heading "Example 2"]\n\n1. e4 *\n\n'
    user.open(GAME + lesson.format("Example 2") + lesson.format("Spring Open"))
    model = user.panes.reveal_games().model
    user.qtbot.waitUntil(lambda: model.rowCount() == 3)
    assert (model.text(1, WHITE), model.text(1, EVENT)) == ("Example 2", "")
    assert (model.text(2, WHITE), model.text(2, EVENT)) == ("Example 2", "Spring Open")


def test_the_moves_of_a_variation_stand_out_from_its_words(user):
    user.open("1. e4 ({Or} 1. d4 {at once.}) e5 *")
    table = user.panes.moves
    row = next(row for row, entry in enumerate(table.moves.rows) if not hasattr(entry, "white"))
    formats = table.delegate.note_layout(row)._layout.formats()
    text, link = table.palette().text().color(), table.palette().link().color()
    assert [each.format.foreground().color() for each in formats] == [text, link, text]

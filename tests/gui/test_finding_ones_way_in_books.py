"""A book's contents, bookmarks and the user's own notes."""

import pytest

from tests.gui.test_reading_books import FILLER, pane
from tests.reading import pages
from viewer.desktop.marked_passages import passages_file

BOOK = (
    f"PREFACE\n\nA few words.\n\nCHAPTER I\n\nOPENINGS\n\n{FILLER}{pages.COLUMNS}\n\n"
    f"CHAPTER II\n\nThe second begins here.\n\n{FILLER}"
)


def contents(user):
    navigator = pane(user).navigator
    navigator.place.setChecked(True)
    return [navigator.tree.topLevelItem(row) for row in range(navigator.tree.topLevelItemCount())]


def go_to(user, item):
    pane(user).navigator.tree.itemClicked.emit(item, 0)


def test_the_contents_are_a_tree_with_the_front_matter_folded_and_the_place_is_named(user):
    user.open(BOOK, "book.txt")
    front, first, second = contents(user)
    assert (front.text(0), front.child(0).text(0), front.isExpanded()) == ("Front matter", "PREFACE", False)
    assert first.text(0) == "CHAPTER I: OPENINGS"
    assert first.child(0).text(0).startswith("GAME 4")
    go_to(user, second)
    assert pane(user).view.isVisible()
    assert pane(user).navigator.place.text().startswith("▾ Chapter II, 5")


def test_a_bookmark_outlasts_a_restart_and_a_change_to_the_book(user):
    path = user.open(BOOK, "book.txt")
    go_to(user, contents(user)[-1])
    user.press("Ctrl+Shift+B", "Ctrl+W")
    user.restart()
    changed = BOOK.replace("A few words.", "Many more words. " * 40)
    user.open(changed, path.name)
    pane(user).view.scroll_to(0)
    go_to(user, contents(user)[0].child(0))
    assert abs(pane(user).view.top - changed.index("CHAPTER II")) < 100
    assert pane(user).navigator.bookmark.isChecked()
    user.press("Ctrl+Shift+B")
    assert contents(user)[0].text(0) == "Front matter"


@pytest.mark.parametrize("stored", ["{broken", '{"version": 2, "bookmarks": []}'])
def test_bookmarks_that_are_not_understood_are_never_written_over(user, stored):
    passages_file().parent.mkdir(parents=True, exist_ok=True)
    passages_file().write_text(stored)
    user.open(BOOK, "book.txt")
    user.press("Ctrl+Shift+B")
    assert "bookmarks.json" in user.notice
    assert passages_file().read_text() == stored


def test_only_the_users_own_words_are_shown_as_notes_also_after_a_crash(user):
    user.open(BOOK, "book.txt")
    user.press("End", "C")
    user.type(" Learn <b>this</b>")
    user.panes.comment.pane.keep()
    user.settle()
    assert list(pane(user).view.notes.values()) == ["Learn <b>this</b>"]
    assert ": Learn <b>this</b>" in pane(user).view.toPlainText()
    user.qtbot.wait(1200)
    user.crash()
    assert list(pane(user).view.notes.values()) == ["Learn <b>this</b>"]


def test_the_words_to_find_do_not_stay_for_the_next_book(user):
    user.open(BOOK, "book.txt")
    user.press("Ctrl+F")
    user.type("second")
    assert pane(user).wanted.text() == "second"
    user.open(BOOK + "More.", "other.txt")
    assert pane(user).wanted.text() == ""

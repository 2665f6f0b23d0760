"""The controls that say where in a book the reader is, and lead to its chapters and bookmarks."""

from __future__ import annotations

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QPushButton, QSizePolicy

from viewer.base.translation import tr
from viewer.desktop.marked_passages import MarkedPassage, PassagesError, mark_passage, marked_passages, unmark_passage
from viewer.gui.book.contents import ContentsTree
from viewer.gui.book.outline import BookOutline
from viewer.gui.book.view import BookView
from viewer.gui.parts.widgets import KeepKeys, build, menu_text
from viewer.gui.state.workspace import Workspace
from viewer.reading.prose.book import Book

_LETTERS_A_LINE = 120  # a heading this near the top of the view counts as reached
_LONGEST_PLACE = 40  # letters


class BookNavigator(QObject):
    """The button that names the place and opens the contents, the contents themselves, and the bookmark button."""

    def __init__(self, workspace: Workspace, view: BookView) -> None:
        super().__init__(view)
        self._workspace = workspace
        self._view = view
        self._outline = BookOutline((), 0)
        self._bookmarks: dict[int, MarkedPassage] = {}
        self.tree = ContentsTree()
        self.place = build(QPushButton, checkable=True, objectName="place", toolTip=tr("Contents and bookmarks"))
        self.place.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.bookmark = build(QPushButton, tr("Bookmark"), checkable=True)
        for button in (self.place, self.bookmark):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            KeepKeys(button, Qt.Key.Key_Space)
        self.place.toggled.connect(self._fill_tree)
        self.bookmark.clicked.connect(self.toggle_bookmark)

    def show_book(self, book: Book) -> None:
        """Take over a book's headings, and fetch its bookmarks."""
        self._outline = BookOutline(book.contents, len(book.text.string))
        self._bookmarks = {}
        try:
            self._bookmarks = marked_passages(self._workspace.document.path, book.text.string)
        except PassagesError as error:
            self._workspace.notify(str(error))
        self._fill_tree()

    def show_place(self) -> None:
        """Name the place at the top of the view, and show whether a bookmark is in view."""
        words = self._outline.place_in_words(self._reached())
        if len(words) > _LONGEST_PLACE:
            words = f"{words[: _LONGEST_PLACE // 2]}…{words[words.rfind(',') :]}"
        self.place.setText("▾ " + menu_text(words))
        self.bookmark.setChecked(self._bookmark_in_view() is not None)

    def toggle_bookmark(self) -> None:
        """Remove the bookmark that is in view, or else set one at the top of the view."""
        book = self._view.book
        if not book:
            return
        in_view = self._bookmark_in_view()
        try:
            if in_view:
                unmark_passage(in_view)
                self._workspace.show_status(tr("Bookmark removed"))
            else:
                mark_passage(self._workspace.document.path, book.text.string, self._view.top)
                self._workspace.show_status(tr("Bookmark set; it is listed with the contents"))
        except PassagesError as error:
            self._workspace.notify(str(error))
        else:
            self.show_book(book)
        self.show_place()

    def _reached(self) -> int:
        """Return the offset up to which headings count as passed."""
        return self._view.top + _LETTERS_A_LINE

    def _bookmark_in_view(self) -> MarkedPassage | None:
        """Return the first bookmark whose place is in view."""
        for offset, passage in sorted(self._bookmarks.items()):
            if abs(offset - self._view.top) < _LETTERS_A_LINE or self._view.shows(offset):
                return passage
        return None

    def _fill_tree(self) -> None:
        """List the bookmarks and headings, if the contents are open."""
        if self.place.isChecked():
            words = {offset: passage.words for offset, passage in self._bookmarks.items()}
            self.tree.show_outline(self._outline, words, self._reached())

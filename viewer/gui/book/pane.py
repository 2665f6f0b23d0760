"""A book beside the board: its contents, Find, and its text, which follows the moves as they follow it."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QLineEdit, QMenu, QPushButton, QScrollBar, QStackedWidget, QWidget

from viewer.base.translation import tr
from viewer.desktop.settings import board_theme
from viewer.formats.page_places import span_of_page
from viewer.gui.actions.book_corrections import BookCorrector
from viewer.gui.actions.commands import Commands
from viewer.gui.book.navigator import BookNavigator
from viewer.gui.book.own_notes import own_notes
from viewer.gui.book.view import BookView
from viewer.gui.parts.layouts import column, row
from viewer.gui.parts.widgets import KeepKeys, build
from viewer.reading.prose.book import Book, Diagram, Mention
from viewer.writing.edition import Edition

if TYPE_CHECKING:
    from viewer.gui.book.printed_page import PrintedPage

_LETTERS_A_PAGE = 1500
_LETTERS_A_LINE = 120


class BookPane(QWidget):
    """The pane that shows a book's text or printed page, with its table of contents and a Find field."""

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self._commands = commands
        self._workspace = commands.workspace
        self._corrector = BookCorrector(commands.window, commands.workspace)
        self.view = BookView(commands.workspace)
        self.navigator = BookNavigator(commands.workspace, self.view)
        self.wanted = build(
            QLineEdit, accessibleName=tr("Find in the book"), placeholderText=tr("Find"), clearButtonEnabled=True
        )
        self.as_printed = build(QPushButton, tr("As printed"), checkable=True, focusPolicy=Qt.FocusPolicy.TabFocus)
        self.bar = build(
            QScrollBar, pageStep=_LETTERS_A_PAGE, singleStep=_LETTERS_A_LINE, accessibleName=tr("Place in the book")
        )
        self.page_button = build(
            QPushButton, tr("Page"), checkable=True, visible=False, focusPolicy=Qt.FocusPolicy.TabFocus
        )
        self.page_button.setToolTip(tr("The printed page at this place (P)"))
        self.page: PrintedPage | None = None
        self._views = QStackedWidget()
        reflowed = QWidget()
        reflowed.setLayout(row(self.view, self.bar, spacing=1))
        self._views.addWidget(reflowed)
        self._reflowed = reflowed
        self._views.addWidget(self.navigator.tree)
        tools = row(self.navigator.place, self.navigator.bookmark, self.wanted, self.as_printed, self.page_button)
        self.setLayout(column(tools, self._views))
        tools.setStretch(0, 3)
        tools.setStretch(2, 2)
        self.setFocusProxy(self.view)
        KeepKeys(self.as_printed, Qt.Key.Key_Space)
        KeepKeys(self.page_button, Qt.Key.Key_Space)
        self.page_button.toggled.connect(self._switch_view)
        self._shown: tuple[object, ...] = ()
        self._clicked: Mention | Diagram | None = None
        self._is_clicking = False
        self._found_at: int | None = None
        self.view.scrolled.connect(self._show_place)
        self.view.scrolled.connect(self._show_page)
        self.view.clicked.connect(self._open_link)
        self.view.customContextMenuRequested.connect(
            lambda point: self._offer_menu(self.view.link_at(point), self.view.viewport().mapToGlobal(point))
        )
        self.bar.valueChanged.connect(self.view.scroll_to)
        self.navigator.place.toggled.connect(self._show_chosen_view)
        self.navigator.tree.chosen.connect(self._go_to_entry)
        self.wanted.returnPressed.connect(self.find_next)
        self.wanted.textEdited.connect(lambda: setattr(self, "_found_at", None))
        self.as_printed.toggled.connect(self._show_book)
        for signal in (self._workspace.games_changed, self._workspace.settings_changed):
            signal.connect(self._show_book)
        self._workspace.game_edited.connect(lambda _: self._show_book())
        self._workspace.node_changed.connect(self._follow)
        self._workspace.passage_wanted.connect(self._point_out)
        self._workspace.about_to_leave.connect(self._forget_book)

    def toggle_bookmark(self) -> None:
        """Set a bookmark at the place in view, or remove the one that is there."""
        self.navigator.toggle_bookmark()

    def _show_chosen_view(self) -> None:
        """Show the contents if they are open, and else the printed page or the text."""
        if self.navigator.place.isChecked():
            self._views.setCurrentWidget(self.navigator.tree)
            self.navigator.tree.setFocus()
        elif self.page and self.page_button.isChecked():
            self._views.setCurrentWidget(self.page)
        else:
            self._views.setCurrentWidget(self._reflowed)

    def _go_to_entry(self, offset: int) -> None:
        """Close the contents, and show the place of the entry that was chosen there."""
        self.navigator.place.setChecked(False)
        self.view.scroll_to(offset, 4)
        self.view.setFocus()

    def _forget_book(self) -> None:
        """Drop all that belongs to the book that is being left, the words to find among it."""
        self.wanted.clear()
        self.navigator.place.setChecked(False)
        self._shown = ()
        self._clicked = None
        self._found_at = None
        self.view.forget_book()
        self.page_button.setChecked(False)
        if self.page:
            self.page.forget_page()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:  # out of Find or the contents
            self.navigator.place.setChecked(False)
            (self.page_button if self.page_button.isChecked() else self.view).setFocus()
        else:
            super().keyPressEvent(event)

    def showEvent(self, _: QEvent) -> None:
        was_here = self.view.book is self._workspace.document.book
        self._show_book()
        if was_here:  # the user has been stepping in the move table
            self._follow()

    def _show_book(self) -> None:
        """Lay the book out anew if it, its style or the moves found near the view have changed."""
        document = self._workspace.document
        settings = self._workspace.settings
        book = document.book
        if not book or not self.isVisible() or self._is_catching_up(book):
            return
        style = None if self.as_printed.isChecked() else self._workspace.style()
        near = book.found_before(document.reading_at + 20 * _LETTERS_A_PAGE) if document.is_loading else None
        notes = own_notes(book, document.contents)
        shown = (
            book,
            len(book.contents),
            style,
            board_theme(settings),
            settings.theme,
            settings.text_size,
            near,
            notes,
        )
        if shown == self._shown:
            if document.is_scan and self.page:  # more of the page's moves may have been found
                self._show_page(None, self.page.number)
            return
        if shown[0] is not next(iter(self._shown), None):
            self.page_button.setVisible(document.printed_file is not None)
            if not document.is_scan:  # a scan stays on its page through drafts and corrections
                self.page_button.setChecked(False)
        if shown[:2] != self._shown[:2]:
            self._list_contents(book)
        self._shown = shown
        self.view.notes = notes
        self.view.show_book(book, Edition(book, style), min(document.reading_at, len(book.text.string)))
        self._show_place(self.view.top)
        self._mark(self._current(book))
        if self.page:
            self._show_page(None, self.page.number)

    def _is_catching_up(self, book: Book) -> bool:
        """Return whether a book that is being read again has not yet reached the passage in view."""
        document = self._workspace.document
        shown = self.view.book
        if book.is_draft:
            return document.is_loading and document.reading_at > len(book.text.string)
        if not shown or shown is book or not document.is_loading or shown.text.string != book.text.string:
            return False
        return not book.mentions or book.mentions[-1].start < document.reading_at + 2 * _LETTERS_A_PAGE

    def _list_contents(self, book: Book) -> None:
        """Fills the table of contents, and sets the scroll bar to the book's length."""
        self.navigator.show_book(book)
        self.bar.blockSignals(True)
        self.bar.setMaximum(len(book.text.string))
        self.bar.blockSignals(False)

    def _show_place(self, offset: int) -> None:
        """Make the contents and the scroll bar follow the text to this offset."""
        document = self._workspace.document
        if document.book and document.book is self.view.book:
            document.reading_at = offset
            self.navigator.show_place()
            if not self.bar.isSliderDown():
                self.bar.blockSignals(True)
                self.bar.setValue(offset)
                self.bar.blockSignals(False)

    def _current(self, book: Book) -> Mention | Diagram | None:
        """Return the printed move or diagram that stands for the position on the board."""
        node = self._workspace.document.node
        return self._clicked if self._clicked and self._clicked.node is node else book.mention_of(node)

    def _follow(self) -> None:
        """Mark the current move in the text, and scroll to it."""
        document = self._workspace.document
        book = document.book
        if not book or book is not self.view.book or not self.isVisible():
            return
        link = self._current(book)
        self._mark(link)
        offset = link.start if link else None
        if not link and not document.node.parent:
            offset = book.first_moves.get(document.game)
        if document.is_users_place and offset is not None and not self._is_clicking:
            self._reveal(offset)

    def _switch_view(self, to_the_page: bool) -> None:
        """Switch between the reflowed text and the printed page."""
        if to_the_page and not self.page:
            from viewer.gui.book.printed_page import PrintedPage  # most books have no pages

            self.page = PrintedPage()
            self.page.turned.connect(self._go_to_page)
            self.page.paper.clicked.connect(self._open_link)
            self.page.paper.menu_wanted.connect(self._offer_menu)
            self._views.addWidget(self.page)
        link = self._current(self.view.book) if self.view.book else None
        offset = link.start if link and self.view.shows(link.start) else self.view.top
        self.navigator.place.setChecked(False)
        had_focus = self._views.isAncestorOf(self.window().focusWidget() or self)
        self._show_chosen_view()
        self.setFocusProxy(self.page if self.page and to_the_page else self.view)
        if had_focus:
            self.setFocus()
        self.as_printed.setEnabled(not to_the_page)
        self._show_page(offset)

    def _show_page(self, offset: int | None, page: int = 0) -> None:
        """Show `page` or else the page of this offset, if printed pages are being shown, and scroll to the offset."""
        book = self.view.book
        file = self._workspace.document.printed_file
        if not (book and file and self.page and self.page_button.isChecked()):
            return
        found = book.text.origin_at(self.view.top if offset is None else offset)
        if found:
            self.page.show_page(file, book, page or found[1].page, offset)
            self._mark(self._current(book))

    def _go_to_page(self, page: int) -> None:
        assert self.view.book
        offset = span_of_page(self.view.book.text, page)[0]
        self.view.scroll_to(offset)
        self._workspace.document.reading_at = offset  # also where the text cannot scroll so far
        self._show_page(offset, page)

    def _reveal(self, offset: int) -> None:
        """Bring an offset into view, in the text and on the printed page."""
        if self.isVisible() and self.view.book is self._workspace.document.book:
            self.view.reveal(offset)
            self._show_page(offset)

    def _point_out(self, offset: int) -> None:
        """Bring an offset into view, and mark the move there rather than another mention of the same move."""
        book = self._workspace.document.book
        self._reveal(offset)
        for mention in book.mentions_in(offset, offset + 1) if book else ():
            if mention.node in (None, self._workspace.document.node):
                self._clicked = mention
                self._mark(mention)

    def _mark(self, link: Mention | Diagram | None) -> None:
        """Highlight this printed move, in the text and on the printed page."""
        self.view.mark(link)
        if self.page:
            self.page.mark(link if isinstance(link, Mention) else None)

    def _open_link(self, link: Mention | Diagram) -> None:
        """Put a clicked move or diagram on the board, or offer to correct it if it could not be read."""
        document = self._workspace.document
        if self.view.book is not document.book:
            return
        if link.game and (link.node or link.game.needs_position):
            self._clicked = link
            self._is_clicking = True  # the text must not move under the pointer
            document.show_printed(link.game, link.node or link.game.root)
            self._is_clicking = False
            if document.is_scan and isinstance(link, Mention):
                self._workspace.mention_clicked.emit(link)
        elif isinstance(link, Mention):
            self._corrector.correct(link)
        elif link.picture and not document.is_loading:
            self._corrector.check_picture(link)

    def _offer_menu(self, link: Mention | Diagram | None, point: QPoint) -> None:
        """Show the context menu for a move or a diagram at this point of the screen."""
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        if isinstance(link, Mention):
            menu.addAction(tr("Correct This Move…"), lambda: self._corrector.correct(link))
            if link.corrected:
                menu.addAction(tr("Take My Correction Back"), lambda: self._corrector.take_back(link))
        elif link and link.picture:
            check = menu.addAction(tr("Check Against the Picture…"), lambda: self._corrector.check_picture(link))
            check.setEnabled(link.board is not None or not self._workspace.document.is_loading)
        menu.addAction(tr("Copy Text"), self.view.copy).setEnabled(self.view.textCursor().hasSelection())
        menu.addActions([self._commands["edit.copy_line"], self._commands["edit.copy_position"]])
        menu.popup(point)

    def find_next(self) -> None:
        """Select the next match of the Find field, in the words as printed or the moves as shown."""
        book = self.view.book
        edition = self.view.edition
        words = self.wanted.text().split()
        if not book or not edition or not words:
            return
        self.navigator.place.setChecked(False)
        string = book.text.string
        search = re.compile(r"\s+".join(map(re.escape, words)), re.IGNORECASE).search
        begin = self.view.top if self._found_at is None else self._found_at + 1
        for start in (begin, 0):
            found = search(string, start)
            earlier = (
                book.mentions_in(start, found.start() if found else len(string))
                if re.search(r"\d|O-O", words[-1])
                else ()
            )
            move = next((mention for mention in earlier if edition.spelt(mention).startswith(" ".join(words))), None)
            if move:
                self._found_at = move.start
            else:
                self._found_at = found.start() if found else None
            if self._found_at is not None:
                self.view.select(self._found_at, " ".join(words))
                self._show_page(self._found_at)
                self._workspace.show_status("" if start == begin else tr("Went on from the beginning"))
                return
        self._workspace.show_status(tr('"{words}" is not in the book', words=" ".join(words)))

"""Above a book: the choice between its text and the move table, and the way to its list of games."""

from weakref import WeakKeyDictionary

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabBar, QToolButton, QWidget

from viewer.base.translation import tr, trn
from viewer.gui.actions.commands import Commands
from viewer.gui.parts.layouts import row
from viewer.gui.parts.widgets import build
from viewer.gui.state.document import Document

_A_FEW_LINES = 600  # letters; so short a text is a game with a remark, and opens on its moves


class BookSwitch(QWidget):
    """The tabs above a book that choose between its text and the move table, with a button for its game list."""

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        self._commands = commands
        self._workspace = commands.workspace
        self._chosen: WeakKeyDictionary[Document, bool] = WeakKeyDictionary()
        self.tabs = build(
            QTabBar,
            drawBase=False,
            expanding=False,
            accessibleName=tr("Book or moves"),
            focusPolicy=Qt.FocusPolicy.NoFocus,
        )
        for name in (tr("Book"), tr("Moves")):
            self.tabs.addTab(name)
        self.games = build(QToolButton, autoRaise=True, focusPolicy=Qt.FocusPolicy.NoFocus)
        self.setLayout(row(self.tabs, None, self.games))
        self.hide()
        self.tabs.tabBarClicked.connect(lambda index: self._choose(index == 0) if index >= 0 else None)
        self.games.clicked.connect(lambda: commands["view.game_list"].trigger())
        self._workspace.games_changed.connect(self._show_document)

    @property
    def shows_book(self) -> bool:
        """Whether the book's text is to be shown, by the user's choice or else because it is long enough."""
        document = self._workspace.document
        book = document.book
        is_only_text = document.is_read_to_end and not document.game_count
        if book is None:
            return False
        is_long = book.is_draft or len(book.text.string) > _A_FEW_LINES  # a draft's length is not known yet
        by_default = document.is_score_sheet or is_only_text or bool(book.text.pictures) or is_long
        return self._chosen.get(document, by_default)

    def toggle(self) -> None:
        """Switches between the book and the moves."""
        self._choose(not self.shows_book)

    def _choose(self, book: bool) -> None:
        """Shows the book or the moves, and remembers the choice for this document."""
        self._chosen[self._workspace.document] = book
        self._show_document()

    def _show_document(self) -> None:
        """Updates the tabs and the game count for the current document."""
        document = self._workspace.document
        count = document.game_count
        self.setVisible(document.book is not None)
        self.tabs.setTabText(0, tr("Sheet") if document.is_score_sheet else tr("Book"))
        self.tabs.setCurrentIndex(0 if self.shows_book else 1)
        self.games.setText(trn("List of {count:,} game", "List of {count:,} games", count))
        self.games.setVisible(count > 1)
        self._commands.run("view.arrange")

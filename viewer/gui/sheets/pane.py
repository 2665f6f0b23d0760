"""A score sheet beside the board: its photographs or its tags, and the buttons that join it and file its game."""

from __future__ import annotations

from pathlib import Path

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QCheckBox, QFileDialog, QMenu, QPushButton, QStackedWidget, QToolButton, QWidget

from viewer.base.translation import tr
from viewer.formats.picture_sets import MEDIA_TYPES
from viewer.gui.actions.collecting import GameListActions
from viewer.gui.actions.commands import Commands
from viewer.gui.actions.saving import name_filter
from viewer.gui.checking.doubts import Doubt
from viewer.gui.parts.layouts import column, row
from viewer.gui.parts.widgets import KeepKeys, build, menu_text, tooltip
from viewer.gui.sheets.cells import ShownCell, cells_of, first_page_of
from viewer.gui.sheets.joining import join, read_as_one_game
from viewer.gui.sheets.photograph import Photograph
from viewer.gui.sheets.tag_form import TagForm
from viewer.gui.state.workspace import Notice
from viewer.library.raw_games import RawGame
from viewer.reading.prose.book import Mention

_SIDE_BY_SIDE = 2  # sheets
_WIDEST_FILE_NAME = 120  # pixels


class SheetPane(QWidget):
    """The pane that shows the sheets of the current game, two at a time."""

    def __init__(self, commands: Commands, list_actions: GameListActions) -> None:
        super().__init__()
        self._commands = commands
        self._list_actions = list_actions
        self._workspace = workspace = commands.workspace
        self._pages: list[int] = []  # that are shown
        self._added: tuple[Path, bytes] | None = None  # last, and where
        self.photographs = [Photograph() for _ in range(_SIDE_BY_SIDE)]
        self.form = TagForm(workspace)
        self.join = build(QPushButton, tr("Join…"), toolTip=tr("Add a second page, or the opponent's sheet"))
        self.same_game = build(QCheckBox, tr("One game"), toolTip=tr("These sheets are of the same game"))
        self.names = build(QPushButton, tr("Names"), checkable=True, toolTip=tr("The head of the sheet, and the tags"))
        self.add = build(QToolButton, popupMode=QToolButton.ToolButtonPopupMode.MenuButtonPopup)
        menu = QMenu(self.add)
        self.add_elsewhere = menu.addAction(tr("Add to Another File…"), lambda: self._add_game(None))
        self.add.setMenu(menu)
        sheets = QWidget()
        sheets.setLayout(row(*self.photographs, spacing=2))
        self._views = QStackedWidget()
        self._views.addWidget(sheets)
        self._views.addWidget(self.form)
        self.setLayout(column(row(self.join, self.same_game, None, self.names, self.add), self._views))
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        for button in (self.join, self.same_game, self.names, self.add):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            KeepKeys(button, Qt.Key.Key_Space)
        for photograph in self.photographs:
            photograph.clicked.connect(self._ask_about)
            photograph.picture.loaded.connect(self._show_head)
        self.join.clicked.connect(self._choose_sheets)
        self.same_game.clicked.connect(self._read_as_one_game)
        self.names.toggled.connect(self._show_names)
        self.add.clicked.connect(lambda: self._add_game(self._last_file()))
        workspace.game_changed.connect(self._show_game)
        workspace.games_changed.connect(self._show_game)
        workspace.cell_shown.connect(self._mark)
        workspace.sheet_checked.connect(lambda: self.names.setChecked(True))
        workspace.about_to_leave.connect(self._forget)

    def showEvent(self, _: QEvent) -> None:
        self._show_game()

    def _forget(self) -> None:
        """Drop the pictures of the tab that is being left."""
        self.names.setChecked(False)
        self._pages = []
        for photograph in self.photographs:
            photograph.picture.forget()
            photograph.current = []

    def _last_file(self) -> Path | None:
        return next(map(Path, self._workspace.settings.sheet_files), None)

    def _show_game(self, wanted_page: int = 0) -> None:
        """Show the current game's sheets, among them `wanted_page`, with its tags."""
        document = self._workspace.document
        book = document.book
        file = document.printed_file
        if not book or not file or not document.is_score_sheet:
            return
        cells = cells_of(book.text)
        pages = list(dict.fromkeys(cell.page for cell in cells))
        same_game = document.source.options.same_game
        self.same_game.setVisible(len(pages) > 1)
        self.same_game.setChecked(same_game)
        if not same_game and document.has_game:
            pages = [first_page_of(book, document.game)]
        elif not same_game:
            pages = self._pages or pages[:1]
        wanted_page = wanted_page or next(iter(self._pages), 0)
        first = pages.index(wanted_page) // _SIDE_BY_SIDE * _SIDE_BY_SIDE if wanted_page in pages else 0
        self._pages = pages[first : first + _SIDE_BY_SIDE]
        for index, photograph in enumerate(self.photographs):
            own = [cell for cell in cells if cell.page in self._pages[index : index + 1]]
            photograph.setVisible(bool(own))
            if own:
                photograph.show_sheet(file, book, own)
        path = self._last_file()
        name = self.fontMetrics().elidedText(path.name if path else "", Qt.TextElideMode.ElideMiddle, _WIDEST_FILE_NAME)
        self.add.setText(tr("Add to {name}", name=menu_text(name)) if path else tr("Add to a File…"))
        self.add.setToolTip(tooltip(str(path or "")))
        for button in (self.add, self.join, self.same_game):
            button.setEnabled(document.has_game and not book.is_draft)
        self._show_head()
        self.form.show_tags()

    def _show_head(self) -> None:
        first = self.photographs[0]
        if first.cells and self.names.isChecked():
            first_row = min((cell.box[1] for cell in first.cells if cell.ply >= 0), default=0)
            self.form.show_head(first.picture.image, first_row)

    def _show_names(self, is_wanted: bool) -> None:
        self._views.setCurrentIndex(1 if is_wanted else 0)
        self._workspace.sheet_names_shown.emit(is_wanted)
        if is_wanted:
            self._show_head()
            self.form.look_for_names()
            self.form.fields["White"].setFocus()
        elif self.isVisible():
            self.setFocus()

    def _mark(self, doubt: Doubt | None) -> None:
        """Outline the cell that is shown enlarged, on each sheet that has it."""
        book = self._workspace.document.book
        starts = set()
        found = book.text.origin_at(doubt.start) if book and doubt else None
        if book and doubt and found:
            starts = {found[0]} | {each.start for each in book.mentions if doubt.node and each.node is doubt.node}
            if found[1].page not in self._pages:
                self._show_game(found[1].page)
            if self._workspace.take_move:
                self.names.setChecked(False)
        for photograph in self.photographs:
            photograph.mark(starts)

    def _ask_about(self, cell: ShownCell) -> None:
        self._workspace.mention_clicked.emit(Mention(cell.start, cell.end, self._workspace.document.game))

    def _read_as_one_game(self, same_game: bool) -> None:
        document = self._workspace.document
        if document.is_modified:
            self.same_game.setChecked(not same_game)
            self._workspace.notify(tr("Save or undo your changes to {title} first.", title=document.title))
        else:
            read_as_one_game(self._workspace, document, same_game)

    def _choose_sheets(self) -> None:
        folder = (self._workspace.document.users_file or Path.home() / "sheet").parent
        kinds = name_filter(tr("Pictures"), " ".join(f"*{end}" for ends in MEDIA_TYPES.values() for end in ends))
        names = QFileDialog.getOpenFileNames(self, tr("Join a second page or sheet"), str(folder), kinds)[0]
        if names:
            join(self._workspace, [Path(name) for name in names])

    def _add_game(self, path: Path | None) -> None:
        """Add the game to a file, which is asked for if none is given or it is gone, and offer to review it."""
        workspace = self._workspace
        document = workspace.document
        workspace.about_to_act.emit()
        path = path if path and path.exists() else self._list_actions.choose_file(document)
        if not path:
            return
        game = RawGame.of(document.game)
        if self._added == (path, game.data) and path.exists():
            workspace.notify(tr("This game has just been added to {name}.", name=path.name))
            return
        target = self._list_actions.add_game(game, path)
        if not target:
            return
        self._added = (path, game.data)
        workspace.preferences.remember_sheet_file(path)
        self._show_game()
        id = target.contents.order[len(target.contents.order) - 1]

        def review() -> None:
            """Review the game in the file that it was added to."""
            if target in workspace.documents and id in target.contents.order:
                workspace.activate(target)
                target.show_game_at_once(id)
                workspace.notify("")
                self._commands.run("study.review_game")

        if target.is_modified:
            text = tr(
                "The game is added to the tab of {name}, whose other changes are still to be saved.", name=path.name
            )
        else:
            text = tr("The game is added to {name}, and saved.", name=path.name)
        workspace.noticed.emit(Notice(text, tr("Review"), review, is_answer=True))

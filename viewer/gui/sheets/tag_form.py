"""The head of a score sheet above the fields for its tags, which are completed from earlier games."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from weakref import WeakSet

from PySide6.QtCore import QRectF, QStringListModel, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QCompleter, QGridLayout, QLineEdit, QWidget

from viewer.base.translation import tr, tr_noop
from viewer.base.work import Work
from viewer.desktop.sheet_tags import keep_tags, typed_tags
from viewer.game.problems import ReadError
from viewer.game.record import Game, known_part
from viewer.gui.dialogs.tags import MAIN_TAGS, RESULTS, as_date
from viewer.gui.parts.choices import choice, choose, translated
from viewer.gui.parts.layouts import column
from viewer.gui.parts.widgets import build, label
from viewer.gui.sheets.cells import first_page_of
from viewer.gui.state.tasks import Task
from viewer.gui.state.workspace import Workspace
from viewer.library.contents import Contents
from viewer.library.index.stored_games import open_games
from viewer.reading.options import Options

_COMPLETED_FROM = {"White": ("White", "Black"), "Black": ("White", "Black"), "Event": ("Event",), "Site": ("Site",)}
_LATEST_GAMES = 1000  # of each file
_LOWEST_HEAD = 0.1  # of the picture


class _Head(QWidget):
    """A view of the part of a sheet that lies above its first row."""

    def __init__(self) -> None:
        super().__init__()
        self.image = QImage()
        self.setAccessibleName(tr("The head of the sheet"))

    def paintEvent(self, _: QPaintEvent) -> None:
        size = self.image.size().scaled(self.size(), Qt.AspectRatioMode.KeepAspectRatio)
        area = QRectF((self.width() - size.width()) / 2, self.height() - size.height(), size.width(), size.height())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.drawImage(area, self.image)


class TagForm(QWidget):
    """The fields for a sheet's tags. What is typed is stored at once, and is no edit that must be saved."""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._tagged: WeakSet[Game] = WeakSet()
        self._search: Task[float, list[dict[str, str]]] | None = None
        self.head = _Head()
        self.fields = {name: build(QLineEdit, accessibleName=tr(name)) for name in MAIN_TAGS}
        self.fields["Date"].setPlaceholderText(tr("1921.03.15, or just the year"))
        self.result_choice = choice(tr("Result"), translated(RESULTS))
        grid = QGridLayout()
        for index, (name, field) in enumerate([*self.fields.items(), (tr_noop("Result"), self.result_choice)]):
            grid.addWidget(label(tr(name)), index // 2, index % 2 * 2)
            grid.addWidget(field, index // 2, index % 2 * 2 + 1)
        layout = column(self.head, grid)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.known = {name: QStringListModel(self) for name in _COMPLETED_FROM}
        for name, field in self.fields.items():
            field.textEdited.connect(partial(self._keep, name))
            if name in self.known:
                completer = QCompleter(self.known[name], field)
                completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
                completer.setFilterMode(Qt.MatchFlag.MatchContains)
                completer.activated.connect(partial(self._keep, name))
                completer.highlighted.connect(partial(self._keep, name))
                field.setCompleter(completer)
        self.result_choice.activated.connect(lambda: self._keep("Result", self.result_choice.currentData()))

    def show_head(self, image: QImage, first_row: float) -> None:
        """Show the picture down to this share of its height."""
        self.head.image = image.copy(0, 0, image.width(), round(max(_LOWEST_HEAD, first_row) * image.height()))
        self.head.update()

    def show_tags(self) -> None:
        """Give games that were decoded anew their typed tags, and fill the fields from the current one."""
        document = self._workspace.document
        book = document.book
        assert book
        is_changed = False
        for game in dict.fromkeys([*book.first_moves, document.game] if document.has_game else []):
            if game not in self._tagged and not (document.is_loading and game is not document.game):
                self._tagged.add(game)
                typed = typed_tags(book.text.identity, first_page_of(book, game))
                game.tags = game.tags | typed
                is_changed = is_changed or bool(typed)
        for name, field in self.fields.items():
            value = document.game.tags.get(name, "")
            if _as_tag(name, field.text()) != value:
                field.setText(known_part(value))
        choose(self.result_choice, document.game.tags.get("Result", "*"))
        if is_changed:
            document.game_changed.emit()

    def _keep(self, name: str, text: str) -> None:
        """Put what is typed among the game's tags, and store it."""
        document = self._workspace.document
        book = document.book
        if not book or not document.has_game:
            return
        tag = {name: _as_tag(name, text)}
        document.game.tags = document.game.tags | tag
        page = first_page_of(book, document.game)
        try:
            keep_tags(book.text.identity, page, typed_tags(book.text.identity, page) | tag)
        except OSError as error:
            self._workspace.notify(tr("The tags cannot be kept: {cause}.", cause=error.strerror))
        document.game_changed.emit()

    def look_for_names(self) -> None:
        """Gather the names of earlier games in the background."""
        workspace = self._workspace
        files = [Path(name) for name in workspace.settings.sheet_files]
        tabs = [document.contents for document in workspace.documents if document is not workspace.document]
        if self._search:
            self._search.cancel()
        self._search = Task(_earlier_tags(tabs, files), self._offer)
        self._search.start()

    def _offer(self, games: list[dict[str, str]]) -> None:
        for name, sources in _COMPLETED_FROM.items():
            values = {known_part(tags.get(source, "")) for tags in games for source in sources}
            self.known[name].setStringList(sorted(values - {""}, key=str.casefold))


def _as_tag(name: str, text: str) -> str:
    return as_date(text.strip()) if name == "Date" else text.strip() or "?"


def _earlier_tags(tabs: Sequence[Contents], files: Sequence[Path]) -> Work[list[dict[str, str]]]:
    """Return the work of reading the tags of the latest games of open tabs and of files. One that is gone is left."""
    games = []
    for contents in tabs:
        with suppress(ReadError):
            for id in contents.order.part(max(0, len(contents.order) - _LATEST_GAMES)):
                games.append(contents.tags(id))
                yield 0
    for path in filter(Path.is_file, files):
        with suppress(ReadError):
            stored = open_games(path, Options())
            yield from stored.fill()
            games += map(stored.tags, range(len(stored))[-_LATEST_GAMES:])
    return games

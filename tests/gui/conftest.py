import gc
from dataclasses import replace

import pytest
from PySide6 import QtPrintSupport
from PySide6.QtCore import QEvent, QPoint, Qt, QTimer
from PySide6.QtGui import QKeySequence, QPageRanges
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog, QMessageBox

from tests.games import ANNOTATED
from viewer.gui.moves.model import NUMBER
from viewer.gui.shell.window import MainWindow
from viewer.gui.state.tasks import Task


class User:
    """Drives a real main window by key and mouse."""

    def __init__(self, qtbot, folder, monkeypatch):
        self.qtbot, self.folder, self._monkeypatch = qtbot, folder, monkeypatch
        self.windows = []
        self.start()

    def start(self):
        self.window = MainWindow(QApplication.instance())
        self.windows.append(self.window)
        self.workspace = self.window.workspace
        self.window.begin()
        self.panes = self.window.panes
        self.activate()

    def activate(self):
        self.window.activateWindow()
        # On Windows isActiveWindow() is true before Qt knows it, and until then no shortcut works.
        self.qtbot.waitUntil(lambda: QApplication.activeWindow() is self.window)

    def restart(self):
        assert self.window.close()
        self.start()

    @property
    def document(self):
        return self.workspace.document

    def crash(self):
        for _, lock in self.window.crash_recovery._journals.values():
            lock.unlock()
        for timer in self.workspace.findChildren(QTimer):
            timer.stop()
        self.window.hide()
        self.start()
        self.settle()

    @property
    def number(self):
        return self.document.collection.order.place_of(self.document.id)

    @property
    def events(self):
        return [self.document.collection.contents.tags(id).get("Event") for id in self.document.listing.ids]

    def click_game(self, row, modifier=Qt.KeyboardModifier.NoModifier):
        table = self.panes.games.pane.table
        table.setFocus()
        QTest.mouseClick(
            table.viewport(),
            Qt.MouseButton.LeftButton,
            modifier,
            table.visualRect(table.model().index(row, 1)).center(),
        )
        self.settle()

    @property
    def move(self):
        return self.workspace.speller("san").move(self.document.node) if self.document.node.parent else ""

    @property
    def notice(self):
        return "" if self.window.notice.isHidden() else self.window.notice.text.text()

    @property
    def copied(self):
        return QApplication.clipboard().text()

    def settle(self):
        self.qtbot.waitUntil(lambda: not (self.document.loader.busy or self.document.listing.busy), timeout=20_000)
        QApplication.processEvents()

    def open(self, text=ANNOTATED, name="games.pgn"):
        path = self.folder / name
        if text is not None:
            path.write_bytes(text if isinstance(text, bytes) else text.encode())
        self._monkeypatch.setattr(QFileDialog, "getOpenFileNames", lambda *_: ([str(path)], ""))
        self.press("Ctrl+O")
        return path

    def paste(self, text):
        QApplication.clipboard().setText(text)
        self.press("Ctrl+V")

    def will_save_as(self, name):
        self._monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(self.folder / name), ""))
        return self.folder / name

    def will_print_to(self, name, pages=""):
        path = self.folder / name

        class ToFile:
            def __init__(self, printer, _):
                printer.setOutputFileName(str(path))
                printer.setPageRanges(QPageRanges.fromString(pages))

            def exec(self):
                return True

        self._monkeypatch.setattr(QtPrintSupport, "QPrintDialog", ToFile)
        return path

    def press(self, *keys):
        for key in keys:
            if not QApplication.activeWindow():  # another program's window has taken the keyboard
                self.activate()
            QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(key))
            self.settle()
            self.activate()

    def type(self, text):
        QTest.keyClicks(QApplication.focusWidget(), text)

    def in_dialog(self, act):
        """Have `act` deal with the next modal dialog."""

        def look():
            if not (dialog := QApplication.activeModalWidget()):
                QTimer.singleShot(10, window, look)
                return
            try:
                act(dialog)
            except BaseException:
                dialog.reject()
                raise

        window = self.window  # which ends the wait with the test
        QTimer.singleShot(10, window, look)

    def will_answer(self, button):
        self.in_dialog(lambda box: box.button(getattr(QMessageBox.StandardButton, button)).click())

    def choose(self, menu, text):
        menu = next(each for each in self.window.commands.menus.values() if each.accessibleName() == menu)
        menu.aboutToShow.emit()
        next(
            action for action in menu.actions() if action.iconText().partition("\t")[0].removesuffix("…") == text
        ).trigger()
        self.settle()

    def prefer(self, **choices):
        """Change settings as Preferences does."""
        self.workspace.preferences.change(replace(self.workspace.settings, **choices))
        self.settle()

    def click_move(self, text, modifier=Qt.KeyboardModifier.NoModifier):
        """Click the first cell or span of the move table that starts with `text`."""
        table = self.panes.moves
        for row, entry in enumerate(table.moves.rows):
            if hasattr(entry, "white"):
                areas = [
                    (table.moves.text(row, column), table.visualRect(table.moves.index(row, column)).center())
                    for column in range(NUMBER + 1, 5, 2)
                ]
            else:
                note_layout = table.delegate.note_layout(row)
                areas = [
                    (span.text, (note_layout.area_of(span).center() + table.delegate.text_corner(row)).toPoint())
                    for span in note_layout.spans
                ]
            for shown, point in areas:
                if shown.replace("\xa0", " ").startswith(text):
                    QTest.mouseClick(table.viewport(), Qt.MouseButton.LeftButton, modifier, point)
                    return
        pytest.fail(f"{text} is not in the move table")

    def point(self, square) -> QPoint:
        return self.panes.board.board.area(square).center().toPoint()

    def click_squares(self, *squares):
        for square in squares:
            QTest.mouseClick(self.panes.board.board, Qt.MouseButton.LeftButton, pos=self.point(square))

    def table(self):
        model = self.panes.moves.moves
        rows = ([model.index(row, column).data() for column in (0, 1, 3)] for row in range(model.rowCount()))
        return [" ".join(filter(None, row)).replace("\xa0", " ") for row in rows]


@pytest.fixture(scope="module", autouse=True)
def no_automatic_collection():
    """Python collects in any thread and within any call, where freeing an earlier test's widgets crashes Qt."""
    gc.disable()
    yield
    gc.collect()
    gc.enable()


@pytest.fixture(autouse=True)
def collection_between_tests(no_automatic_collection):
    gc.collect(1)  # the young objects are those of the last tests


@pytest.fixture
def user(qtbot, tmp_path, monkeypatch):
    user = User(qtbot, tmp_path, monkeypatch)
    yield user
    Task.cancel_all()
    for window in user.windows:
        window.hide()
        window.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    QApplication.clipboard().clear()

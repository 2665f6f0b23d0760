"""The main window: it builds the menus, the bars and the panes, opens the first files, and closes."""

from __future__ import annotations

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QByteArray, QEvent, QSize
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QWidget

from viewer.base.folders import protect_folders
from viewer.desktop.pasted_pictures import delete_pictures_in_the_cache
from viewer.desktop.settings import SettingsFile
from viewer.gui.actions.collecting import GameListActions
from viewer.gui.actions.commands import Commands
from viewer.gui.actions.copying import add_edit_menu
from viewer.gui.actions.files import add_file_menu, open_dropped
from viewer.gui.actions.games_menu import add_games_menu
from viewer.gui.actions.navigation import add_go_menu
from viewer.gui.actions.ocr_offer import OcrOffer
from viewer.gui.actions.saving import Saver
from viewer.gui.actions.studying import add_study_menu
from viewer.gui.actions.viewing import add_help_menu, add_view_menu
from viewer.gui.commentary.speaker import Speaker
from viewer.gui.dialogs.password import ask_for_password
from viewer.gui.engine.live_analysis import LiveAnalysis
from viewer.gui.own_games.actions import add_own_games_commands
from viewer.gui.own_games.review_bar import ReviewBar
from viewer.gui.parts.layouts import column
from viewer.gui.parts.theme import Theme
from viewer.gui.practice.due import StatusDueButton
from viewer.gui.shell.crash_recovery import CrashRecovery
from viewer.gui.shell.notice_bar import NoticeBar
from viewer.gui.shell.pane_description import PaneContext
from viewer.gui.shell.panes import Panes
from viewer.gui.shell.status_bar import StatusBar
from viewer.gui.shell.tab_bar import TabBar
from viewer.gui.shell.toolbar import Toolbar
from viewer.gui.state.correction_report import CorrectionReport
from viewer.gui.state.puzzle_offer import PuzzleOffer
from viewer.gui.state.review_queue import ReviewQueue
from viewer.gui.state.saved_session import SavedSession
from viewer.gui.state.tasks import gui_at_work
from viewer.gui.state.watcher import FileWatcher
from viewer.gui.state.workspace import Workspace

_FIRST_SIZE = QSize(1280, 800)


class MainWindow(QMainWindow):
    """The application's one window. It shows the panes of the active document, or else the welcome page."""

    def __init__(self, application: QApplication) -> None:
        super().__init__()
        workspace = Workspace(SettingsFile(), self)
        self.workspace = workspace
        self._theme = Theme.of(application)
        self._theme.apply(workspace.settings)
        geometry = QByteArray.fromBase64(workspace.settings.geometry.encode("ascii", "ignore"))
        if not self.restoreGeometry(geometry):
            self.resize(_FIRST_SIZE.boundedTo(self.screen().availableSize()))

        self.crash_recovery = CrashRecovery(self, workspace)
        self.saved_session = SavedSession(workspace)
        self.analysis = LiveAnalysis(workspace)
        self.reviews = ReviewQueue(workspace, self.analysis)
        self.speaker = Speaker(workspace)
        self.saver = Saver(self, workspace)
        self.watcher = FileWatcher(workspace)
        workspace.password_wanted.connect(lambda document, reason: ask_for_password(self, workspace, document, reason))
        PuzzleOffer(workspace)
        CorrectionReport(workspace)
        workspace.settings_changed.connect(lambda: self._theme.apply(workspace.settings))

        commands = Commands(self, workspace)
        self.commands = commands
        commands.define("study.review_selected", self.reviews.add_selected)
        self.wants_restart = False
        commands.define("file.restart", self._close_to_restart)
        add_own_games_commands(commands)
        OcrOffer(commands)
        list_actions = GameListActions(commands, self.saver)
        add_file_menu(commands, self.saver)
        add_edit_menu(commands, list_actions.paste)
        add_go_menu(commands, self.speaker)
        self.panes = Panes(PaneContext(workspace, commands, self.analysis, list_actions))
        add_games_menu(commands, list_actions, self.panes)
        add_study_menu(commands, self.analysis, self.panes)
        add_view_menu(commands, self.panes)
        add_help_menu(commands)

        self.tools = Toolbar(commands)
        self.tabs = TabBar(workspace, self.saver, list_actions)
        self.notice = NoticeBar(commands)
        self.status = StatusBar(commands)
        self.review_bar = ReviewBar(self.reviews)
        self.status.addPermanentWidget(self.review_bar)
        self.due = StatusDueButton(commands)
        self.status.addPermanentWidget(self.due)
        self.welcome: QWidget | None = None
        self._pages = QStackedWidget()
        self._pages.addWidget(self.panes)
        self._arrange()
        self._theme.style_widgets()
        self.setAcceptDrops(True)
        workspace.state_changed.connect(self._show_title)
        workspace.documents_changed.connect(self._show_page)

    def _arrange(self) -> None:
        """Lays out the toolbar, tabs, notice bar, pages and status bar."""
        layout = column(self.tabs, self.notice, self._pages, spacing=0)
        layout.setStretchFactor(self._pages, 1)
        centre = QWidget()
        centre.setLayout(layout)
        self.addToolBar(self.tools)
        self.setCentralWidget(centre)
        self.setStatusBar(self.status)

    def begin(self, paths: Sequence[Path] = ()) -> None:
        """Bring back unsaved work and the tabs of the last run, open these files, and show the window."""
        workspace = self.workspace
        protect_folders()
        self.crash_recovery.restore()
        recovered = workspace.documents[-1] if workspace.documents else None
        last_active = self.saved_session.restore()
        if not workspace.open_paths(paths):
            workspace.activate(recovered or last_active or workspace.document)
        if workspace.preferences.file.notice and not workspace.notice.text:
            workspace.notify(str(workspace.preferences.file.notice))
        self.show()
        delete_pictures_in_the_cache(still_open=[document.path for document in workspace.documents])

    def _close_to_restart(self) -> None:
        """Close the window so that it starts again, unless the user cancels when asked about unsaved changes."""
        self.wants_restart = self.close()

    def _show_title(self) -> None:
        """Puts the document's title and the mark for unsaved changes in the title bar."""
        document = self.workspace.document
        title = document.title.replace("[*]", "[*][*]")  # Qt puts its mark for unsaved changes at a single one
        self.setWindowTitle(f"{title}[*] – Scoresheet" if title else "Scoresheet[*]")
        self.setWindowModified(document.is_modified)

    def _show_page(self) -> None:
        """Show the panes while a document is open, and else the welcome page."""
        if self.welcome:
            self._pages.removeWidget(self.welcome)
            self.welcome.deleteLater()
            self.welcome = None
        if self.workspace.documents:
            self.panes.focus_moves()
        else:
            from viewer.gui.shell.welcome import WelcomePage  # spares a start with a file Qt's SVG widgets

            self.welcome = WelcomePage(self.commands)
            self._pages.addWidget(self.welcome)
            self._pages.setCurrentWidget(self.welcome)
            self.welcome.setFocus()

    def event(self, event: QEvent) -> bool:
        """Hold the background tasks back while the window is painted."""
        if event.type() != QEvent.Type.UpdateRequest:
            return super().event(event)
        with gui_at_work():
            return super().event(event)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText() or event.mimeData().hasImage():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        open_dropped(self.workspace, event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        """Ask about unsaved changes, and then keep the tabs and the settings for the next run."""
        workspace = self.workspace
        workspace.about_to_act.emit()
        if not all(map(self.saver.may_drop_edits, list(workspace.documents))):
            event.ignore()
            return
        self.panes.practice.end()
        self.panes.practice.close_own_tab()
        self.analysis.stop()
        self.reviews.close()
        self.speaker.stop()
        self.watcher.stop()
        for document in workspace.documents:
            workspace.remember_place(document)
        workspace.preferences.remember_geometry(bytes(self.saveGeometry().toBase64().data()).decode())
        self.saved_session.keep()
        for document in workspace.documents:
            document.close()
        self.crash_recovery.forget_all()

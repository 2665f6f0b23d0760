"""Fills the frame with menus and panes, each loaded only then, and closes it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtWidgets import QWidget

from viewer.gui.parts import plan
from viewer.gui.parts.theme import text_measures
from viewer.gui.shell.frame import Frame

if TYPE_CHECKING:
    from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent


class MainWindow(Frame):
    def _fill(self) -> None:
        from PySide6.QtWidgets import QStackedWidget

        from viewer.gui.actions.collecting import GameListActions, add_games_menu
        from viewer.gui.actions.commands import Commands
        from viewer.gui.actions.copying import add_edit_menu
        from viewer.gui.actions.files import add_file_menu
        from viewer.gui.actions.navigation import add_go_menu
        from viewer.gui.actions.saving import Saver
        from viewer.gui.actions.studying import EditingActions, add_study_menu
        from viewer.gui.actions.viewing import add_help_menu, add_view_menu
        from viewer.gui.commentary.speaker import Speaker
        from viewer.gui.engine.live_analysis import LiveAnalysis
        from viewer.gui.parts.layouts import column
        from viewer.gui.shell.notice_bar import NoticeBar
        from viewer.gui.shell.panes import Panes
        from viewer.gui.shell.status_bar import StatusBar
        from viewer.gui.shell.tab_bar import TabBar
        from viewer.gui.shell.toolbar import Toolbar
        from viewer.gui.state.watcher import FileWatcher

        workspace = self.workspace
        self._theme.follow_the_system()
        workspace.settings_changed.connect(self._restyle)
        self.analyst, self.speaker = LiveAnalysis(workspace), Speaker(workspace)
        self.saver, self.watcher = Saver(self, workspace), FileWatcher(workspace)

        self.commands = commands = Commands(self, workspace)
        collector = GameListActions(commands, self.saver)
        add_file_menu(commands, self.saver)
        add_edit_menu(commands, collector.paste, self._open_preferences)
        add_go_menu(commands, self.speaker)
        add_study_menu(commands, EditingActions(commands, self.analyst), self.analyst)
        add_help_menu(commands)
        self.panes = Panes(commands, self.analyst, collector)
        add_games_menu(commands, collector, self.panes.select_all_games)
        add_view_menu(commands, self.panes)

        self.tools = Toolbar(commands)
        self.tabs = TabBar(workspace, self.saver, collector)
        self.notice = NoticeBar(workspace)
        self.status = StatusBar(commands)
        self._pages, centre = QStackedWidget(), QWidget()
        self._pages.addWidget(self.panes)
        self.welcome: QWidget | None = None
        centre.setLayout(layout := column(self.tabs, self.notice, self._pages, spacing=0))
        layout.setStretch(2, 1)
        self.addToolBar(self.tools)
        self.setCentralWidget(centre)
        self.setStatusBar(self.status)
        self._theme.style_widgets()
        self._restyle()
        for part in (self.tools, centre, self.status):  # at once, where Qt would first paint the window without them
            part.show()
        self.setAcceptDrops(True)
        workspace.documents_changed.connect(self._show_page)

    def _restyle(self) -> None:
        self._theme.apply(self.workspace.settings)
        bars = plan.bars(text_measures().line)
        for bar, height in ((self.tools, bars.tools), (self.tabs, bars.tabs), (self.status, bars.status)):
            bar.setFixedHeight(height)
        if not self.menuBar().isNativeMenuBar():
            self.menuBar().setFixedHeight(bars.menus)

    def _open_preferences(self) -> None:
        from viewer.gui.dialogs.preferences import PreferencesDialog

        PreferencesDialog(self, self.workspace).exec()

    def _show_page(self) -> None:
        if self.welcome:
            self._pages.removeWidget(self.welcome)
            self.welcome.deleteLater()
            self.welcome = None
        if self.workspace.documents:
            self.panes.focus_score()
        else:
            from viewer.gui.shell.welcome import WelcomePage

            self.welcome = WelcomePage(self.commands)
            self._pages.setCurrentIndex(self._pages.addWidget(self.welcome))
            self.welcome.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if event.mimeData().hasUrls() or event.mimeData().hasText() or event.mimeData().hasImage():
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        from viewer.gui.actions.files import open_dropped

        open_dropped(self.workspace, event.mimeData())

    def closeEvent(self, event: QCloseEvent) -> None:
        workspace = self.workspace
        workspace.settling.emit()
        if not self.is_filled or not all(map(self.saver.may_drop_edits, list(workspace.documents))):
            event.ignore()
            return
        self.analyst.stop()
        self.speaker.stop()
        self.watcher.stop()
        for document in workspace.documents:
            workspace.remember_place(document)
        workspace.preferences.remember_geometry(bytes(self.saveGeometry().toBase64().data()).decode())
        self._last_sitting.keep()
        for document in workspace.documents:
            document.close()
        self.rescue.forget_all()

"""The dialog that fetches games from Lichess or chess.com, and shows how far that has come."""

from __future__ import annotations

from dataclasses import replace
from datetime import date, timedelta
from pathlib import Path

from PySide6.QtWidgets import QCheckBox, QFileDialog, QFormLayout, QLineEdit, QProgressBar, QPushButton, QWidget

from viewer.base.folders import FOLDERS
from viewer.base.translation import tr, tr_noop, trc
from viewer.base.work import Work
from viewer.game.players import is_me, with_name
from viewer.game.problems import ReadError
from viewer.gui.actions.saving import name_filter
from viewer.gui.dialogs.base import Dialog
from viewer.gui.parts.choices import choice, choose, translated
from viewer.gui.parts.layouts import column, row
from viewer.gui.parts.theme import FAINT, WARNING
from viewer.gui.parts.widgets import announce, build, label
from viewer.gui.state.tasks import Task
from viewer.gui.state.workspace import Workspace
from viewer.library.fetching.faults import FetchError
from viewer.library.fetching.progress import FetchProgress
from viewer.library.fetching.requests import CHESSCOM, SERVICES, FetchRequest, Subject, parse_request

_PERIODS = {  # by their days
    "": tr_noop("All games"),
    "365": tr_noop("The last year"),
    "92": tr_noop("The last three months"),
    "31": tr_noop("The last month"),
}
_LETTERS_ACROSS = 64
_BAR_STEPS = 1000
_SECONDS_TO_WRITE = 60  # after Cancel, what has come is still to be added to the file


class FetchDialog(Dialog):
    """The dialog for fetching. It closes when all has come, and stays open after a failure to let the user go on."""

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, tr("Fetch Games"))
        self._workspace = workspace
        self._task: Task[float, None] | None = None
        self._progress = FetchProgress()
        self._running: tuple[FetchRequest, Path] | None = None
        self._is_file_chosen = False  # by the user, so it no longer follows the name
        self._said_is_mine: bool | None = None  # once the user has clicked the tick box
        self.has_new_games_of_a_player = False
        self.path: Path | None = None  # the file to show afterwards
        self.outcome = ""
        self._build_fields()
        self._build_layout()
        self._fill_in_last_fetch()
        self.site.activated.connect(self._follow_source)
        self.source.textChanged.connect(self._follow_source)
        self.file.textEdited.connect(self._keep_file)
        self.is_mine.clicked.connect(self._keep_tick)
        self._browse.clicked.connect(self._choose_file)

    def _build_fields(self) -> None:
        self.site = choice(trc("website", "Site"), {id: service.name for id, service in SERVICES.items()})
        self.source = build(
            QLineEdit,
            placeholderText=tr("A user name, or the link of a game or a study"),
            accessibleName=tr("Name or link"),
        )
        self.is_mine = QCheckBox(tr("This is me"))
        self.period = choice(tr("Period"), translated(_PERIODS))
        self.contact = build(
            QLineEdit, placeholderText=tr("Optional: your mail address or user name"), accessibleName=tr("Contact")
        )
        self.contact.setToolTip(tr("chess.com asks every program for a way to reach its user."))
        self.file = build(QLineEdit, accessibleName=tr("File"))
        self._browse = build(QPushButton, tr("Choose…"), accessibleName=tr("Choose the file"), autoDefault=False)
        self.bar = build(
            QProgressBar, maximum=_BAR_STEPS, textVisible=False, maximumHeight=8, accessibleName=tr("Progress")
        )
        self.status = label(tr("Only the games that the file lacks are added."), FAINT, wrap=True)
        self.start = self.buttons.button(self.buttons.StandardButton.Ok)
        self.start.setText(tr("Fetch"))

    def _build_layout(self) -> None:
        form = QFormLayout(verticalSpacing=8)
        self._form = form
        form.setContentsMargins(0, 0, 0, 0)
        form.addRow(trc("website", "Site"), self.site)
        form.addRow(tr("Name or link"), self.source)
        form.addRow("", self.is_mine)
        form.addRow(tr("Period"), self.period)
        form.addRow(tr("Contact"), self.contact)
        width = _LETTERS_ACROSS * self.fontMetrics().horizontalAdvance("0")
        self.contact_note = label(
            tr("Without a contact, chess.com is sent the name of the player whose games you fetch."), FAINT, wrap=True
        )
        self.contact_note.setMinimumHeight(self.contact_note.heightForWidth(width))  # a form gives it one line
        form.addRow(self.contact_note)
        form.addRow(tr("File"), row(self.file, self._browse))
        self._fields = QWidget()
        self._fields.setLayout(form)
        self._fields.setMinimumWidth(width)
        self.status.setMinimumHeight(3 * self.fontMetrics().height())
        self.arrange(self._fields, column(self.bar, self.status), None)
        self.bar.hide()
        self.source.setFocus()

    def _fill_in_last_fetch(self) -> None:
        """Offer the player who was fetched last, so that Enter gets the new games."""
        settings = self._workspace.settings
        service, _, name = settings.fetch_source.partition(":")
        if service in SERVICES:
            choose(self.site, service)
            self.source.setText(name)
            self.source.selectAll()
        if settings.fetch_days in _PERIODS:
            choose(self.period, settings.fetch_days)
        self.contact.setText(settings.fetch_contact)
        self._follow_source()

    def _request(self) -> FetchRequest:
        """Return what the fields ask for, or raise FetchError."""
        return parse_request(self.source.text(), SERVICES[self.site.currentData()])

    def _follow_source(self) -> None:
        """Fit the other fields to the name or link."""
        settings = self._workspace.settings
        try:
            request = self._request()
        except FetchError:
            request = None
        is_a_player = not request or request.subject is Subject.PLAYER
        if request:
            choose(self.site, request.service.id)
        if request and not self._is_file_chosen:
            self.file.setText(settings.fetch_files.get(str(request).lower()) or str(self._new_file_for(request)))
        elif not self._is_file_chosen:
            self.file.clear()
        # The first player whom a user fetches is most likely the user.
        is_known = bool(request and is_me(request.player, settings.my_names))
        is_first = not settings.my_names and not settings.fetch_source
        is_mine = (is_known or is_first) if self._said_is_mine is None else self._said_is_mine
        self.is_mine.setChecked(is_a_player and is_mine)
        self.is_mine.setEnabled(is_a_player)
        self.period.setEnabled(is_a_player)
        for field in (self.contact, self.contact_note):
            self._form.setRowVisible(field, self.site.currentData() == CHESSCOM.id)
        self.start.setEnabled(bool(self.source.text().strip()))

    def _new_file_for(self, request: FetchRequest) -> Path:
        """Return a file for a request that was never fetched, in the folder of the user's documents."""
        folder = FOLDERS.user_documents_path if FOLDERS.user_documents_path.is_dir() else Path.home()
        name = request.id.replace("/", "-") or request.player
        return folder / f"{request.service.id}-{name}.pgn"

    def _keep_tick(self, is_ticked: bool) -> None:
        self._said_is_mine = is_ticked

    def _keep_file(self) -> None:
        self._is_file_chosen = bool(self.file.text())

    def _choose_file(self) -> None:
        """Ask for the file. An existing one is added to, so there is no question about replacing it."""
        name, _ = QFileDialog.getSaveFileName(
            self,
            tr("Add the Games To"),
            self.file.text(),
            name_filter(tr("PGN"), "*.pgn"),
            options=QFileDialog.Option.DontConfirmOverwrite,
        )
        if name:
            self.file.setText(name)
            self._keep_file()

    def accept(self) -> None:
        """Begin to fetch. The dialog closes only when that has ended."""
        try:
            request = self._request()
        except FetchError as error:
            self._say(str(error), is_warning=True)
            return
        if not self.file.text().strip():
            self.file.setText(str(self._new_file_for(request)))
        typed = self.file.text().strip().removeprefix("~/")
        path = Path.home() / (typed if Path(typed).suffix else f"{typed}.pgn")  # a whole path stays as it is
        days = self.period.currentData()
        since = date.today() - timedelta(int(days)) if days else None
        contact = self.contact.text().strip() if request.service is CHESSCOM else ""
        self._progress = FetchProgress()
        self._running = (request, path)
        self._show_running(True)
        self._say(tr("Asking {service}…", service=request.service.name))
        work = _fetching(request, path, self._progress, since, contact)
        self._task = Task(work, self._finished, self._show_progress, self._failed, expected=(ReadError,)).start()

    def reject(self) -> None:
        """Close the dialog, after any fetch has stopped and written what has come."""
        if self._task and self._task.active:
            self._task.cancel(wait=_SECONDS_TO_WRITE)
            self._take_outcome(is_complete=False, remark=tr("Fetch again to get the rest."))
        super().reject()

    def _finished(self, _: None) -> None:
        self._take_outcome(is_complete=True)
        if self.path and self.path.exists():
            super().accept()
        else:
            self._say(tr("No games were found."), is_warning=True)

    def _failed(self, error: Exception) -> None:
        self._take_outcome(is_complete=False, remark=str(error))
        self._say(self.outcome if self._progress.added else str(error), is_warning=True)

    def _take_outcome(self, is_complete: bool, remark: str = "") -> None:
        """Note what the fetch has brought. One that has come to nothing changes no setting."""
        assert self._running
        request, path = self._running
        self._show_running(False)
        if not (is_complete or self._progress.added):
            return
        self.path = path
        self.outcome = f"{self._progress.summary(path.name)} {remark}".strip()
        settings = replace(self._workspace.settings, fetch_contact=self.contact.text().strip())
        settings = replace(settings, fetch_files=settings.fetch_files | {str(request).lower(): str(path)})
        if request.subject is Subject.PLAYER:
            names = with_name(settings.my_names, request.player, self.is_mine.isChecked())
            self.has_new_games_of_a_player |= bool(self._progress.added)
            days = self.period.currentData()
            settings = replace(settings, fetch_source=str(request), fetch_days=days, my_names=names)
        self._workspace.preferences.change(settings)

    def _show_running(self, is_running: bool) -> None:
        self._fields.setEnabled(not is_running)
        self.start.setEnabled(not is_running)
        self.bar.setValue(0)
        self.bar.setVisible(is_running)
        if not is_running:
            self.source.setFocus()

    def _show_progress(self, share: float) -> None:
        self.bar.setValue(round(_BAR_STEPS * share))
        self.status.setText(self._progress.status())

    def _say(self, text: str, is_warning: bool = False) -> None:
        """Show and announce a sentence below the fields."""
        self.status.setForegroundRole(WARNING if is_warning else FAINT)
        self.status.setText(text)
        announce(self, text)


def _fetching(
    request: FetchRequest, path: Path, progress: FetchProgress, since: date | None, contact: str
) -> Work[None]:
    """Return the work of fetching, which loads the HTTP client off the GUI thread."""
    from viewer.library.fetching.fetch import fetch

    yield from fetch(request, path, progress, since, contact)

"""The settings in use, and what the window remembers of each file."""

from dataclasses import replace
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from viewer.desktop.settings import Settings, SettingsFile

_RECENT_FILES = 10
_PLACES = 200


class Preferences(QObject):
    """The settings in use, with their file and a signal for when they change."""

    changed = Signal()
    failed = Signal(str)

    def __init__(self, file: SettingsFile, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.file = file
        self.settings = file.load()

    def change(self, settings: Settings) -> None:
        """Use these settings, and save them."""
        self.preview(settings)
        self.save()

    def preview(self, settings: Settings) -> None:
        """Use these settings without saving them."""
        if settings != self.settings:
            self.settings = settings
            self.changed.emit()

    def save(self) -> None:
        """Writes the settings to their file, and signals a failure."""
        trouble = self.file.save(self.settings)
        if trouble:
            self.failed.emit(trouble)

    # No pane shows what is remembered, so none is told.

    def remember_geometry(self, geometry: str) -> None:
        """Puts the window's size and place into the settings, without saving them."""
        self.settings = replace(self.settings, geometry=geometry)

    def remember_file(self, path: Path) -> None:
        """Put a file at the top of the recent files."""
        recent = list(dict.fromkeys([str(path), *self.settings.recent_files]))
        self.settings = replace(self.settings, recent_files=recent[:_RECENT_FILES])

    def remember_sheet_file(self, path: Path) -> None:
        """Note the file that a score sheet's game was added to, and save that."""
        files = list(dict.fromkeys([str(path), *self.settings.sheet_files]))
        self.settings = replace(self.settings, sheet_files=files[:_RECENT_FILES])
        self.save()

    def remember_place(self, path: Path, place: str) -> None:
        """Note where the user was in a file, for the next time it is opened."""
        others = [entry for entry in self.settings.places.items() if entry[0] != str(path)]
        self.settings = replace(self.settings, places=dict([*others, (str(path), place)][-_PLACES:]))

    def place_in(self, path: Path) -> str:
        """Return where the user last was in a file, or "" if that is not known."""
        return self.settings.places.get(str(path), "")

"""Gets the picture of a document's page without making the window wait."""

from __future__ import annotations

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QImage, QTransform

from viewer.game.problems import ReadError, Unreadable
from viewer.gui.state.tasks import Task, in_one_step

if TYPE_CHECKING:
    from viewer.formats.document import DocumentFile

_PIXELS = 2000  # across; enough for a pane that fills a screen, and for one move of a newspaper's page
_QUARTER = 90  # degrees


class PagePicture(QObject):
    """The upright picture of the page that was last asked for. `image` is null while it loads, or if it cannot."""

    loaded = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.image = QImage()
        self._wanted: tuple[DocumentFile, int, int] | None = None
        self._task: Task[None, QImage] | None = None

    @property
    def is_loading(self) -> bool:
        return bool(self._task and self._task.active)

    def load(self, file: DocumentFile, page: int, turns: int) -> None:
        """Begin to load a page, turned to the left by so many quarters, unless it is the one that is here."""
        if (file, page, turns) == self._wanted:
            return
        self.forget()
        self._wanted = (file, page, turns)

        def render() -> QImage:
            image = QImage.fromData(file.page_picture(page, _PIXELS))
            return image.transformed(QTransform().rotate(-_QUARTER * turns))

        expected = (Unreadable, ReadError, OSError)
        self._task = Task(in_one_step(render), self._take, failed=lambda _: self.loaded.emit(), expected=expected)
        self._task.start()

    def forget(self) -> None:
        """Cancel the loading, and drop the picture."""
        if self._task:
            self._task.cancel()
        self._wanted = None
        self._task = None
        self.image = QImage()

    def _take(self, image: QImage) -> None:
        self.image = image
        self.loaded.emit()

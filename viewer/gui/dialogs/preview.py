"""Shows the first pages of a printout, one at a time."""

from __future__ import annotations

from collections.abc import Generator, Iterable
from contextlib import closing

from PySide6.QtCore import Qt
from PySide6.QtGui import QImage, QPixmap
from PySide6.QtWidgets import QFrame, QToolButton, QWidget

from viewer.base.translation import tr
from viewer.game.problems import ReadError
from viewer.gui.parts.layouts import column, row
from viewer.gui.parts.theme import FAINT
from viewer.gui.parts.widgets import build, label
from viewer.gui.state.tasks import Task
from viewer.rendering.pages import page_images, paper_font
from viewer.writing.blocks import Block
from viewer.writing.page_setup import PageSetup

_TALLEST = 460  # pixels
_SHARE_OF_THE_SCREEN = 0.58  # of its height
_WIDEST_SHAPE = 0.78  # of a page, width to height
_SHARPNESS = 2  # drawn larger and then reduced, since type this small is otherwise blotted
_MOST_PAGES = 20


class Preview(QWidget):
    """A widget that draws the first pages of a printout in the background, and shows one at a time."""

    def __init__(self) -> None:
        super().__init__()
        self.pages: list[QImage] = []
        self._task: Task[None, bool] | None = None
        self._shown = 0
        self._is_whole = False
        self.page_label = label(role=FAINT, wrap=True)
        self.number = label(role=FAINT)
        height = min(_TALLEST, round(self.screen().availableSize().height() * _SHARE_OF_THE_SCREEN))
        self.page_label.setFixedSize(round(height * _WIDEST_SHAPE), height)
        self.page_label.setFrameShape(QFrame.Shape.StyledPanel)
        self.page_label.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.page_label.setAccessibleName(tr("Preview"))
        self.back = build(
            QToolButton, arrowType=Qt.ArrowType.LeftArrow, autoRaise=True, accessibleName=tr("Previous page")
        )
        self.forward = build(
            QToolButton, arrowType=Qt.ArrowType.RightArrow, autoRaise=True, accessibleName=tr("Next page")
        )
        self.back.clicked.connect(lambda: self._turn_to(self._shown - 1))
        self.forward.clicked.connect(lambda: self._turn_to(self._shown + 1))
        self.setLayout(column(self.page_label, row(None, self.back, self.number, self.forward, None), spacing=2))

    def stop(self) -> None:
        """Cancels the drawing of pages."""
        if self._task:
            self._task.cancel()

    def show_pages(self, blocks: Iterable[Block], page: PageSetup) -> None:
        """Draws the blocks as pages in the background, and shows them as they come."""
        self.show_nothing("")
        sharpness = self.devicePixelRatioF()
        images = page_images(blocks, page, paper_font(), round(self.page_label.height() * _SHARPNESS * sharpness))
        self._task = Task(
            _draw(images, sharpness, self.pages),
            self._take_last,
            progress=lambda _: self._turn_to(self._shown),
            failed=lambda error: self.show_nothing(str(error)),
            expected=(ReadError,),
        ).start()

    def show_nothing(self, why: str) -> None:
        """Drop the pages, and show the text `why` in their place."""
        self.stop()
        self.pages = []
        self._is_whole = False
        self.page_label.setText(why)
        self._turn_to(0)

    def _take_last(self, is_whole: bool) -> None:
        """Note that drawing has ended, and whether all pages were drawn."""
        self._is_whole = is_whole
        self._turn_to(self._shown)

    def _turn_to(self, index: int) -> None:
        """Shows the page at this index, and updates the page number and buttons."""
        self._shown = index
        count = len(self.pages)
        if index < count:
            self.page_label.setPixmap(QPixmap.fromImage(self.pages[index]))
        if not count:
            self.number.setText("")
        elif self._is_whole:
            self.number.setText(tr("Page {page:,} of {pages:,}", page=index + 1, pages=count))
        else:
            self.number.setText(tr("Page {page:,} of {pages:,}+", page=index + 1, pages=count))
        self.back.setEnabled(index > 0)
        self.forward.setEnabled(index + 1 < count)


def _draw(
    images: Generator[QImage, None, None], pixel_ratio: float, pages: list[QImage]
) -> Generator[None, None, bool]:
    """Append the first pages to `pages`, reduced, and return whether they are all.

    Qt's text needs one thread for it.
    """
    with closing(images):
        for image in images:
            if len(pages) == _MOST_PAGES:
                return False
            page = image.scaledToHeight(image.height() // _SHARPNESS, Qt.TransformationMode.SmoothTransformation)
            page.setDevicePixelRatio(pixel_ratio)
            pages.append(page)
            yield
    return True

"""The photograph of one score sheet, on which each cell is tinted by its doubt and can be clicked."""

from __future__ import annotations

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QScrollArea, QWidget

from viewer.base.translation import tr
from viewer.formats.document import DocumentFile
from viewer.gui.checking.doubts import is_doubtful
from viewer.gui.checking.page_pictures import PagePicture
from viewer.gui.checking.patch import in_pixels, outline
from viewer.gui.sheets.cells import ShownCell
from viewer.reading.decoding import costs
from viewer.reading.prose.book import Book, Mention

# On paper, so the same in both themes.
_SLIGHT, _GRAVE = QColor(255, 200, 0, 60), QColor(255, 40, 0, 110)
_ANSWERED = QColor(0, 170, 70, 50)
_MARGIN = 0.06  # of the picture's width, beside the cells; the printed numbers stand there


def tint_of(book: Book, mention: Mention) -> QColor | None:
    """Return a cell's colour: from yellow to red with its doubt, green once it is settled, or none."""
    first = (book.mention_of(mention.node) if mention.node else None) or mention
    if not is_doubtful(first):
        return _ANSWERED if first.corrected else None
    margin = book.margins.get(first.node, 0) if first.node else 0
    share = min(1, max(0, 1 - margin / costs.DOUBTFUL_IN_HANDWRITING))
    pairs = zip(_SLIGHT.getRgb(), _GRAVE.getRgb(), strict=True)  # type: ignore[call-overload]
    return QColor(*(round(slight + share * (grave - slight)) for slight, grave in pairs))


class Photograph(QScrollArea):
    """A view of one sheet, as wide as its cells, which scrolls to the current one."""

    clicked = Signal(object)  # a cell

    def __init__(self) -> None:
        super().__init__()
        self.cells: list[ShownCell] = []
        self.tints: dict[int, QColor | None] = {}  # by a cell's start
        self.current: list[ShownCell] = []
        self.picture = PagePicture(self)
        self.scaled = QPixmap()
        self.left = 0  # pixels of the scaled picture that are cut off
        self.size_of_picture = QSize()
        self.paper = _Paper(self)
        self.setWidget(self.paper)
        self.setAccessibleName(tr("The score sheet"))
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.picture.loaded.connect(self._scale)
        self._scaled_from: tuple[int, int] | None = None

    def show_sheet(self, file: DocumentFile, book: Book, cells: list[ShownCell]) -> None:
        """Show the page that has these cells."""
        self.cells = cells
        self.tints = {mention.start: tint_of(book, mention) for mention in book.mentions if mention.start < mention.end}
        self.picture.load(file, cells[0].page, cells[0].turns)
        self._scale()

    def mark(self, starts: set[int]) -> None:
        """Outline the cells that begin at these offsets, and scroll to them."""
        self.current = [cell for cell in self.cells if cell.start in starts]
        for cell in self.current[:1]:
            centre = self.area_of(cell).center().toPoint()
            self.ensureVisible(0, centre.y(), 0, self.viewport().height() // 3)
        self.paper.update()

    def area_of(self, cell: ShownCell) -> QRectF:
        """Return where a cell is on the paper."""
        return in_pixels(cell.box, self.size_of_picture).translated(-self.left, 0)

    def _scale(self) -> None:
        image = self.picture.image
        width = self.viewport().width()
        if self.cells and (image.cacheKey(), width) != self._scaled_from:
            self._scaled_from = (image.cacheKey(), width)
            edge = min(min(cell.box[0], 1 - cell.box[2]) for cell in self.cells)  # empty blocks stay in view
            edge = max(0, edge - _MARGIN)
            whole = round(width / (1 - 2 * edge))
            ratio = self.devicePixelRatioF()
            if not image.isNull():
                image = image.scaledToWidth(round(whole * ratio), Qt.TransformationMode.SmoothTransformation)
            self.scaled = QPixmap.fromImage(image)
            self.scaled.setDevicePixelRatio(ratio)
            self.left = round(edge * whole)
            self.size_of_picture = QSize(whole, round(image.height() / ratio))
            self.paper.resize(width, self.size_of_picture.height())
        self.mark({cell.start for cell in self.current})

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._scale()


class _Paper(QWidget):
    """The widget that paints a photograph with its marks."""

    def __init__(self, view: Photograph) -> None:
        super().__init__()
        self._view = view
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def paintEvent(self, _: QPaintEvent) -> None:
        view = self._view
        with QPainter(self) as painter:
            painter.drawPixmap(-view.left, 0, view.scaled)
            for cell in view.cells:
                tint = view.tints.get(cell.start)
                if tint is not None:
                    painter.fillRect(view.area_of(cell), tint)
            for cell in view.current:
                outline(painter, view.area_of(cell))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        view = self._view
        cell = next((cell for cell in view.cells if view.area_of(cell).contains(event.position())), None)
        if cell and event.button() == Qt.MouseButton.LeftButton:
            view.clicked.emit(cell)

"""Shows in the status bar how far the reviews in the background have come."""

from __future__ import annotations

from PySide6.QtWidgets import QProgressBar, QToolButton, QWidget

from viewer.base.translation import tr
from viewer.gui.parts.layouts import row
from viewer.gui.parts.widgets import build, label
from viewer.gui.state.review_queue import ReviewQueue

_BAR_STEPS = 1000


class ReviewBar(QWidget):
    """A line of text, a progress bar and the buttons Go On and Stop. It is hidden while no game waits."""

    def __init__(self, queue: ReviewQueue) -> None:
        super().__init__()
        self._queue = queue
        self.text = label()
        self.bar = build(QProgressBar, maximum=_BAR_STEPS, textVisible=False, accessibleName=tr("Progress"))
        self.bar.setFixedSize(120, 8)
        self.go_on = build(QToolButton, text=tr("Go On"), accessibleName=tr("Go on reviewing"))
        self.stop = build(QToolButton, text=tr("Stop"), accessibleName=tr("Stop reviewing"))
        self.setLayout(row(None, self.text, self.bar, self.go_on, self.stop, spacing=8))
        self.go_on.clicked.connect(queue.resume)
        self.stop.clicked.connect(queue.stop)
        queue.changed.connect(self._show_progress)
        self.hide()

    def _show_progress(self) -> None:
        queue = self._queue
        self.setVisible(bool(queue.waiting))
        if not queue.waiting:
            return
        total = queue.done + queue.waiting
        if queue.is_paused:
            text = tr("Review paused at game {number:,} of {total:,}", number=queue.analysed + 1, total=total)
        elif queue.is_held_up:
            text = tr("The last review is added when you return to the game")
        else:
            text = tr("Reviewing game {number:,} of {total:,}", number=queue.analysed + 1, total=total)
        self.text.setText(text)
        self.go_on.setVisible(queue.is_paused)
        self.bar.setValue(round(_BAR_STEPS * (queue.analysed + queue.share) / total))

"""Paints results as bars: wins, draws and losses in that order, with the number of games and the score."""

from __future__ import annotations

from collections.abc import Sequence

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFontMetrics, QPainter, QPainterPath, QPaintEvent, QPalette
from PySide6.QtWidgets import QSizePolicy, QWidget

from viewer.base.translation import number_text, tr, trn
from viewer.game.players import Outcome
from viewer.gui.own_games.marks import outcome_colour, paint_mark
from viewer.gui.parts.theme import FAINT, SMALL_TEXT
from viewer.gui.parts.widgets import styled
from viewer.library.search.scores import Tally

_LEFT = Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextSingleLine
_RIGHT = _LEFT | Qt.AlignmentFlag.AlignRight
_SIGNS = "+=−"
_ROW_PADDING = 9  # pixels, as are the next two
_BAR_INSET = 4
_GAP = 10
_LETTERS_OF_A_NUMBER = 7
_LETTERS_ACROSS = 44


def tally_in_words(tally: Tally) -> str:
    return trn(
        "{score:.0%} in {count:,} game: {wins:,} won, {draws:,} drawn, {losses:,} lost",
        "{score:.0%} in {count:,} games: {wins:,} won, {draws:,} drawn, {losses:,} lost",
        tally.games,
        score=tally.score,
        **tally._asdict(),
    )


class ScoreBars(QWidget):
    """A heading, and under it one bar for each name."""

    def __init__(self, heading: str, rows: Sequence[tuple[str, Tally]], name_share: float) -> None:
        super().__init__()
        self._name_share = name_share  # of the width
        self.heading = heading
        self.rows = rows
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAccessibleName(heading)
        lines = (tr("{name}: {results}", name=name, results=tally_in_words(tally)) for name, tally in rows)
        self.setAccessibleDescription("\n".join(lines))

    @property
    def _row_height(self) -> int:
        return self.fontMetrics().height() + _ROW_PADDING

    def sizeHint(self) -> QSize:
        letter = self.fontMetrics().horizontalAdvance("0")
        return QSize(_LETTERS_ACROSS * letter, (len(self.rows) + 1) * self._row_height + _BAR_INSET)

    minimumSizeHint = sizeHint

    def paintEvent(self, _: QPaintEvent) -> None:
        height = self._row_height
        with QPainter(self) as painter:
            painter.setPen(self.palette().mid().color())
            painter.drawLine(0, height - 1, self.width(), height - 1)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_heading(painter)
            for number, (name, tally) in enumerate(self.rows, 1):
                self._paint_row(painter, number * height + _BAR_INSET, name, tally)

    def _cells(self, top: float) -> tuple[QRectF, QRectF, QRectF, QRectF]:
        """Return the areas of a row's name, bar, number of games and score."""
        height = self._row_height
        small = QFontMetrics(styled(self.font(), SMALL_TEXT))
        heading = max(small.horizontalAdvance(tr("Games")), small.horizontalAdvance(tr("Score"))) + _GAP
        number = max(heading, _LETTERS_OF_A_NUMBER * self.fontMetrics().horizontalAdvance("0"))
        name = QRectF(0, top, self.width() * self._name_share, height)
        score = QRectF(self.width() - number, top, number, height)
        games = score.translated(-number, 0)
        bar = QRectF(name.right() + _GAP, top + _BAR_INSET, 0, height - 2 * _BAR_INSET)
        bar.setRight(games.left())
        return name, bar, games, score

    def _paint_heading(self, painter: QPainter) -> None:
        name, bar, games, score = self._cells(0)
        painter.setPen(self.palette().color(QPalette.ColorRole.WindowText))
        painter.setFont(styled(self.font(), bold=True))
        painter.drawText(name | bar, _LEFT, self.heading)
        painter.setPen(self.palette().color(FAINT))
        painter.setFont(styled(self.font(), SMALL_TEXT))
        painter.drawText(games, _RIGHT, tr("Games"))
        painter.drawText(score, _RIGHT, tr("Score"))

    def _paint_row(self, painter: QPainter, top: float, text: str, tally: Tally) -> None:
        name, bar, games, score = self._cells(top)
        painter.setFont(self.font())
        painter.setPen(self.palette().color(FAINT))
        painter.drawText(games, _RIGHT, number_text(tally.games))
        painter.setPen(self.palette().color(QPalette.ColorRole.WindowText))
        shown = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, round(name.width()))
        painter.drawText(name, _LEFT, shown)
        painter.setFont(styled(self.font(), bold=True))
        painter.drawText(score, _RIGHT, f"{tally.score:.0%}")
        self._paint_bar(painter, bar, tally)

    def _paint_bar(self, painter: QPainter, bar: QRectF, tally: Tally) -> None:
        """Paint the three shares, each with its count where that fits."""
        outline = QPainterPath()
        outline.addRoundedRect(bar, 3, 3)
        painter.setFont(styled(self.font(), SMALL_TEXT))
        painter.setPen(QColor("white"))
        left = bar.left()
        for outcome, count in zip(Outcome, tally, strict=True):
            if not count:
                continue
            part = QRectF(left, bar.top(), bar.width() * count / tally.games, bar.height())
            left = part.right()
            shape = QPainterPath()
            shape.addRect(part.adjusted(0, -1, -1 if left < bar.right() - 1 else 1, 1))  # a gap parts the shares
            painter.fillPath(outline & shape, outcome_colour(outcome, self.palette()))
            text = f"{_SIGNS[outcome]}{number_text(count)}"
            if painter.fontMetrics().horizontalAdvance(text) + _BAR_INSET < part.width():
                painter.drawText(part, Qt.AlignmentFlag.AlignCenter, text)


class OutcomeMark(QWidget):
    """One mark of the chart's legend."""

    def __init__(self, outcome: Outcome) -> None:
        super().__init__()
        self._outcome = outcome
        side = self.fontMetrics().ascent()
        self.setFixedSize(side, side)

    def paintEvent(self, _: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_mark(painter, QRectF(self.rect()), self._outcome, self.palette())

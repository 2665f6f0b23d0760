"""The colours of the marks `!` to `??`, and their badges.

Praise is blue and blame runs from yellow to red, which readers with any common colour blindness tell apart. Colour is
never the only sign: a badge has the mark in it, and is round for a good move and square for a bad one.
"""

from __future__ import annotations

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPalette, QPen

from viewer.game.mistakes import BLUNDER, ERRORS, INACCURACY, MISTAKE
from viewer.game.record import Node
from viewer.gui.parts.theme import DARKER_THAN_GREY
from viewer.notation.core.marks import MARKS


class MarkColours(NamedTuple):
    """The colours of a mark: as text on a light and on a dark ground, and as a badge with its sign."""

    on_light: str
    on_dark: str
    badge: str
    sign: str = "#ffffff"


_GOOD, _BRILLIANT, _INTERESTING = 1, 3, 5  # as NAGs
COLOURS = {
    _BRILLIANT: MarkColours("#00707e", "#5fd8e6", "#00808f"),
    _GOOD: MarkColours("#0a5fc4", "#82b8ff", "#1668cc"),
    _INTERESTING: MarkColours("#7a45b8", "#c9a8f5", "#7d52b8"),
    INACCURACY: MarkColours("#826c00", "#f0e06a", "#f0dc50", sign="#22262b"),
    MISTAKE: MarkColours("#b85000", "#ffad52", "#f0922b", sign="#22262b"),
    BLUNDER: MarkColours("#a80f28", "#ff8591", "#b3122c"),
}


def mark_of(node: Node) -> int | None:
    """Return the NAG that judges this move, or None."""
    return next((nag for nag in node.nags if nag in COLOURS), None)


def mark_colour(nag: int, palette: QPalette) -> QColor:
    """Return the colour in which a move with this mark is written."""
    is_dark = palette.base().color().lightness() < DARKER_THAN_GREY
    return QColor(COLOURS[nag].on_dark if is_dark else COLOURS[nag].on_light)


def paint_badge(painter: QPainter, area: QRectF, nag: int, is_outlined: bool = False) -> None:
    """Paint the badge of a mark into a square area."""
    colours = COLOURS[nag]
    radius = area.height() * (0.22 if nag in ERRORS else 0.5)
    font = QFont(painter.font())
    font.setBold(True)
    font.setPixelSize(max(1, round(area.height() * 0.62)))
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor("white"), area.height() / 16) if is_outlined else QPen(Qt.PenStyle.NoPen))
    painter.setBrush(QColor(colours.badge))
    painter.drawRoundedRect(area, radius, radius)
    painter.setFont(font)
    painter.setPen(QColor(colours.sign))
    painter.drawText(area, Qt.AlignmentFlag.AlignCenter, MARKS[nag][0])
    painter.restore()

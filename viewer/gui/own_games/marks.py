"""The marks of a win, a draw and a loss. Each has a sign as well as a colour."""

from __future__ import annotations

from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPalette, QPen

from viewer.base.translation import tr_noop
from viewer.game.players import Outcome
from viewer.gui.parts.theme import DARKER_THAN_GREY

OUTCOME_WORDS = {Outcome.WIN: tr_noop("You won"), Outcome.DRAW: tr_noop("You drew"), Outcome.LOSS: tr_noop("You lost")}
_COLOURS = {  # on a light ground and on a dark one
    Outcome.WIN: ("#2c7d55", "#3b9468"),
    Outcome.DRAW: ("#858b94", "#767e89"),
    Outcome.LOSS: ("#c4513f", "#c75b4b"),
}
_SIGNS = {  # their strokes, from the middle of a square whose side is 1
    Outcome.WIN: ((-0.25, 0, 0.25, 0), (0, -0.25, 0, 0.25)),
    Outcome.DRAW: ((-0.25, -0.13, 0.25, -0.13), (-0.25, 0.13, 0.25, 0.13)),
    Outcome.LOSS: ((-0.25, 0, 0.25, 0),),
}


def outcome_colour(outcome: Outcome, palette: QPalette) -> QColor:
    on_light, on_dark = _COLOURS[outcome]
    return QColor(on_dark if palette.window().color().lightness() < DARKER_THAN_GREY else on_light)


def paint_mark(painter: QPainter, square: QRectF, outcome: Outcome, palette: QPalette) -> None:
    """Paint a small tile with +, = or −."""
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(square.center())
    painter.scale(square.width(), square.height())
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(outcome_colour(outcome, palette))
    painter.drawRoundedRect(QRectF(-0.5, -0.5, 1, 1), 0.22, 0.22)
    painter.setPen(QPen(QColor("white"), 0.13, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
    for stroke in _SIGNS[outcome]:
        painter.drawLine(QLineF(*stroke))
    painter.restore()

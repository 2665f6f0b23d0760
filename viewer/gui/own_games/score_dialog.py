"""The user's score by colour, month and opening."""

from __future__ import annotations

import chess
from PySide6.QtCore import QSize
from PySide6.QtWidgets import QFrame, QLayout, QScrollArea, QWidget

from viewer.base.translation import tr, trn
from viewer.game.players import Outcome
from viewer.gui.dialogs.base import Button, Dialog
from viewer.gui.own_games.score_chart import OutcomeMark, ScoreBars
from viewer.gui.parts.chess_words import side_name
from viewer.gui.parts.layouts import column, row
from viewer.gui.parts.opening_labels import opening_label
from viewer.gui.parts.theme import FAINT
from viewer.gui.parts.widgets import ElidedLabel, build, label
from viewer.library.search.scores import Scores, Tally, total_of

_MOST_OPENINGS = 8  # for each colour
_MOST_MONTHS = 240
_LETTERS_ACROSS = 130
_LINES_AROUND_THE_CHART = 10
_SHARE_OF_A_MONTH = 0.18  # of a row's width, as is the next
_SHARE_OF_AN_OPENING = 0.38
_SCORE_SIZE = 2.4  # times the text size


def _openings(scores: Scores, colour: chess.Color, language: str) -> list[tuple[str, Tally]]:
    """Return the rows of one colour's most played openings, and one for all others."""
    named = [(name, tally) for name, tally in scores.by_opening[colour].items() if name][:_MOST_OPENINGS]
    shown = dict(named)
    others = total_of(tally for name, tally in scores.by_opening[colour].items() if name not in shown)
    named = [(opening_label(name, language), tally) for name, tally in named]
    return [*named, (tr("Others"), others)] if others.games else named


def _months(scores: Scores) -> list[tuple[str, Tally]]:
    """Return a row for each month, the latest first, and one each for the earlier games and the undated ones."""
    dated = [(month, tally) for month, tally in scores.by_month.items() if month]
    earlier = total_of(tally for _, tally in dated[_MOST_MONTHS:])
    rows = [*dated[:_MOST_MONTHS], (tr("Earlier"), earlier), (tr("Unknown"), scores.by_month.get("", Tally()))]
    return [(name, tally) for name, tally in rows if tally.games]


def _summary(total: Tally, title: str, is_whole_file: bool) -> QLayout:
    """Return the head of the chart: the whole score, what it counts, and the legend."""
    score = label(f"{total.score:.0%}")
    score.setStyleSheet(f"font-size: {_SCORE_SIZE * score.font().pointSizeF():.0f}pt; font-weight: bold;")
    if is_whole_file:
        text = trn("{count:,} game in {title}", "{count:,} games in {title}", total.games, title=title)
    else:
        text = trn("{count:,} listed game of {title}", "{count:,} listed games of {title}", total.games, title=title)
    scope = ElidedLabel(is_title=True)
    scope.show_text(text)
    counts = (
        tr("{wins:,} won", wins=total.wins),
        tr("{draws:,} drawn", draws=total.draws),
        tr("{losses:,} lost", losses=total.losses),
    )
    legend = [row(OutcomeMark(outcome), label(count, FAINT)) for outcome, count in zip(Outcome, counts, strict=True)]
    return row(score, column(scope, row(*legend, None, spacing=16), spacing=3), spacing=16)


class ScoreDialog(Dialog):
    """The dialog with the chart of the user's results."""

    def __init__(self, parent: QWidget, scores: Scores, title: str, is_whole_file: bool, language: str) -> None:
        super().__init__(parent, tr("My Score"), Button.Close)
        colours = [(side_name(colour), tally) for colour, tally in scores.by_colour.items() if tally.games]
        left = {tr("By colour"): colours, tr("By month"): _months(scores)}
        right = {
            tr("Openings with White"): _openings(scores, chess.WHITE, language),
            tr("Openings with Black"): _openings(scores, chess.BLACK, language),
        }
        columns = [
            column(*(ScoreBars(heading, rows, share) for heading, rows in side.items() if rows), None, spacing=16)
            for side, share in ((left, _SHARE_OF_A_MONTH), (right, _SHARE_OF_AN_OPENING))
        ]
        page = QWidget()
        page.setLayout(row(*columns, spacing=32))
        page.setContentsMargins(0, 0, 8, 0)
        area = build(QScrollArea, widgetResizable=True, frameShape=QFrame.Shape.NoFrame, accessibleName=tr("Chart"))
        area.setWidget(page)
        self.arrange(_summary(scores.total, title, is_whole_file), area)
        metrics = self.fontMetrics()
        height = page.sizeHint().height() + _LINES_AROUND_THE_CHART * metrics.height()
        wanted = QSize(_LETTERS_ACROSS * metrics.horizontalAdvance("0"), height)
        self.resize(wanted.boundedTo(parent.size()))

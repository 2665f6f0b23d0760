"""Above the moves: the occasion of the game, and the name of the opening so far."""

from __future__ import annotations

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QToolButton, QWidget

from viewer.analysis.openings import Opening, catalogue, opening_after
from viewer.base.translation import current_language
from viewer.game.record import game_result, path_to
from viewer.gui.actions.commands import Commands
from viewer.gui.parts.layouts import column, row
from viewer.gui.parts.opening_labels import opening_label
from viewer.gui.parts.theme import FAINT
from viewer.gui.parts.widgets import ElidedLabel, is_cramped
from viewer.gui.state.tasks import Task, in_one_step
from viewer.notation.core.results import UNKNOWN, typeset
from viewer.writing.words import occasion_of, short_titles, title_of

_REST_MILLISECONDS = 40


class GameHeader(QWidget):
    """The lines above the moves with the players and the result, the event, and the name of the opening."""

    def __init__(self, commands: Commands) -> None:
        super().__init__()
        workspace = commands.workspace
        self._workspace = workspace
        self.title = ElidedLabel(scale=1.1, is_title=True)
        self.occasion = ElidedLabel(FAINT)
        self.opening = ElidedLabel(FAINT)
        self.running_text = QToolButton(autoRaise=True)
        self.running_text.setDefaultAction(commands["view.running_text"])
        self.running_text.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.running_text.setAccessibleName(self.running_text.text())
        last_line = row(self.opening, self.running_text)
        last_line.setStretch(0, 1)
        self.setLayout(column(self.title, self.occasion, last_line, spacing=0))
        self._loading: Task[None, dict[str, Opening]] | None = None
        # The opening is named once the user rests on a move, so that stepping never waits for it.
        self._later = QTimer(self, singleShot=True, interval=_REST_MILLISECONDS)
        self._later.timeout.connect(self._name_opening)
        workspace.game_changed.connect(self._show_game)
        workspace.node_changed.connect(self._later.start)
        workspace.settings_changed.connect(self._later.start)

    def _show_game(self) -> None:
        """Shows the current game's title, result and occasion."""
        game = self._workspace.document.game
        result = game_result(game)
        title = title_of(game)
        occasion = occasion_of(game, current_language())
        score = "" if result is UNKNOWN else typeset(result.score)
        titles = (title or self._workspace.document.title, *short_titles(game))
        self.title.show_text(*("   ".join(filter(None, (variant, score))) for variant in titles))
        self.occasion.show_text(occasion)
        self.fit()

    def fit(self) -> None:
        """Hide the line with the event if it is empty or the window is low."""
        self.occasion.setVisible(bool(self.occasion.text()) and not is_cramped(self))

    def _name_opening(self) -> None:
        """Show the name of the opening up to the current move, once the list of openings is loaded."""
        document = self._workspace.document
        if not document.node.parent:
            self.opening.show_text("")
        elif not self._loading:
            self._loading = Task(in_one_step(catalogue), lambda _: self._later.start()).start()
        elif not self._loading.active:
            opening = opening_after(document.game.board(), (node.move for node in path_to(document.node)))
            language = self._workspace.settings.commentary_language
            self.opening.show_text(f"{opening.eco} {opening_label(opening.name, language)}" if opening else "")

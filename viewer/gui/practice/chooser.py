"""The dialog in which the user chooses what to practise."""

from __future__ import annotations

import chess
from PySide6.QtWidgets import QComboBox, QFormLayout, QRadioButton, QWidget

from viewer.base.translation import tr, trn
from viewer.game.fingerprint import is_repertoire
from viewer.game.repertoire import side_of_repertoire
from viewer.gui.dialogs.base import Button, Dialog
from viewer.gui.parts.choices import choice, choose
from viewer.gui.parts.layouts import column
from viewer.gui.parts.theme import FAINT
from viewer.gui.parts.widgets import label
from viewer.gui.practice.due import due_text
from viewer.gui.state.document import Document
from viewer.gui.state.workspace import Workspace

_INDENT = 22  # pixels, to the text of a radio button
_WIDTH = 460


class PracticeChooser(Dialog):
    """A choice between what is due, the user's mistakes, a repertoire's lines, and where games left those lines."""

    def __init__(self, parent: QWidget, workspace: Workspace, due: int) -> None:
        super().__init__(parent, tr("Practise"))
        document = workspace.document
        self._documents = list(workspace.documents)
        self.due = QRadioButton(due_text(due) if due else tr("Nothing is due today"))
        self.mistakes = QRadioButton(tr("My &mistakes"))
        self.lines = QRadioButton(tr("All &lines of a repertoire"))
        self.departures = QRadioButton(tr("&Where my games left a repertoire"))
        tabs = {str(index): each.title for index, each in enumerate(self._documents)}
        self.games_tab = choice(tr("My games"), tabs)
        self.scope = choice(tr("Which games"), {})
        self.repertoire_tab = choice(tr("Repertoire"), tabs)
        self.side = choice(tr("My side"), {"white": tr("White"), "black": tr("Black")})
        form = QFormLayout()
        self._form = form
        for field in (self.games_tab, self.scope, self.repertoire_tab, self.side):
            field.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            form.addRow(field.accessibleName(), field)
        kinds = []
        for button, words in (
            (self.due, tr("What you have missed comes back, at growing intervals.")),
            (self.mistakes, tr("Find a good move where you played a ? or ??.")),
            (self.lines, tr("The opponent varies until every line is done.")),
            (self.departures, tr("Open both files first, each in its tab.")),
        ):
            explanation = label(words, FAINT)
            explanation.setIndent(_INDENT)
            kinds.append(column(button, explanation, spacing=0))
            button.toggled.connect(self._enable_fields)
        self.arrange(*kinds, form)
        self.setMinimumWidth(_WIDTH)
        self.buttons.button(Button.Ok).setText(tr("Begin"))
        self.games_tab.currentIndexChanged.connect(self._offer_scopes)
        self.repertoire_tab.currentIndexChanged.connect(self._guess_side)
        self.due.setEnabled(due > 0)
        self.mistakes.setEnabled(bool(tabs))
        self.lines.setEnabled(bool(tabs))
        self.departures.setEnabled(len(tabs) > 1)
        if tabs:
            self._suggest(document)
        if due:
            self.due.setChecked(True)
        self._enable_fields()

    @property
    def games(self) -> Document:
        return self._documents[self.games_tab.currentIndex()]

    @property
    def repertoire(self) -> Document:
        return self._documents[self.repertoire_tab.currentIndex()]

    @property
    def colour(self) -> chess.Color:
        return bool(self.side.currentData() == "white")

    @property
    def is_about_selection(self) -> bool:
        return bool(self.scope.currentData() == "selected")

    def _suggest(self, current: Document) -> None:
        """Take the current tab for what it seems to be, and a tab of the other kind for the other field."""
        documents = sorted(self._documents, key=lambda document: document is not current)
        repertoires = [each for each in documents if each.has_game and is_repertoire(each.game)]
        games = next((each for each in documents if each not in repertoires), current)
        repertoire = next(iter(repertoires or [each for each in documents if each is not games]), current)
        self.games_tab.setCurrentIndex(self._documents.index(games))
        self.repertoire_tab.setCurrentIndex(self._documents.index(repertoire))
        self._offer_scopes()
        self._guess_side()
        (self.lines if current in repertoires else self.mistakes).setChecked(True)

    def _offer_scopes(self) -> None:
        """Offer the whole file and the selection, and suggest the selection if it is of several games."""
        selected = len(self.games.chosen_ids)
        self.scope.clear()
        self.scope.addItem(tr("The whole file"), "all")
        if selected:
            self.scope.addItem(trn("The selected game", "The {count} selected games", selected), "selected")
        choose(self.scope, "selected" if selected > 1 else "all")

    def _guess_side(self) -> None:
        is_black = self.repertoire.flipped or side_of_repertoire(self.repertoire.game) == chess.BLACK
        choose(self.side, "black" if is_black else "white")

    def _enable_fields(self) -> None:
        """Enable the fields that the chosen kind needs."""
        needs_games = self.mistakes.isChecked() or self.departures.isChecked()
        needs_lines = self.lines.isChecked() or self.departures.isChecked()
        for field in (self.games_tab, self.scope, self.repertoire_tab, self.side):
            is_needed = needs_games if field in (self.games_tab, self.scope) else needs_lines
            field.setEnabled(is_needed)
            self._form.labelForField(field).setEnabled(is_needed)
        self.buttons.button(Button.Ok).setEnabled(needs_games or needs_lines or self.due.isChecked())

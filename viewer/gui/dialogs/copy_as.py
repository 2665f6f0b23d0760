"""Copy As: what to copy and how to write it, with a preview."""

from __future__ import annotations

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QButtonGroup, QCheckBox, QRadioButton, QTextEdit, QWidget

from viewer.base.translation import tr, tr_noop
from viewer.desktop.settings import OWN, Settings
from viewer.gui.actions.clipboard import PGN, CopyChoices, Scope, likeliest_scope, moves_data, moves_in, position_data
from viewer.gui.actions.sharing import current_image
from viewer.gui.dialogs.base import Button, Dialog
from viewer.gui.parts.choices import choice, choose, language_names, notation_names, style_names, translated
from viewer.gui.parts.layouts import column, row
from viewer.gui.parts.theme import FAINT
from viewer.gui.parts.widgets import build, label
from viewer.gui.state.workspace import Workspace
from viewer.notation.registry import NOTATIONS

_SCOPES = {
    Scope.SELECTION: tr_noop("The &selection"),
    Scope.VARIATION: tr_noop("This &variation"),
    Scope.UP_TO_HERE: tr_noop("&Up to here"),
    Scope.GAME: tr_noop("The &game"),
    Scope.POSITION: tr_noop("This p&osition"),
}
_POSITION_FORMS = {"fen": tr_noop("FEN"), "png": tr_noop("Picture (PNG)"), "svg": tr_noop("Drawing (SVG)")}
_PREVIEW_LETTERS = 20_000
_PREVIEW_WIDTH = 56  # letters
_PICTURE_PIXELS = 300
_GAP = 8  # pixels between the groups of choices


class CopyAsDialog(Dialog):
    """A dialog in which the user chooses what to copy and in which notation, and sees the result."""

    def __init__(self, parent: QWidget, workspace: Workspace) -> None:
        super().__init__(parent, tr("Copy As"))
        self._workspace = workspace
        settings = workspace.settings
        self.scopes = {scope: QRadioButton(tr(text)) for scope, text in _SCOPES.items()}
        self._scope_group = QButtonGroup(self)
        self.notes = build(QCheckBox, tr("&Notes and variations"), checked=settings.copy_notes)
        self.players = build(QCheckBox, tr("&Players and event"), checked=settings.copy_players)
        notations = notation_names(commentary=False) | {PGN: tr("PGN, for chess programs")} | style_names(settings)
        self.notation = choice(tr("Notation"), notations)
        self.language = choice(tr("Piece letters"), language_names())
        self.position_form = choice(tr("Form of the position"), translated(_POSITION_FORMS))
        self.preview = build(QTextEdit, readOnly=True, tabChangesFocus=True, accessibleName=tr("Preview"))
        self.preview.setMinimumWidth(_PREVIEW_WIDTH * self.fontMetrics().horizontalAdvance("0"))
        self.preview.document().setDocumentMargin(_GAP)
        self.buttons.button(Button.Ok).setText(tr("Copy"))
        self._arrange_parts()

        choose(self.notation, settings.copy_notation if settings.copy_notation in notations else settings.notation)
        choose(self.language, settings.copy_language or settings.language)
        choose(self.position_form, settings.copy_position_as)
        for scope, button in self.scopes.items():
            self._scope_group.addButton(button)
            button.setEnabled(scope in (Scope.GAME, Scope.POSITION) or bool(moves_in(scope, workspace.document)))
        self.scopes[self._first_scope()].setChecked(True)
        self._scope_group.buttonClicked.connect(self._show_preview)
        for box in (self.notes, self.players):
            box.toggled.connect(self._show_preview)
        for combo in (self.notation, self.language, self.position_form):
            combo.currentIndexChanged.connect(self._show_preview)
        self._show_preview()
        self.scopes[self.choices().scope].setFocus()

    def _arrange_parts(self) -> None:
        """Put the choices in a column to the left of the preview."""
        side = column(spacing=4)
        groups: dict[str, list[QWidget]] = {
            tr("What"): list(self.scopes.values()),
            tr("With"): [self.notes, self.players],
            tr("Written as"): [self.notation, self.position_form, self.language],
        }
        for title, widgets in groups.items():
            for widget in (label(title, FAINT), *widgets):
                side.addWidget(widget)
            side.addSpacing(_GAP)
        side.addStretch()
        parts = row(side, self.preview, spacing=2 * _GAP)
        parts.setStretch(1, 1)
        self.arrange(parts)

    def _first_scope(self) -> Scope:
        """Return the selection if there is one, or else the last scope if it applies here, or else Copy's own."""
        likeliest = likeliest_scope(self._workspace.document)
        last = next((scope for scope in Scope if scope.value == self._workspace.settings.copy_scope), likeliest)
        return last if likeliest is not Scope.SELECTION and self.scopes[last].isEnabled() else likeliest

    def choices(self) -> CopyChoices:
        """Return what the fields say."""
        return CopyChoices(
            scope=next(scope for scope, button in self.scopes.items() if button.isChecked()),
            notation=self.notation.currentData(),
            language=self.language.currentData(),
            with_notes=self.notes.isChecked(),
            with_players=self.players.isChecked(),
        )

    def settings(self) -> Settings:
        """Return the settings with these choices remembered. One that equals the window's goes on following that."""
        settings = self._workspace.settings
        choices = self.choices()
        return replace(
            settings,
            copy_scope=choices.scope.value,
            copy_notation="" if choices.notation == settings.notation else choices.notation,
            copy_language="" if choices.language == settings.language else choices.language,
            copy_notes=choices.with_notes,
            copy_players=choices.with_players,
            copy_position_as=self.position_form.currentData(),
        )

    def _show_preview(self) -> None:
        """Show what would be copied, and offer only the fields that bear on it."""
        choices = self.choices()
        is_a_position = choices.scope is Scope.POSITION
        notation = NOTATIONS.get(choices.notation)
        has_piece_letters = notation.localised if notation else choices.notation.startswith(OWN)
        self.notation.setVisible(not is_a_position)
        self.position_form.setVisible(is_a_position)
        self.notes.setEnabled(not is_a_position)
        self.players.setEnabled(not is_a_position)
        self.language.setEnabled(has_piece_letters and not is_a_position)
        if not is_a_position:
            self.preview.setPlainText(moves_data(self._workspace, choices).text()[:_PREVIEW_LETTERS])
        elif self.position_form.currentData() == "fen":
            self.preview.setPlainText(position_data(self._workspace, "fen").text())
        else:
            picture = current_image(self._workspace)
            self.preview.clear()
            self.preview.textCursor().insertImage(
                picture.scaledToWidth(_PICTURE_PIXELS, Qt.TransformationMode.SmoothTransformation)
            )

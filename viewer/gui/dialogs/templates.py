"""Writes, names and deletes the user's own commentary formats, with a preview of each kind of move."""

from __future__ import annotations

from dataclasses import replace

import chess
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QKeyEvent, QTextCursor
from PySide6.QtWidgets import QFormLayout, QLineEdit, QMenu, QPlainTextEdit, QPushButton, QWidget

from viewer.base.translation import tr, tr_noop
from viewer.desktop.settings import OWN, Settings
from viewer.gui.actions.commands import add_choices
from viewer.gui.dialogs.base import Button, Dialog
from viewer.gui.parts.choices import choice, notation_names
from viewer.gui.parts.layouts import column, row
from viewer.gui.parts.theme import FAINT, WARNING
from viewer.gui.parts.widgets import build, label
from viewer.notation.commentary.template import STARTING_POINTS, WORD_FIELDS, TemplateError, template_notation
from viewer.notation.core.facts import MoveFacts
from viewer.notation.core.position import Position

_POSITION = "r3k3/1P3ppp/2n5/8/2B5/8/4P3/4K1NR w K - 0 12"
_SAMPLES = (
    (_POSITION, "e4"),
    (_POSITION, "Bxf7+"),
    (_POSITION.replace("K1N", "K2"), "O-O"),
    (_POSITION, "b8=Q+"),
    (_POSITION.replace(" w ", " b "), "Nd4"),
)
_PATTERN_LETTERS = 62  # the width of its field
_PATTERN_LINES = 4
_HELP = tr_noop(
    "A field in braces is filled in; with a capital, as in {Piece}, so is its word. Words in [brackets] are left out "
    "when a field in them is empty, and [a|b] then says b instead."
)


class _PatternField(QPlainTextEdit):
    """The field for a pattern, which wraps but is one line, and so leaves Enter to the dialog's OK."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            event.ignore()
        else:
            super().keyPressEvent(event)


class TemplatesDialog(Dialog):
    """A dialog in which the user writes, names and deletes commentary formats, with a preview of sample moves."""

    def __init__(self, parent: QWidget, settings: Settings) -> None:
        super().__init__(parent, tr("Your own commentary formats"))
        self._settings = settings
        self._formats = list(settings.templates.items())
        self.formats = choice(tr("Format"), {OWN + name: name for name in settings.templates})
        self.name = build(QLineEdit, accessibleName=tr("Name"), maxLength=40)
        self.pattern = build(_PatternField, accessibleName=tr("Pattern"), tabChangesFocus=True)
        self.pattern.setMinimumWidth(_PATTERN_LETTERS * self.fontMetrics().horizontalAdvance("0"))
        self.pattern.setFixedHeight((_PATTERN_LINES + 1) * self.fontMetrics().lineSpacing())
        self.new = self._menu_button(tr("&New From"))
        self.insert = self._menu_button(tr("&Insert Field"))
        self.delete = build(QPushButton, tr("&Delete"), autoDefault=False)
        self.error = label(role=WARNING, wrap=True)
        self.previews = [label(wrap=True) for _ in _SAMPLES]
        add_choices(self.new.menu(), {name: tr(name) for name in STARTING_POINTS}, self._add)
        add_choices(self.insert.menu(), {name: name for name in WORD_FIELDS}, self._insert)
        add_choices(
            self.insert.menu().addMenu(tr("The move in")),
            notation_names(commentary=False) | notation_names(commentary=True),
            self._insert,
        )

        form = QFormLayout(verticalSpacing=8)
        chooser = row(self.formats, self.new, self.delete)
        form.addRow(tr("Format"), chooser)
        chooser.setStretch(0, 1)
        form.addRow(tr("Name"), self.name)
        form.addRow(tr("Pattern"), row(self.pattern, column(self.insert, None)))
        form.addRow("", label(tr(_HELP), FAINT, wrap=True))
        for (_, move), preview in zip(_SAMPLES, self.previews, strict=True):
            form.addRow(label(move, FAINT), preview)
        self.arrange(form, self.error, None)
        self.formats.setCurrentIndex(max(0, self.formats.findData(settings.commentary)))
        self.formats.activated.connect(self._show_format)
        self.delete.clicked.connect(self._delete)
        self.name.textEdited.connect(self._take)
        self.pattern.textChanged.connect(self._take)
        if self._formats:
            self._show_format()
        else:
            self._add(next(iter(STARTING_POINTS)))
        self.pattern.setFocus()

    def settings(self) -> Settings:
        """Return the settings with the edited formats, and with the one that is shown as the commentary."""
        chosen = self._settings.commentary
        if self._formats or chosen.startswith(OWN):
            chosen = OWN + self._formats[self.formats.currentIndex()][0] if self._formats else Settings().commentary
        return replace(self._settings, templates=dict(self._formats), commentary=chosen)

    def _menu_button(self, text: str) -> QPushButton:
        """Returns a new button with an empty drop-down menu."""
        button = build(QPushButton, text, autoDefault=False)
        button.setMenu(QMenu(button))
        return button

    def _add(self, start: str) -> None:
        """Add a format that begins as a copy of the built-in pattern `start`."""
        names = [
            tr("My format"),
            *(tr("My format {number}", number=number) for number in range(2, len(self._formats) + 2)),
        ]
        name = next(name for name in names if all(name != taken for taken, _ in self._formats))
        self._formats.append((name, STARTING_POINTS[start]))
        self.formats.addItem(name)
        self.formats.setCurrentIndex(len(self._formats) - 1)
        self._show_format()

    def _delete(self) -> None:
        """Removes the selected format."""
        del self._formats[self.formats.currentIndex()]
        self.formats.removeItem(self.formats.currentIndex())
        self._show_format()

    def _insert(self, field: str) -> None:
        """Inserts a field's placeholder into the pattern at the cursor."""
        self.pattern.insertPlainText(f"{{{field}}}")
        self.pattern.setFocus()

    def _show_format(self) -> None:
        """Puts the selected format's name and pattern into the fields, and checks them."""
        name, text = self._formats[self.formats.currentIndex()] if self._formats else ("", "")
        self.name.setText(name)
        with QSignalBlocker(self.pattern):
            self.pattern.setPlainText(text)
        self.pattern.moveCursor(QTextCursor.MoveOperation.End)
        for part in (self.name, self.pattern, self.insert, self.delete):
            part.setEnabled(bool(self._formats))
        self._check()

    def _take(self) -> None:
        """Store the typed name and pattern in the format that is shown."""
        self._formats[self.formats.currentIndex()] = (
            self.name.text().strip(),
            self.pattern.toPlainText().replace("\n", " "),
        )
        self.formats.setItemText(self.formats.currentIndex(), self.name.text())
        self._check()

    def _check(self) -> None:
        """Preview the format that is shown, or say what is wrong with it and keep the user from leaving it."""
        mistake = ""
        texts = [""] * len(_SAMPLES)
        if self._formats:
            name, text = self._formats[self.formats.currentIndex()]
            try:
                style = template_notation(text, self._settings.commentary_language, self._settings.language)
                boards = [(chess.Board(fen), move) for fen, move in _SAMPLES]
                texts = [style.write(MoveFacts(Position(board), board.parse_san(move))) for board, move in boards]
            except TemplateError as error:
                mistake = tr("Pattern, {mistake}.", mistake=error)
            if not name or [taken for taken, _ in self._formats].count(name) > 1:
                mistake = mistake or tr("Give the format a name that no other has.")
        self.error.setText(mistake)
        for preview, text in zip(self.previews, texts, strict=True):
            preview.setText(text)
        for part in (self.buttons.button(Button.Ok), self.formats, self.new):
            part.setEnabled(not mistake)
